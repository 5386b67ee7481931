"""Many games stepped at once, a pick at a time, without end."""

import copy
import threading
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from zoocafe.engine.aliases import Cards, Move, Seat, Seats, Symbols
from zoocafe.engine.definition import GameDefinition, action_index, find_game, observe, round_value
from zoocafe.engine.determinization import greedy_pick
from zoocafe.engine.moves import Ints, choices
from zoocafe.engine.notation import row_of
from zoocafe.engine.picks import FIRST_SYMBOL, PICKS, Picks, any_of, nth_pick, picked, size
from zoocafe.engine.state import MAX_SEATS, State, is_sealed_step, win_share
from zoocafe.kernel.arrays import BYTE, Array, zeros
from zoocafe.kernel.jit import Kernel, compiled, inlined
from zoocafe.kernel.primitives import unsigned
from zoocafe.kernel.scalars import plain
from zoocafe.kernel.sets import EMPTY, NONE, append, has
from zoocafe.kernel.streams import Stream, branch, key_of, roll
from zoocafe.kernel.structs import Struct, at, clear, size_of, struct
from zoocafe.simulation.loop import Progress, play_round, start_game
from zoocafe.text.messages import Problem, quoted

MAX_BATCH = 100_000
_BEGINNERS_NOISE = 2.0
Stack = NDArray[np.uint8]


def bar(state: State, seat: Seat, picks: Iterable[int]) -> None:
    """Keep a seat's bot from these picks whenever it has any other."""
    me = state.secrets[seat]
    for pick in picks:
        barred = picked(row_of([pick]))
        me.barred_cards |= barred.cards
        me.barred_symbols |= barred.symbols


class Turn(NamedTuple):
    """What one step brought, with a row for each game. Every step makes new arrays."""

    observations: NDArray[np.int8]
    masks: NDArray[np.bool_]
    places: NDArray[np.int8]  # Which of a network's outputs stands for each open pick.
    in_sealed_step: NDArray[np.bool_]
    round_over: NDArray[np.bool_]
    finished: NDArray[np.bool_]
    # By seat, and zero unless a round has just ended.
    rewards: NDArray[np.float32]
    prospects: NDArray[np.float32]
    scores: NDArray[np.float32]


@struct
class _Slot(Struct):
    """What a batch keeps of a game, beside its state."""

    progress: Progress
    beginners: Seats
    seat: Seat
    draft: Move  # That seat's picks so far.
    open_cards: Cards
    open_symbols: Symbols


@compiled
def _deal_afresh(state: State, starts: Stack, key: int, slot: _Slot, stream: Stream) -> None:
    stream.position = branch(key, NONE - 1)
    start_game(state, at(starts, roll(stream, len(starts)), state), key, slot.progress, stream)


@inlined
def _choose(state: State, seat: Seat, context: tuple[_Slot, Stream]) -> Move:
    """Finish the draft with forced picks and beginners' picks, or pause for the caller's."""
    (slot, stream), table, me = context, state.table, state.secrets[seat]
    move, slot.draft = slot.draft, EMPTY
    while True:
        picks = choices(table, me, move)
        if not any_of(picks):
            return move
        if size(picks) == 1:
            move = append(move, nth_pick(picks, 0))
        elif has(slot.beginners, seat):
            move = append(move, greedy_pick(table, me, move, picks, _BEGINNERS_NOISE, stream))
        else:
            slot.seat, slot.draft = seat, move
            slot.open_cards, slot.open_symbols = picks
            return EMPTY


def _runs(places: Sequence[int]) -> Ints:
    """The start and the length of each run of consecutive places."""
    runs = np.split(places, np.flatnonzero(np.diff(places) != 1) + 1)
    return np.array([(run[0], len(run)) for run in runs], np.int64)


@inlined
def _copy_runs(source: Array, runs: Ints, target: Array) -> None:
    done = 0
    for run in range(len(runs)):
        start = runs[run, 0]
        for index in range(unsigned(runs[run, 1])):
            target[unsigned(done) + index] = source[unsigned(start) + index]
        done += runs[run, 1]


@Kernel
def _step(
    scratch: State,
    like: Struct,
    runs: Ints,
    blank: _Slot,
    starts: Stack,
    states: Stack,
    slots: Stack,
    picks: Ints,
    stream: Stream,
    turn: Turn,
    is_made: NDArray[np.bool_],
) -> None:
    newest = zeros(size_of(like), BYTE)
    for game in range(len(states)):
        state, slot = at(states, game, scratch), at(slots, game, blank)
        table = state.table
        if picks[game] == NONE:
            _deal_afresh(state, starts, slot.progress.deal_key, slot, stream)
        else:
            slot.draft = append(slot.draft, int(picks[game]))
        while play_round(state, slot.progress, stream, (slot, stream), _choose):
            turn.round_over[game], turn.finished[game] = True, table.winners != EMPTY
            for seat in range(table.players):
                turn.rewards[game, seat] = win_share(table, seat)
                turn.prospects[game, seat] = round_value(table, seat)
                turn.scores[game, seat] = table.scores[seat]
            if table.winners:
                _deal_afresh(state, starts, branch(slot.progress.deal_key, NONE), slot, stream)

        me, open_picks = state.secrets[slot.seat], Picks(slot.open_cards, slot.open_symbols)
        turn.in_sealed_step[game] = is_sealed_step(table)
        clear(at(newest, 0, like))
        observe(table, me, slot.draft, at(newest, 0, like), scratch)
        _copy_runs(newest, runs, turn.observations[game])
        for index in range(size(open_picks)):
            pick = nth_pick(open_picks, index)
            turn.masks[game, pick], turn.places[game, pick] = True, action_index(table, me, pick)
    is_made[0] = True


