"""What a good rule set does, as a score out of 100 made from the lab's figures."""

from collections.abc import Iterator, Mapping
from statistics import fmean

from zoocafe.engine.definition import GameDefinition
from zoocafe.lab.study import Goal, study_of

Values = Mapping[str, float]
"""The lab's figures for one size of table, by key."""
Measured = Mapping[int, Values]
"""The same, by the number of players."""


def aims_for(game: GameDefinition, players: int) -> dict[str, tuple[Goal, ...]]:
    """An aim applies to a game if the lab has any of its figures there."""
    fair = 1 / players
    return {
        "seats": (Goal("seat", 0.10, 0.02, centre=fair),),
        **study_of(game).aims,
        "habits": (Goal("habit", 0.0, 0.04),),
        "skill": (Goal("strength", fair, fair + 0.4),),
    }


def attainments(
    game: GameDefinition, players: int, values: Values
) -> Iterator[tuple[str, str, float]]:
    """Each figure that counts: its aim, its key, and how much of its goal it reaches."""
    for aim, goals in aims_for(game, players).items():
        for goal in goals:
            for key in filter(goal.covers, values):
                yield aim, key, goal.attained(values[key])


def aim_scores(game: GameDefinition, measured: Measured) -> dict[str, float]:
    """Half of an aim's score is its worst figure's, since one dead card spoils a table."""
    parts: dict[str, list[float]] = {}
    for players, values in measured.items():
        for aim, _, attained in attainments(game, players, values):
            parts.setdefault(aim, []).append(attained)
    return {aim: 50 * (fmean(each) + min(each)) for aim, each in parts.items()}


def score(game: GameDefinition, measured: Measured) -> float:
    return fmean(aim_scores(game, measured).values())
