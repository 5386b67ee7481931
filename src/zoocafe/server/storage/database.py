"""Tables and ratings on disk, in SQLite. A write returns only once it would survive a power cut."""

import asyncio
import contextlib
import logging
import sqlite3
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json

from zoocafe.server.storage.health import Health
from zoocafe.tables.ports import MoveRow, Stored, TableRow
from zoocafe.tables.wire.refusals import Refusal
from zoocafe.text.messages import Problem, printable

DATABASE, LOCK = "zoocafe.db", "server.lock"
_TODAY = "(strftime('%s') / 86400)"
MIGRATIONS = (
    f"""
    CREATE TABLE tables (
        id TEXT PRIMARY KEY,
        day INTEGER NOT NULL DEFAULT {_TODAY},  -- Of the last change, counted from 1970.
        seating TEXT NOT NULL,
        deal TEXT  -- The game's record before its first move; NULL in the lobby.
    );
    CREATE INDEX tables_by_day ON tables (day);
    CREATE TABLE moves (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        move TEXT NOT NULL,  -- As in a record: "SEAT MOVE".
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID;
    CREATE TRIGGER a_move_is_a_change AFTER INSERT ON moves BEGIN
        UPDATE tables SET day = {_TODAY} WHERE id = new.table_id AND day < {_TODAY};
    END;
    """,
    # Why a bot made this move for a person; NULL if the seat's own player made it.
    "ALTER TABLE moves ADD COLUMN cause TEXT",
    f"""
    CREATE TABLE ratings (
        inbox TEXT NOT NULL,
        id TEXT NOT NULL,
        day INTEGER NOT NULL DEFAULT {_TODAY},
        rating TEXT NOT NULL,  -- JSON, with a format of its own.
        PRIMARY KEY (inbox, id)
    );
    CREATE INDEX ratings_by_day ON ratings (day);
    """,
)
"""Each script raises the schema's version by one. Add to them, and never edit one."""

_FORGOTTEN_AT_ONCE = 20
_SECONDS_TO_GATHER = 0.012
_PROBE, _PROBE_BYTES, _SECONDS_BETWEEN_PROBES = "probe", 16_384, 1
_log = logging.getLogger(__name__)

# Python gives up the GIL at each step of SQLite's, and on a busy server waits to get it back. So
# a whole batch goes in as one JSON array, and a whole table comes out as one row.
_FIELDS = [f"json_extract(value, '$[{index}]')" for index in range(4)]
_PUT_TABLES = f"""
    INSERT INTO tables (id, seating, deal)
    SELECT {", ".join(_FIELDS[:3])} FROM json_each(?) WHERE true
    ON CONFLICT (id) DO UPDATE
    SET day = excluded.day, seating = excluded.seating, deal = coalesce(excluded.deal, deal)"""
_PUT_MOVES = f"""
    INSERT INTO moves (table_id, number, move, cause)
    SELECT {", ".join(_FIELDS)} FROM json_each(?)"""
_DELETE_TABLES = f"DELETE FROM tables WHERE id IN (SELECT {_FIELDS[0]} FROM json_each(?))"
_PUT_RATINGS = f"""
    REPLACE INTO ratings (inbox, id, rating) SELECT {", ".join(_FIELDS[:3])} FROM json_each(?)"""
_DELETE_RATINGS = f"""
    DELETE FROM ratings WHERE (inbox, id) IN (SELECT {", ".join(_FIELDS[:2])} FROM json_each(?))"""
_READ_RATINGS = "SELECT rating FROM ratings WHERE inbox = ? ORDER BY rowid DESC LIMIT ?"
_READ_TABLE = """
    SELECT seating, deal,
        (SELECT json_group_array(json_array(number, move, cause)) FROM moves WHERE table_id = id)
    FROM tables WHERE id = ?"""


class Deletion(NamedTuple):
    table: str


class _RatingRow(NamedTuple):
    inbox: str
    rating: str
    text: str


class _RatingDeletion(NamedTuple):
    inbox: str
    rating: str


Change = TableRow | MoveRow | Deletion | _RatingRow | _RatingDeletion
_STATEMENTS = {
    TableRow: _PUT_TABLES,
    MoveRow: _PUT_MOVES,
    Deletion: _DELETE_TABLES,
    _RatingRow: _PUT_RATINGS,
    _RatingDeletion: _DELETE_RATINGS,
}
"""In this order, since moves need their table."""


