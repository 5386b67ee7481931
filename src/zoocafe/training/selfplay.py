"""An endless batch of games, as a network meets them: only real choices, each observed."""

import numpy as np
from numpy.typing import NDArray

from zoocafe.bots.weights import Floats
from zoocafe.core.batch import DEAL_KEY, MOVE, SEAT, Batch, add_pick, deal_afresh, settle
from zoocafe.core.chance import Stream, branch
from zoocafe.core.engine import Ints, choices
from zoocafe.core.jit import Kernel, compiled
from zoocafe.core.options import Options
from zoocafe.core.picks import nth_pick, size
from zoocafe.core.protocol import GameDefinition, observe, place_of, prospects
from zoocafe.core.sets import EMPTY, NONE
from zoocafe.core.state import MAX_SEATS, State, win_share
from zoocafe.core.structs import Struct, at, clear, stack_of

PROSPECTS, WIN = range(2)
"""The rows of an outcome: each is by seat, and NaN unless a round, or the game, has just ended."""


@compiled
def _advance(state: State, start: State, progress: Ints, outcome: Floats, stream: Stream) -> None:
    """Go on to the next real choice, into a new round or game if need be."""
    table = state.table
    while True:
        if table.to_move == EMPTY:
            for seat in range(table.players):
                outcome[PROSPECTS, seat] = prospects(table, seat)
                outcome[WIN, seat] = win_share(table, seat) if table.winners else np.nan
            if table.winners:
                deal_afresh(state, start, branch(int(progress[DEAL_KEY]), NONE), progress, stream)
        settle(state, progress, stream)
        picks = choices(table, state.secrets[progress[SEAT]], int(progress[MOVE]))
        if size(picks) > 1:
            return
        add_pick(state, progress, nth_pick(picks, 0))


@Kernel
def _step(
    start: State,
    scratch: State,
    like: Struct,
    places: Ints,
    states: NDArray[np.uint8],
    progress: Ints,
    stream: Stream,
    observations: NDArray[np.uint8],
    picks_by_place: NDArray[np.int8],
    outcomes: Floats,
) -> None:
    for game in range(len(states)):
        state = at(states, game, start)
        if places[game] != NONE:
            add_pick(state, progress[game], int(picks_by_place[game, places[game]]))
        _advance(state, start, progress[game], outcomes[game], stream)
        table, me, move = (
            state.table,
            state.secrets[progress[game, SEAT]],
            int(progress[game, MOVE]),
        )
        seen = at(observations, game, like)
        clear(seen)
        observe(table, me, move, seen, scratch)
        picks_by_place[game, :] = NONE
        picks = choices(table, me, move)
        for index in range(size(picks)):
            pick = nth_pick(picks, index)
            picks_by_place[game, place_of(table, me, pick)] = pick


class SelfPlay(Batch):
    """A step takes a network's output places, in place of picks."""

    def __init__(self, game: GameDefinition, players: int, options: Options, size: int, seed: int):
        super().__init__(game, players, options, size, seed)
        shape = game.needed_inputs().shape
        self._observation = game.needed_inputs().observation()
        self._observations = stack_of(self._observation, size)
        self._picks_by_place = np.zeros((size, shape.groups * shape.slots), np.int8)
        self._play(np.full(size, NONE))

    @property
    def observations(self) -> NDArray[np.int8]:
        return self._observations.view(np.int8).copy()

    @property
    def open_places(self) -> NDArray[np.bool_]:
        return np.not_equal(self._picks_by_place, NONE)

    def play(self, places: Ints) -> Floats:
        """Make a choice in every game. Gives each game's outcome."""
        if not self.open_places[np.arange(len(self._states)), places].all():
            raise ValueError("a place is not open")
        return self._play(places)

    def _play(self, places: Ints) -> Floats:
        outcomes = np.full((len(places), 2, MAX_SEATS), np.nan, np.float32)
        _step(
            self._like,
            self._like.copy(),
            self._observation,
            places.astype(np.int64),
            self._states,
            self._progress,
            self._stream,
            self._observations,
            self._picks_by_place,
            outcomes,
        )
        return outcomes
