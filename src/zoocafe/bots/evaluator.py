"""What guides a search: a policy over a seat's picks, and its chance of winning."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from zoocafe.engine.aliases import Move
from zoocafe.engine.moves import choices
from zoocafe.engine.picks import Picks, any_of, nth_pick, size
from zoocafe.engine.state import Public, Secret, State, is_sealed_step
from zoocafe.kernel.jit import compiled, inlined
from zoocafe.kernel.sets import EMPTY, append
from zoocafe.kernel.simd import Floats
from zoocafe.kernel.streams import Stream, uniform

SEALED_TEMPERATURE = 0.5
NO_VALUE = -1.0


class Evaluator(NamedTuple):
    """A prior and a value, like OpenSpiel's `Evaluator`. Make it inside the kernel using it."""

    function: Callable[[Public, Secret, Move, Picks, Any, State], tuple[Floats, float]]
    """A compiled function that answers `evaluate`. Its last arguments are the next two fields."""
    model: Any
    scratch: State


@inlined
def evaluate(
    table: Public, me: Secret, move: Move, picks: Picks, evaluator: Evaluator
) -> tuple[Floats, float]:
    """The probability of each pick that may extend a move, and the seat's chance of winning."""
    return evaluator.function(table, me, move, picks, evaluator.model, evaluator.scratch)


@inlined
def gumbel(stream: Stream) -> float:
    """The Gumbel-max trick: add one to each log-probability, and the highest sum is a sample."""
    return -math.log(-math.log(uniform(stream) + 1e-300))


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
def policy_move(
    table: Public, me: Secret, evaluator: Evaluator, stream: Stream
) -> tuple[int, float]:
    """The likeliest picks; but in a sealed step, where a habit could be read, sampled ones.

    The seat's chance of winning comes with it, or `NO_VALUE` if it had no choice.
    """
    move, chance = EMPTY, NO_VALUE
    while True:
        picks, best = choices(table, me, move), 0
        if not any_of(picks):
            return move, chance
        if size(picks) > 1:
            policy, chance = evaluate(table, me, move, picks, evaluator)
            for index in range(len(policy)):
                if is_sealed_step(table):
                    policy[index] *= math.exp(SEALED_TEMPERATURE * gumbel(stream))
                if policy[index] > policy[best]:
                    best = index
        move = append(move, nth_pick(picks, best))
