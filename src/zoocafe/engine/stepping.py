"""Making a move one pick at a time, for callers that want a small, fixed set of actions."""

import operator
from collections.abc import MutableSequence
from contextlib import suppress
from typing import Annotated, Any

from zoocafe.engine.aliases import Move, Pick, Seat
from zoocafe.engine.definition import make_move
from zoocafe.engine.moves import choices
from zoocafe.engine.picks import FIRST_SYMBOL, PICKS, picked
from zoocafe.engine.state import Public, Secret, State
from zoocafe.kernel.jit import Kernel, inlined
from zoocafe.kernel.sets import EMPTY, NONE, append, has, lowest, members
from zoocafe.kernel.structs import Byte, Struct, struct
from zoocafe.text.messages import IllegalMove, quoted


@struct
class PickList(Struct):
    picks: Annotated[MutableSequence[Byte], PICKS]


@inlined
def in_rising_order(move: Move) -> Move:
    """The one spelling of a move whose picks may come in any order."""
    picks, ordered = picked(move), EMPTY
    for card in members(picks.cards):
        ordered = append(ordered, card)
    for symbol in members(picks.symbols):
        ordered = append(ordered, FIRST_SYMBOL + symbol)
    return ordered


@inlined
def _list_picks(table: Public, me: Secret, move: Move, listed: PickList) -> int:
    picks, found = choices(table, me, move), 0
    for card in members(picks.cards):
        listed.picks[found] = card
        found += 1
    for symbol in members(picks.symbols):
        listed.picks[found] = FIRST_SYMBOL + symbol
        found += 1
    return found


_list = Kernel(_list_picks)


def open_picks(table: Public, me: Secret, move: Move) -> list[Pick]:
    """The picks that can extend a seat's move, in rising order. None, if it may not move."""
    if not has(table.to_move, me.seat):
        return []
    listed = PickList()
    found = _list(table, me, move, listed)
    return listed.picks[:found]  # type: ignore[return-value]  # A slice of ctypes is a list.


@Kernel
def add_pick(
    state: State, move: Move, pick: Pick, unordered_phases: int, listed: PickList
) -> tuple[Seat, int, Move, int, int]:
    """Add an open pick to the move of the lowest seat that may move, and make it if it is whole.

    Gives that seat, the phase, the move, its count of events (NONE while it is half made), and
    how many picks are open next.
    """
    table = state.table
    seat, phase, move = lowest(table.to_move), table.phase, append(move, pick)
    found = _list_picks(table, state.secrets[seat], move, listed)
    if found:
        return seat, phase, move, NONE, found
    if has(unordered_phases, phase):
        move = in_rising_order(move)
    state.news.count = 0
    make_move(state, seat, move)
    if table.to_move:
        found = _list_picks(table, state.secrets[lowest(table.to_move)], EMPTY, listed)
    return seat, phase, move, state.news.count, found


def check_pick(pick: Any, allowed: list[Pick], refusal: str = "illegal.pick") -> Pick:
    with suppress(TypeError):
        if (number := operator.index(pick)) in allowed:
            return number
    raise IllegalMove(refusal, got=quoted(pick), allowed=allowed)
