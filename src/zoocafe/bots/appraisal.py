"""What `expert` thinks of a seat's moves, for a coach to pass on."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from zoocafe.bots.evaluator import Evaluator
from zoocafe.bots.network.evaluator import Network, run_network
from zoocafe.bots.registry import EXPERT_PLAYOUTS, shipped_for
from zoocafe.bots.search.beam import Probabilities, likeliest_moves, move_probability, same_move
from zoocafe.bots.search.expert import PlayoutTally, blank_tally, mean_gap, try_moves
from zoocafe.engine.moves import Ints
from zoocafe.engine.observation import ENDGAME_PLAYOUTS
from zoocafe.engine.state import Public, Secret, State
from zoocafe.engine.view import View, moves_of
from zoocafe.kernel.arrays import FLOAT, INT, array_of, zeros
from zoocafe.kernel.jit import Kernel
from zoocafe.kernel.streams import Stream, key_of
from zoocafe.text.messages import Problem

CANDIDATES = 5
COACH_ENDGAME_PLAYOUTS = 0
"""Endgame playouts for each move that a coach imagines. `expert`'s would slow a review too much."""
_FEWEST_DEALS = 12


class Appraisal(NamedTuple):
    move: str
    chance: float
    """Of winning the game, if everyone plays on like `learned`."""
    noise: float
    """The standard error of its gap to the best move."""
    probability: float
    """That the network would make it."""


@Kernel
def _fill_priors(
    table: Public, me: Secret, legal: Ints, priors: Probabilities, network: Network, spare: State
) -> None:
    """Fill in the probability of each legal move that is in the beam, or is marked by a NaN."""
    evaluator = Evaluator(run_network, (network, int(ENDGAME_PLAYOUTS)), spare)
    moves, shares = likeliest_moves(table, me, evaluator)
    for index in range(len(legal)):
        if math.isnan(priors[index]):
            priors[index] = move_probability(table, me, int(legal[index]), evaluator)
        for at in range(len(moves)):
            if shares[at] > priors[index] and same_move(int(moves[at]), int(legal[index])):
                priors[index] = shares[at]


@Kernel
def _try(
    table: Public, me: Secret, tally: PlayoutTally, network: Network, spare: State, stream: Stream
) -> None:
    evaluator = Evaluator(run_network, (network, int(COACH_ENDGAME_PLAYOUTS)), spare)
    try_moves(table, me, tally, evaluator, stream)


def appraise(
    view: View, *, seed: int | None, playouts: int = EXPERT_PLAYOUTS, also: Iterable[str] = ()
) -> list[Appraisal]:
    """The network's likeliest moves and those in `also`, best first, all tried on the same deals.

    Moves are spelled as in `view.legal_moves()`.
    """
    game, table, me = view.definition, view.table, view.me
    if me is None or not (texts := view.legal_moves()):
        raise Problem("bad.bot.idle")
    weights = shipped_for(game, table.players, view.options)
    tools = ((weights.net, weights.inputs.observation()), game.state())
    moves = moves_of(game, table, me)
    legal, priors = array_of(moves, INT), zeros(len(texts), FLOAT)
    asked = [texts.index(text) for text in also]
    for index in asked:
        priors[index] = math.nan
    _fill_priors(table, me, legal, priors, *tools)
    likeliest = sorted(range(len(texts)), key=lambda index: -priors[index])[:CANDIDATES]
    tried = sorted({*asked, *(index for index in likeliest if priors[index] > 0)})

    # Weighing a deal costs as much as several playouts, so fewer moves don't earn more deals.
    rows = max(_FEWEST_DEALS, playouts // max(len(tried), CANDIDATES))
    tally = blank_tally(array_of([moves[index] for index in tried], INT), rows)
    _try(table, me, tally, *tools, Stream(key_of(seed, "appraisal")))
    chances = [
        sum(tally.draws[row] * tally.outcomes[row, at] for row in range(rows)) / sum(tally.draws)
        for at in range(len(tried))
    ]
    order = sorted(range(len(tried)), key=lambda at: (-chances[at], -priors[tried[at]]))
    return [
        Appraisal(
            texts[tried[at]],
            float(chances[at]),
            float(mean_gap(tally, rows, at, order[0])[1]),
            float(priors[tried[at]]),
        )
        for at in order
    ]
