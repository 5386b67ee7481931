"""Student's t distribution, for whole degrees of freedom. SciPy's can't be had in a browser."""

import math
from functools import lru_cache

_MOST_EXACT = 200
_HALVINGS = 70


def p_value(t: float, freedom: int) -> float:
    """The chance of a value at least this far from 0, on either side."""
    if freedom > _MOST_EXACT:
        return math.erfc(_as_normal(t, freedom) / math.sqrt(2))
    # The finite series of Abramowitz and Stegun, 26.7.3 and 26.7.4.
    angle, odd = math.atan(abs(t) / math.sqrt(freedom)), freedom % 2
    cosine = math.cos(angle)
    total, term = 0.0, cosine if odd else 1.0
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= cosine**2 * (power + 1) / (power + 2)
    within = math.sin(angle) * total
    return max(0.0, 1 - ((angle + within) * 2 / math.pi if odd else within))


def _as_normal(t: float, freedom: int) -> float:
    """The normal deviate that has the same tails, by Hill's expansion (1970)."""
    a = freedom - 0.5
    b, y = 48 * a**2, a * math.log1p(t * t / freedom)
    correction = (((-0.4 * y - 3.3) * y - 24) * y - 85.5) / (0.8 * y**2 + 100 + b) + y + 3
    return (correction / b + 1) * math.sqrt(y)


@lru_cache(4096)
def critical_value(freedom: int, alpha: float = 0.05) -> float:
    """The t whose `p_value` is `alpha`."""
    low, high = 0.0, math.pi / 2  # Of its arctangent, which has bounds.
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (middle, high) if p_value(math.tan(middle), freedom) > alpha else (low, middle)
    return math.tan(high)
