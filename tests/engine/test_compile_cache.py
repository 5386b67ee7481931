"""A stale cache can't run a game's old rules."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = """
import coin, zoocafe
from numba.core import event
with event.install_recorder("numba:compile") as compiles:
    game = zoocafe.new("coin", players=3, seed=1)
    move = zoocafe.bot("search").choose(game.view(0))
side = game.view(0).to_dict()["mine"]["hand"][0][:-1]
print("own side" if side in move else "other side", "compiled" if compiles.buffer else "cached")
"""


@pytest.mark.slow
def test_an_edit_to_the_rules_reaches_a_cached_search(tmp_path):
    rules = shutil.copytree(Path(__file__).with_name("coin"), tmp_path / "coin") / "__init__.py"
    cache = tmp_path / "cache"
    environment = os.environ | {"ZOOCAFE_CACHE": str(cache), "PYTHONDONTWRITEBYTECODE": "1"}

    def run():
        command = [sys.executable, "-c", SCRIPT]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).strip()

    assert run() == "own side compiled"
    assert run() == "own side cached"

    # The same size and time of change, so that only the text itself can give the edit away.
    before = rules.stat()
    rules.write_text(rules.read_text().replace("RIGHT_CALL = +1", "RIGHT_CALL = -1"))
    os.utime(rules, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert run() == "other side compiled"

    for path in cache.rglob("*shuffle_round*.nbc"):
        path.write_bytes(path.read_bytes()[:100])
    assert run() == "other side compiled"
