"""The `Lab` of a site. `web/site/lab.js` does a run, and this keeps it.

Under `lab/RUN` is JSON with `format`, `when` (in seconds), `request`, `status` and, once the run is
done, the report's `pages` by language.
"""

import asyncio
import json
import time
from typing import Any, NamedTuple, cast

import zoocafe_browser as browser
from pydantic import BaseModel, ValidationError
from pyodide.ffi import JsException

from zoocafe.formats.rules_file import check_format
from zoocafe.site.worker.store import keep, kept
from zoocafe.tables.limits import Caller
from zoocafe.tables.seating.tokens import new_id
from zoocafe.tables.wire.answers import LabRun
from zoocafe.tables.wire.refusals import Refusal, explain
from zoocafe.tables.wire.requests import NewLabRun

RUN_FORMAT = 1
_KEPT_RUNS = 20
"""Of each game. The workshop lists as many."""


class _KeptRun(BaseModel, extra="allow"):
    """What a record must have, since a backup may bring anything."""

    format: int
    when: float
    request: dict[str, Any]
    status: str
    pages: dict[str, str] = {}


class _UnderWay(NamedTuple):
    run: str
    work: Any
    """A `LabRun` of lab.js."""
    keeping: asyncio.Task[None]


class BrowserLab:
    def __init__(self) -> None:
        self._latest: _UnderWay | None = None
        self._unkept: dict[str, dict[str, Any]] = {}
        """The runs that storage had no room for, which last as long as the page."""

    def allows(self, caller: Caller) -> bool:
        return True

    async def start(self, asked: NewLabRun, caller: Caller) -> str:
        if self._under_way() or len(await browser.lab.runsUnderWay()):
            raise Refusal(409, "lab.busy")
        run = new_id()
        # It stays "stopped" if the page is closed before the end.
        record = {"format": RUN_FORMAT, "when": time.time(), "status": "stopped"}
        record["request"] = asked.model_dump()
        await _make_room(asked.game)
        await keep(f"lab/{run}", json.dumps(record))
        work = browser.lab.LabRun.new(run, asked.model_dump_json())
        self._latest = _UnderWay(run, work, asyncio.create_task(self._keep(run, record, work)))
        return run

    async def standing(self, run: str) -> LabRun:
        # These come first, since a run that ends in between has its outcome stored by then.
        ours, anywhere = self._under_way(run), run in await browser.lab.runsUnderWay()
        record = await self._record(run)
        standing = {key: record[key] for key in LabRun.__annotations__ if key in record}
        if ours:
            stage, done, total = ours.work.progress
            standing |= {"status": "running", "stage": stage, "done": done, "total": total}
        elif anywhere and not (self._latest and self._latest.run == run):
            standing |= {"status": "running", "stage": "elsewhere"}
        return cast(LabRun, {"run": run} | standing)

    async def report(self, run: str, language: str) -> bytes:
        if page := (await self._record(run)).get("pages", {}).get(language):
            return str(page).encode()
        raise Refusal(409, "lab.no_report")

    async def cancel(self, run: str) -> None:
        if ours := self._under_way(run):
            ours.work.stop()
            await ours.keeping
        else:
            await browser.lab.stopElsewhere(run)

    def _under_way(self, run: str | None = None) -> _UnderWay | None:
        """This tab's run, if it has not ended."""
        latest = self._latest
        return (
            latest if latest and run in (None, latest.run) and not latest.keeping.done() else None
        )

    async def _keep(self, run: str, record: dict[str, Any], work: Any) -> None:
        try:
            record |= json.loads(await work.outcome)
        except JsException as error:
            record |= {"status": "failed", **explain(Refusal(500, error.message))}
        try:
            await keep(f"lab/{run}", json.dumps(record, ensure_ascii=False))
        except Refusal:  # The page says so itself.
            self._unkept[run] = record
        work.release()

    async def _record(self, run: str) -> dict[str, Any]:
        record = self._unkept.get(run) or await _read(f"lab/{run}")
        if not record:
            raise Refusal(404, "lab.no_run")
        check_format(record["format"], RUN_FORMAT)
        return record


async def _make_room(game: str) -> None:
    """Before a run starts, forget the game's oldest reports, and its runs that gave none."""
    reports = []
    for key in await browser.keptKeys():
        if key.startswith("lab/") and (record := await _read(key)):
            if (record["format"], record["request"].get("game")) != (RUN_FORMAT, game):
                continue
            if record["pages"]:
                reports.append((record["when"], key))
            else:
                await keep(key, None)
    for _, key in sorted(reports, reverse=True)[_KEPT_RUNS - 1 :]:
        await keep(key, None)


async def _read(key: str) -> dict[str, Any] | None:
    try:
        return _KeptRun.model_validate_json(await kept(key) or "").model_dump()
    except ValidationError:
        return None
