"""The `expert` bot: a network's favourite moves, tried out on plausible deals.

In a playout every seat is `learned`, and so goes by its own view of the imagined deal alone.
"""

import math
from typing import NamedTuple

from zoocafe.bots.network.beam import Shares, favourite_moves
from zoocafe.bots.network.policy import (
    NO_OPINION,
    SEALED_TEMPERATURE,
    Mind,
    gumbel,
    learned_move,
)
from zoocafe.bots.search.beliefs import imagine_moves, likely_deals
from zoocafe.engine.definition import begin, make_move
from zoocafe.engine.moves import Ints, needs_deal, shuffle
from zoocafe.engine.state import Public, Secret, State, copy_position, is_sealed_step, win_share
from zoocafe.kernel.arrays import BYTE, FLOAT, INT, Array, zeros
from zoocafe.kernel.jit import compiled
from zoocafe.kernel.sets import EMPTY, count, has, lowest, members, only, without
from zoocafe.kernel.streams import Stream, next_key
from zoocafe.kernel.structs import at, size_of

_HORIZON = 3  # How many of its own later choices a playout reaches.
_TRACE = 0.7  # The weight left for later choices, after the network's estimate at each.
_HEAT = 16  # Deals between one look at the race and the next.
_WORTH_TRYING = 0.002  # Of the favourite's probability.
_PRIOR = 0.002  # The chance of winning that a move must gain, for being e times less liked.
_SURE = 1.5  # Standard errors.
_TRIFLE = 0.005  # A gain too small to spend playouts on.


class PlayoutTally(NamedTuple):
    """The playouts so far. A row is a deal; its outcomes are by move."""

    moves: Ints
    draws: Ints
    outcomes: Array


@compiled
def _play_on(trial: State, seat: int, move: int, mind: Mind, stream: Stream) -> float:
    """A seat's chance of winning after a move: a blend of the network's estimates further on."""
    table, deal_key = trial.table, next_key(stream)
    mover, blend, left, choices_left = seat, 0.0, 1.0, int(_HORIZON)
    while True:
        make_move(trial, mover, move)
        if table.winners:
            return blend + left * win_share(table, seat)
        if needs_deal(table):
            shuffle(trial, deal_key, 0, stream)
            begin(trial)
            choices_left = 1
        mover = seat if has(table.to_move, seat) else lowest(table.to_move)
        move, chance = learned_move(table, trial.secrets[mover], mind, stream)
        if mover == seat and chance != NO_OPINION:
            choices_left -= 1
            if choices_left == 0:
                return blend + left * chance
            blend, left = blend + left * (1 - _TRACE) * chance, left * _TRACE


@compiled
def _heat(
    table: Public,
    me: Secret,
    tally: PlayoutTally,
    row: int,
    deals: int,
    racing: int,
    mind: Mind,
    stream: Stream,
    room: Array,
) -> int:
    """Try the moves still racing on the same new deals, with the same luck. Gives the next row."""
    world, trial = at(room, 0, mind.scratch), at(room, 1, mind.scratch)
    keys, draws = likely_deals(table, me, deals, mind, stream, world, trial)
    afterwards = next_key(stream)
    for deal in range(len(keys)):
        if draws[deal] and row < len(tally.draws):
            stream.position = keys[deal]
            imagine_moves(table, me, mind, stream, world)
            luck, tally.draws[row] = next_key(stream), draws[deal]
            for index in members(racing):
                copy_position(trial, world)
                stream.position = luck
                outcome = _play_on(trial, me.seat, int(tally.moves[index]), mind, stream)
                tally.outcomes[row, index] = outcome
            row += 1
    stream.position = afterwards
    return row


@compiled
def mean_gap(tally: PlayoutTally, rows: int, one: int, other: int) -> tuple[float, float]:
    """By how much one move did better than another, and the standard error of that."""
    draws = total = spread = squares = 0.0
    for row in range(rows):
        draws += tally.draws[row]
        total += tally.draws[row] * (tally.outcomes[row, one] - tally.outcomes[row, other])
    for row in range(rows):
        gap = tally.outcomes[row, one] - tally.outcomes[row, other]
        spread += (tally.draws[row] * (gap - total / draws)) ** 2
        squares += tally.draws[row] ** 2
    # A few heavy deals tell less than their spread suggests.
    return total / draws, math.sqrt(spread / max(draws**2 - squares, 1e-9))


@compiled
def blank_tally(moves: Ints, rows: int) -> PlayoutTally:
    return PlayoutTally(moves, zeros(rows, INT), zeros((rows, len(moves)), FLOAT))


@compiled
def try_moves(table: Public, me: Secret, tally: PlayoutTally, mind: Mind, stream: Stream) -> None:
    """Fill every row of a tally, for all of its moves."""
    room, row = zeros((2, size_of(mind.scratch)), BYTE), 0
    everything = only(len(tally.moves)) - 1
    while row < len(tally.draws):
        row = _heat(table, me, tally, row, int(_HEAT), everything, mind, stream, room)


@compiled
def _standings(tally: PlayoutTally, rows: int, racing: int, starts: Shares) -> tuple[int, int]:
    """The leading move, and the set of those that might still turn out better, with it."""
    leader = lowest(racing)
    for index in members(racing):
        if mean_gap(tally, rows, index, leader)[0] + starts[index] > starts[leader]:
            leader = index
    for index in members(without(racing, only(leader))):
        gap, noise = mean_gap(tally, rows, index, leader)
        # A handful of deals can all agree by luck, so the noise has a floor.
        if gap + starts[index] - starts[leader] + _SURE * (noise + 0.1 / rows) < _TRIFLE:
            racing = without(racing, only(index))
    return leader, racing


@compiled
def expert_move(table: Public, me: Secret, playouts: int, mind: Mind, stream: Stream) -> int:
    """The winner of a race between moves. It stops early once the result is plain."""
    moves, likings = favourite_moves(table, me, mind)
    leader, racing, starts = 0, EMPTY, zeros(len(moves), FLOAT)
    for index in range(len(moves)):
        leader = index if likings[index] > likings[leader] else leader
    for index in range(len(moves)):
        if likings[index] >= _WORTH_TRYING * likings[leader]:
            whim = SEALED_TEMPERATURE * gumbel(stream) if is_sealed_step(table) else 0.0
            racing, starts[index] = racing | only(index), _PRIOR * (math.log(likings[index]) + whim)
    tally, rows = blank_tally(moves, playouts // 2), 0
    room = zeros((2, size_of(mind.scratch)), BYTE)
    while 1 < count(racing) <= playouts:
        deals = min(int(_HEAT), playouts // count(racing))
        rows = _heat(table, me, tally, rows, deals, racing, mind, stream, room)
        playouts -= deals * count(racing)
        leader, racing = _standings(tally, rows, racing, starts)
    return int(moves[leader])
