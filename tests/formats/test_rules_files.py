import re
import tomllib

import numpy as np
import pytest
from samples import SAVINGS, refusal, written

from zoocafe import Problem
from zoocafe.engine.definition import find_game
from zoocafe.formats.rules_file import parse_rules, read_rules, rules_text
from zoocafe.text.messages import LANGUAGES, Speaker

ZOO = {"rounds": 1, "tiebreak": "extra-round", "discards": 3, "enclosures": 3, "lock": False}
SKILLS = {
    "cat": {"effect": "add", "target": "low", "points": -2},
    "owl": {"effect": "flip", "target": "all"},
}
TWO_TO_SIX = "you can use a whole number from 2 to 6"
FLIP = "{effect = flip, target = all}"
SKILL = "game = cafe\n[skills]\nowl = {effect = flip, target = all}\n"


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
        "game = 「zoo」\nrounds = 01\ntiebreak = 「extra-round」\nlock = false",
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


def test_variants_are_read_as_typed_and_saved_as_they_are(read):
    options = read(
        "cafe",
        "game = cafe\nBidding = in turn\nfree capacity = ３\nquarrels = [\n[猫、犬],\n[owl, owl]]\n"
        f"[skills]\ncat = [{FLIP}, {{effect = double, target = ウサギ}}]\n"
        "[[skills.dog]]\neffect = remove\ntarget = own_suit\ncafe = rival",
    )
    assert (options["bidding"], options["free_capacity"]) == ("in-turn", 3)
    assert options["quarrels"] == [["cat", "dog"], ["owl", "owl"]]
    assert options["skills"] == {
        "cat": [SKILLS["owl"], {"effect": "double", "target": "rabbit"}],
        "dog": {"effect": "remove", "target": "own-suit", "cafe": "rival"},
    }
    game = find_game("cafe")
    text = rules_text(game, game.options.read(options))
    assert tomllib.loads(text) == {"format": 1, "game": "cafe"} | options
    assert '\n# opening = "sealed"\n' in text


def test_named_rules_stand_in_for_a_file_unless_one_has_that_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = find_game("cafe")
    assert read_rules("Second Draft", game) == game.options.read("second-draft") != game.options()
    assert "did you mean the named rules “second-draft”?" in refusal(
        read_rules, "secnd-draft", game
    )
    assert "no such file" in refusal(read_rules, "second-draft", find_game("zoo"))
    written(tmp_path, "game = cafe\ncapacity = 2", "second-draft")
    assert read_rules("second-draft", game).capacity == 2


