"""Zoo Stock, in the rulebook's order. Z1 to Z9 are our rulings."""

import json
from itertools import combinations

import pytest
from watching import events, refusal
from zoo_positions import ex_zone, position, table, trick, zoos

import zoocafe
from zoocafe.games.zoo.rules.cards import CARDS, species_in


def sorted_deal(first=0, **options):
    """Seat 0 holds tapir1 to panda5, seat 1 the next 15 cards, and so on."""
    deal = [list(CARDS[seat * 15 :][:15]) for seat in range(4)]
    record = {"format": 1, "game": "zoo", "players": 4, "options": options, "first": first}
    return zoocafe.load(record | {"deals": [deal], "moves": []})


def test_the_species_of_a_set_are_those_of_its_cards():
    for cards in [*combinations(range(len(CARDS)), 2), range(len(CARDS)), ()]:
        species = {card // 10 for card in cards}
        assert species_in(sum(1 << card for card in cards)) == sum(1 << each for each in species)


class TestARound:
    @pytest.mark.parametrize(
        ("players", "each", "top", "tricks"), [(3, 16, 8, 13), (4, 15, 10, 12)]
    )
    def test_every_card_is_dealt_and_every_hand_played_out(self, players, each, top, tricks):
        game = zoocafe.new("zoo", players=players, seed=1, options={"rounds": 1})
        hands = game.to_record()["deals"][0]
        assert [len(hand) for hand in hands] == [each] * players
        numbers = sorted(int(card.lstrip("abdehilnoprt")) for hand in hands for card in hand)
        assert numbers == sorted(list(range(1, top + 1)) * 6)
        while game.to_move:
            game.play(game.to_move[0], game.legal_moves(game.to_move[0])[0])
        assert len(events(game, "trick_won")) == tricks

    def test_z1_everyone_knows_the_leader_before_discarding(self):
        game = sorted_deal(first=2)
        assert game.to_move == (0, 1, 2, 3)
        assert events(game, "round_started", seat=1) == [{"round": 1, "leader": 2}]

    def test_discards_show_only_once_all_are_in_and_set_the_trump_number(self):
        game = sorted_deal(first=2)
        game.play(3, "discard bear10 elephant1 elephant2")
        game.play(0, "discard panda2 tapir1 panda1")
        game.play(2, "discard redpanda1 redpanda2 bear1")
        assert (game.to_move, ex_zone(game)) == ((1,), "")
        game.play(1, "discard panda6 hippo1 hippo2")
        assert ex_zone(game).split()[:6] == [
            "tapir1",
            "panda1",
            "panda2",
            "panda6",
            "hippo1",
            "hippo2",
        ]
        assert (table(game)["trump"], game.to_move) == (3, (2,))

    def test_a_discard_is_three_different_cards_of_the_hand_and_is_final(self):
        game = sorted_deal()
        assert refusal(game, 0, "discard tapir1 tapir2") == "you must discard exactly 3 cards"
        assert refusal(game, 0, "discard tapir1 tapir1 tapir2") == "tapir1 is named twice"
        assert refusal(game, 0, "discard tapir1 tapir2 bear9") == "you don’t hold bear9"
        assert "isn’t the time to play" in refusal(game, 0, "play tapir1")
        game.play(0, "discard tapir1 tapir2 tapir3")
        assert "already chosen" in refusal(game, 0, "discard tapir4 tapir5 tapir6")

    def test_the_number_of_discards_is_an_option(self):
        game = sorted_deal(discards=1)
        assert len(game.legal_moves(0)) == 15
        assert table(game)["tricks"] == 14


class TestATrick:
    def test_a_seat_that_holds_the_led_species_must_play_it(self):
        game = position(["panda5 bear1", "panda2 bear8", "hippo1 bear2"])
        trick(game, "panda5")
        assert refusal(game, 1, "play bear8") == "you hold a panda, so you must play one"
        trick(game, "panda2")
        assert game.legal_moves(2) == ["play hippo1", "play bear2"]

    def test_seats_play_clockwise_from_the_leader(self):
        game = position(["panda5", "panda2", "panda3"], leader=2)
        assert refusal(game, 0, "play panda5").endswith("waiting for seat 2")
        trick(game, "panda3")
        assert game.to_move == (0,)

    def test_the_publishers_example_goes_to_the_later_trump(self):
        game = position(["hippo2", "hippo8", "hippo3", "panda3"], ex="bear1-3")
        trick(game, "hippo2 hippo8 hippo3 panda3")
        [won] = events(game, "trick_won")
        assert (won["seat"], won["card"], won["reason"]) == (3, "panda3", "later_trump")

    @pytest.mark.parametrize(
        ("cards", "winner", "reason"),
        [
            ("hippo2 bear8 hippo7", 1, "highest"),
            ("hippo8 hippo2 bear8", 2, "later_highest"),
            ("hippo3 hippo8 bear8", 0, "trump"),
        ],
    )
    def test_species_has_no_say_in_who_wins(self, cards, winner, reason):
        game = position(cards.split(), ex="tapir1-3")
        trick(game, cards)
        [won] = events(game, "trick_won")
        assert (won["seat"], won["reason"]) == (winner, reason)

    def test_the_winner_leads_the_next_trick(self):
        game = position(["panda2 bear1", "panda8 bear2", "panda3 bear3"])
        trick(game, "panda2 panda8 panda3")
        assert (game.to_move, zoos(game)) == ((1,), ["", "panda2 panda3 panda8", ""])


def after_taking(cards, zoos, **more):
    """Seat 0 has just won a trick of these cards, with one trick still to come."""
    hands = [f"{card} elephant{seat + 4}" for seat, card in enumerate(cards.split())]
    game = position(hands, zoos, **more)
    trick(game, cards)
    return game


class TestMigration:
    def test_cards_of_a_kept_species_join_its_column(self):
        game = after_taking("panda8 panda2 hippo3", ["hippo1 | panda1"])
        assert zoos(game)[0] == "hippo1 hippo3 | panda1 panda2 panda8"

    def test_the_owner_orders_two_or_more_new_columns(self):
        game = after_taking("panda8 bear2 hippo3", ["hippo1"])
        assert game.legal_moves(0) == ["house panda bear", "house bear panda"]
        assert refusal(game, 0, "house bear").endswith("from left to right: panda, bear")
        game.play(0, "house bear panda")
        assert zoos(game)[0] == "hippo1 hippo3 | bear2 | panda8"

    def test_the_leftmost_column_leaves_whole_with_cards_that_just_joined_it(self):
        game = after_taking("panda8 tapir2 tapir3", ["tapir1 | hippo1 | bear1"])
        assert zoos(game) == ["hippo1 | bear1 | panda8", "tapir1 tapir2 tapir3", ""]

    def test_a_new_column_can_leave_at_once(self):
        game = after_taking("panda8 tapir2 bear3 hippo4", [])
        game.play(0, "house hippo panda tapir bear")
        assert zoos(game)[:2] == ["panda8 | tapir2 | bear3", "hippo4"]

    def test_what_leaves_arrives_together_and_the_neighbour_orders_it(self):
        game = after_taking("panda8 redpanda2 panda3", ["tapir1 | hippo1 | bear1"])
        game.play(0, "house panda redpanda")
        game.play(1, "house hippo tapir")
        assert zoos(game)[1] == "hippo1 | tapir1"
        assert game.to_move == (0,)

    def test_what_leaves_the_last_zoo_goes_extinct_and_can_change_the_trump(self):
        full = ["tapir1 | hippo1 | bear1", "hippo2 | bear2 | panda1", "bear3-5 | tapir2 | panda4"]
        game = after_taking("panda8 panda2 panda3", full)
        assert zoos(game) == [
            "hippo1 | bear1 | panda2 panda3 panda8",
            "bear2 | panda1 | tapir1",
            "tapir2 | panda4 | hippo2",
        ]
        assert ex_zone(game) == "bear3 bear4 bear5 elephant10"
        assert [move["to"] for move in events(game, "column_moved")] == [1, 2, None]
        assert events(game, "trump_changed") == [{"trump": 3, "was": 1}]

    def test_migration_runs_after_the_last_trick_too(self):
        game = position(["panda8", "panda2", "panda3"], ["bear1 | hippo1"], "bear8", enclosures=2)
        trick(game, "panda8 panda2 panda3")
        assert game.view(None).to_dict()["scores"] == [0, 1, 0]


class TestLock:
    HANDS = ("panda5 bear1 bear4", "panda2 bear8 bear5", "panda3 hippo8 bear6")

    def test_z2_a_seat_may_lock_with_any_card_even_when_it_could_follow(self):
        game = position(self.HANDS, ["", "tapir1"])
        trick(game, "panda5")
        game.play(1, "lock tapir bear8")
        assert (zoos(game)[1], game.to_move) == ("*tapir1", (2,))

    def test_z3_a_lock_needs_a_column_and_cannot_win_the_trick(self):
        game = position(self.HANDS, ["", "tapir1"])
        assert refusal(game, 0, "lock tapir bear1").endswith("it has no tapirs")
        trick(game, "panda5")
        game.play(1, "lock tapir bear8")
        trick(game, "panda3")
        assert zoos(game)[0] == "panda3 panda5"

    def test_z4_the_face_down_card_is_secret_and_goes_nowhere(self):
        game = position(["bear8", "panda2", "panda3"], ["bear1"], "bear7", rounds=1)
        game.play(0, "lock bear bear8")
        trick(game, "panda2 panda3")
        assert events(game, "locked", seat=0) == [{"seat": 0, "species": "bear", "seen": "bear8"}]
        assert "bear8" not in json.dumps(game.view(None).to_dict())
        assert game.result.scores[0] == 1

    def test_z5_the_leftmost_unlocked_column_leaves(self):
        game = after_taking("panda8 panda2 panda3", ["*tapir1 | hippo1 | bear1"])
        assert zoos(game)[:2] == ["*tapir1 | bear1 | panda2 panda3 panda8", "hippo1"]

    def test_z6_cards_of_the_locked_species_pass_even_an_empty_enclosure(self):
        game = after_taking("panda8 tapir2 bear3", ["*tapir1"])
        assert game.legal_moves(0) == ["house panda bear", "house bear panda"]
        game.play(0, "house panda bear")
        assert zoos(game)[:2] == ["*tapir1 | panda8 | bear3", "tapir2"]

    def test_z6_they_push_nothing_out_and_go_extinct_from_the_last_zoo(self):
        game = after_taking(
            "tapir8 tapir6 tapir7", ["*tapir1 | hippo1 | bear1", "*tapir2", "*tapir3"]
        )
        assert zoos(game) == ["*tapir1 | hippo1 | bear1", "*tapir2", "*tapir3"]
        assert ex_zone(game) == "tapir6 tapir7 tapir8 elephant10"

    def test_when_the_leader_locks_the_second_card_sets_the_species(self):
        game = position(self.HANDS, ["tapir1"])
        game.play(0, "lock tapir panda5")
        trick(game, "bear8")
        assert game.legal_moves(2) == ["play bear6"]

    def test_one_seat_locks_in_a_trick_and_each_seat_once_a_round(self):
        game = position(self.HANDS, ["tapir1 | hippo1", "tapir2"], leader=2)
        trick(game, "panda3")
        game.play(0, "lock tapir bear1")
        assert "only one seat may lock in a trick" in refusal(game, 1, "lock tapir bear8")
        trick(game, "panda2 bear6")
        assert refusal(game, 0, "lock hippo panda5") == "you have already locked this round"
        trick(game, "bear4")
        assert "lock tapir bear8" in game.legal_moves(1)

    def test_locks_can_be_turned_off(self):
        game = position(self.HANDS, ["tapir1"], lock=False)
        assert refusal(game, 0, "lock tapir bear1") == "this game is played without locks"


def end_round(scores, leader=0, **more):
    """Finish a round in which nobody scores, from these totals."""
    hands = [f"panda{seat + 2}" for seat in range(len(scores))]
    game = position(hands, scores=scores, leader=leader, **more)
    trick(game, " ".join(hands[leader:] + hands[:leader]))
    return game


class TestScoring:
    def test_the_publishers_example_scores_28(self):
        ex = "elephant1-4 panda1-8 tapir1-2 bear1-5 hippo1-9"
        zoo = "elephant5-7 | panda9-10 | redpanda1-9"
        game = position(["tapir3", "tapir4", "tapir5", "tapir6"], [zoo], ex, rounds=1)
        trick(game, "tapir3 tapir4 tapir5 tapir6")
        assert [column["points"] for column in events(game, "column_scored")[:3]] == [12, 16, 0]
        assert game.result.scores[0] == 28

    def test_a_new_round_starts_afresh_but_for_the_totals(self):
        game = position(["panda2", "panda3", "panda4"], ["*bear1-2"], "bear8")
        trick(game, "panda2 panda3 panda4")
        assert (zoos(game), ex_zone(game)) == (["", "", ""], "")
        assert (table(game)["live_scores"], table(game)["hand_sizes"]) == ([2, 0, 0], [16] * 3)

    def test_z7_the_lowest_total_leads_any_later_round(self):
        game = end_round([30, 20, 10, 40], round=2, rounds=3)
        assert events(game, "round_started")[-1] == {"round": 3, "leader": 2}

    @pytest.mark.parametrize(("previous", "leader"), [(0, 1), (1, 1), (2, 3), (3, 3)])
    def test_z8_among_equals_the_first_clockwise_from_the_last_leader(self, previous, leader):
        game = end_round([9, 5, 9, 5], leader=previous)
        assert table(game)["round_leader"] == leader

    def test_equal_totals_share_the_win(self):
        game = end_round([9, 5, 9], round=2)
        assert (game.result.winners, game.to_move) == ((0, 2), ())
        assert refusal(game, 0, "play panda2") == "the game is over"

    def test_z9_everyone_plays_the_extra_round(self):
        game = end_round([9, 5, 9], round=2, tiebreak="extra-round")
        assert (game.result, game.to_move) == (None, (0, 1, 2))

    def test_z9_there_is_only_one_extra_round_and_only_after_a_tie(self):
        assert end_round([9, 5, 9], round=3, tiebreak="extra-round").result.winners == (0, 2)
        assert end_round([9, 5, 5], round=2, tiebreak="extra-round").result.winners == (0,)
