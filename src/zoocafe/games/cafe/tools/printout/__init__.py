"""The Café on paper: what `printout.html` needs to know."""

from pathlib import Path
from typing import Any

from zoocafe.games.cafe.rules.cards import ANIMALS, CAFES
from zoocafe.games.cafe.rules.options import CafeOptions, set_up
from zoocafe.games.cafe.rules.skills import Effect, flip
from zoocafe.games.cafe.rules.state import Public
from zoocafe.games.cafe.rules.view import skill_text

TEMPLATE = Path(__file__).with_name("printout.html")


def print_facts(options: CafeOptions) -> dict[str, Any]:
    table = Public(players=len(CAFES) - 1)
    set_up(table, options)
    skills = table.options.skills
    animals = [
        {
            "name": name,
            "number": number,
            "flipped": flip(number),
            "skilled": skill.effect != Effect.NO_SKILL,
            "text": skill_text(skill),
        }
        for number, (name, skill) in enumerate(zip(ANIMALS, skills, strict=True), 1)
    ]
    cards: list[dict[str, Any]] = [
        *({"kind": "animal", "suit": suit, "animal": each} for suit in CAFES for each in animals),
        *({"kind": "cafe", "suit": suit} for suit in CAFES),
        {"kind": "start"},  # It fills the last sheet.
    ]
    flips = any(skill.effect == Effect.FLIP for skill in skills)
    return {"animals": animals, "cards": cards, "flips": flips}
