"""Typing moves, and what the screen shows."""

import json
import random
import re

import pytest
from rich.cells import cell_len
from shell import FIRST_CHOICES, record, refused, run

import zoocafe
from zoocafe.cli.render import drawings

both_games = pytest.mark.parametrize("game", ["zoo", "cafe"])


def play(save, game, typed, *flags):
    ran = run("play", game, "--seed", 3, "--bots", "novice", "--save", save, *flags, typed=typed)
    assert ran.code == 0, ran
    return ran.out


def my_moves(save):
    return [move[2:] for move in record(save)["moves"] if move.startswith("0 ")]


# With seed 3, seat 0 leads Zoo Stock and holds all the cards named below.
DISCARD = "discard tapir2 panda5 redpanda6"
WIN_A_TRICK = [DISCARD, "play tapir5"]


@pytest.mark.parametrize(
    ("typed", "moves"),
    [
        ([" Discard TAPIR2  panda5 red panda 6"], [DISCARD]),
        (["バク２　パンダ５　レッサーパンダ６", "ぱんだ7"], [DISCARD, "play panda7"]),
        (["1 5 9", "４"], [DISCARD, "play panda7"]),
        (["1", "panda5", "9"], [DISCARD]),
        (["2 3", "", "1、5、9"], [DISCARD]),
        (["2", "help", "look", "ルール", "log", DISCARD], [DISCARD]),
        ([*WIN_A_TRICK, "12", "2"], [*WIN_A_TRICK, "lock tapir tapir7"]),
        ([*WIN_A_TRICK, "ロック", "1", "bear 9"], [*WIN_A_TRICK, "lock tapir bear9"]),
        ([*WIN_A_TRICK, "lock bear9", "1"], [*WIN_A_TRICK, "lock tapir bear9"]),
        ([*WIN_A_TRICK, "lock bear9"], WIN_A_TRICK),
        ([DISCARD, "quit", "1"], [DISCARD]),
    ],
)
def test_ways_to_type_a_move(save, typed, moves):
    play(save, "zoo", "\n".join(typed))
    assert my_moves(save) == moves


@pytest.mark.parametrize(
    "typed", ["offer 2 orange5", "2 オレンジ5", "orange5 2", "2\n2", "offer 2\n2"]
)
def test_ways_to_offer_a_gift(save, typed):
    run(
        "play", "cafe", "--seed", 4, "--bots", "novice", "--save", save, typed=f"1\n1\n{typed}\nyes"
    )
    assert my_moves(save)[2:] == ["offer 2 orange5", "accept"]


