"""What the playouts of two moves show, and how surely."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import mul, sub
from typing import Any, NamedTuple

from zoocafe.coach.causes import BAD, GOOD, Measure
from zoocafe.coach.playouts import play_out
from zoocafe.engine.view import View

GAIN = 2
"""Beside `GOOD` and `BAD`: how much more there is of a thing after the better move."""
_REACH = 2.5  # The standard errors that a claim's precision allows for.
_RATE_STEP, _RATE_PRECISION = 0.1, 0.05


class Estimate(NamedTuple):
    mean: float
    noise: float

    def exceeds(self, least: float, noises: float) -> bool:
        return self.mean >= max(least, noises * self.noise)


@dataclass(frozen=True)
class Claim:
    """A figure as it is told: a frequency in tenths, or whole points."""

    measure: Measure = field(compare=False, repr=False)
    side: int
    in_points: bool
    told: float
    within: float
    constant: bool
    """It was the same on every deal."""


class Evidence:
    """The stories of a better and a worse move, deal by deal."""

    def __init__(self, view: View, better: str, worse: str, deals: int, seed: int) -> None:
        game, tool = view.definition, view.definition.tool("causes")
        assert tool
        self.moves = [game.notation.read(text).move for text in (better, worse)]
        self._draws: list[int] = []
        self._stories: tuple[list[Any], list[Any]] = ([], [])
        for draws, playouts in play_out(view, self.moves, tool.KINDS, deals, seed):
            self._draws.append(draws)
            for stories, playout in zip(self._stories, playouts, strict=True):
                stories.append(tool.Story(view.table, view.me, playout))
        self._total = sum(self._draws)
        self._squares = list(map(mul, self._draws, self._draws))
        self._read: dict[tuple[Measure, int], list[float]] = {}

    def values(self, measure: Measure, side: int) -> list[float]:
        if (found := self._read.get((measure, side))) is None:
            if side == GAIN:
                found = list(map(sub, self.values(measure, GOOD), self.values(measure, BAD)))
            else:
                found = list(map(measure, self._stories[side]))
            self._read[measure, side] = found
        return found

    def mean(self, values: Sequence[float]) -> float:
        return float(sum(map(mul, self._draws, values)) / self._total)

    def estimate(self, values: Sequence[float]) -> Estimate:
        """A deal that was drawn twice counts twice in the mean, but is no new evidence."""
        mean = self.mean(values)
        spread = sum(map(mul, self._squares, [(value - mean) ** 2 for value in values]))
        return Estimate(mean, math.sqrt(spread / max(self._total**2 - sum(self._squares), 1)))

    def covariance(self, one: Measure, other: Measure) -> float:
        """Among the playouts of the same move, summed over the two moves."""
        pairs = [(self.values(one, side), self.values(other, side)) for side in (GOOD, BAD)]
        return sum(self.mean(list(map(mul, a, b))) - self.mean(a) * self.mean(b) for a, b in pairs)

    def sway(self, seat: int) -> list[float]:
        """What a point for each seat adds to this seat's lead: a rival counts as often as it tops
        the other rivals."""
        players = range(len(self._stories[GOOD][0].scores))
        rivals, sway = [each for each in players if each != seat], [0.0 for _ in players]
        for stories in self._stories:
            for draws, story in zip(self._draws, stories, strict=True):
                sway[max(rivals, key=story.scores.__getitem__)] -= draws / self._total / 2
        sway[seat] = 1
        return sway

    def claim(self, measure: Measure, side: int, in_points: bool) -> Claim:
        """Its precision covers both the rounding and the noise."""
        values = self.values(measure, side)
        mean, noise = self.estimate(values)
        step, grain = (1, 1) if in_points else (_RATE_STEP, _RATE_PRECISION)
        told = round(round(mean / step) * step, 1)
        if not in_points:  # A thing that was never seen may still happen.
            noise = max(noise, 1 / len(values))
        within = math.ceil(round((abs(told - mean) + _REACH * noise) / grain, 6)) * grain
        return Claim(measure, side, in_points, told, round(within, 2), len(set(values)) == 1)
