"""TOML as people really type it: case, character width and quotes around words don't matter."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from zoocafe.text.files import MAX_NESTING, check_nesting
from zoocafe.text.folding import narrow
from zoocafe.text.messages import Problem, message, printable, quoted

MAX_LINE = 1_000

_PUNCTUATION = str.maketrans("、「」【】", ',""[]', "\x1a")
# A string or a comment, which stays as it is, or else a value or a key that has no quotes.
_PIECE = re.compile(
    r""""(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|#.*"""
    r"""|=[ \t]*+(?P<value>[^"'\\\[\]{},#=\n]*+)(?=[,}#\n])"""
    r"|(?<![\w-])(?P<key>[^\W\d](?: *+[\w・!-])*+)"
)
_SEPARATOR = r"""="'“”„‘’「」【】\[\]{},、#＝＂＇［］｛｝，､＃"""


class TypedToml:
    """A text's table, and the way back from any part of it to what was typed."""

    def __init__(self, text: str) -> None:
        self._lines = text.split("\n")
        for number, line in enumerate(self._lines, 1):
            if len(line) > MAX_LINE:
                problem = Problem("file.long_line", limit=f"{MAX_LINE:,}")
                raise problem.within("at.line", line=number)
        self._mended = _PIECE.sub(_with_quotes, _plain(text) + "\n")
        try:
            self.table: dict[str, Any] = tomllib.loads(self._mended)
        except tomllib.TOMLDecodeError as error:
            raise self._syntax_problem(str(error)) from None
        except RecursionError:
            raise Problem("file.deep", limit=MAX_NESTING) from None
        check_nesting(self.table)

    def line_of(self, keys: Sequence[str]) -> int:
        """The line that sets these nested keys, or else the nearest table around them."""
        found = list(self._keys_by_line())
        for depth in range(len(keys), 0, -1):
            for number, path in found:
                if path[:depth] == list(keys[:depth]):
                    return number
        return 1

    def as_typed(self, word: str, line: int) -> str:
        """A key or a value of the table, in the case and width that it has on this line."""
        text = self._lines[line - 1]
        pieces = re.split(f"[{_SEPARATOR}]", text) + re.split(f"[{_SEPARATOR}.．]", text)
        wanted = _plain(word).strip()
        return next((quoted(p.strip()) for p in pieces if _plain(p).strip() == wanted), word)

    def _keys_by_line(self) -> Iterator[tuple[int, list[str]]]:
        """tomllib gives no places, so each line's heading or key is parsed again by itself."""
        heading: list[str] = []
        for number, line in enumerate(self._mended.split("\n"), 1):
            is_heading = line.lstrip().startswith("[")
            with suppress(tomllib.TOMLDecodeError):
                table = tomllib.loads(line if is_heading else line.partition("=")[0] + "= 0")
                path = []
                while isinstance(table, dict) and table:
                    key, table = table.popitem()
                    path.append(key)
                if is_heading:
                    heading = path
                yield number, path if is_heading else heading + path

    def _syntax_problem(self, error: str) -> Problem:
        """tomllib's reasons are in English and for programmers, so the line is explained anew."""
        why, _, place = error.rpartition(" (at ")
        last = len("\n".join(self._lines).rstrip().split("\n"))
        number = min([last, *map(int, re.findall(r"line (\d+)", place))])
        line = self._lines[number - 1].strip()
        got = printable(line)
        if why.startswith(("Cannot", "Duplicate")):
            problem = Problem("toml.twice", got=got)
        else:
            problem = Problem("toml.line", got=got, how=message(_advice(_plain(line))))
        return problem.within("at.line", line=number)


def _plain(text: str) -> str:
    return narrow(text).lower().translate(_PUNCTUATION)


def _with_quotes(piece: re.Match[str]) -> str:
    """Any value but a number becomes text, so that `7点` is refused as a value, with its range."""
    if piece["key"]:
        return f'"{piece[0]}"'
    if (value := piece["value"]) is None:
        return piece[0]
    with suppress(tomllib.TOMLDecodeError):
        if not value[:1].isalpha() and type(tomllib.loads(f"n={value}")["n"]) in (int, float):
            return piece[0]
    return f'= "{value.strip()}"'


def _advice(line: str) -> str:
    """The key of the message that says how to mend a line."""
    line = re.sub(r""""[^"=,]*"|'[^'=,]*'|#.*""", "", line)
    if "=" in line and ('"' in line or "'" in line):
        return "toml.quotes"
    if line.count("{") != line.count("}"):
        return "toml.braces"
    if line.partition("=")[2].lstrip().startswith("{"):
        return "toml.commas"
    return "toml.brackets" if "=" not in line and ("[" in line or "]" in line) else "toml.form"
