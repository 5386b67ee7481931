"""The built-in bots, by name."""

import re
from enum import IntEnum
from typing import NamedTuple

from zoocafe.bots.search import search_pick
from zoocafe.core.chance import Stream, key_of
from zoocafe.core.engine import choices
from zoocafe.core.jit import Kernel, inlined
from zoocafe.core.messages import Problem, quoted
from zoocafe.core.picks import any_of, nth_pick, random_pick, size
from zoocafe.core.sets import EMPTY, append, has
from zoocafe.core.state import Secret, State, Table
from zoocafe.core.text import fold, suggestion
from zoocafe.core.view import View
from zoocafe.core.worlds import favourite

DEFAULT_PLAYOUTS = 300
MAX_PLAYOUTS = 1_000_000
_TIE_BREAK = 1e-6


class Kind(IntEnum):
    RANDOM = 0
    NOVICE = 1
    SEARCH = 2


BOT_NAMES = tuple(kind.name.lower() for kind in Kind)


class BotSpec(NamedTuple):
    kind: int
    playouts: int


def read_bot(name: object) -> BotSpec:
    """The bot that a name such as `novice` or `search:1000` stands for."""
    kind, colon, playouts = (part.strip() for part in fold(str(name)).partition(":"))
    if kind not in BOT_NAMES:
        raise Problem("bad.bot", got=quoted(name), hint=suggestion(kind, BOT_NAMES))
    if not colon:
        return BotSpec(BOT_NAMES.index(kind), DEFAULT_PLAYOUTS if kind == "search" else 0)
    if kind != "search":
        raise Problem("bad.bot.no_playouts", got=kind)
    if not re.fullmatch(r"[0-9]{1,9}", playouts) or not 1 <= int(playouts) <= MAX_PLAYOUTS:
        raise Problem("bad.bot.playouts", got=quoted(playouts), most=f"{MAX_PLAYOUTS:,}")
    return BotSpec(int(Kind.SEARCH), int(playouts))


@inlined
def choose_move(
    table: Table, me: Secret, bot: BotSpec, stream: Stream, world: State, trial: State
) -> int:
    """A whole move, from a seat's compiled view: the table and its own secret."""
    move = EMPTY
    while True:
        picks = choices(table, me, move)
        if not any_of(picks):
            return move
        if bot.kind == Kind.RANDOM:
            pick = random_pick(picks, stream)
        elif size(picks) == 1:
            pick = nth_pick(picks, 0)
        elif bot.kind == Kind.NOVICE:
            pick = favourite(table, me, move, picks, _TIE_BREAK, stream)
        else:
            pick = search_pick(table, me, move, picks, bot.playouts, stream, world, trial)
        move = append(move, pick)


@Kernel
def _choose(
    table: Table, me: Secret, bot: BotSpec, stream: Stream, world: State, trial: State
) -> int:
    return choose_move(table, me, bot, stream, world, trial)


class Bot:
    """A built-in bot. It remembers nothing but its place in its stream of randomness."""

    def __init__(self, name: str, seed: int | None = None) -> None:
        self.name = name
        self.spec = read_bot(name)
        self._stream = Stream(key_of(seed, "bot"))

    def choose(self, view: View) -> str:
        """A legal move for the view's seat."""
        if not isinstance(view, View):
            raise TypeError(f"a bot chooses from a view, such as game.view(0), not {quoted(view)}")
        game, table, me = view.definition, view.table, view.me
        if me is None or not has(table.to_move, me.seat):
            raise Problem("bad.bot.idle")
        move = _choose(table, me, self.spec, self._stream, game.state(), game.state())
        return game.notation.spell(table.phase, move)

    def __repr__(self) -> str:
        return f"<Bot {self.name}>"


def bot(name: str, seed: int | None = None) -> Bot:
    """`random`, `novice`, `search`, or `search:N` for N playouts a pick."""
    return Bot(name, seed)
