"""What tables need from outside: somewhere to keep them, and somewhere to do slow work."""

from collections.abc import Callable
from typing import Literal, NamedTuple, Protocol, TypeVar, TypeVarTuple

from zoocafe.engine.view import View
from zoocafe.formats.record_notes import Cause

R = TypeVar("R")
Args = TypeVarTuple("Args")
Chore = Literal["errand", "hint", "review"]
"""Kinds of slow work. None should wait for another kind, and no bot for any."""


class TableRow(NamedTuple):
    table: str
    seating: str
    deal: str | None = None
    """The game's record before its first move. None leaves the stored one as it is."""


class MoveRow(NamedTuple):
    table: str
    number: int
    """Counted from 0."""
    move: str
    """As in a record: "SEAT MOVE"."""
    cause: Cause | None = None


class Stored(NamedTuple):
    seating: str
    deal: str | None
    moves: list[MoveRow]
    """In order."""


class Store(Protocol):
    """Its own faults, such as a full disk, are raised as a `Refusal`."""

    async def read(self, table: str) -> Stored | None: ...

    async def write(self, *rows: TableRow | MoveRow) -> None:
        """Save all of these for good, or none."""

    async def ratings_in(self, inbox: str, most: int) -> list[str]:
        """At least the latest `most` of them, as they were put."""

    async def put_rating(self, inbox: str, rating: str, text: str | None) -> None:
        """None deletes it."""


class Workers(Protocol):
    reviews_at_once: int

    def is_ready(self, game: str) -> bool:
        """Whether a game's rules can run without a wait for the compiler."""

    async def wait_for(self, game: str, *, network: bool = False, seconds: int = ...) -> None:
        """Until the game is ready; with `network`, until its networks and the coach are too."""

    async def choose(self, bot: str, view: View, seed: int | None) -> str:
        """A legal move: the bot's, or the stand-in's if the bot fails or is late."""

    async def run(self, chore: Chore, work: Callable[[*Args], R], *args: *Args) -> R: ...
