"""Imagined deals, weighed by how well they explain what the others did."""

import math

from zoocafe.bots.network.beam import liking_of
from zoocafe.bots.network.policy import Mind, learned_move
from zoocafe.engine.definition import make_move, past_move, rewind
from zoocafe.engine.determinization import determinize
from zoocafe.engine.moves import Ints
from zoocafe.engine.state import Public, Secret, State
from zoocafe.kernel.arrays import FLOAT, INT, zeros
from zoocafe.kernel.jit import compiled
from zoocafe.kernel.sets import EMPTY, lowest, members, only, without
from zoocafe.kernel.streams import Stream, next_key, uniform

_POOL = 3  # Deals imagined for each one that is played on.
# People don't play like the network, so no move rules a deal out, and all count for a little less.
_SLIP = 0.03
_TRUST = 0.8


@compiled
def plausibility(world: State, viewer: int, mind: Mind, past: State) -> float:
    """How likely the others' moves this round would be, had the cards lain so."""
    rewind(past, world)
    likelihood = 1.0
    while past.table.to_move:
        seat = lowest(past.table.to_move)
        move = past_move(past, world, seat)
        if move == EMPTY:
            break
        if seat != viewer:
            likelihood *= _SLIP + liking_of(past.table, past.secrets[seat], move, mind)
        make_move(past, seat, move)
    return math.pow(likelihood, _TRUST)


@compiled
def likely_deals(
    table: Public, me: Secret, wanted: int, mind: Mind, stream: Stream, world: State, past: State
) -> tuple[Ints, Ints]:
    """The keys of some deals, and how many of `wanted` draws by plausibility fell on each."""
    pool = int(_POOL * wanted)
    keys, draws = zeros(pool, INT), zeros(pool, INT)
    weights, total = zeros(pool, FLOAT), 0.0
    for index in range(pool):
        keys[index] = afterwards = next_key(stream)
        stream.position, afterwards = afterwards, stream.position
        determinize(table, me, stream, world)
        stream.position = afterwards
        weights[index] = plausibility(world, me.seat, mind, past)
        total += weights[index]
    mark = uniform(stream)  # Evenly spaced draws repeat fewer deals than independent ones.
    for index in range(pool):
        mark += wanted * weights[index] / total
        draws[index] = int(mark)
        mark -= draws[index]
    return keys, draws


@compiled
def imagine_moves(table: Public, me: Secret, mind: Mind, stream: Stream, world: State) -> None:
    """As `determinize`, with the network making the others' sealed moves from their own views."""
    determinize(table, me, stream, world)
    for seat in members(without(table.sealed, only(me.seat))):
        world.secrets[seat].sealed = learned_move(world.table, world.secrets[seat], mind, stream)[0]
    for seat in members(without(table.to_move, only(me.seat))):
        make_move(world, seat, learned_move(world.table, world.secrets[seat], mind, stream)[0])
