"""Ratings, on games drawn from the model itself."""

import math
from itertools import permutations

import numpy as np
import pytest

from zoocafe.simulation.intervals import share_interval
from zoocafe.simulation.ratings import Meeting, ratings_of

TRUE = [-250, -20, 70, 200]


def meeting(bot, against, share, games):
    interval = share_interval(share, share * (1 - share) / games, games)
    return Meeting(bot, against, games, share, interval)


def chance(bot, against, players):
    return 1 / (1 + (players - 1) * 10 ** ((TRUE[against] - TRUE[bot]) / 400))


@pytest.mark.parametrize("players", [3, 4])
def test_the_intervals_hold_the_true_ratings_95_times_in_100(players):
    rng, held = np.random.default_rng(1), []
    for _ in range(300):
        meetings = [
            meeting(*pair, rng.binomial(200, chance(*pair, players)) / 200, 200)
            for pair in permutations(range(4), 2)
        ]
        rated = zip(TRUE, ratings_of(meetings, players), strict=True)
        held += [low < true < high for true, (_, (low, high)) in rated]
    assert 0.93 < np.mean(held) < 0.975


@pytest.mark.parametrize("games", [1, 1000, 10**9])
def test_a_bot_that_wins_every_game_has_a_finite_rating(games):
    best, worst = ratings_of([meeting(0, 1, 1, games), meeting(1, 0, 0, games)], 4)
    assert best.rating == pytest.approx(-worst.rating)
    assert 0 < best.rating < best.interval[1] < math.inf
