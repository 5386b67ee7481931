"""`/healthz` and every refusal name the database's real fault."""

import sqlite3
from contextlib import closing

import pytest
from damage import zero_page
from server_harness import refusal, until

from zoocafe.server.storage import database as storage
from zoocafe.server.storage import health
from zoocafe.server.storage.database import DATABASE


@pytest.fixture(autouse=True)
def eager_probes(monkeypatch):
    monkeypatch.setattr(storage, "_SECONDS_BETWEEN_PROBES", 0)


def open_move(table):
    seen = table.look(0)
    return 0, seen["legal_moves"][0], seen["decision"]


class FailingDisk:
    """Stands in for a connection whose every call ends in an I/O error."""

    def execute(self, *_):
        error = sqlite3.OperationalError("disk I/O error")
        error.sqlite_errorcode = sqlite3.SQLITE_IOERR_FSYNC
        raise error

    __enter__ = __exit__ = execute


def test_a_zeroed_page_is_called_damage_on_reads_and_writes(new_site, caplog):
    site = new_site()
    playing, stored = site.table(), site.table()
    stored.play(0)
    site.restart()
    move = open_move(playing)
    zero_page(site.folder, "moves")
    for connection in (site.server.storage._writer, site.server.storage._reader):
        connection.execute("PRAGMA shrink_memory")
    assert refusal(playing.move(*move)) == refusal(stored.ask("GET")) == (500, "corrupt")
    site.table()  # Other writes succeed, and that is no cure.
    assert refusal(site.http.get("healthz")) == (503, "corrupt")
    assert "restore a backup" in caplog.text


def test_damage_is_found_before_any_player_meets_it(new_site):
    site = new_site()
    site.stop()
    zero_page(site.folder, "moves")
    site.start(ready=False)
    until(lambda: "server.corrupt" in site.http.get("healthz").text)


def test_a_full_disk_shows_before_any_move_fails_and_passes(new_site):
    site = new_site()
    database = site.server.storage._writer
    database.executescript("VACUUM; PRAGMA max_page_count = 1")  # That is, no more than it has.
    assert refusal(site.http.get("healthz")) == (503, "disk")
    database.executescript("PRAGMA max_page_count = 100000")
    assert site.http.get("healthz").status_code == 200
    assert site.sql("SELECT * FROM tables") == []


def test_each_passing_fault_has_its_own_name_and_play_goes_on_after_it(new_site, monkeypatch):
    site = new_site()
    table, stored, store = site.table(), site.table(), site.server.storage
    move = open_move(table)

    def both_say(fault):
        assert refusal(table.move(*move)) == refusal(site.http.get("healthz")) == (503, fault)

    store._writer.executescript("PRAGMA query_only = ON")
    both_say("read_only")
    store._writer.executescript("PRAGMA query_only = OFF; PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(site.folder / DATABASE)) as other:
        other.execute("BEGIN IMMEDIATE")
        both_say("database_locked")
    with monkeypatch.context() as patch:
        patch.setattr(store, "_writer", FailingDisk())
        both_say("unwritable")
        patch.setattr(health.os, "access", lambda *_: False)
        both_say("read_only")
    with monkeypatch.context() as patch:
        patch.setattr(store, "_reader", FailingDisk())
        del site.hall.rooms[stored.id]
        assert (
            refusal(stored.ask("GET")) == refusal(site.http.get("healthz")) == (503, "unreadable")
        )
    assert site.http.get("healthz").status_code == table.move(*move).status_code == 200
    stored.play(0)


def test_a_deleted_database_is_not_healthy(new_site):
    site = new_site()
    (site.folder / DATABASE).unlink()
    assert refusal(site.http.get("healthz")) == (503, "database_gone")
