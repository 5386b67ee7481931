"""What the variants change. V1 to V6 are our rulings; V5 and V6 stand with the skills.

Under the draft's options, none of these adds anything to the rules that call it.
"""

from zoocafe.engine.aliases import Card, Cards, Seat
from zoocafe.engine.state import announce, ask, clockwise, everyone
from zoocafe.games.cafe.rules.cards import Cafe, of_number, of_suit, suit_of
from zoocafe.games.cafe.rules.events import Event
from zoocafe.games.cafe.rules.state import BidCards, Public, Quarrel, State, Trade
from zoocafe.kernel.jit import compiled, inlined
from zoocafe.kernel.sets import EMPTY, count, has, lowest, only

# ── Openings and bids ──


@inlined
def ask_all(table: Public, phase: int, in_turn: int) -> None:
    ask(table, phase, only(table.first) if in_turn else everyone(table))


@inlined
def pass_turn(table: Public, seat: Seat) -> bool:
    """Ask the next seat, clockwise from the start player. True once all have had their turn."""
    table.to_move = only(clockwise(table, seat, 1))
    return has(table.to_move, table.first)


@inlined
def biddable(table: Public, so_far: Cards) -> Cards:
    """The cards that may join a bid."""
    rule = table.options.bid_cards
    if rule == BidCards.ANY or (so_far == EMPTY and rule != BidCards.NONE):
        return table.deck
    return of_suit(suit_of(lowest(so_far))) if rule == BidCards.ONE_SUIT else EMPTY


# ── Trades ──


@compiled
def move_in_face_up(state: State, seat: Seat, card: Card) -> None:
    cafe = state.table.holds[seat]
    state.table.cafes[cafe].residents |= only(card)
    announce(state, Event.MOVED_IN, seat, card, cafe)


@inlined
def pay_for_accepting(state: State, trade: Trade) -> None:
    """V1: the points belong to the café, and so go to whoever owns it at the end."""
    table, points = state.table, state.table.options.accept_bonus
    if points:
        for trader in (trade.active, trade.partner):
            table.cafes[table.holds[trader]].added += points
            table.cafes[table.holds[trader]].bonus += points
        announce(state, Event.ACCEPT_BONUS, trade.active, trade.partner, points)


@inlined
def pay_for_refusing(state: State, trade: Trade) -> None:
    """V2: the points are the player's own, with or without a café."""
    table, points = state.table, state.table.options.refuse_bonus
    if points:
        for trader in (trade.active, trade.partner):
            if not has(trade.accepting, trader):
                table.banked[trader] += points
                table.scores[trader] += points
                announce(state, Event.REFUSE_BONUS, trader, points)


@inlined
def free_room(table: Public) -> int:
    return table.options.free_capacity - table.cafes[table.free_cafe].size


@inlined
def without_room(table: Public, gift: Cards, reply: Cards) -> Cards:
    """V3: which cards of a trade the Free Café would turn away. The gift enters first."""
    room = free_room(table)
    return EMPTY if room > 1 else reply if room == 1 else gift | reply


# ── Quarrels ──


@inlined
def lives_among(quarrel: Quarrel, residents: Cards) -> bool:
    """V4: by printed animals, flipped or not. A pair of one animal needs two of it."""
    one, other = residents & of_number(quarrel.one), residents & of_number(quarrel.other)
    return one != EMPTY and other != EMPTY and count(one | other) > 1


@inlined
def lost_to_quarrels(table: Public, residents: Cards) -> int:
    lost = 0
    for index in range(table.options.quarrel_count):
        if lives_among(table.options.quarrels[index], residents):
            lost += table.options.quarrel_points
    return lost


@compiled
def announce_quarrels(state: State, cafe: Cafe) -> None:
    options = state.table.options
    for index in range(options.quarrel_count):
        pair = options.quarrels[index]
        if lives_among(pair, state.table.cafes[cafe].residents):
            announce(state, Event.QUARRELLED, cafe, pair.one, pair.other, options.quarrel_points)
