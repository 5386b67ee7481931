"""Settings of the whole process, for one that does nothing but serve."""

import contextlib
import gc
import logging
import sys
import threading
import time

from zoocafe.tables.limits import Limits

_SPARE_FILES = 4_096
_COLLECT_EVERY = 0.25
_QUIET_SHARE, _QUIET_SECONDS = 0.1, 10
_BLOCKS_THAT_MAY_WAIT = 3_000_000  # About 250 MB.


def tune_process(limits: Limits) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    # Else the compiler would hold up each step of a request for 5 ms, and the loop each commit.
    sys.setswitchinterval(0.0005)
    _allow_files(limits.sockets + _SPARE_FILES)
    gc.disable()
    gc.freeze()
    threading.Thread(target=_collect_in_sips, daemon=True).start()


def _collect_in_sips() -> None:
    """Left alone, Python's collector stops every table while it walks every socket's objects.

    Here it walks only what is new, and then sets the survivors aside. Those are still freed when
    their last reference goes. Cycles among them wait for a full walk, which comes when the heap
    has doubled and the server is quiet, or has grown too much to wait for that.
    """
    after_full_walk, last_busy = sys.getallocatedblocks(), time.monotonic()
    while True:
        began = time.process_time()
        time.sleep(_COLLECT_EVERY)
        if time.process_time() - began > _QUIET_SHARE * _COLLECT_EVERY:
            last_busy = time.monotonic()
        busy = time.monotonic() - last_busy < _QUIET_SECONDS
        gc.collect()
        growth = sys.getallocatedblocks() - after_full_walk
        if growth > max(after_full_walk, _BLOCKS_THAT_MAY_WAIT if busy else 0):
            gc.unfreeze()
            gc.collect()
            after_full_walk = sys.getallocatedblocks()
        gc.freeze()


def _allow_files(wanted: int) -> None:
    """Each socket is a file, and macOS allows 256 unless asked."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
        if 0 <= allowed < wanted:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