class Storage:
    """One thread writes and another reads, so that the event loop never waits for the disk."""

    def __init__(self, folder: Path) -> None:
        with contextlib.ExitStack() as opened:
            try:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                opened.callback(_lock(folder).close)
                if not (folder / DATABASE).exists():
                    (folder / DATABASE).touch(mode=0o600)  # It will hold every hand.
                self._writer = _connect(folder / DATABASE, opened)
                _migrate(self._writer, folder)
                self._reader = _connect(folder / DATABASE, opened)
            except (OSError, sqlite3.Error) as error:
                why = printable(getattr(error, "strerror", None) or str(error))
                raise Problem("server.start.data", folder=printable(str(folder)), why=why) from None
            self._health = opened.enter_context(contextlib.closing(Health(folder / DATABASE)))
            self._writing = opened.enter_context(ThreadPoolExecutor(1, "write"))
            self._reading = opened.enter_context(ThreadPoolExecutor(1, "read"))
            self.close = opened.pop_all().close
        self._queue: list[tuple[Sequence[Change], asyncio.Future[Refusal | None]]] = []
        self._flusher: asyncio.Task[None] | None = None
        self._next_probe = 0.0

    async def read(self, table: str) -> Stored | None:
        for seating, deal, moves in await self._query(_READ_TABLE, table):
            return Stored(seating, deal, sorted(MoveRow(table, *row) for row in from_json(moves)))
        return None

    async def ratings_in(self, inbox: str, most: int) -> list[str]:
        return [text for (text,) in await self._query(_READ_RATINGS, inbox, most)]

    async def put_rating(self, inbox: str, rating: str, text: str | None) -> None:
        await self.write(
            _RatingRow(inbox, rating, text) if text else _RatingDeletion(inbox, rating)
        )

    async def keep_forgetting(self, days: int, is_live: Callable[[str], bool]) -> None:
        """Every hour, delete the tables and ratings unchanged for so long, a few at a time."""
        stale = f"WHERE day < {_TODAY} - ? LIMIT {_FORGOTTEN_AT_ONCE}"
        query = f"SELECT id FROM tables {stale}"
        while days:
            with contextlib.suppress(Refusal, sqlite3.Error):
                while old := [t for (t,) in await self._query(query, days) if not is_live(t)]:
                    await self.write(*map(Deletion, old))
                while old := await self._query(f"SELECT inbox, id FROM ratings {stale}", days):
                    await self.write(*map(_RatingDeletion._make, old))
            await asyncio.sleep(60 * 60)

    async def write(self, *changes: Change) -> None:
        """Make all of these changes or none. Writes that arrive during a commit share the next."""
        saved: asyncio.Future[Refusal | None] = asyncio.get_running_loop().create_future()
        self._queue.append((changes, saved))
        self._flusher = self._flusher or asyncio.create_task(self._flush())
        if refusal := await saved:
            raise refusal

    async def check(self) -> None:
        """Raise the database's fault, if it has one. A trial write shows when one has passed."""
        if (now := time.monotonic()) >= self._next_probe:
            self._next_probe = now + _SECONDS_BETWEEN_PROBES
            with contextlib.suppress(Refusal):
                await self.read(_PROBE)
                # Several pages long, since a full disk may have room left inside a page.
                await self.write(TableRow(_PROBE, " " * _PROBE_BYTES), Deletion(_PROBE))
                self._health.recover()
        if fault := self._health.fault:
            raise Refusal(503, fault)

    async def _query(self, query: str, *values: object) -> list[Any]:
        try:
            return await asyncio.get_running_loop().run_in_executor(
                self._reading, lambda: self._reader.execute(query, values).fetchall()
            )
        except sqlite3.Error as error:
            # Whatever is not a refusal will be taken for damage to this one table.
            raise self._health.note(error) or error from None

    async def _flush(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            while batch := self._queue:
                self._queue = []
                writes = [changes for changes, _ in batch]
                outcomes = await loop.run_in_executor(self._writing, self._commit_each, writes)
                for (_, saved), outcome in zip(batch, outcomes, strict=True):
                    if not saved.cancelled():
                        saved.set_result(outcome)
                if len(batch) > 1:  # The server is busy, and fewer, larger commits cost it less.
                    await asyncio.sleep(_SECONDS_TO_GATHER)
        finally:
            self._flusher = None

    def _commit_each(self, writes: list[Sequence[Change]]) -> list[Refusal | None]:
        with contextlib.suppress(Exception):
            self._commit([change for write in writes for change in write])
            return [None] * len(writes)
        # Emptying the log may make room, and one table's damage must not fail the others.
        with contextlib.suppress(sqlite3.Error):
            self._writer.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        return [self._commit_alone(write) for write in writes]

    def _commit_alone(self, changes: Sequence[Change]) -> Refusal | None:
        try:
            self._commit(changes)
        except Exception as error:
            if refusal := self._health.note(error, writing=True):
                return refusal
            _log.error("A change to a table could not be saved: %s", error)
            return Refusal(500, "unsaved")
        return None

    def _commit(self, changes: Sequence[Change]) -> None:
        with self._writer:
            for kind, statement in _STATEMENTS.items():
                if rows := [each for each in changes if type(each) is kind]:
                    self._writer.execute(statement, (to_json(rows).decode(),))


def _lock(folder: Path) -> sqlite3.Connection:
    """SQLite's file lock works on every system, and goes with the process however that ends."""
    lock = sqlite3.connect(folder / LOCK, timeout=1, check_same_thread=False)
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise Problem("server.start.locked", folder=printable(str(folder))) from None
        raise
    return lock


def _connect(path: Path, opened: contextlib.ExitStack) -> sqlite3.Connection:
    database = sqlite3.connect(path, check_same_thread=False)
    opened.callback(database.close)
    # On macOS, only `fullfsync` reaches the disk itself.
    database.executescript(
        "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON"
    )
    return database


def _migrate(database: sqlite3.Connection, folder: Path) -> None:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > len(MIGRATIONS):
        versions = {"got": version, "known": len(MIGRATIONS)}
        raise Problem("server.start.newer", folder=printable(str(folder)), **versions)
    database.executescript("PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 16000000")
    for number, script in enumerate(MIGRATIONS[version:], version + 1):
        database.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT")
