"""The rule sets that Zoo Stock's general weights learn."""

from random import Random
from typing import Any


def random_options(rng: Random) -> dict[str, Any]:
    """Random options to train under. Play with no locks is hardest to learn, so it gets half."""
    others = {
        "rounds": rng.choice([1, 3, 4]),
        "discards": rng.choice([1, 2, 4]),
        "enclosures": rng.choice([2, 4]),
    }
    changed = {name: value for name, value in others.items() if rng.random() < 0.35}
    return changed | {"lock": rng.random() < 0.5}