class Batch:
    """Games that are stepped together. Get one from `zoocafe.batch`.

    Forced picks are made for you, and a finished game is dealt afresh. In a sealed step, the
    lowest seat yet to choose picks first.
    """

    def __init__(
        self,
        game: GameDefinition,
        starts: Sequence[State],
        size: int,
        seed: int | None,
        beginners: ArrayLike = EMPTY,
        version: int | None = None,
    ) -> None:
        """Each new game begins as one of `starts`, drawn at random.

        `beginners` is a set of seats for each game, that play by loose rules of thumb unasked.
        Observations are of the newest version, unless one is named.
        """
        inputs = game.require_network()
        self.version = inputs.version if version is None else inputs.check_version(version)
        self._like, self._runs = inputs.observation(), _runs(inputs.places(self.version))
        self.layout = np.dtype(inputs.layout(self.version))
        """Names the parts of an observation: `observations.view(layout)`."""
        self._scratch, self._stream = game.state(), Stream()
        self._players = max(start.table.players for start in starts)
        self._starts = np.array([np.frombuffer(bytes(start), np.uint8) for start in starts])
        self._states = np.zeros((size, size_of(self._scratch)), np.uint8)
        self._slots = np.zeros(size, np.dtype(_Slot))
        self._slots["beginners"] = beginners
        key = key_of(seed, "deals")
        self._slots["progress"]["deal_key"] = [branch(key, index) for index in range(size)]
        self._stepping = threading.Lock()  # The kernel releases the GIL.
        self._play(np.full(size, NONE, np.int64), self._blank_turn())

    @property
    def turn(self) -> Turn:
        """What the latest step brought."""
        before, after, is_made = self._turns
        return after if is_made[0] else before

    @property
    def observations(self) -> NDArray[np.int8]:
        """For each game, what the seat that picks next knows."""
        return self.turn.observations

    @property
    def masks(self) -> NDArray[np.bool_]:
        """For each game, which picks are open to that seat. It is read-only."""
        masks = self.turn.masks.view()
        masks.flags.writeable = False
        return masks

    @property
    def seats(self) -> Ints:
        """Who picks next in each game."""
        return self._slots["seat"].copy()

    def step(self, picks: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Make one pick in every game. If any is not open, none is made.

        Gives each seat's share of the win in the games that finished, and which those are.
        """
        given = np.asarray(picks)
        if given.shape != (len(self._states),) or given.dtype.kind not in "iu":
            raise ValueError(f"expected {len(self._states)} whole numbers, a pick for each game")
        chosen = given.astype(np.int64)
        with self._stepping:
            for game in np.flatnonzero(~self._are_open(chosen))[:1]:
                raise ValueError(f"game {game}: pick {given[game]} is not open")
            turn = self._play(chosen, self.turn)
        return turn.rewards[:, : self._players], turn.finished

    def __len__(self) -> int:
        return len(self._states)

    def __copy__(self) -> Self:
        return copy.deepcopy(self)

    def __getstate__(self) -> dict[str, Any]:
        with self._stepping:
            kept = {name: value for name, value in vars(self).items() if name != "_stepping"}
            return kept | {"_states": self._states.copy(), "_slots": self._slots.copy()}

    def __setstate__(self, kept: dict[str, Any]) -> None:
        # Joblib, Dask and Ray may hand over arrays that are shared, or in read-only memory.
        own = {name: np.array(kept[name]) for name in ("_starts", "_states", "_slots", "_runs")}
        vars(self).update(kept | own, _stepping=threading.Lock())

    def _are_open(self, picks: Ints) -> NDArray[np.bool_]:
        """Read from the slots, since callers can write to the masks that they were given."""
        is_card = picks < FIRST_SYMBOL
        sets = np.where(is_card, self._slots["open_cards"], self._slots["open_symbols"])
        is_open: NDArray[np.bool_] = (sets >> picks % FIRST_SYMBOL & 1).astype(np.bool_)
        return is_open & (picks >= 0) & (picks < PICKS)

    def _play(self, picks: Ints, before: Turn) -> Turn:
        # Ctrl-C is raised as the kernel returns. So its results are put in place beforehand, and
        # the kernel itself marks them as made.
        after, is_made = self._blank_turn(), np.zeros(1, np.bool_)
        self._turns = before, after, is_made
        stacks = (self._starts, self._states, self._slots.view(np.uint8).reshape(len(self), -1))
        blanks = (self._scratch, self._like, self._runs, _Slot())
        _step(*blanks, *stacks, picks, self._stream, after, is_made)
        self._turns = after, after, is_made
        return after

    def _blank_turn(self) -> Turn:
        games = len(self._states)
        return Turn(
            np.empty((games, self.layout.itemsize), np.int8),
            np.zeros((games, PICKS), np.bool_),
            np.zeros((games, PICKS), np.int8),
            *np.zeros((3, games), np.bool_),
            *np.zeros((3, games, MAX_SEATS), np.float32),
        )


def batch(
    game: str,
    players: int = 4,
    size: int = 1024,
    seed: int | None = None,
    options: dict[str, Any] | str | None = None,
    version: int = 1,
) -> Batch:
    """Deal `size` games, to be stepped in one call. `version` is that of their observations."""
    definition = find_game(game)
    start = definition.new_state(
        definition.check_players(players), definition.options.read(plain(options))
    )
    if not isinstance(size := plain(size), int) or not 1 <= size <= MAX_BATCH:
        raise Problem("bad.batch", got=quoted(repr(size)), most=f"{MAX_BATCH:,}")
    return Batch(definition, [start], int(size), seed, version=version)
