"""Files of weights: those that ship, and those that people hand us."""

import json

import numpy as np
import pytest
from inside import TABLES

import zoocafe
from zoocafe.bots.weights import load_weights, shipped_weights
from zoocafe.core.protocol import find_game


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_shipped_weights_say_how_they_were_made(name, players):
    weights = shipped_weights(find_game(name), players)
    assert (weights.game.name, weights.players) == (name, players)
    assert weights.options == weights.game.options.read(None)
    assert weights.commands[-1].startswith(f"zoocafe train {name} --players {players} ")


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "My Café.NPZ"
    shipped_weights(find_game("cafe"), 4).save(path)
    return path


def test_a_file_of_weights_is_a_bots_name(path):
    view = zoocafe.new("cafe", seed=1).view(0)
    moves = [
        [zoocafe.bot(n, seed).choose(view) for seed in range(30)] for n in (str(path), "learned")
    ]
    assert moves[0] == moves[1]
    with pytest.raises(ValueError, match="for “cafe”, not “zoo”"):
        zoocafe.bot(str(path)).choose(zoocafe.new("zoo").view(0))


def test_the_network_mixes_its_sealed_choices_and_no_others():
    varied = set()
    for seed in range(10):
        game = zoocafe.new("cafe", seed=seed)
        while game.to_move:
            view = game.view(game.to_move[0])
            moves = {zoocafe.bot("learned", luck).choose(view) for luck in range(8)}
            varied |= {view.to_dict()["phase"]} if len(moves) > 1 else set()
            game.play(view.seat, min(moves))
    assert varied - {"bid"} == {"open", "answer"}  # These weights are sure of their bids.


def rewrite(path, header=(), **layers):
    with np.load(path) as file:
        arrays = dict(file)
    text = json.dumps(json.loads(arrays["header"].tobytes()) | dict(header))
    with path.open("wb") as file:
        np.savez_compressed(
            file, **arrays | layers | {"header": np.frombuffer(text.encode(), "u1")}
        )


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"header": {"format": 2}}, "newer than this zoocafe"),
        ({"header": {"inputs": 99}}, "inputs that this zoocafe doesn’t have"),
        ({"header": {"game": "zoo"}}, "damaged"),
        ({"policy": np.zeros((3, 3))}, "damaged"),
        ({"values_bias": np.array([np.nan, 0])}, "damaged"),
        ({"values_bias": np.array([print, print])}, "damaged"),
        ({"padding": np.zeros(70_000_000, "u1")}, "too large"),
    ],
)
def test_a_bad_file_is_refused_before_compiled_code_sees_it(path, change, complaint):
    rewrite(path, **change)
    with pytest.raises(zoocafe.Problem, match=complaint):
        load_weights(path)


def test_a_cut_or_missing_file_is_refused(path):
    path.write_bytes(path.read_bytes()[:5000])
    with pytest.raises(zoocafe.Problem, match="damaged"):
        zoocafe.bot(str(path))
    with pytest.raises(zoocafe.Problem, match="no such file"):
        zoocafe.bot(str(path.with_name("none.npz")))
