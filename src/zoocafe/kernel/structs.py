"""Fixed-size structs that plain Python and compiled code share without copying.

A struct is declared by its annotations. Python sees a ctypes structure, whose fields are
ordinary ints, so the rules also run in a debugger; compiled code reads the same bytes.
"""

import ctypes
from typing import Annotated, Any, Self, TypeVar, get_args, get_origin, get_type_hints

Byte = Annotated[int, "8 bits"]
"""A field from -128 to 127, for a network's inputs or a log. Sums need plain ints."""


class Struct(ctypes.Structure):
    """Fields are ints, structs, or `Annotated[Sequence[...], length]` of either."""

    def copy(self) -> Self:
        return type(self).from_buffer_copy(self)


S = TypeVar("S", bound=Struct)


def struct(cls: type[S]) -> type[S]:
    """Lay out a struct class from its own and its bases' annotations."""
    hints = get_type_hints(cls, include_extras=True)
    cls._fields_ = [(name, _c_type(hint)) for name, hint in hints.items()]
    return cls


def _c_type(hint: Any) -> Any:
    if hint == Byte:
        return ctypes.c_int8
    if get_origin(hint) is Annotated:
        sequence, length = get_args(hint)
        return _c_type(get_args(sequence)[0]) * length
    return ctypes.c_int64 if hint is int else hint


def overwrite(target: S, source: S) -> None:
    """Make one struct a copy of another."""
    ctypes.memmove(ctypes.byref(target), ctypes.byref(source), ctypes.sizeof(target))


def clear(target: Struct) -> None:
    """Set every field to zero."""
    ctypes.memset(ctypes.byref(target), 0, ctypes.sizeof(target))


def size_of(like: Struct) -> int:
    return ctypes.sizeof(like)


def at(stack: Any, index: int, like: S) -> S:
    """The struct that begins at an index of an array of bytes, which may have a row for each."""
    return type(like).from_buffer(stack, index * stack.strides[0])


def prefetch(stack: Any, index: int) -> None:
    """Have the processor start to load a row of a stack. It changes nothing but the speed."""
