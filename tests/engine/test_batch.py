"""Stepping many games at once, a pick at a time."""

import numpy as np
import pytest
from inside import TABLES

from zoocafe.core.batch import Batch
from zoocafe.core.chance import branch, key_of
from zoocafe.core.game import keyed_game
from zoocafe.core.notation import row_of
from zoocafe.core.protocol import find_game
from zoocafe.core.view import moves_of
from zoocafe.games.zoo.state import HOUSE, LOCK


def random_picks(batch, luck):
    return (batch.masks * (1 + luck.random(batch.masks.shape))).argmax(axis=1)


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_a_batch_plays_the_same_games_as_the_library(name, players):
    definition, luck = find_game(name), np.random.default_rng(1)
    options = definition.options.read({})
    batch = Batch(definition, players, options, size=6, seed=5)
    keys = [branch(key_of(5, "deals"), index) for index in range(6)]
    games = [keyed_game(definition, players, options, key) for key in keys]
    drafts = [[] for _ in games]
    while (batch.seats >= 0).any():
        picks = random_picks(batch, luck)
        for game, draft, seat, pick in zip(games, drafts, batch.seats, picks, strict=True):
            if seat >= 0:
                draft.append(int(pick))
                view = game.view(seat)
                move = row_of(
                    sorted(draft) if view.table.phase in definition.notation.unordered else draft
                )
                if move in moves_of(definition, view.table, view.me):
                    game.play_picks(seat, move)
                    draft.clear()
        batch.step(picks)
    assert all(game.result for game in games)
    assert [bytes(batch.state(i).table) for i in range(6)] == [bytes(g._table) for g in games]


def zoo_batch(**more):
    zoo = find_game("zoo")
    return Batch(zoo, 4, zoo.options.read({"rounds": 1}), size=40, seed=1, **more)


def test_a_barred_seat_is_never_offered_those_picks():
    batch, luck = zoo_batch(barred={2: range(LOCK, HOUSE)}), np.random.default_rng(1)
    offered_a_lock = set()
    while (batch.seats >= 0).any():
        offered_a_lock |= set(batch.seats[batch.masks[:, LOCK:HOUSE].any(axis=1)])
        batch.step(random_picks(batch, luck))
    assert offered_a_lock == {0, 1, 3}


@pytest.mark.parametrize("bad", [-1, LOCK, 10**9])
def test_one_bad_pick_stops_the_whole_step(bad):
    batch = zoo_batch()
    masks = batch.masks
    picks = masks.argmax(axis=1)
    picks[7] = bad
    with pytest.raises(ValueError, match="game 7"):
        batch.step(picks)
    assert (batch.masks == masks).all()
