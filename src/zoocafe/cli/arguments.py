"""Reading the arguments that several commands share, as forgivingly as files are read."""

import os
import re
from typing import Annotated

import typer

from zoocafe.bots import custom
from zoocafe.bots.registry import Entrant, is_weights_file
from zoocafe.engine.definition import GameDefinition
from zoocafe.engine.options import Options
from zoocafe.formats.rules_file import read_rules
from zoocafe.text.folding import as_number, fold, narrow
from zoocafe.text.messages import Problem, message, quoted


def _from_home(path: str | None) -> str | None:
    """A shell leaves the `~` of `--out=~/file` as it is."""
    return path and os.path.expanduser(path)  # noqa: PTH111


# Numbers arrive as text, so that they may be full-width and are refused in the reader's language.
Number = Annotated[str | None, typer.Option(metavar="N")]
Seed = Annotated[str | None, typer.Option(metavar="S")]
File = Annotated[str | None, typer.Option(metavar="FILE", callback=_from_home)]
AsJson = Annotated[bool, typer.Option("--json")]

MAX_STEPS, MAX_WORKERS = 10**12, 256

_WHOLE_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,100}|[0-9]{1,3}(?:[,_][0-9]{3}){1,32})")


def whole_number(text: str, flag: str) -> int:
    if not _WHOLE_NUMBER.fullmatch(plain := fold(text)):
        raise Problem(
            "at.option", option=flag, problem=message("bad.value.number", got=quoted(text))
        )
    return int(plain.replace(",", ""))


def number_in(text: str, flag: str, most: int, least: int = 1) -> int:
    number = whole_number(text, flag)
    if not least <= number <= most:
        key, limit = ("bad.value.small", least) if number < least else ("bad.value.large", most)
        why = message(key, got=quoted(number), limit=f"{limit:,}")
        raise Problem("at.option", option=flag, problem=why)
    return number


def options_in(rules: str | None, game: GameDefinition) -> Options:
    return game.options.read(None) if rules is None else read_rules(rules, game)


def seat_bots(game: GameDefinition, bots: str, players: str | int | None, people: int) -> list[str]:
    """A bot for each seat that no person takes. One name fills them all."""
    names = bot_names(bots)
    sizes = game.players if players is None else [game.check_players(as_number(players))]
    wanted = [size - people for size in sizes]
    for name in names:
        check_bot(name, game, max(sizes))
    if len(names) == 1:
        return names * max(wanted)
    if len(names) not in wanted:
        counts = message("cli.either", one=wanted[0], other=wanted[-1]) if wanted[1:] else wanted[0]
        raise Problem("cli.bot_count", got=len(names), wanted=counts)
    return names


def check_bot(name: str, game: GameDefinition, players: int) -> None:
    if custom.is_custom(name):
        custom.find(name)
    else:
        Entrant(name).weights(game, players, game.options())


def bot_names(bots: str) -> list[str]:
    return [_bot_name(name.strip()) for name in re.split("[,，、]", bots.strip(",，、 \u3000"))]


def _bot_name(typed: str) -> str:
    """Files and Python's names keep their case."""
    if is_weights_file(typed) or custom.is_custom(typed):
        return typed
    plain = narrow(typed).replace(" ", "")
    return plain if custom.is_custom(plain) else fold(plain)
