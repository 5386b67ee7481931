import json

import pytest
from shell import CASES, record, refused, run

ZOO = record(CASES / "zoo-leader-locks.json")


def replay(folder, *records, flags=()):
    path = folder / "games.jsonl"
    path.write_text("".join(json.dumps(each) + "\n" for each in records), "utf-8")
    return run("replay", path, *flags)


def after(moves):
    return ZOO | {"moves": ZOO["moves"][:moves], "result": None}


def test_json_gives_a_line_for_each_record(tmp_path):
    cases = [record(path) for path in sorted(CASES.glob("*.json"))]
    ran = replay(tmp_path, *cases, after(9), flags=["--json"])
    assert [json.loads(line) for line in ran.out.splitlines()] == [
        *({"finished": True} | case["result"] for case in cases),
        {"finished": False, "scores": None, "winners": None},
    ]


@pytest.mark.parametrize("flags", [[], ["--seat", "2"]])
@pytest.mark.parametrize(("language", "ending"), [("en", "Result"), ("ja", "最終結果")])
def test_every_case_is_told_to_its_end(tmp_path, language, ending, flags):
    cases = [record(path) for path in CASES.glob("*.json")]
    ran = replay(tmp_path, *cases, flags=["--lang", language, *flags])
    assert (ran.code, ran.out.count(ending)) == (0, len(cases))


def test_all_eyes_see_every_hand_and_one_seat_only_its_own(tmp_path):
    def hands_shown(*flags):
        story = replay(tmp_path, after(3), flags=flags).out.replace(" ", "")
        return [
            any(f"{card}," in story for card in hand[:-1] if "panda" not in card)
            for hand in ZOO["deals"][0]
        ]

    assert hands_shown() == [True] * 4
    assert hands_shown("--seat", "１") == [False, True, False, False]


def test_an_unfinished_record_says_where_it_stops(tmp_path):
    seat = ZOO["moves"][9][0]
    assert f"stops after 9 moves, with seat {seat} to move" in replay(tmp_path, after(9)).out


def test_names_stay_text_and_namesakes_are_told_apart(tmp_path):
    story = replay(tmp_path, ZOO | {"Names": ["\x1b[2J[red]x", "search", "search", None]}).out
    assert "with ?[2J[red]x, search#1, search#2 and seat 3" in story
    assert "\nsearch#1 played" in story
    assert "\x1b" not in story


def test_a_broken_record_is_named_after_the_sound_ones_before_it(tmp_path):
    ran = replay(tmp_path, ZOO, ZOO | {"moves": ["0 play panda3"]}, flags=["--json"])
    assert (ran.code, ran.out.count("\n")) == (2, 1)
    assert "games.jsonl: line 2: move 1 (“0 play panda3”)" in ran.err


@pytest.mark.parametrize(("seat", "why"), [("4", "no seat 4"), ("-1", "no seat"), ("x", "--seat")])
def test_a_seat_must_be_at_the_table(seat, why):
    assert why in refused("replay", CASES / "zoo-leader-locks.json", "--seat", seat)


def test_a_name_that_a_table_accepts_is_told_as_it_is(tmp_path):
    names = ["👩\u200d👩\u200d👧", "می\u200cخ", "A\u00a0B", "🫩"][: ZOO["players"]]
    told = replay(tmp_path, ZOO | {"names": names}).out
    assert [name for name in names if name not in told] == []


def test_a_move_by_the_timer_is_marked(tmp_path):
    told = replay(tmp_path, ZOO | {"autoplayed": [{"move": 9, "cause": "timer"}]}).out
    seat = ZOO["moves"][8].split()[0]
    assert told.count("Time ran out") == 1
    assert f"a bot moves for seat {seat}" in told
