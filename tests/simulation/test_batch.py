"""Stepping many games at once, a pick at a time."""

import pickle

import numpy as np
import pytest
from inside import TABLES
from samples import refusal

import zoocafe
from zoocafe.engine.definition import find_game
from zoocafe.engine.game import keyed_game
from zoocafe.engine.moves import choices
from zoocafe.engine.notation import row_of
from zoocafe.engine.picks import nth_pick, size
from zoocafe.games.zoo.rules.state import HOUSE, LOCK
from zoocafe.kernel.jit import Kernel
from zoocafe.kernel.sets import EMPTY, NONE, items, members
from zoocafe.kernel.streams import branch, key_of
from zoocafe.simulation.batch import Batch, bar


def random_picks(batch, rng):
    return (batch.masks * (1 + rng.random(batch.masks.shape))).argmax(axis=1)


@Kernel
def _open_pick(table, me, move, index):
    picks = choices(table, me, move)
    return nth_pick(picks, index) if index < size(picks) else NONE


def replayed(game, chosen):
    """Play a game out, given as (seat, pick) only the picks that were a choice."""
    while game.to_move:
        view, move = game.view(game.to_move[0]), EMPTY
        while (pick := _open_pick(view.table, view.me, move, 0)) != NONE:
            if _open_pick(view.table, view.me, move, 1) != NONE:
                seat, pick = next(chosen)
                assert seat == view.seat
            move = row_of([*items(move), int(pick)])
        game.play_picks(view.seat, move)
    return game


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_a_batch_plays_the_same_games_as_the_library(name, players):
    definition, rng = find_game(name), np.random.default_rng(1)
    batch = zoocafe.batch(name, players, size=6, seed=5)
    chosen, shares = [[] for _ in range(6)], {}
    while len(shares) < 6:
        picks = random_picks(batch, rng)
        for made, seat, pick in zip(chosen, batch.seats, picks, strict=True):
            made.append((seat, pick))
        rewards, finished = batch.step(picks)
        for index in np.flatnonzero(finished):
            shares.setdefault(index, rewards[index])
    for index, made in enumerate(chosen):
        key = branch(key_of(5, "deals"), index)
        game = keyed_game(definition, players, definition.options.read({}), key)
        winners = replayed(game, iter(made))._table.winners
        assert list(members(winners)) == np.flatnonzero(shares[index]).tolist()
        assert shares[index].sum() == pytest.approx(1)


def test_a_barred_seat_is_never_offered_those_picks():
    zoo, rng = find_game("zoo"), np.random.default_rng(1)
    start = zoo.new_state(4, zoo.options.read({}))
    bar(start, 2, range(LOCK, HOUSE))
    batch, offered_a_lock = Batch(zoo, [start], size=40, seed=1), set()
    for _ in range(200):
        offered_a_lock |= set(batch.seats[batch.masks[:, LOCK:HOUSE].any(axis=1)])
        batch.step(random_picks(batch, rng))
    assert offered_a_lock == {0, 1, 3}


@pytest.mark.parametrize("bad", [-1, LOCK, 10**9])
def test_one_bad_pick_stops_the_whole_step(bad):
    batch = zoocafe.batch("zoo", size=40, seed=1)
    masks = batch.masks
    picks = masks.argmax(axis=1)
    picks[7] = bad
    with pytest.raises(ValueError, match="game 7"):
        batch.step(picks)
    assert (batch.masks == masks).all()


@pytest.mark.parametrize(
    ("name", "options", "is_newest"), [("zoo", None, False), ("cafe", "second-draft", True)]
)
def test_a_view_shows_what_a_batch_does(name, options, is_newest):
    definition, rng = find_game(name), np.random.default_rng(1)
    version = definition.network.version if is_newest else 1
    batch = zoocafe.batch(name, 4, 1, 5, options, version)
    game = keyed_game(
        definition, 4, definition.options.read(options), branch(key_of(5, "deals"), 0)
    )
    while legal := game.legal_picks():
        if len(legal) > 1:
            seen, mask = game.view(game.to_move[0]).observe(game.picks, version)
            assert seen.tolist() == batch.observations[0].tolist()
            assert mask.tolist() == batch.masks[0].tolist()
            batch.step(legal := random_picks(batch, rng))
        game.pick(legal[0])


def shares_of(batch, steps):
    rng, won, asked = np.random.default_rng(1), 0, set()
    for _ in range(steps):
        asked |= set(batch.seats)
        won += batch.step(random_picks(batch, rng))[0].sum(axis=0)
    return won / won.sum(), asked


@pytest.mark.parametrize("bot", ["novice", pytest.param("learned", marks=pytest.mark.slow)])
def test_our_bots_play_their_seats_unasked_and_a_seed_or_a_copy_repeats_them(bot):
    def seated():
        return zoocafe.batch("cafe", size=200, seed=1, bots=[None, bot, "random", None])

    shares, asked = shares_of(seated(), 60)
    assert asked == {0, 3}
    assert shares[1] > 0.35 > shares[2] > 0.1
    for again in (seated(), pickle.loads(pickle.dumps(seated()))):
        assert shares_of(again, 60)[0].tolist() == shares.tolist()


@pytest.mark.parametrize(
    ("bots", "why"),
    [
        ("novice", "must be a list of 3"),
        ([None, "novice"], "must be a list of 3"),
        (["novice"] * 3, "None for at least one seat"),
        ([None, "novise", None], "did you mean “novice”?"),
        ([None, "my_bot:MyBot", None], "there is no bot called"),
        ([None, "missing.npz", None], "no such file"),
    ],
)
def test_bots_that_cannot_be_seated_are_refused(bots, why):
    assert why in refusal(lambda: zoocafe.batch("cafe", 3, bots=bots))
