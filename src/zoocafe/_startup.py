"""Ctrl-C while the `zoocafe` command is still importing.

Python imports the whole package before it runs a line of the command, so `zoocafe/__init__.py`
imports this first. A program that merely uses the library keeps its own Ctrl-C.
"""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

INTERRUPTED = 130


def _is_the_command() -> bool:
    program = sys.argv[0] if sys.argv else ""
    if program == "-m":  # Python is still looking for the module, whose name ends its own flags.
        return sys.orig_argv[-len(sys.argv)] in ("zoocafe", "-mzoocafe")
    return Path(program).name.lower() in ("zoocafe", "zoocafe.exe")


def _leave(*_: object) -> None:
    os._exit(INTERRUPTED)  # An exception could come out of a half-imported library as any error.


def finish() -> None:
    """From here on, the command answers Ctrl-C itself."""
    if signal.getsignal(signal.SIGINT) is _leave:
        signal.signal(signal.SIGINT, signal.default_int_handler)


if _is_the_command() and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
    with suppress(ValueError):  # Only the main thread may ask.
        signal.signal(signal.SIGINT, _leave)
