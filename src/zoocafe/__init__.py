"""Zoo Stock and Welcome to the Animal Café!: exact, fast, and with honest bots.

The names here are the public API. Every other module is private, and may change.
"""

from collections.abc import Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any

from zoocafe import _startup  # noqa: F401  (before the slow imports)
from zoocafe import games as _games  # noqa: F401  (registers them)
from zoocafe.bots.builtin import Bot, bot
from zoocafe.engine.game import Game, Result, new
from zoocafe.engine.view import View
from zoocafe.formats.records import load as _load
from zoocafe.formats.records import load_all
from zoocafe.kernel.scalars import plain as _plain
from zoocafe.text.messages import IllegalMove, Problem

if TYPE_CHECKING:
    from zoocafe.simulation.batch import Batch, batch
else:

    def __getattr__(name):
        """Batches need NumPy, which play does not, so they load when they are first named."""
        if name not in ("Batch", "batch"):
            raise AttributeError(f"module 'zoocafe' has no attribute {name!r}", name=name)
        return getattr(__import__("zoocafe.simulation.batch", fromlist=[name]), name)

    def __dir__():
        return sorted({*globals(), *__all__})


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
    "load_all",
    "new",
]


def load(record: Mapping[str, Any] | str | PathLike[str]) -> Game:
    """The game in a record, given as a dict or as the path of a file with one record."""
    return _load(_plain(record))
