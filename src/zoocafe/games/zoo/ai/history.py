"""Replaying a determinized round from its start, so that search can weigh how likely it is."""

from zoocafe.engine.aliases import Move, Seat
from zoocafe.engine.moves import choices
from zoocafe.engine.picks import any_of
from zoocafe.engine.state import copy_position
from zoocafe.games.zoo.rules import play
from zoocafe.games.zoo.rules.state import Phase, State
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
