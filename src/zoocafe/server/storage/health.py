"""What is wrong with the database: naming each fault, and scanning the file for damage."""

import logging
import os
import sqlite3
import threading
import time
from contextlib import closing
from pathlib import Path

from zoocafe.tables.wire.refusals import Refusal

_FAULTS = {
    sqlite3.SQLITE_FULL: "disk",
    sqlite3.SQLITE_READONLY: "read_only",
    sqlite3.SQLITE_PERM: "read_only",
    sqlite3.SQLITE_BUSY: "database_locked",
    sqlite3.SQLITE_IOERR: "unreadable",
    sqlite3.SQLITE_CANTOPEN: "unreadable",
    sqlite3.SQLITE_CORRUPT: "corrupt",
    sqlite3.SQLITE_NOTADB: "corrupt",
}
"""The key of the message for each of SQLite's primary result codes."""
_STATUSES = {"disk": 507, "corrupt": 500}
_SECONDS_BETWEEN_SCANS = 60 * 60
_SECONDS_BETWEEN_LOGS = 60
_log = logging.getLogger(__name__)


def fault_of(error: Exception) -> str | None:
    """None if the database is not to blame: the error is about one table's rows."""
    return _FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)


def open_read_only(path: Path) -> sqlite3.Connection:
    """Unlike a plain `connect`, this makes no database where there is none."""
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


class Health:
    """Remembers the database's faults. A thread scans the file at the start, and every hour."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._corrupt = False
        self._passing: str | None = None
        self._logged: dict[str, float] = {}
        self._closed = threading.Event()
        self._scanner = threading.Thread(target=self._keep_scanning, name="scan", daemon=True)
        self._scanner.start()

    def close(self) -> None:
        self._closed.set()
        self._scanner.join()

    @property
    def fault(self) -> str | None:
        """Corruption lasts until a restart, however many other reads and writes succeed."""
        if not self._path.exists():  # SQLite would go on writing to the deleted file.
            return "database_gone"
        return "corrupt" if self._corrupt else self._passing

    def recover(self) -> None:
        self._passing = None

    def note(self, error: Exception, *, writing: bool = False) -> Refusal | None:
        """Remember an error if the database is to blame, and give the refusal that explains it."""
        if (fault := fault_of(error)) is None:
            return None
        if writing and fault == "unreadable":
            # A disk that turns read-only under an open file gives SQLite a plain I/O error.
            read_only = self._path.exists() and not os.access(self._path, os.W_OK)
            fault = "read_only" if read_only else "unwritable"
        self._remember(fault, str(error))
        return Refusal(_STATUSES.get(fault, 503), fault)

    def _remember(self, fault: str, details: str) -> None:
        if fault == "corrupt":
            self._corrupt = True
        else:
            self._passing = fault
        if (now := time.monotonic()) >= self._logged.get(fault, now):
            self._logged[fault] = now + _SECONDS_BETWEEN_LOGS
            _log.error("%s: %s (%s)", self._path.name, Refusal(503, fault), details)

    def _keep_scanning(self) -> None:
        while not self._closed.is_set():
            try:
                self._scan()
            except sqlite3.Error as error:
                self.note(error)
            self._closed.wait(_SECONDS_BETWEEN_SCANS)

    def _scan(self) -> None:
        with closing(open_read_only(self._path)) as database:
            database.set_progress_handler(self._closed.is_set, 100_000)
            (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            self._remember("corrupt", " ".join(verdict.split()))
