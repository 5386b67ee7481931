"""How long a table has waited for each person: the turn timer, idleness, and warnings.

None of this is stored, so every clock starts afresh after a restart.
"""

import asyncio
import math
from collections.abc import Callable, Hashable, Mapping, Set

from zoocafe.tables.seating.machine import Seating
from zoocafe.tables.seating.states import SeatState, Stage
from zoocafe.tables.seating.tokens import Key

_TIMED = (SeatState.SEATED, SeatState.WARNED)


def now() -> float:
    """The event loop's own clock, which no change of the date moves."""
    return asyncio.get_running_loop().time()


class Countdown:
    def __init__(self, seconds: float, ring: Callable[[], None]) -> None:
        self.over = False
        self._ring = ring
        self._timer = asyncio.get_running_loop().call_later(seconds, self._end)

    @property
    def seconds_left(self) -> int:
        return max(0, math.ceil(round(self._timer.when() - now(), 2)))

    def cancel(self) -> None:
        self._timer.cancel()

    def _end(self) -> None:
        self.over = True
        self._ring()


class Clocks:
    def __init__(self, patience: float, ring: Callable[[], None]) -> None:
        """A person is idle after `patience` seconds, and a warning lasts as long again."""
        self.turn: Countdown | None = None
        self.warnings: dict[int, Countdown] = {}
        self._patience, self._ring = patience, ring
        self._timed: set[tuple[int, int]] = set()
        self._awaited: dict[int, tuple[Hashable, float]] = {}
        self._missed_turn: set[int] = set()
        self._watched: set[int] = set()

    @property
    def running(self) -> bool:
        return bool(self.turn or self.warnings)

    def update(self, seating: Seating, decisions: Mapping[int, int], connected: Set[Key]) -> None:
        """`decisions` has the number of the decision that each seat to move is facing."""
        seats = dict(enumerate(seating.seats)) if seating.stage is Stage.PLAYING else {}
        here = {number for number, seat in seats.items() if seat.key in connected}
        # The turn timer stops while nobody is here, so that a game can't run away.
        timed = {(n, decision) for n, decision in decisions.items() if seats[n].state in _TIMED}
        self._time_turn(seating.settings.turn_seconds, timed if here else set())
        self._time_warnings({n for n, seat in seats.items() if seat.state is SeatState.WARNED})

        self._watched = {n for n in here if seats[n].state is SeatState.SEATED and not seating.solo}
        voting = any(seat.abandon for seat in seats.values())
        awaited = {
            n: decisions.get(n, "vote")
            for n in self._watched
            if n in decisions or (voting and not seats[n].abandon)
        }
        kept = {n: old for n, old in self._awaited.items() if old[0] == awaited.get(n)}
        self._awaited = {n: (what, now()) for n, what in awaited.items()} | kept

    def idle(self) -> set[int]:
        long_ago = now() - self._patience
        slow = {seat for seat, (_, since) in self._awaited.items() if since < long_ago}
        return slow | (self._missed_turn & self._watched)

    def out_of_time(self) -> set[int]:
        return {seat for seat, _ in self._timed} if self.turn and self.turn.over else set()

    def expired_warnings(self) -> list[int]:
        return [seat for seat, warning in self.warnings.items() if warning.over]

    def note_missed_turn(self, seat: int) -> None:
        """That counts as idle at once, or a short turn timer would never let anyone become so."""
        self._missed_turn.add(seat)

    def note_answer(self, seat: int) -> None:
        self._missed_turn.discard(seat)
        self._awaited.pop(seat, None)

    def stop(self) -> None:
        self._time_turn(None, set())
        self._time_warnings(set())

    def _time_turn(self, seconds: int | None, timed: set[tuple[int, int]]) -> None:
        """The seats of a sealed step share one clock."""
        if not timed or timed - self._timed:
            if self.turn:
                self.turn.cancel()
            self.turn = Countdown(seconds, self._ring) if seconds and timed else None
        self._timed = timed

    def _time_warnings(self, warned: set[int]) -> None:
        for seat in self.warnings.keys() - warned:
            self.warnings.pop(seat).cancel()
        for seat in warned - self.warnings.keys():
            self.warnings[seat] = Countdown(self._patience, self._ring)
