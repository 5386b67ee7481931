"""Damaging a database as a failing disk would."""

import sqlite3
from contextlib import closing

from zoocafe.server.storage.database import DATABASE


def zero_page(folder, table):
    """Overwrite the first page of a table."""
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        (size,) = database.execute("PRAGMA page_size").fetchone()
        query = "SELECT rootpage FROM sqlite_schema WHERE name = ?"
        (page,) = database.execute(query, (table,)).fetchone()
    with (folder / DATABASE).open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
