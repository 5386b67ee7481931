"""The Café on paper: what `printout.html` needs to know."""

from pathlib import Path
from typing import Any

from zoocafe.games.cafe.rules.cards import ANIMALS, CAFES
from zoocafe.games.cafe.rules.options import CafeOptions, SkillOptions
from zoocafe.games.cafe.rules.skills import flip
from zoocafe.games.cafe.rules.texts import skill_texts, variant_texts
from zoocafe.text.messages import Message

TEMPLATE = Path(__file__).with_name("printout.html")
_BY_PRINT = {"own-suit", "other-suit", *ANIMALS}
_PICKING = {"lowest", "highest", "distinct"}


def print_facts(options: CafeOptions) -> dict[str, Any]:
    animals = [
        {
            "name": name,
            "number": number,
            "flipped": flip(number),
            "clauses": _clauses(options.skills.steps_of(name)),
            "text": text,
        }
        for number, (name, text) in enumerate(skill_texts(options).items(), 1)
    ]
    cards: list[dict[str, Any]] = [
        *({"kind": "animal", "suit": suit, "animal": each} for suit in CAFES for each in animals),
        *({"kind": "cafe", "suit": suit} for suit in CAFES),
        {"kind": "start"},  # It fills the last sheet.
    ]
    steps = [step for name in ANIMALS for step in options.skills.steps_of(name)]
    named = (name for name in options.named_rules if options.read(name) == options)
    return {
        "animals": animals,
        "cards": cards,
        "flips": any(step.effect == "flip" for step in steps),
        "named": next(named, None),
        "variants": variant_texts(options),
        "parts": _parts(options, steps),
        "skill_notes": _skill_notes(options, steps),
    }


def _clauses(steps: tuple[SkillOptions, ...]) -> int:
    """How many it takes to say a skill. The more there are, the smaller its type."""
    return len(steps) + any(step.cafe == "rival" for step in steps)


def _parts(options: CafeOptions, steps: list[SkillOptions]) -> dict[str, list[Message]]:
    """The rules under each heading. A variant rewords one of the draft's, or adds its own."""
    variants, values = variant_texts(options), options.to_dict(in_full=True)
    free = "free.limited" if "free_capacity" in variants else "free"
    bids = [f"bid.{options.bidding}", "stake", "owner"]
    if options.bid_cards == "none":
        bids = ["no_bids"]
    skills = "skills.rival" if any(step.cafe == "rival" for step in steps) else "skills"
    bonuses = ["accept_bonus", "refuse_bonus"]
    score = "score.bonuses" if variants.keys() & bonuses else "score"
    keys = {
        "set_up": ["deal", f"open.{options.opening}", "claim", free, "free_capacity"],
        "turn": ["offer", "reply", "answer", *bonuses, "stuck", "until"],
        "end": [*bids, skills if steps else "no_skills", "quarrels", score],
    }
    return {
        part: [
            Message("print.variant", {"rule": variants[key]})
            if key in variants
            else Message(f"print.rules.{part}.{key}", values)
            for key in rules
            if key in variants or not options.is_variant(key)
        ]
        for part, rules in keys.items()
    }


def _skill_notes(options: CafeOptions, steps: list[SkillOptions]) -> list[str]:
    targets = {step.target for step in steps}
    by_print = bool(targets & _BY_PRINT)
    needed = {
        "note": True,
        "two_steps": any(len(options.skills.steps_of(name)) > 1 for name in ANIMALS),
        "printed": by_print,
        # Which of two equal residents is picked matters only where suits or animals do.
        "ties": targets & _PICKING and (by_print or options.quarrels),
    }
    return [note for note, is_needed in needed.items() if is_needed]
