"""The rules of the Animal Café, in the rulebook's order. C1 to C12 are our rulings.

This file runs from set-up to the last trade, and `ending.py` from the bids to the score.
`variants.py` has what the variants change.
"""

from zoocafe.engine.aliases import Card, Move, Seat, Seats
from zoocafe.engine.picks import NO_PICKS, Picks, allows, minus, picked, symbol, symbols
from zoocafe.engine.state import announce, ask, clockwise, confide, seal, unseal
from zoocafe.games.cafe.rules import ending, variants
from zoocafe.games.cafe.rules.cards import Cafe, Cafes, number_of, suit_of
from zoocafe.games.cafe.rules.events import Ending, Event, Refusal
from zoocafe.games.cafe.rules.state import (
    ACCEPT,
    CAFE,
    DONE,
    PARTNER,
    REFUSE,
    Phase,
    Public,
    Secret,
    State,
    Trade,
    cafe_count,
    give_up,
)
from zoocafe.kernel.jit import compiled, inlined
from zoocafe.kernel.sets import (
    EMPTY,
    NONE,
    count,
    has,
    head,
    item,
    length,
    lowest,
    members,
    only,
    without,
)

# ── Moves ──


@compiled
def legal_picks(table: Public, me: Secret, move: Move) -> Picks:
    phase, made = table.phase, length(move)
    any_card = Picks(me.hand, EMPTY)
    if phase == Phase.BID:
        so_far = picked(move)
        more = Picks(me.hand & variants.biddable(table, so_far.cards), symbol(DONE))
        return NO_PICKS if allows(so_far, DONE) else minus(more, so_far)
    if made == 1 and phase == Phase.OFFER:
        return any_card
    if made == 1 and phase == Phase.ASSIST:
        return Picks(EMPTY, symbols(CAFE, ending.aims_of(table, me.seat, head(move))))
    if made > 0:
        return NO_PICKS
    if phase == Phase.CLAIM:
        return Picks(EMPTY, symbols(CAFE, unheld_cafes(table)))
    if phase == Phase.OFFER:
        return Picks(EMPTY, symbols(PARTNER, partners(table, me.seat)))
    if phase == Phase.ANSWER:
        return Picks(EMPTY, symbol(ACCEPT) | symbol(REFUSE))
    if phase == Phase.ASSIST:
        return Picks(me.hand & ending.usable_by(table, me.seat), EMPTY)
    return any_card  # To open with, or to reply. C2: the gift never entered this hand.


@compiled
def make_move(state: State, seat: Seat, move: Move) -> None:
    phase = state.table.phase
    if phase == Phase.OPEN:
        open_with(state, seat, move)
    elif phase == Phase.CLAIM:
        claim(state, seat, head(move) - CAFE)
    elif phase == Phase.OFFER:
        offer(state, seat, head(move) - PARTNER, item(move, 1))
    elif phase == Phase.REPLY:
        reply(state, head(move))
    elif phase == Phase.ANSWER:
        answer(state, seat, move)
    elif phase == Phase.BID:
        ending.bid(state, seat, move)
    else:
        ending.assist(state, seat, head(move), item(move, 1) - CAFE)


# ── Set-up ──


@compiled
def begin_game(state: State) -> None:
    table = state.table
    table.put_away = table.deck
    for seat in range(table.players):
        hand = state.secrets[seat].hand
        table.put_away = without(table.put_away, hand)
        table.hand_sizes[seat] = count(hand)
        table.holds[seat] = NONE
        announce(state, Event.DEALT, seat, count(hand))
        confide(state, only(seat), hand)
    if table.put_away:
        announce(state, Event.PUT_AWAY, table.put_away)
    table.free_cafe = NONE
    for cafe in range(cafe_count(table)):
        table.cafes[cafe].holder = table.cafes[cafe].owner = NONE
    variants.ask_all(table, Phase.OPEN, table.options.opening_in_turn)


