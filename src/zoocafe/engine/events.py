"""Turning the numbers that the rules announce into events that a screen can tell."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

from zoocafe.engine.aliases import Cards, Pick, Seat, Seats
from zoocafe.engine.state import Public, Secret
from zoocafe.kernel.sets import NONE, lowest, members
from zoocafe.text.messages import Message

Reader = Callable[[int], Any]
SeenEvent = tuple[int, ...]
"""An event as one seat saw it: its number, its public values, and its secret if told."""
HiddenCards = Callable[[Any], Cards]


class ToldMove(NamedTuple):
    """A past move, as its events tell it to a spectator."""

    seat: Seat
    shown: Sequence[Pick]
    hidden: HiddenCards | None = None
    """Finds, in the seat's secret, any cards that followed those picks face down."""


class RoundEnd(NamedTuple):
    """What a viewer knew as a round ended. The next deal clears that from the state."""

    event_count: int
    table: Public
    me: Secret | None


@dataclass(frozen=True)
class EventShape:
    name: str
    fields: Mapping[str, Reader]
    secret: Reader = int
    """Reads `seen`, the field that only insiders get."""

    def read(self, seen: SeenEvent) -> dict[str, Any]:
        readers = (*self.fields.items(), ("seen", self.secret))
        values = zip(readers, seen[1:], strict=False)
        return {"type": self.name} | {name: read(value) for (name, read), value in values}


def shapes(
    fields: Mapping[Any, Mapping[str, Reader]], secrets: Mapping[Any, Reader]
) -> dict[int, EventShape]:
    """A game's table of events, named after the members of its enum."""
    return {
        int(event): EventShape(event.name.lower(), public, secrets.get(event, int))
        for event, public in fields.items()
    }


def seat_or_none(seat: Seat) -> Seat | None:
    return None if seat == NONE else seat


def seats(group: Seats) -> list[Seat]:
    return list(members(group))


def one_of(names: Sequence[str]) -> Reader:
    return lambda index: None if index == NONE else names[index]


def one_in(names: Sequence[str]) -> Reader:
    """Reads a set of one or none."""
    return lambda group: names[lowest(group)] if group else None


def set_of(names: Sequence[str]) -> Reader:
    return lambda group: [names[index] for index in members(group)]


def named(kind: type[IntEnum]) -> Reader:
    return lambda value: kind(value).name.lower()


def story_line(event: Mapping[str, Any], game: str, words: Mapping[str, str]) -> Message | None:
    """The sentence for an event, if it has one.

    Its key is `event.TYPE`, or `event.TYPE.REASON` where it gives a reason. With `.seen` added,
    a key holds the sentence for a seat that was told the event's secret; with `.last`, the one
    for cards that have no seat to go `to`.
    """
    key = ".".join(["event", event["type"], *([event["reason"]] if "reason" in event else [])])
    if "seen" in event and f"{key}.seen" in words:
        key += ".seen"
    if event.get("to", 0) is None:
        key += ".last"
    return Message(key, dict(event), game) if key in words else None
