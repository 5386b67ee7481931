"""What players thought of a designer's rules.

A designer's browser makes itself a token, and the start of that token's key names an *inbox*.
Tables and links carry that name, so anyone at them can post to it. Reading it takes the token.
"""

import contextlib
import hashlib
import time
from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, ValidationError
from pydantic_core import to_json

from zoocafe.engine.game import Game
from zoocafe.formats import links
from zoocafe.formats.record_notes import MOST_STARS, Rating, names_in
from zoocafe.tables.limits import Allowance, Caller
from zoocafe.tables.ports import Store
from zoocafe.tables.seating.tokens import Key
from zoocafe.tables.wire.refusals import Refusal

MOST_LISTED = 500
_KILOBYTES_EACH = 2


class KeptRating(BaseModel):
    format: Literal[1] = 1
    id: str
    """The same for one seat of one game, whether it came from the table or in a link."""
    when: int
    game: str
    players: int
    options: dict[str, Any]
    seat: int
    name: str
    stars: Annotated[int, Field(ge=1, le=MOST_STARS)]
    note: str
    code: str
    """Of a link to the game."""


def inbox_of(key: Key | None) -> str:
    if key is None:
        raise Refusal(401, "needs.token")
    return key[: links.INBOX_DIGITS]


def to_keep(game: Game, ratings: Iterable[Rating]) -> list[KeptRating]:
    code, names = links.game_link(game, rated=False), names_in(game) or [""] * game.players
    played = to_json(game.options.to_dict()) + links.open_link(code).envelope.tail
    return [
        KeptRating(
            id=f"{hashlib.sha256(played).hexdigest()[:24]}-{seat}",
            when=int(time.time()),
            game=game.definition.name,
            players=game.players,
            options=game.options.to_dict(),
            seat=seat,
            name=names[seat],
            stars=stars,
            note=note,
            code=code,
        )
        for seat, stars, note in ratings
    ]


class Inboxes:
    def __init__(self, store: Store, disk: Allowance) -> None:
        self._store, self._disk = store, disk

    async def post(self, inbox: str, ratings: Iterable[KeptRating], caller: Caller) -> None:
        """A seat's second rating of a game takes the place of its first."""
        for rating in ratings:
            self._disk.spend(caller, _KILOBYTES_EACH)
            await self._store.put_rating(inbox, rating.id, rating.model_dump_json())

    async def read(self, inbox: str) -> list[KeptRating]:
        """The latest first. One that is damaged, or from a newer version, is passed over."""
        found = []
        for text in await self._store.ratings_in(inbox, MOST_LISTED):
            with contextlib.suppress(ValidationError):
                found.append(KeptRating.model_validate_json(text))
        return sorted(found, key=lambda rating: (-rating.when, rating.id))[:MOST_LISTED]

    async def remove(self, inbox: str, rating: str) -> None:
        await self._store.put_rating(inbox, rating, None)