@pytest.mark.parametrize(
    ("before", "typed", "why"),
    [
        ([], "discard tapir2", "You must discard exactly 3 cards"),
        ([], "1 1 2", "Tapir 2 is named twice"),
        ([], "hippo1", "You don’t hold hippo 1"),
        ([], "play tapir2", "This isn’t the time to play"),
        ([], "16", "There is no [16] on the menu"),
        ([], "dicsard tapir2", "did you mean “discard”?"),
        ([], "x" * 100_000, "at most 200 characters"),
        ([DISCARD], "lock panda", "You can only lock a column of your own zoo"),
        (WIN_A_TRICK, "1 12", "Choose just one"),
        ([*WIN_A_TRICK, "play tapir6"], "クマ2", "You hold a red panda, so you must play one"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_refusal_gives_the_rule_and_changes_nothing(save, before, typed, why):
    assert why in play(save, "zoo", "\n".join([*before, typed]))
    assert my_moves(save) == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp932"])
def test_piped_moves_may_be_in_any_encoding(save, encoding):
    play(save, "zoo", "捨てる バク２ パンダ５ レッサー６\r\nパンダ7\r\n".encode(encoding))
    assert my_moves(save) == [DISCARD, "play panda7"]


def test_the_table_shows_trumps_scores_and_which_cards_may_be_played(save):
    screen = play(save, "zoo", "\n".join([*WIN_A_TRICK, "play tapir6"])).split("Trick 3/12")[1]
    assert "Trump 5*" in screen
    assert re.search(r"EX zone +tapir x2 +panda x2 +hippo x2 +red panda x5", screen)
    assert re.search(r"Kuri +red panda 1x5 +tapir 3x2 +- +11 +11", screen)
    assert "Kuri: red panda 10^" in screen
    assert re.findall(r"\[\d+\] ([a-z ]+\w+?)\b(?:  |\n)", screen) == ["red panda 9", "lock tapir"]


@both_games
def test_games_that_differ_only_in_hidden_cards_look_the_same(tmp_path, game):
    screens = []
    for swapped in (False, True):
        dealt = zoocafe.new(game, seed=5).to_record()
        if swapped:
            dealt["deals"][0][1:3] = dealt["deals"][0][2:0:-1]
            dealt["deals"][1:] = [deal[::-1] for deal in dealt["deals"][1:]]
        path = tmp_path / "dealt.json"
        path.write_text(json.dumps(dealt))
        out = run("play", "--resume", path, "--bots", "novice", typed="log\nrules\nhelp\n").out
        screens.append(out.partition("The game is saved")[0])
    assert "Your hand" in screens[0]
    assert screens[0] == screens[1]


def test_a_cafe_game_names_no_card_that_the_seat_has_not_seen(save):
    named = play(save, "cafe", "1\n" * 4 + "log\n")
    seen = json.dumps(zoocafe.load(save).view(0).to_dict())
    suits = {"Clearstream": "seiryu", "Meadow": "sogen"}
    cards = re.findall(r"(Sakura|Clearstream|Orange|Meadow|Angel) (\d)\b", named)
    assert len(set(cards)) > 10
    assert all(f'"{suits.get(suit, suit.lower())}{n}"' in seen for suit, n in cards)


RULES = {
    "zoo": ["", "enclosures = 2\ndiscards = 1", "enclosures = 4\nrounds = 1\nlock = no"],
    "cafe": [
        "",
        "capacity = 2\nskills = none\nopening = in-turn\nbid_cards = none\nfree_capacity = 0",
        """capacity = 6\nend_hand = 1\nbidding = in-turn\nbid_cards = one-suit\nresidents = face-up
        accept_bonus = 6\nrefuse_bonus = 1\nfree_capacity = 1\nquarrels = [[cat, owl], [cat, dog]]
        [skills]
        rabbit = { effect = remove, target = other-suit, cafe = rival }
        owl = [{ effect = flip, target = lowest }, { effect = double, target = own-suit }]""",
    ],
}
WORDS = "lock play offer bid assist house claim panda bear hippo3 sakura orange2 look 0 1 2 3 4 5"


@both_games
@pytest.mark.parametrize(("table", "language"), [(0, "en"), (1, "ja"), (2, "en")])
def test_random_typing_ends_in_a_sound_game_whose_tables_fit(tmp_path, save, game, table, language):
    luck, rules = random.Random(table), tmp_path / "rules.toml"
    rules.write_text(f"game = {game}\n{RULES[game][table]}")
    noise = (" ".join(luck.choices(WORDS.split(), k=luck.randint(0, 2))) for _ in range(600))
    typed = "".join(f"{line}\n{luck.randint(1, 4)}\n" for line in noise) + FIRST_CHOICES
    out = play(save, game, typed, "--rules", rules, "--lang", language, "--players", 4 - table % 2)
    assert zoocafe.load(save).result
    assert (
        max(cell_len(line) for line in out.splitlines() if re.search(r"\[\d+\] .*  ", line)) <= 80
    )


@pytest.mark.parametrize(
    ("room", "told"),
    [(0, "both cards leave the game"), (1, "Orange 5 takes the Free"), (2, "both cards go to")],
)
def test_an_answer_is_asked_for_with_where_refused_cards_would_go(tmp_path, save, room, told):
    rules = tmp_path / "rules.toml"
    rules.write_text(f"game = cafe\nfree_capacity = {room}")
    flags = ("--seed", 4, "--bots", "novice", "--save", save, "--rules", rules)
    assert told in " ".join(run("play", "cafe", *flags, typed="1\n1\n2 orange5").out.split())


@both_games
def test_a_game_with_no_drawing_is_played_on_the_plain_one(monkeypatch, save, game):
    monkeypatch.setattr(drawings, "_DRAWINGS", {})
    out = play(save, game, "rules\n" + "1\n" * 150)
    assert "'scores'" in out
    assert zoocafe.load(save).result


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ([], "name a game to play: zoo, cafe"),
        (["chess"], "there is no game called “chess”"),
        (["zoo", "--bots", "novice,novice", "--players", 4], "the table needs 3"),
        (["zoo", "old.json"], "add --resume"),
        (["zoo", "--resume"], "no unfinished game"),
        (["zoo", "--resume", "--seed", 1], "keeps its own players, rules and seed"),
        (["--resume", "missing.json"], "missing.json: no such file"),
    ],
)
def test_bad_arguments_start_no_game(data_folder, arguments, why):
    assert why in refused("play", *arguments)
    assert not data_folder.exists()
