"""Numba is only for speed, and play needs no NumPy."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import zoocafe
from zoocafe.bots.network.forward import run
from zoocafe.bots.network.weights import shipped_weights
from zoocafe.coach import levels
from zoocafe.engine.definition import GAMES
from zoocafe.kernel import jit
from zoocafe.text.messages import Speaker

TESTS = Path(__file__).parents[1]
WITHOUT_NUMBA = "import sys; sys.modules['numba'] = sys.modules['llvmlite'] = None\n"


def python(program, *args, **environment):
    command = [sys.executable, "-c", program, *map(str, args)]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def pytest_without_numba(path, chosen):
    program = WITHOUT_NUMBA + "import pytest; sys.exit(pytest.main(sys.argv[1:]))"
    python(program, "-qx", "-p", "no:cacheprovider", TESTS / path, "-k", chosen)


def test_no_import_loads_the_compiler():
    program = """import sys, zoocafe
print("numpy" in sys.modules)
import zoocafe.server.launch
print("numba" in sys.modules, "llvmlite" in sys.modules)"""
    assert python(program).split() == ["False"] * 3


@pytest.mark.parametrize(
    "chosen",
    [
        "cafe-3 and (shown or learned)",
        pytest.param("shown or learned or search-cafe-3 or patient-zoo-3", marks=pytest.mark.slow),
        pytest.param("expert and (cafe or zoo-3)", marks=pytest.mark.slow),
    ],
)
def test_the_golden_games_without_numba(chosen):
    pytest_without_numba("pinned/test_golden_games.py", chosen)


@pytest.mark.slow
def test_the_server_without_numba():
    pytest_without_numba("server/test_server_lobby.py", "")


@jit.Kernel
def _outputs(table, net, observation):
    return run(net, observation)


def test_the_plain_network_agrees_to_the_last_bit():
    table, rng = zoocafe.new("cafe").view(None).table, np.random.default_rng(0)
    for weights in (weights for game in GAMES.values() for weights in shipped_weights(game)):
        size = len(bytes(weights.inputs.observation()))
        seen = (rng.integers(-1, 4, size) * (rng.random(size) < 0.3)).astype(np.int8)
        assert _outputs(table, weights.net, seen).tolist() == run(weights.net, seen).tolist()


def test_plain_tables_seat_smaller_searches_and_say_so(monkeypatch):
    table = (GAMES["zoo"], 4, GAMES["zoo"].options.read({}))
    monkeypatch.setattr(jit, "backend", None)
    bots = ("novice", "search", "Search:9000", "search:5", "learned", "expert", "expert:my.npz")
    seated = ("novice", "search:60", "search:60", "search:5", "learned", "expert:12", bots[-1])
    assert tuple(map(levels.playing, bots)) == seated
    assert levels.notice("learned", *table) is None
    for language in ("en", "ja"):
        said = Speaker(language).say(levels.notice("expert", *table))
        assert "Numba" in said
        assert "expert:12" in said
    assert zoocafe.bot("expert").spec.playouts == 600


# Numba itself needs NumPy, so here it is kept from all of zoocafe but kernel/numba.
WITHOUT_NUMPY = """
import builtins, dataclasses, importlib, pathlib, sys

def refusing(real):
    def guarded(name, *args, **kwargs):
        caller = sys._getframe(1).f_globals.get("__name__", "")
        if caller.startswith("zoocafe") and ".numba" not in caller:
            assert name.partition(".")[0] != "numpy", f"{caller} imports NumPy"
        return real(name, *args, **kwargs)
    return guarded

builtins.__import__ = refusing(builtins.__import__)
importlib.import_module = refusing(importlib.import_module)

import zoocafe
from zoocafe.coach.advice import hint
from zoocafe.coach.review import review
from zoocafe.engine.definition import GAMES
from zoocafe.formats import rules_file

name, folder = sys.argv[1:]
network = GAMES[name].network._replace(weights=pathlib.Path(folder))
object.__setattr__(GAMES[name], "network", network)
game = zoocafe.new(name, 4, seed=1)
bots = [zoocafe.bot(bot, seed=1) for bot in ("novice", "search:9", "learned", "expert:9")]
hint(game.view(game.to_move[0]), playouts=1).to_dict()
while game.to_move:
    view = game.view(game.to_move[0])
    view.to_dict()
    game.play(view.seat, bots[view.seat].choose(view))
review(zoocafe.load(game.to_record()), 0, playouts=1)
print(game.moves())
"""


@pytest.mark.parametrize("name", ["cafe", pytest.param("zoo", marks=pytest.mark.slow)])
def test_play_and_the_coach_need_no_numpy(name, tmp_path):
    for number, weights in enumerate(shipped_weights(GAMES[name])):
        (tmp_path / f"{number}.net").write_bytes(weights.packed())
    game = zoocafe.new(name, 4, seed=1)
    bots = [zoocafe.bot(bot, seed=1) for bot in ("novice", "search:9", "learned", "expert:9")]
    while game.to_move:
        game.play(game.to_move[0], bots[game.to_move[0]].choose(game.view(game.to_move[0])))
    assert python(WITHOUT_NUMPY, name, tmp_path).strip() == str(game.moves())
