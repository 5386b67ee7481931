"""`zoocafe export`: records as arrays, for imitation learning."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from zoocafe.cli import arguments, terminal
from zoocafe.cli.old_files import keep_old
from zoocafe.cli.record_paths import shelf_of
from zoocafe.engine.definition import find_game
from zoocafe.formats.imitation import Examples
from zoocafe.text import files
from zoocafe.text.messages import Problem, message, printable


def export(
    game: Annotated[str, typer.Argument(metavar="GAME")],
    records: Annotated[list[str], typer.Argument(metavar="PATH")],
    out: Annotated[str, typer.Option(metavar="FILE.npz")],
    name: Annotated[str | None, typer.Option("--name", metavar="NAME")] = None,
    version: Annotated[str, typer.Option(metavar="N")] = "1",
) -> None:
    definition, path = find_game(game), Path(out).expanduser()
    with files.naming(path):
        if path.is_dir():
            raise IsADirectoryError
        path.parent.mkdir(parents=True, exist_ok=True)
    left_out: Counter[str] = Counter()
    with Examples(definition, arguments.whole_number(version, "--version"), path.parent) as found:
        for played in shelf_of(records)():
            if played.definition is not definition:
                left_out["other_game"] += 1
            elif not played.result:
                left_out["unfinished"] += 1
            elif not found.add(played, name):
                left_out["no_seat"] += 1
        reasons = [message(f"cli.export.{why}", count=f"{n:,}") for why, n in left_out.items()]
        if not found.rows:
            raise Problem("cli.export.nothing", reasons=reasons)
        keep_old(path)
        with files.naming(path), files.replacing(path) as file:
            found.save(file)
    if reasons:
        terminal.note("cli.export.left_out", reasons=reasons)
    counts = {"rows": f"{found.rows:,}", "games": f"{found.games:,}"}
    terminal.tell("cli.export.done", path=printable(str(path)), **counts)
