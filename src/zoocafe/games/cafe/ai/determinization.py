"""Dealing the cards that a seat hasn't seen."""

from zoocafe.engine.aliases import Cards, Seat
from zoocafe.engine.determinization import SWAPS, share_out
from zoocafe.engine.state import everyone
from zoocafe.games.cafe.rules.cards import CAFE_COUNT
from zoocafe.games.cafe.rules.ending import usable_by
from zoocafe.games.cafe.rules.play import remember_trade, traders
from zoocafe.games.cafe.rules.state import Phase, Public, Secret, State
from zoocafe.kernel.arrays import INT, zeros
from zoocafe.kernel.jit import compiled
from zoocafe.kernel.sets import EMPTY, count, has, lowest, members, only, without
from zoocafe.kernel.streams import Stream, draw


@compiled
def unseen_cards(table: Public, me: Secret) -> Cards:
    seen = table.put_away | table.turned_away | me.hand
    for seat in range(table.players):
        seen |= table.openings[seat] | table.bids[seat] | table.assistants[seat]
    for cafe in range(CAFE_COUNT):
        seen |= table.cafes[cafe].residents | table.cafes[cafe].removed
    for number in range(table.trade_count):
        seen |= me.gave[number] | me.got[number]
    return without(table.deck, seen)


@compiled
def deal_unseen(world: State, me: Secret, stream: Stream) -> None:
    table = world.table
    unseen = unseen_cards(table, me)
    for number in range(table.trade_count):
        trade = table.trades[number]
        unseen = _hand_over(world, me, number, trade.active, trade.partner, unseen, stream)
        if trade.handed == 2:
            unseen = _hand_over(world, me, number, trade.partner, trade.active, unseen, stream)
        if trade.accepting == traders(trade) and not table.options.face_up:
            remember_trade(world, number)
    _deal_hands(world, me, unseen, stream)


@compiled
def _hand_over(
    world: State,
    me: Secret,
    number: int,
    giver: Seat,
    receiver: Seat,
    unseen: Cards,
    stream: Stream,
) -> Cards:
    """Decide which card passed one way in a trade. Returns the cards still unplaced."""
    table, trade = world.table, world.table.trades[number]
    cafe = table.holds[receiver]
    if has(traders(trade), me.seat):
        card = me.gave[number] if giver == me.seat else me.got[number]
    elif trade.gift:
        card = trade.gift if giver == trade.active else trade.reply
    elif table.phase > Phase.BID:
        turned_up = table.cafes[cafe].residents | table.cafes[cafe].removed
        card = draw(
            stream, without(turned_up, me.seen[cafe] | world.secrets[receiver].seen[cafe]), 1
        )
    else:
        card = draw(stream, unseen, 1)
    world.secrets[giver].gave[number] = world.secrets[receiver].got[number] = card
    return without(unseen, card)


@compiled
def _deal_hands(world: State, me: Secret, unseen: Cards, stream: Stream) -> None:
    """By C11, a seat that has finished holds no usable card, and one that is asked holds one."""
    table = world.table
    others = without(everyone(table), only(me.seat))
    assistant = table.to_move & others if table.phase == Phase.ASSIST else EMPTY

    # One lot for a skill in the assistant's hand, and then one for each hand.
    allowed, sizes = zeros(1 + count(others), INT), zeros(1 + count(others), INT)
    if assistant:
        allowed[0], sizes[0] = usable_by(table, lowest(assistant)), 1
    for lot, seat in enumerate(members(others), 1):
        allowed[lot] = without(
            unseen, usable_by(table, seat) if has(table.finished, seat) else EMPTY
        )
        sizes[lot] = table.hand_sizes[seat] - count(assistant & only(seat))
    lots = share_out(unseen, allowed, sizes, SWAPS, stream)
    for lot, seat in enumerate(members(others), 1):
        world.secrets[seat].hand = lots[lot]
    if assistant:
        world.secrets[lowest(assistant)].hand |= lots[0]
