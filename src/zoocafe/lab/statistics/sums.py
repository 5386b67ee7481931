"""Running sums that give every figure, and every gap between two arms, its interval.

A measure is a ratio of two sums over independent deals. The products of those terms are summed
too, which is all that the delta method needs, so memory does not grow with the number of deals.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np

from zoocafe.lab.study import Figure, Unit
from zoocafe.lab.transcripts import Numbers, Tally
from zoocafe.simulation.intervals import share_interval
from zoocafe.simulation.student import critical_value

_FOUND, _CASES, _CAME_UP = range(1, 4)  # An arm's columns. Column 0 is all ones.
# As if one more case had gone each way, so that a run of equal outcomes never looks certain.
_PSEUDO_CASES = 2.0


class Sums:
    def __init__(self, arms: Sequence[str], products: Mapping[str, Any] | None = None) -> None:
        self.arms = tuple(arms)
        self.products = {key: np.array(sums, float) for key, sums in (products or {}).items()}

    @classmethod
    def of(cls, tallies: Mapping[str, Mapping[str, Tally]]) -> Self:
        """From each arm's tallies of the same deals."""
        terms: dict[str, Numbers] = {}
        for place, measures in enumerate(tallies.values()):
            for key, (found, cases) in measures.items():
                if key not in terms:
                    terms[key] = np.zeros((1 + 3 * len(tallies), len(found)))
                    terms[key][0] = 1
                terms[key][1 + 3 * place :][:3] = found, cases, cases > 0
        # Unlike a matrix product, einsum adds in one order whatever threads the machine has.
        return cls(list(tallies), {key: np.einsum("ad,bd", t, t) for key, t in terms.items()})

    def plus(self, other: Self) -> Self:
        added = {key: self.products.get(key, 0) + more for key, more in other.products.items()}
        return type(self)(self.arms, self.products | added)

    def figure(self, key: str, unit: Unit, arm: str) -> Figure | None:
        """None if it never came up, or too seldom to bound."""
        if not (ratio := self._ratio(key, arm)):
            return None
        value, gradient, cases, deals = ratio
        if unit is Unit.AMOUNT and deals < 2:
            return None
        variance = self._variance(key, gradient, deals)
        figure = _estimate(value, variance + _PSEUDO_CASES / cases**2, deals, unit)
        if unit is not Unit.SHARE:
            return figure
        value = min(1.0, max(0.0, value))
        # Rounding must not pass for a spread between deals.
        low, high = share_interval(value, variance if variance > 1e-15 else 0, deals)
        return figure._replace(value=value, low=low, high=high)

    def gap(self, key: str, arm: str, other: str) -> Figure | None:
        """One arm's figure less another's. Paired by deal, so the deals' noise cancels out."""
        ours, theirs = self._ratio(key, arm), self._ratio(key, other)
        if not ours or not theirs or (deals := min(ours[3], theirs[3])) < 2:
            return None
        variance = self._variance(key, ours[1] - theirs[1], deals)
        variance += _PSEUDO_CASES / min(ours[2], theirs[2]) ** 2
        return _estimate(ours[0] - theirs[0], variance, deals, Unit.AMOUNT)

    def gaps(self, arm: str, other: str) -> dict[str, Figure]:
        return {key: gap for key in self.products if (gap := self.gap(key, arm, other))}

    def _ratio(self, key: str, arm: str) -> tuple[float, Numbers, float, int] | None:
        """The ratio, how it moves with each column, its cases, and its deals."""
        totals, place = self.products[key][0], 3 * self.arms.index(arm)
        if not (cases := float(totals[place + _CASES])):
            return None
        value, gradient = float(totals[place + _FOUND]) / cases, np.zeros(len(totals))
        gradient[place + _FOUND], gradient[place + _CASES] = 1 / cases, -value / cases
        return value, gradient, cases, round(totals[place + _CAME_UP])

    def _variance(self, key: str, gradient: Numbers, deals: int) -> float:
        spread = float(np.einsum("a,ab,b", gradient, self.products[key], gradient))
        return max(0.0, spread) * deals / max(1, deals - 1)


def _estimate(value: float, variance: float, deals: int, unit: Unit) -> Figure:
    error = math.sqrt(variance)
    reach = error * critical_value(deals - 1) if deals > 1 else math.inf
    most = math.inf if unit is Unit.AMOUNT else max(1.0, abs(value))
    return Figure(value, max(-most, value - reach), min(most, value + reach), error, deals)
