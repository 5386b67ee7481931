"""The rule sets that the Café's general weights learn."""

from random import Random
from typing import Any

from zoocafe.games.cafe.rules.cards import ANIMALS
from zoocafe.games.cafe.rules.skills import Target


def random_options(rng: Random) -> dict[str, Any]:
    """Mostly the usual options, with our skills, none, or a table such as a designer might try."""
    others = {
        "capacity": rng.choice([2, 3, 3, 3, 5, 6]),
        "end_hand": rng.choice([1, 3, 3, 4]),
        "opening_counts_for": "suit",
    }
    options: dict[str, Any] = {name: v for name, v in others.items() if rng.random() < 0.15}
    invented = {animal: _skill(rng) for animal in ANIMALS if rng.random() < 0.9}
    tables = ["starter", "none", invented]
    return options | {"skills": rng.choices(tables, weights=[8, 1, 11])[0]}


def _skill(rng: Random) -> dict[str, Any]:
    effect = rng.choices(["add", "flip", "remove"], weights=[6, 3, 1])[0]
    skill: dict[str, Any] = {"effect": effect, "target": rng.choice(list(Target)).name.lower()}
    if effect == "add":
        usual = rng.choice([1, 1, 2, 2, 2, 3, 3, 4, 5, 6])
        skill["points"] = usual if rng.random() < 0.93 else rng.randint(-9, 20)
    return skill
