"""Everything that a player reads, in a form that can be translated.

A message is a key and its values. Each `words.toml` gives a template for the key in every
language. `{value}` is shown as it is, a list is joined, and `{value:style}` is one of:

    who, whom, whose   a seat: as a sentence's subject, as its object, or as an owner;
                       in English, a list of them ends with "and"
    card               a card
    one|many           the first word if the value is 1, otherwise the second
    any other GROUP    the words under the key `GROUP.value`, such as `name.panda`
"""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, Self

LANGUAGES = ("en", "ja")
_FIELD = re.compile(r"\{(\w+)(?::([^}]*))?\}")
_SEAT_STYLES = ("who", "whom", "whose")
_LONGEST_QUOTE = 60
_files = [("", Path(__file__).with_name("words.toml"))]  # Each with its game, or "" for all.


def add_words(beside: Path | str, game: str = "") -> None:
    """Add the `words.toml` in the folder of this file, for one game or for all."""
    _files.append((game, Path(beside).with_name("words.toml")))


def words_of(language: str, game: str = "") -> dict[str, str]:
    """Every template of a language: the common ones, and over them a game's own."""
    return _merged(language, game, len(_files))


@cache
def _merged(language: str, game: str, file_count: int) -> dict[str, str]:
    """The count is in the cache's key, since another thread may add a file at any time."""
    paths = [path for owner in ("", game) for of, path in _files[:file_count] if of == owner]
    return {key: texts[language] for path in paths for key, texts in read_words(path).items()}


@cache
def read_words(path: Path) -> dict[str, dict[str, str]]:
    """A file's templates, by key and language."""
    return dict(_flatten(tomllib.loads(path.read_text("utf-8")), ""))


def _flatten(tree: dict[str, Any], prefix: str) -> Iterator[tuple[str, dict[str, str]]]:
    if texts := {key: value for key, value in tree.items() if isinstance(value, str)}:
        yield prefix.removesuffix("."), texts
    for key, value in tree.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")


@dataclass(frozen=True)
class Message:
    key: str
    values: Mapping[str, Any] = field(default_factory=dict)
    game: str = ""

    def requoted(self, respell: Callable[[str], str]) -> Self:
        """The same message, with each quotation of someone's input spelt another way."""
        values = dict(self.values)
        for name, value in values.items():
            if isinstance(value, Message):
                values[name] = value.requoted(respell)
            elif name in ("got", "key", "move") and isinstance(value, str):
                values[name] = respell(value)
        return replace(self, values=values)

    def to_dict(self) -> dict[str, Any]:
        values = {name: _as_data(value) for name, value in self.values.items()}
        return {"key": self.key, "values": values} | ({"game": self.game} if self.game else {})

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        values = {name: _from_data(value) for name, value in data["values"].items()}
        return cls(data["key"], values, data.get("game", ""))


def _from_data(value: Any) -> Any:
    if isinstance(value, list):
        return [_from_data(part) for part in value]
    return Message.from_dict(value) if isinstance(value, dict) else value


def _as_data(value: Any) -> Any:
    if isinstance(value, list):
        return [_as_data(part) for part in value]
    return value.to_dict() if isinstance(value, Message) else value


def message(key: str, /, **values: Any) -> Message:
    return Message(key, values)


CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
"""Control characters, halves of characters, and marks that reorder the text around them."""


def printable(text: str) -> str:
    """Someone's text, without anything that a terminal would obey."""
    return CONTROLS.sub("?", text)


def quoted(value: object) -> str:
    """Someone's input, made short and safe enough to repeat in a message."""
    text = str(value)
    # An invisible character may be the very fault, so here each one shows.
    shown = (c if c.isprintable() or c == "\u3000" else "?" for c in text[:_LONGEST_QUOTE])
    return "".join(shown) + ("…" if len(text) > _LONGEST_QUOTE else "")


@dataclass
class Speaker:
    """Says messages in one language, to one seat. Screens override how cards and text look."""

    language: str = "en"
    names: Sequence[str] = ()
    you: int | None = None

    def say(self, said: Message, game: str = "") -> str:
        game = said.game or game
        template = words_of(self.language, game)[said.key]
        return _FIELD.sub(lambda m: self._show(said.values[m[1]], m[2], game), template)

    def word(self, key: str, game: str = "", /, **values: Any) -> str:
        return self.say(Message(key, values, game))

    def card(self, card: str, game: str) -> str:
        suit = card.rstrip("0123456789")
        return self.word("card", game, suit=suit, number=card.removeprefix(suit))

    def text(self, text: str) -> str:
        return text

    def seat(self, seat: int, style: str = "who") -> str:
        if seat == self.you:
            return self.word(f"you.{style}")
        name = self.names[seat] if self.names else message("seat.number", seat=seat)
        return self.word(f"seat.{style}", name=name)

    def _show(self, value: Any, style: str | None, game: str) -> str:
        if style and "|" in style:
            one, many = style.split("|")
            return one if (len(value) if isinstance(value, list) else value) == 1 else many
        if isinstance(value, Message):
            return self.say(value, game)
        if isinstance(value, list):
            shown = [self._show(part, style, game) for part in value]
            if style in _SEAT_STYLES and shown[1:]:
                shown[-2:] = [self.word("list.and").join(shown[-2:])]
            return self.word("list.comma").join(shown) or self.word("list.empty")
        if style in _SEAT_STYLES:
            return self.seat(value, style)
        if style == "card":
            return self.card(value, game)
        if style:
            return self.word(f"{style}.{value}", game)
        return self.text(str(value))


class _Programmer(Speaker):
    def card(self, card: str, game: str) -> str:
        return card


class Problem(ValueError):  # noqa: N818
    """Bad input. `str()` gives the English, and `message` can be said in any language."""

    def __init__(self, said: str | Message, /, **values: Any) -> None:
        self.message = said if isinstance(said, Message) else Message(said, values)
        super().__init__(self.message)

    def __str__(self) -> str:
        return _Programmer().say(self.message)

    def within(self, place: str, /, **values: Any) -> Self:
        """The same problem, with the place where it was found."""
        return type(self)(place, problem=self.message, **values)


class IllegalMove(Problem):
    """A move that the rules don't allow now. The game is unchanged."""
