"""From figures to verdicts: margins, and an allowance for the number of things tested."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from zoocafe.engine.options import Options
from zoocafe.lab.study import FEWEST_DEALS, HABIT_MARGIN, Check, Figure, Figures, Study, Tone
from zoocafe.simulation import student

FALSE_ALARMS = 0.05
"""The most chance that a family of tests raises any alarm that it shouldn't."""

SEAT_MARGIN = 0.03
CARD_MARGIN = 0.10
SKILL_MARGIN = 0.05
MOST_TIES = 0.10
FEWEST_COMEBACKS = 0.20
WIDEST_MARGIN = 0.40


class Verdict(NamedTuple):
    check: Check
    figure: Figure
    tone: Tone


def checks_for(study: Study, players: int, options: Options, *, ranked: bool) -> Iterator[Check]:
    """`ranked` says that the players are meant to be stronger than their opponents."""
    fair = 1 / players
    for place in range(players):
        seat, key = f"seat {place}", f"seat.{place}"
        yield Check("too-strong", seat, key, fair + SEAT_MARGIN, True, "fairness")
        yield Check("too-weak", seat, key, fair - SEAT_MARGIN, False, "fairness")
    for name in study.cards(players):
        subject = f"number {name}" if name.isdigit() else name
        yield Check("too-strong", subject, f"card.{name}", CARD_MARGIN, True)
        yield Check("too-weak", subject, f"card.{name}", -CARD_MARGIN, False)
    for habit in study.habits(options):
        for key in (f"habit.{habit.name}", f"retrained.{habit.name}"):
            yield Check("cheap-habit", habit.name, key, HABIT_MARGIN, False, "habits")
    if ranked:
        yield Check("little-skill", "game", "strength", fair + SKILL_MARGIN, False, "skill")
    yield Check("many-ties", "game", "ties", MOST_TIES, True, "tension")
    yield Check("few-comebacks", "game", "comebacks", FEWEST_COMEBACKS, False, "tension")
    yield Check("runaway-wins", "game", "margin_share", WIDEST_MARGIN, True, "outcome")
    yield from study.checks(options)


def judge(checks: Sequence[Check], figures: Figures) -> list[Verdict]:
    """A flag needs the figure past its limit beyond doubt, and "fine" its whole interval short."""
    tested = [(check, figures[check.key]) for check in checks if check.key in figures]
    excesses = [check.excess(figure.value) for check, figure in tested]
    p_values = [_p_value(max(0, x), f) for x, (_, f) in zip(excesses, tested, strict=True)]
    verdicts = []
    for (check, figure), flagged in zip(tested, _holm(p_values), strict=True):
        short = figure.high <= check.limit if check.above else figure.low >= check.limit
        past = figure.low > check.limit if check.above else figure.high < check.limit
        tone = Tone.FINE if short and figure.deals >= FEWEST_DEALS else Tone.UNKNOWN
        verdicts.append(Verdict(check, figure, Tone.FLAG if flagged and past else tone))
    return verdicts


def beyond_chance(gaps: Mapping[str, Figure]) -> list[str]:
    p_values = [_p_value(abs(gap.value), gap) for gap in gaps.values()]
    return [key for key, differs in zip(gaps, _holm(p_values), strict=True) if differs]


def _p_value(excess: float, figure: Figure) -> float:
    """Student's two-sided p-value."""
    if figure.deals < FEWEST_DEALS:
        return 1.0
    return student.p_value(excess / figure.error, figure.deals - 1)


def _holm(p_values: Sequence[float]) -> list[bool]:
    """Which tests reject, by Holm's method (1979). It needs no independence between them."""
    rejected = [False] * len(p_values)
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        if p_values[index] > FALSE_ALARMS / (len(p_values) - rank):
            break
        rejected[index] = True
    return rejected
