"""Listing and mining puzzles in the terminal."""

import json
import re

from shell import refused, run

import zoocafe


def test_puzzles_are_unfinished_records_that_name_a_seat_its_right_moves_and_a_theme():
    lines = run("puzzles", "cafe", "--json").out.splitlines()
    assert len(lines) >= 200
    for line in lines[::20]:
        game, puzzle = zoocafe.load(record := json.loads(line)), record["puzzle"]
        assert game.result is None
        assert set() < set(puzzle["best"]) < set(game.legal_moves(puzzle["seat"]))
        assert puzzle["theme"] in game.definition.tool("causes").THEMES
    assert re.search(r"同意か拒否か +\d+ +\d+ +\d+", run("puzzles", "cafe", "--lang", "ja").out)


def test_bad_input_is_refused_before_any_mining(tmp_path):
    (file := tmp_path / "notes.txt").touch()
    assert "chess" in refused("puzzles", "chess")
    assert "--mine" in refused("puzzles", "zoo", "--mine", "0")
    assert "notes.txt" in refused("puzzles", "zoo", "--mine", "9", "--out", file / "new.jsonl")
