"""The Animal Café, in the rulebook's order. C1 to C12 are our rulings."""

import json

import pytest
from cafe_positions import bidding, dealt, numbers, owners, play, table, trading
from watching import events, refusal

import zoocafe

HANDS = (
    "sakura2 sakura3 sakura4 sakura5",
    "seiryu2 seiryu3 seiryu4 seiryu5",
    "orange2 orange3 orange4 orange5",
)
TRADE = ("0 offer 1 sakura5", "1 reply seiryu2")


class TestSetUp:
    def test_c1_three_players_leave_out_angel_house_and_get_eight_cards(self):
        game = zoocafe.new("cafe", players=3, seed=1)
        hands = game.to_record()["deals"][0]
        assert [len(hand) for hand in hands] == [8, 8, 8]
        assert "angel" not in str(hands) + json.dumps(game.view(0).to_dict())

    def test_four_players_get_seven_cards_and_see_the_two_left_over(self):
        game = dealt(["", "", "", ""])
        assert table(game)["hand_sizes"] == [7, 7, 7, 7]
        assert table(game)["put_away"] == ["angel5", "angel6"]

    def test_each_takes_the_cafe_of_their_opening_card_and_the_last_is_free(self):
        game = dealt(["sogen1", "sakura2", "orange3"], first=1)
        play(game, "2 open orange3", "0 open sogen1")
        assert table(game)["openings"] == [None, None, None]
        play(game, "1 open sakura2")
        assert table(game)["holds"] == ["sogen", "sakura", "orange"]
        assert (table(game)["free_cafe"], game.to_move) == ("seiryu", (1,))

    def test_the_highest_number_takes_a_suit_and_the_rest_claim_from_the_start_player(self):
        game = dealt(["sakura2", "sakura6", "sakura3"], first=2)
        play(game, "0 open sakura2", "1 open sakura6", "2 open sakura3")
        assert refusal(game, 2, "claim sakura") == "Sakura Café is already held by seat 1"
        assert refusal(game, 2, "claim angel") == "three players leave out Angel House"
        play(game, "2 claim sogen", "0 claim seiryu")
        assert table(game)["holds"] == ["seiryu", "sakura", "sogen"]
        assert table(game)["free_cafe"] == "orange"


class TestATurn:
    def test_a_partner_is_another_player_whose_cafe_is_not_full(self):
        game = trading(HANDS, ["", "sogen1 sogen2"], capacity=2)
        assert refusal(game, 0, "offer 0 sakura2") == "your partner must be another player"
        assert refusal(game, 0, "offer 1 sakura2").startswith("seat 1’s café is full")
        assert refusal(game, 0, "offer 3 sakura2").startswith("there is no seat 3")
        assert {move.split()[1] for move in game.legal_moves(0)} == {"2"}

    def test_c2_the_reply_is_never_the_card_just_received(self):
        game = play(trading(HANDS), "0 offer 1 sakura5")
        assert refusal(game, 1, "reply sakura5") == "you don’t hold sakura5"

    def test_c3_the_two_decide_at_the_same_time_and_then_all_see_both_answers(self):
        game = play(trading(HANDS), *TRADE)
        assert game.to_move == (0, 1)
        play(game, "1 refuse")
        assert "refuse" not in json.dumps(game.view(0).events())
        play(game, "0 accept")
        answers = [{"seat": 0, "answer": "accept"}, {"seat": 1, "answer": "refuse"}]
        assert events(game, "answered", seat=2) == answers

    def test_if_both_accept_each_houses_the_card_received_face_down(self):
        game = play(trading(HANDS), *TRADE, "0 accept", "1 accept")
        seen = game.view(0).to_dict()["mine"]["seen"]
        assert (seen["sakura"], seen["seiryu"]) == (["seiryu2"], ["sakura5"])
        assert not any(game.view(2).to_dict()["mine"]["seen"].values())
        assert [cafe["face_down"] for cafe in table(game)["cafes"].values()] == [1, 1, 0, 0]
        assert game.to_move == (1,)

    @pytest.mark.parametrize("answers", ["accept refuse", "refuse accept", "refuse refuse"])
    def test_otherwise_both_cards_go_face_up_to_the_free_cafe(self, answers):
        active, partner = answers.split()
        game = play(trading(HANDS), *TRADE, f"0 {active}", f"1 {partner}")
        assert numbers(game, "sogen") == [2, 5]

    @pytest.mark.parametrize(("end_hand", "phase"), [(3, "bid"), (2, "offer")])
    def test_trading_ends_after_the_turn_that_leaves_anyone_with_the_end_hand(
        self, end_hand, phase
    ):
        game = trading([f"{HANDS[0]} sakura6", *HANDS[1:]], end_hand=end_hand)
        play(game, *TRADE, "0 accept", "1 accept")
        assert game.view(None).to_dict()["phase"] == phase

    def test_c4_a_full_cafe_still_trades_but_there_is_no_vote(self):
        game = play(trading(HANDS, ["sogen1 sogen2"], capacity=2), *TRADE)
        assert (numbers(game, "sogen"), game.legal_moves(1)[0]) == ([2, 5], "offer 2 seiryu3")
        assert events(game, "gift_refused")[0]["reason"] == "full"

    def test_c5_a_player_with_no_possible_partner_is_skipped(self):
        game = trading(HANDS, ["sogen1 sogen2", "", "sogen3 sogen4"], capacity=2)
        play(game, *TRADE)
        assert (events(game, "skipped"), game.to_move) == ([{"seat": 1}], (2,))

    def test_c6_trading_ends_when_every_cafe_is_full(self):
        game = trading(HANDS, ["sogen1", "sogen2", "sogen3 sogen4"], capacity=2)
        play(game, *TRADE, "0 accept", "1 accept")
        assert (table(game)["hand_sizes"], game.to_move) == ([3, 3, 4], (0, 1, 2))


