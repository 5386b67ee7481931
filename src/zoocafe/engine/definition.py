"""What a game gives the engine, and the registry of games.

Generic code calls the hooks below. Each goes to the game that owns the table or state in its
first argument, both in Python and in compiled code.
"""

import functools
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

from zoocafe.engine.aliases import Move, Pick, Seat
from zoocafe.engine.events import EventShape, ToldMove
from zoocafe.engine.notation import Notation
from zoocafe.engine.observation import NetworkSpec
from zoocafe.engine.options import Options
from zoocafe.engine.picks import Picks
from zoocafe.engine.state import Public, Secret, State
from zoocafe.kernel import jit
from zoocafe.kernel.scalars import plain
from zoocafe.kernel.streams import Stream
from zoocafe.kernel.structs import Struct
from zoocafe.text import messages
from zoocafe.text.folding import as_title, suggestion
from zoocafe.text.messages import Message, Problem, quoted

F = TypeVar("F", bound=Callable[..., Any])


@jit.compiled
def _no_group_points(table: Public, seat: Seat, group: int) -> int:
    return 0


@jit.compiled
def _nothing_further(
    table: Public, me: Secret, move: Move, playouts: int, seen: Struct, scratch: State
) -> None:
    pass


@jit.inlined
def _usual_pick(table: Public, me: Secret, move: Move, choices: Picks, stream: Stream) -> Pick:
    return playout_pick(table, me, move, choices, stream)


@jit.compiled
def _usual_horizon(table: Public) -> int:
    return 3


@jit.compiled
def _always(table: Public) -> bool:
    return True


class Hooks(NamedTuple):
    """A game's compiled functions. The hooks of the same names say what each must do."""

    begin: Callable[..., None]
    legal_picks: Callable[..., Picks]
    make_move: Callable[..., None]
    deal_unseen: Callable[..., None]
    heuristic_score: Callable[..., float]
    playout_pick: Callable[..., int]
    round_value: Callable[..., float]
    observe: Callable[..., None] | None = None  # The rest go with `GameDefinition.network`.
    action_index: Callable[..., int] | None = None
    rewind: Callable[..., None] | None = None
    past_move: Callable[..., int] | None = None
    group_points: Callable[..., int] = _no_group_points
    observe_further: Callable[..., None] = _nothing_further
    patient_pick: Callable[..., int] = _usual_pick
    search_horizon: Callable[..., int] = _usual_horizon
    is_telling: Callable[..., bool] = _always


class ViewParts(NamedTuple):
    """The functions that build a game's own keys of a view. `me` is the viewer's secret."""

    table: Callable[..., dict[str, Any]]  # (table)
    mine: Callable[..., dict[str, Any]]  # (table, me)
    prompt: Callable[..., Message]  # (table, me), for a seat that may move
    previews: Callable[..., dict[str, Any]]  # (table, me, a function giving moves by text)


@dataclass(frozen=True, eq=False)
class GameDefinition:
    name: str
    players: tuple[int, ...]
    options: type[Options]
    state: type[State]
    set_up: Callable[..., None]  # (table, options): fills in the options, deck and deal size.
    most_deals: Callable[..., int]  # (options)
    phases: type[IntEnum]
    hooks: Hooks
    notation: Notation
    why_illegal: Callable[..., Message]  # (table, me, move so far, illegal pick or NONE if short)
    events: Mapping[int, EventShape]
    view_parts: ViewParts
    words: Path  # The `words.toml` at the top of the game's folder.
    network: NetworkSpec | None = None  # Without it, a game has no learning bots.
    tools: str | None = None  # The name of the game's `tools` package.
    # (table, a round's events up to there). With the hook `rewind`, it gives `View.sample`.
    told_moves: Callable[..., Iterable[ToldMove]] | None = None

    def new_state(self, players: int, options: Options, first: Seat = 0) -> State:
        """A game that waits for its first deal."""
        state = self._blank_state(players, options).copy()
        state.table.first = first
        return state

    @functools.lru_cache(64)  # noqa: B019  (a definition lives as long as the process)
    def _blank_state(self, players: int, options: Options) -> State:
        state = self.state()
        state.table.players = players
        for seat in range(players):
            state.secrets[seat].seat = seat
        self.set_up(state.table, options)
        return state

    def __reduce__(self) -> tuple[Any, ...]:
        return find_game, (self.name,)

    @functools.cache  # noqa: B019  (a definition lives as long as the process)
    def tool(self, name: str) -> ModuleType | None:
        """The game's part of a tool, if it has one, loaded with its `words.toml` on first use.

        commentary  `moment(table)`, `in_words(table, move)` and `reasons(table, me, move)`
        causes      what two moves may make differ; see `coach/causes.py`
        puzzles     the shipped puzzles; see `coach/puzzles/collection.py`
        study       `STUDY`, which tells the lab what else to measure
        tuning      `propose(choose)` for options to try, and `burden(options)` from 0 to 1
        printout    a Jinja `TEMPLATE`, and `print_facts(options)` to fill it
        scorepad    `score(...)` for rounds played with real cards, each a `RoundEnd`
        """
        if self.tools is None or find_spec(f"{self.tools}.{name}") is None:
            return None
        module = import_module(f"{self.tools}.{name}")
        if words := self.tool_words(name):
            messages.add_words(words, self.name)
        return module

    def tool_words(self, name: str) -> Path | None:
        """The `words.toml` of the game's part of a tool, found without loading that part."""
        path = self.words.parent / "tools" / name / "words.toml"
        return path if path.exists() else None

    def require_network(self) -> NetworkSpec:
        if self.network is None:
            raise Problem("weights.no_inputs", game=self.name)
        return self.network

    def check_players(self, players: object) -> int:
        players = plain(players)
        if type(players) is not int or players not in self.players:
            raise Problem("bad.players", got=quoted(repr(players)), allowed=list(self.players))
        return players


