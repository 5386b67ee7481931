"""Waiting for compiled code: saying why the first run is slow, and still hearing Ctrl-C."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import AbstractContextManager
from typing import Any, TypeVar

from numba.core import event

from zoocafe.cli import terminal

T = TypeVar("T")

_LISTEN_SECONDS = 0.1  # On Windows, Ctrl-C can't break into a wait.


class _Notice(event.Listener):  # type: ignore[misc]
    """Numba tells its listeners when it compiles, and not when it loads from its cache."""

    given = False

    def on_start(self, _: Any) -> None:
        if not self.given:
            self.given = True
            terminal.note("cli.compiling")

    def on_end(self, _: Any) -> None:
        pass


def compile_notice() -> AbstractContextManager[object]:
    listening: AbstractContextManager[object] = event.install_listener("numba:compile", _Notice())
    return listening


def interruptibly(work: Callable[[], T]) -> T:
    """Do work that is deaf to Ctrl-C on a thread, which an interruption simply abandons."""
    outcome: Future[T] = Future()

    def attempt() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=attempt, daemon=True).start()
    while not outcome.done():
        wait([outcome], _LISTEN_SECONDS)
    return outcome.result()
