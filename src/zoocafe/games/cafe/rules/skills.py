"""What a skill does to a café's residents. A skill is data: an effect, a target and points."""

from enum import IntEnum
from typing import NamedTuple

from zoocafe.engine.aliases import Cards
from zoocafe.games.cafe.rules.cards import TOP_NUMBER, of_number
from zoocafe.kernel.jit import compiled, inlined
from zoocafe.kernel.sets import EMPTY, count, lowest, only, without
from zoocafe.kernel.structs import Struct, struct

HIGHEST_LOW_NUMBER = 3


class Effect(IntEnum):
    NO_SKILL = 0
    FLIP = 1
    REMOVE = 2
    ADD = 3


class Target(IntEnum):
    ALL = 0
    LOW = 1
    HIGH = 2
    ODD = 3
    EVEN = 4
    LOWEST = 5
    HIGHEST = 6
    MATCHING = 7
    DISTINCT = 8


@struct
class Skill(Struct):
    effect: int
    target: int
    points: int


class Residents(NamedTuple):
    """Who lives in a café, which of them are flipped, and the points that skills have added."""

    cards: Cards
    flipped: Cards
    added: int


@inlined
def flip(number: int) -> int:
    return TOP_NUMBER + 1 - number


@inlined
def numbered(residents: Residents, number: int) -> Cards:
    """The residents whose current number is this."""
    upright = without(residents.cards, residents.flipped) & of_number(number)
    return upright | residents.cards & residents.flipped & of_number(flip(number))


@compiled
def value(residents: Residents) -> int:
    """What a café scores for its owner."""
    points = residents.added
    for number in range(1, TOP_NUMBER + 1):
        points += number * count(numbered(residents, number))
    return points


@compiled
def targets(target: int, residents: Residents) -> Cards:
    chosen = EMPTY
    for number in range(1, TOP_NUMBER + 1):
        group = numbered(residents, number)
        if group == EMPTY:
            continue
        one = only(lowest(group))
        if target == Target.LOWEST:
            return one
        if target == Target.HIGHEST:
            chosen = one
        elif target == Target.DISTINCT:
            chosen |= one
        elif _takes_group(target, number, count(group)):
            chosen |= group
    return chosen


@inlined
def _takes_group(target: int, number: int, size: int) -> bool:
    return (
        target == Target.ALL
        or (target == Target.LOW and number <= HIGHEST_LOW_NUMBER)
        or (target == Target.HIGH and number > HIGHEST_LOW_NUMBER)
        or (target == Target.ODD and number % 2 == 1)
        or (target == Target.EVEN and number % 2 == 0)
        or (target == Target.MATCHING and size > 1)
    )


@compiled
def after(skill: Skill, residents: Residents) -> Residents:
    cards, flipped, added = residents
    chosen = targets(skill.target, residents)
    if skill.effect == Effect.FLIP:
        flipped ^= chosen
    elif skill.effect == Effect.REMOVE:
        cards = without(cards, chosen)
    elif skill.effect == Effect.ADD:
        added += skill.points * count(chosen)
    return Residents(cards, flipped, added)


@compiled
def gain(skill: Skill, residents: Residents) -> int:
    """What a skill adds to a café's score."""
    if residents.cards == EMPTY:
        return 0
    return value(after(skill, residents)) - value(residents)
