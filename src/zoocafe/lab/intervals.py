"""95% intervals for shares measured on deals that are reused."""

import math

_Z = 1.959964
_T_BY_FREEDOM = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447)


def t_95(freedom: int) -> float:
    """Student's two-sided 95% point; past the table, by Fisher's expansion."""
    if freedom <= len(_T_BY_FREEDOM):
        return _T_BY_FREEDOM[freedom - 1]
    first = (_Z**3 + _Z) / 4
    second = (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96
    third = (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384
    return _Z + first / freedom + second / freedom**2 + third / freedom**3


def share_interval(share: float, variance: float, deals: int) -> tuple[float, float]:
    """Wilson's interval, for as many independent games as would give this variance.

    The variance is that of the share, estimated between deals. Where the deals show none, as
    when a bot wins every game, each deal counts as one game.
    """
    if deals < 2:
        return 0.0, 1.0
    few_deals = (_Z / t_95(deals - 1)) ** 2
    games = share * (1 - share) / variance * few_deals if variance > 0 else deals
    pull = _Z**2 / games
    centre = (share + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return max(0.0, min(share, centre - reach)), min(1.0, max(share, centre + reach))
