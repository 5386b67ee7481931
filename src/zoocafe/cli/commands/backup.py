"""`zoocafe backup`: a copy of the server's tables."""

from pathlib import Path
from typing import Annotated

import typer

from zoocafe.cli import terminal
from zoocafe.cli.commands.serve import data_folder
from zoocafe.server.storage.backup import back_up
from zoocafe.server.storage.database import DATABASE
from zoocafe.text.messages import printable


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    data: Annotated[Path | None, typer.Option(metavar="DIR")] = None,
) -> None:
    """Copy the server's database while play goes on."""
    folder, copy = data_folder(data), file.expanduser()
    if copy.is_dir():
        copy /= DATABASE
    tables = back_up(folder, copy)
    places = {"folder": printable(str(folder)), "file": printable(str(copy))}
    terminal.tell("server.backup.done", tables=tables, **places)
