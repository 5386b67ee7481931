"""A stale or damaged cache is never run."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from threading import Event

import pytest

import zoocafe
from zoocafe.kernel.jit import Kernel
from zoocafe.kernel.numba import compiler

SCRIPT = """
import coin, zoocafe
from numba.core import event
with event.install_recorder("numba:compile") as compiles:
    game = zoocafe.new("coin", players=3, seed=1)
    move = zoocafe.bot("search").choose(game.view(0))
side = game.view(0).to_dict()["mine"]["hand"][0][:-1]
print("own side" if side in move else "other side", "compiled" if compiles.buffer else "cached")
"""


@pytest.mark.slow
def test_an_edit_to_the_rules_reaches_a_cached_search(tmp_path):
    rules = (
        shutil.copytree(Path(__file__).parents[1] / "support/coin", tmp_path / "coin")
        / "__init__.py"
    )
    cache = tmp_path / "cache"
    environment = os.environ | {"ZOOCAFE_CACHE": str(cache), "PYTHONDONTWRITEBYTECODE": "1"}

    def run():
        command = [sys.executable, "-c", SCRIPT]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).strip()

    assert run() == "own side compiled"
    assert run() == "own side cached"

    # The same size and time of change, so that only the text itself can give the edit away.
    before = rules.stat()
    rules.write_text(rules.read_text().replace("RIGHT_CALL = +1", "RIGHT_CALL = -1"))
    os.utime(rules, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert run() == "other side compiled"

    for path in cache.rglob("*shuffle_round*.nbc"):
        path.write_bytes(path.read_bytes()[:100])
    assert run() == "other side compiled"


def _seats_and(table, more):
    return table.players + more


@pytest.fixture
def compiles(tmp_path, monkeypatch, caplog):
    """Loads a small kernel as a new process would, and tells whether that gave a notice."""
    table = zoocafe.new("zoo", 3).view(None).table
    monkeypatch.setenv("ZOOCAFE_CACHE", str(tmp_path / "cache"))

    def load():
        monkeypatch.setattr(compiler, "_notice", compiler._Notice())
        caplog.clear()
        assert Kernel(_seats_and)(table, 4) == 7
        return ["Compiling" in line for line in caplog.messages] == [True]

    return load


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:1024] + bytes(4096) + data[5120:],
        lambda data: data[:-9] + bytes([data[-9] ^ 1]) + data[-8:],
    ],
    ids=["empty", "cut short", "a zeroed page", "one bit"],
)
def test_a_damaged_kernel_is_compiled_and_saved_again(compiles, tmp_path, damage):
    assert [compiles(), compiles()] == [True, False]
    [path] = tmp_path.rglob("*.nbc")
    path.write_bytes(damage(path.read_bytes()))
    assert [compiles(), compiles()] == [True, False]


def test_a_cache_that_cannot_be_written_costs_only_time(compiles, tmp_path):
    (tmp_path / "cache").write_text("a file, where a folder should be")
    assert [compiles(), compiles()] == [True, True]


def test_each_processor_has_its_own_folder(compiles, tmp_path, monkeypatch):
    assert compiles()
    monkeypatch.setattr("numba.core.codegen.JITCPUCodegen.magic_tuple", lambda _: ("another",))
    assert compiles()
    assert len({path.parent for path in tmp_path.rglob("*.nbc")}) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_is_heard_while_compiling_and_does_no_harm(compiles, monkeypatch):
    table, kernel, heard = zoocafe.new("zoo", 3).view(None).table, Kernel(_seats_and), Event()

    def interrupt(*_):
        monkeypatch.setattr(compiler._Notice, "on_start", lambda *_: None)
        signal.raise_signal(signal.SIGINT)
        assert heard.wait(60)

    monkeypatch.setattr(compiler, "_notice", compiler._Notice())
    monkeypatch.setattr(compiler._Notice, "on_start", interrupt)
    with pytest.raises(KeyboardInterrupt):
        kernel(table, 4)
    heard.set()
    assert kernel(table, 4) == 7
