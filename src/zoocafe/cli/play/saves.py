"""Where terminal games are kept."""

import os
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

import platformdirs

from zoocafe.cli import terminal
from zoocafe.engine.game import Game
from zoocafe.formats import records
from zoocafe.text import files
from zoocafe.text.messages import Problem, printable


def _folder(name: str) -> Path:
    return platformdirs.user_data_path("zoocafe") / name


def unfinished(game: str | None) -> list[Path]:
    """The saves in the data folder, of one game or of any, from the latest played."""
    found = []
    for path in _folder("unfinished").glob(f"{game or '*'}-*.json"):
        with suppress(OSError):  # Another terminal may just have finished it.
            if (status := path.stat()).st_size:  # An empty file only reserves a name.
                found.append((status.st_mtime_ns, path))
    return [path for _, path in sorted(found, reverse=True)]


def command_line(*words: str | Path) -> str:
    """A zoocafe command that can be pasted into this user's shell."""
    program = ["zoocafe"] if shutil.which("zoocafe") else [sys.executable, "-m", "zoocafe"]
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join([*program, *map(str, words)])


def keep_evidence(game: Game) -> None:
    """Save a game that a bot broke off, and say where. Failing that, show its record."""
    save = Save(game, kind="failed")
    try:
        save.write()
    except Problem:
        terminal.note("cli.failure.shown", record=records.record_line(game).decode().strip())
    else:
        terminal.note(
            "cli.failure.saved", command=printable(command_line("replay", str(save.path)))
        )


class Save:
    """The file that one game is written to after every move."""

    def __init__(self, game: Game, path: Path | None = None, kind: str = "unfinished") -> None:
        """With no path, the game gets a new file in a subfolder of the data folder."""
        self._kind = kind
        self.path = path
        self._game = game
        self._saved_moves: int | None = None
        self._warned = False

    @property
    def is_current(self) -> bool:
        return self._saved_moves == self._game.move_count

    def write(self) -> None:
        if self.is_current:
            return
        try:
            self.path = self.path or self._new_file()
            records.save(self._game, Path(os.path.realpath(self.path)))
        except OSError as error:
            raise files.in_file(files.unusable(error), self.path or _folder("")) from None
        self._saved_moves = self._game.move_count

    def try_to_write(self) -> None:
        """As `write`, but a failure only warns, once, so that the game goes on."""
        try:
            self.write()
        except Problem as problem:
            if not self._warned:
                terminal.note("cli.play.cannot_save", problem=problem.message)
            self._warned = True

    def put_away(self) -> None:
        """Move a finished game out of the way of `--resume`."""
        with suppress(OSError):  # If it can't be moved, it is still saved.
            if self.path and self.is_current and self.path.parent.samefile(_folder("unfinished")):
                _folder("finished").mkdir(exist_ok=True)
                self.path = self.path.replace(_folder("finished") / self.path.name)

    def _new_file(self) -> Path:
        _folder(self._kind).mkdir(parents=True, exist_ok=True)
        stem = f"{self._game.definition.name}-{time.strftime('%Y%m%d-%H%M%S')}"
        for attempt in count(1):
            path = _folder(self._kind) / (
                f"{stem}-{attempt}.json" if attempt > 1 else f"{stem}.json"
            )
            if not (_folder("finished") / path.name).exists():
                with suppress(FileExistsError):
                    path.touch(exist_ok=False)
                    break
        return path
