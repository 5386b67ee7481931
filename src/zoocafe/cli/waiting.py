"""Long waits: saying why compiling takes time, and always hearing Ctrl-C."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from zoocafe.cli import terminal
from zoocafe.kernel.jit import COMPILE_LOG
from zoocafe.system.interrupts import LISTEN_SECONDS, interruptibly

__all__ = ["compile_notice", "interruptibly", "listening"]


@contextmanager
def compile_notice() -> Iterator[None]:
    """Give the library's notice in the reader's language, in place of its line of log."""

    def say_instead(_: object) -> bool:
        terminal.note("compiling.notice")
        return False

    COMPILE_LOG.addFilter(say_instead)
    try:
        yield
    finally:
        COMPILE_LOG.removeFilter(say_instead)


@contextmanager
def listening() -> Iterator[None]:
    """Python misses a signal that lands just before a read, so keep waking it to look."""
    if sys.platform == "win32":
        yield
        return
    usual = signal.signal(signal.SIGALRM, lambda *_: None)
    signal.setitimer(signal.ITIMER_REAL, LISTEN_SECONDS, LISTEN_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, usual)
