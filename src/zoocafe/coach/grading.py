"""How good one choice was, going only by the view that it was made from."""

from collections.abc import Sequence
from enum import StrEnum, auto
from statistics import NormalDist
from typing import NamedTuple

from zoocafe.bots.appraisal import Appraisal, appraise
from zoocafe.engine.state import is_sealed_step
from zoocafe.engine.view import View


class Grade(StrEnum):
    FORCED = auto()
    BEST = auto()
    FINE = auto()
    INACCURACY = auto()
    MISTAKE = auto()
    BLUNDER = auto()


FAULTS = {Grade.BLUNDER: 0.12, Grade.MISTAKE: 0.06, Grade.INACCURACY: 0.03}
"""The least chance of winning that each gives away."""
_FALSE_ALARMS = 0.05
"""At most this share of reviews may find a fault that is only noise."""
_SUSPECT_GAP = 0.02
_PART_OF_THE_MIX = 0.25
"""In a sealed step, a move that the network makes this often, next to its likeliest, is sound."""


class Look(NamedTuple):
    """One appraisal of a choice, against the best that the seat had."""

    played: Appraisal
    best: Appraisal
    rivals: int
    """How many other moves it was compared with."""
    mixed: bool
    """It is one of the moves that good play varies between, so as not to be predictable."""

    @property
    def gap(self) -> float:
        return self.best.chance - self.played.chance

    @property
    def suspect(self) -> bool:
        """Whether it deserves a second, longer look."""
        return not self.mixed and self.gap >= _SUSPECT_GAP

    def first_grade(self) -> Grade:
        """A first look finds no fault: among so many, some gaps are wide by chance."""
        return Grade.FORCED if not self.rivals else Grade.BEST if self.gap <= 0 else Grade.FINE

    def second_grade(self, suspects: int) -> Grade:
        """On fresh deals, with the Bonferroni correction for all the review's comparisons."""
        noises = NormalDist().inv_cdf(1 - _FALSE_ALARMS / max(1, suspects * self.rivals))
        if self.mixed or self.gap <= noises * self.played.noise:
            return self.first_grade()
        return next((grade for grade, least in FAULTS.items() if self.gap >= least), Grade.FINE)


def is_mixed_in(view: View, move: Appraisal, verdicts: Sequence[Appraisal]) -> bool:
    likeliest = max(verdict.probability for verdict in verdicts)
    return is_sealed_step(view.table) and move.probability >= _PART_OF_THE_MIX * likeliest


def look(view: View, move: str, seed: int, playouts: int, also: Sequence[str] = ()) -> Look:
    notation, legal = view.definition.notation, view.legal_moves()
    move = notation.spell(view.table.phase, notation.read(move).move)
    verdicts = appraise(view, seed=seed, playouts=playouts, also=(move, *also))
    played = next(verdict for verdict in verdicts if verdict.move == move)
    mixed = is_mixed_in(view, played, verdicts)
    return Look(played, verdicts[0], max(len(verdicts) - 1, len(legal) > 1), mixed)
