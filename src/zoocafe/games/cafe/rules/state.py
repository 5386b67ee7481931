"""What a game of the Animal Café consists of."""

from collections.abc import MutableSequence, Sequence
from enum import IntEnum
from typing import Annotated

from zoocafe.engine import state
from zoocafe.engine.aliases import Cards, Seat, Seats
from zoocafe.engine.picks import FIRST_SYMBOL
from zoocafe.engine.state import MAX_SEATS, CardsPerSeat, PerSeat
from zoocafe.games.cafe.rules.cards import CAFE_COUNT, CARDS, TOP_NUMBER, Cafe, Cafes
from zoocafe.games.cafe.rules.skills import Skill
from zoocafe.kernel.jit import inlined
from zoocafe.kernel.sets import count, without
from zoocafe.kernel.structs import Struct, struct

# Besides cards, a seat picks a partner (PARTNER + seat), a café, an answer, or to end its bid.
PARTNER = FIRST_SYMBOL
CAFE = PARTNER + MAX_SEATS
ACCEPT = CAFE + CAFE_COUNT
REFUSE = ACCEPT + 1
DONE = REFUSE + 1

MAX_TRADES = 9  # Four hands of 6, traded down to 2 each, and one trade more.
MAX_QUARRELS = 6
UNLIMITED = len(CARDS)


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


class BidCards(IntEnum):
    ANY = 0
    ONE = 1
    ONE_SUIT = 2
    NONE = 3


@struct
class Quarrel(Struct):
    """Two animals, each by its printed number."""

    one: int
    other: int


@struct
class Options(Struct):
    capacity: int
    end_hand: int
    opening_counts_for_suit: int
    skills: Annotated[Sequence[Skill], TOP_NUMBER]
    skilled: Cards  # Every card that has a skill.
    # The variants.
    rival_skilled: Cards  # Those whose skill is aimed at a café that its player doesn't own.
    opening_in_turn: int
    bidding_in_turn: int
    bid_cards: int
    face_up: int
    accept_bonus: int
    refuse_bonus: int
    free_capacity: int
    quarrel_points: int
    quarrel_count: int
    quarrels: Annotated[Sequence[Quarrel], MAX_QUARRELS]


@struct
class CafeState(Struct):
    holder: Seat  # NONE for the Free Café.
    owner: Seat
    size: int  # Face-down residents too.
    residents: Cards  # Those face up.
    flipped: Cards
    removed: Cards
    added: int  # By skills and by bonuses.
    bonus: int  # By bonuses alone.


@struct
class Trade(Struct):
    active: Seat
    partner: Seat
    handed: int  # How many cards have been handed over: the gift, and then the reply.
    accepting: Seats  # The seats that accepted, once both have answered.
    gift: Cards  # These two show only once they are face up: sets of one card or none.
    reply: Cards


@struct
class Public(state.Public):
    options: Options
    put_away: Cards
    hand_sizes: PerSeat
    openings: CardsPerSeat  # One card or none.
    holds: Annotated[MutableSequence[Cafe], MAX_SEATS]
    free_cafe: Cafe
    cafes: Annotated[Sequence[CafeState], CAFE_COUNT]
    trade_count: int
    trades: Annotated[Sequence[Trade], MAX_TRADES]
    turned_away: Cards  # Those that found no room in the Free Café.
    banked: PerSeat  # The points that refusals have scored.
    declared: Seats  # The seats whose bids are face up.
    bids: CardsPerSeat
    owns: Annotated[MutableSequence[Cafes], MAX_SEATS]
    assistants: CardsPerSeat
    finished: Seats  # The seats that have used or put away their last cards.


@struct
class Secret(state.Secret):
    gave: Annotated[MutableSequence[Cards], MAX_TRADES]  # By trade: sets of one card or none.
    got: Annotated[MutableSequence[Cards], MAX_TRADES]
    seen: Annotated[MutableSequence[Cards], CAFE_COUNT]  # By café: the face-down cards it saw.


@struct
class State(state.State):
    table: Public
    secrets: Annotated[Sequence[Secret], MAX_SEATS]


@inlined
def cafe_count(table: Public) -> int:
    """The players' cafés, and the Free Café."""
    return table.players + 1


@inlined
def give_up(state: State, seat: Seat, cards: Cards) -> None:
    """Cards leave a hand in everyone's sight, though not always face up."""
    state.secrets[seat].hand = without(state.secrets[seat].hand, cards)
    state.table.hand_sizes[seat] -= count(cards)
