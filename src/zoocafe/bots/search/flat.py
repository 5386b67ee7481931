"""Flat Monte Carlo search over imagined deals, for any game."""

from zoocafe.engine.definition import round_value
from zoocafe.engine.determinization import determinize, play_out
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
    move: int,
    picks: Picks,
    playouts: int,
    stream: Stream,
    world: State,
    trial: State,
) -> int:
    """The pick whose playouts end best. `world` and `trial` are scratch space.

    Every pick is tried on the same deals with the same luck, so that their differences stand out.
    """
    totals = zeros(size(picks), FLOAT)
    for _ in range(max(1, playouts // size(picks))):
        determinize(table, me, stream, world)
        luck, afterwards = next_key(stream), next_key(stream)
        for index in range(size(picks)):
            copy_position(trial, world)
            stream.position = luck
            play_out(trial, me.seat, append(move, nth_pick(picks, index)), stream)
            totals[index] += round_value(trial.table, me.seat)
        stream.position = afterwards
    best = 0
    for index in range(size(picks)):
        if totals[index] > totals[best]:
            best = index
    return nth_pick(picks, best)
