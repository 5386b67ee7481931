"""Letting Ctrl-C end the wait for work that can't be interrupted, such as compiled code."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")

LISTEN_SECONDS = 0.1


def interruptibly(work: Callable[[], T], *, daemon: bool = True) -> T:
    """Do work on a thread. An interruption ends the wait for it, and the work goes on.

    Unless the thread is a daemon, Python waits for it before exiting.
    """
    outcome: Future[T] = Future()
    # An interruption can leave a Future's own lock held, and the thread would then never end.
    busy = threading.Lock()
    busy.acquire()

    def attempt() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)
        busy.release()

    threading.Thread(target=attempt, daemon=daemon).start()
    while not busy.acquire(timeout=LISTEN_SECONDS):  # On Windows, no signal breaks into a wait.
        pass
    return outcome.result()
