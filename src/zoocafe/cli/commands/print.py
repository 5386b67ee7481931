"""`zoocafe print`: cards and a rules sheet, as a page for a browser to print."""

from pathlib import Path
from typing import Annotated

import typer

from zoocafe.cli import arguments, terminal
from zoocafe.cli.arguments import File
from zoocafe.engine.definition import find_game
from zoocafe.printing.paper import read_paper
from zoocafe.text import files
from zoocafe.text.messages import Problem, printable


def print(
    game: Annotated[str, typer.Argument(metavar="GAME")],
    rules: File = None,
    paper: Annotated[str, typer.Option(metavar="SIZE")] = "a4",
    backs: bool = True,
    out: File = None,
) -> None:
    from zoocafe.printing.sheets import check_printable, render_sheets

    definition, size, language = find_game(game), read_paper(paper), terminal.language()
    check_printable(definition)
    options = arguments.options_in(rules, definition)
    path = Path(out or "")
    with files.naming(path):
        if path.is_dir() or (out or "").endswith(("/", "\\")):
            path /= f"{definition.name}-{size.name}-{language}.html"
    if path.suffix.lower() not in (".html", ".htm"):
        raise files.in_file(Problem("cli.print.suffix"), path)
    files.write_text(path, render_sheets(definition, options, size, language, backs=backs))
    terminal.tell("cli.print.done", path=printable(str(path)))
