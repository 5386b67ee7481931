"""`zoocafe export`."""

import json
from pathlib import Path

import numpy as np
import pytest
from inside import finished
from samples import SAVINGS
from shell import refused, run

import zoocafe

RELEASED = Path(__file__).parents[1] / "released" / "2"


def played(name, seed, **notes):
    return finished(zoocafe.new(name, 3, seed), seed).to_record() | notes


def lines_of(*records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


@pytest.fixture
def export(tmp_path):
    def exported(name, content, *flags):
        path, out = tmp_path / "games.jsonl", tmp_path / "arrays.npz"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        ran = run("export", name, path, "--out", out, *flags)
        assert ran.code == 0, ran
        with np.load(out) as arrays:
            return dict(arrays), ran

    return exported


def same(one, other):
    return one.keys() == other.keys() and all(np.array_equal(one[k], other[k]) for k in one)


@pytest.mark.parametrize("name", ["zoo", "cafe"])
def test_the_rows_play_the_games_again(export, name):
    records = []
    for seed in range(2):
        game, bot = zoocafe.new(name, 3 + seed, seed), zoocafe.bot("random", seed)
        while game.to_move:
            game.play(game.to_move[0], bot.choose(game.view(game.to_move[0])))
        records.append(game.to_record())
    arrays, _ = export(name, lines_of(*records))
    for number, record in enumerate(records):
        game = zoocafe.load(record | {"moves": [], "result": None})
        rows = iter(np.flatnonzero(arrays["games"] == number))
        while legal := game.legal_picks():
            if len(legal) > 1:
                row, seat = next(rows), game.to_move[0]
                seen, mask = game.view(seat).observe(game.picks)
                assert (arrays["observations"][row] == seen).all()
                assert (arrays["masks"][row] == mask).all()
                assert arrays["seats"][row] == seat
                assert arrays["scores"][row] == record["result"]["scores"][seat]
                assert (arrays["outcomes"][row] > 0) == (seat in record["result"]["winners"])
                legal = [arrays["picks"][row]]
            game.pick(legal[0])
        assert (game.to_record(), next(rows, None)) == (record, None)


def test_only_a_named_players_own_picks_are_taken_and_the_rest_is_counted(export):
    record = played("cafe", 1, names=["あき", "learned", "Ben"])
    own = [number for number, move in enumerate(record["moves"], 1) if move[0] == "0"]
    timed_out = record | {"autoplayed": [{"move": own[0], "cause": "timer"}]}
    others = played("zoo", 1), played("cafe", 2), zoocafe.new("cafe").to_record()
    arrays, ran = export("cafe", lines_of(record, *others, timed_out), "--name", "アキ")
    assert set(arrays["seats"]) == {0}
    whole, less = np.bincount(arrays["games"])
    assert whole == less + 1
    assert "1 of another game, 1 in which no such player chose, 1 unfinished" in ran.err


@pytest.mark.parametrize("saved", SAVINGS)
def test_a_file_as_people_save_it_gives_the_same_games_and_arrays(export, tmp_path, saved):
    records = [played("cafe", seed, names=["あき", "はると", "ゆい"]) for seed in range(2)]
    assert same(export("cafe", lines_of(*records))[0], export("cafe", saved(lines_of(*records)))[0])
    assert [game.to_record() for game in zoocafe.load_all(tmp_path / "games.jsonl")] == records


def test_the_format_stays_as_it_was_released(export):
    with np.load(RELEASED / "export.npz") as released:
        assert same(export("cafe", (RELEASED / "export.jsonl").read_bytes())[0], dict(released))


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["zoo"], "nothing to export (records left out: 1 of another game)"),
        (["cafe", "missing.json"], "missing.json: no such file"),
        (["cafe", "--version", 9], "version must be one of"),
        (["cafe", "--out", "."], "this is a folder"),
    ],
)
def test_a_refusal_leaves_the_old_file_alone(tmp_path, arguments, why):
    out = tmp_path / "arrays.npz"
    out.write_text("precious")
    game, *more = arguments
    assert why in refused("export", game, RELEASED / "export.jsonl", "--out", out, *more)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]
