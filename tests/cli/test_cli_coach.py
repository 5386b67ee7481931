"""Levels, hints, reviews and second tries in the terminal."""

import json
import re

import pytest
from shell import record, refused, run

import zoocafe


@pytest.fixture
def lost(tmp_path, thrown_away):
    path = tmp_path / "lost game.json"
    path.write_text(json.dumps(thrown_away.record))
    return path


def test_a_level_seats_its_bot_and_says_what_it_is_like(save):
    out = run("play", "cafe", "--level", "1", "--save", save).out
    assert "Momo (Beginner)" in out
    assert "Beginner: Follows rules of thumb" in out
    assert record(save)["terminal"]["bots"] == ["novice"] * 3


def test_a_bot_that_was_not_trained_for_the_rules_says_so(tmp_path):
    (rules := tmp_path / "rules.toml").write_text('game = "cafe"\ncapacity = 2')
    assert "not trained" in run("play", "cafe", "--level", "advanced", "--rules", rules).out
    assert "not trained" not in run("play", "cafe", "--level", "advanced").out


def test_a_hint_comes_only_on_request_and_its_letter_makes_the_move(save):
    flags = ("cafe", "--seed", 3, "--level", 1, "--save", save)
    assert "%" not in run("play", *flags, typed="b").out
    out = run("play", "--resume", save, typed="ヒント\nＢ").out
    (move,) = (move for move in record(save)["moves"] if move.startswith("0 "))
    assert re.findall(r"\[([abc])\] +\d+%", out) == ["a", "b", "c"]
    assert (
        re.search(r"\[b\] +\d+% +Open with (\w+ \d)", out)[1] in re.search("You opened.*", out)[0]
    )
    assert move.startswith("0 open")


def test_a_review_shows_the_costliest_decision_and_how_to_try_it_again(lost, thrown_away, save):
    ran = run("review", lost, "--seat", thrown_away.seat)
    number = thrown_away.number
    assert f"1. Blunder: The skills (move {number}), −100%" in ran.out
    assert re.search(r"Played: +0% +Use .*Better: 100% +Use ", ran.out, re.DOTALL)
    assert re.search(r"Why: +If you use .* your skills ", " ".join(ran.out.split()))
    assert re.search(r"Your lesson\nUsing skills: .*#/puzzles/cafe/skill", ran.out, re.DOTALL)
    assert re.search(r"^  0% \|.* 1$", ran.out, re.MULTILINE)
    assert f"play --resume '{lost}' --at {number}\n" in ran.out
    assert ran.err.endswith("Reviewing 100 / 100\n")

    run("play", "--resume", lost, "--at", number, "--save", save)
    out = run("play", "--resume", save, typed=thrown_away.winning_move).out
    assert zoocafe.load(save).result.winners == (thrown_away.seat,)
    assert f"--seat {thrown_away.seat}\n" in out
    assert record(lost) == thrown_away.record


def test_json_has_a_line_for_each_record(tmp_path, thrown_away):
    begun = {key: value for key, value in thrown_away.record.items() if key != "result"}
    lines = (json.dumps(begun | {"moves": begun["moves"][:count]}) for count in (0, 3))
    (path := tmp_path / "games.jsonl").write_text("\n".join(lines))
    empty, short = map(json.loads, run("review", path, "--seat", 1, "--json").out.splitlines())
    assert (empty["format"], empty["decisions"], empty["outcome"]) == (1, [], None)
    (decision,) = short["decisions"]
    assert begun["moves"][decision["number"] - 1] == f"1 {decision['played']['move']}"
    assert "Starts your stake at" in decision["played"]["reason"]
    assert "まだ1手も" in run("review", path, "--seat", 1, "--lang", "ja").out


def test_bad_input_is_refused_with_its_cause(lost):
    assert "--seat 0" in refused("review", lost)
    assert "from 0 to 2" in refused("review", lost, "--seat", 3)
    assert "missing.json" in refused("review", "missing.json", "--seat", 0)
    assert "4 (Expert)" in refused("play", "zoo", "--level", "5")
    assert "only one" in refused("play", "zoo", "--level", "1", "--bots", "search")
    assert "--resume FILE" in refused("play", "zoo", "--at", "1")
    assert "no move 999" in refused("play", "--resume", lost, "--at", "999")
