"""What a record says about its players: their names, their ratings, and bots' moves for them."""

import unicodedata
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, get_args

from zoocafe.engine.game import Game
from zoocafe.text.folding import as_key
from zoocafe.text.messages import printable

MAX_NAME = 40
MOST_STARS, MAX_NOTE = 5, 200
Cause = Literal["timer", "stand_in", "left"]
"""Why a bot made a person's move."""

_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
_JOINERS = "\u200c\u200d"
_FLAG_LETTERS = range(0xE0020, 0xE0080)


class Autoplayed(NamedTuple):
    """A move that a bot made for a person."""

    move: int
    """Its number in the record, counted from 1."""
    seat: int
    cause: Cause
    event: int
    """The index of its first event."""


class Rating(NamedTuple):
    """What a seat's player thought of the rules."""

    seat: int
    stars: int
    note: str


def tidy_note(note: str) -> str:
    """Lines of text, with nothing in them that a terminal or a page would obey."""
    lines = unicodedata.normalize("NFC", note).replace("\t", " ").strip().splitlines()
    return "\n".join(map(printable, lines))


def visible(name: str) -> str:
    """A name without invisible characters, except those that emoji and some scripts need."""

    def needed(char: str) -> bool:
        if unicodedata.category(char) == "Cf":
            return char in _JOINERS or ord(char) in _FLAG_LETTERS
        return char not in _BLANKS

    name = "".join(filter(needed, name)).strip().strip(_JOINERS).strip()
    kinds = {unicodedata.category(char) for char in name}
    return name if kinds - {"Cf", "Mn", "Me", "Zs"} else ""


def names_in(game: Game) -> list[str] | None:
    """The record's names, if it has one a seat. Any that is not text is blank."""
    if (names := by_seat(game, "names")) is None:
        return None
    return [printable((name or "").strip()[:MAX_NAME]) for name in names]


def by_seat(game: Game, key: str) -> list[str | None] | None:
    """A note that holds a text for each seat."""
    note = _note(game, key)
    if not isinstance(note, list) or len(note) != game.players:
        return None
    return [entry if isinstance(entry, str) else None for entry in note]


def causes_in(game: Game) -> dict[int, Cause]:
    """The record's `autoplayed`, by move number."""
    note = _note(game, "autoplayed")
    return {
        entry["move"]: entry["cause"]
        for entry in (note if isinstance(note, list) else ())
        if isinstance(entry, Mapping)
        and type(entry.get("move")) is int
        and entry.get("cause") in get_args(Cause)
    }


def ratings_in(game: Game) -> list[Rating]:
    """Those of the record's `ratings` that are sound, one for a seat at most."""
    note, found = _note(game, "ratings"), {}
    for entry in note if isinstance(note, list) else ():
        match entry:
            case {"seat": int(seat), "stars": int(stars)}:
                text = entry.get("note")
                text = tidy_note(text)[:MAX_NOTE] if isinstance(text, str) else ""
                if 0 <= seat < game.players and 1 <= stars <= MOST_STARS:
                    found[seat] = Rating(int(seat), int(stars), text)
    return sorted(found.values())


def is_practice(game: Game) -> bool:
    """Whether the record says that it was a lesson or a second try, or had a move taken back."""
    return _note(game, "practice") is True


def locate(game: Game, causes: Mapping[int, Cause]) -> list[Autoplayed]:
    """The seat and the place among the events of each of these moves."""
    if not causes:
        return []
    replayed, found = game.restarted(), []
    for number, (seat, move) in enumerate(game.moves(), 1):
        if number in causes:
            found.append(Autoplayed(number, seat, causes[number], replayed.view(None).event_count))
        replayed.play(seat, move)
    return found


def _note(game: Game, key: str) -> Any:
    return next((note for given, note in game.notes.items() if as_key(str(given)) == key), None)
