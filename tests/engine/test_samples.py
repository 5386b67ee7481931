"""`view.sample`: whole games that a seat can't tell from its own."""

import copy
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st
from inside import OPTIONS, TABLES, finished, positions, twin

import zoocafe


def all_views(game):
    return [game.view(seat) for seat in (*range(game.players), None)]


def check_sample(view, seed):
    sample = view.sample(seed)
    assert type(sample) is zoocafe.Game
    assert sample.view(view.seat) == view
    assert all_views(zoocafe.load(sample.to_record())) == all_views(sample)
    return sample


@pytest.mark.parametrize(("name", "players"), TABLES)
@given(data=st.data(), seed=st.integers(0, 2**32))
def test_a_sample_gives_the_same_view_and_replays_under_any_options(name, players, data, seed):
    stride = 17 if name == "zoo" else 2
    for game in positions(zoocafe.new(name, players, seed, data.draw(OPTIONS[name])), seed):
        if game.move_count % stride == seed % stride or game.result:
            views = all_views(game)
            check_sample(views[game.move_count % len(views)], seed)


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_a_sample_depends_on_the_view_and_the_seed_and_on_nothing_else(name, players):
    for game in positions(zoocafe.new(name, players, seed=2), 2):
        if game.move_count % 9 == 0:
            view, same = game.view(1), twin(game, 1, 5).view(1)
            record = view.sample(7).to_record()
            for equal in (view, same, copy.copy(view), pickle.loads(pickle.dumps(view))):
                assert equal.sample(7).to_record() == record


def test_every_hidden_thing_varies_in_every_round():
    game = zoocafe.new("zoo", 4, seed=1, options={"rounds": 3})
    while game.view(0).to_dict()["table"]["round"] < 2:
        game.pick(game.legal_picks()[-1])
    game.play(3, game.legal_moves(3)[0])
    samples = [check_sample(game.view(0), seed) for seed in (*range(9), None, None)]
    records = [sample.to_record() for sample in (game, *samples)]
    for number in range(3):
        assert len({str(record["deals"][number]) for record in records}) == len(records)
    assert len({record["moves"][-1] for record in records}) == len(records)
    assert len({str(record["deals"][2][0]) for record in records}) == len(records)


@pytest.mark.parametrize("name", ["zoo", "cafe"])
def test_a_sample_plays_on_to_an_end_that_its_seed_fixes_and_leaves_the_view_alone(name):
    game = zoocafe.new(name, seed=3)
    game.notes["names"] = ["a", "b", "c", "d"]
    view = game.view(2)
    one, other = (finished(view.sample(4), 1).to_record() for _ in range(2))
    assert one == other
    assert one.keys() == {*game.to_record(), "result"} - {"names"}
    assert view == game.view(2)


def test_a_view_holds_no_other_seats_secret_from_an_earlier_round():
    game = finished(zoocafe.new("zoo", seed=4), 4)
    other = twin(game, 0, 1)
    assert other.view(1) != game.view(1)
    assert pickle.dumps(other.view(0)._earlier) == pickle.dumps(game.view(0)._earlier)
