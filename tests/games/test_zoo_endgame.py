"""The endgame's fields of Zoo Stock's observation 2."""

import copy

import numpy as np
import pytest
from inside import positions, twin

import zoocafe
from zoocafe.engine.definition import find_game
from zoocafe.games.zoo.ai.features import action_index

LAYOUT = np.dtype(find_game("zoo").network.observation)


def seen_by(game, seat):
    return game.view(seat).observe(version=2)[0].view(LAYOUT)[0]


@pytest.mark.parametrize(("lock", "tricks"), [(True, 5), (False, 7)])
def test_they_are_filled_late_in_a_round_and_from_the_view_alone(lock, tricks):
    filled = set()
    for game in positions(zoocafe.new("zoo", 4, 1, {"lock": lock}), 1):
        if game.to_move and (seen := seen_by(game, seat := game.to_move[0]))["whole"]["in_endgame"]:
            filled.add(int(seen["whole"]["tricks_left"]))
            assert seen.tobytes() == seen_by(twin(game, seat, 1), seat).tobytes()
    assert max(filled) == tricks


def test_the_last_choice_of_a_game_is_judged_by_who_then_wins():
    """Nothing is left to chance there, so the playouts must be exact."""
    decisive = 0
    for seed in range(150):
        *_, game, _ = map(copy.copy, positions(zoocafe.new("zoo", 3, seed, {"rounds": 1}), seed))
        seat, shares = game.to_move[0], {}
        for pick in game.legal_picks():
            (after := copy.copy(game)).pick(pick)
            if len(rest := after.legal_picks()) == 1:
                after.pick(*rest)
            shares[pick] = after.result.share(seat) if after.result else None
        if None in shares.values() or len(set(shares.values())) < 2:
            continue
        decisive += 1
        slots = seen_by(game, seat)["groups"]["slots"].ravel()
        for pick, share in shares.items():
            slot = slots[action_index(None, None, pick)]
            assert slot["wins"] == round(16 * (share - max(shares.values())))
    assert decisive
