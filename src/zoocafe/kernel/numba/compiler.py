"""Compiling a kernel with Numba, or loading it from a cache that cannot run old rules.

Numba keys its own cache on one function's file, so an edit to the rules would leave a cached
search running the old ones. Here the key is the kernel's fingerprint.
"""

import hashlib
import math
import threading
import time
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core import event
from numba.extending import overload

from zoocafe.kernel import jit
from zoocafe.kernel.fingerprint import fingerprint
from zoocafe.kernel.numba import arrays, linking, primitives, structs
from zoocafe.kernel.numba.cache import KernelCache
from zoocafe.kernel.primitives import ROW_ITEM_BITS
from zoocafe.kernel.simd import LANES
from zoocafe.text.messages import Speaker

# The rules never divide by zero, and the check for it would slow every card's arithmetic.
JIT_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}
_LOWERINGS = (__file__, arrays.__file__, linking.__file__, primitives.__file__, structs.__file__)
VERSIONS = (
    (numba.__version__, llvmlite.__version__, LANES, ROW_ITEM_BITS),
    hashlib.sha256(b"".join(Path(file).read_bytes() for file in _LOWERINGS)).hexdigest(),
)
_ONE_WAIT_SECONDS = 5
_compiling = threading.Lock()
_lowered: set[jit.Function] = set()
_dispatchers: list[Any] = []  # Each owns the machine code behind an entry point.


class _Notice(event.Listener):  # type: ignore[misc]
    """Explains each wait once. Numba calls it when it compiles, and not when it loads."""

    _last_busy = -math.inf
    _depth = 0

    def on_start(self, _: Any) -> None:
        if not self._depth and time.monotonic() > self._last_busy + _ONE_WAIT_SECONDS:
            jit.COMPILE_LOG.warning(Speaker().word("compiling.notice"))
        self._depth += 1

    def on_end(self, _: Any) -> None:
        self._depth, self._last_busy = self._depth - 1, time.monotonic()


_notice = _Notice()


def entry_point(function: jit.Function, args: tuple[Any, ...]) -> jit.Function:
    """A kernel's machine code for arguments of these types."""
    with _compiling, event.install_listener("numba:compile", _notice):
        lower_declarations()
        signature = tuple(map(type_of, args))
        dispatcher = numba.njit(nogil=True, **JIT_OPTIONS)(function)
        processor = dispatcher.targetctx.codegen().magic_tuple()
        settings = (VERSIONS, processor, numba.config.BOUNDSCHECK, list(map(str, signature)))
        key = fingerprint(function, args, settings)
        dispatcher._cache = KernelCache(function.__name__, key)
        _dispatchers.append(dispatcher)
        entry: jit.Function = dispatcher.compile(signature)
    if not any(map(_has_memoryview, args)):
        return entry
    return lambda *args: entry(*map(_with_numpy_arrays, args))


def type_of(arg: object) -> Any:
    kind: Any = type(arg)
    if isinstance(arg, tuple):
        return numba.types.BaseTuple.from_types(list(map(type_of, arg)), kind)
    return numba.typeof(_with_numpy_arrays(arg))


def _has_memoryview(arg: object) -> bool:
    return any(map(_has_memoryview, arg)) if isinstance(arg, tuple) else type(arg) is memoryview


def _with_numpy_arrays(arg: Any) -> Any:
    """Numba has another type for a memoryview, and would compile each function for both."""
    if isinstance(arg, tuple):
        return tuple.__new__(type(arg), map(_with_numpy_arrays, arg))
    return np.asarray(arg) if type(arg) is memoryview else arg


def lower_declarations() -> None:
    """Tell Numba of the functions that have been declared since the last time."""
    for function in jit.declarations.keys() - _lowered:
        _lower(function, jit.declarations[function])
        _lowered.add(function)


def _lower(function: jit.Function, declaration: jit.Declaration) -> None:
    def implementation(*args: Any, **kwargs: Any) -> Any:
        if not declaration.is_hook:
            return function
        games = {structs.numba_type(kind): game for kind, game in [*jit.implementations.items()]}
        return getattr(games[args[0]], function.__name__)

    # Left unsaid, inlining is inherited from the caller, and compiling takes twice as long.
    options = {"forceinline": declaration.inline, "pipeline_class": linking.CalleeCompiler}
    overload(function, jit_options=JIT_OPTIONS | options, strict=False)(implementation)
