"""The researcher's examples run as their own text says."""

import json
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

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
