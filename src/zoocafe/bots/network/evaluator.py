"""A trained network as an `Evaluator`."""

import math

from zoocafe.bots.evaluator import softmax
from zoocafe.bots.network.forward import BANKS, VALUES, WIN, observation_size, run
from zoocafe.engine.aliases import Move
from zoocafe.engine.definition import action_index, observe, observe_further
from zoocafe.engine.picks import Picks, nth_pick, size
from zoocafe.engine.state import Public, Secret, State
from zoocafe.kernel.arrays import BYTE, FLOAT, zeros
from zoocafe.kernel.jit import compiled
from zoocafe.kernel.simd import Floats
from zoocafe.kernel.structs import Struct, at

Network = tuple[Floats, Struct]
"""Its weights as `Weights.net` lays them out, and any observation of the kind that it reads."""


@compiled
def run_network(
    table: Public, me: Secret, move: Move, picks: Picks, model: tuple[Network, int], scratch: State
) -> tuple[Floats, float]:
    """The function of an `Evaluator` whose model is a network and a number of endgame playouts.

    With fewer than `ENDGAME_PLAYOUTS`, it judges an endgame sooner and worse.
    """
    (net, like), playouts = model
    observation = zeros(observation_size(net), BYTE)
    observe(table, me, move, at(observation, 0, like), scratch)
    observe_further(table, me, move, playouts, at(observation, 0, like), scratch)
    found = run(net, observation)
    policy = zeros(size(picks), FLOAT)
    for index in range(len(policy)):
        policy[index] = found[action_index(table, me, nth_pick(picks, index))]
    softmax(policy)
    return policy, 1 / (1 + math.exp(-found[len(found) - BANKS * VALUES + WIN]))
