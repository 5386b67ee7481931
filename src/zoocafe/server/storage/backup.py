"""A checked, private copy of a server's database, made whether or not the server is running."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from zoocafe.server.storage.database import DATABASE, LOCK
from zoocafe.server.storage.health import fault_of, open_read_only
from zoocafe.text.messages import Problem, printable

_SQLITE_HEADER = b"SQLite format 3\0"


def back_up(folder: Path, copy: Path) -> int:
    """Replace `copy` only once the new one is whole and on disk. Gives its number of tables."""
    places = {"folder": printable(str(folder)), "file": printable(str(copy))}
    try:
        if not (folder / DATABASE).is_file():
            raise Problem("server.backup.no_database", **places)
        copy = copy.resolve()
        if not _may_replace(copy):
            raise Problem("server.backup.in_the_way", **places)
        copy.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Only its owner can read this file, from before its first byte.
        handle, name = tempfile.mkstemp(prefix=f".{copy.name}.", dir=copy.parent)
        draft = Path(name)
        try:
            with os.fdopen(handle, "wb") as file:
                with closing(open_read_only(folder / DATABASE)) as database:
                    database.execute("VACUUM INTO CAST(? AS TEXT)", (os.fsencode(draft),))
                os.fsync(file.fileno())
            tables = _check(draft, places)
            draft.replace(copy)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        key = "corrupt" if fault_of(error) == "corrupt" else "failed"
        why = printable(getattr(error, "strerror", None) or str(error))
        raise Problem(f"server.backup.{key}", why=why, **places) from None
    return tables


def _may_replace(path: Path) -> bool:
    """Not one of a server's own files, nor a file that can't be an earlier backup."""
    if path.name.startswith((DATABASE, LOCK)) and path.with_name(LOCK).exists():
        return False
    if not path.exists():
        return True
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return _SQLITE_HEADER.startswith(file.read(len(_SQLITE_HEADER)))


def _check(copy: Path, places: dict[str, str]) -> int:
    with closing(open_read_only(copy)) as database:
        (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise Problem("server.backup.corrupt", why=printable(verdict), **places)
        (version,) = database.execute("PRAGMA user_version").fetchone()
        tables: int = version and database.execute("SELECT count(*) FROM tables").fetchone()[0]
    if not tables:  # Most likely the wrong folder, and it must not replace a good copy.
        raise Problem("server.backup.empty", **places)
    return tables
