import pytest
from samples import SAVINGS, refusal, written

from zoocafe.core.protocol import find_game
from zoocafe.core.rules_file import read_rules

ZOO = {"rounds": 1, "tiebreak": "extra-round", "discards": 3, "enclosures": 3, "lock": False}
SKILLS = {
    "cat": {"effect": "add", "target": "low", "points": -2},
    "owl": {"effect": "flip", "target": "all"},
}


@pytest.fixture
def read(tmp_path):
    return lambda game, text: read_rules(written(tmp_path, text), find_game(game)).to_dict()


@pytest.mark.parametrize("saved", SAVINGS)
def test_a_rules_file_is_read_however_it_was_saved(read, saved):
    text = '# 短いゲーム\ngame = "ズー・ストック"\nrounds = １\ntiebreak="extra-round"\nlock=no\n'
    assert read("zoo", saved(text)) == ZOO


@pytest.mark.parametrize(
    "text",
    [
        'format = 1\ngame = "zoo"\nrounds = 1\ntiebreak = "extra-round"\nlock = false',
        'GAME = "ZOO"\nRounds = 1\nTieBreak = "Extra-Round"\nLOCK = False',
        '\t game="  zoo "\n\n rounds\t=  1  \ntiebreak = " extra round"\nlock = "no"',
        "ｇａｍｅ　＝　”ｚｏｏ”\nｒｏｕｎｄｓ＝１\ntiebreak = “extra_round”\nlock = off",
        "game = Zoo Stock  # it's the short one\nrounds = '1'\ntiebreak = extra-round\nlock = no",
        "game = ズー・ストック\nrounds = 1.0\ntiebreak = extra round\nlock = false\n\x1a",
    ],
)
def test_a_rules_file_is_read_however_it_was_typed(read, text):
    assert read("zoo", text) == ZOO


@pytest.mark.parametrize(
    "skills",
    [
        '[skills]\ncat = {effect = "add", target = "low", points = -2}\n'
        '[skills.owl]\neffect = "flip"\ntarget = "all"',
        "[skills]\n猫 = {effect = add、target = low、points = −２}\n"
        "[skills.ふくろう]\neffect = FLIP\ntarget = all",
        "skills.ネコ = {effect = add, target = low, points = -2}\n"
        "skills.Owl = {effect = flip, target = all}",
    ],
)
def test_skills_are_data(read, skills):
    options = read("cafe", f"game = Café\nend hand = 3\n{skills}")
    assert (options["end_hand"], options["skills"]) == (3, SKILLS)


def test_a_table_of_skills_may_be_named(read):
    assert read("cafe", "game = cafe\nskills = none")["skills"] == {}
    assert read("cafe", "game = cafe\nskills = starter") == read("cafe", "game = cafe")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("capacity = 3", 'add the line game = "cafe"'),
        ("game = zoo", "these rules are for “zoo”, not “cafe”"),
        ("game = cafe\nformat = 2\nnovelty = 1", "format 2 is newer than this zoocafe"),
        ("game = cafe\ncapasity = 3", "no option “capasity”; did you mean “capacity”?"),
        ("game = cafe\ncapacity = 7", "capacity: must be at most 6, not 7"),
        ("game = cafe\ncapacity = 2.5", "capacity: must be a whole number, not “2.5”"),
        ("game = cafe\ncapacity = true", "capacity: must be a whole number"),
        ("game = cafe\nopening_counts_for = suits", "did you mean “suit”?"),
        ("game = cafe\nskills = stater", "did you mean “starter”?"),
        ("game = cafe\n[skills.rabit]", "did you mean “rabbit”?"),
        ("game = cafe\n[skills.cat]\neffect = flip", "skills.cat.target: is missing"),
        ("game = cafe\nskills.cat = {effect = add, target = all}", "skills.cat: an “add” skill"),
        ("game = cafe\nend_hand = 1\nend-hand = 2", "“end_hand” is given twice"),
        ("game = cafe\ncapacity = 3\nCapacity = 4", "line 3: “Capacity = 4” isn’t valid TOML"),
        ("game = cafe\n\ncapacity: 3\n", "line 3: “capacity: 3” isn’t valid TOML"),
        ("game = cafe\nskills = [\n\n", "line 2: “skills = [” isn’t valid TOML"),
        ("game = cafe\nx = " + "[" * 21 + "]" * 21, "the limit is 20 levels"),
        ("game = cafe\nx = " + "[\n" * 20_000, "the limit is 20 levels"),
        ("game = cafe\n#" + "x" * 1_000, "line 2: the line is too long: the limit is 1,000"),
        ("\n" * 64_001, "the limit is 64,000 characters"),
        ("\n" * 64_000, "a rules file starts by naming its game"),
    ],
    ids=lambda value: ascii(value[:40]),
)
def test_a_broken_rules_file_is_refused_with_its_place(read, text, why):
    assert why in refusal(read, "cafe", text)
