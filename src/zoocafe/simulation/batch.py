"""Many games stepped at once, a pick at a time, without end."""

import copy
import threading
from collections.abc import Iterable, Sequence
from functools import cache
from os import PathLike, fspath
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from zoocafe.bots.network.weights import Weights
from zoocafe.bots.registry import BotSpec, Entrant, Kind
from zoocafe.engine.aliases import Cards, Move, Seat, Seats, Symbols
from zoocafe.engine.definition import (
    GameDefinition,
    find_game,
    observe,
    observe_further,
)
from zoocafe.engine.moves import Ints, choices
from zoocafe.engine.notation import row_of
from zoocafe.engine.observation import ENDGAME_PLAYOUTS
from zoocafe.engine.options import Options
from zoocafe.engine.picks import FIRST_SYMBOL, PICKS, Picks, allows, any_of, nth_pick, picked, size
from zoocafe.engine.state import MAX_NEWS, Public, RawEvent, Secret, State, win_share
from zoocafe.kernel.jit import Kernel, compiled, inlined
from zoocafe.kernel.primitives import unsigned
from zoocafe.kernel.scalars import plain
from zoocafe.kernel.sets import EMPTY, NONE, append, has, members, only
from zoocafe.kernel.streams import Stream, branch, key_of, roll
from zoocafe.kernel.structs import Struct, at, clear, prefetch, size_of, struct
from zoocafe.simulation.loop import Lineup, Progress, ask_bot, play_round, start_game
from zoocafe.text.messages import Problem, quoted

MAX_BATCH = 100_000
Stack = NDArray[np.uint8]
_Seated = tuple[BotSpec, Weights | None]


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
    rewards: NDArray[np.float32]
    finished: NDArray[np.bool_]


@struct
class _Slot(Struct):
    """What a batch keeps of a game, beside its state."""

    progress: Progress
    bots: Seats
    bots_stream: Stream
    seat: Seat
    draft: Move  # That seat's picks so far.
    open_cards: Cards
    open_symbols: Symbols


@compiled
def _deal_afresh(state: State, starts: Stack, key: int, slot: _Slot, stream: Stream) -> None:
    stream.position = branch(key, NONE - 1)
    start_game(state, at(starts, roll(stream, len(starts)), state), key, slot.progress, stream)


@inlined
def _bots_move(lineup: Lineup | None, table: Public, me: Secret, slot: _Slot) -> Move:
    if lineup is not None and has(slot.bots, me.seat):
        return ask_bot(lineup, me.seat, table, me, slot.bots_stream)
    return EMPTY


@inlined
def _choose(state: State, seat: Seat, context: tuple[_Slot, Lineup | None]) -> Move:
    """A bot's move; or the draft with any forced picks, pausing where the caller has a choice."""
    (slot, lineup), table, me = context, state.table, state.secrets[seat]
    move = _bots_move(lineup, table, me, slot)
    if move != EMPTY:
        return move
    move, slot.draft = slot.draft, EMPTY
    while True:
        picks = choices(table, me, move)
        if not any_of(picks):
            return move
        if size(picks) > 1:
            slot.seat, slot.draft = seat, move
            slot.open_cards, slot.open_symbols = picks
            return EMPTY
        move = append(move, nth_pick(picks, 0))


def _step(
    scratch: State,
    blank: _Slot,
    dealer: Stream,
    like: Struct,
    further: bool | None,
    lineup: Lineup | None,
    starts: Stack,
    states: Stack,
    slots: Stack,
    picks: Ints,
    turn: Turn,
    is_made: NDArray[np.bool_],
) -> int:
    """Make the picks; with none, deal. Gives a game whose pick is not open, or NONE."""
    for game in range(len(picks)):
        slot, pick = at(slots, game, blank), picks[game]
        if not (0 <= pick < PICKS and allows(Picks(slot.open_cards, slot.open_symbols), pick)):
            return game
    observations, masks, rewards, finished = turn
    for game in range(len(slots)):
        state, slot = at(states, game, scratch), at(slots, game, blank)
        table = state.table
        prefetch(states, game + 1)
        if len(picks):
            slot.draft = append(slot.draft, int(picks[game]))
        else:
            _deal_afresh(state, starts, slot.progress.deal_key, slot, dealer)
        while play_round(state, slot.progress, dealer, (slot, lineup), _choose):
            if table.winners:
                finished[game] = True
                for seat in range(table.players):
                    rewards[game, seat] = win_share(table, seat)
                _deal_afresh(state, starts, branch(slot.progress.deal_key, NONE), slot, dealer)

        me, seen = state.secrets[slot.seat], at(observations, game, like)
        clear(seen)
        observe(table, me, slot.draft, seen, scratch)
        if further is not None:
            observe_further(table, me, slot.draft, ENDGAME_PLAYOUTS, seen, scratch)
        for card in members(slot.open_cards):
            masks[unsigned(game), unsigned(card)] = True
        for symbol in members(slot.open_symbols):
            masks[game, FIRST_SYMBOL + symbol] = True
    is_made[0] = True
    return NONE


@cache
def _kernel(observation: type[Struct], up_to: Kind | None) -> Kernel[..., int]:
    """Each holds only the code for its version of the observation, and for its bots."""
    return Kernel(_step)


