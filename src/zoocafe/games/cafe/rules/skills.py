"""What a skill does to a café's residents. A skill is data: one or two steps."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Annotated, NamedTuple

from zoocafe.engine.aliases import Cards
from zoocafe.games.cafe.rules.cards import TOP_NUMBER, Cafe, of_number, of_suit, total
from zoocafe.kernel.jit import compiled, inlined
from zoocafe.kernel.sets import EMPTY, count, lowest, only, without
from zoocafe.kernel.structs import Struct, struct

HIGHEST_LOW_NUMBER = 3
MAX_STEPS = 2
_PRINTED_LOW = sum(map(of_number, range(1, HIGHEST_LOW_NUMBER + 1)))
_PRINTED_ODD = sum(map(of_number, range(1, TOP_NUMBER + 1, 2)))


class Effect(IntEnum):
    FLIP = 1
    REMOVE = 2
    ADD = 3
    DOUBLE = 4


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
    # The rest go by what is printed on the card.
    OWN_SUIT = 9
    OTHER_SUIT = 10
    HEDGEHOG = 11
    RABBIT = 12
    CAT = 13
    OWL = 14
    DOG = 15
    CROCODILE = 16


@struct
class Step(Struct):
    effect: int
    target: int
    points: int


@struct
class Skill(Struct):
    step_count: int  # 0 for an animal that has no skill.
    steps: Annotated[Sequence[Step], MAX_STEPS]


class Residents(NamedTuple):
    """Who lives in a café, which of them are flipped, and the points added to it."""

    cafe: Cafe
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
    """The residents' current numbers, and the points added."""
    upright, flipped = (
        without(residents.cards, residents.flipped),
        residents.cards & residents.flipped,
    )
    return total(upright) + (TOP_NUMBER + 1) * count(flipped) - total(flipped) + residents.added


@inlined
def targets(target: int, residents: Residents) -> Cards:
    if target >= Target.OWN_SUIT:
        return residents.cards & _printed(target, residents)
    if target <= Target.EVEN:
        return residents.cards & _of_kind(target, residents.flipped)
    chosen = EMPTY
    for number in range(1, TOP_NUMBER + 1):
        group = numbered(residents, number)
        if group == EMPTY:
            continue
        one = only(lowest(group))  # V5: the first by suit, and then by printed number.
        if target == Target.LOWEST:
            return one
        if target == Target.HIGHEST:
            chosen = one
        elif target == Target.DISTINCT:
            chosen |= one
        elif count(group) > 1:  # Matching.
            chosen |= group
    return chosen


@inlined
def _printed(target: int, residents: Residents) -> Cards:
    if target == Target.OWN_SUIT:
        return of_suit(residents.cafe)
    if target == Target.OTHER_SUIT:
        return without(residents.cards, of_suit(residents.cafe))
    return of_number(target - Target.HEDGEHOG + 1)


@inlined
def _of_kind(target: int, flipped: Cards) -> Cards:
    """A flip turns low to high and odd to even, and back."""
    low, odd = _PRINTED_LOW ^ flipped, _PRINTED_ODD ^ flipped
    if target in (Target.LOW, Target.HIGH):
        return low if target == Target.LOW else ~low
    return odd if target == Target.ODD else ~odd if target == Target.EVEN else ~EMPTY


@inlined
def after_step(step: Step, residents: Residents) -> Residents:
    cafe, cards, flipped, added = residents
    chosen = targets(step.target, residents)
    if step.effect == Effect.FLIP:
        flipped ^= chosen
    elif step.effect == Effect.REMOVE:
        cards = without(cards, chosen)
    elif step.effect == Effect.ADD:
        added += step.points * count(chosen)
    else:
        added += value(Residents(cafe, chosen, flipped, 0))
    return Residents(cafe, cards, flipped, added)


@inlined
def after(skill: Skill, residents: Residents) -> Residents:
    for index in range(skill.step_count):
        residents = after_step(skill.steps[index], residents)
    return residents
