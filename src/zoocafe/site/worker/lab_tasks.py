"""What a lab worker does for `web/site/lab.js`. Only these workers unpickle what they pickle."""

import json
import pickle
from typing import Any

from pyodide.ffi import to_js

from zoocafe.lab.jobs import Job
from zoocafe.lab.report.page import WORKSHOP_VIEWER, headlines, render
from zoocafe.lab.request import workshop_request
from zoocafe.lab.stepwise import Backlog, StepwiseRun
from zoocafe.tables.wire.refusals import explain
from zoocafe.text.messages import LANGUAGES, Problem


class Tasks:
    _run: StepwiseRun | None = None
    _job: Job

    def advance(self, asked: str, pieces: Any) -> Any:
        """For the first worker: take finished pieces, and give the next ones or the outcome."""
        try:
            self._run = self._run or StepwiseRun(workshop_request(json.loads(asked)))
            for first_deal, results in pieces:
                self._run.add(first_deal, pickle.loads(results.to_bytes()))
            step = self._run.advance()
        except Problem as problem:
            return json.dumps({"status": "failed", **explain(problem)})
        if isinstance(step, Backlog):
            job = pickle.dumps(step.job)
            return to_js({"job": job, "pieces": step.first_deals, "progress": step.progress})
        pages = {language: render(step, language, WORKSHOP_VIEWER) for language in LANGUAGES}
        return json.dumps({"status": "done", "pages": pages, "figures": headlines(step)})

    def take_job(self, job: Any) -> None:
        self._job = pickle.loads(job.to_bytes())

    def work(self, first_deal: int) -> Any:
        return to_js(pickle.dumps(self._job.work(first_deal)))
