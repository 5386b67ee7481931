"""All the tables: those in memory, and bringing the rest back from disk when they are asked for."""

import asyncio
import contextlib
import heapq
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Iterator

import orjson

from zoocafe.core.game import Game
from zoocafe.core.protocol import find_game
from zoocafe.core.records import from_record
from zoocafe.server.coaching import Coaching
from zoocafe.server.engines import Engines
from zoocafe.server.limits import Allowance, Caller, Limits
from zoocafe.server.refusals import Refusal
from zoocafe.server.room import Room
from zoocafe.server.seating import Seating, new_id
from zoocafe.server.storage import Storage, delete_table, put_move, put_table

_HOUR = 60 * 60
_ROOMS_BETWEEN_BREATHS = 100
_log = logging.getLogger(__name__)


class Hall:
    def __init__(self, storage: Storage, limits: Limits) -> None:
        self.limits = limits
        self.engines = Engines(limits.bot_seconds)
        self.coaching = Coaching(limits)
        self.requests = Allowance(limits, "requests_per_minute", 60)
        self.rooms: dict[str, Room] = {}
        self._storage = storage
        self._new_tables = Allowance(limits, "tables_per_hour", _HOUR)
        self._loading: dict[str, asyncio.Task[None]] = {}
        self._opening = 0

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self.engines.start()
        chores = [asyncio.create_task(self._tidy()), asyncio.create_task(self._forget_old())]
        try:
            yield
        finally:
            for chore in chores:
                chore.cancel()
            for room in self.rooms.values():
                room.autoplay.stop()
            self.engines.close()
            self.coaching.close()
            # Here, since uvicorn ends the process on SIGTERM: closing folds the log into one file.
            self._storage.close()

    async def find(self, table: str) -> Room:
        while table not in self.rooms:
            if table not in self._loading:
                self._loading[table] = asyncio.create_task(self._load(table))
            await asyncio.shield(self._loading[table])
        room = self.rooms[table]
        room.used = time.monotonic()
        return room

    async def create(self, seating: Seating, caller: Caller) -> str:
        with self._place_for_table(caller):
            room = self._room(new_id(), seating, None)
            await room.save(seating)
            self.rooms[room.id] = room
        return room.id

    async def resume(self, seating: Seating, game: Game, caller: Caller) -> str:
        """A new table for a game that is under way, and that holds all the deals it may need."""
        with self._place_for_table(caller):
            table, record = new_id(), game.to_record()
            deal = orjson.dumps(record | {"moves": []}).decode()
            moves = (put_move(table, *numbered) for numbered in enumerate(record["moves"]))
            await self._storage.write(put_table(table, seating.model_dump_json(), deal), *moves)
            await self.find(table)
        return table

    async def rematch(self, room: Room, caller: Caller) -> str:
        """The table that follows a finished one. Everyone who asks gets the same."""
        async with room.locked():
            if room.status != "over":
                raise Refusal(409, "not_over")
            if room.seating.rematch:
                return room.seating.rematch
            with self._place_for_table(caller):
                table, seating = new_id(), room.seating.again(room.tally)
                await room.save(
                    room.seating.model_copy(update={"rematch": table}),
                    put_table(table, seating.model_dump_json(), None),
                )
                await self.find(table)
            return table

    @contextlib.contextmanager
    def _place_for_table(self, caller: Caller) -> Iterator[None]:
        if len(self.rooms) + self._opening >= self.limits.tables:
            self._unload([room for room in self.rooms.values() if room.status == "over"])
        if len(self.rooms) + self._opening >= self.limits.tables:
            raise Refusal(429, "limit.tables", limit=self.limits.tables)
        self._new_tables.spend(caller)
        self._opening += 1
        try:
            yield
        finally:
            self._opening -= 1

    def _room(self, table: str, seating: Seating, game: Game | None) -> Room:
        return Room(table, seating, game, self._storage, self.engines, self.limits.away_seconds)

    async def _load(self, table: str) -> None:
        try:
            room = await self._restore(table)
        except Refusal:
            raise
        except Exception as error:
            # The details may name hidden cards, and the operator may be one of the players.
            _log.error("Table %s… is damaged (%s)", table[:8], type(error).__name__)
            raise Refusal(410, "damaged") from None
        finally:
            del self._loading[table]
        # A game under way is never refused: the longest idle makes way for it.
        if len(self.rooms) >= self.limits.tables:
            idle = [room for room in self.rooms.values() if not room.in_use]
            self._unload(heapq.nsmallest(1, idle, key=lambda room: room.used))
        self.rooms[table] = room
        room.publish()

    async def _restore(self, table: str) -> Room:
        if (stored := await self._storage.read(table)) is None:
            raise Refusal(404, "no_table")
        seating, game = Seating.model_validate_json(stored.seating), None
        definition = find_game(seating.game)
        definition.options.read(seating.settings.options)
        if stored.deal is not None:
            await self.engines.wait_for(definition.name)
            game = from_record(orjson.loads(stored.deal) | {"moves": list(stored.moves.values())})
        whole = list(stored.moves) == list(range(game.move_count if game else 0))
        if not whole or len(seating.seats) not in ((game.players,) if game else definition.players):
            raise ValueError("the table's parts don't agree")
        return self._room(table, seating, game)

    def _unload(self, rooms: list[Room]) -> None:
        for room in rooms:
            if not room.in_use and self.rooms.get(room.id) is room:
                del self.rooms[room.id]

    async def _tidy(self) -> None:
        """Notice callers who have fallen silent, and let idle tables leave memory."""
        while True:
            await asyncio.sleep(1)
            for count, room in enumerate(list(self.rooms.values()), 1):
                if room.in_use:
                    room.notice()
                elif time.monotonic() - room.used > self.limits.idle_seconds:
                    self._unload([room])
                if count % _ROOMS_BETWEEN_BREATHS == 0:
                    await asyncio.sleep(0)

    async def _forget_old(self) -> None:
        while days := self.limits.keep_days:
            with contextlib.suppress(Refusal, sqlite3.Error):
                while old := await self._storage.unchanged_for(days):
                    if not (unwatched := [table for table in old if not self._is_live(table)]):
                        break
                    await self._storage.write(*map(delete_table, unwatched))
            await asyncio.sleep(_HOUR)

    def _is_live(self, table: str) -> bool:
        return table in self.rooms or table in self._loading
