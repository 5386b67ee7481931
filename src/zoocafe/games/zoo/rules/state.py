"""What a game of Zoo Stock consists of."""

from collections.abc import MutableSequence, Sequence
from enum import IntEnum
from typing import Annotated

from zoocafe.engine import state
from zoocafe.engine.aliases import Card, Cards, Seat
from zoocafe.engine.picks import FIRST_SYMBOL
from zoocafe.engine.state import MAX_SEATS, CardsPerSeat
from zoocafe.games.zoo.rules.cards import SPECIES_COUNT, Order, SpeciesSet
from zoocafe.kernel.structs import Byte, Struct, struct

# Besides cards, a seat picks a species to lock (LOCK + species) or to house next.
LOCK = FIRST_SYMBOL
HOUSE = LOCK + SPECIES_COUNT

MAX_LOG = 160  # Nearly twice what a round needs. Only search reads the log, and can do without.


class Phase(IntEnum):
    DEAL = 0
    DISCARD = 1
    PLAY = 2
    HOUSE = 3
    OVER = 4


@struct
class Options(Struct):
    rounds: int
    extra_round: int
    discards: int
    enclosures: int
    lock: int


@struct
class Zoo(Struct):
    cards: Cards
    columns: Order  # Oldest first.
    locked: SpeciesSet  # One or none.


@struct
class Trick(Struct):
    leader: Seat
    turns: int
    cards: Cards
    led: Cards  # Every card of the led species; none until a card is played.
    locker: Seat
    winner: Seat
    winning_card: Card


@struct
class Public(state.Public):
    options: Options
    round: int  # Counted from 1.
    round_leader: Seat
    tricks_left: int
    discards: Cards
    ex: Cards
    trump: int
    trick: Trick
    zoos: Annotated[Sequence[Zoo], MAX_SEATS]
    arriving: Cards  # The cards at a zoo's gate, while its owner decides how to house them.
    played: CardsPerSeat
    lacks: CardsPerSeat  # Cards that a seat can't hold, since it failed to follow their species.
    lacked_at_lock: CardsPerSeat  # Cards that its face-down card can't be.
    logged: int
    log: Annotated[MutableSequence[Byte], MAX_LOG]  # This round's picks that were made face up.


@struct
class Secret(state.Secret):
    discards: Cards
    face_down: Cards  # The card under its lock, as a set of one or none.


@struct
class State(state.State):
    table: Public
    secrets: Annotated[Sequence[Secret], MAX_SEATS]
