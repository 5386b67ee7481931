"""Nothing lost: restarts, a full disk, damage, idle and old tables, and the schema's version."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from server_harness import GAMES, PATIENCE, hear, hear_refusal, refusal, until

from zoocafe import Problem
from zoocafe.server.storage import database as storage
from zoocafe.server.storage.database import DATABASE, Storage
from zoocafe.server.workers.searches import BotThreads
from zoocafe.tables.ports import MoveRow, TableRow


def position(table, seat):
    """The document, less who happens to be connected."""
    seen = table.look(seat)
    return seen | {"seats": [place | {"connected": None} for place in seen["seats"]]}


def test_a_restart_returns_to_the_same_position_with_sealed_moves_sealed(new_site):
    site = new_site()
    tables = [site.table(game) for game in GAMES]
    for table in tables:
        table.play(1)
    tables.append(site.table(lobby=True, turn_seconds=60))
    before = [position(table, seat) for table in tables for seat in (0, 1, None)]
    site.restart()
    assert site.hall.rooms == {}
    assert [position(table, seat) for table in tables for seat in (0, 1, None)] == before


def test_bots_carry_on_after_a_restart(new_site, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(BotThreads, "choose", lambda *_: asyncio.Event().wait())
        site = new_site()  # A server takes hold of `choose` as it starts.
        table = site.table("cafe", ["search", "novice", "random"])
        assert table.look()["view"]["sealed"] == []
        site.stop()
    site.start()
    until(lambda: table.look()["result"])


def test_nobody_hears_of_a_move_until_it_is_on_disk(new_site, monkeypatch):
    table = new_site().table()
    writing, may_write, commit = threading.Event(), threading.Event(), Storage._commit

    def slow_commit(*arguments):
        writing.set()
        may_write.wait(PATIENCE)
        return commit(*arguments)

    monkeypatch.setattr(Storage, "_commit", slow_commit)
    with ThreadPoolExecutor(1) as pool:
        moving = pool.submit(table.play, 0)
        assert writing.wait(PATIENCE)
        with table.socket(1) as listener:
            meanwhile = table.look(0)["decision"], hear(listener)["view"]["sealed"], moving.done()
        may_write.set()
    assert meanwhile == (1, [], False)
    assert table.site.sql("SELECT move FROM moves") == [(f"0 {moving.result()[0]}",)]
    assert table.site.server.storage._writer.execute("PRAGMA synchronous").fetchall() == [(2,)]


def test_a_full_disk_refuses_the_move_and_keeps_the_game(new_site):
    site = new_site()
    tables = [site.table() for _ in range(4)]
    database = site.server.storage._writer
    database.execute("PRAGMA max_page_count = 1").fetchall()  # That is, no more than it has.

    def refused_move():
        for table in tables:
            seen = table.look(table.look()["view"]["to_move"][0])
            move = (seen["seat"], seen["legal_moves"][0], seen["decision"])
            if (response := table.move(*move)).status_code != 200:
                return table, move, response
        return None

    table, move, response = until(refused_move)
    assert refusal(response) == (507, "disk")
    assert table.look(move[0])["decision"] == move[2]
    database.execute("PRAGMA max_page_count = 100000").fetchall()
    assert table.move(*move).status_code == 200
    after = position(table, move[0])
    site.restart()
    assert position(table, move[0]) == after


DAMAGE = [
    "UPDATE tables SET seating = '{' WHERE id = ?",
    "UPDATE tables SET seating = replace(seating, 'zoo', 'chess') WHERE id = ?",
    "UPDATE tables SET seating = json_remove(seating, '$.seats[0]') WHERE id = ?",
    "UPDATE tables SET deal = NULL WHERE id = ?",
    "UPDATE tables SET deal = '[]' WHERE id = ?",
    "UPDATE tables SET deal = CAST(x'ff00' AS TEXT) WHERE id = ?",
    "UPDATE moves SET move = '0 play panda1' WHERE table_id = ?",
    "UPDATE moves SET move = x'ff' WHERE table_id = ?",
    "DELETE FROM moves WHERE number = 0 AND table_id = ?",
]


def test_a_damaged_table_stops_no_other(new_site, caplog):
    site = new_site()
    sound, *damaged = tables = [site.table() for _ in range(1 + len(DAMAGE))]
    for table in tables:
        table.play(0)
        table.play(1)
    site.stop()
    for table, damage in zip(damaged, DAMAGE, strict=True):
        site.sql(damage, table.id)
    site.start()
    assert {refusal(table.ask("GET")) for table in damaged} == {(410, "damaged")}
    with damaged[0].socket() as listener:
        assert hear_refusal(listener) == (410, "damaged")
    sound.play(2)
    assert "is damaged" in caplog.text


def test_a_write_that_fails_spares_those_committed_with_it(tmp_path):
    async def write_together(store):
        good, bad = TableRow("a", "{}", None), MoveRow("nowhere", 0, "0 pass")
        outcomes = await asyncio.gather(store.write(good), store.write(bad), return_exceptions=True)
        return [getattr(outcome, "status", None) for outcome in outcomes], await store.read("a")

    with closing(Storage(tmp_path)) as store:
        assert asyncio.run(write_together(store)) == ([None, 500], ("{}", None, []))


def test_a_table_with_its_moves_shares_a_commit_with_an_earlier_move(tmp_path, caplog):
    async def write_together(store):
        await store.write(TableRow("a", "{}", None))
        resumed = TableRow("b", "{}", None), MoveRow("b", 0, "0 pass")
        await asyncio.gather(store.write(MoveRow("a", 0, "0 pass")), store.write(*resumed))
        return await store.read("b")

    with closing(Storage(tmp_path)) as store:
        assert asyncio.run(write_together(store)).moves == [MoveRow("b", 0, "0 pass")]
    assert not caplog.records


def test_an_idle_table_leaves_memory_and_comes_back(new_site):
    site = new_site(idle_seconds=1)
    watched, idle = site.table(), site.table()
    with watched.socket() as listener:
        hear(listener)
        idle.play(0)
        before = position(idle, 0)
        until(lambda: idle.id not in site.hall.rooms)
        assert watched.id in site.hall.rooms
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: position(idle, 0), range(4))) == [before] * 4


def test_tables_are_kept_for_so_many_days_after_their_last_move(new_site):
    site = new_site(keep_days=30)
    old, recent, taken_up = site.table(), site.table(), site.table()
    old.play(0)
    for table, days in ((old, 31), (recent, 29), (taken_up, 31)):
        site.sql("UPDATE tables SET day = day - ? WHERE id = ?", days, table.id)
    taken_up.play(0)
    site.restart()
    until(lambda: len(site.sql("SELECT id FROM tables")) == 2)
    assert refusal(old.ask("GET")) == (404, "no_table")
    assert site.sql("SELECT table_id FROM moves") == [(taken_up.id,)]
    assert recent.look()["status"] == "playing"


def test_a_newer_database_is_refused_and_left_alone(new_site):
    site = new_site()
    site.stop()
    site.sql("PRAGMA user_version = 99")
    before = (site.folder / DATABASE).read_bytes()
    with pytest.raises(Problem, match=r"newer zoocafe \(version 99"):
        Storage(site.folder)
    assert (site.folder / DATABASE).read_bytes() == before


def test_an_older_database_is_upgraded_with_its_games(new_site, monkeypatch):
    site = new_site()
    table = site.table()
    monkeypatch.setattr(storage, "MIGRATIONS", (*storage.MIGRATIONS, "CREATE TABLE later (x)"))
    site.restart()
    assert site.sql("PRAGMA user_version") == [(len(storage.MIGRATIONS),)]
    assert site.sql("SELECT * FROM later") == []
    table.play(0)


def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    (tmp_path / DATABASE).write_text("my novel " * 100)
    with pytest.raises(Problem, match=r"can’t keep games in .*not a database"):
        Storage(tmp_path)
    assert (tmp_path / DATABASE).read_text() == "my novel " * 100
