"""Reading finished games out of a server's data folder, whether or not the server is running."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import orjson

from zoocafe.core import files
from zoocafe.core.game import Game
from zoocafe.core.messages import Problem, printable
from zoocafe.core.records import from_record
from zoocafe.server.seating import Seating
from zoocafe.server.storage import DATABASE, MIGRATIONS

_FEWEST_PEOPLE = 2
_DEALT = "SELECT id, seating, deal FROM tables WHERE deal IS NOT NULL ORDER BY day, id"
_MOVES = "SELECT move FROM moves WHERE table_id = ? ORDER BY number"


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
                seats = Seating.model_validate_json(seating).seats
                if sum(seat.key is not None for seat in seats) >= _FEWEST_PEOPLE:
                    moves = [move for (move,) in database.execute(_MOVES, (table,))]
                    game = from_record(orjson.loads(deal) | {"moves": moves})
                    if game.result:
                        yield game
    except Problem as problem:
        raise files.in_file(problem, path) from None
    except (sqlite3.Error, ValueError) as error:
        why = printable(str(error).partition("\n")[0])
        raise files.in_file(Problem("server.archive", why=why), path) from None