def bid_all(hands, *more, **options):
    game = bidding(hands, *more, **options)
    return play(game, *(f"{seat} bid {hand}" for seat, hand in enumerate(hands)))


class TestOwners:
    def test_a_bid_is_any_number_of_cards_and_its_size_is_secret(self):
        game = bidding(HANDS)
        assert len(game.legal_moves(0)) == 16
        play(game, "0 bid sakura2 sakura3", "1 bid")
        assert table(game)["hand_sizes"] == [4, 4, 4]

    def test_the_largest_hand_can_be_bid_whole(self):
        hand = "sakura2 sakura3 sakura4 sakura5 sogen4 sogen5 sogen6"
        game = bidding([hand, "seiryu3", "orange2"])
        assert len(game.legal_moves(0)) == 2**7
        play(game, f"0 bid {hand}", "1 bid", "2 bid")
        assert table(game)["bids"][0] == hand.split()

    def test_c7_residents_are_turned_up_with_the_bids_before_skills(self):
        game = play(bidding(HANDS, ["sogen6", "sogen2"]), "0 bid", "1 bid")
        assert numbers(game, "seiryu") == []
        play(game, "2 bid")
        assert (numbers(game, "seiryu"), game.legal_moves(0)[0]) == ([2], "assist sakura2 sakura")

    def test_the_highest_stake_owns_a_cafe_and_a_player_can_own_several(self):
        game = bid_all(["seiryu2 seiryu4 sogen2", "seiryu3", "sakura2"])
        assert owners(game) == [2, 0, 2, 0]

    @pytest.mark.parametrize(("counts_for", "expected"), [("held", [0, 1]), ("suit", [0, 2])])
    def test_c8_the_opening_card_counts_for_the_cafe_held(self, counts_for, expected):
        openings = ["sakura6", "sakura5", "orange1"]
        hands = ["sogen1", "sogen2", "seiryu4"]
        assert owners(bid_all(hands, [], openings, opening_counts_for=counts_for))[:2] == expected

    def test_a_shared_highest_stake_goes_to_the_holder_if_among_those_sharing(self):
        assert owners(bid_all(["sakura3", "sakura4", "sogen1"]))[0] == 0

    def test_otherwise_nobody_owns_the_cafe(self):
        assert owners(bid_all(["sogen1", "sakura5", "sakura2 sakura3"]))[0] is None

    def test_c9_a_cafe_with_no_stakes_is_shared_by_all_at_zero(self):
        openings = ["sakura6", "sakura5", "orange1"]
        game = bid_all(["sakura1", "sakura2", "sakura3"], [], openings, opening_counts_for="suit")
        assert owners(game) == [0, 1, 2, None]


def with_skill(residents, card="sakura2", **options):
    """Seat 0 has used one card on its café, and the game is over."""
    game = bidding([card, "seiryu6", "orange6"], [residents], **options)
    return play(game, "0 bid", "1 bid seiryu6", "2 bid orange6", f"0 assist {card} sakura")


