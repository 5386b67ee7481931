"""Inside the engine, a move is a row of picks.

A pick below 64 is a card. From `FIRST_SYMBOL` up, each game numbers its other picks, called
symbols: a species, a seat, "done". A discard is three picks; a lock is a species and then a card.
"""

from typing import NamedTuple

from zoocafe.engine.aliases import Cards, Move, Pick, Symbols
from zoocafe.kernel.jit import inlined
from zoocafe.kernel.sets import EMPTY, count, has, items, nth, only, shifted, without
from zoocafe.kernel.streams import Stream, roll

FIRST_SYMBOL = 64
PICKS = FIRST_SYMBOL + 32
"""Every game's picks are below this, so it is the length of a mask."""


class Picks(NamedTuple):
    """A set of picks."""

    cards: Cards
    symbols: Symbols


NO_PICKS = Picks(EMPTY, EMPTY)


@inlined
def symbols(first_pick: Pick, group: int) -> Symbols:
    """The `Picks.symbols` for a set of things whose picks are numbered from `first_pick`."""
    return shifted(group, first_pick - FIRST_SYMBOL)


@inlined
def symbol(pick: Pick) -> Symbols:
    """The `Picks.symbols` for one pick."""
    return only(pick - FIRST_SYMBOL)


@inlined
def is_card(pick: Pick) -> bool:
    return pick < FIRST_SYMBOL


@inlined
def any_of(picks: Picks) -> bool:
    return picks.cards | picks.symbols != EMPTY


@inlined
def size(picks: Picks) -> int:
    return count(picks.cards) + count(picks.symbols)


@inlined
def allows(picks: Picks, pick: Pick) -> bool:
    return has(picks.cards, pick) if is_card(pick) else has(picks.symbols, pick - FIRST_SYMBOL)


@inlined
def minus(picks: Picks, others: Picks) -> Picks:
    return Picks(without(picks.cards, others.cards), without(picks.symbols, others.symbols))


@inlined
def nth_pick(picks: Picks, index: int) -> Pick:
    cards = count(picks.cards)
    return (
        nth(picks.cards, index)
        if index < cards
        else FIRST_SYMBOL + nth(picks.symbols, index - cards)
    )


@inlined
def random_pick(picks: Picks, stream: Stream) -> Pick:
    return nth_pick(picks, roll(stream, size(picks)))


@inlined
def picked(move: Move) -> Picks:
    """The picks of a move, whatever their order."""
    cards = others = EMPTY
    for pick in items(move):
        if is_card(pick):
            cards |= only(pick)
        else:
            others |= symbol(pick)
    return Picks(cards, others)
