"""The rule sets that Zoo Stock's general weights learn, and those where they fall short."""

from random import Random
from typing import Any

from zoocafe.games.zoo.rules.options import ZooOptions


def random_options(rng: Random) -> dict[str, Any]:
    """Random options to train under. Each keeps the publisher's value 65% of the time."""
    others = {
        "rounds": rng.choice([1, 3, 4]),
        "discards": rng.choice([1, 2, 4]),
        "enclosures": rng.choice([2, 4]),
        "lock": False,
    }
    return {name: value for name, value in others.items() if rng.random() < 0.35}


def is_weak_under(options: ZooOptions) -> bool:
    """The network's edge over `search` lies in its locks."""
    return not options.lock
