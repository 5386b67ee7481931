"""What a network makes of a seat's view, and the `learned` bot, which goes by that alone."""

import math
from typing import NamedTuple

from zoocafe.bots.network.forward import BANKS, VALUES, WIN, observation_size, run
from zoocafe.engine.definition import action_index, observe
from zoocafe.engine.moves import choices
from zoocafe.engine.picks import Picks, any_of, nth_pick, size
from zoocafe.engine.state import Public, Secret, State, is_sealed_step
from zoocafe.kernel.arrays import BYTE, FLOAT, zeros
from zoocafe.kernel.jit import compiled, inlined
from zoocafe.kernel.sets import EMPTY, append
from zoocafe.kernel.simd import Floats
from zoocafe.kernel.streams import Stream, uniform
from zoocafe.kernel.structs import Struct, at

SEALED_TEMPERATURE = 0.5
NO_OPINION = -1.0


class Mind(NamedTuple):
    """A network, an observation of the kind that it reads, and scratch space."""

    net: Floats
    like: Struct
    scratch: State


@inlined
def gumbel(stream: Stream) -> float:
    """Add one of these to each log-probability, and the highest sum is a fair draw."""
    return -math.log(-math.log(uniform(stream) + 1e-300))


@compiled
def consider(
    table: Public, me: Secret, move: int, picks: Picks, mind: Mind
) -> tuple[Floats, float]:
    """The probability of each pick, and the seat's chance of winning."""
    observation = zeros(observation_size(mind.net), BYTE)
    observe(table, me, move, at(observation, 0, mind.like), mind.scratch)
    found = run(mind.net, observation)
    likings = zeros(size(picks), FLOAT)
    for index in range(len(likings)):
        likings[index] = found[action_index(table, me, nth_pick(picks, index))]
    softmax(likings)
    return likings, 1 / (1 + math.exp(-found[len(found) - BANKS * VALUES + WIN]))


@compiled
def softmax(scores: Floats) -> None:
    highest, total = scores[0], 0.0
    for score in scores:
        highest = max(highest, score)
    for index in range(len(scores)):
        scores[index] = math.exp(max(scores[index] - highest, -40.0))
        total += scores[index]
    for index in range(len(scores)):
        scores[index] /= total


@compiled
def learned_move(table: Public, me: Secret, mind: Mind, stream: Stream) -> tuple[int, float]:
    """A move of favourite picks; but in a sealed step, where a habit can be read, of draws.

    The seat's chance of winning comes with it, or `NO_OPINION` if it had no choice.
    """
    move, chance = EMPTY, NO_OPINION
    while True:
        picks, best = choices(table, me, move), 0
        if not any_of(picks):
            return move, chance
        if size(picks) > 1:
            likings, chance = consider(table, me, move, picks, mind)
            for index in range(len(likings)):
                if is_sealed_step(table):
                    likings[index] *= math.exp(SEALED_TEMPERATURE * gumbel(stream))
                if likings[index] > likings[best]:
                    best = index
        move = append(move, nth_pick(picks, best))