@compiled
def open_with(state: State, seat: Seat, move: Move) -> None:
    table = state.table
    if table.options.opening_in_turn:
        show_opening(state, seat, head(move))
        if variants.pass_turn(table, seat):
            take_cafes(state)
        return
    announce(state, Event.OPENING_SEALED, seat)
    confide(state, only(seat), head(move))
    if seal(state, seat, move):
        for opener in range(table.players):
            show_opening(state, opener, head(unseal(state, opener)))
        take_cafes(state)


@inlined
def show_opening(state: State, seat: Seat, card: Card) -> None:
    state.table.openings[seat] = only(card)
    give_up(state, seat, only(card))
    announce(state, Event.OPENED, seat, card)


@compiled
def take_cafes(state: State) -> None:
    table = state.table
    for seat in range(table.players):
        cafe = suit_of(lowest(table.openings[seat]))
        holder = highest_opener(table, cafe)
        if holder == seat:
            hold(table, seat, cafe)
            announce(state, Event.CAFE_TAKEN, seat, cafe)
        else:
            announce(state, Event.OUTBID, seat, cafe, holder)
    next_claim(state)


@compiled
def highest_opener(table: Public, cafe: Cafe) -> Seat:
    best, highest = NONE, 0
    for seat in range(table.players):
        card = lowest(table.openings[seat])
        if suit_of(card) == cafe and number_of(card) > highest:
            best, highest = seat, number_of(card)
    return best


@inlined
def hold(table: Public, seat: Seat, cafe: Cafe) -> None:
    table.holds[seat] = cafe
    table.cafes[cafe].holder = seat


@compiled
def unheld_cafes(table: Public) -> Cafes:
    cafes = EMPTY
    for cafe in range(cafe_count(table)):
        if table.cafes[cafe].holder == NONE:
            cafes |= only(cafe)
    return cafes


@compiled
def claim(state: State, seat: Seat, cafe: Cafe) -> None:
    hold(state.table, seat, cafe)
    announce(state, Event.CAFE_CLAIMED, seat, cafe)
    next_claim(state)


@compiled
def next_claim(state: State) -> None:
    """Those without a café pick one, clockwise from the start player. The last left is free."""
    table = state.table
    for steps in range(table.players):
        seat = clockwise(table, table.first, steps)
        if table.holds[seat] == NONE:
            ask(table, Phase.CLAIM, only(seat))
            return
    table.free_cafe = lowest(unheld_cafes(table))
    announce(state, Event.FREE_CAFE, table.free_cafe)
    ask(table, Phase.OFFER, only(table.first))


# ── A turn ──


@compiled
def with_room(table: Public) -> Seats:
    """The seats whose café is not full."""
    seats = EMPTY
    for seat in range(table.players):
        if table.cafes[table.holds[seat]].size < table.options.capacity:
            seats |= only(seat)
    return seats


@inlined
def partners(table: Public, seat: Seat) -> Seats:
    return without(with_room(table), only(seat))


@inlined
def this_trade(table: Public) -> Trade:
    return table.trades[table.trade_count - 1]


@inlined
def traders(trade: Trade) -> Seats:
    return only(trade.active) | only(trade.partner)


@compiled
def offer(state: State, seat: Seat, partner: Seat, card: Card) -> None:
    table = state.table
    table.trade_count += 1
    trade = this_trade(table)
    trade.active, trade.partner = seat, partner
    hand_over(state, seat, partner, card)
    announce(state, Event.OFFERED, seat, partner)
    confide(state, traders(trade), card)
    ask(table, Phase.REPLY, only(partner))


@compiled
def reply(state: State, card: Card) -> None:
    table, trade = state.table, this_trade(state.table)
    hand_over(state, trade.partner, trade.active, card)
    announce(state, Event.REPLIED, trade.active, trade.partner)
    confide(state, traders(trade), card)
    if has(with_room(table), trade.active):
        ask(table, Phase.ANSWER, traders(trade))
    else:
        send_to_free_cafe(state, Refusal.FULL)  # C4: a full café can't accept, so nobody votes.
        end_turn(state)


