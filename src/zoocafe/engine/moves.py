"""Dealing, checking and listing moves, for any game."""

from collections.abc import MutableSequence
from typing import Annotated

from zoocafe.engine.aliases import Move, Seat
from zoocafe.engine.definition import begin, legal_picks, make_move
from zoocafe.engine.picks import Picks, allows, any_of, minus, nth_pick, size
from zoocafe.engine.state import Public, Secret, State
from zoocafe.kernel.arrays import INT, Array, zeros
from zoocafe.kernel.jit import Kernel, compiled, inlined
from zoocafe.kernel.sets import EMPTY, MAX_ROW, append, has, item, items, length, remove, without
from zoocafe.kernel.streams import Stream, branch, draw, roll
from zoocafe.kernel.structs import Struct, struct

Ints = Array
MAX_MOVES = 2048


@struct
class MoveList(Struct):
    moves: Annotated[MutableSequence[int], MAX_MOVES]


@inlined
def needs_deal(table: Public) -> bool:
    return table.to_move == EMPTY and table.winners == EMPTY


@compiled
def draw_first(table: Public, deal_key: int, stream: Stream) -> Seat:
    """Who starts the game that has this key."""
    stream.position = deal_key
    return roll(stream, table.players)


@compiled
def shuffle(state: State, deal_key: int, round_number: int, stream: Stream) -> None:
    """Give out the hands of one round of the game that has this key."""
    stream.position = branch(deal_key, round_number)
    pile = state.table.deck
    for seat in range(state.table.players):
        state.secrets[seat].hand = draw(stream, pile, state.table.deal_size)
        pile = without(pile, state.secrets[seat].hand)


@inlined
def choices(table: Public, me: Secret, move: Move) -> Picks:
    """The legal picks that a seat isn't barred from; all of them, if it is barred from all."""
    legal, barred = legal_picks(table, me, move), Picks(me.barred_cards, me.barred_symbols)
    return minus(legal, barred) if any_of(barred) and any_of(minus(legal, barred)) else legal


@compiled
def is_legal(table: Public, me: Secret, move: Move) -> bool:
    if not has(table.to_move, me.seat):
        return False
    so_far = EMPTY
    for pick in items(move):
        if not allows(legal_picks(table, me, so_far), pick):
            return False
        so_far = append(so_far, pick)
    return not any_of(legal_picks(table, me, move))


@Kernel
def shuffle_round(state: State, deal_key: int, round_number: int, stream: Stream) -> None:
    shuffle(state, deal_key, round_number, stream)


@Kernel
def begin_round(state: State) -> None:
    state.news.count = 0
    begin(state)


@Kernel
def try_move(state: State, seat: Seat, phase: int, move: Move) -> int:
    """Make a move if it is legal, and count its events. An illegal move gives -1."""
    if phase != state.table.phase or not is_legal(state.table, state.secrets[seat], move):
        return -1
    state.news.count = 0
    make_move(state, seat, move)
    return state.news.count


@Kernel
def list_moves(table: Public, me: Secret, unordered: bool, listed: MoveList) -> int:
    """Write out a seat's whole moves, and count them. Unordered picks come in rising order."""
    found = 0
    move = EMPTY
    tried = zeros(MAX_ROW + 1, INT)
    while True:
        depth = length(move)
        legal = legal_picks(table, me, move)
        if tried[depth] < size(legal):
            pick = nth_pick(legal, tried[depth])
            tried[depth] += 1
            if not (unordered and depth > 0 and pick < item(move, depth - 1)):
                move = append(move, pick)
                tried[depth + 1] = 0
            continue
        if not any_of(legal):
            if found == MAX_MOVES:
                raise OverflowError("too many legal moves")
            listed.moves[found] = move
            found += 1
        if depth == 0:
            return found
        move = remove(move, depth - 1)
