import re
import signal
import subprocess
import sys

import pytest
from shell import CASES, PATIENCE, refused, run, start

from zoocafe import cli
from zoocafe.cli.commands import serve

RECORD = CASES / "cafe-opening-clash.json"


@pytest.mark.parametrize(
    ("variables", "flags", "word"),
    [
        ({"LANG": "ja_JP.UTF-8"}, [], "エラー"),
        ({"LANG": "Japanese_Japan.932"}, [], "エラー"),
        ({"LANG": "fr_FR.UTF-8"}, [], "Error"),
        ({"LANG": "en_GB", "LC_MESSAGES": "ja_JP.eucJP"}, [], "エラー"),
        ({"LC_ALL": "C", "LC_MESSAGES": "ja_JP"}, [], "Error"),
        ({"LC_ALL": "", "LANG": "ja"}, [], "エラー"),
        ({"LANG": "ja_JP"}, ["--lang", "en"], "Error"),
        ({"LANG": "en_US"}, ["--lang=JA"], "エラー"),
    ],
)
def test_the_language_is_the_flags_or_else_the_locales(monkeypatch, variables, flags, word):
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert refused(*flags, "replay", "missing.json").startswith(word)
    assert refused("replay", "missing.json", *flags).startswith(word)


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["paly", "zoo"], "did you mean “play”?"),
        (["play", "zoo", "--frobnicate"], "there is no option --frobnicate"),
        (["play", "zoo", "--seed"], "--seed needs a value"),
        (["play", "zoo", "--sed", "1"], "did you mean “--seed”?"),
        (["replay"], "FILE is missing"),
        (["play", "zoo", "--lang", "fr"], "--lang can’t be “fr”"),
    ],
)
def test_a_wrong_command_line_gets_one_message(arguments, why):
    assert why in refused(*arguments)


@pytest.mark.parametrize(
    "arguments",
    [
        "play zoo --frobnicate",
        "play zoo --sed 1",
        "play zoo --seed",
        "replay",
        "replay 1 2",
        "replay 1 --json=1",
        "arena zoo",
        "serve --port x",
        "serve --port -1",
        "serve --port 65536",
    ],
)
def test_none_of_typers_complaints_stays_in_english(arguments):
    complaint = refused(*arguments.split(), "--lang", "ja").partition("（使い方")[0]
    assert re.findall(r"(?<![-\w])[A-Za-z][a-z]+", complaint) == []


@pytest.mark.parametrize("command", cli.COMMANDS)
def test_help_is_in_the_readers_language(command):
    english, japanese = run(command, "--help"), run(command, "--help", "--lang", "ja")
    assert english.code == japanese.code == 0
    assert "ます。" in japanese.out
    assert "ます。" not in english.out
    assert not re.search("Usage|Options|Show this|required|default:", japanese.out)
    assert command in run("--help").out


def test_no_command_means_serve(monkeypatch):
    ports = []

    def pretend(port: int = 1) -> None:
        ports.append(port)

    monkeypatch.setattr(serve, "serve", pretend)
    assert run().code == run("--port", "2").code == 0
    assert ports == [1, 2]


@pytest.mark.parametrize(
    ("encoding", "language", "expected"),
    [
        ("ascii", "en", b"Welcome to the Animal Cafe!"),
        ("cp932", "ja", "草原茶屋".encode("cp932")),
        ("cp1252", "ja", "草原茶屋".encode()),
    ],
)
def test_any_console_encoding_will_do(encoding, language, expected):
    process = start("replay", RECORD, "--lang", language, env={"PYTHONIOENCODING": encoding})
    out, _ = process.communicate(timeout=PATIENCE)
    assert process.returncode == 0
    assert expected in out


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_closed_pipe_ends_the_command_quietly(flags):
    run("replay", RECORD)  # So that the process has nothing to compile, and nothing to say.
    with start("replay", RECORD, *flags) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(sys.platform == "win32", reason="no way to send Ctrl-C to one process")
@pytest.mark.parametrize(
    ("program", "is_quiet"), [(["-m", "zoocafe", "play"], True), (["-c", "import zoocafe"], False)]
)
def test_ctrl_c_among_the_first_imports_is_quiet_but_only_in_the_command(
    tmp_path, program, is_quiet
):
    slow = "import sys, time; print('importing', flush=True); time.sleep(100)"
    (tmp_path / "pydantic.py").write_text(slow)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, *program], cwd=tmp_path, **pipes) as process:
        assert process.stdout.readline() == b"importing\n"
        process.send_signal(signal.SIGINT)
        complaint = process.stderr.read()
    assert (b"KeyboardInterrupt" in complaint) != is_quiet
    assert (process.returncode == 130 and not complaint) == is_quiet


@pytest.mark.slow
def test_only_the_first_run_says_that_it_compiles(tmp_path):
    def notices():
        process = start("replay", RECORD, "--json", env={"ZOOCAFE_CACHE": str(tmp_path)})
        out, err = process.communicate(timeout=PATIENCE)
        assert out.startswith(b'{"finished": true')
        return err.count(b"Compiling")

    assert [notices(), notices()] == [1, 0]
