import json
import re

import pytest
from samples import SAVINGS, case, refusal, written

import zoocafe
from zoocafe.formats import records
from zoocafe.text.files import MAX_NESTING, MAX_RECORD_CHARACTERS

JAPANESE = {
    "redpanda": "レッサーパンダ",
    "panda": "パンダ",
    "tapir": "マレーバク",
    "sakura": "さくら",
    "seiryu": "清流",
    "sogen": "草原",
}
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}
RETYPINGS = {
    "capitals": str.upper,
    "stray-spaces": lambda text: re.sub(r'"([^"]*)"', r'" \1  "', text),
    "full-width-digits": lambda text: re.sub(r"\d", lambda d: d[0].translate(FULL_WIDTH), text),
    "full-width-spaces": lambda text: text.replace(" ", "\u3000"),
    "all-full-width": lambda text: text.translate(FULL_WIDTH),
    "curly-quotes": lambda text: re.sub(r'"([^"]*)"', r"“\1”", text),
    "quoted-numbers": lambda text: re.sub(r"(?<=: )(\d+)", r'"\1"', text),
    "decimal-points": lambda text: re.sub(r"(?<=: )(\d+)", r"\1.0", text),
    "end-of-file-mark": lambda text: text + "\n\x1a",
}
both_games = pytest.mark.parametrize("name", ["zoo-leader-locks", "cafe-opening-clash"])


def in_japanese(text):
    return re.sub("|".join(JAPANESE), lambda word: JAPANESE[word[0]], text)


def load_all(path):
    return list(records.load_all(path))


@both_games
@pytest.mark.parametrize("saved", SAVINGS)
def test_a_record_with_japanese_names_loads_however_it_was_saved(tmp_path, name, saved):
    path = written(tmp_path, saved(in_japanese(json.dumps(case(name), indent=1))))
    assert zoocafe.load(path).to_record() == zoocafe.load(case(name)).to_record()


@both_games
@pytest.mark.parametrize("retyping", RETYPINGS)
def test_a_record_loads_however_it_was_typed(tmp_path, name, retyping):
    path = written(tmp_path, RETYPINGS[retyping](json.dumps(case(name), indent=1)))
    assert zoocafe.load(path).to_record() == zoocafe.load(case(name)).to_record()


@pytest.mark.parametrize("saved", SAVINGS)
def test_json_lines_may_mix_games_and_have_blank_lines(tmp_path, saved):
    cases = [case("zoo-extra-round"), case("cafe-opening-clash"), case()]
    path = written(tmp_path, saved("\n\n".join(map(json.dumps, cases)) + "\n"))
    assert [list(g.result.scores) for g in load_all(path)] == [c["result"]["scores"] for c in cases]


def test_a_file_may_be_far_larger_than_one_record_may(tmp_path):
    line = json.dumps(case("cafe-opening-clash") | {"remark": "あ" * 300_000}, ensure_ascii=False)
    assert len(load_all(written(tmp_path, f"{line}\n" * 12))) == 12


@pytest.mark.parametrize(
    "change",
    [
        *({key: None} for key in ("format", "game", "players", "first", "deals", "moves")),
        {"options": {"rounds": None}},
        {"moves": [None]},
        {"deals": [[[None]] * case()["players"]]},
    ],
    ids=json.dumps,
)
def test_a_null_is_quoted_as_it_was_typed(change):
    with pytest.raises(ValueError, match="null") as refused:
        next(records.parse_records(json.dumps(case() | change)))
    assert "none" not in str(refused.value).lower()


def test_the_word_none_is_quoted_as_it_was_typed():
    with pytest.raises(ValueError, match="“None”"):
        next(records.parse_records(json.dumps(case() | {"game": "None"})))


def test_further_keys_survive_saving(tmp_path):
    notes = {"names": ["さくら", "José", "\ud800", ""], "event": {"rounds": 9}}
    records.save(zoocafe.load(case() | notes), tmp_path / "new" / "game.json")
    assert zoocafe.load(tmp_path / "new" / "game.json").notes == notes
    assert [path.name for path in (tmp_path / "new").iterdir()] == ["game.json"]


def changed(**keys):
    return case() | keys


def without(key, **keys):
    return {name: value for name, value in case().items() if name != key} | keys


def with_move(number, move):
    record = case()
    record["moves"][number - 1] = move
    return record


def with_hand(hand):
    record = case()
    record["deals"][1][2] = hand(record["deals"][1])
    return record


