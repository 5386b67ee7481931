"""The lab reads an evening's games straight from the server's data folder."""

import pytest

from zoocafe.server.storage.archive import games_between_people
from zoocafe.server.storage.database import DATABASE
from zoocafe.text.messages import Problem


def test_only_finished_games_between_people_are_given(new_site, tmp_path):
    site = new_site()
    friends = site.table("cafe", ("open", "open", "novice"))
    friends.play_to_the_end()
    site.table("cafe", ("open", "novice", "novice")).play_to_the_end()
    site.table("cafe", ("open", "open", "open")).play(0)
    (game,) = games_between_people(tmp_path / "data")
    assert game.to_record()["moves"] == friends.do("GET", "/record")["moves"]


def test_a_damaged_database_is_named(tmp_path):
    (tmp_path / DATABASE).write_text("no database, though long enough to be taken for one" * 9)
    with pytest.raises(Problem, match=DATABASE):
        list(games_between_people(tmp_path))


def test_a_damaged_table_is_left_out_by_name(new_site, caplog):
    site = new_site()
    damaged, sound = (site.table("cafe", ("open", "open", "novice")) for _ in range(2))
    damaged.play(0)
    sound.play_to_the_end()
    site.sql(f"UPDATE moves SET move = '0 open secret9' WHERE table_id = '{damaged.id}'")
    assert len(list(games_between_people(site.folder))) == 1
    assert damaged.id in caplog.text
    assert "secret9" not in caplog.text
