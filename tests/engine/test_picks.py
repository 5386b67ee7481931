"""Games and views, one pick at a time."""

import copy
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from inside import OPTIONS, TABLES
from samples import refusal

import zoocafe
from zoocafe.games.zoo.rules.cards import CARDS


def moves_by_picks(view, picks=()):
    _, mask = view.observe(picks)
    if not mask.any():
        return {view.move_of(picks)}
    return {move for pick in np.flatnonzero(mask) for move in moves_by_picks(view, (*picks, pick))}


@pytest.mark.parametrize(("name", "players"), TABLES)
@given(data=st.data(), seed=st.integers(0, 2**32))
def test_a_game_by_picks_is_the_game_by_moves(name, players, data, seed):
    game, rng = zoocafe.new(name, players, seed, data.draw(OPTIONS[name])), random.Random(seed)
    by_moves = copy.copy(game)
    while game.legal_picks():
        view, picks = game.view(game.to_move[0]), []
        while not picks or game.picks:
            assert game.picks == tuple(picks)
            picks.append(rng.choice(game.legal_picks()))
            game.pick(picks[-1])
        by_moves.play(view.seat, view.move_of(picks))
        assert game.view(view.seat) == by_moves.view(view.seat)
    assert game.result
    assert game.to_record() == by_moves.to_record()


@pytest.mark.parametrize(("name", "options"), [("zoo", {"discards": 2}), ("cafe", None)])
def test_the_masks_lead_to_every_legal_move_and_to_no_other(name, options):
    game, bot = zoocafe.new(name, 4, 1, options), zoocafe.bot("random", 1)
    while game.to_move:
        view = game.view(game.to_move[-1])
        assert moves_by_picks(view) == set(view.legal_moves())
        game.play(view.seat, bot.choose(view))


def test_a_whole_move_or_an_idle_seat_has_an_empty_mask_and_the_plain_observation():
    game = zoocafe.new("zoo", seed=1, first=0)
    while len(game.to_move) > 1 or game.to_move[0]:
        game.pick(game.legal_picks()[0])
    plain, _ = game.view(0).observe()
    seen, mask = game.view(0).observe(np.array(game.legal_picks()[:1]))
    assert (seen.tolist(), mask.any()) == (plain.tolist(), False)
    seen, mask = game.view(1).observe()
    assert (seen.any(), seen.dtype, mask.any(), mask.dtype) == (True, np.int8, False, np.bool_)


@pytest.mark.parametrize("bad", [-1, 64, 96, 2**70, None, "3", 1.0])
def test_a_pick_that_is_not_open_is_refused_and_changes_nothing(bad):
    game = zoocafe.new("zoo", seed=1)
    game.pick(np.int8(first := game.legal_picks()[0]))
    before, view = (game.picks, game.legal_picks()), game.view(0)
    for pick in (bad, first):
        assert "is not legal now (legal picks: " in refusal(game.pick, pick)
        assert refusal(view.observe, [first, pick]) == refusal(game.pick, pick)
        assert refusal(view.move_of, [first, pick]) == refusal(game.pick, pick)
    assert (game.picks, game.legal_picks()) == before


def test_what_is_no_whole_move_of_this_seat_says_why():
    game = zoocafe.new("zoo", seed=1)
    assert "needs another pick" in refusal(game.view(0).move_of, game.legal_picks()[:2])
    assert "spectator" in refusal(game.view(None).observe)
    assert "version must be" in refusal(game.view(0).observe, (), 99)
    game.play(0, game.legal_moves(0)[0])
    assert "no move to make" in refusal(game.view(0).move_of, [])


def test_a_half_made_move_is_in_no_view_and_play_drops_it():
    game, untouched = (zoocafe.new("zoo", seed=1) for _ in range(2))
    game.pick(game.legal_picks()[0])
    assert (game.view(0), game.to_record()) == (untouched.view(0), untouched.to_record())
    game.play(2, game.legal_moves(2)[0])
    assert (game.picks, game.legal_picks()) == ((), untouched.legal_picks())


def test_a_round_too_long_for_the_journal_and_the_log_loses_nothing():
    record = zoocafe.new("zoo", 4, 1, {"rounds": 1, "discards": 1, "enclosures": 2}).to_record()
    # Dealt in order, few seats can follow suit, and so the zoos never stop passing columns on.
    record["deals"] = [[CARDS[seat * 15 :][:15] for seat in range(4)]]
    game, steppers = zoocafe.load(record), set()
    while legal := game.legal_picks():
        steppers.add(game._stepper)
        cards = [pick for pick in legal if pick < 64]
        game.pick((cards or legal)[-(len(legal) % 2)])
    assert len(steppers) > 1
    replayed = zoocafe.load(game.to_record())
    assert replayed.result == game.result
    assert replayed.view(1) == game.view(1) == game.view(1).sample(1).view(1)
