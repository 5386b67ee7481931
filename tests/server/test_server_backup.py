"""`zoocafe backup`: a whole, private copy, or else a refusal that harms nothing."""

import os
import shlex
from dataclasses import replace

import pytest
from damage import zero_page
from server_harness import documented

from zoocafe import cli
from zoocafe.server.storage.database import DATABASE, Storage


@pytest.fixture
def backup(capsys):
    def run(folder, copy):
        (line,) = (block for block in documented("sh") if block.startswith("zoocafe backup"))
        _, command, flag, *_ = shlex.split(line)
        code = cli.run(["--lang", "en", command, flag, str(folder), str(copy)])
        return code, " ".join("".join(capsys.readouterr()).split())

    return run


def test_a_second_backup_replaces_the_first_and_restores_a_game(new_site, tmp_path, backup):
    site = new_site(tmp_path / "動物 #1?")
    table, copy = site.table(), tmp_path / "控え" / DATABASE
    assert backup(site.folder, copy)[0] == 0
    table.play(0)
    before = table.look(0)["view"]
    code, said = backup(site.folder, copy.parent)
    assert (code, "Copied 1 table from" in said) == (0, True)
    assert list(copy.parent.iterdir()) == [copy]
    assert copy.stat().st_mode & 0o077 == 0 or os.name == "nt"
    table.play(1)
    restored = replace(table, site=new_site(copy.parent))
    assert restored.look(0)["view"] == before
    restored.play(1)


def test_a_backup_that_fails_says_why_and_changes_no_file(new_site, tmp_path, backup):
    site = new_site()
    site.table().play(0)
    site.stop()
    good, novel = tmp_path / "good.db", tmp_path / "novel.txt"
    novel.write_text("It was a dark and stormy night.")
    assert backup(site.folder, good)[0] == 0
    Storage(tmp_path / "unused").close()
    zero_page(site.folder, "moves")
    before = {path: path.read_bytes() for path in (good, novel, site.folder / DATABASE)}
    for folder, copy, why in [
        (tmp_path / "typo", good, "there is no zoocafe database in"),
        (tmp_path / "unused", good, "holds no tables"),
        (site.folder, good, "is damaged"),
        (site.folder, novel, "is not a backup"),
        (site.folder, site.folder, "is not a backup"),
        (site.folder, site.folder / f"{DATABASE}-wal", "is not a backup"),
        (site.folder, novel / "copy.db", "can’t copy"),
    ]:
        code, said = backup(folder, copy)
        assert (code, why in said) == (2, True), said
    assert {path: path.read_bytes() for path in before} == before
    assert {path.name for path in tmp_path.iterdir()} == {"data", "unused", good.name, novel.name}
