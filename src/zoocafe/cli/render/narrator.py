"""Messages as coloured text, with cards in their suit's colour."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rich.style import Style
from rich.text import Text

from zoocafe.text.messages import Message, Speaker, printable

GLUE = "\u2800"
"""Stands for a space at which no line may break, until the text is laid out."""
_YOU = Style(bold=True)


def styled(text: Text, style: str) -> Text:
    text.stylize(style)
    return text


@dataclass
class Narrator(Speaker):
    """Says one game's messages. Styles travel in them as ANSI codes, which names can't hold."""

    game: str = ""
    colours: Mapping[str, str] = field(default_factory=dict)

    def card(self, card: str, game: str) -> str:
        return self._in_colour(
            card.rstrip("0123456789"), super().card(card, game).replace(" ", GLUE)
        )

    def text(self, text: str) -> str:
        return printable(text)

    def seat(self, seat: int, style: str = "who") -> str:
        name = super().seat(seat, style)
        return _YOU.render(name) if seat == self.you else name

    def phrase(self, said: Message | str, /, **values: Any) -> Text:
        """A message, or the words under a key."""
        said = said if isinstance(said, Message) else Message(said, values)
        return Text.from_ansi(self.say(said, self.game))

    def sentence(self, said: Message | str, /, **values: Any) -> Text:
        """As `phrase`, with a capital letter unless it starts with someone's name."""
        text = self.phrase(said, **values)
        if not text.plain.startswith(tuple(self.names)):
            text.plain = text.plain[:1].upper() + text.plain[1:]
        return text

    def name(self, seat: int) -> Text:
        return self.sentence("cli.name", seat=seat)

    def face(self, card: str) -> Text:
        return Text.from_ansi(self.card(card, self.game))

    def suit(self, suit: str, group: str = "name") -> Text:
        return Text.from_ansi(self._in_colour(suit, self.word(f"{group}.{suit}", self.game)))

    def _in_colour(self, suit: str, text: str) -> str:
        return Style.parse(self.colours.get(suit, "none")).render(text)
