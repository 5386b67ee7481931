"""A lab run for a caller that may never wait, as a browser's worker may not.

`run_lab` is deterministic, and cheap but for its jobs. So it is run from the top until it wants a
piece that isn't done, and run again once the caller has had that job's pieces done.
"""

from collections import defaultdict
from concurrent.futures import Future
from typing import NamedTuple

from zoocafe.lab.jobs import Job, Results
from zoocafe.lab.report.content import Report
from zoocafe.lab.request import Request
from zoocafe.lab.run import run_lab
from zoocafe.lab.workers import Workers


class Backlog(NamedTuple):
    """The pieces that a run needs next."""

    job: Job
    first_deals: list[int]
    progress: tuple[str, int, int]
    """The stage, and how much of how much was done before these pieces."""


class _NotDoneError(Exception):
    pass


class StepwiseRun:
    def __init__(self, request: Request) -> None:
        self._request = request
        self._done: dict[int, dict[int, Results]] = defaultdict(dict)
        """By a job's place in the run, and the piece's first deal."""
        self._wanted = 0
        self._progress = ("playing", 0, 0)

    def advance(self) -> Report | Backlog:
        jobs: list[Job] = []

        def start(job: Job, first_deal: int) -> Future[Results]:
            if not any(job is each for each in jobs):
                jobs.append(job)
            self._wanted = [job is each for each in jobs].index(True)
            if first_deal not in self._done[self._wanted]:
                raise _NotDoneError
            piece: Future[Results] = Future()
            piece.set_result(self._done[self._wanted][first_deal])
            return piece

        pool = Workers(start, lambda: 1)
        try:
            return run_lab(self._request, workers=1, scheduler=pool, progress=self._note)
        except _NotDoneError:
            job, done = jobs[self._wanted], self._done[self._wanted]
            left = [deal for deal in range(0, job.deals, job.run_size) if deal not in done]
            return Backlog(job, left, self._progress)

    def add(self, first_deal: int, results: Results) -> None:
        """Take a piece of the latest backlog."""
        self._done[self._wanted][first_deal] = results

    def _note(self, stage: str, done: int, total: int) -> None:
        self._progress = (stage, done, total)
