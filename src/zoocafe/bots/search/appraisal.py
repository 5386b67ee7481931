"""What `expert` thinks of a seat's moves, for a coach to pass on."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from zoocafe.bots.network.beam import Shares, favourite_moves, liking_of, same_move
from zoocafe.bots.network.policy import Mind
from zoocafe.bots.registry import EXPERT_PLAYOUTS, shipped_for
from zoocafe.bots.search.expert import PlayoutTally, blank_tally, mean_gap, try_moves
from zoocafe.engine.moves import Ints
from zoocafe.engine.state import Public, Secret, State
from zoocafe.engine.view import View, moves_of
from zoocafe.kernel.arrays import FLOAT, INT, array_of, zeros
from zoocafe.kernel.jit import Kernel
from zoocafe.kernel.simd import Floats
from zoocafe.kernel.streams import Stream, key_of
from zoocafe.kernel.structs import Struct
from zoocafe.text.messages import Problem

FAVOURITES = 5
_FEWEST_DEALS = 12


class Appraisal(NamedTuple):
    move: str
    chance: float
    """Of winning the game, if everyone plays on like `learned`."""
    noise: float
    """The standard error of its gap to the best move."""
    liking: float
    """The probability that the network would make it."""


@Kernel
def _favourites(
    table: Public, me: Secret, legal: Ints, likings: Shares, net: Floats, like: Struct, spare: State
) -> None:
    """Fill in the liking of each legal move that is a favourite, or that is marked by a NaN."""
    mind = Mind(net, like, spare)
    moves, shares = favourite_moves(table, me, mind)
    for index in range(len(legal)):
        if math.isnan(likings[index]):
            likings[index] = liking_of(table, me, int(legal[index]), mind)
        for at in range(len(moves)):
            if shares[at] > likings[index] and same_move(int(moves[at]), int(legal[index])):
                likings[index] = shares[at]


@Kernel
def _try(
    table: Public,
    me: Secret,
    tally: PlayoutTally,
    net: Floats,
    like: Struct,
    spare: State,
    stream: Stream,
) -> None:
    try_moves(table, me, tally, Mind(net, like, spare), stream)


def appraise(
    view: View, *, seed: int | None, playouts: int = EXPERT_PLAYOUTS, also: Iterable[str] = ()
) -> list[Appraisal]:
    """The network's favourite moves and those in `also`, best first, all tried on the same deals.

    Moves are spelled as in `view.legal_moves()`.
    """
    game, table, me = view.definition, view.table, view.me
    if me is None or not (texts := view.legal_moves()):
        raise Problem("bad.bot.idle")
    weights = shipped_for(game, table.players, view.options)
    tools = (weights.net, weights.inputs.observation(), game.state())
    moves = moves_of(game, table, me)
    legal, likings = array_of(moves, INT), zeros(len(texts), FLOAT)
    asked = [texts.index(text) for text in also]
    for index in asked:
        likings[index] = math.nan
    _favourites(table, me, legal, likings, *tools)
    liked = sorted(range(len(texts)), key=lambda index: -likings[index])[:FAVOURITES]
    tried = sorted({*asked, *(index for index in liked if likings[index] > 0)})

    # Weighing a deal costs as much as several playouts, so fewer moves don't earn more deals.
    rows = max(_FEWEST_DEALS, playouts // max(len(tried), FAVOURITES))
    tally = blank_tally(array_of([moves[index] for index in tried], INT), rows)
    _try(table, me, tally, *tools, Stream(key_of(seed, "appraisal")))
    chances = [
        sum(tally.draws[row] * tally.outcomes[row, at] for row in range(rows)) / sum(tally.draws)
        for at in range(len(tried))
    ]
    order = sorted(range(len(tried)), key=lambda at: (-chances[at], -likings[tried[at]]))
    return [
        Appraisal(
            texts[tried[at]],
            float(chances[at]),
            float(mean_gap(tally, rows, at, order[0])[1]),
            float(likings[tried[at]]),
        )
        for at in order
    ]
