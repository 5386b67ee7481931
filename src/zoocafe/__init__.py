"""Zoo Stock and Welcome to the Animal Café!: exact, fast, and with honest bots.

The names here are the public API. Every other module is private, and may change.
"""

from collections.abc import Mapping
from os import PathLike
from typing import Any

from zoocafe import _startup  # noqa: F401  (before the slow imports)
from zoocafe import games as _games  # noqa: F401  (registers them)
from zoocafe.bots.builtin import Bot, bot
from zoocafe.engine.game import Game, Result, new
from zoocafe.engine.view import View
from zoocafe.formats.records import load as _load
from zoocafe.kernel.scalars import plain as _plain
from zoocafe.simulation.batch import Batch, batch
from zoocafe.text.messages import IllegalMove, Problem

__all__ = [
    "Batch",
    "Bot",
    "Game",
    "IllegalMove",
    "Problem",
    "Result",
    "View",
    "batch",
    "bot",
    "load",
    "new",
]


def load(record: Mapping[str, Any] | str | PathLike[str]) -> Game:
    """The game in a record, given as a dict or as the path of a file with one record."""
    return _load(_plain(record))
