"""Long waits: saying why compiling takes time, and keeping Ctrl-C working."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from zoocafe.cli import terminal
from zoocafe.kernel.jit import COMPILE_LOG
from zoocafe.system.interrupts import LISTEN_SECONDS


@contextmanager
def compile_notice() -> Iterator[None]:
    """Replace the library's log line about compiling with a notice in the reader's language."""

    def say_instead(_: object) -> bool:
        terminal.note("compiling.notice")
        return False

    COMPILE_LOG.addFilter(say_instead)
    try:
        yield
    finally:
        COMPILE_LOG.removeFilter(say_instead)


@contextmanager
def polling_signals() -> Iterator[None]:
    """Python misses a Ctrl-C that comes just before a blocking read, so a timer keeps waking it."""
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
