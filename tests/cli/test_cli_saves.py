"""Leaving a game, by choice or not, and coming back to it."""

import errno
import os
import shutil
import signal
import sys

import pytest
from shell import CASES, FIRST_CHOICES, PATIENCE, record, refused, run, start

import zoocafe
from zoocafe.formats import records

both_games = pytest.mark.parametrize("game", ["zoo", "cafe"])
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


@both_games
def test_one_seed_gives_one_game_however_often_it_is_resumed(tmp_path, game):
    whole, broken = tmp_path / "whole.json", tmp_path / "broken.json"
    table = [game, "--seed", 11, "--bots", "search:20,random"]
    run("play", *table, "--save", whole, typed=FIRST_CHOICES)
    run("play", *table, "--save", broken)
    for move in record(whole)["moves"]:
        if move.startswith("0 "):
            run("play", "--resume", "--save", broken, typed=move[2:])
    assert record(whole)["result"]
    assert record(broken) == record(whole)


def test_a_new_game_leaves_an_unfinished_one_and_resume_takes_the_latest(data_folder):
    run("play", "zoo", "--bots", "random", typed="1 2 3\n")
    (first,) = (data_folder / "unfinished").iterdir()
    before = first.read_bytes()
    os.utime(first, (0, 0))
    assert str(first) in run("play", "zoo", "--players", 3, "--bots", "random").err
    run("play", "cafe", "--bots", "random")

    ended = run("play", "zoo", "--resume", typed=FIRST_CHOICES)
    (finished,) = (data_folder / "finished").iterdir()
    assert str(finished) in ended.out
    assert len(zoocafe.load(finished).result.scores) == 3
    assert first.read_bytes() == before
    assert str(first) in run("play", "zoo", "--resume").out


def test_a_new_game_never_overwrites_a_file(save):
    run("play", "cafe", "--save", save)
    before = save.read_bytes()
    assert "already exists" in refused("play", "cafe", "--save", save)
    assert "a game of “cafe”, not “zoo”" in refused("play", "zoo", "--resume", save)
    assert "can’t be used" in refused("play", "cafe", "--save", save / "inside.json")
    assert save.read_bytes() == before


def test_any_record_can_be_resumed_and_is_left_as_it_was(save):
    shutil.copy(CASES / "cafe-opening-clash.json", save)
    assert "Result" in run("play", "--resume", save).out
    assert save.read_bytes() == (CASES / "cafe-opening-clash.json").read_bytes()


def test_a_full_disk_costs_one_warning_and_not_the_game(monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(records, "save", fail)
    ran = run("play", "cafe", "--bots", "random", typed=FIRST_CHOICES)
    assert (ran.code, ran.err.count("No space left")) == (0, 1)
    assert "Result" in ran.out
    assert "could not be saved" in ran.out


class Terminal:
    """A game in a process of its own, on a real pseudo-terminal."""

    def __init__(self, *arguments):
        import fcntl
        import termios

        def take_terminal():
            os.setsid()
            fcntl.ioctl(0, termios.TIOCSCTTY)

        self.keys, screen = os.openpty()
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), screen)
        env = {"TERM": "xterm-256color", "NO_COLOR": ""}
        self.process = start("play", *arguments, env=env, preexec_fn=take_terminal, **streams)
        os.close(screen)
        self.shown = ""

    def asks(self) -> bool:
        """Wait for the next prompt, or for the end."""
        import select

        fresh = b""
        while not fresh.endswith(b"> "):
            assert select.select([self.keys], [], [], PATIENCE)[0], fresh
            try:
                more = os.read(self.keys, 65536)
            except OSError:
                more = b""
            if not more:
                break
            fresh += more
        self.shown += fresh.decode()
        return fresh.endswith(b"> ")

    def press(self, keys: str) -> bool:
        os.write(self.keys, keys.encode())
        return self.asks()

    def close(self) -> int:
        os.close(self.keys)
        return self.process.wait(PATIENCE)


@posix
@pytest.mark.parametrize(("game", "language"), [("zoo", "en"), ("cafe", "ja")])
def test_a_whole_game_in_a_terminal_with_a_ctrl_c_in_the_middle(save, game, language):
    first = Terminal(game, "--seed", 3, "--save", save, "--lang", language)
    assert first.asks()
    assert all(first.press(f"{keys}\n") for keys in ("１", "2", "3", "1"))
    before = record(save)["moves"]
    assert not first.press("\x03")
    assert first.close() == 130
    assert "play --resume" in first.shown
    assert "\x1b[38;5;" in first.shown

    second = Terminal("--resume", save, "--lang", language)
    asked, lines = second.asks(), iter(FIRST_CHOICES.splitlines(keepends=True))
    while asked:
        asked = second.press(next(lines))
    assert second.close() == 0
    assert record(save)["moves"][: len(before)] == before
    assert zoocafe.load(save).result


@posix
@pytest.mark.parametrize("how", ["ctrl-d", "hang-up", "kill"])
def test_no_way_of_leaving_loses_a_move(save, how):
    terminal = Terminal("zoo", "--seed", 3, "--bots", "novice", "--save", save)
    assert terminal.asks()
    assert terminal.press("1 5 9\n")
    if how == "ctrl-d":
        assert not terminal.press("\x04")
        assert "play --resume" in terminal.shown
    elif how == "kill":
        terminal.process.send_signal(signal.SIGKILL)
    code = terminal.close()
    assert how != "ctrl-d" or code == 0
    assert "You discarded tapir 2, panda 5, red panda 6." in run("play", "--resume", save).out
