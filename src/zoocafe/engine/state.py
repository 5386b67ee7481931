"""The shape of every game's state: one public table, and one secret for each seat.

The split is what keeps secrets. A seat's compiled view is the table and its own secret, so the
rules put nothing on the table that a spectator may not know.
"""

from collections.abc import MutableSequence, Sequence
from typing import Annotated

from zoocafe.engine.aliases import Cards, Move, Seat, Seats, Symbols
from zoocafe.kernel.jit import compiled, inlined
from zoocafe.kernel.sets import EMPTY, below, count, has, only, without
from zoocafe.kernel.structs import Struct, overwrite, struct

MAX_SEATS = 4
MAX_NEWS = 64
EVENT_VALUES = 5

PerSeat = Annotated[MutableSequence[int], MAX_SEATS]
CardsPerSeat = Annotated[MutableSequence[Cards], MAX_SEATS]


class Public(Struct):
    """What everyone knows. Each game adds its own fields."""

    players: int
    first: Seat  # The start player.
    deck: Cards
    deal_size: int
    phase: int
    to_move: Seats  # Empty between deals and at the end.
    sealed: Seats  # Those whose choice in this step is made but not yet shown.
    winners: Seats
    scores: PerSeat


class Secret(Struct):
    """What one seat alone knows. Each game adds its own fields."""

    seat: Seat
    hand: Cards  # Cards in a sealed move stay here until it is shown.
    sealed: Move
    barred_cards: Cards  # Picks that this seat's bot avoids while it has any other.
    barred_symbols: Symbols


@struct
class RawEvent(Struct):
    """An event as numbers. Only the seats in `insiders` are told its `secret`."""

    event: int
    values: Annotated[MutableSequence[int], EVENT_VALUES]
    insiders: Seats
    secret: int


@struct
class News(Struct):
    """The events of the latest move. Search and the arena leave `wanted` off."""

    wanted: int
    count: int
    events: Annotated[Sequence[RawEvent], MAX_NEWS]


class State(Struct):
    table: Public
    secrets: Annotated[Sequence[Secret], MAX_SEATS]
    news: News


@compiled
def _report(news: News, event: int, values: tuple[int, int, int, int, int]) -> None:
    if news.count == MAX_NEWS:
        raise OverflowError("too many events in one move")
    raw = news.events[news.count]
    news.count += 1
    raw.event = event
    for index in range(EVENT_VALUES):
        raw.values[index] = values[index]
    raw.insiders = raw.secret = EMPTY


@inlined
def announce(
    state: State, event: int, a: int = 0, b: int = 0, c: int = 0, d: int = 0, e: int = 0
) -> None:
    """Tell everyone what happened."""
    if state.news.wanted:
        _report(state.news, event + 0, (a + 0, b + 0, c + 0, d + 0, e + 0))  # + 0: enum to int


@inlined
def confide(state: State, insiders: Seats, secret: int) -> None:
    """Add to the event just announced a value that only some seats learn."""
    if state.news.wanted:
        raw = state.news.events[state.news.count - 1]
        raw.insiders = insiders
        raw.secret = secret


@inlined
def everyone(table: Public) -> Seats:
    return below(table.players)


@inlined
def clockwise(table: Public, seat: Seat, steps: int) -> Seat:
    """The seat so many places, up to one lap, to the left."""
    seat += steps
    return seat if seat < table.players else seat - table.players


@inlined
def ask(table: Public, phase: int, seats: Seats) -> None:
    table.phase = phase
    table.to_move = seats


@inlined
def seal(state: State, seat: Seat, move: Move) -> bool:
    """Hold a seat's move face down. True once all are in."""
    table = state.table
    state.secrets[seat].sealed = move
    table.sealed |= only(seat)
    table.to_move = without(table.to_move, only(seat))
    return table.to_move == EMPTY


@inlined
def unseal(state: State, seat: Seat) -> Move:
    """Turn a seat's sealed move over."""
    move = state.secrets[seat].sealed
    state.secrets[seat].sealed = EMPTY
    state.table.sealed = without(state.table.sealed, only(seat))
    return move


@compiled
def highest_scorers(table: Public) -> Seats:
    best = table.scores[0]
    for seat in range(1, table.players):
        best = max(best, table.scores[seat])
    seats = EMPTY
    for seat in range(table.players):
        if table.scores[seat] == best:
            seats |= only(seat)
    return seats


@inlined
def win_share(table: Public, seat: Seat) -> float:
    return 1 / count(table.winners) if has(table.winners, seat) else 0.0


@compiled
def copy_position(target: State, source: State) -> None:
    overwrite(target.table, source.table)
    for seat in range(MAX_SEATS):
        overwrite(target.secrets[seat], source.secrets[seat])


@inlined
def is_sealed_step(table: Public) -> bool:
    return count(table.to_move | table.sealed) > 1
