"""Making a move one pick at a time, and doing so quickly from Python.

Copying a state and reading its events cost several times what a pick does. So picks change one
state in place, and compiled code keeps a journal, which Python reads only when it has to.
"""

import operator
from collections.abc import Iterator, MutableSequence, Sequence
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

from zoocafe.engine.aliases import Move, Pick, Seat
from zoocafe.engine.definition import make_move
from zoocafe.engine.moves import choices, is_legal
from zoocafe.engine.notation import Notation
from zoocafe.engine.picks import FIRST_SYMBOL, PICKS, allows, any_of, picked
from zoocafe.engine.state import MAX_NEWS, Public, RawEvent, Secret, State
from zoocafe.kernel.jit import Kernel, compiled, inlined
from zoocafe.kernel.sets import EMPTY, append, has, lowest, members
from zoocafe.kernel.structs import Byte, Struct, overwrite, size_of, struct
from zoocafe.text.messages import IllegalMove, quoted

# When a journal fills, the game reads it and begins another.
_MOST_MOVES, _MOST_EVENTS = 96, 5 * MAX_NEWS
_ByMove = Annotated[MutableSequence[int], _MOST_MOVES]


@struct
class _PickList(Struct):
    end: Byte  # Of the picks, in bytes from the start of this struct.
    picks: Annotated[MutableSequence[Byte], PICKS]


@struct
class _Journal(Struct):
    open: _PickList  # None are open once the round is over, or the journal is full.
    unordered_phases: int
    draft: Move  # The picks so far of the lowest seat that may move.
    move_count: int
    seats: _ByMove
    phases: _ByMove
    moves: _ByMove
    event_count: int
    events: Annotated[Sequence[RawEvent], _MOST_EVENTS]


_JOURNAL_SIZE, _EVENT_SIZE = size_of(_Journal()), size_of(RawEvent())
_FIRST_EVENT = _JOURNAL_SIZE - _MOST_EVENTS * _EVENT_SIZE


@inlined
def _list_picks(table: Public, me: Secret, move: Move, listed: _PickList) -> None:
    picks, found = choices(table, me, move), 0
    for card in members(picks.cards):
        listed.picks[found] = card
        found += 1
    for symbol in members(picks.symbols):
        listed.picks[found] = FIRST_SYMBOL + symbol
        found += 1
    listed.end = 1 + found


@inlined
def _in_rising_order(move: Move) -> Move:
    picks, ordered = picked(move), EMPTY
    for card in members(picks.cards):
        ordered = append(ordered, card)
    for symbol in members(picks.symbols):
        ordered = append(ordered, FIRST_SYMBOL + symbol)
    return ordered


@inlined
def _has_room(journal: _Journal) -> bool:
    return journal.move_count < _MOST_MOVES and journal.event_count + MAX_NEWS <= _MOST_EVENTS


@compiled
def _make(state: State, journal: _Journal, seat: Seat, move: Move) -> None:
    phase, news, at = state.table.phase, state.news, journal.move_count
    if has(journal.unordered_phases, phase):
        move = _in_rising_order(move)  # As the notation reads it, so that the record replays alike.
    journal.seats[at], journal.phases[at], journal.moves[at] = seat, phase, move
    journal.move_count, journal.draft, news.count = at + 1, EMPTY, 0
    make_move(state, seat, move)
    for index in range(news.count):
        overwrite(journal.events[journal.event_count + index], news.events[index])
    journal.event_count += news.count


@Kernel
def _add_pick(state: State, journal: _Journal, pick: Pick) -> bool:
    """Take a pick if it is open, and make the move if that completes it."""
    table = state.table
    if table.to_move == EMPTY or not _has_room(journal):
        return False
    me = state.secrets[lowest(table.to_move)]
    if not allows(choices(table, me, journal.draft), pick):
        return False
    journal.draft = append(journal.draft, pick)
    if not any_of(choices(table, me, journal.draft)):
        _make(state, journal, me.seat, journal.draft)
    journal.open.end = 0
    if table.to_move and _has_room(journal):
        _list_picks(table, state.secrets[lowest(table.to_move)], journal.draft, journal.open)
    return True


@Kernel
def _make_written(state: State, journal: _Journal, count: int) -> None:
    """Make the moves that Python wrote in a new journal, as far as there is room."""
    while journal.move_count < count and _has_room(journal):
        seat, move = journal.seats[journal.move_count], journal.moves[journal.move_count]
        if not is_legal(state.table, state.secrets[seat], move):
            raise RuntimeError("a move that was to be replayed is illegal")
        _make(state, journal, seat, move)


_list = Kernel(_list_picks)


class Stepper:
    """A copy of a state, and all that has happened to it since."""

    def __init__(self, state: State, draft: Move, notation: Notation) -> None:
        self.state, self._notation = state.copy(), notation
        self.listed = bytearray(_JOURNAL_SIZE)
        """The journal's bytes, which Python reads fastest: `listed[1 : listed[0]]` are open."""
        self._journal = journal = _Journal.from_buffer(self.listed)
        journal.unordered_phases, journal.draft = notation.unordered_phases, draft

    def begin(self) -> None:
        """Get ready for `add_pick`, which takes a number below `PICKS` and says if it was open."""
        state, journal = self.state, self._journal
        _list(state.table, state.secrets[lowest(state.table.to_move)], journal.draft, journal.open)
        self.add_pick = partial(_add_pick.entry_for(state, journal, 0), state, journal)

    def replay(self, seats: Sequence[Seat], moves: Sequence[Move]) -> int:
        """Make the first of these whole moves, and say how many the journal had room for."""
        journal, count = self._journal, min(len(moves), _MOST_MOVES)
        journal.seats[:count], journal.moves[:count] = seats[:count], moves[:count]
        _make_written(self.state, journal, count)
        return journal.move_count

    @property
    def draft(self) -> Move:
        return self._journal.draft

    def moves(self) -> Iterator[tuple[Seat, str]]:
        journal, count = self._journal, self._journal.move_count
        texts = self._notation.spell_each(journal.phases[:count], journal.moves[:count])
        return zip(journal.seats[:count], texts, strict=True)

    def raw_events(self) -> bytearray:
        return self.listed[_FIRST_EVENT : _FIRST_EVENT + self._journal.event_count * _EVENT_SIZE]


def open_picks(table: Public, me: Secret, move: Move) -> list[Pick]:
    """The picks that can extend a seat's move, in rising order. None, if it may not move."""
    if not has(table.to_move, me.seat):
        return []
    listed = _PickList()
    _list(table, me, move, listed)
    return list(bytes(listed)[1 : listed.end])


def check_pick(pick: Any, allowed: list[Pick], refusal: str = "illegal.pick") -> Pick:
    with suppress(TypeError):
        if (number := operator.index(pick)) in allowed:
            return number
    raise IllegalMove(refusal, got=quoted(pick), allowed=allowed)
