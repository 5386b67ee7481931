"""Compiling with Numba, and a cache that cannot run old rules.

Numba keys its cache on one function's file, so an edit to the rules would leave a cached search
running the old ones. Here the cache folder is named for every source that could be involved.
"""

import contextlib
import hashlib
import inspect
import os
import pickle
import shutil
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar

import numba
import platformdirs
from numba.extending import register_jitable

from zoocafe.core.linking import CalleeCompiler
from zoocafe.core.sources import Source, source_of, with_imports
from zoocafe.core.structs import Struct

P = ParamSpec("P")
R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])

# The rules never divide by zero, and the check for it would slow every card's arithmetic.
JIT_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}
CALLEE_OPTIONS = JIT_OPTIONS | {"pipeline_class": CalleeCompiler}
_UNUSED_CACHE_SECONDS = 14 * 24 * 60 * 60
_compiling = threading.RLock()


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


def cache_root() -> Path:
    return Path(os.environ.get("ZOOCAFE_CACHE") or platformdirs.user_cache_dir("zoocafe"))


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
        kind = type(args[0])
        with _compiling:
            if numba.config.DISABLE_JIT:
                self._entries[kind] = self._function
            elif kind not in self._entries:
                signature = tuple(
                    arg.numba_type if isinstance(arg, Struct) else numba.typeof(arg) for arg in args
                )
                self._entries[kind] = self._compile(signature, self._cache_folder(signature, kind))
            return self._entries[kind]

    def _cache_folder(self, signature: tuple[Any, ...], kind: type[Struct]) -> Path:
        sources = with_imports(sources_of(self._function) | game_sources[kind])
        settings = (numba.__version__, numba.config.BOUNDSCHECK, list(map(str, signature)))
        digest = hashlib.sha256(b"".join(sorted(source.digest for source in sources)))
        digest.update(repr(settings).encode())
        return cache_root() / "compiled" / digest.hexdigest()[:20]

    def _compile(self, signature: tuple[Any, ...], folder: Path) -> Callable[..., R]:
        dispatcher = numba.njit(nogil=True, **JIT_OPTIONS)(self._function)
        try:
            _cache_in(folder, dispatcher)
            entry: Callable[..., R] = dispatcher.compile(signature)
        except (OSError, EOFError, pickle.UnpicklingError):
            # A damaged or unwritable cache should cost time and nothing else.
            shutil.rmtree(folder, ignore_errors=True)
            dispatcher = numba.njit(nogil=True, **JIT_OPTIONS)(self._function)
            entry = dispatcher.compile(signature)
        _dispatchers.append(dispatcher)
        return entry


_dispatchers: list[Any] = []  # Each owns the machine code behind an entry.


def _cache_in(folder: Path, dispatcher: Any) -> None:
    if not folder.exists():
        folder.mkdir(parents=True, exist_ok=True)
        _sweep(folder.parent)
    folder.touch()  # Marks it as in use, and fails if Numba would fall back to another folder.
    if not os.access(folder, os.W_OK):
        raise PermissionError(folder)
    # The setting is global, and the user's own Numba code should not feel it.
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        dispatcher.enable_caching()
    finally:
        numba.config.CACHE_DIR = usual


def _sweep(caches: Path) -> None:
    for folder in caches.iterdir():
        with contextlib.suppress(OSError):
            if folder.stat().st_mtime < time.time() - _UNUSED_CACHE_SECONDS:
                shutil.rmtree(folder)
