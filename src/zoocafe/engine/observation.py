"""What a network is shown of a view.

An observation is a struct of bytes: `groups`, and then `whole`. A game's groups, such as its
species or suits, are interchangeable, so a network treats each alike. A group starts with
`slots`: a few numbers about each pick that belongs to it. Values are plain counts and flags,
which training scales.
"""

import ctypes
from collections.abc import Callable, MutableSequence
from pathlib import Path
from random import Random
from typing import Annotated, Any, NamedTuple

from zoocafe.engine.aliases import Seat
from zoocafe.engine.state import MAX_SEATS, Public
from zoocafe.kernel.jit import inlined
from zoocafe.kernel.structs import Byte, Struct

ByRelativeSeat = Annotated[MutableSequence[Byte], MAX_SEATS]


class Shape(NamedTuple):
    groups: int
    slots: int
    slot_size: int
    group_size: int
    whole_size: int


class NetworkSpec(NamedTuple):
    """What a game provides so that networks can learn and play it."""

    observation: type[Struct]
    version: int
    """Raised whenever the observation changes, since weights fit only their own."""
    weights: Path
    """The folder of the weights that ship with the game."""
    random_options: Callable[[Random], dict[str, Any]]
    """Draws options for general weights to learn under."""
    beginner_share: float = 0.0
    """The share of training tables where the other seats are mostly beginners."""
    is_weak_under: Callable[[Any], bool] = lambda options: False
    """Whether, under these options, the general weights alone lose to `search`."""

    @property
    def shape(self) -> Shape:
        seen: Any = self.observation()
        group = seen.groups[0]
        sizes = map(ctypes.sizeof, (group.slots[0], group, seen.whole))
        return Shape(len(seen.groups), len(group.slots), *sizes)


@inlined
def relative_seat(table: Public, viewer: Seat, seat: Seat) -> int:
    """Where a seat is from the viewer's: 0 itself, 1 on the left, 2 opposite, 3 on the right."""
    steps = seat - viewer if seat >= viewer else seat - viewer + table.players
    return MAX_SEATS - 1 if steps == table.players - 1 else steps


@inlined
def byte(value: int) -> int:
    """The value, clamped to fit a `Byte`."""
    return max(-127, min(127, value))
