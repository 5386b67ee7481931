"""Compiling with Numba, and a cache that cannot run old rules.

Numba keys its cache on one function's file, so an edit to the rules would leave a cached search
running the old ones. Here the cache folder is named for every source that could be involved, and
for the processor.
"""

import hashlib
import inspect
import logging
import math
import sys
import threading
import time
from collections.abc import Callable
from typing import Any, Generic, ParamSpec, TypeVar

import llvmlite
import numba
from numba.core import event
from numba.extending import register_jitable

from zoocafe.kernel.numba.cache import KernelCache
from zoocafe.kernel.numba.linking import CalleeCompiler
from zoocafe.kernel.sources import Source, source_of, with_imports
from zoocafe.kernel.structs import Struct
from zoocafe.system.interrupts import interruptibly
from zoocafe.text.messages import Speaker

P = ParamSpec("P")
R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])

# The rules never divide by zero, and the check for it would slow every card's arithmetic.
JIT_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}
CALLEE_OPTIONS = JIT_OPTIONS | {"pipeline_class": CalleeCompiler}
COMPILE_LOG = logging.getLogger("zoocafe.compiling")
_ONE_WAIT_SECONDS = 5
_compiling = threading.Lock()
_compiled_functions: set[Callable[..., Any]] = set()


def compiled(function: F) -> F:
    """Let kernels call this function. Called from Python, it runs as plain Python."""
    # Left unsaid, inlining is inherited from the caller, and compiling takes twice as long.
    return _register(function, forceinline=False)


def inlined(function: F) -> F:
    """As `compiled`, for a function so hot that it should dissolve into its callers."""
    return _register(function, forceinline=True)


def _register(function: F, *, forceinline: bool) -> F:
    source_of(function)
    _compiled_functions.add(function)
    register_jitable(forceinline=forceinline, **CALLEE_OPTIONS)(function)
    return function


def sources_of(*functions: Callable[..., Any]) -> frozenset[Source]:
    """The files of these functions and of every compiled function that they reach."""
    reached = set(functions)
    pending = list(functions)
    while pending:
        function = pending.pop()
        names = function.__code__.co_names
        named = [function.__globals__.get(name) for name in names]
        named += [vars(m).get(name) for m in named if inspect.ismodule(m) for name in names]
        for callee in named:
            if inspect.isfunction(callee) and callee in _compiled_functions - reached:
                reached.add(callee)
                pending.append(callee)
    return frozenset(map(source_of, reached))


class _Notice(event.Listener):  # type: ignore[misc]
    """Explains each wait once. Numba calls it when it compiles, and not when it loads."""

    _last_busy = -math.inf
    _depth = 0

    def on_start(self, _: Any) -> None:
        if not self._depth and time.monotonic() > self._last_busy + _ONE_WAIT_SECONDS:
            COMPILE_LOG.warning(Speaker().word("compiling.notice"))
        self._depth += 1

    def on_end(self, _: Any) -> None:
        self._depth, self._last_busy = self._depth - 1, time.monotonic()


_notice = _Notice()

game_sources: dict[type[Struct], frozenset[Source]] = {}
"""The compiled files of each registered game, by its table and state classes."""


class Kernel(Generic[P, R]):
    """A way in from Python to compiled code. It releases the GIL.

    The first argument is a game's table or state, and each game gets its own machine code.
    Arguments are typed by the first call and not checked again, so kernels stay private.
    """

    def __init__(self, function: Callable[P, R]) -> None:
        source_of(function)
        self._function = function
        self._entries: dict[type, Callable[..., R]] = {}

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        entry = self._entries.get(type(args[0])) or self._load(args)
        return entry(*args, **kwargs)

    def _load(self, args: tuple[Any, ...]) -> Callable[..., R]:
        if numba.config.DISABLE_JIT:
            return self._entries.setdefault(type(args[0]), self._function)
        if threading.current_thread() is not threading.main_thread():
            return self._compile(args)
        # Ctrl-C is raised on the main thread. Inside Numba, it would leave LLVM half-way through.
        return interruptibly(lambda: self._compile(args), daemon=False)

    def _compile(self, args: tuple[Any, ...]) -> Callable[..., R]:
        kind = type(args[0])
        with _compiling, event.install_listener("numba:compile", _notice):
            if kind not in self._entries:
                signature = tuple(
                    arg.numba_type if isinstance(arg, Struct) else numba.typeof(arg) for arg in args
                )
                dispatcher = numba.njit(nogil=True, **JIT_OPTIONS)(self._function)
                key = self._cache_key(signature, kind, dispatcher.targetctx.codegen().magic_tuple())
                dispatcher._cache = KernelCache(self._function.__name__, key)
                _dispatchers.append(dispatcher)
                self._entries[kind] = dispatcher.compile(signature)
            return self._entries[kind]

    def _cache_key(self, signature: tuple[Any, ...], kind: type[Struct], processor: object) -> str:
        sources = with_imports(sources_of(self._function) | game_sources[kind])
        versions = (sys.implementation.cache_tag, numba.__version__, llvmlite.__version__)
        settings = (versions, processor, numba.config.BOUNDSCHECK, list(map(str, signature)))
        digest = hashlib.sha256(b"".join(sorted(source.digest for source in sources)))
        digest.update(repr((self._function.__qualname__, settings)).encode())
        return digest.hexdigest()[:20]


_dispatchers: list[Any] = []  # Each owns the machine code behind an entry.
