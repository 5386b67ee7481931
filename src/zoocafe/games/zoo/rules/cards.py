"""Six species, numbered from 1 to 10."""

from zoocafe.engine.aliases import Card, Cards
from zoocafe.kernel.jit import inlined
from zoocafe.kernel.primitives import multiply_add, quotient, remainder, shift_down
from zoocafe.kernel.sets import EMPTY, below, members, shifted

Species = int
SpeciesSet = int
Order = int  # A row of species.

SPECIES = ("tapir", "panda", "hippo", "redpanda", "bear", "elephant")
SPECIES_COUNT = len(SPECIES)
TOP_NUMBER = 10
CARDS = tuple(f"{species}{number}" for species in SPECIES for number in range(1, TOP_NUMBER + 1))
_ONES = sum(1 << CARDS.index(f"{species}1") for species in SPECIES)
_TENS = _ONES << TOP_NUMBER - 1
_UNDER_TEN = _TENS - _ONES
_GATHER = sum(1 << (TOP_NUMBER - 1) * species for species in range(SPECIES_COUNT))
_GATHERED_AT = (TOP_NUMBER - 1) * SPECIES_COUNT


@inlined
def species_of(card: Card) -> Species:
    return quotient(card, TOP_NUMBER)


@inlined
def number_of(card: Card) -> int:
    return remainder(card, TOP_NUMBER) + 1


@inlined
def of_species(species: Species) -> Cards:
    """Every card of a species."""
    return shifted(below(TOP_NUMBER), species * TOP_NUMBER)


@inlined
def of_number(number: int) -> Cards:
    """Every card with a number."""
    return shifted(_ONES, number - 1)


@inlined
def species_in(cards: Cards) -> SpeciesSet:
    """The set of species that these cards belong to."""
    # All six at once: a carry marks each species' 10, and a product brings the marks together.
    marks = ((cards & _UNDER_TEN) + _UNDER_TEN | cards) & _TENS
    return shift_down(multiply_add(marks, _GATHER, 0), _GATHERED_AT) & below(SPECIES_COUNT)


@inlined
def species_mates(cards: Cards) -> Cards:
    """Every card of the same species as any of these."""
    mates = EMPTY
    for species in members(species_in(cards)):
        mates |= of_species(species)
    return mates


def deck_for(players: int) -> Cards:
    """Three players leave out the 9s and 10s."""
    top = TOP_NUMBER if players == 4 else 8
    return sum(map(of_number, range(1, top + 1)))
