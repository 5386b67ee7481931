"""A trained network as an `Evaluator`."""

import math

from zoocafe.bots.evaluator import softmax
from zoocafe.bots.network.forward import BANKS, VALUES, WIN, observation_size, run
from zoocafe.engine.aliases import Move
from zoocafe.engine.definition import action_index, observe, observe_endgame, observe_further
from zoocafe.engine.observation import ENDGAME_PLAYOUTS
from zoocafe.engine.picks import Picks, nth_pick, size
from zoocafe.engine.state import Public, Secret, State
from zoocafe.kernel.arrays import BYTE, FLOAT, zeros
from zoocafe.kernel.jit import compiled
from zoocafe.kernel.simd import Floats
from zoocafe.kernel.structs import Struct, at

Network = tuple[Floats, Struct]
"""Its weights as `Weights.net` lays them out, and any observation of the kind that it reads."""
_NO_PLAYOUTS = 0


@compiled
def run_network(
    table: Public, me: Secret, move: Move, picks: Picks, network: Network, scratch: State
) -> tuple[Floats, float]:
    """The function of an `Evaluator` whose model is a network."""
    return _run(table, me, move, picks, network, int(ENDGAME_PLAYOUTS), scratch)


@compiled
def run_network_quickly(
    table: Public, me: Secret, move: Move, picks: Picks, network: Network, scratch: State
) -> tuple[Floats, float]:
    """The same with the endgame's fields left blank, for the many imagined moves of a search."""
    return _run(table, me, move, picks, network, int(_NO_PLAYOUTS), scratch)


@compiled
def _run(
    table: Public,
    me: Secret,
    move: Move,
    picks: Picks,
    network: Network,
    playouts: int,
    scratch: State,
) -> tuple[Floats, float]:
    net, like = network
    observation = zeros(observation_size(net), BYTE)
    observe(table, me, move, at(observation, 0, like), scratch)
    observe_further(table, me, move, at(observation, 0, like), scratch)
    observe_endgame(table, me, move, playouts, at(observation, 0, like), scratch)
    found = run(net, observation)
    policy = zeros(size(picks), FLOAT)
    for index in range(len(policy)):
        policy[index] = found[action_index(table, me, nth_pick(picks, index))]
    softmax(policy)
    return policy, 1 / (1 + math.exp(-found[len(found) - BANKS * VALUES + WIN]))
