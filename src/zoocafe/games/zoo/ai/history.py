"""Replaying a determinized round from its start: to weigh how likely it is, or as a sample."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from zoocafe.engine.aliases import Move, Seat
from zoocafe.engine.events import SeenEvent, ToldMove
from zoocafe.engine.moves import choices
from zoocafe.engine.picks import any_of
from zoocafe.engine.state import copy_position
from zoocafe.games.zoo.rules import play
from zoocafe.games.zoo.rules.events import Event
from zoocafe.games.zoo.rules.state import HOUSE, LOCK, Phase, Public, State
from zoocafe.kernel.jit import compiled
from zoocafe.kernel.sets import EMPTY, append, lowest, members


@compiled
def rewind(past: State, world: State) -> None:
    copy_position(past, world)
    table = past.table
    for seat in range(table.players):
        me = past.secrets[seat]
        me.hand |= me.discards | me.face_down | table.played[seat]
        me.sealed = me.barred_cards = me.barred_symbols = EMPTY
    table.sealed = table.arriving = EMPTY
    table.round -= 1  # The same seat leads again: it has the lowest total, and Z8 counts it first.
    play.begin_round(past)


@compiled
def is_telling(table: Public) -> bool:
    """Nothing shows who gave which discards, so weighing them adds more noise than knowledge."""
    return table.phase != Phase.DISCARD


@compiled
def past_move(past: State, world: State, seat: Seat) -> Move:
    table, move = past.table, EMPTY
    if table.phase == Phase.DISCARD:
        for card in members(world.secrets[seat].discards):
            move = append(move, card)
        return move
    logged = table.logged
    while any_of(choices(table, past.secrets[seat], move)):
        if table.phase == Phase.PLAY and move != EMPTY:
            return append(move, lowest(world.secrets[seat].face_down))
        if logged == world.table.logged:
            return EMPTY
        move = append(move, world.table.log[logged] + 0)  # + 0: byte to int
        logged += 1
    return move


def told_moves(table: Public, events: Sequence[SeenEvent]) -> Iterator[ToldMove]:
    for (kind, seat), run in groupby(events, lambda event: event[:2]):
        if kind == Event.PLAYED:
            yield from (ToldMove(seat, [event[2]]) for event in run)
        elif kind == Event.COLUMN_OPENED:
            order = [HOUSE + event[2] for event in run]
            if len(order) > 1:  # A single newcomer is housed unasked.
                yield ToldMove(seat, order)
        elif kind == Event.LOCKED:
            yield ToldMove(seat, [LOCK + next(run)[2]], attrgetter("face_down"))
        elif kind == Event.DISCARDED:
            yield ToldMove(seat, [], attrgetter("discards"))
