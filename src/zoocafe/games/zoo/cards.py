"""Six species, numbered from 1 to 10."""

from zoocafe.core.jit import inlined
from zoocafe.core.sets import EMPTY, below, members, only, shifted

SPECIES = ("tapir", "panda", "hippo", "redpanda", "bear", "elephant")
SPECIES_COUNT = len(SPECIES)
TOP_NUMBER = 10
CARDS = tuple(f"{species}{number}" for species in SPECIES for number in range(1, TOP_NUMBER + 1))
_ONES = sum(1 << CARDS.index(f"{species}1") for species in SPECIES)


@inlined
def species_of(card: int) -> int:
    return card // TOP_NUMBER


@inlined
def number_of(card: int) -> int:
    return card % TOP_NUMBER + 1


@inlined
def of_species(species: int) -> int:
    """Every card of a species."""
    return shifted(below(TOP_NUMBER), species * TOP_NUMBER)


@inlined
def of_number(number: int) -> int:
    """Every card with a number."""
    return shifted(_ONES, number - 1)


@inlined
def species_in(cards: int) -> int:
    """The set of species that these cards belong to."""
    found = EMPTY
    for species in range(SPECIES_COUNT):
        found |= only(species) if cards & of_species(species) else EMPTY
    return found


@inlined
def species_mates(cards: int) -> int:
    """Every card of the same species as any of these."""
    mates = EMPTY
    for species in members(species_in(cards)):
        mates |= of_species(species)
    return mates


def deck_for(players: int) -> int:
    """Three players leave out the 9s and 10s."""
    top = TOP_NUMBER if players == 4 else 8
    return sum(map(of_number, range(1, top + 1)))
