"""Replaying a determinized game from its start: to weigh how likely it is, or as a sample."""

from collections.abc import Iterator, Sequence

from zoocafe.engine.aliases import Move, Seat
from zoocafe.engine.events import HiddenCards, SeenEvent, ToldMove
from zoocafe.games.cafe.rules import play
from zoocafe.games.cafe.rules.events import Event
from zoocafe.games.cafe.rules.state import ACCEPT, CAFE, DONE, PARTNER, REFUSE, Phase, Public, State
from zoocafe.kernel.jit import compiled
from zoocafe.kernel.sets import EMPTY, append, has, lowest, members
from zoocafe.kernel.structs import clear, overwrite


@compiled
def rewind(past: State, world: State) -> None:
    table, now = past.table, world.table
    clear(table)
    table.players, table.first = now.players, now.first
    table.deck, table.deal_size = now.deck, now.deal_size
    overwrite(table.options, now.options)
    for seat in range(table.players):
        me, later = past.secrets[seat], world.secrets[seat]
        clear(me)
        me.seat = seat
        me.hand = later.hand | now.openings[seat] | now.bids[seat] | now.assistants[seat]
        for number in range(now.trade_count):
            me.hand |= later.gave[number]
    play.begin_game(past)


@compiled
def past_move(past: State, world: State, seat: Seat) -> Move:
    """Skills are not replayed: by then, little that is still hidden matters."""
    table, now, gave = past.table, world.table, world.secrets[seat].gave
    phase, trades = table.phase, table.trade_count
    is_now = phase == now.phase and trades == now.trade_count
    if phase == Phase.CLAIM and now.holds[seat] >= 0:
        return append(EMPTY, CAFE + now.holds[seat])
    if phase == Phase.OPEN and now.openings[seat]:
        return append(EMPTY, lowest(now.openings[seat]))
    if phase == Phase.ASSIST or (is_now and not has(now.declared, seat)):
        return EMPTY
    if phase == Phase.OFFER:
        return append(append(EMPTY, PARTNER + now.trades[trades].partner), lowest(gave[trades]))
    if phase == Phase.REPLY:
        return append(EMPTY, lowest(gave[trades - 1]))
    if phase == Phase.ANSWER:
        return append(EMPTY, ACCEPT if has(now.trades[trades - 1].accepting, seat) else REFUSE)
    move = EMPTY
    for card in members(now.bids[seat]):
        move = append(move, card)
    return append(move, DONE)


def told_moves(table: Public, events: Sequence[SeenEvent]) -> Iterator[ToldMove]:
    opening = Event.OPENED if table.options.opening_in_turn else Event.OPENING_SEALED
    bid = Event.BID_SHOWN if table.options.bidding_in_turn else Event.BID_SEALED
    trade = -1
    for kind, seat, *values in events:
        if kind == opening:
            yield ToldMove(seat, [*members(table.openings[seat])])
        elif kind == Event.CAFE_CLAIMED:
            yield ToldMove(seat, [CAFE + values[0]])
        elif kind == Event.OFFERED:
            trade += 1
            yield ToldMove(seat, [PARTNER + values[0]], _given_in(trade))
        elif kind == Event.REPLIED:
            yield ToldMove(table.trades[trade].partner, [], _given_in(trade))
        elif kind == Event.ANSWER_SEALED:
            yield ToldMove(seat, [ACCEPT if has(table.trades[trade].accepting, seat) else REFUSE])
        elif kind == bid:
            yield ToldMove(seat, [*members(table.bids[seat]), DONE])
        elif kind == Event.ASSISTED:
            yield ToldMove(seat, [values[0], CAFE + values[1]])


def _given_in(trade: int) -> HiddenCards:
    return lambda me: int(me.gave[trade])
