"""What a game's drawing provides, and the pieces that drawings share."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from rich.columns import Columns
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from zoocafe.cli.play.turn import Turn
from zoocafe.cli.render.narrator import GLUE, Narrator, styled
from zoocafe.text.messages import Message

Data = Mapping[str, Any]
"""A view's `to_dict()`, or a part of it."""
Lines = Iterable[RenderableType]


class Drawing(NamedTuple):
    position: Callable[[Data, Narrator], Lines]
    """What everyone sees, and what the view's seat has seen."""
    menu: Callable[[Turn, Narrator], Lines]
    """The seat's hand and its choices, each passed through `Turn.offer`, and then the question."""
    guide: Callable[[Data, Narrator], Lines]
    """The rules in brief, under this game's options."""
    colours: Mapping[str, str] = {}
    """A Rich style for each suit."""
    paragraphs: Sequence[Collection[str]] = ()
    """Sets of events. A run of events from one set starts a paragraph of the story."""
    highlights: Collection[str] = ()
    """Events told in bold."""
    routine: Collection[str] = ()
    """Events that a replay tells, and a player can do without."""


def banner(narrator: Narrator, *facts: Text) -> Text:
    title = Text(f" {narrator.phrase('title')} ", "bold reverse")
    return Text("  ").join([title, *facts])


def glued(*parts: Text | str) -> Text:
    """Parts that stay on one line."""
    text = Text.assemble(*parts)
    text.plain = text.plain.replace(" ", GLUE)
    return text


def tagged(seat: int, what: Text | str, narrator: Narrator) -> Text:
    return glued(narrator.name(seat), narrator.phrase("cli.colon"), what)


def grid(*headings: Text | str, gap: int = 2) -> Table:
    """A table with no lines, and no heading row if it has no headings."""
    table = Table(
        box=None,
        show_header=any(headings),
        header_style="dim",
        padding=(0, gap, 0, 0),
        pad_edge=False,
    )
    for heading in headings:
        table.add_column(heading, overflow="fold")
    return table


def spread(items: Iterable[Text]) -> Columns:
    """Short items in as many columns as fit."""
    return Columns(list(items), padding=(0, 1), equal=True)


def labelled(label: Text, *parts: Text, between: str = "   ") -> Text:
    return Text.assemble(styled(label, "dim"), "  ", Text(between).join(parts))


def unavailable(label: Text) -> Text:
    """A label in line with a menu's, with no number and no colour."""
    return Text(f"{'':4} {label.plain}", "dim")


def question(turn: Turn, narrator: Narrator, key: str = "", /, **values: Any) -> Text:
    """The view's prompt, or the question under a key."""
    return styled(
        narrator.sentence(Message(key, values) if key else Message(**turn.view["prompt"])), "bold"
    )


def aside(narrator: Narrator, said: Message | str, /, **values: Any) -> Text:
    return styled(narrator.phrase(said, **values), "dim")
