"""`zoocafe serve`: the browser table."""

import io
import os
import sys
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import platformdirs
import typer

import zoocafe.server  # noqa: F401  (its words include this command's help)
from zoocafe.cli import terminal
from zoocafe.system.cores import DEFAULT_PORT
from zoocafe.text.messages import printable


def serve(
    host: Annotated[str, typer.Option(metavar="H")] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="P", min=0, max=65_535)] = DEFAULT_PORT,
    data: Annotated[Path | None, typer.Option(metavar="DIR")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser")] = False,
    public_url: Annotated[str | None, typer.Option(metavar="URL")] = None,
    allow_lab: Annotated[bool, typer.Option("--allow-lab")] = False,
    limit: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE")] = None,
) -> None:
    """Start the server and open the browser."""
    # The server takes a while to import, and the other commands don't need it.
    from zoocafe.server.launch import Server
    from zoocafe.server.process import tune_process
    from zoocafe.tables.limits import Limits

    limits = Limits.from_flags(limit or ())
    folder = data_folder(data)
    server = Server(folder, host, port, limits, public_url, allow_lab=allow_lab)
    tune_process(limits)
    terminal.tell("server.start.running", url=server.url)
    _show_invitation(server.shared_urls)
    terminal.tell("server.start.saved", folder=printable(str(folder)))
    if not no_browser and _has_screen():
        threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
    server.run()


def data_folder(given: Path | None) -> Path:
    return given.expanduser() if given else platformdirs.user_data_path("zoocafe") / "server"


def _show_invitation(urls: list[str]) -> None:
    import segno

    if not urls:
        terminal.tell("server.start.alone")
        return
    terminal.tell("server.start.shared", url=urls[0])
    if terminal.out.encoding.startswith("utf"):
        drawing = io.StringIO()
        segno.make_qr(urls[0]).terminal(drawing, compact=True, border=2)
        # The blocks stand for the light squares, whatever the terminal's own colours.
        terminal.out.print(drawing.getvalue().rstrip("\n"), style="bright_white on black")
    else:
        segno.make_qr(urls[0]).terminal(border=2)
    if urls[1:]:
        terminal.tell("server.start.others", urls=urls[1:])


def _has_screen() -> bool:
    """Without one, `webbrowser` would start a text browser over the server's own output."""
    hints = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, hints))
