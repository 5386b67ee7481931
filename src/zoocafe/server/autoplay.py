"""What a table does by itself: the deal, bots' and stand-ins' moves, and the turn timer."""

import asyncio
import logging
import math
from contextlib import nullcontext
from typing import TYPE_CHECKING

from zoocafe.bots.names import Kind, read_bot
from zoocafe.coach.levels import playing
from zoocafe.core.chance import key_of
from zoocafe.server.engines import Engines
from zoocafe.server.refusals import Refusal
from zoocafe.server.thinking import STAND_IN

if TYPE_CHECKING:
    from zoocafe.server.room import Room

_RETRY_SECONDS = 1
_log = logging.getLogger(__name__)


class Autoplay:
    def __init__(self, room: "Room", engines: Engines) -> None:
        self._room, self._engines = room, engines
        self._task: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._timed: set[tuple[int, int | None]] = set()
        self._time_up = False

    @property
    def busy(self) -> bool:
        return bool(self._task or self._timer)

    @property
    def seconds_left(self) -> int | None:
        if self._timer is None:
            return None
        return max(0, math.ceil(round(self._timer.when() - asyncio.get_running_loop().time(), 2)))

    def update(self) -> None:
        """Look at the table again, after any change to it."""
        self._set_timer()
        if self._task is None and self._has_work():
            self._task = asyncio.create_task(self._work())

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        if self._timer:
            self._timer.cancel()

    def _set_timer(self) -> None:
        """Each step has one clock. It stops while nobody is here, so a game can't run away."""
        room, waited = self._room, set()
        seconds, seats = room.seating.settings.turn_seconds, room.seating.seats
        if seconds and room.game and room.presence.connected() & {seat.key for seat in seats}:
            people = (n for n in room.game.to_move if not (seats[n].bot or seats[n].stand_in))
            waited = {(seat, room.decision(seat)) for seat in people}
        if not waited or waited - self._timed:
            if self._timer:
                self._timer.cancel()
            self._timer, self._time_up = None, False
            if seconds and waited:
                self._timer = asyncio.get_running_loop().call_later(seconds, self._ring)
        self._timed = waited

    def _ring(self) -> None:
        self._time_up = True
        self.update()

    def _due(self) -> dict[int, str]:
        """The seats that wait for a bot's move, each with the bot that makes it."""
        game, seats = self._room.game, self._room.seating.seats
        return {
            seat: seats[seat].bot or STAND_IN
            for seat in (game.to_move if game else ())
            if seats[seat].bot or seats[seat].stand_in or self._time_up
        }

    def _has_work(self) -> bool:
        return self._room.status == "preparing" or bool(self._due())

    async def _work(self) -> None:
        try:
            while self._has_work():
                try:
                    await self._step()
                except Exception as error:
                    if not isinstance(error, Refusal):  # Such as a full disk, which is logged.
                        _log.exception("A table could not go on")
                    await asyncio.sleep(_RETRY_SECONDS)
        finally:
            self._task = None

    async def _step(self) -> None:
        room = self._room
        if room.game is None:
            await self._engines.wait_for(room.seating.game)
            async with room.locked():
                await room.save(room.seating)
            return
        seat, bot = next(iter(self._due().items()))
        decision, lesson = room.decision(seat), room.seating.lesson
        seed = None if lesson is None else key_of(lesson, f"seat {seat}, decision {decision}")
        view = room.game.view(seat)
        bot = playing(bot, view.definition, view.table.players, view.options)
        # Or on a first run, the stand-in would play in a network's name.
        await self._engines.wait_for(view.game, network=read_bot(bot).kind >= Kind.LEARNED)
        move = await self._engines.bots.choose(bot, view, seed)
        people = any(place.key for place in room.seating.seats)
        async with nullcontext() if people else self._engines.bots.unattended, room.locked():
            # The seat's owner may have come back, or moved, while the bot was thinking.
            if seat in self._due() and room.decision(seat) == decision:
                await room.play(seat, move, decision)
