"""The score pad agrees with whole games, and refuses what no game can come to."""

import random
from collections import Counter

import pytest

import zoocafe
from zoocafe.games.zoo.rules.options import ZooOptions
from zoocafe.games.zoo.tools.scorepad import RoundEnd, score
from zoocafe.text.messages import Problem, Speaker

SCORING = ("round_started", "column_scored", "round_scored", "extra_round", "game_over")
EX = {"tapir": 4, "panda": 2, "hippo": 3, "redpanda": 1, "bear": 6, "elephant": 2}
ZOOS = [
    {"tapir": 4, "panda": 3, "bear": 2},
    {"panda": 3, "hippo": 5, "redpanda": 3},
    {"redpanda": 4, "elephant": 5},
]
POSSIBLE = RoundEnd(EX, ZOOS, [2])


def species_in(cards):
    return Counter(card.rstrip("0123456789") for card in cards)


def round_ends(events, players):
    """What the players would count, from what they saw happen."""
    ends = []
    for event in events:
        if event["type"] == "round_started":
            ends.append(end := RoundEnd(Counter(), [{} for _ in range(players)], []))
        elif event["type"] in ("discards_shown", "went_extinct"):
            end.ex.update(species_in(event["cards"]))
        elif event["type"] == "locked":
            end.locks.append(event["seat"])
        elif event["type"] == "column_scored":
            end.zoos[event["seat"]][event["species"]] = event["count"]
    return ends


@pytest.mark.parametrize("seed", range(60))
def test_the_end_of_any_game_is_taken_and_scored_as_that_game_was(seed):
    chance = random.Random(seed)
    players, first = chance.choice([3, 4]), chance.randrange(3)
    options = ZooOptions(
        rounds=chance.randint(1, 3),
        tiebreak="extra-round",
        discards=chance.randint(1, 4),
        enclosures=chance.randint(2, 4),
        lock=chance.random() < 0.7,
    )
    game = zoocafe.new("zoo", players, seed, options.to_dict(), first=first)
    while game.to_move:
        game.play(game.to_move[0], chance.choice(game.legal_moves(game.to_move[0])))
    played = game.view(None).events()
    padded = score(players, options, first, round_ends(played, players))

    def in_any_column_order(events):
        return sorted(map(str, events)), [e for e in events if e["type"] != "column_scored"]

    assert in_any_column_order(padded) == in_any_column_order(
        [event for event in played if event["type"] in SCORING]
    )


def test_a_tie_brings_the_extra_round_and_the_lowest_total_leads_it():
    swapped = RoundEnd(EX, [ZOOS[1], ZOOS[0], ZOOS[2]], [2])
    *_, extra, started = score(3, ZooOptions(tiebreak="extra-round"), 1, [POSSIBLE, swapped])
    assert extra == {"type": "extra_round", "tied": [0, 1]}
    assert started == {"type": "round_started", "round": 3, "leader": 2}


@pytest.mark.parametrize(
    ("changes", "options", "said"),
    [
        ({"ex": EX | {"bear": 7}}, {}, "9 bears, but the deck has only 8"),
        ({"ex": EX | {"bear": 5}}, {}, "2 cards are missing (bears, elephants)"),
        ({"locks": []}, {}, "1 card is missing (elephants)"),
        ({"locks": [0, 2]}, {}, "2 should be missing, not 1"),
        ({"locks": [2, 2]}, {}, "at most once"),
        ({"locks": [3]}, {}, "seats from 0 to 2"),
        ({}, {"lock": False}, "without locks"),
        ({}, {"enclosures": 2}, "Aki’s zoo has 3 species"),
        ({"locks": [0]}, {}, "Chie’s zoo should have 3 species"),
        ({"ex": EX | {"redpanda": 5, "elephant": 7}, "zoos": [*ZOOS[:2], {}]}, {}, "is empty"),
        (
            {
                "ex": {"bear": 6},
                "zoos": [ZOOS[0], ZOOS[1], Counter(EX | {"bear": 0}) + Counter(ZOOS[2])],
            },
            {},
            "the discards alone put 9",
        ),
        ({"zoos": ZOOS[:2]}, {}, "3 zoos, not 2"),
        ({"ex": EX | {"lion": 0}}, {}, "no species “lion”"),
    ],
)
def test_what_cannot_happen_is_refused_with_its_cause(changes, options, said):
    with pytest.raises(Problem) as refused:
        score(3, ZooOptions(**options), 0, [POSSIBLE._replace(**changes)])
    assert said in Speaker("en", ["Aki", "Ben", "Chie"]).say(refused.value.message)
    assert Speaker("ja").say(refused.value.message).startswith("第1ラウンド：")


def test_no_round_follows_the_last():
    with pytest.raises(Problem, match="round 3: the game was already over"):
        score(3, ZooOptions(), 0, [POSSIBLE] * 3)
