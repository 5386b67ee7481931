"""Zoo Stock's observation 2 foretells what the rules then do."""

import copy

import numpy as np
import pytest
from inside import positions

import zoocafe
from zoocafe.engine.definition import find_game

LAYOUT = np.dtype(find_game("zoo").network.observation)


def seen_by(game, seat):
    return game.view(seat).observe(version=2)[0].view(LAYOUT)[0]


@pytest.mark.parametrize("players", [3, 4])
def test_the_last_card_of_a_trick_changes_each_zoo_as_its_outlook_says(players):
    checked = set()
    for seed in range(6):
        for game in positions(zoocafe.new("zoo", players, seed), seed):
            table = game.view(None).table
            if not game.to_move or table.trick.turns != players - 1 or table.tricks_left == 1:
                continue
            before = seen_by(game, seat := game.to_move[0])
            for pick in [pick for pick in game.legal_picks() if pick < 60]:
                after = copy.copy(game)
                after.pick(pick)
                if after.view(None).table.arriving:  # Its owner may house them in any order.
                    continue
                group, whole = before["groups"][pick // 10], seen_by(after, seat)["whole"]
                kind = "if_won" if after.to_move[0] == seat else "if_lost"
                for name in ("points", "exposed", "lockable", "cards"):
                    total = name.replace("points", "zoo_points")
                    change = whole[total] - before["whole"][total]
                    assert group[kind][name] == pytest.approx(change, abs=1)
                assert group[kind]["trump"] == 2 * (whole["trump"] - before["whole"]["trump"])
                checked.add((kind, bool(group[kind]["extinct"])))
    assert len(checked) == 4
