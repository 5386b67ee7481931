"""`zoocafe site`: the whole game as static files, for any host."""

from pathlib import Path
from typing import Annotated

import typer

from zoocafe.cli import terminal
from zoocafe.server.addresses import check_public_url
from zoocafe.site.build import build_site
from zoocafe.text.messages import Problem, printable, quoted


def site(
    out: Annotated[Path, typer.Option(metavar="DIR")],
    server: Annotated[str | None, typer.Option(metavar="URL")] = None,
) -> None:
    try:
        address = "" if server is None else check_public_url(server)
    except Problem:
        raise Problem("cli.site.server", got=quoted(server)) from None
    folder = out.expanduser()
    build_site(folder, address, lambda: terminal.note("cli.site.building"))
    terminal.tell("cli.site.done", folder=printable(str(folder)))