class Batch:
    """Games that are stepped together. Get one from `zoocafe.batch`.

    Forced picks and bots' moves are made for you, and a finished game is dealt afresh. In a sealed
    step, the lowest seat yet to choose picks first.
    """

    def __init__(
        self,
        game: GameDefinition,
        starts: Sequence[State],
        size: int,
        seed: int | None,
        version: int | None = None,
        bots: Sequence[_Seated | None] = (),
    ) -> None:
        """Each new game begins as one of `starts`, drawn at random.

        Observations are of the newest version, unless one is named. `bots` has, by seat, a bot and
        its weights, or None.
        """
        inputs = game.require_network()
        self.version = inputs.version if version is None else inputs.check_version(version)
        self.layout = np.dtype(inputs.layout(self.version))
        """Names the parts of an observation: `observations.view(layout)`."""
        self._game, self._scratch = game, game.state()
        self._players = max(start.table.players for start in starts)
        self._starts = np.array([np.frombuffer(bytes(start), np.uint8) for start in starts])
        # No events are written here, so each state overlaps the room that the last has for them.
        # That is most of a state, and the rest then streams through the processor's cache.
        whole = size_of(self._scratch)
        used = whole - MAX_NEWS * size_of(RawEvent())
        self._states = np.zeros((size + 1 + whole // used, used), np.uint8)
        self._slots = np.zeros(size, np.dtype(_Slot))
        deals, moves = key_of(seed, "deals"), key_of(seed, "bots")
        self._slots["progress"]["deal_key"] = [branch(deals, index) for index in range(size)]
        self._up_to, self._lineup = None, None
        if any(bots):
            cast = [bot or (BotSpec(Kind.RANDOM, 0), None) for bot in bots]
            self._up_to = Kind(max(Kind.PATIENT, *(spec.kind for spec, _ in cast)))
            self._lineup = Lineup.of(game, cast, self._up_to)
            self._slots["bots"] = sum(only(seat) for seat, bot in enumerate(bots) if bot)
            self._slots["bots_stream"]["position"] = [branch(moves, at) for at in range(size)]
        self._stepping = threading.Lock()  # The kernel releases the GIL.
        self._play(np.zeros(0, np.int64), self._blank_turn())

    @property
    def turn(self) -> Turn:
        """What the latest step brought."""
        before, after, is_made = self._turns
        return after if is_made[0] else before

    @property
    def observations(self) -> NDArray[np.int8]:
        """For each game, what the seat that picks next knows."""
        seen = self.turn.observations
        if seen.shape[1] == self.layout.itemsize:
            return seen
        return seen[:, self._game.require_network().places(self.version)]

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
        if given.shape != (len(self),) or given.dtype.kind not in "iu":
            raise ValueError(f"expected {len(self)} whole numbers, a pick for each game")
        with self._stepping:
            if (game := self._play(given.astype(np.int64), self.turn)) != NONE:
                raise ValueError(f"game {game}: pick {given[game]} is not open")
            return self.turn.rewards, self.turn.finished

    def __len__(self) -> int:
        return len(self._slots)

    def __copy__(self) -> Self:
        return copy.deepcopy(self)

    def __getstate__(self) -> dict[str, Any]:
        with self._stepping:
            kept = {name: value for name, value in vars(self).items() if name != "_stepping"}
            return kept | {"_states": self._states.copy(), "_slots": self._slots.copy()}

    def __setstate__(self, kept: dict[str, Any]) -> None:
        # Joblib, Dask and Ray may hand over arrays that are shared, or in read-only memory.
        own = {name: np.array(kept[name]) for name in ("_starts", "_states", "_slots")}
        vars(self).update(kept | own, _stepping=threading.Lock())

    @property
    def _observation_made(self) -> type[Struct]:
        """Version 1 is made directly, and any later one is cut from the newest."""
        inputs = self._game.require_network()
        return inputs.layout(1) if self.version == 1 else inputs.observation

    def _play(self, picks: Ints, before: Turn) -> int:
        # Ctrl-C is raised as the kernel returns. So its results are put in place beforehand, and
        # the kernel itself marks them as made.
        after, is_made = self._blank_turn(), np.zeros(1, np.bool_)
        self._turns = before, after, is_made
        kind = self._observation_made
        tools = (self._scratch, _Slot(), Stream(), kind(), self.version > 1 or None, self._lineup)
        stacks = (self._starts, self._states, self._slots.view(np.uint8).reshape(len(self), -1))
        refused = _kernel(kind, self._up_to)(*tools, *stacks, picks, after, is_made)
        self._turns = self.turn, after, is_made
        return refused

    def _blank_turn(self) -> Turn:
        games = len(self)
        return Turn(
            np.empty((games, size_of(self._observation_made())), np.int8),
            np.zeros((games, PICKS), np.bool_),
            np.zeros((games, self._players), np.float32),
            np.zeros(games, np.bool_),
        )


def _seated(
    bots: object, game: GameDefinition, players: int, options: Options
) -> list[_Seated | None]:
    if not isinstance(bots, list | tuple) or len(bots) != players or None not in bots:
        raise Problem("bad.batch.bots", got=quoted(repr(bots)), players=players)
    names = (fspath(name) if isinstance(name, PathLike) else name for name in bots)
    entrants = [None if name is None else Entrant(name) for name in names]
    return [(bot.spec, bot.weights(game, players, options)) if bot else None for bot in entrants]


def batch(
    game: str,
    players: int = 4,
    size: int = 1024,
    seed: int | None = None,
    options: dict[str, Any] | str | None = None,
    version: int = 1,
    bots: Sequence[str | PathLike[str] | None] | None = None,
) -> Batch:
    """Deal `size` games, to be stepped in one call. `version` is that of their observations.

    `bots` names a built-in bot for each seat, or has None where the caller picks.
    """
    definition = find_game(game)
    players, rules = definition.check_players(players), definition.options.read(plain(options))
    if not isinstance(size := plain(size), int) or not 1 <= size <= MAX_BATCH:
        raise Problem("bad.batch", got=quoted(repr(size)), most=f"{MAX_BATCH:,}")
    seated = () if bots is None else _seated(bots, definition, players, rules)
    return Batch(
        definition, [definition.new_state(players, rules)], int(size), seed, version, seated
    )
