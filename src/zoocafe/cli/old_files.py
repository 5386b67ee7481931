"""Keeping a copy of a file that a command is about to replace."""

import os
import shutil
from itertools import count
from pathlib import Path

from zoocafe.cli import terminal
from zoocafe.text import files
from zoocafe.text.messages import printable


def keep_old(path: Path) -> None:
    """Copy a file to `NAME.bak`, or else `NAME.bak2` and so on, and say so."""
    with files.naming(path):
        if not path.is_file() or not path.stat().st_size:
            return
        names = (f"{path.name}.bak{number if number > 1 else ''}" for number in count(1))
        kept = next(free for free in map(path.with_name, names) if not os.path.lexists(free))
        with path.open("r+b") as old, kept.open("xb") as new:  # A read-only file is refused here.
            shutil.copymode(path, kept)
            shutil.copyfileobj(old, new)
            new.flush()
            os.fsync(new.fileno())
    terminal.note("cli.kept_old", path=printable(str(path)), kept=printable(str(kept)))
