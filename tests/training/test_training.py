"""Training for real, in miniature. These need the `train` extra."""

import dataclasses
import json
import signal
import subprocess
import sys

import numpy as np
import pytest

from zoocafe.bots.network import forward as network
from zoocafe.bots.network.weights import load_weights
from zoocafe.bots.registry import general_weights
from zoocafe.engine.definition import find_game
from zoocafe.simulation.batch import Batch

pytestmark = pytest.mark.slow
ZOOCAFE = [sys.executable, "-m", "zoocafe", "--lang", "en"]


def run(folder, *arguments):
    command = [*ZOOCAFE, *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)


@pytest.mark.parametrize("name", ["zoo", "cafe"])
def test_play_and_training_run_the_same_network(name):
    from zoocafe.training.model import forward

    weights = general_weights(find_game(name))
    games = Batch(weights.game, [weights.game.new_state(3, weights.options)], 1, seed=1)
    for _ in range(25):
        scores, values, _ = forward(weights.layers, weights.inputs.shape, games.observations)
        expected = np.concatenate([scores.ravel(), values.ravel()])
        found = network.run(weights.net, games.observations[0])
        assert np.asarray(found) == pytest.approx(expected, rel=1e-3, abs=1e-3)
        games.step(games.masks.argmax(1))


def test_the_number_of_threads_changes_nothing(monkeypatch):
    from zoocafe.training import trainer

    start, found = dataclasses.replace(general_weights(find_game("cafe")), steps=0), []
    for cores in (1, 3):
        monkeypatch.setattr(trainer, "available_cores", lambda cores=cores: cores)
        *_, last = trainer.train(start, 40_000, seed=1)
        found.append(last.net.tobytes())
    assert found[0] == found[1] != start.net.tobytes()


@pytest.mark.parametrize(("name", "rules"), [("zoo", "rounds = 1"), ("cafe", 'skills = "none"')])
def test_a_short_training_learns(tmp_path, name, rules):
    (tmp_path / "rules.toml").write_text(f'game = "{name}"\n{rules}\n')
    table = [name, "--players", "3", "--rules", "rules.toml", "--seed", "1"]

    def interval(steps):
        assert (
            run(tmp_path, "train", *table, "--steps", steps, "--out", f"{steps}.npz").returncode
            == 0
        )
        bots = f"{steps}.npz,random,random"
        arena = run(tmp_path, "arena", *table, "--bots", bots, "--games", "3000", "--json")
        return json.loads(arena.stdout)["bots"][0]["interval"]

    assert interval("600000")[0] > max(interval("1")[1], 1 / 3 + 0.1)


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_keeps_the_work_and_the_same_command_resumes(tmp_path):
    arguments = ["train", "cafe", "--start", "learned", "--against", "learned", "--steps"]
    path = tmp_path / "cafe-4.npz"
    with subprocess.Popen(
        [*ZOOCAFE, *arguments, "3000000"],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
    ) as training:
        next(line for line in training.stderr if b"Steps learned" in line)
        training.send_signal(signal.SIGINT)
        assert b"The same command resumes" in training.stderr.read()
    assert training.returncode == 130
    kept = load_weights(path).steps
    assert 0 < kept < 3_000_000
    assert f"Resuming from {kept:,} steps" in run(tmp_path, *arguments, str(kept + 1)).stderr
    assert load_weights(path).steps > kept

    before = path.read_bytes()
    refused = run(tmp_path, "train", "zoo", "--out", path.name)
    assert (refused.returncode, path.read_bytes()) == (2, before)
    assert "another game" in refused.stderr
