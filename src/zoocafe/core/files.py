"""Reading JSON and TOML as people really save them, within stated limits."""

import codecs
import json
import os
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NoReturn

from zoocafe.core.messages import Problem, printable, quoted
from zoocafe.core.text import narrow

MAX_RECORD_CHARACTERS = 1_000_000
MAX_RECORDS_BYTES = 256_000_000
MAX_RULES_BYTES = 64_000
MAX_RULES_LINE = 1_000
MAX_NESTING = 20

PathLike = str | os.PathLike[str]

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_GAP = re.compile(r"[\s\ufeff\u200b\x1a]*")
# A JSON string in straight or curly quotes, or a character outside one that needs mending.
_JSON_PIECE = re.compile(r'"(?:[^"\\\n]|\\.)*+"|[“”＂][^“”＂"\n]*+[“”＂]|[^\t\n -@[-`{-~]')


def read_text(path: PathLike, limit: int) -> str:
    try:
        with Path(path).open("rb") as file:
            too_large = os.fstat(file.fileno()).st_size > limit
            data = b"" if too_large else file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise unusable(error) from None
    if too_large or len(data) > limit:
        raise Problem("file.large", limit=f"{limit:,}")
    return decode(data)


def unusable(error: Exception) -> Problem:
    """Why a file could not be opened or written."""
    if isinstance(error, FileNotFoundError):
        return Problem("file.missing")
    if isinstance(error, IsADirectoryError):
        return Problem("file.folder")
    return Problem("file.unusable", why=getattr(error, "strerror", None) or quoted(error))


def in_file(problem: Problem, path: PathLike) -> Problem:
    return problem.within("at.file", path=printable(os.fspath(path)))


def decode(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Shift_JIS, with any line ends, as text with plain newlines."""
    encodings = [name for mark, name in _MARKS if data.startswith(mark)][:1]
    if not encodings and b"\0" in (start := data[:400]):
        encodings = ["utf-16-be" if start[::2].count(0) > start[1::2].count(0) else "utf-16-le"]
    for encoding in encodings or ("utf-8", "cp932"):
        try:
            return data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
        except UnicodeDecodeError:
            continue
    raise Problem("file.encoding")


def check_nesting(value: object) -> None:
    level = [value]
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


def json_values(text: str) -> Iterator[tuple[int, Any]]:
    """Each value of a JSON or JSON Lines text, with the line that it starts on."""
    position, line = 0, 1
    while (start := _skip_gap(text, position)) < len(text):
        line += text.count("\n", position, start)
        value, size = _json_value(text, start, line)
        yield line, value
        position = start + size
        line += text.count("\n", start, position)
    if position == 0:
        raise Problem("file.empty")


def _skip_gap(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


def _json_value(text: str, start: int, line: int) -> tuple[Any, int]:
    window = text[start : start + MAX_RECORD_CHARACTERS]
    try:
        try:
            value, size = _DECODER.raw_decode(window)
        except json.JSONDecodeError:
            value, size = _DECODER.raw_decode(_JSON_PIECE.sub(_mend, window))
        check_nesting(value)
    except json.JSONDecodeError as error:
        ran_out = "\n" not in window[error.pos :] or error.pos > len(window) - 100
        if ran_out and start + len(window) < len(text):
            problem = Problem("file.record_large", limit=f"{MAX_RECORD_CHARACTERS:,}")
            raise problem.within("at.line", line=line) from None
        place = {"line": line + error.lineno - 1, "column": error.colno}
        raise Problem("file.json", why=error.msg, **place) from None
    except RecursionError:
        raise Problem("file.deep", limit=MAX_NESTING).within("at.line", line=line) from None
    except Problem as problem:
        raise problem.within("at.line", line=line) from None
    return value, size


def _mend(piece: re.Match[str]) -> str:
    """Undo what a Japanese keyboard or a word processor does, a character for a character."""
    text = piece[0]
    if len(text) > 1:
        return '"' + text[1:-1] + '"'
    plain = narrow(text).lower() or " "
    return plain if len(plain) == 1 else text


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise Problem("bad.key.twice", key=quoted(key))
        found[key] = value
    return found


def _not_a_number(text: str) -> NoReturn:
    raise Problem("bad.value.number", got=quoted(text))


_DECODER = json.JSONDecoder(
    object_pairs_hook=_unique_keys,
    parse_constant=_not_a_number,
    parse_int=lambda text: int(text) if len(text) < 100 else _not_a_number(text),
    strict=False,
)


def toml_table(text: str) -> dict[str, Any]:
    """A TOML text in which letter case and character width don't matter."""
    text = narrow(text).lower().replace("\x1a", "")
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MAX_RULES_LINE:
            problem = Problem("file.long_line", limit=f"{MAX_RULES_LINE:,}")
            raise problem.within("at.line", line=number)
    # TOML wants quotes around Japanese keys and around words; people leave them off.
    text = re.sub(r"(?m)^(\s*[\w.-]+\s*=\s*)([^\W\d][\w-]*)(?=\s*(#|$))", r'\1"\2"', text)
    text = re.sub(r"(?m)(^\s*|[\[.{,]\s*)([ぁ-ー一-龥]+)(?=\s*[=.\]])", r'\1"\2"', text)
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Problem("file.toml", why=printable(str(error))[:200]) from None
    except RecursionError:
        raise Problem("file.deep", limit=MAX_NESTING) from None
    check_nesting(table)
    return table
