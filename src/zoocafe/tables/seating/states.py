"""The states of a table and of its seats, and the steps between them.

    LOBBY → PREPARING → PLAYING → OVER          after either ending, a rematch is a new table
      ↓                    ↓
    CLOSED             ABANDONED

`seating.py` says who may take each step.
"""

from enum import Enum, StrEnum, auto
from typing import Literal, Self

from pydantic import BaseModel

from zoocafe.bots.registry import read_bot
from zoocafe.formats.record_notes import Cause
from zoocafe.tables.seating.tokens import Key
from zoocafe.tables.wire.refusals import Refusal
from zoocafe.text.folding import fold

STAND_IN = "novice"
"""Moves for someone who is away, idle, out of time or gone, and for a bot that is late."""

Ending = Literal["left", "removed", "moved", "host"]
"""Why a token ended."""


class Stage(StrEnum):
    LOBBY = auto()
    PREPARING = auto()
    PLAYING = auto()
    OVER = auto()
    ABANDONED = auto()
    CLOSED = auto()

    @property
    def ended(self) -> bool:
        return self in (Stage.OVER, Stage.ABANDONED, Stage.CLOSED)


class SeatState(StrEnum):
    OPEN = auto()
    BOT = auto()
    SEATED = auto()
    """A person plays it."""
    INVITED = auto()
    """Its person has yet to come to this rematch, so the turn timer spares them."""
    WARNED = auto()
    """Its person keeps the table waiting, and has been told that a stand-in is coming."""
    COVERED_IDLE = auto()
    """A stand-in plays until the person answers. An open page is no answer."""
    COVERED_AWAY = auto()
    """A stand-in plays until the person is back."""
    LEFT = auto()
    """Its person has gone for good, and a bot finishes the game."""


class Step(Enum):
    ARRIVE = auto()
    """The seat's token is used."""
    ANSWER = auto()
    """Its person moves, votes, or says that they are here."""
    WARN = auto()
    EXPIRE = auto()
    """The warning runs out."""
    COVER = auto()
    """Someone asks for a stand-in while its person is away."""


_S = SeatState
_COVERED = (_S.COVERED_IDLE, _S.COVERED_AWAY)
_STEPS: dict[Step, tuple[tuple[SeatState, ...], SeatState]] = {
    Step.ARRIVE: ((_S.INVITED, _S.COVERED_AWAY), _S.SEATED),
    Step.ANSWER: ((_S.INVITED, _S.WARNED, *_COVERED), _S.SEATED),
    Step.WARN: ((_S.SEATED,), _S.WARNED),
    Step.EXPIRE: ((_S.WARNED,), _S.COVERED_IDLE),
    Step.COVER: ((_S.SEATED, _S.INVITED, _S.WARNED), _S.COVERED_AWAY),
}
"""Each step, with the states that it leads from and the one that it leads to."""


class Seat(BaseModel):
    state: SeatState = SeatState.OPEN
    name: str | None = None
    bot: str | None = None
    key: Key | None = None
    """Of the person who holds it."""
    host: bool = False
    abandon: bool = False
    """Its person has agreed to abandon the game."""

    @classmethod
    def for_person(cls, name: str, key: Key, host: bool) -> Self:
        return cls(state=SeatState.SEATED, name=name, key=key, host=host)

    @classmethod
    def for_occupant(cls, occupant: str, most_playouts: int) -> Self:
        """An open seat, or one for the bot of this name."""
        return cls() if fold(occupant) == "open" else cls.for_bot(occupant, most_playouts)

    @classmethod
    def for_bot(cls, name: str, most_playouts: int) -> Self:
        bot = read_bot(name)
        if bot.playouts > (most := most_playouts // bot.playout_cost):
            raise Refusal(422, "limit.playouts", limit=most)
        return cls(state=SeatState.BOT, bot=fold(name).replace(" ", ""))

    @property
    def open(self) -> bool:
        return self.state is SeatState.OPEN

    @property
    def person(self) -> bool:
        """Whether it is a person's, or was until they left."""
        return self.state not in (SeatState.OPEN, SeatState.BOT)

    @property
    def covered(self) -> bool:
        return self.state in _COVERED

    @property
    def cause(self) -> Cause | None:
        """Why a bot plays for this seat's person, if one does."""
        return "left" if self.state is SeatState.LEFT else "stand_in" if self.covered else None

    def can(self, step: Step) -> bool:
        return self.state in _STEPS[step][0]

    def take(self, step: Step) -> None:
        """A step that doesn't lead from the present state changes nothing."""
        if self.can(step):
            self.state = _STEPS[step][1]

    def vacate(self) -> None:
        self.state, self.bot, self.key = SeatState.LEFT, STAND_IN, None
        self.host = self.abandon = False

    def for_rematch(self) -> "Seat":
        if self.key is None:
            return Seat(state=SeatState.BOT, bot=self.bot)
        return Seat(state=SeatState.INVITED, name=self.name, key=self.key, host=self.host)
