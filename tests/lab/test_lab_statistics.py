"""Intervals cover the truth, and a flag needs both a margin and an allowance for many tests."""

import numpy as np
import pytest

from zoocafe.lab.statistics import significance
from zoocafe.lab.statistics.sums import Sums
from zoocafe.lab.study import Check, Figure, Tone, Unit
from zoocafe.lab.transcripts import Tally

TRIALS = 600


def lumpy(rng, deals, moods=None):
    """Deals with several cases each, which go together: the true share is a half."""
    cases = rng.integers(0, 6, deals)
    moods = rng.choice([0.1, 0.9], deals) if moods is None else moods
    return Tally(rng.binomial(cases, moods), cases)


@pytest.mark.parametrize("unit", list(Unit))
def test_an_interval_covers_the_truth_though_a_deals_cases_go_together(unit):
    rng = np.random.default_rng(1)
    sums = (Sums.of({"a": {"x": lumpy(rng, 150)}}) for _ in range(TRIALS))
    figures = [each.figure("x", unit, "a") for each in sums]
    assert 0.93 < np.mean([figure.low < 0.5 < figure.high for figure in figures]) < 0.98


def test_shared_deals_narrow_a_gap_and_it_still_covers_the_truth():
    rng, gaps, alone = np.random.default_rng(2), [], []
    for _ in range(TRIALS):
        moods = rng.choice([0.1, 0.9], 150)
        sums = Sums.of({arm: {"x": lumpy(rng, 150, moods)} for arm in "ab"})
        gaps.append(sums.gap("x", "a", "b"))
        alone.append(sums.figure("x", Unit.SHARE, "a").error)
    assert 0.93 < np.mean([gap.low < 0 < gap.high for gap in gaps]) < 0.98
    assert np.mean([gap.error for gap in gaps]) < 0.9 * 2**0.5 * np.mean(alone)


def test_sums_of_parts_equal_the_sums_of_the_whole():
    whole = lumpy(np.random.default_rng(3), 90)
    first, second = (Tally(*(x[part] for x in whole)) for part in (slice(40), slice(40, None)))
    parts = Sums.of({"a": {"x": first}}).plus(Sums.of({"a": {"x": second}}))
    assert parts.figure("x", Unit.SHARE, "a") == Sums.of({"a": {"x": whole}}).figure(
        "x", Unit.SHARE, "a"
    )


@pytest.mark.parametrize("unit", [Unit.SHARE, Unit.GAIN])
def test_a_few_equal_outcomes_are_not_certainty(unit):
    figure = Sums.of({"a": {"x": Tally(np.zeros(20), np.ones(20))}}).figure("x", unit, "a")
    assert figure.high > 0.1


def verdict(value, error, deals=1000, others=0):
    def figure(value):
        return Figure(value, value - 1.96 * error, value + 1.96 * error, error, deals)

    figures = {str(other): figure(0.0) for other in range(others)} | {"x": figure(value)}
    checks = [Check("too-strong", key, key, 0.1, above=True) for key in figures]
    return significance.judge(checks, figures)[-1].tone


def test_a_sure_effect_inside_the_margin_is_fine():
    assert verdict(0.08, 0.001) is Tone.FINE
    assert verdict(0.12, 0.001) is Tone.FLAG


def test_an_effect_that_might_be_either_side_is_unknown():
    assert verdict(0.12, 0.02) is Tone.UNKNOWN
    assert verdict(0.08, 0.02) is Tone.UNKNOWN


def test_more_checks_raise_the_bar():
    assert verdict(0.125, 0.01) is Tone.FLAG
    assert verdict(0.125, 0.01, others=30) is Tone.UNKNOWN


def test_a_handful_of_deals_settles_nothing():
    assert verdict(0.9, 0.001, deals=9) is Tone.UNKNOWN
    assert verdict(0.0, 0.001, deals=9) is Tone.UNKNOWN
