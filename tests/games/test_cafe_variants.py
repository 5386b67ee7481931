"""The Café's variants, under the headings of their rules."""

from copy import copy
from itertools import product

import pytest
from cafe_positions import bidding, dealt, numbers, owners, play, table, trading
from samples import refusal

import zoocafe
from zoocafe.games.cafe import GAME
from zoocafe.games.cafe.rules.options import CafeOptions
from zoocafe.games.cafe.rules.texts import skill_texts, variant_texts
from zoocafe.simulation.matches import Match
from zoocafe.text.messages import Speaker

HANDS = [
    "sakura2 sakura3 seiryu4 sogen5",
    "seiryu2 seiryu3 orange5 sogen6",
    "orange2 orange3 sakura5",
]
TRADE = ("0 offer 1 sogen5", "1 reply seiryu3")
NO_BIDS = ("0 bid", "1 bid", "2 bid")
REMOVE_RIVALS = {"effect": "remove", "target": "highest", "cafe": "rival"}


def told(game, kind):
    return [event for event in game.view(None).events() if event["type"] == kind]


def assisted(skill, residents, **options):
    """Seat 0 uses a rabbit's skill on Sakura Café."""
    game = bidding(["sogen2", "", ""], [residents], skills={"rabbit": skill}, **options)
    return play(game, *NO_BIDS, "0 assist sogen2 sakura")


class TestOpeningsAndBids:
    def test_in_turn_each_opening_card_is_shown_at_once_and_a_later_one_can_beat_it(self):
        game = dealt(["sakura6", "sakura2", "orange1"], first=1, opening="in-turn")
        assert play(game, "1 open sakura2").to_move == (2,)
        assert table(game)["openings"] == [None, "sakura2", None]
        assert table(game)["hand_sizes"] == [8, 7, 8]
        play(game, "2 open orange1", "0 open sakura6")
        assert table(game)["holds"] == ["sakura", None, "orange"]

    def test_in_turn_residents_stay_face_down_until_the_last_bid(self):
        game = trading(HANDS, ["orange6"], first=1, end_hand=3, bidding="in-turn")
        play(game, "1 offer 0 sogen6", "0 reply sogen5", "0 refuse", "1 refuse")
        assert play(game, "1 bid seiryu2", "2 bid sakura5").to_move == (0,)
        assert table(game)["declared"] == [None, ["seiryu2"], ["sakura5"]]
        assert table(game)["cafes"]["sakura"]["stakes"] == [1, 0, 5]
        assert numbers(game, "sakura") == []
        assert numbers(play(game, "0 bid sakura2 sakura3"), "sakura") == [6]

    def test_one_card_or_none(self):
        game = bidding(HANDS, bid_cards="one")
        assert set(game.legal_moves(2)) == {"bid", "bid orange2", "bid orange3", "bid sakura5"}
        assert "one card or none" in refusal(game.play, 2, "bid orange2 orange3")

    def test_one_suit(self):
        game = bidding(HANDS, bid_cards="one-suit")
        assert [move for move in game.legal_moves(2) if move.count(" ") > 1] == [
            "bid orange2 orange3"
        ]
        assert "of one suit" in refusal(game.play, 2, "bid orange2 sakura5")

    def test_with_no_bids_opening_cards_decide_and_skills_follow_the_last_trade(self):
        game = play(trading(HANDS, end_hand=3, bid_cards="none"), *TRADE, "0 accept", "1 accept")
        assert owners(game) == [0, 1, 2, None]
        assert game.view(0).to_dict()["phase"] == "assist"


