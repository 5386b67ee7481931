"""`zoocafe tune`, in miniature. It needs the `tune` extra."""

import shutil
from pathlib import Path

import pytest
from shell import record, refused, run

from zoocafe.engine.definition import find_game
from zoocafe.formats.rules_file import read_rules

pytestmark = pytest.mark.slow
RELEASED = Path(__file__).parents[1] / "released" / "1" / "tune.json"


def test_a_search_leaves_rules_files_and_a_page_and_is_not_run_twice(tmp_path):
    tune = ["tune", "cafe", "--vary", "Skills", "--players", 3, "--out", tmp_path]
    tune += ["--trials", 4, "--rounds", 2, "--games", 20, "--steps", 1]
    assert "best-3.toml scores" in run(*tune).out
    cafe, journal = find_game("cafe"), record(tmp_path / "tune.json")
    best = read_rules(tmp_path / "best-1.toml", cafe)
    assert best.to_dict() in [entry["options"] for entry in journal["confirmed"][1:]]
    assert best.capacity == cafe.options().capacity
    assert "Fair seats" in (tmp_path / "summary.html").read_text("utf-8")

    assert run(*tune, "--lang", "ja").code == 0
    assert record(tmp_path / "tune.json") == journal
    assert "席による有利不利がない" in (tmp_path / "summary.html").read_text("utf-8")
    assert "--seed" in refused(*tune, "--seed", 1)
    assert "overwrite" in refused(*tune, "--rules", tmp_path / "best-1.toml")


def test_stated_goals_replace_the_usual_aims(tmp_path):
    tune = ["tune", "cafe", "--changes", 1, "--goal", "no_points=:20", "--players", 3]
    run(*tune, "--trials", 4, "--rounds", 2, "--games", 20, "--steps", 1, "--out", tmp_path)
    assert record(tmp_path / "tune.json")["confirmed"][0]["rounds"][0]["3"].keys() == {"no_points"}
    assert "Goal: 0 to 20" in (tmp_path / "summary.html").read_text("utf-8")


def test_a_search_from_the_first_release_is_summed_up_as_it_was(tmp_path):
    shutil.copy(RELEASED, tmp_path)
    tune = ["tune", "cafe", "--players", 3, "--out", tmp_path]
    said = run(*tune, "--trials", 4, "--rounds", 2, "--games", 20, "--steps", 1).out
    assert "The starting rules score 82.0 ± 33.1" in said
    assert record(tmp_path / "tune.json")["trials"] == record(RELEASED)["trials"]


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--vary", "skils"], "“skills”"),
        (["--rounds", 1], "--rounds"),
        (["--changes", -1], "--changes"),
        (["--goal", "seat@4=22:28", "--players", 3], "--goal"),
    ],
)
def test_a_bad_flag_is_refused_before_any_folder_is_made(tmp_path, flags, complaint):
    assert complaint in refused("tune", "cafe", "--out", tmp_path / "new", *flags)
    assert not (tmp_path / "new").exists()
