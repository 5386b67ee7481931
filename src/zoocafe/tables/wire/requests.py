"""What callers may send, read strictly and refused with the name of the key at fault."""

import unicodedata
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from zoocafe.formats.links import INBOX
from zoocafe.formats.record_notes import MAX_NAME, MAX_NOTE, MOST_STARS, tidy_note, visible
from zoocafe.tables.wire.refusals import Refusal
from zoocafe.text.folding import suggestion
from zoocafe.text.messages import CONTROLS, Problem, quoted

MAX_TURN_SECONDS = 3_600
MAX_QR_BYTES = 500
FEWEST_LAB_DEALS, MOST_LAB_DEALS = 20, 100_000


def _tidy_name(name: str) -> str:
    if CONTROLS.search(name := name.strip()):
        raise Problem("server.name.controls")
    name = " ".join(filter(None, unicodedata.normalize("NFC", visible(name)).split(" ")))
    if len(name) > MAX_NAME:
        raise Problem("server.name.long", limit=MAX_NAME)
    return name


def _check_note(note: str) -> str:
    if len(note := tidy_note(note)) > MAX_NOTE:
        raise Problem("server.rating.long", limit=MAX_NOTE)
    return note


Name = Annotated[str, AfterValidator(_tidy_name)]
Inbox = Annotated[str, Field(pattern=INBOX.pattern)]
OwnToken = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{32,128}$")]
"""A token that the caller makes, so that a request which is sent twice counts once."""
RunNumber = Annotated[int, Field(ge=1, le=10**6)]
TurnSeconds = Annotated[int, Field(ge=1, le=MAX_TURN_SECONDS)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    @classmethod
    def read(cls, data: bytes | str) -> Self:
        try:
            return cls.model_validate_json(data or "{}")
        except ValidationError as error:
            details = error.errors()[0]
        key = quoted(".".join(map(str, details["loc"])))
        if not details["loc"]:
            raise Refusal(400, "body.json", why=details["msg"])
        if details["type"] == "extra_forbidden":
            raise Refusal(422, "body.key", got=key, hint=suggestion(key, cls.model_fields))
        if isinstance(problem := details.get("ctx", {}).get("error"), Problem):
            raise problem
        raise Refusal(422, "body.value", key=key, why=details["msg"])


class Answer(Body):
    """To a puzzle."""

    move: str


class Choices(Body):
    """What a host chooses on making a table, and may change in its lobby."""

    options: dict[str, Any] | None = None
    first: int | None = None
    memory: bool = False
    hints: bool = False
    turn_seconds: TurnSeconds | None = None


class NewTable(Choices):
    game: str
    seats: list[str]
    lobby: bool = False
    lesson: Annotated[int, Field(ge=0, le=2**53)] | None = None
    inbox: Inbox | None = None


class Changes(Choices):
    players: int | None = None
    change_options: dict[str, Any] | None = None
    """Only the options that change, where `options` replaces them all."""


class Join(Body):
    name: Name
    seat: int | None = None
    token: OwnToken | None = None


class Occupant(Body):
    occupant: str


class Move(Body):
    move: str
    decision: int | None


class NewClaim(Body):
    seat: int
    name: Name
    token: OwnToken | None = None


class Approval(Body):
    approve: bool


class Vote(Body):
    agree: bool


class Reaction(Body):
    reaction: Literal["hello", "nice", "wow", "oops", "thinking", "thanks"]


class QrText(Body):
    text: str


class NewRating(Body):
    stars: Annotated[int, Field(ge=1, le=MOST_STARS)]
    note: Annotated[str, AfterValidator(_check_note)] = ""


class RulesToLink(Body):
    game: str
    options: dict[str, Any] | None = None
    inbox: Inbox | None = None


class LinkCode(Body):
    code: str


class Player(Body):
    name: Name = ""


class Challenge(LinkCode, Player):
    pass


class NewLabRun(Body):
    game: str
    players: int
    options: dict[str, Any] | None = None
    against: dict[str, Any] | None = None
    games: Annotated[int, Field(ge=FEWEST_LAB_DEALS, le=MOST_LAB_DEALS)] | None = None
    learn: bool = False
    sweep: Annotated[str, Field(max_length=100)] | None = None
    number: RunNumber | None = None
    """What the workshop calls this run, for the report to name its sides by."""
    against_number: RunNumber | None = None


CardCounts = dict[str, Annotated[int, Field(ge=0, le=99)]]


class PadRound(Body):
    ex: CardCounts
    zoos: list[CardCounts]
    locks: list[int] = []


class ScorePad(Body):
    players: int
    first: int = 0
    options: dict[str, Any] | None = None
    rounds: list[PadRound] = []


class Hello(Body):
    token: str | None = None
    host_token: str | None = None


class Ping(Body):
    type: Literal["ping"]
