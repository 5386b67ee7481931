"""The shape of every game's state: one public table, and one secret for each seat.

The split is what keeps secrets. A seat's compiled view is the table and its own secret, so the
rules put nothing on the table that a spectator may not know.
"""

from collections.abc import MutableSequence, Sequence
from typing import Annotated

from zoocafe.kernel.jit import compiled, inlined
from zoocafe.kernel.sets import EMPTY, below, count, has, only, without
from zoocafe.kernel.structs import Struct, overwrite, struct

MAX_SEATS = 4
MAX_NEWS = 64
EVENT_VALUES = 5

PerSeat = Annotated[MutableSequence[int], MAX_SEATS]


class Table(Struct):
    """What everyone knows. Each game adds its own fields."""

    players: int
    first: int
    deck: int
    deal_size: int
    phase: int
    to_move: int  # A set of seats; empty between deals and at the end.
    sealed: int  # The seats whose choice in this step is made but not yet shown.
    winners: int
    scores: PerSeat


class Secret(Struct):
    """What one seat alone knows. Each game adds its own fields."""

    seat: int
    hand: int  # Cards in a sealed move stay here until it is shown.
    sealed: int
    barred_cards: int  # Picks that this seat's bot avoids while it has any other.
    barred_words: int


@struct
class Happening(Struct):
    event: int
    values: Annotated[MutableSequence[int], EVENT_VALUES]
    insiders: int
    secret: int


@struct
class News(Struct):
    """The events of the latest move. Search and the arena leave `wanted` off."""

    wanted: int
    count: int
    happenings: Annotated[Sequence[Happening], MAX_NEWS]


class State(Struct):
    table: Table
    secrets: Annotated[Sequence[Secret], MAX_SEATS]
    news: News


@compiled
def _report(news: News, event: int, values: tuple[int, int, int, int, int]) -> None:
    if news.count == MAX_NEWS:
        raise OverflowError("too many events in one move")
    happening = news.happenings[news.count]
    news.count += 1
    happening.event = event
    for index in range(EVENT_VALUES):
        happening.values[index] = values[index]
    happening.insiders = happening.secret = EMPTY


@inlined
def announce(
    state: State, event: int, a: int = 0, b: int = 0, c: int = 0, d: int = 0, e: int = 0
) -> None:
    """Tell everyone what happened."""
    if state.news.wanted:
        _report(state.news, event + 0, (a + 0, b + 0, c + 0, d + 0, e + 0))  # + 0: enum to int


@inlined
def confide(state: State, insiders: int, secret: int) -> None:
    """Add to the event just announced a value that only some seats learn."""
    if state.news.wanted:
        happening = state.news.happenings[state.news.count - 1]
        happening.insiders = insiders
        happening.secret = secret


@inlined
def everyone(table: Table) -> int:
    return below(table.players)


@inlined
def clockwise(table: Table, seat: int, steps: int) -> int:
    """The seat so many places, up to one lap, to the left."""
    seat += steps
    return seat if seat < table.players else seat - table.players


@inlined
def ask(table: Table, phase: int, seats: int) -> None:
    table.phase = phase
    table.to_move = seats


@inlined
def seal(state: State, seat: int, move: int) -> bool:
    """Hold a seat's move face down. True once all are in."""
    table = state.table
    state.secrets[seat].sealed = move
    table.sealed |= only(seat)
    table.to_move = without(table.to_move, only(seat))
    return table.to_move == EMPTY


@inlined
def unseal(state: State, seat: int) -> int:
    """Turn a seat's sealed move over."""
    move = state.secrets[seat].sealed
    state.secrets[seat].sealed = EMPTY
    state.table.sealed = without(state.table.sealed, only(seat))
    return move


@compiled
def highest_scorers(table: Table) -> int:
    best = table.scores[0]
    for seat in range(1, table.players):
        best = max(best, table.scores[seat])
    seats = EMPTY
    for seat in range(table.players):
        if table.scores[seat] == best:
            seats |= only(seat)
    return seats


@inlined
def win_share(table: Table, seat: int) -> float:
    return 1 / count(table.winners) if has(table.winners, seat) else 0.0


@compiled
def copy_position(target: State, source: State) -> None:
    overwrite(target.table, source.table)
    for seat in range(MAX_SEATS):
        overwrite(target.secrets[seat], source.secrets[seat])


@inlined
def is_sealed_step(table: Table) -> bool:
    return count(table.to_move | table.sealed) > 1
