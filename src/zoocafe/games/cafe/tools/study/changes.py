"""Changes for the lab to try against a fault, beside a single step in each option."""

from collections.abc import Iterator, Sequence
from typing import Any

from zoocafe.games.cafe.rules.cards import ANIMALS
from zoocafe.games.cafe.rules.options import SKILL_TABLES, CafeOptions
from zoocafe.lab.study import Check

_FIRST_LIMITS = (4, 3, 2)
_MOST_POINTS = 6
_STRIDES = {"free_capacity": (-3, -2, 2), "accept_bonus": (-2, 2, 3), "refuse_bonus": (-2, 2)}


def worth_trying(options: CafeOptions, failed: Sequence[Check]) -> Iterator[dict[str, Any]]:
    for name, strides in _STRIDES.items():
        now = getattr(options, name)
        values = _FIRST_LIMITS if now == "unlimited" else [now + stride for stride in strides]
        yield from ({name: value} for value in values if value in options.values_of(name))
    if options.quarrels:
        yield {"quarrels": []}
    skills = options.skills.to_dict()
    for animal in (check.subject for check in failed if check.subject in ANIMALS):
        yield from ({"skills": skills | {animal: other}} for other in _skills_for(animal, skills))
    if any(check.topic == "habits" for check in failed):  # Poor skills leave bids nothing to weigh.
        yield from ({"skills": table} for table in SKILL_TABLES.values() if table)


def _skills_for(animal: str, skills: dict[str, Any]) -> Iterator[Any]:
    """What the named tables give it, and its own skill with other points."""
    yield from (table[animal] for table in SKILL_TABLES.values() if animal in table)
    skill = skills.get(animal)
    if isinstance(skill, dict) and (points := skill.get("points")):
        for other in (points // 4, points // 2, points + 2):
            if 0 < other <= max(points, _MOST_POINTS):
                yield skill | {"points": other}
