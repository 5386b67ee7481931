"""Ratings from a round robin, in which each bot takes one seat against copies of each other bot.

The model is Luce's (1959), which is Bradley and Terry's for more than two players: a seat wins in
proportion to its strength. Ratings are on Elo's scale, where 400 points are ten times the strength.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from zoocafe.simulation.intervals import Z_95

_ELO = 400 / math.log(10)
_NEWTON_STEPS = 100


class Meeting(NamedTuple):
    """How one seat of `bot` did at a table of `against`. Both are indices."""

    bot: int
    against: int
    games: int
    share: float
    interval: Sequence[float]


class Rating(NamedTuple):
    rating: float
    interval: tuple[float, float]


def ratings_of(meetings: Sequence[Meeting], players: int) -> list[Rating]:
    """Each bot's rating by maximum likelihood, with a 95% interval. Their mean is 0.

    The meetings must have had different deals. Intervals come from the sandwich estimator, with
    each meeting's own interval for its spread, since games on one deal are not independent.
    """
    signs = np.zeros((len(meetings), 1 + max(meeting.bot for meeting in meetings)))
    for row, meeting in zip(signs, meetings, strict=True):
        row[meeting.bot], row[meeting.against] = 1, -1
    # One more game, fairly shared, keeps a bot that never won from a rating of minus infinity.
    shares = np.array([(m.share * m.games + 1 / players) / (m.games + 1) for m in meetings])
    strengths = np.zeros(signs.shape[1])  # Their logarithms.
    for _ in range(_NEWTON_STEPS):
        expected = 1 / (1 + (players - 1) * np.exp(-signs @ strengths))
        information = signs.T * (expected * (1 - expected)) @ signs
        # Adding a constant settles the mean, which the games leave open.
        influence = np.linalg.solve(information + 1, signs.T)
        step = influence @ (shares - expected)
        strengths += step / max(1, np.abs(step).max())
    errors = np.array([(m.interval[1] - m.interval[0]) / (2 * Z_95) for m in meetings])
    reaches = Z_95 * np.sqrt(influence**2 @ errors**2)
    pairs = zip((_ELO * strengths).tolist(), (_ELO * reaches).tolist(), strict=True)
    return [Rating(rating, (rating - reach, rating + reach)) for rating, reach in pairs]
