"""Running a trained network on one view, with no training library.

Each group of an observation (a species, a suit) goes through the same small layers, and the
groups talk through a shared context. A pick's score is its group's output for its slot, plus that
slot's own inputs weighted by the group. The context gives two values from 0 to 1: the seat's
prospects in this round, and its chance of winning the game.
"""

import math

import numpy as np
from numpy.typing import NDArray

from zoocafe.bots.weights import HEADER, VALUES, Floats
from zoocafe.core.chance import Stream, uniform
from zoocafe.core.jit import compiled
from zoocafe.core.picks import Picks, nth_pick, size
from zoocafe.core.protocol import observe, place_of
from zoocafe.core.sets import count
from zoocafe.core.state import Secret, State, Table
from zoocafe.core.structs import Struct, at

_SEALED_TEMPERATURE = 0.5


@compiled
def _load(net: Floats, start: int, out: Floats) -> int:
    """Copy a bias. This and `_add_product` give the place where the next layer starts."""
    for index in range(len(out)):
        out[index] = net[start + index]
    return start + len(out)


@compiled
def _add_product(net: Floats, start: int, inputs: Floats, out: Floats) -> int:
    width = len(out)
    for row in range(len(inputs)):
        value = inputs[row]
        if value != 0:  # Most are.
            weights = net[start + row * width :]
            for column in range(width):
                out[column] += value * weights[column]
    return start + len(inputs) * width


@compiled
def _add_positive(total: Floats, part: Floats, share: float) -> None:
    for index in range(len(total)):
        total[index] += np.float32(share) * max(part[index], np.float32(0))


@compiled
def _zeros(length: int) -> Floats:
    return np.zeros(length, np.float32)


@compiled
def run(net: Floats, observation: NDArray[np.uint8]) -> tuple[Floats, Floats]:
    """A score for each place, and the logits of the two values."""
    groups, slots, slot_size, group_size = int(net[0]), int(net[1]), int(net[2]), int(net[3])
    width, depth = int(net[5]), int(net[6])
    seen = _zeros(len(observation))
    for index in range(len(seen)):
        seen[index] = np.int8(observation[index])
    each, context, shared, work = (
        _zeros(groups * width),
        _zeros(width),
        _zeros(width),
        _zeros(width),
    )

    start = _load(net, HEADER + group_size, work)
    start = _add_product(net, start, seen[groups * group_size :], work)
    _add_positive(context, work, 1.0)
    for layer in range(depth + 1):
        into_groups = _add_product(net, _load(net, start, shared), context, shared)
        mean = _zeros(width)
        for group in range(groups):
            mine = each[group * width :][:width]
            _load(shared, 0, work)
            inputs = mine if layer else seen[group * group_size :][:group_size]
            start = _add_product(net, into_groups, inputs, work)
            _add_positive(mine, work, 1.0)
            _add_positive(mean, mine, 1 / groups)
        start = _add_product(net, _load(net, start, work), context, work)
        start = _add_product(net, start, mean, work)
        _add_positive(context, work, 1.0)

    scores, values = _zeros(groups * slots), _zeros(VALUES)
    for group in range(groups):
        output = _zeros(slots + slot_size)
        after = _add_product(net, start, each[group * width :][:width], output)
        for index in range(slots * slot_size):
            scaled = seen[group * group_size + index] * net[HEADER + index]
            output[index // slot_size] += scaled * output[slots + index % slot_size]
        _load(output, 0, scores[group * slots :][:slots])
    _add_product(net, _load(net, after, values), context, values)
    return scores, values


@compiled
def learned_pick(
    table: Table,
    me: Secret,
    move: int,
    picks: Picks,
    net: Floats,
    like: Struct,
    stream: Stream,
    scratch: State,
) -> int:
    """The network's favourite pick; but in a sealed step, where a habit can be read, a draw."""
    if size(picks) == 1:
        return nth_pick(picks, 0)
    observation = np.zeros((1, int(net[0] * net[3] + net[4])), np.uint8)
    observe(table, me, move, at(observation, 0, like), scratch)
    scores, _ = run(net, observation[0])
    temperature = _SEALED_TEMPERATURE if count(table.to_move | table.sealed) > 1 else 0.0
    best, highest = nth_pick(picks, 0), -math.inf
    for index in range(size(picks)):
        pick = nth_pick(picks, index)
        gumbel = -math.log(-math.log(uniform(stream) + 1e-300))
        score = scores[place_of(table, me, pick)] + temperature * gumbel
        if score > highest:
            best, highest = pick, score
    return best
