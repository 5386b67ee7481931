"""Finding people's games: in files, in folders of files, or in a server's data folder."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from zoocafe.engine.game import Game
from zoocafe.formats.records import load_all
from zoocafe.lab.playtests import Shelf
from zoocafe.text import files
from zoocafe.text.messages import Problem

_SUFFIXES = (".json", ".jsonl")
_LAB_FILES = ("report.json", "unfinished-*.json")


def shelf_of(paths: Sequence[str]) -> Shelf:
    return lambda: (game for path in paths for game in _games_at(Path(path).expanduser()))


def _games_at(path: Path) -> Iterator[Game]:
    # Only here, since the server's imports would slow every other run's start.
    from zoocafe.server.storage import archive

    if not path.is_dir():
        yield from load_all(path)
    elif archive.is_data_folder(path):
        yield from archive.games_between_people(path)
    else:
        found = [file for file in sorted(path.glob("*")) if _is_record(file)]
        if not found:
            raise files.in_file(Problem("lab.bad.empty_folder"), path)
        for file in found:
            yield from load_all(file)


def _is_record(file: Path) -> bool:
    """A Mac leaves hidden files beside those that it copies, and the lab may write here too."""
    ours = any(map(file.match, _LAB_FILES))
    return file.suffix.lower() in _SUFFIXES and not file.name.startswith(".") and not ours
