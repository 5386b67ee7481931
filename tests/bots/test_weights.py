"""Files of weights: those that ship, and those that people hand us."""

import json

import numpy as np
import pytest
from inside import TABLES

import zoocafe
from zoocafe.bots.network.weights import load_weights, shipped_weights
from zoocafe.bots.registry import plays_general, shipped_for
from zoocafe.engine.definition import GAMES, find_game
from zoocafe.games.cafe.rules.options import PRESELECTED


def shipped(name, players, **options):
    game = find_game(name)
    return shipped_for(game, players, game.options.read(options))


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_shipped_weights_say_how_they_were_made(name, players):
    weights = shipped(name, players)
    assert (weights.game.name, weights.players, weights.general) == (name, players, False)
    assert weights.commands[-1].startswith(f"zoocafe train {name} --players {players} ")


@pytest.mark.parametrize("players", [3, 4])
def test_the_table_that_the_browser_preselects_has_weights_of_its_own(players):
    weights = shipped("cafe", players, skills=PRESELECTED)
    assert (weights.players, weights.general) == (players, False)


def test_the_package_holds_under_five_megabytes_of_weights_and_no_training_state():
    paths = [path for game in GAMES.values() for path in game.network.weights.iterdir()]
    assert sum(path.stat().st_size for path in paths) < 5_000_000
    assert not any(weights.extras for game in GAMES.values() for weights in shipped_weights(game))


@pytest.mark.parametrize(("name", "other"), [("zoo", {"rounds": 1}), ("cafe", {"capacity": 3})])
def test_other_options_get_the_general_weights_and_say_so(name, other):
    game = find_game(name)
    assert shipped(name, 3, **other).general
    assert plays_general("expert", game, 3, game.options.read(other))
    assert not plays_general("expert", game, 3, game.options.read({}))
    assert not plays_general("search", game, 3, game.options.read(other))


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "My Café.NPZ"
    shipped("cafe", 4).save(path)
    return path


@pytest.mark.parametrize(("prefix", "alike"), [("", "learned"), ("Expert:30:", "expert:30")])
def test_a_file_of_weights_is_a_bots_name(path, prefix, alike):
    views = [zoocafe.new("cafe", seed=seed).view(0) for seed in range(20)]
    moves = [[zoocafe.bot(n, 1).choose(view) for view in views] for n in (f"{prefix}{path}", alike)]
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
    assert varied == {"open", "answer", "bid"}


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
        ({"header": {"game": "zoo"}}, "no option “capacity”"),
        ({"header": {"game": "zoo", "options": {}}}, "damaged"),
        ({"policy": np.zeros((3, 3))}, "damaged"),
        ({"values_bias": np.full(10, np.nan)}, "damaged"),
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
