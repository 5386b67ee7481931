"""A later observation only adds fields, so older programs and weights see what they always saw."""

from pathlib import Path

import numpy as np
import pytest
from samples import refusal

import zoocafe
from zoocafe.bots.network.weights import load_weights

RELEASED = Path(__file__).parents[1] / "released" / "1" / "cafe.npz"
VARIANTS = {"accept_bonus": 2, "free_capacity": 3, "quarrels": [["dog", "rabbit"]]}


def stepped(version, options):
    """Every observation of some games, by field."""
    games, seen = zoocafe.batch("cafe", size=16, seed=1, options=options, version=version), []
    for _ in range(60):
        seen.append(games.observations.view(games.layout))
        games.step(games.masks.argmax(1))
    return np.concatenate(seen)


@pytest.mark.parametrize("part", ["groups", "whole"])
@pytest.mark.parametrize("options", [{"skills": "tuned"}, VARIANTS])
def test_version_2_is_version_1_and_fields_that_only_variants_fill(part, options):
    old, new = (stepped(version, options)[part] for version in (1, 2))
    assert all(old[name].tobytes() == new[name].tobytes() for name in old.dtype.names)
    added = set(new.dtype.names) - set(old.dtype.names)
    assert any(new[name].any() for name in added) == (options is VARIANTS)


def test_version_2_shows_the_options():
    first = stepped(2, VARIANTS)[0, 0]["whole"]
    assert (first["accept_bonus"], first["free_is_limited"], first["free_room"]) == (2, 1, 3)
    assert {place: n for place, n in enumerate(first["quarrels"]) if n} == {11: 3}


def test_version_1_is_the_default_and_an_unknown_one_is_refused():
    assert zoocafe.batch("cafe", size=1).version == 1
    assert "one of 1, 2, not 3" in refusal(lambda: zoocafe.batch("cafe", version=3))


def test_older_weights_give_the_added_fields_no_weight():
    weights = load_weights(RELEASED)
    with np.load(RELEASED) as arrays:
        for name in ("group_in", "whole_in"):
            known, added = np.split(weights.layers[name], [len(arrays[name])])
            assert np.array_equal(known, arrays[name])
            assert len(added)
            assert not added.any()
