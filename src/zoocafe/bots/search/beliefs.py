"""Inferring the hidden cards from the others' moves, by sampling importance resampling.

Determinizations are drawn blind, weighted by the likelihood of those moves, and drawn again.
"""

import math

from zoocafe.bots.evaluator import Evaluator, policy_move
from zoocafe.bots.search.beam import move_probability
from zoocafe.engine.aliases import Seat
from zoocafe.engine.definition import is_telling, make_move, past_move, rewind
from zoocafe.engine.determinization import determinize
from zoocafe.engine.moves import Ints
from zoocafe.engine.state import Public, Secret, State
from zoocafe.kernel.arrays import FLOAT, INT, zeros
from zoocafe.kernel.jit import compiled
from zoocafe.kernel.sets import EMPTY, lowest, members, only, without
from zoocafe.kernel.streams import Stream, next_key, uniform

_POOL = 3  # Deals weighted for each one that is drawn.
# People don't play like the policy. So every move has some likelihood, and weights are flattened.
_MOVE_FLOOR = 0.03
_TEMPERING = 0.8


@compiled
def likelihood_of(world: State, viewer: Seat, evaluator: Evaluator, past: State) -> float:
    """How likely the others' moves this round would be, had the cards lain so."""
    rewind(past, world)
    likelihood = 1.0
    while past.table.to_move:
        seat = lowest(past.table.to_move)
        move = past_move(past, world, seat)
        if move == EMPTY:
            break
        if seat != viewer and is_telling(past.table):
            likelihood *= _MOVE_FLOOR + move_probability(
                past.table, past.secrets[seat], move, evaluator
            )
        make_move(past, seat, move)
    return math.pow(likelihood, _TEMPERING)


@compiled
def sample_deals(
    table: Public,
    me: Secret,
    wanted: int,
    evaluator: Evaluator,
    stream: Stream,
    world: State,
    past: State,
) -> tuple[Ints, Ints]:
    """The keys of some deals, and how many of `wanted` draws by likelihood fell on each."""
    pool = int(_POOL * wanted)
    keys, draws = zeros(pool, INT), zeros(pool, INT)
    weights, total = zeros(pool, FLOAT), 0.0
    for index in range(pool):
        keys[index] = afterwards = next_key(stream)
        stream.position, afterwards = afterwards, stream.position
        determinize(table, me, stream, world)
        stream.position = afterwards
        weights[index] = likelihood_of(world, me.seat, evaluator, past)
        total += weights[index]
    mark = uniform(stream)  # Systematic resampling repeats fewer deals than independent draws.
    for index in range(pool):
        mark += wanted * weights[index] / total
        draws[index] = int(mark)
        mark -= draws[index]
    return keys, draws


@compiled
def determinize_with_moves(
    table: Public, me: Secret, evaluator: Evaluator, stream: Stream, world: State
) -> None:
    """As `determinize`, with the policy making the others' sealed moves from their own views."""
    determinize(table, me, stream, world)
    for seat in members(without(table.sealed, only(me.seat))):
        other = world.secrets[seat]
        other.sealed = policy_move(world.table, other, evaluator, stream)[0]
    for seat in members(without(table.to_move, only(me.seat))):
        make_move(world, seat, policy_move(world.table, world.secrets[seat], evaluator, stream)[0])
