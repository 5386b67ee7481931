"""A rules file: TOML that names a game, and then any of its options."""

import json
import os
from collections.abc import Iterator, Sequence
from typing import Any

from zoocafe.engine.definition import GAMES, GameDefinition, find_game
from zoocafe.engine.options import BadOption, Options, as_word, tidy_keys
from zoocafe.text import files
from zoocafe.text.folding import as_key, as_number, nearest
from zoocafe.text.messages import LANGUAGES, Message, Problem, Speaker, message, quoted, words_of
from zoocafe.text.typed_toml import TypedToml

RULES_FORMAT = 1


def check_format(given: object, known: int) -> None:
    number = as_number(given)
    if type(number) is not int or number < 1:
        raise Problem("bad.format", got=quoted(given), known=known)
    if number > known:
        raise Problem("bad.format.newer", got=quoted(number), known=known)


def read_rules(path: files.PathLike, game: GameDefinition) -> Options:
    """The options in a rules file, which must be for this game; or else the named rules."""
    if not os.path.isfile(path):  # noqa: PTH113  (`Path.is_file` raises at a name that is too long)
        name, named = as_word(os.fspath(path)), game.options.named_rules
        if name in named:
            return game.options.read(name)
        if (near := nearest(name, named)) and not os.path.exists(path):  # noqa: PTH110
            raise files.in_file(Problem("rules.near_name", word=near), path)
    with files.naming(path):
        return parse_rules(files.read_text(path, files.MAX_RULES_CHARACTERS), game)


def parse_rules(text: str, game: GameDefinition) -> Options:
    return parse_any_rules(text, game)[1]


def parse_any_rules(
    text: str, game: GameDefinition, *, or_another: bool = False
) -> tuple[GameDefinition, Options]:
    """The game that the text names, and its options."""
    toml = TypedToml(text)
    keys = {as_key(key): key for key in toml.table}
    at: Sequence[str] = ()
    try:
        table = tidy_keys(toml.table)
        at = [keys.get("format", "")]
        check_format(table.pop("format", 1), RULES_FORMAT)
        at = [keys.get("game", "")]
        if "game" not in table:
            raise Problem("rules.no_game", game=game.name)
        if (named := find_game(table.pop("game"))) is not game and not or_another:
            raise Problem("rules.other_game", got=named.name, game=game.name)
        return named, named.options.read({keys[name]: value for name, value in table.items()})
    except BadOption as problem:
        raise _on_its_line(_for_rules_file(problem), problem.keys, toml) from None
    except Problem as problem:
        raise _on_its_line(problem, at, toml) from None


def _for_rules_file(problem: BadOption) -> Problem:
    """Reword a problem for a rules file, where it was worded for a record's options."""
    *headings, key = problem.keys
    if headings and any(as_key(key) in game.options.model_fields for game in GAMES.values()):
        # An option added at the end of a file lands in whichever table came last.
        return Problem("rules.misplaced", got=quoted(key), heading=quoted(".".join(headings)))
    values = problem.message.values
    # A record keeps its options under that name, but a rules file has no such place.
    return Problem(values["problem"]) if values.get("option") == "options" else problem


def _on_its_line(problem: Problem, keys: Sequence[str], toml: TypedToml) -> Problem:
    line = toml.line_of(keys)
    as_typed = problem.message.requoted(lambda word: toml.as_typed(word, line))
    return Problem("at.line", line=line, problem=as_typed)


def rules_text(game: GameDefinition, options: Options, language: str = LANGUAGES[0]) -> str:
    """A rules file with each option under a note of what it can be.

    A variant that isn't in force is a comment, so that the file states only what differs.
    """
    speaker, kind, stated = Speaker(language), type(options), options.to_dict()
    given, words = options.to_dict(in_full=True), words_of(language, game.name)
    lines = [f"# {speaker.word('rules.about')}"]
    lines += _assignments({"format": RULES_FORMAT, "game": game.name})
    # TOML puts whatever follows a heading into its table, so tables come last.
    for name in sorted(given, key=lambda name: isinstance(given[name], dict)):
        notes = [*dict.fromkeys(map(speaker.say, _notes(kind, name))), words.get(f"note.{name}")]
        lines += ["", *(f"# {note}" for note in notes if note)]
        if isinstance(given[name], dict):
            lines += [f"[{name}]", *_assignments(given[name])]
        else:
            lines += [("" if name in stated else "# ") + _assignments({name: given[name]})[0]]
    return "\n".join(lines) + "\n"


def _notes(kind: type[Options], name: str) -> Iterator[Message]:
    """What an option can be; for a table, the names of its rows and what each part can be."""
    label = kind.terms([name])
    if (table := kind.table_in(name)) is None:
        yield message("at.option", option=label, problem=kind.allowed(name))
        return
    yield message("at.option", option=label, problem=table.terms(table.model_fields))
    for row in filter(None, map(table.table_in, table.model_fields)):
        for part in row.model_fields:
            yield from _notes(row, part)


def _assignments(table: dict[str, Any]) -> list[str]:
    return [f"{name} = {_spelled(value)}" for name, value in table.items()]


def _spelled(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(_assignments(value))} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_spelled, value))}]"
    return json.dumps(value, ensure_ascii=False)
