"""The skill tables that `tune` may try, and how hard each is to remember."""

from collections.abc import Callable, Sequence
from typing import Any

from zoocafe.games.cafe.rules.cards import ANIMALS
from zoocafe.games.cafe.rules.options import CafeOptions

# A skill works on its user's own café, so one that can only do harm is left out. `starter`'s
# crocodile is the exception, so that the search can begin from that table.
_POINTS = {
    "all": (1, 2),
    "low": (1, 2, 3, 4),
    "high": (1, 2, 3),
    "odd": (1, 2, 3),
    "even": (1, 2, 3),
    "lowest": (2, 3, 4, 5),
    "matching": (1, 2, 3),
    "distinct": (1, 2),
}
_SKILLS: list[dict[str, Any]] = [
    *({"effect": "add", "target": t, "points": n} for t, each in _POINTS.items() for n in each),
    *({"effect": "flip", "target": t} for t in ("all", "low", "odd", "even", "lowest", "matching")),
    {"effect": "remove", "target": "lowest"},
]
# How many things a player has to look at to find a skill's targets.
_LOOKS = {"all": 0, "matching": 2, "distinct": 2}
_MOST_TO_LEARN = 4 * len(ANIMALS)


def propose(choose: Callable[[str, Sequence[Any]], Any]) -> dict[str, Any]:
    return {"skills": {animal: choose(f"skills.{animal}", _SKILLS) for animal in ANIMALS}}


def burden(options: CafeOptions) -> float:
    """From 0 to 1. It grows with fussy targets, each new amount, and skills that look alike."""
    skills = [skill for animal in ANIMALS if (skill := getattr(options.skills, animal))]
    looks = sum(_LOOKS.get(skill.target, 1) + (skill.effect == "flip") for skill in skills)
    amounts = {skill.points for skill in skills} - {None}
    alike = len(skills) - len({(skill.effect, skill.target) for skill in skills})
    return min(1.0, (looks + len(amounts) + 4 * alike) / _MOST_TO_LEARN)
