"""Long waits: saying why the first run is slow, and always hearing Ctrl-C."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import AbstractContextManager, contextmanager
from typing import Any, TypeVar

from numba.core import event

from zoocafe.cli import terminal

T = TypeVar("T")

_LISTEN_SECONDS = 0.1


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
    installed: AbstractContextManager[object] = event.install_listener("numba:compile", _Notice())
    return installed


def interruptibly(work: Callable[[], T]) -> T:
    """Do work that is deaf to Ctrl-C on a thread, which an interruption simply abandons."""
    outcome: Future[T] = Future()

    def attempt() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=attempt, daemon=True).start()
    while not outcome.done():  # In short waits, since on Windows no signal breaks into one.
        wait([outcome], _LISTEN_SECONDS)
    return outcome.result()


@contextmanager
def listening() -> Iterator[None]:
    """Python misses a signal that lands just before a read, so keep waking it to look."""
    if sys.platform == "win32":
        yield
        return
    usual = signal.signal(signal.SIGALRM, lambda *_: None)
    signal.setitimer(signal.ITIMER_REAL, _LISTEN_SECONDS, _LISTEN_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, usual)