GAMES: dict[str, GameDefinition] = {}


def register(game: GameDefinition) -> None:
    """Make a game known by name, from inside the package or outside it."""
    if game.name in GAMES:
        raise ValueError(f"a game named {game.name!r} is already registered")
    GAMES[game.name] = game
    messages.add_words(game.words, game.name)
    for kind in (game.state, type(game.state().table)):
        jit.implementations[kind] = game.hooks


def find_game(name: object) -> GameDefinition:
    if isinstance(name, str) and name in GAMES:
        return GAMES[name]
    wanted = as_title(str(name))
    for game in GAMES.values():
        titles = (messages.words_of(lang, game.name)["title"] for lang in messages.LANGUAGES)
        if wanted in (game.name, *map(as_title, titles)):
            return game
    raise Problem("bad.game", got=quoted(name), hint=suggestion(wanted, GAMES))


def _hot_hook(declaration: F) -> F:
    return jit.hook(declaration, inline=True)


@jit.hook
def begin(state: State) -> None:
    """Start a round whose hands have just been dealt."""
    raise NotImplementedError


@_hot_hook
def legal_picks(table: Public, me: Secret, move: Move) -> Picks:
    """The picks that can extend a seat's move so far. There are none once it is whole."""
    raise NotImplementedError


@_hot_hook
def make_move(state: State, seat: Seat, move: Move) -> None:
    """Play a legal move, and all that follows up to the next decision, deal or the end."""
    raise NotImplementedError


@jit.hook
def deal_unseen(world: State, me: Secret, stream: Stream) -> None:
    """Fill the other seats' blank secrets at random, in line with the table and `me`."""
    raise NotImplementedError


@jit.hook
def heuristic_score(table: Public, me: Secret, move: Move, pick: Pick) -> float:
    """How good a legal pick looks by a beginner's rules of thumb."""
    raise NotImplementedError


@_hot_hook
def playout_pick(table: Public, me: Secret, move: Move, choices: Picks, stream: Stream) -> Pick:
    """The playout policy: a quick pick for a seat in a simulated game."""
    raise NotImplementedError


@_hot_hook
def patient_pick(table: Public, me: Secret, move: Move, choices: Picks, stream: Stream) -> Pick:
    """The policy of `patient`'s playouts, which save a once-only move for its moment."""
    raise NotImplementedError


@jit.hook
def search_horizon(table: Public) -> int:
    """How many of a seat's later choices `expert` plays out; 0 where searching gains nothing."""
    raise NotImplementedError


@jit.hook
def is_telling(table: Public) -> bool:
    """Whether the move made here says enough of its seat's hand for `expert` to weigh it."""
    raise NotImplementedError


@jit.hook
def round_value(table: Public, seat: Seat) -> float:
    """How well a seat stands, from 0 to 1, once a round is over."""
    raise NotImplementedError


@jit.hook
def observe(table: Public, me: Secret, move: Move, seen: Struct, scratch: State) -> None:
    """Fill a blank observation for a seat that is about to add a pick to its move.

    It touches only the fields of version 1, so `seen` may be the struct of any version.
    """
    raise NotImplementedError


@jit.hook
def observe_further(
    table: Public, me: Secret, move: Move, playouts: int, seen: Struct, scratch: State
) -> None:
    """After `observe`, fill the costly fields of later versions, which version 1 is spared.

    With 0 `playouts`, the fields that need them stay blank.
    """
    raise NotImplementedError


@jit.hook
def action_index(table: Public, me: Secret, pick: Pick) -> int:
    """The index of a legal pick among a network's outputs: group × slots a group + slot."""
    raise NotImplementedError


@jit.hook
def rewind(past: State, world: State) -> None:
    """Make `past` the start of a world's round, with the hands that were dealt there."""
    raise NotImplementedError


@jit.hook
def past_move(past: State, world: State, seat: Seat) -> Move:
    """The move that a seat made in `world` at the point `past`; EMPTY if it isn't known yet."""
    raise NotImplementedError


@jit.hook
def group_points(table: Public, seat: Seat, group: int) -> int:
    """What a seat scored for one group in the round just ended. Networks learn to foresee it."""
    raise NotImplementedError
