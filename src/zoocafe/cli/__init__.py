"""The command line: one module a command, and what they all do alike."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module, metadata
from typing import Annotated, Any, NoReturn

import typer

from zoocafe import _startup
from zoocafe.bots.custom import BotFailure
from zoocafe.cli import terminal, usage
from zoocafe.cli.play import saves
from zoocafe.cli.waiting import compile_notice
from zoocafe.text.folding import suggestion
from zoocafe.text.messages import Problem, printable, quoted

COMMANDS = (
    "serve",
    "play",
    "replay",
    "review",
    "puzzles",
    "arena",
    "lab",
    "tune",
    "train",
    "export",
    "print",
    "site",
    "backup",
)
"""Each is a function of that name in `commands/NAME.py`. The first is the default."""

_BAD_INPUT, _FAILED = 2, 1


def main() -> NoReturn:
    code = run(sys.argv[1:])
    if code == _startup.INTERRUPTED:
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(code)  # A usual exit would wait for threads that are deep in compiled code.
    sys.exit(code)


def run(arguments: Sequence[str]) -> int:
    """Carry out a command line, and give its exit code."""
    try:
        _startup.finish()
        terminal.set_up(terminal.locale_language())
        arguments = _take_language(list(arguments))
        with compile_notice():
            code = _dispatch(arguments)
        sys.stdout.flush()
    except Problem as problem:
        terminal.complain(problem.message)
        if isinstance(problem, BotFailure):
            saves.keep_evidence(problem.game)
        return _BAD_INPUT
    except KeyboardInterrupt:
        return _startup.INTERRUPTED
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            terminal.complain(Problem("cli.failed", why=printable(str(error))).message)
        # Python flushes once more as it exits, and would report the same failure.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _FAILED
    return code


def _take_language(arguments: list[str]) -> list[str]:
    """Obey `--lang` wherever it stands, before any help or complaint is worded."""
    rest: list[str] = []
    words = iter(arguments)
    for word in words:
        flag, equals, value = word.partition("=")
        if flag == "--lang":
            terminal.set_up(terminal.read_language(value if equals else next(words, "")))
        else:
            rest += [word, *words] if word == "--" else [word]
    return rest


def _dispatch(arguments: list[str]) -> int:
    first = arguments[0] if arguments else ""
    names: Sequence[str]
    if first in ("-h", "--help", "--version"):
        names = COMMANDS
    elif first in COMMANDS:
        names = (first,)  # Importing only this one keeps the start quick.
    elif first.startswith("-") or not arguments:
        names = COMMANDS[:1]
        arguments = [*names, *arguments]
    else:
        raise Problem("cli.no_command", got=quoted(first), hint=suggestion(first, COMMANDS))
    group = _application(names)
    try:
        code = group.main(arguments, "zoocafe", standalone_mode=False)
    except typer.TyperException as error:
        raise usage.complaint(error.format_message(), names[0], group.commands[names[0]]) from None
    return code if isinstance(code, int) else 0


def _application(names: Sequence[str]) -> Any:
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_zoocafe)
    for name in names:
        command = getattr(import_module(f"zoocafe.cli.commands.{name}"), name)
        app.command(name, epilog=terminal.say("cli.help.epilog"))(command)
    group: Any = typer.main.get_command(app)
    for name, command in {"zoocafe": group, **group.commands}.items():
        usage.translate_help(command, f"cli.help.{name}")
    group.epilog = terminal.say("cli.help.epilog")
    return group


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"zoocafe {metadata.version('zoocafe')}")
        raise typer.Exit


def _zoocafe(
    version: Annotated[bool, typer.Option("--version", callback=_show_version)] = False,
) -> None:
    """The options that come before a command."""
