"""What a game of Zoo Stock consists of. Cards, species and seats in the plural are sets."""

from collections.abc import MutableSequence, Sequence
from enum import IntEnum
from typing import Annotated

from zoocafe.engine import state
from zoocafe.engine.picks import WORDS
from zoocafe.engine.state import MAX_SEATS, PerSeat
from zoocafe.games.zoo.rules.cards import SPECIES_COUNT
from zoocafe.kernel.structs import Byte, Struct, struct

# Besides cards, a seat picks a species to lock (LOCK + species) or to house next.
LOCK = WORDS
HOUSE = LOCK + SPECIES_COUNT

MAX_LOG = 160  # Nearly twice what a round needs. Picks past it would only go unweighed by bots.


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
    cards: int
    columns: int  # A row of species, oldest first.
    locked: int  # The locked species, as a set of one or none.


@struct
class Trick(Struct):
    leader: int
    turns: int
    cards: int
    led: int  # Every card of the led species; none until a card is played.
    locker: int
    winner: int
    winning_card: int


@struct
class Table(state.Table):
    options: Options
    round: int  # Counted from 1.
    round_leader: int
    tricks_left: int
    discards: int
    ex: int
    trump: int
    trick: Trick
    zoos: Annotated[Sequence[Zoo], MAX_SEATS]
    arriving: int  # The cards at a zoo's gate, while its owner decides how to house them.
    played: PerSeat
    lacks: PerSeat  # Cards that a seat can't hold, since it failed to follow their species.
    lacked_at_lock: PerSeat  # Cards that its face-down card can't be.
    logged: int
    log: Annotated[MutableSequence[Byte], MAX_LOG]  # This round's picks that were made face up.


@struct
class Secret(state.Secret):
    discards: int
    face_down: int  # The card under its lock, as a set of one or none.


@struct
class State(state.State):
    table: Table
    secrets: Annotated[Sequence[Secret], MAX_SEATS]
