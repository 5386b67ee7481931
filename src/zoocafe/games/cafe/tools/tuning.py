"""The skill tables that `tune` may try, and how hard each is to remember."""

from collections.abc import Callable, Sequence
from itertools import combinations_with_replacement
from typing import Any

from zoocafe.games.cafe.rules.cards import ANIMALS
from zoocafe.games.cafe.rules.options import CafeOptions

# A skill that can only hurt its user is left out. `starter`'s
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
_SKILLS: list[Any] = [
    *({"effect": "add", "target": t, "points": n} for t, each in _POINTS.items() for n in each),
    *({"effect": "flip", "target": t} for t in ("all", "low", "odd", "even", "lowest", "matching")),
    {"effect": "remove", "target": "lowest"},
    *({"effect": "add", "target": "own-suit", "points": n} for n in (2, 3, 4)),
    *({"effect": "add", "target": "other-suit", "points": n} for n in (1, 2)),
    *({"effect": "double", "target": t} for t in ("low", "high", "lowest", "highest", "own-suit")),
    *({"effect": "remove", "target": t, "cafe": "rival"} for t in ("lowest", "highest", "high")),
    *({"effect": "flip", "target": t, "cafe": "rival"} for t in ("high", "highest")),
    *({"effect": "add", "target": "all", "points": n, "cafe": "rival"} for n in (-1, -2)),
    [{"effect": "flip", "target": "lowest"}, {"effect": "add", "target": "high", "points": 1}],
]
_QUARRELS = [[], *([list(pair)] for pair in combinations_with_replacement(ANIMALS, 2))]
# How many things a player has to look at to find a skill's targets.
_LOOKS = {"all": 0, "matching": 2, "distinct": 2}
_MOST_TO_LEARN = 4 * len(ANIMALS)


def propose(choose: Callable[[str, Sequence[Any]], Any]) -> dict[str, Any]:
    skills = {animal: choose(f"skills.{animal}", _SKILLS) for animal in ANIMALS}
    return {"skills": skills, "quarrels": choose("quarrels", _QUARRELS)}


def burden(options: CafeOptions) -> float:
    """From 0 to 1. It grows with fussy targets, each new amount, and skills that look alike."""
    skills = [step for animal in ANIMALS for step in options.skills.steps_of(animal)]
    looks = sum(_LOOKS.get(skill.target, 1) + (skill.effect == "flip") for skill in skills)
    looks += sum(skill.cafe == "rival" for skill in skills)
    amounts = {skill.points for skill in skills} - {None}
    alike = len(skills) - len({(skill.effect, skill.target) for skill in skills})
    return min(1.0, (looks + len(amounts) + 4 * alike) / _MOST_TO_LEARN)
