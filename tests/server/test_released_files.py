"""What each release wrote still opens. Add a folder to `tests/released`, and never edit one."""

import asyncio
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from server_harness import GAMES, Table, bearer

import zoocafe
from zoocafe.engine.definition import find_game
from zoocafe.formats.rules_file import read_rules
from zoocafe.server.storage.database import DATABASE, MIGRATIONS, Storage
from zoocafe.tables.ports import MoveRow

RELEASES = sorted((Path(__file__).parents[1] / "released").glob("[0-9]*"))
TOKEN = "a-seat-from-an-earlier-release"


def releases_with(name):
    """A release keeps a sample only of what it wrote in a new way."""
    folders = [folder for folder in RELEASES if (folder / name).exists()]
    assert folders
    return pytest.mark.parametrize("release", folders, ids=lambda folder: folder.name)


def read(path):
    return json.loads(path.read_text("utf-8"))


def as_far_as(then, now):
    """What is given now, less the keys that have been gained since."""
    if isinstance(then, dict):
        return {key: as_far_as(then[key], now[key]) for key in then}
    if isinstance(then, list):
        return [as_far_as(*pair) for pair in zip(then, now, strict=True)]
    return now


@releases_with("zoo.json")
@pytest.mark.parametrize("name", GAMES)
def test_a_record_and_its_rules_file_mean_what_they_did(release, name):
    record = read(release / f"{name}.json")
    again = zoocafe.load(release / f"{name}.json").to_record()
    options = read_rules(release / f"{name}.toml", find_game(name)).to_dict()
    assert as_far_as(record, again | {"format": record["format"]}) == record
    assert as_far_as(record["options"], options) == record["options"]


@releases_with("zoo.npz")
@pytest.mark.usefixtures("networks")
@pytest.mark.parametrize("name", GAMES)
def test_weights_make_the_moves_that_they_made(release, name):
    played, bot = zoocafe.load(release / f"{name}.json"), zoocafe.bot(str(release / f"{name}.npz"))
    game, made, chosen = played.restarted(), [], []
    for seat, move in played.moves():
        view = game.view(seat)
        if len(game.to_move) == 1 and not view.to_dict()["sealed"]:  # A sealed choice is drawn.
            made.append(move)
            chosen.append(bot.choose(view))
        game.play(seat, move)
    assert len(made) > 10
    assert chosen == made


@releases_with("zoocafe.sql")
def test_a_database_gives_each_seat_its_table_back(release, new_site, tmp_path):
    with closing(sqlite3.connect(tmp_path / DATABASE)) as database:
        database.executescript((release / "zoocafe.sql").read_text("utf-8"))
    site, then = new_site(tmp_path, keep_days=0), read(release / "tables.json")
    now = {table: Table(site, table, host="").do("GET", token=TOKEN) for table in then}
    assert as_far_as(then, now) == then


@releases_with("ratings.json")
def test_a_database_gives_a_designer_their_ratings_back(release, new_site, tmp_path):
    with closing(sqlite3.connect(tmp_path / DATABASE)) as database:
        database.executescript((release / "zoocafe.sql").read_text("utf-8"))
    site, then = new_site(tmp_path, keep_days=0), read(release / "ratings.json")
    now = site.http.get("api/ratings", headers=bearer(then["token"])).json()["ratings"]
    assert as_far_as(then["kept"], now) == then["kept"]


@releases_with("zoocafe.sql")
def test_a_database_is_upgraded_with_every_row_and_takes_new_moves(release, tmp_path):
    def rows(query):
        with closing(sqlite3.connect(tmp_path / DATABASE)) as database:
            return database.execute(query).fetchall()

    async def move_and_read(store, table, number):
        await store.write(MoveRow(table, number, "0 pass", "timer"))
        return await store.read(table)

    with closing(sqlite3.connect(tmp_path / DATABASE)) as database:
        database.executescript((release / "zoocafe.sql").read_text("utf-8"))
    queries = (
        "SELECT id, day, seating, deal FROM tables",
        "SELECT table_id, number, move FROM moves",
    )
    _, moves = before = [rows(query) for query in queries]
    with closing(Storage(tmp_path)) as store:
        assert rows("PRAGMA user_version") == [(len(MIGRATIONS),)]
        assert rows("PRAGMA integrity_check") == [("ok",)]
        assert [rows(query) for query in queries] == before
        table, last, _ = moves[-1]
        stored = asyncio.run(move_and_read(store, table, last + 1))
    assert [row.cause for row in stored.moves] == [None] * (last + 1) + ["timer"]
