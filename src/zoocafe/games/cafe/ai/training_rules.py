"""The rule sets that the Café's general weights learn."""

from itertools import combinations_with_replacement
from random import Random
from typing import Any

from zoocafe.games.cafe.rules.cards import ANIMALS
from zoocafe.games.cafe.rules.options import CafeOptions, SkillOptions

_PAIRS = list(combinations_with_replacement(ANIMALS, 2))
_TARGETS = SkillOptions.words_for("target")
_ANY_SHARE = 0.12


def random_options(rng: Random) -> dict[str, Any]:
    return any_options(rng) if rng.random() < _ANY_SHARE else likely_options(rng)


def any_options(rng: Random) -> dict[str, Any]:
    """Every option drawn evenly from its whole range."""
    numbers = {
        "capacity": rng.randint(2, 6),
        "end_hand": rng.randint(1, 4),
        "accept_bonus": rng.randint(0, 6),
        "refuse_bonus": rng.randint(0, 6),
        "quarrel_points": rng.randint(1, 9),
        "free_capacity": rng.choice([*range(13), "unlimited"]),
    }
    worded = ("opening_counts_for", "opening", "bidding", "bid_cards", "residents")
    words = {name: rng.choice(CafeOptions.words_for(name)) for name in worded}
    skills = {animal: _any_skill(rng) for animal in ANIMALS}
    return numbers | words | {"quarrels": rng.sample(_PAIRS, rng.randint(0, 6)), "skills": skills}


def _any_skill(rng: Random) -> list[dict[str, Any]]:
    cafe = rng.choice(SkillOptions.words_for("cafe"))
    return [
        {"effect": effect, "target": rng.choice(_TARGETS), "cafe": cafe}
        | ({"points": rng.randint(-9, 20)} if effect == "add" else {})
        for effect in rng.choices(SkillOptions.words_for("effect"), k=rng.randint(1, 2))
    ]


def likely_options(rng: Random) -> dict[str, Any]:
    """A few options changed or many, with our skills, none, or such as a designer might try."""
    changes = {
        "capacity": rng.choice([2, 3, 3, 3, 5, 6]),
        "end_hand": rng.choice([1, 1, 3, 3, 4]),
        "opening_counts_for": "suit",
        "opening": "in-turn",
        "bidding": "in-turn",
        "bid_cards": rng.choice(["one", "one", "one-suit", "none"]),
        "residents": "face-up",
        "accept_bonus": rng.choice([1, 1, 2, 2, 3, 3, 4, 5, 6]),
        "refuse_bonus": rng.choice([1, 1, 1, 1, 1, 2, 2, 3, 4, 6]),
        "quarrels": rng.sample(_PAIRS, rng.choice([1, 1, 2, 2, 3, 4, 5, 6])),
        "free_capacity": rng.choice([*range(13), 2, 3, 3, 4, 4, 5]),
    }
    share = rng.choice([0.1, 0.25, 0.25, 0.5])
    chances = dict.fromkeys(("accept_bonus", "free_capacity"), 1.5 * share)
    options = {name: v for name, v in changes.items() if rng.random() < chances.get(name, share)}
    if "quarrels" in options:
        options["quarrel_points"] = rng.choice([3, 3, 3, *range(1, 10)])
    invented = {animal: _skill(rng) for animal in ANIMALS if rng.random() < 0.92}
    tables = ["starter", "tuned", "none", invented]
    return options | {"skills": rng.choices(tables, weights=[3, 3, 1, 18])[0]}


def _skill(rng: Random) -> list[dict[str, Any]]:
    cafe = "rival" if rng.random() < 0.17 else "own"
    return [_step(rng, cafe) for _ in range(1 + (rng.random() < 0.15))]


def _step(rng: Random, cafe: str) -> dict[str, Any]:
    weights = [3, 3, 4, 0.3] if cafe == "rival" else [6, 2.5, 0.6, 2]
    effect = rng.choices(["add", "flip", "remove", "double"], weights)[0]
    target = rng.choices(_TARGETS, [0.3 if target in ANIMALS else 1 for target in _TARGETS])[0]
    step: dict[str, Any] = {"effect": effect, "target": target, "cafe": cafe}
    if effect == "add":
        usual = rng.choice([1, 1, 2, 2, 2, 3, 3, 4, 5, 6]) * (-1 if cafe == "rival" else 1)
        step["points"] = usual if rng.random() < 0.93 else rng.randint(-9, 20)
    return step
