"""Making a browser's processor seem slower, workers included.

Chromium's own throttle slows only a page's main thread. This stops and continues the browser's
processes instead, many times a second, so it needs a system with signals.
"""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

_RUN_SECONDS = 0.004
_TURNS_BETWEEN_LOOKS = 10


def browser_processes() -> list[psutil.Process]:
    """Those that this process started."""
    found = []
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            found += [child] * ("chrom" in child.name())
    return found


@contextmanager
def slowed(times: int) -> Iterator[None]:
    done = threading.Event()

    def send(processes: list[psutil.Process], number: int) -> None:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(number)

    def take_turns() -> None:
        processes, began = browser_processes(), time.monotonic()
        while times > 1 and not done.is_set():
            for turn in range(_TURNS_BETWEEN_LOOKS):
                time.sleep(_RUN_SECONDS)
                stopped = time.monotonic()
                send(processes, signal.SIGSTOP)
                processes = processes if turn else browser_processes()
                # By the time that it really ran, since a sleep may overrun.
                time.sleep(max(0, stopped + (stopped - began) * (times - 1) - time.monotonic()))
                began = time.monotonic()
                send(processes, signal.SIGCONT)

    thread = threading.Thread(target=take_turns)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
