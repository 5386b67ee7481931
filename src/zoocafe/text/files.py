"""Reading text and JSON as people really save them, within stated limits."""

import io
import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from zoocafe.text.decoding import pieces_of
from zoocafe.text.folding import narrow
from zoocafe.text.messages import Problem, printable, quoted

MAX_RECORD_CHARACTERS = 1_000_000
MAX_RULES_CHARACTERS = 64_000
MAX_NESTING = 20

PathLike = str | os.PathLike[str]

_LONGEST_INTEGER = 200
_GAP_END = re.compile(r"[^\s\ufeff\u200b\x1a]|\Z")
# A JSON string in straight or curly quotes, or a character outside one that needs mending.
_JSON_PIECE = re.compile(
    r'(?P<sound>"(?:[^"\\\n]|\\.)*+"?)|[“”＂](?P<curly>[^“”＂"\n]*+)[“”＂]|[^\t\n -@[-`{-~]'
)


def read_pieces(path: PathLike) -> Iterator[str]:
    """A file's text, a piece at a time."""
    try:
        with Path(path).open("rb") as file:
            yield from pieces_of(file)
    except Problem:
        raise
    except (OSError, ValueError) as error:  # A NUL in the path is a ValueError.
        raise unusable(error) from None


def read_text(path: PathLike, limit: int) -> str:
    text = ""
    for piece in read_pieces(path):
        text += piece
        if len(text) > limit:
            raise Problem("file.large", limit=f"{limit:,}")
    return text


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write a file so that a crash leaves either the old one or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with naming(path), replacing(path) as file:
        file.write(text.encode(errors="replace"))


@contextmanager
def naming(path: PathLike) -> Iterator[None]:
    """Turn any `Problem` or `OSError` into a `Problem` that names this file."""
    try:
        yield
    except (Problem, OSError) as error:
        raise in_file(error if isinstance(error, Problem) else unusable(error), path) from None


def unusable(error: Exception) -> Problem:
    """Why a file could not be opened or written."""
    if isinstance(error, FileNotFoundError):
        return Problem("file.missing")
    if isinstance(error, IsADirectoryError):
        return Problem("file.folder")
    if isinstance(error, PermissionError):
        return Problem("file.denied")
    return Problem("file.unusable", why=getattr(error, "strerror", None) or quoted(error))


def in_file(problem: Problem, path: PathLike) -> Problem:
    return problem.within("at.file", path=printable(os.fspath(path)))


def decode(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Shift_JIS, with any line ends, as text with plain newlines."""
    return "".join(pieces_of(io.BytesIO(data)))


def check_nesting(value: object) -> None:
    level: list[Any] = [value]
    for _ in range(MAX_NESTING + 1):
        level = [part for part in level if isinstance(part, dict | list | tuple)]
        if not level:
            return
        level = [
            inner for part in level for inner in (part.values() if isinstance(part, dict) else part)
        ]
        if len(level) > MAX_RECORD_CHARACTERS:
            raise Problem("file.record_large", limit=f"{MAX_RECORD_CHARACTERS:,}")
    raise Problem("file.deep", limit=MAX_NESTING)


def json_values(pieces: Iterable[str]) -> Iterator[tuple[int, Any]]:
    """Each value of a JSON or JSON Lines text, with the line that it starts on.

    Only about two records' worth of text is held at a time, so a file may have any number.
    """
    pieces = iter(pieces)
    text, position, line, found = "", 0, 1, False
    while True:
        while len(text) - position <= MAX_RECORD_CHARACTERS:
            if (piece := next(pieces, None)) is None:
                break
            text, position = text[position:] + piece, 0
        limit = position + MAX_RECORD_CHARACTERS
        start = next(_GAP_END.finditer(text, position, limit)).start()
        if start == len(text):
            break
        line += text.count("\n", position, start)
        value, size = _json_value(text, start, limit, line)
        yield line, value
        position, found = start + size, True
        line += text.count("\n", start, position)
    if not found:
        raise Problem("file.empty")


def _json_value(text: str, start: int, limit: int, line: int) -> tuple[Any, int]:
    line_end = text.find("\n", start, limit)
    try:
        try:  # The usual record fills one line, and then the rest needn't be copied or mended.
            value, size = _forgiving_json(text[start : limit if line_end < 0 else line_end])
        except json.JSONDecodeError:
            value, size = _forgiving_json(text[start:limit])
        check_nesting(value)
    except json.JSONDecodeError as error:
        ran_out = error.msg.startswith("Unterminated") or error.pos > len(error.doc) - 10
        if ran_out and limit < len(text):
            problem = Problem("file.record_large", limit=f"{MAX_RECORD_CHARACTERS:,}")
            raise problem.within("at.line", line=line) from None
        raise _syntax_problem(error, line, start - text.rfind("\n", 0, start) - 1) from None
    except RecursionError:
        raise Problem("file.deep", limit=MAX_NESTING).within("at.line", line=line) from None
    except Problem as problem:
        raise problem.within("at.line", line=line) from None
    return value, size


def _syntax_problem(error: json.JSONDecodeError, line: int, indent: int) -> Problem:
    """What is wrong with a value that starts on this line, `indent` columns in."""
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if not rest:
        return Problem("file.cut_short").within("at.line", line=line)
    if "trailing comma" in error.msg or (before.endswith(",") and rest[0] in "]}"):
        return Problem("file.comma").within("at.line", line=line + before.count("\n"))
    return Problem(
        "file.json",
        line=line + error.lineno - 1,
        column=error.colno + (indent if error.lineno == 1 else 0),
        got=quoted(rest.partition("\n")[0][:20]),
        why=error.msg.removesuffix(" at"),
    )


def _forgiving_json(text: str) -> tuple[Any, int]:
    try:
        return _DECODER.raw_decode(text)
    except json.JSONDecodeError:
        return _DECODER.raw_decode(_JSON_PIECE.sub(_mend, text))


def _mend(piece: re.Match[str]) -> str:
    """Undo what a Japanese keyboard or a word processor does, a character for a character."""
    if piece["sound"]:
        return piece[0]
    if piece["curly"] is not None:
        return f'"{piece["curly"]}"'
    plain = narrow(piece[0]).lower().replace("、", ",") or " "
    return plain if len(plain) == 1 else piece[0]


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise Problem("bad.key.twice", key=quoted(key))
        found[key] = value
    return found


# NaN and huge numbers are let through, so that the later check can say which key holds them.
_DECODER = json.JSONDecoder(
    object_pairs_hook=_unique_keys,
    parse_int=lambda text: int(text) if len(text) < _LONGEST_INTEGER else float(text),
    strict=False,
)
