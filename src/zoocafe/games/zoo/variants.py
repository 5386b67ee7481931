"""The rule sets that Zoo Stock's general weights learn."""

from random import Random
from typing import Any


def variant(luck: Random) -> dict[str, Any]:
    """Each option is usually the publisher's."""
    others = {
        "rounds": luck.choice([1, 3, 4]),
        "discards": luck.choice([1, 2, 4]),
        "enclosures": luck.choice([2, 4]),
        "lock": False,
    }
    return {name: value for name, value in others.items() if luck.random() < 0.1}
