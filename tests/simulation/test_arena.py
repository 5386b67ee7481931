"""Matches, their tally and its intervals."""

from collections import Counter

import numpy as np
import pytest
from inside import TABLES

from zoocafe.engine.definition import find_game
from zoocafe.simulation.arena import Scoreboard, play_runs, run_arena
from zoocafe.simulation.intervals import share_interval
from zoocafe.simulation.matches import Match, Played


def match_of(bots, name="zoo", seed=1, **more):
    game = find_game(name)
    return Match(game, game.options.read({}), bots.split(), seed, **more)


def games_of(match, games):
    return [g for run in play_runs(match, games, 2, logged=True) for g in match.games_in(run)]


@pytest.mark.parametrize(
    ("bots", "seatings"),
    [
        ("random random random random", 1),
        ("novice random random random", 4),
        ("novice novice random random", 6),
        ("novice search:1 random", 6),
        ("novice search:1 search:2 random", 24),
    ],
)
def test_each_deal_is_played_in_every_distinct_seating(bots, seatings):
    records = [game.to_record() for game in games_of(match_of(bots), seatings + 1)]
    *same_deal, next_deal = records
    assert len({tuple(record["names"]) for record in same_deal}) == seatings
    assert len({str((record["deals"], record["first"])) for record in same_deal}) == 1
    assert next_deal["deals"] != same_deal[0]["deals"]


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_the_tally_agrees_with_the_games_replayed(name, players):
    match = match_of(" ".join(["random", "search:2", "novice", "search:3"][:players]), name)
    wins, scores = Counter(), Counter()
    for game in games_of(match, 50):
        for seat, bot in enumerate(game.notes["names"]):
            scores[bot] += game.result.scores[seat]
            wins[bot] += (seat in game.result.winners) / len(game.result.winners)
    for bot in run_arena(match, 50)["bots"]:
        assert bot["win_share"] == pytest.approx(wins[bot["name"]] / 50)
        assert bot["mean_score"] == pytest.approx(scores[bot["name"]] / 50)


@pytest.mark.parametrize(
    "bots", ["search:1 random novice novice", "novice random random random", "random random random"]
)
def test_copies_of_a_bot_sit_in_every_seat_equally_often(bots):
    """Here the lowest seat wins whoever sits there, so no bot may look better than another."""
    match, players = match_of(bots), len(bots.split())
    tally = Scoreboard(match)
    for first in range(0, 48, 3):
        tally.add(Played(first, np.tile(range(players), (3, 1)), np.ones(3, int), None))
    for bot in tally.to_dict()["bots"]:
        assert (bot["win_share"], bot["mean_score"]) == (1 / players, (players - 1) / 2)


def test_copies_under_two_names_are_tallied_as_their_records_name_them():
    match, scores = match_of("novice NOVICE random", "cafe"), Counter()
    for game in games_of(match, 13):
        scores.update(dict(zip(game.notes["names"], game.result.scores, strict=True)))
    for bot in run_arena(match, 13)["bots"]:
        assert bot["mean_score"] == pytest.approx(scores[bot["name"]] / 13)


def test_one_seed_gives_one_result_for_any_number_of_workers():
    bots = "novice random random random"
    results = [run_arena(match_of(bots), 5001, workers) for workers in (1, 2, 5)]
    assert results[0] == results[1] == results[2] != run_arena(match_of(bots, seed=2), 5001)
    assert results[0]["games"] == 5001


def test_intervals_count_deals_and_not_games():
    """When the deal decides everything, playing it four times teaches nothing more."""
    match = match_of("novice random random random")
    novice_seats = [seating.index(0) for seating in match.seatings]
    winners = [1 << (seat + deal % 2) % 4 for deal in range(100) for seat in novice_seats]
    tally = Scoreboard(match)
    for part in np.split(np.array(winners), [5, 6, 211]):
        tally.add(Played(0, np.zeros((len(part), 4), int), part, None))
    assert tally.to_dict()["bots"][0]["interval"] == pytest.approx([0.402, 0.598], abs=0.001)


def test_intervals_hold_the_true_share_about_95_times_in_100():
    def novice(seed, games):
        match = match_of("novice random random random", seed=seed)
        tally = Scoreboard(match)
        tally.add(match.play(0, games))
        return tally.to_dict()["bots"][0]

    truth = novice(-1, 100_000)["win_share"]
    intervals = [novice(seed, 102)["interval"] for seed in range(1000)]
    assert 930 <= sum(low <= truth <= high for low, high in intervals) <= 975


def test_too_little_evidence_gives_a_wide_interval():
    assert share_interval(1.0, 0.0, deals=1) == (0.0, 1.0)
    assert share_interval(1.0, 0.0, deals=10) == pytest.approx((0.722, 1.0), abs=0.001)
