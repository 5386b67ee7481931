"""A table in memory. Every change goes to disk first, so nobody sees what a crash could undo."""

import asyncio
import contextlib
import time
import weakref
from collections.abc import AsyncIterator

import orjson

from zoocafe.core.game import Game, new
from zoocafe.server import documents
from zoocafe.server.autoplay import Autoplay
from zoocafe.server.decisions import decision_of, new_move
from zoocafe.server.engines import Engines
from zoocafe.server.presence import Presence, Watcher
from zoocafe.server.refusals import Refusal
from zoocafe.server.seating import Seating
from zoocafe.server.sights import Sights
from zoocafe.server.storage import Change, Storage, put_move, put_table


class Room:
    def __init__(
        self,
        table: str,
        seating: Seating,
        game: Game | None,
        storage: Storage,
        engines: Engines,
        away_seconds: float,
    ) -> None:
        self.id = table
        self.seating = seating
        self.game = game
        self.presence = Presence(away_seconds)
        self.autoplay = Autoplay(weakref.proxy(self), engines)  # No cycle: freed on unloading.
        self.sights = Sights(game) if game else None
        self.notices = documents.notices(seating)
        self.hinted: dict[int, int] = {}
        """The decision at which each seat last took a hint."""
        self.used = time.monotonic()
        self._storage, self._engines = storage, engines
        self._lock = asyncio.Lock()
        self._users = 0
        self._told: object = None

    @property
    def status(self) -> str:
        if self.game is None:
            return "preparing" if self.seating.started else "lobby"
        return "playing" if self.game.to_move else "over"

    @property
    def version(self) -> int:
        return self.seating.revision + (self.game.move_count if self.game else 0)

    @property
    def tally(self) -> list[int]:
        winners = result.winners if self.game and (result := self.game.result) else ()
        earlier = self.seating.earlier_wins or [0] * len(self.seating.seats)
        return [wins + (seat in winners) for seat, wins in enumerate(earlier)]

    @property
    def host_away(self) -> bool:
        return self.presence.long_gone(self.seating.host_keys())

    @property
    def in_use(self) -> bool:
        return bool(self._users or self.autoplay.busy or self.presence.watchers)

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

    async def save(self, draft: Seating, *also: Change) -> None:
        """Adopt a seating, and deal if that starts the game. The caller holds the lock."""
        started = draft.started or (draft.full and not draft.settings.lobby)
        draft = draft.model_copy(update={"started": started, "revision": draft.revision + 1})
        game, deal = None, None
        if started and self.game is None and self._engines.is_ready(draft.game):
            options, first = draft.settings.options, draft.settings.first
            game = new(draft.game, len(draft.seats), draft.lesson, options, first)
            deal = orjson.dumps(game.to_record()).decode()
        await self._storage.write(put_table(self.id, draft.model_dump_json(), deal), *also)
        self.seating, self.notices = draft, documents.notices(draft)
        if game:
            self.game, self.sights = game, Sights(game)
        self.presence.keep_only({draft.host_key, *(seat.key for seat in draft.seats)})
        self.publish()

    async def play(self, seat: int, move: str, decision: int | None) -> None:
        """Make a move, unless it was made already. The caller holds the lock."""
        if (game := self.game) is None:
            raise Refusal(409, "not_started")
        if (text := new_move(game, seat, move, decision)) is not None:
            await self._storage.write(put_move(self.id, game.move_count, f"{seat} {text}"))
            game.play(seat, text)
            self.publish()

    def decision(self, seat: int) -> int | None:
        return decision_of(self.game, seat) if self.game else None

    async def welcome(self, key: str | None) -> None:
        """Someone is here, so the bot that stood in for them gets up."""
        if (seat := self.seating.seat_of(key)) is None or not self.seating.seats[seat].stand_in:
            return
        with contextlib.suppress(Refusal):  # On a full disk they can still look.
            async with self.changing() as seating:
                seating.seats[seat].stand_in = False

    def watch(self, watcher: Watcher) -> None:
        self.presence.watchers.append(watcher)
        self.publish()

    def unwatch(self, watcher: Watcher) -> None:
        self.presence.remove(watcher)
        self.used = time.monotonic()
        self.notice()

    def notice(self) -> None:
        """Publish if somebody has come or gone."""
        if self._attendance() != self._told:
            self.publish()

    def publish(self) -> None:
        self._told = self._attendance()
        self.autoplay.update()
        documents.push(self)

    def _attendance(self) -> object:
        return self.presence.connected(), self.presence.spectators, self.host_away
