"""The process of one lab run. It tells its progress as lines of JSON."""

import os
import sys
import threading
import time
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any

from pydantic_core import to_json

from zoocafe.server.workers.lab_runs import REQUEST, page_name, write_outcome
from zoocafe.system.cores import available_cores
from zoocafe.tables.wire.refusals import explain
from zoocafe.tables.wire.requests import NewLabRun
from zoocafe.text.messages import LANGUAGES, Problem

_LOWEST_PRIORITY = 19
_PULSE_SECONDS = 0.25


def main(folder: Path) -> None:
    if sys.platform != "win32":
        os.nice(_LOWEST_PRIORITY)
    pipe = sys.stdout.fileno()
    threading.Thread(target=_end_with_server, args=(pipe,), daemon=True).start()
    try:
        with redirect_stdout(sys.stderr):
            figures = _write_report(folder, pipe)
    except Problem as problem:
        write_outcome(folder, "failed", **explain(problem))
    else:
        write_outcome(folder, "done", figures=figures)


def _write_report(folder: Path, pipe: int) -> list[dict[str, Any]]:
    """Gives its headline figures."""
    # Imported here, so that any threads which they start have the low priority too.
    from zoocafe.lab.report.page import WORKSHOP_VIEWER, headlines, render
    from zoocafe.lab.request import workshop_request
    from zoocafe.lab.run import run_lab

    asked = NewLabRun.read((folder / REQUEST).read_bytes())
    request = workshop_request(asked.model_dump())
    report = run_lab(request, workers=available_cores(), progress=partial(_tell, pipe))
    for language in LANGUAGES:
        page = render(report, language, WORKSHOP_VIEWER)
        (folder / page_name(language)).write_text(page, "utf-8")
    return headlines(report)


def _tell(pipe: int, stage: str, done: int, total: int) -> None:
    _send(pipe, to_json({"stage": stage, "done": done, "total": total}))


def _end_with_server(pipe: int) -> None:
    # It writes, since on Windows a thread that waits to read can hold up the loading of a DLL.
    while True:
        _send(pipe, b"")
        time.sleep(_PULSE_SECONDS)


def _send(pipe: int, line: bytes) -> None:
    try:
        os.write(pipe, line + b"\n")
    except OSError:  # The server has gone.
        os._exit(1)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