class TestTrades:
    def test_face_up_residents_are_secret_until_both_accept(self):
        game = trading(HANDS, rules={"residents": "face-up"})
        play(game, *TRADE, "0 accept")
        assert "sogen5" not in str([table(game), game.view(None).events()])
        play(game, "1 accept")
        assert (numbers(game, "sakura"), numbers(game, "seiryu")) == ([3], [5])

    def test_v1_the_bonus_goes_to_whoever_owns_the_cafe(self):
        game = trading(HANDS, end_hand=3, accept_bonus=2, skills="none")
        play(game, *TRADE, "0 accept", "1 accept", "0 bid", "1 bid", "2 bid sakura5")
        assert game.result.scores == (0, 7, 5)

    def test_v2_a_refusal_scores_when_both_answers_are_shown_and_needs_no_cafe(self):
        game = play(trading(HANDS, end_hand=3, refuse_bonus=4, skills="none"), *TRADE, "0 refuse")
        assert game.view(2).to_dict()["scores"] == [0, 0, 0]
        assert table(play(game, "1 accept"))["banked"] == [4, 0, 0]
        assert play(game, "0 bid", "1 bid", "2 bid sakura5").result == ((4, 0, 0), (0,))

    def test_v2_without_a_vote_nobody_scores(self):
        game = play(trading(HANDS, ["orange4 orange6"], capacity=2, refuse_bonus=4), *TRADE)
        assert (numbers(game, "sogen"), table(game)["banked"]) == ([3, 5], [0, 0, 0])

    @pytest.mark.parametrize(
        ("room", "inside", "outside"),
        [(0, [], ["seiryu3", "sogen5"]), (1, [5], ["seiryu3"]), (2, [3, 5], [])],
    )
    def test_v3_the_gift_enters_the_free_cafe_first(self, room, inside, outside):
        game = play(trading(HANDS, free_capacity=room), *TRADE, "0 refuse", "1 accept")
        assert (numbers(game, "sogen"), table(game)["turned_away"]) == (inside, outside)


class TestQuarrels:
    @pytest.mark.parametrize(
        ("residents", "lost"),
        [
            ("orange3 orange5 seiryu5", 9),
            ("orange2 orange3", 0),
            ("orange2 seiryu2 orange3 orange5", 18),
        ],
    )
    def test_v4_each_listed_pair_costs_once(self, residents, lost):
        quarrels = [["dog", "cat"], ["rabbit", "rabbit"]]
        game = play(
            bidding(["", "", ""], [residents], quarrels=quarrels, quarrel_points=9), *NO_BIDS
        )
        assert game.result.scores[0] == sum(numbers(game, "sakura")) - lost
        assert sum(event["points"] for event in told(game, "quarrelled")) == lost

    @pytest.mark.parametrize(("effect", "score"), [("flip", 4 + 5 - 3), ("remove", 5)])
    def test_v4_a_flip_does_not_end_a_quarrel_but_a_removal_does(self, effect, score):
        skill = {"effect": effect, "target": "cat"}
        assert (
            assisted(skill, "orange3 orange5", quarrels=[["cat", "dog"]]).result.scores[0] == score
        )


class TestSkills:
    @pytest.mark.parametrize(
        ("target", "added"), [("own-suit", 4), ("other-suit", 11), ("dog", 10)]
    )
    def test_double_and_the_printed_targets(self, target, added):
        game = assisted({"effect": "double", "target": target}, "sakura4 orange5 seiryu5 orange1")
        assert game.result.scores[0] == 15 + added

    def test_each_step_picks_its_targets_afresh(self):
        steps = [{"effect": "flip", "target": "lowest"}, {"effect": "double", "target": "highest"}]
        game = assisted(steps, "orange1 orange5")
        assert [(e["was"], e["value"]) for e in told(game, "skill_worked")] == [(6, 11), (11, 17)]

    def test_v5_between_equals_the_first_by_suit_and_then_by_printed_number(self):
        steps = [{"effect": "flip", "target": "dog"}, {"effect": "remove", "target": "lowest"}]
        assert table(assisted(steps, "orange2 seiryu5"))["cafes"]["sakura"]["removed"] == [
            "seiryu5"
        ]
        assert table(assisted(steps, "seiryu2 seiryu5"))["cafes"]["sakura"]["removed"] == [
            "seiryu2"
        ]

    def test_a_rival_skill_is_aimed_at_any_cafe_but_ones_own(self):
        game = play(bidding(["sogen2", "", ""], skills={"rabbit": REMOVE_RIVALS}), *NO_BIDS)
        assert [move.split()[-1] for move in game.legal_moves(0)] == ["seiryu", "orange", "sogen"]
        assert "that you don’t own" in refusal(game.play, 0, "assist sogen2 sakura")

    def test_v6_a_player_without_a_cafe_uses_only_rival_skills(self):
        skills = {"rabbit": REMOVE_RIVALS, "cat": {"effect": "flip", "target": "all"}}
        game = bidding(["sogen2 sogen3", "sakura6", ""], ["orange4 orange6"], skills=skills)
        play(game, "0 bid", "1 bid sakura6", "2 bid")
        assert "you own none" in refusal(game.play, 0, "assist sogen3 sakura")
        assert play(game, "0 assist sogen2 sakura").result.scores == (0, 4, 0)

    def test_v6_a_player_who_owns_every_cafe_puts_rival_skills_away(self):
        game = bidding(["seiryu6 orange6 sogen6 sogen2", "", ""], skills={"rabbit": REMOVE_RIVALS})
        assert play(game, "0 bid seiryu6 orange6 sogen6", "1 bid", "2 bid").result
        assert [event["reason"] for event in told(game, "unused")] == ["no_rival"]


