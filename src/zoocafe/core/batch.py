"""Many games stepped at once, a pick at a time."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from zoocafe.core.chance import Stream, branch, key_of
from zoocafe.core.engine import Ints, choices, draw_first, needs_deal, shuffle
from zoocafe.core.jit import Kernel, compiled
from zoocafe.core.notation import row_of
from zoocafe.core.options import Options
from zoocafe.core.picks import WORDS, any_of, nth_pick, picked, size
from zoocafe.core.protocol import GameDefinition, begin, make_move
from zoocafe.core.sets import EMPTY, NONE, append, lowest
from zoocafe.core.state import State, copy_position
from zoocafe.core.structs import at, stack_of

# The columns of a batch's `progress`.
DEAL_KEY, ROUNDS_BEGUN, MOVE, SEAT = range(4)
PICKS = WORDS + 32
Stack = NDArray[np.uint8]


def bar(state: State, seat: int, picks: Iterable[int]) -> None:
    """Keep a seat's bot from these picks whenever it has any other."""
    me = state.secrets[seat]
    for pick in picks:
        barred = picked(row_of([pick]))
        me.barred_cards |= barred.cards
        me.barred_words |= barred.words


@compiled
def deal_afresh(state: State, start: State, key: int, progress: Ints, stream: Stream) -> None:
    copy_position(state, start)
    state.table.first = draw_first(state.table, key, stream)
    progress[DEAL_KEY], progress[ROUNDS_BEGUN], progress[MOVE] = key, 0, EMPTY


@compiled
def settle(state: State, progress: Ints, stream: Stream) -> None:
    """Deal if a round is due, and note who picks next."""
    table = state.table
    if needs_deal(table):
        shuffle(state, int(progress[DEAL_KEY]), int(progress[ROUNDS_BEGUN]), stream)
        progress[ROUNDS_BEGUN] += 1
        begin(state)
    progress[SEAT] = lowest(table.to_move) if table.to_move else NONE


@compiled
def add_pick(state: State, progress: Ints, pick: int) -> None:
    seat, move = int(progress[SEAT]), append(int(progress[MOVE]), pick)
    if not any_of(choices(state.table, state.secrets[seat], move)):
        make_move(state, seat, move)
        move = EMPTY
    progress[MOVE] = move


@Kernel
def _start(start: State, key: int, states: Stack, progress: Ints, stream: Stream) -> None:
    for game in range(len(states)):
        deal_afresh(at(states, game, start), start, branch(key, game), progress[game], stream)
        settle(at(states, game, start), progress[game], stream)


@Kernel
def _step(like: State, picks: Ints, states: Stack, progress: Ints, stream: Stream) -> None:
    for game in range(len(states)):
        if progress[game, SEAT] != NONE:
            add_pick(at(states, game, like), progress[game], int(picks[game]))
            settle(at(states, game, like), progress[game], stream)


@Kernel
def _fill_masks(like: State, states: Stack, progress: Ints, masks: NDArray[np.bool_]) -> None:
    for game in range(len(states)):
        state, seat = at(states, game, like), progress[game, SEAT]
        if seat != NONE:
            picks = choices(state.table, state.secrets[seat], int(progress[game, MOVE]))
            for index in range(size(picks)):
                masks[game, nth_pick(picks, index)] = True


class Batch:
    """Games that share options. In a sealed step, the lowest seat yet to choose picks first."""

    def __init__(
        self,
        game: GameDefinition,
        players: int,
        options: Options,
        size: int,
        seed: int | None = None,
        barred: dict[int, Iterable[int]] | None = None,
    ) -> None:
        self._like = game.new_state(game.check_players(players), options)
        for seat, picks in (barred or {}).items():
            bar(self._like, seat, picks)
        self._states = stack_of(self._like, size)
        self._progress = np.zeros((size, 4), np.int64)
        self._stream = Stream()
        _start(self._like, key_of(seed, "deals"), self._states, self._progress, self._stream)

    @property
    def seats(self) -> Ints:
        """Who picks next in each game, or -1 where it is over."""
        return self._progress[:, SEAT].copy()

    @property
    def masks(self) -> NDArray[np.bool_]:
        """For each game, which picks are open to that seat."""
        masks = np.zeros((len(self._states), PICKS), np.bool_)
        _fill_masks(self._like, self._states, self._progress, masks)
        return masks

    def state(self, game: int) -> State:
        return at(self._states, game, self._like)

    def step(self, picks: ArrayLike) -> None:
        """Make one pick in every unfinished game. If any is not open, none is made."""
        chosen = np.ascontiguousarray(picks, np.int64)
        if chosen.shape != (len(self._states),):
            raise ValueError(f"expected {len(self._states)} picks, one for each game")
        in_range = (chosen >= 0) & (chosen < PICKS)
        is_open = in_range & self.masks[np.arange(len(chosen)), chosen * in_range]
        for game in np.flatnonzero(~is_open & (self.seats != NONE))[:1]:
            raise ValueError(f"game {game}: pick {chosen[game]} is not open")
        _step(self._like, chosen, self._states, self._progress, self._stream)
