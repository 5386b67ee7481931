"""A table in memory. Every change is stored first, so nobody sees what a crash could undo."""

import asyncio
import contextlib
import logging
import weakref
from collections.abc import AsyncIterator
from typing import NamedTuple

from pydantic_core import from_json, to_json

from zoocafe.engine.game import new
from zoocafe.formats.record_notes import Cause
from zoocafe.formats.records import from_record
from zoocafe.tables import documents
from zoocafe.tables.autoplay import BotTurn, bot_turns, think
from zoocafe.tables.clocks import Clocks, now
from zoocafe.tables.contests import move_as_before
from zoocafe.tables.moves import Moves
from zoocafe.tables.ports import MoveRow, Store, Stored, TableRow, Workers
from zoocafe.tables.presence import Presence, Watcher
from zoocafe.tables.seating.machine import Attendance, Seating
from zoocafe.tables.seating.states import Stage, Step
from zoocafe.tables.seating.tokens import Key
from zoocafe.tables.wire.refusals import Refusal

_RETRY_SECONDS = 1
_WAIT_FOR_BOTS_SECONDS = 5
_log = logging.getLogger(__name__)


class Surroundings(NamedTuple):
    """What all the rooms of a hall share."""

    store: Store
    workers: Workers
    away_seconds: float
    unattended: asyncio.Lock
    """Tables of bots alone save one move at a time, so they yield to people's."""


