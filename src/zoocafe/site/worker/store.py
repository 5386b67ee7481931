"""The `Store` of a site: IndexedDB, by way of `web/site/database.js`.

Every tab has a hall of its own. A stored table has a stamp that each write raises, and a write
counts only if this tab has seen the stamp that is there. So of two tabs' moves, one is kept.
"""

import json
from collections.abc import Awaitable
from typing import Any

import zoocafe_browser as browser
from pyodide.ffi import JsException

from zoocafe.tables.ports import MoveRow, Stored, TableRow
from zoocafe.tables.wire.refusals import Refusal

_INSUFFICIENT_STORAGE = 507
_RATINGS = "rating/"


class Overtaken(Refusal):
    """Another tab wrote first. `Hall.refresh` catches up with it."""

    def __init__(self) -> None:
        super().__init__(503, "site.overtaken")


class BrowserStore:
    def __init__(self) -> None:
        self._stamps: dict[str, int] = {}

    async def read(self, table: str) -> Stored | None:
        if (found := json.loads(await _answer(browser.readTable(table)))) is None:
            return None
        self._stamps[table] = found["stamp"]
        moves = [MoveRow(table, number, *move) for number, move in enumerate(found["moves"])]
        return Stored(found["seating"], found["deal"], moves)

    async def write(self, *rows: TableRow | MoveRow) -> None:
        changes: dict[str, dict[str, Any]] = {
            row.table: {"table": row.table, "stamp": self._stamps.get(row.table, 0), "moves": []}
            for row in rows
        }
        for row in rows:
            if isinstance(row, MoveRow):
                changes[row.table]["moves"].append([row.move, row.cause])
            else:
                changes[row.table] |= {"seating": row.seating, "deal": row.deal}
        if not await _answer(browser.writeTables(json.dumps([*changes.values()]))):
            raise Overtaken
        self._stamps |= {table: change["stamp"] + 1 for table, change in changes.items()}

    async def ratings_in(self, inbox: str, most: int) -> list[str]:
        """A browser has one designer, so every inbox is one, and backups of it merge."""
        keys = [key for key in await _answer(browser.keptKeys()) if key.startswith(_RATINGS)]
        return [text for key in keys if (text := await kept(key))]

    async def put_rating(self, inbox: str, rating: str, text: str | None) -> None:
        await keep(_RATINGS + rating, text)

    async def is_behind(self, table: str) -> bool:
        """Whether another tab has changed a table that this one has read or written."""
        if table not in self._stamps:
            return False
        return bool(await _answer(browser.stampOf(table)) > self._stamps[table])


async def keep(key: str, text: str | None) -> None:
    """Store something other than a table. None forgets it."""
    await _answer(browser.keep(key, text))


async def kept(key: str) -> str | None:
    text: str | None = await _answer(browser.kept(key))
    return text


async def _answer(request: Awaitable[Any]) -> Any:
    """The database's errors have "full", "blocked" or "newer" for their message."""
    try:
        return await request
    except JsException as error:
        raise Refusal(_INSUFFICIENT_STORAGE, f"site.{error.message}") from None
