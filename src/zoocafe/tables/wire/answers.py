"""What callers are told. docs/http.md says what each key means."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict  # Pydantic can't read Python 3.11's own.

from zoocafe.formats.record_notes import Cause

Data = dict[str, Any]
Status = Literal["lobby", "preparing", "playing", "over", "abandoned"]


class Message(TypedDict):
    key: str
    values: Data
    game: NotRequired[str]


class Refused(TypedDict):
    reason: str
    message: Message


class View(TypedDict):
    game: str
    players: int
    options: Data
    first: int
    seat: int | None
    phase: str
    to_move: list[int]
    sealed: list[int]
    scores: list[int]
    winners: list[int] | None
    table: Data
    mine: Data | None
    open: NotRequired[list[Data]]
    prompt: Message
    refusals: dict[str, Message]
    previews: Data
    event_count: int
    events: list[Data]


class Seat(TypedDict):
    name: str | None
    bot: str | None
    open: bool
    host: bool
    connected: bool
    stand_in: bool
    left: bool
    idle: bool
    warning: int | None
    abandon: bool


class TableSettings(TypedDict):
    options: Data
    first: int | None
    lobby: bool
    memory: bool
    hints: bool
    turn_seconds: int | None
    inbox: str | None


Result = TypedDict("Result", {"scores": list[int], "winners": list[int]})
Autoplayed = TypedDict("Autoplayed", {"move": int, "seat": int, "cause": Cause, "event": int})
Untrained = TypedDict("Untrained", {"bot": str, "message": Message})
Claim = TypedDict("Claim", {"claim": str, "seat": int, "name": str})
Rival = TypedDict("Rival", {"name": str, "seat": int, "score": int, "practice": bool})


class CommonPart(TypedDict):
    table: str
    version: int
    game: str
    status: Status
    seats: list[Seat]
    settings: TableSettings
    hints: bool
    untrained: list[Untrained]
    host_away: bool
    seconds_left: int | None
    spectators: int
    tally: list[int]
    rematch: str | None
    result: Result | None
    autoplayed: list[Autoplayed]
    practice: bool
    take_back: bool
    replaced_by: str | None
    day: str | None
    rival: Rival | None


class OwnPart(TypedDict):
    legal_moves: list[str]
    decision: int | None
    seat: int | None
    host: bool
    claims: list[Claim]


class TableDocument(CommonPart, OwnPart):
    view: View | None


class TablePush(TableDocument):
    type: Literal["table"]


class RefusalPush(Refused):
    type: Literal["refused"]
    status: int


ReactionPush = TypedDict(
    "ReactionPush", {"type": Literal["reaction"], "seat": int, "reaction": str}
)
HintPush = TypedDict("HintPush", {"type": Literal["hint"], "seat": int})
Pong = TypedDict("Pong", {"type": Literal["pong"]})
Push = TablePush | ReactionPush | HintPush | Pong | RefusalPush
"""What a table's socket sends."""

Made = TypedDict("Made", {"table": str, "host_token": str})
Joined = TypedDict("Joined", {"seat": int, "token": str})
Moved = TypedDict("Moved", {"decision": int | None})
Rematch = TypedDict("Rematch", {"table": str})
Claimed = TypedDict("Claimed", {"claim": str, "token": str})
ClaimStatus = TypedDict("ClaimStatus", {"status": Literal["waiting", "approved", "refused"]})
Seated = TypedDict("Seated", {"table": str, "seat": int, "token": str})
Words = TypedDict("Words", {"common": dict[str, str], "games": dict[str, dict[str, str]]})
QrCode = TypedDict("QrCode", {"size": int, "path": str})
Offers = TypedDict("Offers", {"lab": bool, "learn": bool, "print": list[str]})
Rules = TypedDict("Rules", {"game": str, "options": Data})
LabStarted = TypedDict("LabStarted", {"run": str})
LinkMade = TypedDict("LinkMade", {"code": str})


class Rating(TypedDict):
    seat: int
    name: str
    stars: int
    note: str


class KeptRating(Rating, Rules):
    format: int
    id: str
    when: int
    players: int
    code: str


Inbox = TypedDict("Inbox", {"inbox": str})
Ratings = TypedDict("Ratings", {"ratings": list[KeptRating]})


class Carried(Rules):
    kind: str
    inbox: NotRequired[str]
    ratings: NotRequired[list[Rating]]
    record: NotRequired[Data]
    rival: NotRequired[Rival]
    bots: NotRequired[list[str | None]]


class GameOffer(TypedDict):
    players: list[int]
    options: Data
    defaults: Data
    named: dict[str, Data]


class Catalogue(TypedDict):
    games: dict[str, GameOffer]
    bots: list[str]
    levels: list[str]
    ready: bool
    invite_base: str | None


class Replay(TypedDict):
    game: str
    names: list[str] | None
    bots: list[str | None]
    autoplayed: list[Autoplayed]
    frames: list[View]


class Advice(TypedDict):
    move: str
    chance: float
    close: bool
    reason: str
    words: Message
    reasons: list[Message]


class Explanation(TypedDict):
    better: str
    worse: str
    sentences: list[Message]
    precision: Message
    marks: list[str]


class Explained(TypedDict):
    why: str | None
    explanation: Explanation | None


class Lesson(TypedDict):
    theme: str
    cost: float
    count: int
    text: str
    sentences: list[Message]


class Decision(Explained):
    number: int
    moment: Message
    grade: str
    cost: float
    noise: float
    played: Advice
    best: Advice
    theme: str | None


class Review(TypedDict):
    format: int
    game: str
    seat: int
    general: bool
    outcome: float | None
    decisions: list[Decision]
    costliest: list[int]
    autoplayed: list[int]
    lesson: Lesson | None


class Hint(Explained):
    decision: int
    general: bool
    moves: list[Advice]


ReviewState = TypedDict(
    "ReviewState", {"review": str, "progress": float | None, "result": Review | None}
)


Listed = TypedDict("Listed", {"id": str, "theme": str, "difficulty": str})
Puzzles = TypedDict("Puzzles", {"themes": list[str], "puzzles": list[Listed]})


class Puzzle(Listed):
    moment: Message
    view: View
    legal_moves: list[str]
    facts: list[Message]
    unseen: list[str]


class Verdict(Explained):
    right: bool
    played: Advice
    best: list[Advice]
    tempting: Advice


class PadScores(TypedDict):
    deck: dict[str, int]
    events: list[Data]


class Headline(TypedDict):
    measure: str
    value: float
    flagged: bool
    label: dict[str, str]
    text: dict[str, str]
    range: dict[str, str]


class LabRun(TypedDict):
    run: str
    request: Data
    status: Literal["running", "done", "stopped", "failed"]
    stage: NotRequired[str]
    done: NotRequired[int]
    total: NotRequired[int]
    figures: NotRequired[list[Headline]]
    reason: NotRequired[str]
    message: NotRequired[Message]
