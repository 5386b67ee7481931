"""A rules file: TOML that names a game, and then any of its options."""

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
    table = tidy_keys(files.toml_table(text))
    check_format(table.pop("format", 1), RULES_FORMAT)
    if "game" not in table:
        raise Problem("rules.no_game", game=game.name)
    if (named := find_game(table.pop("game"))) is not game:
        raise Problem("rules.other_game", got=named.name, game=game.name)
    return game.options.read(table)
