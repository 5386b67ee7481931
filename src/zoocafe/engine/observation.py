"""What a network is shown of a view.

An observation is a struct of bytes: `groups`, and then `whole`. A game's groups, such as its
species or suits, are interchangeable, so a network treats each alike. A group starts with
`slots`: a few numbers about each pick that belongs to it. Values are plain counts and flags,
which training scales.

A later version only adds fields. Networks read the newest, and an older version is what remains
without those fields.
"""

import ctypes
from collections.abc import Callable, Iterator, Mapping, MutableSequence
from functools import cache
from itertools import takewhile
from pathlib import Path
from random import Random
from typing import Annotated, Any, NamedTuple

from zoocafe.engine.aliases import Seat
from zoocafe.engine.state import MAX_SEATS, Public
from zoocafe.kernel.jit import inlined
from zoocafe.kernel.scalars import plain
from zoocafe.kernel.structs import Byte, Struct
from zoocafe.text.messages import Problem, quoted

ByRelativeSeat = Annotated[MutableSequence[Byte], MAX_SEATS]
ENDGAME_PLAYOUTS = 256
"""How many an observation may spend on foreseeing the end of a round."""


class Shape(NamedTuple):
    groups: int
    slots: int
    slot_size: int
    group_size: int
    whole_size: int


class NetworkSpec(NamedTuple):
    """What a game provides so that networks can learn and play it."""

    observation: type[Struct]
    """The newest version."""
    weights: Path
    """The folder of the weights that ship with the game."""
    random_options: Callable[[Random], dict[str, Any]]
    """Draws options for general weights to learn under."""
    beginner_share: float = 0.0
    """The share of training tables where the other seats are mostly beginners."""
    additions: tuple[Mapping[type[Struct], str], ...] = ()
    """For each version after the first: the first of the fields that it added to a struct's end."""

    @property
    def version(self) -> int:
        return 1 + len(self.additions)

    def check_version(self, version: object) -> int:
        version = plain(version)
        if type(version) is not int or not 1 <= version <= self.version:
            known = list(range(1, self.version + 1))
            raise Problem("bad.observation", got=quoted(repr(version)), allowed=known)
        return version

    def layout(self, version: int) -> type[Struct]:
        """The struct of one version."""
        kind: type[Struct] = _cut(
            self.observation, (*self._first_unknown(version).items(),), version
        )
        return kind

    def places(self, version: int) -> list[int]:
        """Where each byte of one version lies in the newest."""
        return list(_places(self.observation, self.layout(version), 0))

    def _first_unknown(self, version: int) -> Mapping[type[Struct], str]:
        later = reversed(self.additions[version - 1 :])
        return {kind: name for addition in later for kind, name in addition.items()}

    @property
    def shape(self) -> Shape:
        return shape_of(self.observation)


def shape_of(layout: type[ctypes.Structure]) -> Shape:
    seen = layout()
    group = seen.groups[0]
    sizes = map(ctypes.sizeof, (group.slots[0], group, seen.whole))
    return Shape(len(seen.groups), len(group.slots), *sizes)


@cache
def _cut(kind: Any, first_unknown: tuple[tuple[type[Struct], str], ...], version: int) -> Any:
    if issubclass(kind, ctypes.Array):
        return _cut(kind._type_, first_unknown, version) * len(kind())
    if not (first_unknown and issubclass(kind, Struct)):
        return kind
    known = takewhile(lambda field: (kind, field[0]) not in first_unknown, kind._fields_)
    fields = [(field[0], _cut(field[1], first_unknown, version)) for field in known]
    namespace = {"_fields_": fields, "__module__": kind.__module__}
    return type(f"{kind.__name__}{version}", (Struct,), namespace)  # Numba goes by the name.


def _places(newest: Any, kind: Any, start: int) -> Iterator[int]:
    if ctypes.sizeof(kind) == ctypes.sizeof(newest):
        yield from range(start, start + ctypes.sizeof(kind))
    elif issubclass(kind, ctypes.Array):
        for at in range(start, start + ctypes.sizeof(newest), ctypes.sizeof(newest._type_)):
            yield from _places(newest._type_, kind._type_, at)
    else:
        for (name, part), (_, whole) in zip(kind._fields_, newest._fields_, strict=False):
            yield from _places(whole, part, start + getattr(newest, name).offset)


@inlined
def relative_seat(table: Public, viewer: Seat, seat: Seat) -> int:
    """Where a seat is from the viewer's: 0 itself, 1 on the left, 2 opposite, 3 on the right."""
    steps = seat - viewer if seat >= viewer else seat - viewer + table.players
    return MAX_SEATS - 1 if steps == table.players - 1 else steps


@inlined
def byte(value: int) -> int:
    """The value, clamped to fit a `Byte`."""
    return max(-127, min(127, value))
