"""What a good rule set does, as a score out of 100 made from the lab's figures."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from zoocafe.engine.definition import GameDefinition
from zoocafe.lab.experiments.measures import scale_of
from zoocafe.lab.study import Goal, Unit, study_of
from zoocafe.text.folding import as_key, fold, suggestion
from zoocafe.text.messages import LANGUAGES, Problem, quoted, words_of

Values = Mapping[str, float]
"""The lab's figures for one size of table, by key."""
Measured = Mapping[int, Values]
"""The same, by the number of players."""

_SLACK = 4  # A figure this many of its noticeable margins outside a stated range scores nothing.
_EXPERIMENTS = {
    "strength": "strength",
    "repeat": "luck",
    "slip": "slips",
    "card": "cards",
    "habit": "habits",
}
_PER_CENT = r"\s*([0-9]{1,3}(?:\.[0-9]{1,9})?)?\s*%?\s*"
_RANGE = re.compile(rf"([^@=]+)(?:@\s*([0-9]{{1,3}})\s*)?={_PER_CENT}[-:~〜]{_PER_CENT}")


class Range(NamedTuple):
    """An aim that someone stated: where a family of figures should lie, in per cent."""

    family: str
    players: int | None
    least: float
    most: float


def read_range(text: str, game: GameDefinition) -> Range:
    """`free_wins=30:55`, `no_points=:20`, or for one size of table `strength@4=77:`."""
    if not (found := _RANGE.fullmatch(fold(text))):
        raise Problem("tune.bad_goal", got=quoted(text))
    family, known = as_key(found[1]), _shares(game)
    if family not in known:
        raise Problem("tune.bad_figure", got=quoted(family), hint=suggestion(family, known))
    least, most = float(found[3] or 0), float(found[4] or 100)
    if not least < most <= 100:
        raise Problem("tune.bad_goal", got=quoted(text))
    return Range(family, game.check_players(int(found[2])) if found[2] else None, least, most)


def _shares(game: GameDefinition) -> list[str]:
    """The families of figures that are in per cent, and that a search can measure."""
    study = study_of(game)  # This loads the game's own labels.
    labels = (key.split(".") for key in words_of(LANGUAGES[0], game.name))
    families = {parts[2] for parts in labels if parts[:2] == ["lab", "label"]} - {"retrained"}
    return sorted(f for f in families if scale_of(f, study).unit is not Unit.AMOUNT)


def usual_aims(game: GameDefinition, players: int) -> dict[str, tuple[Goal, ...]]:
    fair = 1 / players
    return {
        "seats": (Goal("seat", 0.10, 0.02, centre=fair),),
        **study_of(game).aims,
        "habits": (Goal("habit", 0.0, 0.04),),
        "skill": (Goal("strength", fair, fair + 0.4),),
    }


@dataclass(frozen=True)
class Aims:
    game: GameDefinition
    usual: Sequence[str]
    """Which of the `usual_aims` count."""
    stated: Sequence[Range] = ()
    """Each family among these is one more aim."""

    def goals(self, players: int) -> dict[str, tuple[Goal, ...]]:
        usual = usual_aims(self.game, players)
        goals = {aim: its for aim, its in usual.items() if aim in self.usual}
        for family, size, least, most in self.stated:
            if size in (None, players):
                reach, slack = (most - least) / 200, scale_of(family, study_of(self.game)).margin
                goal = Goal(family, reach + _SLACK * slack, reach, centre=(least + most) / 200)
                goals[family] = (*goals.get(family, ()), goal)
        return goals

    def experiments(self, players: int) -> set[str]:
        """Those that it takes to measure the goals. Any other gain comes from the game's study."""
        families = {goal.family for goals in self.goals(players).values() for goal in goals}
        gains = {f for f in families if scale_of(f, study_of(self.game)).unit is Unit.GAIN}
        return {_EXPERIMENTS.get(family, "study") for family in gains | families & {*_EXPERIMENTS}}

    def attainments(self, players: int, values: Values) -> Iterator[tuple[str, str, float]]:
        """Each figure that counts: its aim, its key, and how much of its goal it reaches."""
        for aim, goals in self.goals(players).items():
            for goal in goals:
                for key in filter(goal.covers, values):
                    yield aim, key, goal.attained(values[key])

    def scores(self, measured: Measured) -> dict[str, float]:
        """Half of an aim's score is its worst figure's, since one dead card spoils a table.

        An aim scores nothing under rules that do away with its figures, as no bids do with keeping.
        """
        parts: dict[str, list[float]] = {aim: [] for size in measured for aim in self.goals(size)}
        for players, values in measured.items():
            for aim, _, attained in self.attainments(players, values):
                parts[aim].append(attained)
        return {aim: 50 * (fmean(each) + min(each)) if each else 0 for aim, each in parts.items()}

    def score(self, measured: Measured) -> float:
        return fmean(self.scores(measured).values())
