"""The Café on paper: what `printout.html` needs to know."""

from pathlib import Path
from typing import Any

from zoocafe.games.cafe.rules.cards import ANIMALS, CAFES
from zoocafe.games.cafe.rules.options import CafeOptions
from zoocafe.games.cafe.rules.skills import flip
from zoocafe.games.cafe.rules.texts import skill_texts

TEMPLATE = Path(__file__).with_name("printout.html")


def print_facts(options: CafeOptions) -> dict[str, Any]:
    animals = [
        {
            "name": name,
            "number": number,
            "flipped": flip(number),
            "skilled": bool(options.skills.steps_of(name)),
            "text": text,
        }
        for number, (name, text) in enumerate(skill_texts(options).items(), 1)
    ]
    cards: list[dict[str, Any]] = [
        *({"kind": "animal", "suit": suit, "animal": each} for suit in CAFES for each in animals),
        *({"kind": "cafe", "suit": suit} for suit in CAFES),
        {"kind": "start"},  # It fills the last sheet.
    ]
    flips = any(step.effect == "flip" for name in ANIMALS for step in options.skills.steps_of(name))
    return {"animals": animals, "cards": cards, "flips": flips}
