"""What a game gives the engine, and the registry of games.

Generic code calls the hooks below. Each goes to the game that owns the table or state in its
first argument, both in Python and in compiled code.
"""

import functools
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from numba.extending import overload

from zoocafe.engine.events import EventShape
from zoocafe.engine.notation import Notation
from zoocafe.engine.observation import Inputs
from zoocafe.engine.options import Options
from zoocafe.engine.picks import Picks
from zoocafe.engine.state import Secret, State, Table
from zoocafe.kernel import jit
from zoocafe.kernel.scalars import plain
from zoocafe.kernel.sources import source_of
from zoocafe.kernel.streams import Stream
from zoocafe.kernel.structs import Struct
from zoocafe.text import messages
from zoocafe.text.folding import as_title, suggestion
from zoocafe.text.messages import Message, Problem, quoted

F = TypeVar("F", bound=Callable[..., Any])


class Hooks(NamedTuple):
    """A game's compiled functions. The hooks of the same names say what each must do."""

    begin: Callable[..., None]
    legal_picks: Callable[..., Picks]
    make_move: Callable[..., None]
    deal_unseen: Callable[..., None]
    appeal: Callable[..., float]
    playout_pick: Callable[..., int]
    prospects: Callable[..., float]
    observe: Callable[..., None] | None = None  # The rest go with `GameDefinition.inputs`.
    place_of: Callable[..., int] | None = None
    rewind: Callable[..., None] | None = None
    past_move: Callable[..., int] | None = None


class Commentary(NamedTuple):
    """What a coach can say of a legal move, from a seat's view and the rules alone."""

    moment: Callable[..., Message]  # (table): where the game stands
    move: Callable[..., Message]  # (table, move): the move in words
    reasons: Callable[..., Iterable[Message]]  # (table, me, move): facts, the most telling first


class Portrait(NamedTuple):
    """How a game's view is put into words and plain data. `me` is the viewer's secret."""

    table: Callable[..., dict[str, Any]]  # (table)
    mine: Callable[..., dict[str, Any]]  # (table, me)
    prompt: Callable[..., Message]  # (table, me), for a seat that may move
    previews: Callable[..., dict[str, Any]]  # (table, me, a function giving rows by move)


class Workbench(NamedTuple):
    """A game's part in a designer's tools. What it leaves out, they don't offer."""

    printout: Path | None = None  # A Jinja template of its cards and rules, for `printing`.
    print_facts: Callable[..., dict[str, Any]] | None = None  # (options), for that template.
    propose: Callable[..., dict[str, Any]] | None = None  # (choose): options for `tune` to try.
    burden: Callable[..., float] | None = None  # (options): how hard to remember, from 0 to 1.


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
    objection: Callable[..., Message]  # (table, me, move so far, illegal pick or NONE if short)
    events: Mapping[int, EventShape]
    portrait: Portrait
    words: Path
    inputs: Inputs | None = None  # Without them, a game has no learning bots.
    commentary: Commentary | None = None  # Without it, a coach gives moves but no reasons.
    workbench: Workbench = Workbench()
    study: str | None = None  # The module whose `STUDY` tells the lab what else to measure.

    def new_state(self, players: int, options: Options, first: int = 0) -> State:
        """A game that waits for its first deal."""
        state = self.state()
        state.table.players = players
        state.table.first = first
        for seat in range(players):
            state.secrets[seat].seat = seat
        self.set_up(state.table, options)
        return state

    def __reduce__(self) -> tuple[Any, ...]:
        return find_game, (self.name,)

    def needed_inputs(self) -> Inputs:
        if self.inputs is None:
            raise Problem("weights.no_inputs", game=self.name)
        return self.inputs

    def check_players(self, players: object) -> int:
        players = plain(players)
        if type(players) is not int or players not in self.players:
            raise Problem("bad.players", got=quoted(repr(players)), allowed=list(self.players))
        return players


GAMES: dict[str, GameDefinition] = {}
_hooks_by_type: dict[Any, Hooks] = {}


def register(game: GameDefinition) -> None:
    """Make a game known by name, from inside the package or outside it."""
    if game.name in GAMES:
        raise ValueError(f"a game named {game.name!r} is already registered")
    GAMES[game.name] = game
    messages.add_words(game.words, game.name)
    for kind in (game.state, type(game.state().table)):
        _hooks_by_type[kind.numba_type] = game.hooks
        jit.game_sources[kind] = jit.sources_of(*filter(None, game.hooks)) | {source_of(game.state)}


def find_game(name: object) -> GameDefinition:
    if isinstance(name, str) and name in GAMES:
        return GAMES[name]
    wanted = as_title(str(name))
    for game in GAMES.values():
        titles = (messages.words_of(lang, game.name)["title"] for lang in messages.LANGUAGES)
        if wanted in (game.name, *map(as_title, titles)):
            return game
    raise Problem("bad.game", got=quoted(name), hint=suggestion(wanted, GAMES))


def _hook(declaration: F, *, inline: bool = False) -> F:
    name = declaration.__name__

    @functools.wraps(declaration)
    def dispatch(subject: Table | State, *args: Any) -> Any:
        return getattr(_hooks_by_type[subject.numba_type], name)(subject, *args)

    def choose(*args: Any) -> Any:
        return getattr(_hooks_by_type[args[0]], name)

    options = jit.CALLEE_OPTIONS | {"forceinline": inline}
    overload(dispatch, jit_options=options, strict=False)(choose)
    return cast(F, dispatch)


def _hot_hook(declaration: F) -> F:
    return _hook(declaration, inline=True)


@_hook
def begin(state: State) -> None:
    """Start a round whose hands have just been dealt."""
    raise NotImplementedError


@_hot_hook
def legal_picks(table: Table, me: Secret, move: int) -> Picks:
    """What a seat that may move can add to its move so far. No picks: the move is whole."""
    raise NotImplementedError


@_hot_hook
def make_move(state: State, seat: int, move: int) -> None:
    """Play a legal move, and all that follows up to the next decision, deal or the end."""
    raise NotImplementedError


@_hook
def deal_unseen(world: State, me: Secret, stream: Stream) -> None:
    """Fill the other seats' blank secrets at random, in line with the table and `me`."""
    raise NotImplementedError


@_hook
def appeal(table: Table, me: Secret, move: int, pick: int) -> float:
    """How good a legal pick looks by a beginner's rules of thumb."""
    raise NotImplementedError


@_hot_hook
def playout_pick(table: Table, me: Secret, move: int, choices: Picks, stream: Stream) -> int:
    """A quick pick for a seat in an imagined game."""
    raise NotImplementedError


@_hook
def prospects(table: Table, seat: int) -> float:
    """How well a seat stands, from 0 to 1, once a round is over."""
    raise NotImplementedError


@_hook
def observe(table: Table, me: Secret, move: int, seen: Struct, scratch: State) -> None:
    """Fill a blank observation for a seat that is about to add a pick to its move."""
    raise NotImplementedError


@_hook
def place_of(table: Table, me: Secret, pick: int) -> int:
    """Which of a network's outputs stands for a legal pick: its group × slots + its slot."""
    raise NotImplementedError


@_hook
def rewind(past: State, world: State) -> None:
    """Make `past` the start of a world's round, with the hands that were dealt there."""
    raise NotImplementedError


@_hook
def past_move(past: State, world: State, seat: int) -> int:
    """What a seat did at an earlier point of a world's round. No move: it has yet to be shown."""
    raise NotImplementedError
