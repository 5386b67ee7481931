"""Laying out the charts: a row for each measure, with its estimate and interval on a track.

They are plain HTML, so that their labels wrap on a phone and are set in the reader's own fonts.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from zoocafe.lab.report.content import Report
from zoocafe.lab.request import AGAINST, MAIN, PEOPLE
from zoocafe.lab.statistics.significance import SEAT_MARGIN
from zoocafe.lab.study import HABIT_MARGIN, Chart, Figure, Unit

_SECTIONS = ("outcome", "fairness", "skill", "tension", "cards", "habits", "rulings")
_CHARTS = (
    Chart("outcome", "margin", ("margin_share",)),
    Chart("fairness", "seats", ("seat",), fair_line=True),
    Chart("skill", "strength", ("strength",), fair_line=True),
    Chart("skill", "repeat", ("repeat",), fair_line=True),
    Chart("tension", "finishes", ("comebacks", "from_last", "close", "ties")),
    Chart("tension", "size", ("lead_changes", "margin", "score", "length", "choices")),
    Chart("tension", "decisions", ("unforced", "real")),
    Chart("tension", "slip", ("slip",)),
    Chart("cards", "dealt", ("card",)),
    Chart("habits", "habits", ("habit",)),
    Chart("habits", "retrained", ("retrained",)),
    Chart("rulings", "rulings", ("ruling",)),
)


class Lane(NamedTuple):
    """One arm's figure, and where it lies on the track, in percent of the width."""

    arm: str
    figure: Figure
    low: float
    value: float
    high: float
    flagged: bool


class Tracks(NamedTuple):
    unit: Unit
    rows: dict[str, list[Lane]]
    ticks: list[tuple[float, float]]
    """Each value, and its place."""
    zero: float
    line: float | None
    band: tuple[float, float] | None


def sections(report: Report) -> dict[str, list[tuple[str, list[str]]]]:
    """Each section's charts by name, with the keys of their rows."""
    found: dict[str, list[tuple[str, list[str]]]] = {section: [] for section in _SECTIONS}
    for chart in (*_CHARTS, *report.study.charts):
        keys = [
            key
            for family in chart.measures
            for key in report.keys
            if key.partition(".")[0] == family and _figures(report, key)
        ]
        if keys:
            found[chart.section].append((chart.name, keys))
    return {section: charts for section, charts in found.items() if charts}


def _figures(report: Report, key: str) -> dict[str, Figure]:
    readings = {arm: report.readings.get(arm) for arm in (MAIN, AGAINST, PEOPLE)}
    return {arm: its.figures[key] for arm, its in readings.items() if its and key in its.figures}


def tracks(report: Report, name: str, keys: Sequence[str]) -> Tracks:
    unit, fair = report.scale(keys[0]).unit, 1 / report.request.players
    marked = [chart.name for chart in (*_CHARTS, *report.study.charts) if chart.fair_line]
    line = fair if name in marked else None
    band = {
        "seats": (fair - SEAT_MARGIN, fair + SEAT_MARGIN),
        "habits": (0, HABIT_MARGIN),
        "retrained": (0, HABIT_MARGIN),
    }.get(name)
    figures = {key: _figures(report, key) for key in keys}
    ends = [end for its in figures.values() for figure in its.values() for end in figure[1:3]]
    ticks = _ticks(min(0, *ends), max(line or 0, *(band or ()), *ends, 0.01))

    def place(value: float) -> float:
        return round(100 * (value - ticks[0]) / (ticks[-1] - ticks[0]), 2)

    def lane(arm: str, key: str, figure: Figure) -> Lane:
        flagged = any(flag.check.key == key for flag in report.readings[arm].flags)
        return Lane(
            arm, figure, place(figure.low), place(figure.value), place(figure.high), flagged
        )

    return Tracks(
        unit,
        {key: [lane(arm, key, f) for arm, f in its.items()] for key, its in figures.items()},
        [(tick, place(tick)) for tick in ticks],
        place(0),
        None if line is None else place(line),
        band and (place(band[0]), place(band[1])),
    )


class Dot(NamedTuple):
    """A figure in a sweep, in percent of the width and, from the top, of the height."""

    across: float
    low: float
    value: float
    high: float
    current: bool


class Curve(NamedTuple):
    key: str
    dots: list[Dot]
    joins: list[tuple[Dot, Dot]]
    """Neighbours that are both numbers, since a word has no place on a scale."""
    ticks: list[tuple[float, float]]
    limits: list[float]


def curves(report: Report) -> list[Curve]:
    """A sweep's chart for each headline measure that came up."""
    trials = report.sweep.trials.values() if report.sweep else ()
    keys = [key for key in report.study.headlines if any(key in t.figures for t in trials)]
    return [_curve(report, key) for key in keys]


def _curve(report: Report, key: str) -> Curve:
    assert report.sweep
    values, now = list(report.sweep.trials), getattr(report.request.options, report.sweep.option)
    figures = {v: t.figures[key] for v, t in report.sweep.trials.items() if key in t.figures}
    limits = [check.limit for check in report.yardstick.checks if check.key == key]
    ends = [*limits, *(end for figure in figures.values() for end in figure[1:3])]
    ticks = _ticks(min(0, *ends), max(0.01, *ends))

    def down(value: float) -> float:
        return round(100 * (ticks[-1] - value) / (ticks[-1] - ticks[0]), 2)

    dots = {
        value: Dot(across, down(figure.low), down(figure.value), down(figure.high), value == now)
        for value, figure in figures.items()
        for across in [round(100 * (values.index(value) + 0.5) / len(values), 2)]
    }
    joins = [(dots[v], dots[v + 1]) for v in dots if type(v) is int and v + 1 in dots]
    return Curve(key, [*dots.values()], joins, [(t, down(t)) for t in ticks], [*map(down, limits)])


def _ticks(low: float, high: float) -> list[float]:
    """A few round numbers that take in a range."""
    size = 10 ** math.floor(math.log10((high - low) / 4))
    step = next(size * times for times in (1, 2, 2.5, 5, 10) if size * times * 4 >= high - low)
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    return [count * step for count in range(first, last + 1)]
