"""The endgame's fields of observation 2: how each open pick fares in a few quick playouts.

The last tricks turn on chains of migration that a small network can't learn to foresee. The
playouts are crude, so it learns how far to trust them.
"""

import math

from zoocafe.engine.aliases import Move
from zoocafe.engine.determinization import determinize, play_out
from zoocafe.engine.moves import choices
from zoocafe.engine.observation import byte
from zoocafe.engine.picks import Picks, nth_pick, size
from zoocafe.engine.state import copy_position, win_share
from zoocafe.games.zoo.ai.determinization import deal_others
from zoocafe.games.zoo.ai.features import SLOTS, Observation, action_index
from zoocafe.games.zoo.ai.heuristics import patient_pick, round_value
from zoocafe.games.zoo.rules.state import Phase, Public, Secret, State
from zoocafe.kernel.arrays import BYTE, FLOAT, Array, zeros
from zoocafe.kernel.jit import compiled, inlined
from zoocafe.kernel.sets import append, has
from zoocafe.kernel.streams import Stream, branch, next_key
from zoocafe.kernel.structs import at, size_of

# Earlier than this the playouts add little. With no locks to misjudge, they help for longer.
_LAST_TRICKS, _LAST_TRICKS_WITHOUT_LOCKS = 5, 7
_STREAM = Stream()
_PROSPECTS, _WINS = 0, 1
# The units of the fields. In the last round, a sixteenth of a logit is about half a point.
_SIXTEENTHS, _QUARTERS = 16, 4


@compiled
def observe_endgame(
    table: Public, me: Secret, move: Move, playouts: int, seen: Observation, scratch: State
) -> None:
    last_tricks = _LAST_TRICKS if table.options.lock else _LAST_TRICKS_WITHOUT_LOCKS
    if table.phase == Phase.DISCARD or table.tricks_left > last_tricks:
        return
    if not (playouts and has(table.to_move, me.seat)):
        return
    picks = choices(table, me, move)
    if size(picks) < 2:
        return
    room, means = zeros((2, size_of(scratch)), BYTE), zeros((size(picks), 2), FLOAT)
    _try_picks(table, me, move, picks, max(1, playouts // size(picks)), means, scratch, room)
    best = 0
    for index in range(size(picks)):
        best = index if means[index, _PROSPECTS] > means[best, _PROSPECTS] else best
    prospects, wins = _logit(means[best, _PROSPECTS]), means[best, _WINS]
    seen.whole.in_endgame, seen.whole.wins = 1, _rounded(_QUARTERS * wins)
    seen.whole.prospects = _rounded(_QUARTERS * prospects)
    for index in range(size(picks)):
        place = action_index(table, me, nth_pick(picks, index))
        slot = seen.groups[place // SLOTS].slots[place % SLOTS]
        slot.prospects = _rounded(_SIXTEENTHS * (_logit(means[index, _PROSPECTS]) - prospects))
        slot.wins = _rounded(_SIXTEENTHS * (means[index, _WINS] - wins))


@compiled
def _try_picks(
    table: Public,
    me: Secret,
    move: Move,
    picks: Picks,
    deals: int,
    means: Array,
    world: State,
    room: Array,
) -> None:
    """The seat's own cards seed the deals, so a view always gives the same observation."""
    trial, stream = at(room, 0, world), at(room, 1, _STREAM)
    stream.position = branch(me.hand, table.played[me.seat])
    determinize(table, me, stream, world)
    for _ in range(deals):
        deal_others(world, me, 0, stream)
        seed = next_key(stream)
        for index in range(size(picks)):
            copy_position(trial, world)
            stream.position = seed
            play_out(trial, me.seat, append(move, nth_pick(picks, index)), patient_pick, stream)
            means[index, _PROSPECTS] += round_value(trial.table, me.seat) / deals
            means[index, _WINS] += win_share(trial.table, me.seat) / deals


@inlined
def _logit(share: float) -> float:
    return math.log((share + 1e-4) / (1 + 1e-4 - share))


@inlined
def _rounded(value: float) -> int:
    return byte(int(value + (0.5 if value > 0 else -0.5)))
