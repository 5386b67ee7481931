"""All the tables: making them, and bringing them back from the store when they are asked for."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Iterator, Mapping

from pydantic_core import from_json, to_json

from zoocafe.coach.retry import rewound
from zoocafe.engine.definition import GAMES, find_game
from zoocafe.engine.game import Game
from zoocafe.formats.record_notes import Cause
from zoocafe.formats.records import from_record
from zoocafe.tables.clocks import now
from zoocafe.tables.documents import tally
from zoocafe.tables.limits import Allowance, Caller, Limits
from zoocafe.tables.moves import Moves
from zoocafe.tables.occupancy import Occupancy
from zoocafe.tables.ports import MoveRow, Store, TableRow, Workers
from zoocafe.tables.presence import Watcher
from zoocafe.tables.ratings import Inboxes
from zoocafe.tables.room import Room, Surroundings
from zoocafe.tables.seating.machine import Attendance, Seating
from zoocafe.tables.seating.tokens import Key, hashed, new_id
from zoocafe.tables.seating.upgrades import read_seating
from zoocafe.tables.wire.refusals import Refusal
from zoocafe.tables.wire.requests import Hello

_HOUR = 60 * 60
_KILOBYTES_A_ROUND = 5
"""What a round takes on disk once it is played: its deal, its moves and the seating."""
_ROOMS_BETWEEN_BREATHS = 100
_log = logging.getLogger(__name__)


class Hall:
    def __init__(self, store: Store, workers: Workers, limits: Limits) -> None:
        self.limits, self.workers, self._store = limits, workers, store
        self._around = Surroundings(store, workers, limits.away_seconds, asyncio.Lock())
        self.requests = Allowance(limits, "requests_per_minute", 60)
        self._occupancy = Occupancy(limits)
        self.rooms = self._occupancy.rooms
        self._new_tables = Allowance(limits, "tables_per_hour", _HOUR)
        self._disk = Allowance(limits, "kilobytes_per_day", 24 * _HOUR)
        self.inboxes = Inboxes(store, self._disk)
        self._loading: dict[str, asyncio.Task[None]] = {}

    @property
    def all_ready(self) -> bool:
        return all(map(self.workers.is_ready, GAMES))

    def is_live(self, table: str) -> bool:
        return table in self.rooms or table in self._loading

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        tidying = asyncio.create_task(self._tidy())
        try:
            yield
        finally:
            tidying.cancel()
            for room in self.rooms.values():
                room.stop()

    async def find(self, table: str, caller: Caller) -> Room:
        """A table's room, with the holders that its series has now."""
        room = await self._room_of(table, caller)
        if room.seating.rematch:
            async with room.changing() as seating:
                if (latest := await self.latest(room, caller)) is not room:
                    seating.follow(latest.seating)
        return room

    async def visit(self, table: str, caller: Caller, key: Key | None = None) -> Room:
        """A table's room, for a request. A token must be live, and shows its holder to be here."""
        room = await self.find(table, caller)
        room.seating.role_of(key)
        if key:
            self._occupancy.note_member(room)
            room.presence.note_request(key)
            await room.welcome(key)
        room.notice()
        return room

    @contextlib.asynccontextmanager
    async def watching(self, table: str, caller: Caller, hello: Hello) -> AsyncIterator[Watcher]:
        """A place at a table, which is sent the whole document and then every change."""
        key, host_key = (None if t is None else hashed(t) for t in (hello.token, hello.host_token))
        room = await self.find(table, caller)
        room.seating.role_of(key, host_key)
        watcher = Watcher(key, host_key, caller.address, self.limits.backlog_bytes)
        room.presence.admit(
            watcher, self.limits.spectators, caller.share_of(self.limits.spectators)
        )
        try:
            room.publish()
            await room.welcome(key)
            yield watcher
        finally:
            room.unwatch(watcher)

    async def latest(self, room: Room, caller: Caller) -> Room:
        """The last table in a series of rematches."""
        while following := room.seating.rematch:
            try:
                room = await self._room_of(following, caller)
            except Refusal as refusal:
                if refusal.status not in (404, 410):  # Forgotten or damaged: the series ends here.
                    raise
                break
        return room

    @contextlib.asynccontextmanager
    async def changing_holders(
        self, table: str, caller: Caller, key: Key | None
    ) -> AsyncIterator[tuple[Seating, Attendance]]:
        """Edit who holds the seats of a series. Its latest table keeps that for all of them."""
        while True:
            room = await self.latest(await self.visit(table, caller, key), caller)
            rematch = room.seating.rematch
            async with room.changing() as seating:
                if seating.rematch == rematch:  # Or one began while this waited for the lock.
                    yield seating, room.attendance()
                    break
        if room.id != table:
            await self.find(table, caller)

    async def create(self, seating: Seating, caller: Caller) -> str:
        with self._place_for(seating, caller):
            room = Room(new_id(), seating, None, self._around)
            await room.save(seating)
        self._occupancy.add(room, caller)
        self._occupancy.note_member(room)
        return room.id

    async def resume(self, seating: Seating, game: Game, caller: Caller) -> str:
        """A new table for a game that is under way, and that holds all the deals it may need."""
        with self._place_for(seating, caller):
            table = new_id()
            await self._store.write(*_rows(table, seating, game, {}))
        await self.find(table, caller)
        return table

    async def take_back(self, room: Room, caller: Caller, key: Key | None) -> str:
        """The table where the game goes on from before its one person's last move."""
        async with room.locked():
            seat = room.seating.own_seat(key)
            if room.seating.replaced and room.seating.rematch:
                return room.seating.rematch
            table, draft = new_id(), room.seating.model_copy(deep=True)
            following = draft.take_back(table)
            if room.moves is None or (number := room.moves.last_made_by(seat)) is None:
                raise Refusal(409, "take_back.none")
            game, _ = rewound(room.moves.game, number)
            causes = {each.move: each.cause for each in room.moves.autoplayed}
            with self._place_for(following, caller):
                await room.save(draft, *_rows(table, following, game, causes))
        await self.find(table, caller)
        return table

    async def rematch(self, room: Room, caller: Caller, key: Key | None) -> str:
        """The table that follows an ended one. Everyone who asks gets the same."""
        async with room.locked():
            room.seating.member(key)
            if not room.seating.stage.ended:
                raise Refusal(409, "not_over")
            if room.seating.rematch:
                return room.seating.rematch
            with self._place_for(room.seating, caller):
                table, draft = new_id(), room.seating.model_copy(deep=True)
                following = draft.again(table, tally(draft, room.moves))
                await room.save(draft, TableRow(table, following.model_dump_json()))
        await self.find(table, caller)
        return table

    async def refresh(self, table: str) -> None:
        """Catch up with what another hall has stored, as another tab of the static site may."""
        if loading := self._loading.get(table):
            await asyncio.wait([loading])
        if room := self.rooms.get(table):
            async with room.locked():
                if stored := await self._store.read(table):
                    room.catch_up(read_seating(stored.seating), stored)

    @contextlib.contextmanager
    def _place_for(self, seating: Seating, caller: Caller) -> Iterator[None]:
        with self._occupancy.place_for_table(caller):
            game = find_game(seating.game)
            rounds = game.most_deals(game.options.read(seating.settings.options))
            self._new_tables.spend(caller)
            self._disk.spend(caller, rounds * _KILOBYTES_A_ROUND)
            yield

    async def _room_of(self, table: str, caller: Caller) -> Room:
        while table not in self.rooms:
            if table not in self._loading:
                self._loading[table] = asyncio.create_task(self._load(table, caller))
            await asyncio.shield(self._loading[table])
        room = self.rooms[table]
        room.used = now()
        return room

    async def _load(self, table: str, caller: Caller) -> None:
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
        self._occupancy.add(room, caller)
        room.publish()

    async def _restore(self, table: str) -> Room:
        if (stored := await self._store.read(table)) is None:
            raise Refusal(404, "no_table")
        seating, game = read_seating(stored.seating), None
        definition = find_game(seating.game)
        definition.options.read(seating.settings.options)
        if stored.deal is not None:
            await self.workers.wait_for(definition.name)
            game = from_record(
                from_json(stored.deal) | {"moves": [row.move for row in stored.moves]}
            )
        numbers = [row.number for row in stored.moves]
        whole = numbers == list(range(game.move_count if game else 0))
        if not whole or len(seating.seats) not in ((game.players,) if game else definition.players):
            raise ValueError("the table's parts don't agree")
        causes = {row.number + 1: row.cause for row in stored.moves if row.cause}
        return Room(table, seating, Moves(game, causes) if game else None, self._around)

    async def _tidy(self) -> None:
        """Notice callers who have fallen silent, and let idle tables leave memory."""
        while True:
            await asyncio.sleep(1)
            for count, room in enumerate(list(self.rooms.values()), 1):
                if room.in_use:
                    room.notice()
                elif now() - room.used > self.limits.idle_seconds:
                    self._occupancy.unload(room)
                if count % _ROOMS_BETWEEN_BREATHS == 0:
                    await asyncio.sleep(0)


def _rows(
    table: str, seating: Seating, game: Game, causes: Mapping[int, Cause]
) -> Iterator[TableRow | MoveRow]:
    """All that is stored of a game under way."""
    record = game.to_record()
    yield TableRow(table, seating.model_dump_json(), to_json(record | {"moves": []}).decode())
    for index, move in enumerate(record["moves"]):
        yield MoveRow(table, index, move, causes.get(index + 1))
