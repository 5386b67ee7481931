"""The coach's reasons are facts that a player can check on the table."""

import cafe_positions as cafe
import zoo_positions as zoo

from zoocafe.text.messages import Speaker


def why(game, move, seat=None, language="en"):
    view = game.view(game.to_move[0] if seat is None else seat)
    picks = game.definition.notation.read(move).move
    speaker = Speaker(language, ["Aki", "Ben", "Chie"], view.seat)
    reasons = game.definition.tool("commentary").reasons(view.table, view.me, picks)
    return [speaker.say(reason, view.game) for reason in reasons]


def last_to_a_trick_of_bears():
    game = zoo.position(
        ["bear4 tapir8 tapir7", "bear5 tapir6 tapir5", "bear2 bear3 bear8"],
        zoos=["", "", "panda1-3 | hippo1 | tapir1"],
        ex="panda5-8 bear1 hippo2",
    )
    zoo.trick(game, "bear4 bear5")
    return game


def test_a_card_under_a_trump_leaves_the_trick():
    assert why(last_to_a_trick_of_bears(), "play bear8") == [
        "Leaves the trick to Aki.",
        "Taking these cards would cost your zoo 9 points.",
        "As things stand, Aki’s zoo goes from 0 to 3.",
        "Keeps the weaker bear 2, to dodge a later trick.",
    ]


def test_taking_a_trick_says_what_it_pushes_out():
    game = zoo.position(
        ["bear2", "bear5", "bear8"], ["", "", "panda1-3 | hippo1 | tapir1"], "panda5-8 bear1 hippo2"
    )
    zoo.trick(game, "bear2 bear5")
    assert why(game, "play bear8") == [
        "Takes the trick.",
        "Pushes 3 pandas worth 12 out of your zoo.",
        "As things stand, your zoo goes from 13 to 4.",
    ]
    assert why(game, "play bear8", language="ja")[1] == (
        "あなたの動物園から、パンダ3枚（12点分）が押し出されます。"
    )


def test_a_lock_says_what_it_saves():
    assert why(last_to_a_trick_of_bears(), "lock panda bear8")[0] == (
        "Saves 3 pandas worth 12, which the next new species would push out."
    )


def test_an_answer_says_where_the_points_go():
    game = cafe.trading(
        ["sogen6 sakura2 sakura3", "orange4 seiryu2 seiryu3", "orange2"], ["sogen5"]
    )
    cafe.play(game, "0 offer 1 sakura2", "1 reply orange4")
    assert why(game, "accept", 0) == [
        "If Ben accepts too, your café goes from 5 to 9, and theirs gains 2.",
        "That leaves room for 2 more.",
    ]
    assert why(game, "refuse", 0) == [
        "Sends both cards to the Free Café, which goes from 0 to 6.",
        "Your hand can bid 6 for Meadow Teahouse.",
    ]


def test_a_bid_is_called_safe_only_if_no_unseen_cards_could_beat_it():
    hands = ["sogen5 sogen6", "seiryu2 seiryu3", "orange2 orange3"]
    game = cafe.bidding(hands, ["", "", "", "sakura5 sakura6"])
    assert why(game, "bid sogen5 sogen6")[0].startswith("Wins Meadow Teahouse, worth 11")
    assert why(game, "bid sogen6")[0] == "Stakes 6 on Meadow Teahouse, worth 11."
