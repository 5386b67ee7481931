"""Lab runs: one at a time, each in a process of its own, so that no table waits for one.

A run is a folder. This module writes its `request.json`; `lab_process` writes the rest.
"""

import re
import shutil
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

from pydantic_core import from_json, to_json

from zoocafe.tables.limits import Caller
from zoocafe.tables.seating.tokens import new_id
from zoocafe.tables.wire.answers import LabRun
from zoocafe.tables.wire.refusals import Refusal, explain
from zoocafe.tables.wire.requests import NewLabRun
from zoocafe.text import files

KEPT_RUNS = 100
REQUEST, OUTCOME = "request.json", "outcome.json"
_RUN = re.compile(r"[0-9a-f]{24}")
_LOW_PRIORITY = getattr(subprocess, "IDLE_PRIORITY_CLASS", 0)  # Elsewhere it lowers its own.


def page_name(language: str) -> str:
    return f"report-{language}.html"


class _Process:
    """The lab at work. It ends when nobody reads its output, so it can't outlive the server."""

    def __init__(self, folder: Path, caller: Caller, since: float) -> None:
        self.run, self.caller = folder.name, caller
        self.since = since
        """When this address took the lab, with this run or with one shortly before it."""
        self.ended = since
        self.progress: dict[str, Any] = {"stage": "preparing", "done": 0, "total": 0}
        self._cancelled = False
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", "zoocafe.server.workers.lab_process", str(folder)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            creationflags=_LOW_PRIORITY,
            process_group=0,  # Ctrl-C is for the server. A new session would undo `nice`.
        )
        self._listener = threading.Thread(target=self._listen, args=(folder,), daemon=True)
        self._listener.start()

    @property
    def running(self) -> bool:
        return self._listener.is_alive()

    def cancel(self) -> None:
        self._cancelled = True
        self._child.kill()
        self._listener.join()

    def _listen(self, folder: Path) -> None:
        with self._child:
            for line in self._child.stdout or ():
                with suppress(ValueError):  # A mere pulse, or cut short by a kill.
                    self.progress = from_json(line)
        self.ended = time.monotonic()
        if not self._cancelled and not (folder / OUTCOME).exists():
            with suppress(OSError):
                write_outcome(folder, "failed", **explain(Refusal(500, "lab.crashed")))


def write_outcome(folder: Path, status: str, **more: Any) -> None:
    with files.replacing(folder / OUTCOME) as file:
        file.write(to_json({"status": status} | more))


class LabRuns:
    """Its methods touch the disk, so call them off the event loop, and from one thread."""

    def __init__(self, folder: Path, *, for_all: bool, for_local: bool, minutes: int) -> None:
        self._folder, self._for_all, self._for_local = folder, for_all, for_local
        self._minutes = minutes
        self._latest: _Process | None = None
        self._addresses: dict[str, str] = {}

    def allows(self, caller: Caller) -> bool:
        return self._for_all or (self._for_local and caller.local)

    def start(self, asked: NewLabRun, caller: Caller) -> str:
        folder, since = self._folder / new_id(), time.monotonic()
        try:
            if latest := self._latest:
                if latest.running:
                    self._take_over(latest, caller)
                elif latest.caller == caller and since - latest.ended < self._minutes * 60:
                    since = latest.since  # Or starting again and again would keep the lab for ever.
            with files.replacing(folder / REQUEST) as file:
                file.write(asked.model_dump_json().encode())
            self._addresses[folder.name] = caller.address
            self._forget_oldest(caller)
            self._latest = _Process(folder, caller, since)
        except OSError as error:
            raise Refusal(503, "lab.unusable", why=error.strerror) from None
        return folder.name

    def standing(self, run: str) -> LabRun:
        """A run with neither a process nor an outcome was stopped, perhaps with the server."""
        if (request := self._read(run, REQUEST)) is None:
            raise Refusal(404, "lab.no_run")
        if process := self._process_of(run):
            status = {"status": "running"} | process.progress
        else:
            status = from_json(self._read(run, OUTCOME) or b'{"status": "stopped"}')
        return cast(LabRun, {"run": run, "request": from_json(request)} | status)

    def report(self, run: str, language: str) -> bytes:
        if self.standing(run)["status"] == "done" and (
            page := self._read(run, page_name(language))
        ):
            return page
        raise Refusal(409, "lab.no_report")

    def cancel(self, run: str) -> None:
        if process := self._process_of(run):
            process.cancel()

    def close(self) -> None:
        if self._latest:
            self._latest.cancel()

    def _take_over(self, process: _Process, caller: Caller) -> None:
        """Stop another visitor's run if their time is up; else refuse."""
        overdue = time.monotonic() - process.since > self._minutes * 60
        if not overdue or process.caller.local or process.caller == caller:
            raise Refusal(409, "lab.busy")
        process.cancel()
        if not (self._folder / process.run / OUTCOME).exists():
            why = explain(Refusal(429, "limit.lab_minutes", limit=self._minutes))
            write_outcome(self._folder / process.run, "failed", **why)

    def _process_of(self, run: str) -> _Process | None:
        latest = self._latest
        return latest if latest and latest.run == run and latest.running else None

    def _read(self, run: str, name: str) -> bytes | None:
        try:
            return (self._folder / run / name).read_bytes() if _RUN.fullmatch(run) else None
        except OSError:
            return None

    def _forget_oldest(self, caller: Caller) -> None:
        """An address that has its share of the kept runs pushes out its own, not other people's."""
        runs = [path for path in self._folder.iterdir() if _RUN.fullmatch(path.name)]
        runs.sort(key=lambda path: path.stat().st_mtime_ns)
        own = [run for run in runs if self._addresses.get(run.name) == caller.address]
        surplus = own[: -caller.share_of(KEPT_RUNS)]
        for folder in surplus + [run for run in runs if run not in surplus][:-KEPT_RUNS]:
            shutil.rmtree(folder, ignore_errors=True)
            self._addresses.pop(folder.name, None)
