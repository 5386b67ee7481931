"""Skills and variants in words, made from the options."""

from collections.abc import Sequence
from typing import Any

from zoocafe.games.cafe.rules.cards import ANIMALS, CAFES, of_number
from zoocafe.games.cafe.rules.options import CafeOptions, set_up
from zoocafe.games.cafe.rules.skills import Effect, Step, Target
from zoocafe.games.cafe.rules.state import Public
from zoocafe.text.messages import Message


def _said(key: str, /, **values: Any) -> Message:
    return Message(key, values, "cafe")


def skills_in_words(table: Public) -> dict[str, Message]:
    texts = {}
    for index, animal in enumerate(ANIMALS):
        skill = table.options.skills[index]
        text = _steps_text(skill.steps[: skill.step_count])
        is_rival = table.options.rival_skilled & of_number(index + 1)
        texts[animal] = _said("skill.rival", skill=text) if is_rival else text
    return texts


def _steps_text(steps: Sequence[Step]) -> Message:
    if not steps:
        return _said("skill.no_skill", target="all", points="+0")
    if len(steps) > 1:
        return _said("skill.both", first=_steps_text(steps[:1]), second=_steps_text(steps[1:]))
    effect, target = Effect(steps[0].effect).name.lower(), Target(steps[0].target).name.lower()
    points = f"{steps[0].points:+}".replace("-", "−")
    return _said(f"skill.{effect}", target=target.replace("_", "-"), points=points)


def skill_texts(options: CafeOptions) -> dict[str, Message]:
    """By animal."""
    table = Public(players=len(CAFES) - 1)
    set_up(table, options)
    return skills_in_words(table)


def variant_texts(options: CafeOptions) -> dict[str, Message]:
    """By option: a sentence of rules for each variant that changes the game."""
    given = options.to_dict()
    texts = {}
    for name in filter(options.is_variant, given):
        word = f".{given[name]}" if isinstance(given[name], str) else ""
        texts[name] = _said(f"variant.{name}{word}", value=given[name])
    texts.pop("quarrel_points", None)
    if options.quarrels:
        pairs = [_said("variant.pair", one=one, other=other) for one, other in options.quarrels]
        texts["quarrels"] = _said("variant.quarrels", pairs=pairs, points=options.quarrel_points)
    if options.free_capacity == 0:
        texts["free_capacity"] = _said("variant.free_capacity.closed")
    if options.bid_cards == "none":
        texts.pop("bidding", None)
    return texts
