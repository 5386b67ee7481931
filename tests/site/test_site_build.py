"""What `zoocafe site` refuses, and how it treats a folder. The browser tests use a real build."""

import subprocess
from pathlib import Path

import pytest

from zoocafe import cli
from zoocafe.site import build, packages
from zoocafe.site.archives import cached, files_under


@pytest.fixture(autouse=True)
def _empty_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("ZOOCAFE_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def out(tmp_path):
    return tmp_path / "私の site"


@pytest.fixture
def refusal(capsys, out):
    def run(*more):
        assert cli.run(["site", "--lang", "en", "--out", str(out), *more]) == 2
        return capsys.readouterr().err

    return run


def test_it_says_that_node_is_missing(monkeypatch, refusal, out):
    monkeypatch.setenv("PATH", "")
    assert "needs Node.js" in refusal()
    assert not out.exists()


def test_a_package_is_refused_unless_it_is_the_pinned_one(monkeypatch, refusal):
    def npm_pack(command, **_):
        Path(command[command.index("--pack-destination") + 1], "a.tgz").write_bytes(b"another")
        return subprocess.CompletedProcess(command, 0)

    monkeypatch.setattr(packages, "program", str)
    monkeypatch.setattr(subprocess, "run", npm_pack)
    assert "is not the file that zoocafe pins" in refusal()


def test_a_failed_fetch_quotes_the_tool(monkeypatch, refusal):
    failed = subprocess.CompletedProcess([], 1, b"", b"npm error network timeout")
    monkeypatch.setattr(packages, "program", str)
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: failed)
    assert "npm error network timeout" in refusal()


@pytest.mark.parametrize("address", ["javascript:alert(1)", "games.example", ""])
def test_the_server_must_be_a_web_address(refusal, address):
    assert "--server needs an address" in refusal("--server", address)


def test_someone_elses_folder_is_left_alone(refusal, out):
    out.mkdir()
    (out / "index.html").write_text("mine")
    assert "nothing was written" in refusal()
    assert files_under(out) == {"index.html": b"mine"}


def test_a_rebuild_replaces_its_own_files_and_no_others(monkeypatch, out):
    def build_with(bundle):
        engine = {"engine/bundles.json": b"{}", f"engine/{bundle}.bin": b""}
        monkeypatch.setattr(build, "engine_files", lambda: engine)
        build.build_site(out)
        return files_under(out)

    monkeypatch.setattr(build, "licences", bytes)
    first = build_with("old")
    assert build_with("old") == first
    (out / "CNAME").write_text("games.example")
    second = build_with("new")
    assert {"CNAME", "engine/new.bin"} <= second.keys()
    assert [path for path in first if path.endswith(".bin") and path in second] == []
    assert second["site/version.json"] != first["site/version.json"]


def test_a_damaged_copy_in_the_cache_is_made_again(tmp_path):
    assert cached(b"source", lambda: b"first") == b"first"
    assert cached(b"source", lambda: b"second") == b"first"
    [copy] = (tmp_path / "cache" / "site").iterdir()
    copy.write_bytes(copy.read_bytes()[:-1])
    assert cached(b"source", lambda: b"third") == b"third"
