"""One observation and its mask as NumPy arrays, like a row of a batch."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from zoocafe.engine.aliases import Move, Pick
from zoocafe.engine.definition import GameDefinition, observe, observe_further
from zoocafe.engine.observation import ENDGAME_PLAYOUTS
from zoocafe.engine.picks import PICKS
from zoocafe.engine.state import Public, Secret, State
from zoocafe.kernel.jit import Kernel
from zoocafe.kernel.structs import Struct


@Kernel
def _observe(
    table: Public, me: Secret, move: Move, playouts: int, seen: Struct, scratch: State
) -> None:
    observe(table, me, move, seen, scratch)
    observe_further(table, me, move, playouts, seen, scratch)


@cache
def _places(game: GameDefinition, version: int) -> NDArray[np.intp]:
    return np.array(game.require_network().places(version))


def observation_of(
    game: GameDefinition, table: Public, me: Secret, move: Move, version: int
) -> NDArray[np.int8]:
    """`move` is a legal start of the seat's move, and not a whole one."""
    seen = game.require_network().observation()
    _observe(table, me, move, ENDGAME_PLAYOUTS if version > 1 else 0, seen, game.state())
    return np.frombuffer(bytes(seen), np.int8)[_places(game, version)]


def mask_of(picks: Sequence[Pick]) -> NDArray[np.bool_]:
    mask = np.zeros(PICKS, np.bool_)
    mask[picks] = True
    return mask
