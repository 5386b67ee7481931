"""95% intervals for shares measured on deals that are reused."""

import math
from statistics import NormalDist

from zoocafe.simulation.student import critical_value

Z_95 = NormalDist().inv_cdf(0.975)


def share_interval(share: float, variance: float, deals: int) -> tuple[float, float]:
    """Wilson's (1927) interval, for as many independent games as would give this variance.

    The variance is that of the share, estimated between deals. Where the deals show none, as
    when a bot wins every game, each deal counts as one game.
    """
    if deals < 2:
        return 0.0, 1.0
    few_deals = (Z_95 / critical_value(deals - 1)) ** 2
    games = share * (1 - share) / variance * few_deals if variance > 0 else deals
    pull = Z_95**2 / games
    centre = (share + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return max(0.0, min(share, centre - reach)), min(1.0, max(share, centre + reach))
