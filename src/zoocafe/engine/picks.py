"""Inside the engine, a move is a row of picks.

A pick below 64 is a card. From `WORDS` up, each game numbers its other picks: a species, a seat,
"done". A discard is three card picks; a lock is a column and then a card.
"""

from typing import NamedTuple

from zoocafe.kernel.jit import inlined
from zoocafe.kernel.sets import EMPTY, count, has, items, nth, only, shifted, without
from zoocafe.kernel.streams import Stream, roll

WORDS = 64


class Picks(NamedTuple):
    """A set of picks."""

    cards: int
    words: int


NO_PICKS = Picks(EMPTY, EMPTY)


@inlined
def words(first_pick: int, group: int) -> int:
    """The `Picks.words` for a set of things whose picks are numbered from `first_pick`."""
    return shifted(group, first_pick - WORDS)


@inlined
def word(pick: int) -> int:
    """The `Picks.words` for one pick."""
    return only(pick - WORDS)


@inlined
def is_card(pick: int) -> bool:
    return pick < WORDS


@inlined
def any_of(picks: Picks) -> bool:
    return picks.cards | picks.words != EMPTY


@inlined
def size(picks: Picks) -> int:
    return count(picks.cards) + count(picks.words)


@inlined
def allows(picks: Picks, pick: int) -> bool:
    return has(picks.cards, pick) if is_card(pick) else has(picks.words, pick - WORDS)


@inlined
def minus(picks: Picks, others: Picks) -> Picks:
    return Picks(without(picks.cards, others.cards), without(picks.words, others.words))


@inlined
def nth_pick(picks: Picks, index: int) -> int:
    cards = count(picks.cards)
    return nth(picks.cards, index) if index < cards else WORDS + nth(picks.words, index - cards)


@inlined
def random_pick(picks: Picks, stream: Stream) -> int:
    return nth_pick(picks, roll(stream, size(picks)))


@inlined
def picked(move: int) -> Picks:
    """The picks of a move, whatever their order."""
    cards = others = EMPTY
    for pick in items(move):
        if is_card(pick):
            cards |= only(pick)
        else:
            others |= word(pick)
    return Picks(cards, others)
