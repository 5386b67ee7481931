"""What is wrong with some rules, and whether other rules are better or worse."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from zoocafe.lab.experiments.measures import scale_of
from zoocafe.lab.statistics.significance import Verdict
from zoocafe.lab.study import Check, Figure, Figures, Study

MOST_FAULTS = 3
_MERITS = {"strength": 1, "comebacks": 1, "choices": 1, "margin_share": -1, "ties": -1}
_SLIGHT = 0.5
"""Near a limit, this much of a measure's margin already counts."""


class Fault(NamedTuple):
    """The flags on one family of measures, the worst first."""

    flags: tuple[Verdict, ...]

    @property
    def check(self) -> Check:
        return self.flags[0].check

    @property
    def figure(self) -> Figure:
        return self.flags[0].figure


def faults_among(flags: Iterable[Verdict], study: Study) -> list[Fault]:
    """All of them, by how far each lies past its limit."""
    families: dict[str, list[Verdict]] = {}
    for flag in sorted(flags, key=lambda flag: -_strain([flag.check], flag.figure, study)):
        families.setdefault(flag.check.key.partition(".")[0], []).append(flag)
    return [Fault(tuple(its)) for its in families.values()]


class Effect(NamedTuple):
    key: str
    before: Figure
    after: Figure
    gap: Figure
    gain: float
    """In the measure's margins. A cost is below zero."""


class Yardstick(NamedTuple):
    """Which way each measure is better: inside its limits, or the way of its merit."""

    study: Study
    checks: Sequence[Check]

    @property
    def keys(self) -> frozenset[str]:
        return frozenset([*(check.key for check in self.checks), *_MERITS, *self.study.merits])

    def effects(self, before: Figures, after: Figures, gaps: Figures) -> list[Effect]:
        """Those of the gaps that matter, the widest first. The caller has ruled out chance."""
        found = []
        for key in gaps.keys() & self.keys & before.keys() & after.keys():
            was, now = self.strain(key, before[key]), self.strain(key, after[key])
            merit = self.study.merits.get(key) or _MERITS.get(key)
            margin = scale_of(key, self.study).margin
            gain = merit * gaps[key].value / margin if merit else was - now
            if abs(gain) >= (_SLIGHT if was or now else 1):
                found.append(Effect(key, before[key], after[key], gaps[key], gain))
        return sorted(found, key=lambda effect: (-abs(effect.gain), effect.key))

    def strain(self, key: str, figure: Figure) -> float:
        return _strain((check for check in self.checks if check.key == key), figure, self.study)

    def is_past(self, key: str, *values: float) -> bool:
        """Whether all these values lie past one of a measure's limits."""
        own = (check for check in self.checks if check.key == key)
        return any(all(check.excess(value) > 0 for value in values) for check in own)


def _strain(checks: Iterable[Check], figure: Figure, study: Study) -> float:
    """How many margins a figure is from being a whole margin inside its limits."""
    excesses = (check.excess(figure.value) / scale_of(check.key, study).margin for check in checks)
    return sum(max(0.0, 1 + excess) for excess in excesses)
