"""Lines from a player, typed at a terminal or piped in any encoding that files may have."""

import io
import sys
from collections.abc import Iterator
from contextlib import suppress

from zoocafe.cli.waiting import polling_signals
from zoocafe.engine.notation import MAX_MOVE_LENGTH
from zoocafe.text import files
from zoocafe.text.decoding import pieces_of
from zoocafe.text.messages import Problem, quoted

_PROMPT = "> "


def lines() -> Iterator[str]:
    """Prompt for each line as it is wanted, until the input ends."""
    if sys.stdin is None:
        return
    source = _typed() if sys.stdin.isatty() else _echoed(_piped())
    while True:
        with polling_signals():
            line = next(source, None)
        if line is None:
            return
        yield line


def _typed() -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401  (gives input() editing and history)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="surrogateescape")
    with suppress(EOFError):
        while True:
            yield _mended(input(_PROMPT))


def _mended(line: str) -> str:
    """Decode a line again, if the terminal's encoding is not the locale's."""
    try:
        line.encode()
    except UnicodeEncodeError:
        with suppress(Problem):
            return files.decode(line.encode(sys.stdin.encoding, "surrogateescape"))
    return line


def _echoed(piped: Iterator[str]) -> Iterator[str]:
    """Show each line after its prompt, as a terminal would have."""
    while True:
        print(_PROMPT, end="", flush=True)
        if (line := next(piped, None)) is None:
            return
        print(quoted(line))
        yield line


def _piped() -> Iterator[str]:
    rest = ""
    try:
        for piece in pieces_of(sys.stdin.buffer):  # type: ignore[arg-type]
            *whole, rest = (rest + piece).split("\n")
            yield from whole
            rest = rest[: MAX_MOVE_LENGTH + 1]  # Enough to be refused as too long.
    except Problem as problem:
        raise files.in_file(problem, "stdin") from None
    if rest:
        yield rest
