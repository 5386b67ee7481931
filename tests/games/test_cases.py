"""Finished games, each named for a ruling that it passes through."""

import json
from pathlib import Path

import pytest

import zoocafe

CASES = sorted(Path(__file__).parents[1].glob("cases/**/*.json"))


def test_all_the_cases_are_found():
    assert len(CASES) == 18


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_the_moves_give_the_result_and_the_same_record(path):
    record = json.loads(path.read_text("utf-8"))
    game = zoocafe.load({key: value for key, value in record.items() if key != "result"})
    assert game.to_record() == record
