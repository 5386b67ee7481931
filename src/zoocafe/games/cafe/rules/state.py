"""What a game of the Animal Café consists of. Cards, cafés and seats in the plural are sets."""

from collections.abc import MutableSequence, Sequence
from enum import IntEnum
from typing import Annotated

from zoocafe.engine import state
from zoocafe.engine.picks import WORDS
from zoocafe.engine.state import MAX_SEATS, PerSeat
from zoocafe.games.cafe.rules.cards import CAFE_COUNT, TOP_NUMBER
from zoocafe.games.cafe.rules.skills import Skill
from zoocafe.kernel.jit import inlined
from zoocafe.kernel.sets import count, without
from zoocafe.kernel.structs import Struct, struct

# Besides cards, a seat picks a partner (PARTNER + seat), a café, an answer, or to end its bid.
PARTNER = WORDS
CAFE = PARTNER + MAX_SEATS
ACCEPT = CAFE + CAFE_COUNT
REFUSE = ACCEPT + 1
DONE = REFUSE + 1

MAX_TRADES = 9  # Four hands of 6, traded down to 2 each, and one trade more.


class Phase(IntEnum):
    DEAL = 0
    OPEN = 1
    CLAIM = 2
    OFFER = 3
    REPLY = 4
    ANSWER = 5
    BID = 6
    ASSIST = 7
    OVER = 8


@struct
class Options(Struct):
    capacity: int
    end_hand: int
    opening_counts_for_suit: int
    skills: Annotated[Sequence[Skill], TOP_NUMBER]
    skilled: int  # Every card that has a skill.


@struct
class Cafe(Struct):
    holder: int  # NONE for the Free Café.
    owner: int
    size: int  # Face-down residents too.
    residents: int  # Those face up.
    flipped: int
    removed: int
    added: int


@struct
class Trade(Struct):
    active: int
    partner: int
    handed: int  # How many cards have been handed over: the gift, and then the reply.
    accepting: int  # The seats that accepted, once both have answered.
    gift: int  # These two show only when they go to the Free Café: sets of one card or none.
    reply: int


@struct
class Table(state.Table):
    options: Options
    put_away: int
    hand_sizes: PerSeat
    openings: PerSeat  # Sets of one card or none.
    holds: PerSeat
    free_cafe: int
    cafes: Annotated[Sequence[Cafe], CAFE_COUNT]
    trade_count: int
    trades: Annotated[Sequence[Trade], MAX_TRADES]
    bids: PerSeat
    assistants: PerSeat
    finished: int  # The seats that have used or put away their last cards.


@struct
class Secret(state.Secret):
    gave: Annotated[MutableSequence[int], MAX_TRADES]  # By trade: sets of one card or none.
    got: Annotated[MutableSequence[int], MAX_TRADES]
    seen: Annotated[MutableSequence[int], CAFE_COUNT]  # By café: the face-down cards it saw.


@struct
class State(state.State):
    table: Table
    secrets: Annotated[Sequence[Secret], MAX_SEATS]


@inlined
def cafe_count(table: Table) -> int:
    """The players' cafés, and the Free Café."""
    return table.players + 1


@inlined
def give_up(state: State, seat: int, cards: int) -> None:
    """Cards leave a hand in everyone's sight, though not always face up."""
    state.secrets[seat].hand = without(state.secrets[seat].hand, cards)
    state.table.hand_sizes[seat] -= count(cards)
