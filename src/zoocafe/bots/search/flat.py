"""Flat Monte Carlo search over determinizations, for any game."""

from zoocafe.engine.aliases import Move, Pick
from zoocafe.engine.definition import round_value
from zoocafe.engine.determinization import Policy, determinize, play_out
from zoocafe.engine.picks import Picks, nth_pick, size
from zoocafe.engine.state import Public, Secret, State, copy_position
from zoocafe.kernel.arrays import FLOAT, zeros
from zoocafe.kernel.jit import compiled
from zoocafe.kernel.sets import append
from zoocafe.kernel.streams import Stream, next_key


@compiled
def search_pick(
    table: Public,
    me: Secret,
    move: Move,
    picks: Picks,
    playouts: int,
    policy: Policy,
    stream: Stream,
    world: State,
    trial: State,
) -> Pick:
    """The pick whose playouts end best. `world` and `trial` are scratch space.

    Picks meet the same deals and seeds (common random numbers), so their differences stand out.
    """
    totals = zeros(size(picks), FLOAT)
    for _ in range(max(1, playouts // size(picks))):
        determinize(table, me, stream, world)
        seed, afterwards = next_key(stream), next_key(stream)
        for index in range(size(picks)):
            copy_position(trial, world)
            stream.position = seed
            play_out(trial, me.seat, append(move, nth_pick(picks, index)), policy, stream)
            totals[index] += round_value(trial.table, me.seat)
        stream.position = afterwards
    best = 0
    for index in range(size(picks)):
        if totals[index] > totals[best]:
            best = index
    return nth_pick(picks, best)