def test_previews_show_what_each_skill_then_does():
    steps = [{"effect": "flip", "target": "lowest"}, {"effect": "double", "target": "own-suit"}]
    rules = {"skills": {"rabbit": steps, "cat": REMOVE_RIVALS}, "quarrels": [["owl", "dog"]]}
    game = bidding(["sogen2 sogen3", "", ""], ["sakura4 orange5", "orange4 seiryu5"], **rules)
    previews = play(game, *NO_BIDS).view(0).to_dict()["previews"]
    assert {move: (said["was"], said["value"]) for move, said in previews.items()} == {
        "assist sogen2 sakura": (6, 8),
        "assist sogen3 seiryu": (6, 4),
        "assist sogen3 orange": (0, 0),
        "assist sogen3 sogen": (0, 0),
    }
    for move, said in previews.items():
        after = table(play(copy(game), f"0 {move}"))["cafes"][move.split()[-1]]
        assert (after["value"], after["residents"]) == (said["value"], said["residents"])


@pytest.mark.slow
@pytest.mark.parametrize("players", [3, 4])
def test_every_combination_of_the_options_that_steer_a_game_ends(players):
    """Novices who are paid to accept fill their cafés, and random players fill the Free Café."""
    steering = {name: CafeOptions.words_for(name) for name in ("opening", "bidding", "bid_cards")}
    steering |= {"capacity": range(2, 7), "end_hand": range(1, 5), "free_capacity": [0, 1, 12]}
    steering |= {"residents": ["face-down", "face-up"], "skills": ["none", {"cat": REMOVE_RIVALS}]}
    for values in product(*steering.values()):
        options = CafeOptions.read(dict(zip(steering, values, strict=True), accept_bonus=6))
        for bot in ("novice", "random"):
            played = Match(GAME, options, [bot] * players, seed=1).play(0, 20, logged=True)
            assert played.winners.all()
            assert not played.logs[:, 80:].any()


def test_options_state_only_the_variants_in_force():
    stated = zoocafe.new("cafe", options={"opening": "sealed", "free_capacity": 0}).to_record()
    assert [*stated["options"]][4:] == ["free_capacity"]


def test_skills_and_variants_in_words():
    steps = [REMOVE_RIVALS, {"effect": "add", "target": "猫", "points": -2, "cafe": "rival"}]
    given = {"opening": "in-turn", "bidding": "in-turn", "bid_cards": "one", "residents": "face-up"}
    given |= {
        "accept_bonus": 1,
        "refuse_bonus": 2,
        "free_capacity": 3,
        "quarrels": [["cat", "dog"]],
    }
    options = CafeOptions.read(given | {"skills": {"owl": steps}})
    assert Speaker("en").say(skill_texts(options)["owl"]) == (
        "At a café you don’t own: Remove the highest resident. Then: −2 for each cat."
    )
    said = {name: Speaker("ja").say(text) for name, text in variant_texts(options).items()}
    assert said.keys() == given.keys()
    assert said["quarrels"].endswith("3点を失います：猫と犬")
