"""Declaring which functions compile, and `Kernel`, the way in to them from Python.

These are only declarations. `kernel/numba` lowers them when a kernel is first called, and
without Numba they run as the plain Python that they are.
"""

import functools
import logging
import os
import threading
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any, Generic, NamedTuple, ParamSpec, TypeVar, cast

from zoocafe.system.interrupts import interruptibly

P = ParamSpec("P")
R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])
Function = Callable[..., Any]
Backend = Callable[[Function, tuple[Any, ...]], Function]
"""Given a kernel's function and its first call's arguments, gives what to call in its place."""

COMPILE_LOG = logging.getLogger("zoocafe.compiling")


class Declaration(NamedTuple):
    inline: bool
    is_hook: bool = False


declarations: dict[Function, Declaration] = {}
implementations: dict[type, Any] = {}
"""By a game's table class and by its state class: its functions, as attributes named for hooks."""


def compiled(function: F) -> F:
    """Let kernels call this function. Called from Python, it runs as plain Python."""
    declarations[function] = Declaration(inline=False)
    return function


def inlined(function: F) -> F:
    """As `compiled`, for a function so hot that it should be inlined into its callers."""
    declarations[function] = Declaration(inline=True)
    return function


def hook(stub: F, *, inline: bool = False) -> F:
    """A function that calls its namesake in the game that owns its first argument."""
    name = stub.__name__

    @functools.wraps(stub)
    def dispatch(subject: object, *args: Any) -> Any:
        return getattr(implementations[type(subject)], name)(subject, *args)

    declarations[dispatch] = Declaration(inline, is_hook=True)
    return cast(F, dispatch)


def _with_numba(function: Function, args: tuple[Any, ...]) -> Function:
    def load() -> Function:
        from zoocafe.kernel.numba.compiler import entry_point

        return entry_point(function, args)

    if threading.current_thread() is not threading.main_thread():
        return load()
    # Ctrl-C is raised on the main thread. Inside Numba, it would leave LLVM half-way through.
    return interruptibly(load, daemon=False)


_is_disabled = os.environ.get("NUMBA_DISABLE_JIT", "") not in ("", "0")
backend: Backend | None = None if _is_disabled or not find_spec("numba") else _with_numba
"""What compiles kernels. With none they run as plain Python, hundreds of times slower."""


class Kernel(Generic[P, R]):
    """A way in from Python to compiled code. It releases the GIL.

    The first argument is a game's table or state, and each game gets its own machine code. The
    others are numbers, None, structs, arrays, or tuples of those. Their types are fixed by the
    first call and not checked again, so kernels stay private.
    """

    def __init__(self, function: Callable[P, R]) -> None:
        self._function = function
        self._entries: dict[type, Callable[..., R]] = {}

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        entry = self._entries.get(type(args[0])) or self._load(args)
        return entry(*args, **kwargs)

    def entry_for(self, *args: P.args, **kwargs: P.kwargs) -> Callable[P, R]:
        """What a call like this one goes to, for a caller that can't spare the look-up."""
        return self._entries.get(type(args[0])) or self._load(args)

    def _load(self, args: tuple[Any, ...]) -> Callable[..., R]:
        entry = backend(self._function, args) if backend else self._function
        return self._entries.setdefault(type(args[0]), entry)
