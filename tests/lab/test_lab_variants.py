"""The Café's measures, replays and answers stay true under its variants."""

import numpy as np
import pytest

import zoocafe
from zoocafe.engine.definition import find_game
from zoocafe.lab.experiments import counterfactuals
from zoocafe.lab.experiments.plans import Arm, Bench
from zoocafe.lab.players import Player
from zoocafe.lab.report.page import render
from zoocafe.lab.request import Request
from zoocafe.lab.run import run_lab
from zoocafe.lab.study import study_of

CAFE = find_game("cafe")
SKILLS = {
    "hedgehog": [{"effect": "flip", "target": "all"}, {"effect": "double", "target": "highest"}],
    "rabbit": {"effect": "add", "target": "own-suit", "points": 4},
    "crocodile": {"effect": "remove", "target": "highest", "cafe": "rival"},
}
BONUSES = {"accept_bonus": 2, "refuse_bonus": 1, "quarrels": [["cat", "dog"], ["owl", "owl"]]}
VARIANTS = {
    "in-turn": {"opening": "in-turn", "bidding": "in-turn", "bid_cards": "one", "skills": SKILLS},
    "bonuses": BONUSES | {"bid_cards": "one-suit", "free_capacity": 3, "skills": SKILLS},
    "no-bids": BONUSES | {"bid_cards": "none", "residents": "face-up", "free_capacity": 0},
}


def bench(variant, players=4):
    rules = CAFE.options.read(VARIANTS[variant])
    bots = [Player.named(level, CAFE, players, rules) for level in ("novice", "random")]
    return Bench(CAFE, players, Arm("main", rules, *bots), 1, range(24))


def each_game(played):
    games = played.games
    return [counterfactuals.game_in(games, n, games.options) for n in range(len(games))]


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("players", [3, 4])
def test_the_counts_agree_with_a_reading_of_each_game(variant, players):
    played = bench(variant, players)
    tallies = played.tallies()  # An illegal replay would raise.
    for index, game in enumerate(each_game(played)):
        events, owners, adds = game.view(None).events(), {}, 0
        for event in events:
            if event["type"] == "owner_settled":
                owners[event["cafe"]] = event["owner"]
            elif event["type"] == "assisted":
                used = event
            elif event["type"] == "skill_worked" and used["card"].endswith(("1", "6")):
                own = owners[event["cafe"]] == used["seat"]
                adds += (event["value"] - event["was"]) * (1 if own else -1)
        found = {key: tally.found[index] for key, tally in tallies.items()}
        assert found["adds.hedgehog"] + found["adds.crocodile"] == adds
        assert found["no_cafe"] == players - len(set(owners.values()) - {None})
        assert found["no_points"] == sum(score <= 0 for score in game.result.scores)
        bids = [move for _, move in game.moves() if move.startswith("bid")]
        dogs = tallies["kept.dog"].cases[index] - found["kept.dog"]
        assert dogs == sum(bid.count("5") for bid in bids)


def test_standings_count_bonuses_and_quarrels_as_the_table_shows_them():
    played = bench("no-bids")
    standings, quarrels = study_of(CAFE).standings(played.games), 0
    for index, whole in enumerate(each_game(played)[:8]):
        game = zoocafe.load(whole.to_record() | {"moves": [], "result": None})
        for at, (seat, move) in enumerate(whole.moves()):
            game.play(seat, move)
            view = game.view(None).to_dict()
            if move in ("accept", "refuse") and view["phase"] == "offer":
                held = {cafe["holder"]: cafe for cafe in view["table"]["cafes"].values()}
                shown = [held[seat]["value"] + view["table"]["banked"][seat] for seat in range(4)]
                assert standings[index, at].tolist() == shown
                quarrels += any(held[seat]["lost"] for seat in range(4))
    assert quarrels


@pytest.mark.parametrize("variant", VARIANTS)
def test_standings_end_at_the_scores(variant):
    games = bench(variant).games
    standings = study_of(CAFE).standings(games)
    assert standings[np.arange(len(games)), games.lengths - 1].tolist() == games.scores.tolist()


def test_a_skill_is_not_blamed_for_the_bid_that_its_card_would_displace():
    def checked(bid_cards):
        options = CAFE.options.read({"bid_cards": bid_cards})
        return {check.key.partition(".")[0] for check in study_of(CAFE).checks(options)}

    assert checked("any") - checked("one") == checked("any") - checked("one-suit") == {"skill"}


def test_no_answer_speaks_of_a_choice_that_the_rules_leave_out():
    options = CAFE.options.read(VARIANTS["no-bids"])
    report = run_lab(Request(CAFE, 4, options, games=12, bots=["novice"], suggest=False))
    answers = {answer["topic"]: answer["text"] for answer in report.to_dict()["answers"]}
    assert "no bids" in answers["two"]
    assert "nobody can go for" in answers["free"]
    assert "no face-down cards" in answers["order"]
    assert [key for key in report.main.figures if key.startswith("habit.")] == [
        "habit.never-refuse",
        "habit.always-refuse",
    ]
    assert "猫と犬" in render(report, "ja")
