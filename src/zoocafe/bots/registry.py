"""What a bot's name stands for."""

import os
import re
from enum import IntEnum
from typing import NamedTuple

from zoocafe.bots.network.weights import Weights, load_weights, shipped_weights
from zoocafe.engine.definition import GameDefinition
from zoocafe.engine.options import Options
from zoocafe.text.folding import fold, suggestion
from zoocafe.text.messages import Problem, quoted

DEFAULT_PLAYOUTS = 300
EXPERT_PLAYOUTS = 600
MAX_PLAYOUTS = 1_000_000


class Kind(IntEnum):
    RANDOM = 0
    NOVICE = 1
    SEARCH = 2
    PATIENT = 3
    LEARNED = 4
    EXPERT = 5


BOT_NAMES = tuple(kind.name.lower() for kind in Kind)
_PLAYOUTS = {"search": DEFAULT_PLAYOUTS, "patient": DEFAULT_PLAYOUTS, "expert": EXPERT_PLAYOUTS}


class BotSpec(NamedTuple):
    kind: int
    playouts: int

    @property
    def playout_cost(self) -> int:
        """How many of `search`'s playouts one of this bot's counts as."""
        return 10 if self.kind == Kind.EXPERT else 1


def read_bot(name: object) -> BotSpec:
    """A built-in bot, such as `novice` or `search:1000`. It opens no file, so a server may ask."""
    kind, colon, playouts = (part.strip() for part in fold(str(name)).partition(":"))
    if kind not in BOT_NAMES:
        raise Problem("bad.bot", got=quoted(name), hint=suggestion(kind, BOT_NAMES))
    if not colon:
        return BotSpec(BOT_NAMES.index(kind), _PLAYOUTS.get(kind, 0))
    if kind not in _PLAYOUTS:
        raise Problem("bad.bot.no_playouts", got=kind)
    if not re.fullmatch(r"[0-9]{1,9}", playouts) or not 1 <= int(playouts) <= MAX_PLAYOUTS:
        raise Problem("bad.bot.playouts", got=quoted(playouts), most=f"{MAX_PLAYOUTS:,}")
    return BotSpec(BOT_NAMES.index(kind), int(playouts))


def is_weights_file(name: object) -> bool:
    return str(name).lower().endswith(".npz")


def general_weights(game: GameDefinition) -> Weights:
    """The package's weights that learned many options, at every size of table."""
    for weights in shipped_weights(game):
        if weights.general:
            return weights
    raise Problem("weights.none", game=game.name)


def shipped_for(game: GameDefinition, players: int, options: Options) -> Weights:
    """The package's weights for this very table, or else its general ones."""
    for weights in shipped_weights(game):
        if (weights.general, weights.players, weights.options) == (False, players, options):
            return weights
    return general_weights(game)


class Entrant:
    """A built-in bot; or, if its name ends in the path of some weights, a network with those."""

    def __init__(self, name: str) -> None:
        self._own = None
        if is_weights_file(name):
            searching = re.match(r"(?i)\s*(expert(:[0-9]+)?):", name)
            path = name[searching.end() :] if searching else name
            self._own = load_weights(os.path.expanduser(path))  # noqa: PTH111
            name = searching[1] if searching else "learned"
        self.spec = read_bot(name)

    def weights(self, game: GameDefinition, players: int, options: Options) -> Weights | None:
        """The weights that it plays a table with, if it is a network."""
        if self.spec.kind < Kind.LEARNED:
            return None
        weights = self._own or shipped_for(game, players, options)
        if weights.game is not game:
            raise Problem("weights.other_game", got=weights.game.name, game=game.name)
        return weights


def plays_general(name: str, game: GameDefinition, players: int, options: Options) -> bool:
    """Whether a bot has no weights for these very options, and uses those that learned many."""
    weights = Entrant(name).weights(game, players, options)
    return weights is not None and weights.general
