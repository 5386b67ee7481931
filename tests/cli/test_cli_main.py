import pytest
from shell import CASES, PATIENCE, refused, run, start

from zoocafe import cli
from zoocafe.cli import serve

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
        (["play", "zoo", "--frobnicate"], "No such option: --frobnicate"),
        (["play", "zoo", "--seed"], "requires an argument"),
        (["replay"], "Missing argument"),
        (["play", "zoo", "--lang", "fr"], "--lang can’t be “fr”"),
    ],
)
def test_a_wrong_command_line_gets_one_message(arguments, why):
    assert why in refused(*arguments)


@pytest.mark.parametrize("command", cli.COMMANDS)
def test_help_is_in_the_readers_language(command):
    english, japanese = run(command, "--help"), run(command, "--help", "--lang", "ja")
    assert english.code == japanese.code == 0
    assert "ます。" in japanese.out
    assert "ます。" not in english.out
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


@pytest.mark.slow
def test_only_the_first_run_says_that_it_compiles(tmp_path):
    def notices():
        process = start("replay", RECORD, "--json", env={"ZOOCAFE_CACHE": str(tmp_path)})
        out, err = process.communicate(timeout=PATIENCE)
        assert out.startswith(b'{"finished": true')
        return err.count(b"Compiling")

    assert [notices(), notices()] == [1, 0]