class TestSkills:
    RESIDENTS = "sogen1 orange2 sogen2 sogen5"

    @pytest.mark.parametrize(
        ("card", "after", "score"),
        [
            pytest.param("seiryu1", [2, 5, 5, 6], 18, id="hedgehog"),
            pytest.param("sakura2", [1, 2, 2, 5], 16, id="rabbit"),
            pytest.param("sakura3", [1, 2, 2, 5], 14, id="cat"),
            pytest.param("sakura4", [2, 2, 5, 6], 15, id="owl"),
            pytest.param("sakura5", [1, 2, 2, 5], 13, id="dog"),
            pytest.param("sakura6", [2, 2, 5], 9, id="crocodile"),
        ],
    )
    def test_the_starter_table(self, card, after, score):
        game = with_skill(self.RESIDENTS, card)
        assert (numbers(game, "sakura"), game.result.scores[0]) == (after, score)

    @pytest.mark.parametrize(
        ("target", "left"),
        [
            ("all", []),
            ("low", [4, 6, 6]),
            ("high", [1, 1, 3]),
            ("odd", [4, 6, 6]),
            ("even", [1, 1, 3]),
            ("lowest", [1, 3, 4, 6, 6]),
            ("highest", [1, 1, 3, 4, 6]),
            ("matching", [3, 4]),
            ("distinct", [1, 6]),
        ],
    )
    def test_each_target(self, target, left):
        skills = {"rabbit": {"effect": "remove", "target": target}}
        game = with_skill("sogen1 orange1 sogen3 sogen4 sogen6 sakura6", skills=skills, capacity=6)
        assert numbers(game, "sakura") == left

    @pytest.mark.parametrize(("target", "score"), [("odd", 4), ("even", -5), ("low", 4)])
    def test_points_may_be_negative_and_so_may_a_score(self, target, score):
        skills = {"rabbit": {"effect": "add", "target": target, "points": -9}}
        assert with_skill("sogen2 sogen5 orange6", skills=skills).result.scores[0] == score

    def test_a_skill_with_no_target_does_nothing(self):
        assert with_skill("sogen5 sogen6").result.scores[0] == 11

    @pytest.mark.parametrize(
        ("order", "score"), [(("seiryu1", "sakura2"), 7), (("sakura2", "seiryu1"), 3)]
    )
    def test_c10_each_skill_works_at_once_on_the_current_numbers(self, order, score):
        game = bidding(["seiryu1 sakura2", "seiryu6", "orange6"], ["sogen5 sogen6"])
        play(game, "0 bid", "1 bid seiryu6", "2 bid orange6")
        play(game, *(f"0 assist {card} sakura" for card in order))
        assert game.result.scores[0] == score

    def test_c10_clockwise_from_the_start_player_each_uses_every_card_on_their_own_cafe(self):
        game = bidding(["sakura6", "seiryu6", "orange5 orange6"], first=2)
        play(game, "0 bid", "1 bid", "2 bid", "2 assist orange6 orange")
        assert refusal(game, 2, "assist orange5 sakura").endswith("you don’t own Sakura Café")
        play(game, "2 assist orange5 orange", "0 assist sakura6 sakura", "1 assist seiryu6 seiryu")
        assert game.result

    def test_c11_cards_with_no_skill_or_no_cafe_are_put_away_unshown(self):
        skills = {"rabbit": {"effect": "flip", "target": "all"}}
        game = bidding(["sakura2 sakura3", "seiryu2", "seiryu6"], skills=skills)
        play(game, "0 bid", "1 bid", "2 bid seiryu6")
        assert refusal(game, 0, "assist sakura3 sakura") == "sakura3 has no skill"
        play(game, "0 assist sakura2 sakura")
        assert events(game, "unused") == [
            {"seat": 0, "count": 1, "reason": "no_skill"},
            {"seat": 1, "count": 1, "reason": "no_cafe"},
        ]
        assert "sakura3" not in json.dumps(game.view(None).to_dict())

    def test_the_draft_as_written_has_no_skills(self):
        game = play(bidding(HANDS, skills="none"), "0 bid", "1 bid", "2 bid")
        assert game.result
        assert game.to_record()["options"]["skills"] == {}


class TestScore:
    def test_c12_only_the_residents_of_owned_cafes_score(self):
        residents = ["seiryu2", "orange3", "", "sakura4 sakura5"]
        game = bid_all(["sakura6", "sogen6", "orange6"], residents)
        assert game.result == ((2, 12, 0), (1,))

    def test_between_equal_scores_more_cafes_win(self):
        game = bid_all(["sakura6", "sogen6", "orange6"], ["seiryu5", "orange3", "", "sakura2"])
        assert game.result == ((5, 5, 0), (1,))

    def test_if_those_are_equal_too_the_players_draw(self):
        game = bid_all(["sakura6", "seiryu6", "orange6"], ["seiryu5", "orange5"])
        assert game.result == ((5, 5, 0), (0, 1))