def test_a_table_of_skills_may_be_named(read):
    assert read("cafe", "game = cafe\nskills = none")["skills"] == {}
    assert read("cafe", "game = cafe\nskills = starter") == read("cafe", "game = cafe")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("capacity = 3", 'add the line game = "cafe"'),
        ("# Mine\ngame = zoo", "line 2: these rules are for “zoo”, not “cafe”"),
        ("\nGame = Cafee", "line 2: there is no game called “Cafee”; did you mean “cafe”?"),
        ("game = cafe\nformat = 2\nnovelty = 1", "line 2: format 2 is newer than this zoocafe"),
        ("game = cafe\nCapasity = 3", "line 2: there is no option “Capasity”; did you mean “capa"),
        ("game = cafe\ncapacity = ７", f"line 2: capacity: “７” isn’t allowed here; {TWO_TO_SIX}"),
        ("game = cafe\ncapacity = 2.5", f"“2.5” isn’t allowed here; {TWO_TO_SIX}"),
        ("game = cafe\ncapacity = TRUE", f"“TRUE” isn’t allowed here; {TWO_TO_SIX}"),
        ("game = cafe\ncapacity = 3〜4 # ?", f"“3〜4” isn’t allowed here; {TWO_TO_SIX}"),
        ("game = cafe\ncapacity =", f"line 2: capacity: is missing; {TWO_TO_SIX}"),
        ("game = cafe\nopening_counts_for = suits", "did you mean “suit”? You can use held ("),
        ("game = cafe\nskills = stater", "did you mean “starter”? You can use none, starter, tu"),
        ("game = cafe\nfree_capacity = 13", "a whole number from 0 to 12, or unlimited"),
        ("game = cafe\nfree_capacity = unlimted", "did you mean “unlimited”?"),
        ("game = cafe\nbidding = inturn", "line 2: bidding: “inturn” isn’t allowed here; did you"),
        ("game = cafe\nquarrels = cat", "a quarrel is a pair of animals"),
        ("game = cafe\nquarrels = [cat, dog]", "line 2: quarrels: a quarrel is a pair of animals"),
        ("game = cafe\nquarrels = [[cat, dgo]]", "there is no animal “dgo”; did you mean “dog”?"),
        ("game = cafe\nquarrels = [[cat, dog], [犬, 猫]]", "dog and cat is listed twice"),
        ("game = cafe\nquarrels = [" + "[cat, dog]," * 7 + "]", "at most 6 pairs, not 7"),
        (SKILL + "cat = []", "line 4: skills.cat: a skill is one step, or a list of two steps"),
        (SKILL + "cat = [{effect = flip, target = od}]", "skills.cat.target: “od” isn’t allowed"),
        (SKILL + f"cat = [{FLIP}, {{effect = flip}}]", "line 4: skills.cat[2].target: is missing"),
        (SKILL + f"cat = [{FLIP}, 3]", "line 4: skills.cat[2]: “3” isn’t allowed here"),
        (SKILL + f"cat = [{FLIP}, {FLIP[:-1]}, cafe = rival}}]", "in both or in neither"),
        (SKILL + "cat = {effect = double, target = all, points = 2}", "only an “add” skill has"),
        ("game = cafe\n[skills.rabit]", "line 2: skills: there is no animal “rabit”; did you mean"),
        ("game = cafe\n[skills.cat]\nefect = flip", "line 3: skills.cat: a skill has no “efect”"),
        ("game = cafe\n[skills.cat]\neffect = flip", "line 2: skills.cat.target: is missing; you"),
        (
            "game = cafe\n[skills.犬]\neffect = flip\n\ntarget = ＯＤ",
            "line 5: skills.犬.target: “ＯＤ”",
        ),
        (SKILL + "cat = {effect = add, target = all}", "line 4: skills.cat: an “add” skill needs"),
        (SKILL + "cat = {effect = flip, target = all, points = 1}", "only an “add” skill has"),
        (
            SKILL + "ふくろう = {effect = flip, target = all}",
            "line 4: skills: “ふくろう” is given twice",
        ),
        (SKILL + "capacity = 3", "line 4: “capacity” is under the heading [skills]; move this"),
        ("game = cafe\nend_hand = 1\nEnd-Hand = 2", "line 3: “End-Hand” is given twice"),
        ("game = cafe\ncapacity = 3\nCapacity = 4", "line 3: “Capacity = 4” sets something that"),
        ("game = cafe\n\ncapacity: 3\n", "line 3: “capacity: 3” can’t be read; write one “name ="),
        ("game = cafe\nskills = [\n\n", "line 2: “skills = [” can’t be read"),
        ("game = cafe\n[skills", "line 2: “[skills” can’t be read; a heading is"),
        (SKILL + "cat = {effect = flip target = all}", "with a comma between parts"),
        (SKILL + 'cat = {effect = "flip, target = "all"}', "put a quotation mark"),
        (SKILL + "cat = {effect = flip, target = all", "each { needs its }"),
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


@pytest.mark.parametrize(
    ("line", "typed", "allowed"),
    [
        ('猫 = { effect = "add", target = "low", points = 7点 }', "「7点」", "-9〜20の整数"),
        ('猫 = { effect = "取り除く", target = "low" }', "「取り除く」", "remove（取り除く）"),
        ("ぱんだ = { effect = flip, target = low }", "「ぱんだ」という動物", "rabbit（ウサギ）"),
        ("猫　＝　｛effect ＝ flip", "「猫　＝　｛effect ＝ flip」", "{ と } は対にして"),
    ],
)
def test_a_refusal_in_japanese_has_the_line_what_was_typed_and_what_is_allowed(
    line, typed, allowed
):
    with pytest.raises(Problem) as raised:
        parse_rules(SKILL + line, find_game("cafe"))
    said = Speaker("ja").say(raised.value.message)
    assert said.startswith("4行目：")
    assert typed in said
    assert allowed in said
    assert not re.search("[a-z] [a-z]", said), "English"


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", ["zoo", "cafe"])
def test_a_saved_file_lists_every_allowed_word_and_is_plain_toml(name, language):
    game = find_game(name)
    options = game.options.read(None)
    text = rules_text(game, options, language)
    assert tomllib.loads(text) == {"format": 1, "game": name} | options.to_dict()
    assert parse_rules(text, game) == options
    schema = game.options.model_json_schema()
    tables = [table["properties"] for table in (schema, *schema.get("$defs", {}).values())]
    words = {word for table in tables for part in table.values() for word in part.get("enum", ())}
    notes = " ".join(re.findall("#.*", text))
    assert words
    assert words.union(*tables) <= set(re.findall(r"[a-z_-]+", notes))


def test_options_may_be_numpy_scalars():
    given = {"rounds": np.int64(1), "tiebreak": "extra-round", "lock": np.False_}
    assert find_game("zoo").options.read(given).to_dict() == ZOO