class Room:
    def __init__(
        self, table: str, seating: Seating, moves: Moves | None, around: Surroundings
    ) -> None:
        self._store, self._workers, away_seconds, self._unattended = around
        self.id = table
        self.seating = seating
        self.moves = moves
        self.presence = Presence(away_seconds)
        weak = weakref.proxy(self)  # With no cycle, an unloaded room is freed at once.
        self.clocks = Clocks(away_seconds, lambda: weak.publish())
        self.hinted: dict[int, int] = {}
        """The decision at which each seat last took a hint."""
        self.used = now()
        self._documents = documents.Documents(table)
        self._lock = asyncio.Lock()
        self._users = 0
        self._told: object = None
        self._autoplay: asyncio.Task[None] | None = None
        self._follow_game()

    @property
    def in_use(self) -> bool:
        return bool(self._users or self._autoplay or self.clocks.running or self.presence.watchers)

    def attendance(self) -> Attendance:
        connected = self.presence.connected()
        hosts = self.seating.host_keys()
        host_away = not hosts & connected and self.presence.long_gone(hosts)
        return Attendance(connected, self.clocks.idle(), host_away)

    def decisions(self) -> dict[int, int]:
        """The number of the decision that each seat to move is facing."""
        return self.moves.decisions() if self.moves and self.seating.stage is Stage.PLAYING else {}

    def document(self, key: Key | None, since: int) -> bytes:
        return self._documents.one(self._scene(), self.seating.role_of(key), since)

    @contextlib.asynccontextmanager
    async def locked(self) -> AsyncIterator[None]:
        """One change at a time, from its checks to its saving."""
        self._users += 1  # Waiting counts too: unloaded now, the table could get a second room.
        try:
            async with self._lock:
                yield
        finally:
            self._users -= 1

    @contextlib.asynccontextmanager
    async def changing(self) -> AsyncIterator[Seating]:
        """Edit a copy of the seating, which takes effect once it is saved."""
        async with self.locked():
            draft = self.seating.model_copy(deep=True)
            yield draft
            if draft != self.seating:
                await self.save(draft)

    async def save(self, draft: Seating, *also: TableRow | MoveRow) -> None:
        """Adopt a seating, and deal if that starts the game. The caller holds the lock."""
        draft = draft.model_copy(update={"revision": draft.revision + 1})
        game, deal = None, None
        if draft.stage is Stage.PREPARING and self._workers.is_ready(draft.game):
            options, first = draft.settings.options, draft.settings.first
            game = new(draft.game, len(draft.seats), draft.lesson, options, first)
            draft.stage, deal = Stage.PLAYING, to_json(game.to_record()).decode()
        await self._store.write(TableRow(self.id, draft.model_dump_json(), deal), *also)
        self.seating = draft
        if game:
            self.moves = Moves(game, {})
        self.presence.keep_only(draft.keys())
        self.publish()

    def catch_up(self, seating: Seating, stored: Stored) -> None:
        """Adopt what was saved elsewhere, and show it move by move. The caller holds the lock."""
        self.seating = seating
        if self.moves is None and stored.deal is not None:
            self.moves = Moves(from_record(from_json(stored.deal)), {})
        self._follow_game()
        if moves := self.moves:
            for row in stored.moves[moves.game.move_count :]:
                seat, _, move = row.move.partition(" ")
                moves.play(int(seat), move, row.cause)
                self._follow_game()
                self.publish()
        self.publish()

    async def play(self, key: Key | None, move: str, decision: int | None) -> None:
        """Make a person's move, unless it was made already."""
        if self.seating.contest and self._autoplay:
            # Bots go first in a sealed step, or their moves would depend on the person's speed.
            await asyncio.wait([self._autoplay], timeout=_WAIT_FOR_BOTS_SECONDS)
        async with self.locked():
            seat = self.seating.own_seat(key)
            if self.moves is None:
                raise Refusal(409, "not_started")
            if (text := self.moves.new_move(seat, move, decision)) is None:
                return
            if self.seating.stage is not Stage.PLAYING:
                raise Refusal(409, "not_playing")
            if self.seating.seats[seat].can(Step.ANSWER):
                draft = self.seating.model_copy(deep=True)
                draft.answer(key, seat)
                await self.save(draft)
            self.clocks.note_answer(seat)
            await self._commit(self.moves, seat, text, None)

    async def welcome(self, key: Key | None) -> None:
        """Someone is here, so a bot that stood in while they were away gets up."""
        seat = self.seating.seat_of(key)
        if seat is not None and self.seating.seats[seat].can(Step.ARRIVE):
            with contextlib.suppress(Refusal):  # On a full disk they can still look.
                async with self.changing() as seating:
                    seating.seats[seating.own_seat(key)].take(Step.ARRIVE)

    def unwatch(self, watcher: Watcher) -> None:
        self.presence.remove(watcher)
        self.used = now()
        self.notice()

    def notice(self) -> None:
        """Publish if somebody has come, gone or fallen idle."""
        if (self.attendance(), self.presence.spectators) != self._told:
            self.publish()

    def publish(self) -> None:
        """After any change: set the clocks, wake the bots, and tell everyone who is listening."""
        self.clocks.update(self.seating, self.decisions(), self.presence.connected())
        if self._autoplay is None and self._has_work():
            self._autoplay = asyncio.create_task(self._work())
        scene = self._scene()
        self._told = scene.here, scene.spectators
        self._documents.push(scene, self.presence.watchers)

    def stop(self) -> None:
        self.clocks.stop()
        if self._autoplay:
            self._autoplay.cancel()

    def _scene(self) -> documents.Scene:
        here, spectators = self.attendance(), self.presence.spectators
        return documents.Scene(self.seating, self.moves, self.clocks, here, spectators)

    def _follow_game(self) -> None:
        """The moves say when a game is over, so that needs no write of its own."""
        if self.moves and not self.seating.stage.ended:
            self.seating.stage = Stage.PLAYING if self.moves.game.to_move else Stage.OVER

    async def _commit(self, moves: Moves, seat: int, move: str, cause: Cause | None) -> None:
        await self._store.write(MoveRow(self.id, moves.game.move_count, f"{seat} {move}", cause))
        moves.play(seat, move, cause)
        if cause == "timer":
            self.clocks.note_missed_turn(seat)
        self._follow_game()
        self.publish()

    def _bot_turns(self) -> list[BotTurn]:
        return bot_turns(self.seating, self.decisions().items(), self.clocks.out_of_time())

    def _has_work(self) -> bool:
        preparing = self.seating.stage is Stage.PREPARING
        return preparing or bool(self.clocks.expired_warnings() or self._bot_turns())

    async def _work(self) -> None:
        """What a table does by itself: the deal, the end of a warning, and bots' moves."""
        try:
            while self._has_work():
                try:
                    await self._step()
                except Exception as error:
                    if not isinstance(error, Refusal):  # Such as a full disk, which is logged.
                        _log.exception("A table could not go on")
                    await asyncio.sleep(_RETRY_SECONDS)
        finally:
            self._autoplay = None

    async def _step(self) -> None:
        if (moves := self.moves) is None:
            await self._workers.wait_for(self.seating.game)
            async with self.locked():
                await self.save(self.seating)
        elif self.clocks.expired_warnings():
            async with self.changing() as seating:
                for seat in self.clocks.expired_warnings():
                    seating.expire_warning(seat)
        else:
            turn = self._bot_turns()[0]
            view, rival = (
                moves.game.view(turn.seat),
                self.seating.contest and self.seating.contest.rival,
            )
            move = move_as_before(rival, moves.game, turn.seat) if rival else None
            move = move or await think(turn, view, self.seating.bots_seed, self._workers)
            people = any(seat.key for seat in self.seating.seats)
            queue = contextlib.nullcontext() if people else self._unattended
            async with queue, self.locked():
                # The seat's owner may have come back, or moved, while the bot was thinking.
                if turn in self._bot_turns():
                    await self._commit(moves, turn.seat, move, turn.cause)
