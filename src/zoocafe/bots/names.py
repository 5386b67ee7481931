"""What a bot's name stands for."""

import re
from enum import IntEnum
from typing import NamedTuple

from zoocafe.bots.weights import Weights, load_weights, shipped_weights
from zoocafe.core.messages import Problem, quoted
from zoocafe.core.options import Options
from zoocafe.core.protocol import GameDefinition
from zoocafe.core.text import fold, suggestion

DEFAULT_PLAYOUTS = 300
MAX_PLAYOUTS = 1_000_000


class Kind(IntEnum):
    RANDOM = 0
    NOVICE = 1
    SEARCH = 2
    LEARNED = 3


BOT_NAMES = tuple(kind.name.lower() for kind in Kind)


class BotSpec(NamedTuple):
    kind: int
    playouts: int


def read_bot(name: object) -> BotSpec:
    """A built-in bot, such as `novice` or `search:1000`. It opens no file, so a server may ask."""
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


def is_weights_file(name: object) -> bool:
    return str(name).lower().endswith(".npz")


class Entrant:
    """A built-in bot, or a `learned` one whose name is the path of its weights."""

    def __init__(self, name: str) -> None:
        self._own = load_weights(name) if is_weights_file(name) else None
        self.spec = read_bot("learned" if self._own else name)

    def weights(self, game: GameDefinition, players: int, options: Options) -> Weights | None:
        """The weights that it plays a table with, if it is a network."""
        if self.spec.kind != Kind.LEARNED:
            return None
        weights = self._own or shipped_weights(game, players)
        if weights is None:
            raise Problem("weights.none", game=game.name, players=players)
        if weights.game is not game:
            raise Problem("weights.other_game", got=weights.game.name, game=game.name)
        return weights
