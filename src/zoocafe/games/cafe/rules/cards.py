"""Five cafés, each also a suit of six animals."""

from zoocafe.engine.aliases import Card, Cards
from zoocafe.kernel.jit import compiled, inlined
from zoocafe.kernel.primitives import quotient, remainder
from zoocafe.kernel.sets import below, count, shifted

Cafe = int  # Also the suit of the same name.
Cafes = int

CAFES = ("sakura", "seiryu", "orange", "sogen", "angel")
CAFE_COUNT = len(CAFES)
ANIMALS = ("hedgehog", "rabbit", "cat", "owl", "dog", "crocodile")
TOP_NUMBER = len(ANIMALS)
CARDS = tuple(f"{cafe}{number}" for cafe in CAFES for number in range(1, TOP_NUMBER + 1))
_ONES = sum(1 << CARDS.index(f"{cafe}1") for cafe in CAFES)
_HAS_1, _HAS_2, _HAS_4 = (
    sum(1 << card for card, name in enumerate(CARDS) if int(name[-1]) & digit)
    for digit in (1, 2, 4)
)


@inlined
def suit_of(card: Card) -> Cafe:
    return quotient(card, TOP_NUMBER)


@inlined
def number_of(card: Card) -> int:
    return remainder(card, TOP_NUMBER) + 1


@inlined
def of_suit(cafe: Cafe) -> Cards:
    """Every card of a café's suit."""
    return shifted(below(TOP_NUMBER), cafe * TOP_NUMBER)


@inlined
def of_number(number: int) -> Cards:
    """Every card printed with a number."""
    return shifted(_ONES, number - 1)


@compiled
def total(cards: Cards) -> int:
    """The sum of the printed numbers, a binary digit at a time."""
    return count(cards & _HAS_1) + 2 * count(cards & _HAS_2) + 4 * count(cards & _HAS_4)
