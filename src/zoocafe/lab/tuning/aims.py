"""What a good rule set does, as a score out of 100 made from the lab's figures."""

from collections.abc import Iterator, Mapping
from statistics import fmean
from typing import NamedTuple

Values = Mapping[str, float]
"""The lab's figures for one size of table, by key."""
Measured = Mapping[int, Values]
"""The same, by the number of players."""


class Goal(NamedTuple):
    """A family of figures. Each scores nothing at `poor`, and in full from `enough` on."""

    family: str
    poor: float
    enough: float
    centre: float | None = None
    """If given, what is scored is the figure's distance from this."""

    def covers(self, key: str) -> bool:
        return key.partition(".")[0] == self.family

    def attained(self, value: float) -> float:
        value = value if self.centre is None else abs(value - self.centre)
        return min(1.0, max(0.0, (value - self.poor) / (self.enough - self.poor)))


def aims_for(players: int) -> dict[str, tuple[Goal, ...]]:
    """An aim applies to a game if the lab has any of its figures there."""
    fair = 1 / players
    return {
        "seats": (Goal("seat", 0.10, 0.02, centre=fair),),
        "animals": (Goal("kept", 0.5, 0.3, centre=0.5), Goal("keeping", 0.0, 0.04)),
        "answers": (
            Goal("refusals", 0.5, 0.3, centre=0.5),
            Goal("refusing", 0.0, 0.04),
            Goal("accepting", 0.0, 0.04),
        ),
        "habits": (Goal("habit", 0.0, 0.04),),
        "skill": (Goal("strength", fair, fair + 0.4),),
    }


def attainments(players: int, values: Values) -> Iterator[tuple[str, str, float]]:
    """Each figure that counts: its aim, its key, and how much of its goal it reaches."""
    for aim, goals in aims_for(players).items():
        for goal in goals:
            for key in filter(goal.covers, values):
                yield aim, key, goal.attained(values[key])


def aim_scores(measured: Measured) -> dict[str, float]:
    """Half of an aim's score is its worst figure's, since one dead card spoils a table."""
    parts: dict[str, list[float]] = {}
    for players, values in measured.items():
        for aim, _, attained in attainments(players, values):
            parts.setdefault(aim, []).append(attained)
    return {aim: 50 * (fmean(each) + min(each)) for aim, each in parts.items()}


def score(measured: Measured) -> float:
    return fmean(aim_scores(measured).values())