@compiled
def hand_over(state: State, giver: Seat, receiver: Seat, card: Card) -> None:
    number = state.table.trade_count - 1
    give_up(state, giver, only(card))
    state.secrets[giver].gave[number] = state.secrets[receiver].got[number] = only(card)
    this_trade(state.table).handed += 1


@compiled
def answer(state: State, seat: Seat, move: Move) -> None:
    """C3: the two decide at the same time, and then everyone sees both answers."""
    announce(state, Event.ANSWER_SEALED, seat)
    confide(state, only(seat), int(head(move) == ACCEPT))
    if not seal(state, seat, move):
        return
    trade = this_trade(state.table)
    for trader in (trade.active, trade.partner):
        accepts = head(unseal(state, trader)) == ACCEPT
        trade.accepting |= only(trader) if accepts else EMPTY
        announce(state, Event.ANSWERED, trader, int(accepts))
    if trade.accepting == traders(trade):
        move_in(state)
        variants.pay_for_accepting(state, trade)
    else:
        variants.pay_for_refusing(state, trade)
        send_to_free_cafe(state, Refusal.ANSWER)
    end_turn(state)


@inlined
def move_in(state: State) -> None:
    table, trade = state.table, this_trade(state.table)
    for trader in members(traders(trade)):
        table.cafes[table.holds[trader]].size += 1
    announce(state, Event.GIFT_ACCEPTED, trade.active, trade.partner)
    if table.options.face_up:
        show_trade(state)
        variants.move_in_face_up(state, trade.active, lowest(trade.reply))
        variants.move_in_face_up(state, trade.partner, lowest(trade.gift))
    else:
        remember_trade(state, table.trade_count - 1)


@compiled
def remember_trade(state: State, number: int) -> None:
    """Each card of an accepted trade lies face down in its receiver's café, and both know it."""
    table, trade = state.table, state.table.trades[number]
    for witness in members(traders(trade)):
        for receiver in members(traders(trade)):
            received = state.secrets[receiver].got[number]
            state.secrets[witness].seen[table.holds[receiver]] |= received


@inlined
def show_trade(state: State) -> None:
    trade, number = this_trade(state.table), state.table.trade_count - 1
    active = state.secrets[trade.active]
    trade.gift, trade.reply = active.gave[number], active.got[number]


@compiled
def send_to_free_cafe(state: State, why: int) -> None:
    table, trade = state.table, this_trade(state.table)
    show_trade(state)
    free = table.cafes[table.free_cafe]
    outside = variants.without_room(table, trade.gift, trade.reply)
    free.residents |= without(trade.gift | trade.reply, outside)
    free.size = count(free.residents)
    gift, returned = lowest(trade.gift), lowest(trade.reply)
    announce(state, Event.GIFT_REFUSED, trade.active, trade.partner, gift, returned, why)
    if outside:
        table.turned_away |= outside
        announce(state, Event.TURNED_AWAY, outside)


@compiled
def end_turn(state: State) -> None:
    table, trade = state.table, this_trade(state.table)
    fewest = min(table.hand_sizes[trade.active], table.hand_sizes[trade.partner])
    if fewest == table.options.end_hand or with_room(table) == EMPTY:  # C6
        why = Ending.HAND if fewest == table.options.end_hand else Ending.FULL
        announce(state, Event.TRADING_ENDED, why, fewest)
        ending.call_for_bids(state)
        return
    seat = clockwise(table, trade.active, 1)
    while partners(table, seat) == EMPTY:
        announce(state, Event.SKIPPED, seat)  # C5
        seat = clockwise(table, seat, 1)
    ask(table, Phase.OFFER, only(seat))
