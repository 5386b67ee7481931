"""Self-play: what the network chose in a batch of games, and how each choice turned out."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from zoocafe.bots.evaluator import SEALED_TEMPERATURE, softmax
from zoocafe.bots.network.forward import BANKS, LEADS, PROSPECTS, VALUES, WIN, run
from zoocafe.engine.moves import Ints
from zoocafe.engine.state import MAX_SEATS, State
from zoocafe.kernel.jit import Kernel
from zoocafe.kernel.simd import Floats
from zoocafe.kernel.streams import Stream, uniform
from zoocafe.simulation.batch import PICKS, Batch, Turn

LEARNER = 0
"""The first of the networks in play. Any others are frozen."""
_GREEDY_TEMPERATURE = 1e-4
_POINTS = 16.0  # A lead of so many points is a value of 1.


class Experience(NamedTuple):
    """A row for each choice."""

    observations: Any
    open_places: Any
    places: Any
    log_probabilities: Any
    banks: Any
    values: Any
    targets: Any


@Kernel
def _act(
    like: State,
    nets: tuple[Floats, ...],
    players: Ints,
    banks: Ints,
    turn: Turn,
    stream: Stream,
    picks: Ints,
    open_places: NDArray[np.bool_],
    log_probabilities: Floats,
    values: Floats,
) -> None:
    """Draw a pick in each game, by the probabilities of the network that plays there."""
    open_picks, policy = np.empty(PICKS, np.int64), np.empty(PICKS, np.float32)
    for game in range(len(picks)):
        found, count = run(nets[players[game]], turn.observations[game]), 0
        # A frozen network plays as `learned` does, so that its habits can be found.
        frozen = SEALED_TEMPERATURE if turn.in_sealed_step[game] else _GREEDY_TEMPERATURE
        temperature = 1.0 if players[game] == LEARNER else frozen
        for pick in range(PICKS):
            if turn.masks[game, pick]:
                open_picks[count] = pick
                policy[count] = found[turn.places[game, pick]] / temperature
                open_places[game, turn.places[game, pick]] = True
                count += 1
        softmax(policy[:count])
        index, left = 0, uniform(stream)
        while index < count - 1 and left >= policy[index]:
            left -= policy[index]
            index += 1
        picks[game], log_probabilities[game] = open_picks[index], math.log(policy[index])
        for index in range(VALUES):
            value = found[len(found) - (BANKS - banks[game]) * VALUES + index]
            values[game, index] = 1 / (1 + math.exp(-value)) if index < LEADS else value


def gather(
    games: Batch,
    like: State,
    nets: Sequence[Floats],
    seating: Ints,
    banks: Ints,
    places: int,
    turns: int,
    trace: float,
    stream: Stream,
) -> tuple[Experience, Ints]:
    """Play some turns. `seating` says which network sits in each seat of each game.

    Gives all the choices, and the rows of those that the learner can learn from.
    """
    size, every = len(games), np.arange(len(games))
    open_places = np.zeros((turns, size, places), np.bool_)
    picks, seats = np.empty((2, turns, size), np.int64)
    log_probabilities = np.empty((turns, size), np.float32)
    values = np.empty((turns, size, VALUES), np.float32)
    both, steps = (nets[0], nets[-1]), [games.turn]
    for at in range(turns):
        seats[at] = games.seats
        written = (picks[at], open_places[at], log_probabilities[at], values[at])
        _act(like, both, seating[every, seats[at]], banks, games.turn, stream, *written)
        games.step(picks[at])
        steps.append(games.turn)
    targets = _returns(values, seats, steps[1:], trace)
    usable = (seating[every, seats] == LEARNER) & ~np.isnan(targets[..., WIN])
    experience = Experience(
        np.concatenate([step.observations for step in steps[:-1]]),
        open_places.reshape(-1, places),
        np.concatenate(
            [step.places[every, pick] for step, pick in zip(steps, picks, strict=False)]
        ),
        log_probabilities.ravel(),
        np.tile(banks, turns),
        values.reshape(-1, VALUES),
        targets.reshape(-1, VALUES),
    )
    return experience, np.flatnonzero(usable)


def _outcomes(step: Turn, over: Ints, winning: Floats) -> Floats:
    """The true values, by seat, in the games whose round has just ended.

    Only the chance of winning carries over from the next round, where it is `winning`.
    """
    found = np.empty((len(over), MAX_SEATS, VALUES), np.float32)
    prospects, scores = step.prospects[over], step.scores[over]
    found[..., WIN] = np.where(step.finished[over, None], step.rewards[over], winning)
    found[..., PROSPECTS] = prospects
    players = np.count_nonzero(prospects, axis=1)[:, None]
    for index, steps in enumerate((1, 2, -1)):
        rivals = np.take_along_axis(scores, (np.arange(MAX_SEATS) + steps) % players, axis=1)
        found[..., LEADS + index] = (scores - rivals) / _POINTS
    return found


def _returns(values: Floats, seats: Ints, steps: Sequence[Turn], trace: float) -> Floats:
    """Lambda-returns along each seat's own choices; NaN where it has no later one to go by."""
    targets, games = np.empty_like(values), np.arange(values.shape[1])
    ahead = np.full((len(games), MAX_SEATS, VALUES), np.nan, np.float32)
    for at in reversed(range(len(values))):
        if len(over := np.flatnonzero(steps[at].round_over)):
            ahead[over] = _outcomes(steps[at], over, ahead[over, :, WIN])
        targets[at] = ahead[games, seats[at]]
        td_error = targets[at] - values[at]
        ahead[games, seats[at]] = values[at] + trace * np.where(np.isnan(td_error), 0, td_error)
    return targets
