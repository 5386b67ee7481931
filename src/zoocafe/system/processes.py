"""Worker processes, for Python code that threads could not run side by side."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import closing, contextmanager
from multiprocessing.connection import Connection, wait

from zoocafe.text.messages import Problem

_MOST_ON_WINDOWS = 61


@contextmanager
def process_pool(count: int) -> Iterator[Executor]:
    """Its workers print to standard error, and end at once if this process fails or is killed."""
    count = min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count
    context = multiprocessing.get_context("spawn")  # A fork would copy locks that threads hold.
    lifeline, held = context.Pipe(duplex=False)
    with closing(lifeline), closing(held):
        pool = ProcessPoolExecutor(count, context, _start_worker, (lifeline,))
        try:
            yield pool
        except BrokenExecutor:
            raise Problem("custom.crashed") from None
        except BaseException:
            held.close()
            raise
        finally:
            pool.shutdown(cancel_futures=True)


def _start_worker(lifeline: Connection) -> None:
    def end_with_parent() -> None:
        wait([lifeline])  # Nothing is ever sent, so this returns when the other end closes.
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
    sys.stdout = sys.stderr
    # NumPy and PyTorch would otherwise start a thread for every core, in every worker.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
