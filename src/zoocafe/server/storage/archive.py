"""Reading finished games out of a server's data folder, whether or not the server is running."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from pydantic_core import from_json

from zoocafe.engine.game import Game
from zoocafe.formats.records import from_record
from zoocafe.server.storage.database import DATABASE, MIGRATIONS
from zoocafe.tables.seating.upgrades import read_seating
from zoocafe.text import files
from zoocafe.text.messages import Problem, printable

_FEWEST_PEOPLE = 2
_DEALT = "SELECT id, seating, deal FROM tables WHERE deal IS NOT NULL ORDER BY day, id"
_MOVES = "SELECT move FROM moves WHERE table_id = ? ORDER BY number"
_log = logging.getLogger(__name__)


def is_data_folder(folder: Path) -> bool:
    return (folder / DATABASE).is_file()


def games_between_people(folder: Path) -> Iterator[Game]:
    """The finished games in which several people sat. An unfinished one keeps its secrets."""
    path = folder.resolve() / DATABASE
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as database:
            if (version := database.execute("PRAGMA user_version").fetchone()[0]) > len(MIGRATIONS):
                raise Problem("bad.format.newer", got=version, known=len(MIGRATIONS))
            for table, seating, deal in database.execute(_DEALT):
                if (game := _game_at(database, table, seating, deal)) and game.result:
                    yield game
    except Problem as problem:
        raise files.in_file(problem, path) from None
    except sqlite3.Error as error:
        why = printable(str(error).partition("\n")[0])
        raise files.in_file(Problem("server.archive", why=why), path) from None


def _game_at(database: sqlite3.Connection, table: str, seating: str, deal: str) -> Game | None:
    try:
        seats = read_seating(seating).seats
        if sum(seat.person for seat in seats) < _FEWEST_PEOPLE:
            return None
        moves = [move for (move,) in database.execute(_MOVES, (table,))]
        return from_record(from_json(deal) | {"moves": moves})
    except (ValueError, TypeError):  # Its message could quote a hidden card.
        _log.warning("Table %s is damaged, and is left out.", printable(table))
        return None
