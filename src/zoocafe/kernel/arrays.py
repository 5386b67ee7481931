"""Arrays for kernels, which need no NumPy: it is too large to send to a browser for play."""

import array
import importlib
import math
import struct
from collections.abc import Iterable
from types import ModuleType
from typing import TYPE_CHECKING, Any, cast

INT, BYTE, FLOAT, FLOAT32 = b"qbdf"
"""Kinds of item, by their codes in the `struct` module: int64, int8, float64 and float32."""

if TYPE_CHECKING:
    import numpy as numpy
    from numpy.typing import NDArray

    Array = NDArray[Any]
else:

    class _LazyModule(ModuleType):
        def __getattr__(self, name):
            return getattr(importlib.import_module(self.__name__), name)

    numpy, Array = _LazyModule("numpy"), Any  # NumPy is imported when it is first used.


def zeros(shape: int | tuple[int, ...], kind: int) -> Array:
    """A new array, in a kernel or to pass to one.

    In Python it is a memoryview. So use only `len`, `shape`, `tolist`, items and slices of items,
    and give an index for every dimension.
    """
    rows, *rest = shape if isinstance(shape, tuple) else (shape,)
    sizes = (max(rows, 1), *rest)  # A memoryview can be cut to no rows, but not made with none.
    room: Any = memoryview(bytearray(math.prod(sizes) * struct.calcsize(chr(kind))))
    return cast(Array, room.cast(chr(kind), sizes)[:rows])


def array_of(items: Iterable[float] | bytes, kind: int) -> Array:
    """As `zeros`, with given items or their bytes. It is only for Python to call."""
    return cast(Array, memoryview(array.array(chr(kind), items)))
