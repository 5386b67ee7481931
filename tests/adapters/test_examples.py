"""The researcher's examples run as their own text says."""

import json
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import zoocafe

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(
    "name", ["batched", "pettingzoo_env", pytest.param("openspiel_ismcts", marks=pytest.mark.slow)]
)
def test_an_example_plays_to_the_end(name, capsys):
    runpy.run_path(str(EXAMPLES / f"{name}.py"), run_name="__main__")
    assert capsys.readouterr().out.startswith("Finished")


def test_the_example_bot_is_ten_lines_and_plays_in_the_arena():
    _, heading, code = (EXAMPLES / "my_bot.py").read_text("utf-8").split('"""', 2)
    assert len(code.strip().splitlines()) <= 10
    command = [sys.executable, "-m", *heading.strip().splitlines()[-1].split(), "--json"]
    standings = json.loads(subprocess.check_output(command, cwd=EXAMPLES))
    assert (standings["games"], standings["bots"][0]["name"]) == (100, "my_bot:MyBot")


LEARNERS = pytest.mark.parametrize("name", ["determinized_search", "policy_gradient"])


@LEARNERS
def test_an_example_uses_only_the_names_that_the_library_page_lists(name):
    page = (EXAMPLES.parent / "docs" / "library.md").read_text("utf-8")
    page += (EXAMPLES.parent / "docs" / "research.md").read_text("utf-8")
    source = (EXAMPLES / f"{name}.py").read_text("utf-8")
    used = set(re.findall(r"\b(?:zoocafe|view|games?|world)\.(\w+)", source))
    assert "from zoocafe" not in source
    assert used
    assert [word for word in used if not re.search(rf"`(\w+\.)?{word}\b", page)] == []


def test_the_search_and_the_policy_each_play_a_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    policy = runpy.run_path(str(EXAMPLES / "policy_gradient.py"))
    np.save("policy.npy", policy["train"](updates=2, size=16))
    search = runpy.run_path(str(EXAMPLES / "determinized_search.py"))["Bot"](seed=1)
    game, bots = zoocafe.new("cafe", seed=1), [search.choose, *[policy["choose"]] * 3]
    while game.to_move:
        game.play(seat := game.to_move[0], bots[seat](game.view(seat)))
    assert game.result
    assert np.load("policy.npy").any()


@pytest.mark.slow
@LEARNERS
def test_an_example_beats_novice_by_its_own_commands(name, tmp_path):
    source = Path(shutil.copy(EXAMPLES / f"{name}.py", tmp_path)).read_text("utf-8")
    *steps, arena = source.split('"""')[1].partition("run:")[2].strip().splitlines()
    for step in steps:
        subprocess.run([sys.executable, *step.split()[1:]], cwd=tmp_path, check=True)
    command = [sys.executable, "-m", *arena.split(), "--json"]
    ours, *_ = json.loads(subprocess.check_output(command, cwd=tmp_path))["bots"]
    assert ours["interval"][0] > 1 / 4
