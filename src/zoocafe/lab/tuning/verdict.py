"""What the confirming rounds show. Each round has new deals and newly trained players."""

from collections.abc import Sequence
from statistics import fmean, stdev
from typing import NamedTuple

from zoocafe.engine.options import Options
from zoocafe.lab.tuning.aims import Aims
from zoocafe.lab.tuning.journal import Confirmed
from zoocafe.lab.tuning.space import Space
from zoocafe.simulation.student import critical_value

MARGIN = 2.0
"""The least gain, out of 100, that is worth changing a rule for."""


class Estimate(NamedTuple):
    value: float
    reach: float
    """Half the width of its 95% interval."""


class Standing(NamedTuple):
    options: Options
    cost: float
    rounds: int
    score: Estimate
    gain: Estimate
    """Over the starting rules, round by round. With Bonferroni's correction for the finalists."""
    aims: dict[str, Estimate]
    figures: dict[tuple[int, str], Estimate]
    """By number of players and key, for those that came up in two rounds or more."""

    @property
    def verdict(self) -> str:
        if abs(self.gain.value) < max(self.gain.reach, MARGIN):
            return "alike" if abs(self.gain.value) + self.gain.reach < MARGIN else "unknown"
        return "better" if self.gain.value > 0 else "worse"


def standings(confirmed: Sequence[Confirmed], space: Space, aims: Aims) -> list[Standing]:
    """The starting rules, and then the finalists, best first once their cost is taken off."""
    start, *finalists = (
        _standing(entry, confirmed[0], space, aims, max(1, len(confirmed) - 1))
        for entry in confirmed
    )
    return [start, *sorted(finalists, key=lambda each: each.cost - each.score.value)]


def _standing(
    entry: Confirmed, start: Confirmed, space: Space, aims: Aims, finalists: int
) -> Standing:
    options = space.game.options.read(entry.options)
    scores = [aims.score(each) for each in entry.rounds]
    gains = [mine - aims.score(its) for mine, its in zip(scores, start.rounds, strict=True)]
    by_aim: dict[str, list[float]] = {}
    by_figure: dict[tuple[int, str], list[float]] = {}
    for measured in entry.rounds:
        for aim, score in aims.scores(measured).items():
            by_aim.setdefault(aim, []).append(score)
        for players, values in measured.items():
            for key, value in values.items():
                by_figure.setdefault((players, key), []).append(value)
    return Standing(
        options,
        space.cost(options),
        len(scores),
        between_rounds(scores),
        between_rounds(gains, finalists),
        {aim: between_rounds(each) for aim, each in by_aim.items() if len(each) > 1},
        {figure: between_rounds(each) for figure, each in by_figure.items() if len(each) > 1},
    )


def between_rounds(rounds: Sequence[float], tested: int = 1) -> Estimate:
    """Student's interval between rounds, so that it covers the noise of training too."""
    spread = stdev(rounds) / len(rounds) ** 0.5
    return Estimate(fmean(rounds), spread * critical_value(len(rounds) - 1, 0.05 / tested))
