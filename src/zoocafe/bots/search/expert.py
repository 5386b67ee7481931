"""The `expert` bot's search: an evaluator's likeliest moves, played out on likely deals.

In a playout every seat follows the evaluator's policy, from its own view of that deal alone. Moves
that fall behind drop out, by successive elimination (Even-Dar, Mannor and Mansour, 2006).
"""

import math
from typing import NamedTuple

from zoocafe.bots.evaluator import NO_VALUE, SEALED_TEMPERATURE, Evaluator, gumbel, policy_move
from zoocafe.bots.search.beam import Probabilities, likeliest_moves
from zoocafe.bots.search.beliefs import determinize_with_moves, sample_deals
from zoocafe.engine.aliases import Move, Seat
from zoocafe.engine.definition import begin, make_move, search_horizon
from zoocafe.engine.moves import Ints, needs_deal, shuffle
from zoocafe.engine.state import Public, Secret, State, copy_position, is_sealed_step, win_share
from zoocafe.kernel.arrays import BYTE, FLOAT, INT, Array, zeros
from zoocafe.kernel.jit import compiled
from zoocafe.kernel.sets import EMPTY, count, has, lowest, members, only, without
from zoocafe.kernel.streams import Stream, next_key
from zoocafe.kernel.structs import at, size_of

_LEAST_HORIZON = 2  # For a coach, which must judge even the moves that `expert` wouldn't search.
_LAMBDA = 0.7  # The weight left for later choices, after the evaluator's estimate at each.
_STAGE = 16  # Deals between one elimination and the next.
_LEAST_PRIOR = 0.002  # As a share of the likeliest move's. Rarer moves aren't tried.
_PRIOR_WEIGHT = 0.002  # The chance of winning that a move must gain, for being e times less likely.
_Z = 1.5  # By how many standard errors a move must trail, to drop out.
_LEAST_GAIN = 0.005  # A gain too small to spend playouts on.


class PlayoutTally(NamedTuple):
    """The playouts so far. A row is a deal; its outcomes are by move."""

    moves: Ints
    draws: Ints
    outcomes: Array


@compiled
def _playout(trial: State, seat: Seat, move: Move, evaluator: Evaluator, stream: Stream) -> float:
    """A seat's chance of winning after a move: the lambda-return of its later values."""
    table, deal_key = trial.table, next_key(stream)
    mover, blend, left = seat, 0.0, 1.0
    choices_left = max(search_horizon(table), _LEAST_HORIZON)
    while True:
        make_move(trial, mover, move)
        if table.winners:
            return blend + left * win_share(table, seat)
        if needs_deal(table):
            shuffle(trial, deal_key, 0, stream)
            begin(trial)
            choices_left = 1
        mover = seat if has(table.to_move, seat) else lowest(table.to_move)
        move, chance = policy_move(table, trial.secrets[mover], evaluator, stream)
        if mover == seat and chance != NO_VALUE:
            choices_left -= 1
            if choices_left == 0:
                return blend + left * chance
            blend, left = blend + left * (1 - _LAMBDA) * chance, left * _LAMBDA


@compiled
def _play_stage(
    table: Public,
    me: Secret,
    tally: PlayoutTally,
    row: int,
    deals: int,
    active: int,
    evaluator: Evaluator,
    stream: Stream,
    room: Array,
) -> int:
    """Try the active moves on the same new deals and seeds. Gives the tally's next row."""
    world, trial = at(room, 0, evaluator.scratch), at(room, 1, evaluator.scratch)
    keys, draws = sample_deals(table, me, deals, evaluator, stream, world, trial)
    afterwards = next_key(stream)
    for deal in range(len(keys)):
        if draws[deal] and row < len(tally.draws):
            stream.position = keys[deal]
            determinize_with_moves(table, me, evaluator, stream, world)
            seed, tally.draws[row] = next_key(stream), draws[deal]
            for index in members(active):
                copy_position(trial, world)
                stream.position = seed
                outcome = _playout(trial, me.seat, int(tally.moves[index]), evaluator, stream)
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
    # Corrected for the effective sample size, which a few heavy weights make small.
    return total / draws, math.sqrt(spread / max(draws**2 - squares, 1e-9))


@compiled
def blank_tally(moves: Ints, rows: int) -> PlayoutTally:
    return PlayoutTally(moves, zeros(rows, INT), zeros((rows, len(moves)), FLOAT))


@compiled
def try_moves(
    table: Public, me: Secret, tally: PlayoutTally, evaluator: Evaluator, stream: Stream
) -> None:
    """Fill every row of a tally, for all of its moves."""
    room, row = zeros((2, size_of(evaluator.scratch)), BYTE), 0
    everything = only(len(tally.moves)) - 1
    while row < len(tally.draws):
        row = _play_stage(table, me, tally, row, int(_STAGE), everything, evaluator, stream, room)


@compiled
def _eliminate(
    tally: PlayoutTally, rows: int, active: int, bonuses: Probabilities
) -> tuple[int, int]:
    """The leading move, and the set of those that might still turn out better, with it."""
    leader = lowest(active)
    for index in members(active):
        if mean_gap(tally, rows, index, leader)[0] + bonuses[index] > bonuses[leader]:
            leader = index
    for index in members(without(active, only(leader))):
        gap, noise = mean_gap(tally, rows, index, leader)
        # A handful of deals can all agree by chance, so the noise has a floor.
        if gap + bonuses[index] - bonuses[leader] + _Z * (noise + 0.1 / rows) < _LEAST_GAIN:
            active = without(active, only(index))
    return leader, active


@compiled
def expert_move(
    table: Public, me: Secret, playouts: int, evaluator: Evaluator, quick: Evaluator, stream: Stream
) -> Move:
    """The last move left in, or the leading one once the playouts are spent.

    `evaluator` names the moves to try, and `quick` makes every imagined one.
    """
    if not search_horizon(table):
        return policy_move(table, me, evaluator, stream)[0]
    moves, priors = likeliest_moves(table, me, evaluator)
    leader, active, bonuses = 0, EMPTY, zeros(len(moves), FLOAT)
    for index in range(len(moves)):
        leader = index if priors[index] > priors[leader] else leader
    for index in range(len(moves)):
        if priors[index] >= _LEAST_PRIOR * priors[leader]:
            noise = SEALED_TEMPERATURE * gumbel(stream) if is_sealed_step(table) else 0.0
            active |= only(index)
            bonuses[index] = _PRIOR_WEIGHT * (math.log(priors[index]) + noise)
    tally, rows = blank_tally(moves, playouts // 2), 0
    room = zeros((2, size_of(evaluator.scratch)), BYTE)
    while 1 < count(active) <= playouts:
        deals = min(int(_STAGE), playouts // count(active))
        rows = _play_stage(table, me, tally, rows, deals, active, quick, stream, room)
        playouts -= deals * count(active)
        leader, active = _eliminate(tally, rows, active, bonuses)
    return int(moves[leader])