@pytest.mark.parametrize(
    ("record", "why"),
    [
        (with_hand(lambda d: [d[0][0], *d[2][1:]]), r"round 2, seat 2: \w+ is dealt twice: seat 0"),
        (
            with_hand(lambda d: d[2][1:]),
            "round 2, seat 2: the hand has 14 cards and should have 15",
        ),
        (with_hand(lambda d: ["pnada3"]), "round 2, seat 2: “pnada3” isn’t a card"),
        (with_hand(lambda d: "panda3"), "round 2, seat 2: must be a list"),
        (changed(players=3, first=0), "round 1: a deal is a list of 3 hands"),
        (
            changed(deals=case()["deals"] * 3),
            "deals: there are 6, but these options allow at most 2",
        ),
        (with_move(5, "0 house panda bear"), r"move 5 \(“0 house panda bear”\): "),
        (with_move(7, "play panda3"), "move 7 .* starts with its seat’s number"),
        (with_move(7, "4 play panda3"), "move 7 .* there is no seat 4"),
        (with_move(7, "0 " + "x" * 500), "move 7 .* at most 200 characters"),
        (changed(moves=[*case()["moves"], "0 play panda3"]), "the game is over"),
        (changed(moves=case()["moves"][:9]), "isn’t over after its 9 moves"),
        (changed(result={"scores": [1, 2, 3, 4], "winners": [3]}), r"gives scores \[1, 2, 3, 4\]"),
        (changed(result={"scores": case()["result"]["scores"]}), "no “result.winners”"),
        (changed(options={"enclosure": 3}), "no option “enclosure”; did you mean “enclosures”"),
        (changed(options={"rounds": 5}), "“5” isn’t allowed here; you can use a whole number"),
        (without("options", option={"rounds": 1}), "no “options”; is “option” meant to be it"),
        (without("moves", Mvoes=[]), "no “moves”; is “mvoes” meant to be it"),
        (without("first"), "the record has no “first”"),
        (changed(format=2), "format 2 is newer than this zoocafe"),
        (changed(format=2, game="chess", moves=None), "format 2 is newer"),
        (changed(game="zo"), "did you mean “zoo”"),
        (changed(players=5), "players must be one of 3, 4, not 5"),
        (changed(first=float("nan")), "“first”: there is no seat nan"),
        (changed(first=10**400), "“first”: there is no seat"),
        (changed(Moves=[]), "“Moves” is given twice"),
        ([case()], "a record is a JSON object"),
    ],
)
def test_a_broken_record_is_refused_with_its_place(tmp_path, record, why):
    path = written(tmp_path, json.dumps(record, indent=1), "game.json")
    assert re.search(f"game.json: .*{why}", refusal(zoocafe.load, path))


@pytest.mark.parametrize(
    ("content", "why"),
    [
        ("", "the file is empty"),
        (b"\x89PNG\r\n\x1a\n\xff\x81 ", "isn’t text in UTF-8"),
        ('\n\n  {"game" "zoo"}', 'line 3, column 11: this isn’t valid JSON at “"zoo"}”'),
        ('// a game\n{"game": "zoo"}', "line 1, column 1: this isn’t valid JSON at “// a game”"),
        ('{\n"game": "zoo",\n}', "line 2: JSON allows no comma before a closing bracket"),
        ('{\n"moves": [\n', "line 1: the record that starts here is cut short"),
        ('{"game": 1, "game": 2}', "“game” is given twice"),
        ("[" * (MAX_NESTING + 1) + "]" * (MAX_NESTING + 1), "the limit is 20 levels"),
        ("[" * 500_000, "the limit is 20 levels"),
        ('{"a": "' + "x" * MAX_RECORD_CHARACTERS + '"}', "the limit is 1,000,000 characters"),
        ("[" + "1,\n" * MAX_RECORD_CHARACTERS + "1]", "the limit is 1,000,000 characters"),
        (" " * (MAX_RECORD_CHARACTERS + 1) + "{}", "the limit is 1,000,000 characters"),
        ('"' + '\\"' * 400_000, "Unterminated string"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_broken_file_is_refused_with_its_place(tmp_path, content, why):
    assert why in refusal(zoocafe.load, written(tmp_path, content))


@pytest.mark.parametrize("line", [1, 3])
def test_a_broken_record_among_many_is_named_by_its_line(tmp_path, line):
    lines = [json.dumps(case())] * 3
    lines[line - 1] = json.dumps(with_move(2, "9 play panda3"))
    assert f"line {line}: move 2 " in refusal(load_all, written(tmp_path, "\n".join(lines)))


def test_load_wants_one_record_in_a_file_that_exists(tmp_path):
    two = written(tmp_path, f"{json.dumps(case())}\n" * 2)
    assert "more than one record" in refusal(zoocafe.load, two)
    assert "no such file" in refusal(zoocafe.load, tmp_path / "missing.json")
    assert str(tmp_path) in refusal(zoocafe.load, tmp_path)
