"""A rules file: TOML that names a game, and then any of its options."""

import json
from typing import Any

from zoocafe.core import files
from zoocafe.core.messages import Problem, quoted
from zoocafe.core.options import Options, tidy_keys
from zoocafe.core.protocol import GameDefinition, find_game
from zoocafe.core.text import as_number

RULES_FORMAT = 1


def check_format(given: object, known: int) -> None:
    number = as_number(given)
    if type(number) is not int or number < 1:
        raise Problem("bad.format", got=quoted(given), known=known)
    if number > known:
        raise Problem("bad.format.newer", got=quoted(number), known=known)


def read_rules(path: files.PathLike, game: GameDefinition) -> Options:
    """The options in a rules file, which must be for this game."""
    try:
        return parse_rules(files.read_text(path, files.MAX_RULES_CHARACTERS), game)
    except Problem as problem:
        raise files.in_file(problem, path) from None


def parse_rules(text: str, game: GameDefinition) -> Options:
    return parse_any_rules(text, game)[1]


def parse_any_rules(
    text: str, game: GameDefinition, *, or_another: bool = False
) -> tuple[GameDefinition, Options]:
    """The game that the text names, and its options."""
    table = tidy_keys(files.toml_table(text))
    check_format(table.pop("format", 1), RULES_FORMAT)
    if "game" not in table:
        raise Problem("rules.no_game", game=game.name)
    if (named := find_game(table.pop("game"))) is not game and not or_another:
        raise Problem("rules.other_game", got=named.name, game=game.name)
    return named, named.options.read(table)


def rules_text(game: GameDefinition, options: Options) -> str:
    """A rules file with every option spelled out, and a line for each row of a table."""
    given = {"format": RULES_FORMAT, "game": game.name} | options.to_dict()
    tables = {name: value for name, value in given.items() if isinstance(value, dict)}
    lines = _assignments({name: value for name, value in given.items() if name not in tables})
    for name, table in tables.items():
        lines += ["", f"[{name}]", *_assignments(table)]
    return "\n".join(lines) + "\n"


def _assignments(table: dict[str, Any]) -> list[str]:
    return [f"{name} = {_spelled(value)}" for name, value in table.items()]


def _spelled(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(_assignments(value))} }}"
    return json.dumps(value, ensure_ascii=False)
