"""The Café's counterfactuals: decisions that the lab replays with a different move."""

from collections.abc import Iterator

import numpy as np

from zoocafe.engine.notation import row_of
from zoocafe.games.cafe.rules.cards import ANIMALS, CARDS, TOP_NUMBER
from zoocafe.games.cafe.rules.state import DONE, REFUSE, Phase
from zoocafe.games.cafe.tools.study.measures import (
    ACCEPTING,
    bids,
    has_two_to_bid,
    may_join,
    numbers,
    received,
)
from zoocafe.kernel.sets import members
from zoocafe.lab.study import Swap
from zoocafe.lab.transcripts import Transcripts, only_where, sizes

FAMILIES = ("refusing", "accepting", "accepting_low", "keeping", "skill", "bidding")


def swaps(games: Transcripts, rng: np.random.Generator) -> Iterator[Swap]:
    yield from _answers(games, rng)
    if games.options.bid_cards != "none":
        yield _bids(games)


def _answers(games: Transcripts, rng: np.random.Generator) -> Iterator[Swap]:
    """A few answers a game, since each replay has most of a game to play."""
    answers = games.moves_in(Phase.ANSWER)
    accepts, refusing = answers.move == ACCEPTING, row_of([REFUSE])
    low = numbers(received(games, answers, answers.seat)) <= TOP_NUMBER // 2
    for key, chosen, other in (
        ("refusing", ~accepts, ACCEPTING),
        ("accepting", accepts, refusing),
        ("accepting_low", accepts & low, refusing),
    ):
        made, weights = games.one_each(only_where(answers, chosen), rng)
        yield Swap(made, np.full(len(made), other), {key: weights})


def _bids(games: Transcripts) -> Swap:
    """Every card in every last hand: bid where it was kept, and kept where it was bid.

    Where bids are limited, a card that is bid takes the place of those that can't go with it.
    """
    moves, bid = bids(games)
    places, cards = np.nonzero(moves.hand[:, None] >> np.arange(len(CARDS)) & 1)
    made, bid = only_where(moves, places), bid[places]
    each = 1 << cards.astype(np.int64)
    kept, of_two = bid & each == 0, has_two_to_bid(games, made.hand)
    instead = np.where(kept, bid & may_join(games)[cards] | each, bid ^ each)
    others = np.array([row_of([*members(other), DONE]) for other in instead.tolist()], np.int64)
    weights = {
        "bidding.both": of_two & (sizes(bid) == 2),
        "bidding.one": of_two & (sizes(bid) == 1) & kept,
    }
    for number, animal in enumerate(ANIMALS, 1):
        its = numbers(cards) == number
        weights[f"keeping.{animal}"] = its & kept
        weights[f"skill.{animal}"] = its * np.where(kept, 1, -1)
    return Swap(made, others, {key: signs.astype(float) for key, signs in weights.items()})
