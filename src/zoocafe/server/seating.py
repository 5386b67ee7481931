"""Everything about a table but its moves: who sits where, what they play, and who may change it."""

import hashlib
import secrets
from typing import Any, Literal, NamedTuple, Self

from pydantic import BaseModel

from zoocafe.bots.names import read_bot
from zoocafe.core.game import Game, check_seat
from zoocafe.core.protocol import find_game
from zoocafe.core.text import fold
from zoocafe.server.bodies import Changes, NewTable
from zoocafe.server.refusals import Refusal

MAX_CLAIMS = 8


def new_id() -> str:
    """96 random bits, in letters that survive a chat app's idea of where a link ends."""
    return secrets.token_hex(12)


def new_token() -> str:
    return secrets.token_urlsafe(24)


def hashed(token: str) -> str:
    """What is kept in a token's place. A token is 192 random bits, so a quick hash is enough."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Role(NamedTuple):
    """What a caller is at a table. A spectator has no seat."""

    seat: int | None
    host: bool


class Seat(BaseModel):
    name: str | None = None
    bot: str | None = None
    key: str | None = None
    """The hash of the token of the person who sits here."""
    host: bool = False
    stand_in: bool = False

    @property
    def open(self) -> bool:
        return self.key is None and self.bot is None

    @classmethod
    def for_occupant(cls, occupant: str, most_playouts: int) -> Self:
        """An open seat, or one for the bot of this name."""
        return cls() if fold(occupant) == "open" else cls.for_bot(occupant, most_playouts)

    @classmethod
    def for_bot(cls, name: str, most_playouts: int) -> Self:
        bot = read_bot(name)
        if bot.playouts > (most := most_playouts // bot.playout_cost):
            raise Refusal(422, "limit.playouts", limit=most)
        return cls(bot=fold(name).replace(" ", ""))


class Settings(BaseModel):
    options: dict[str, Any]
    first: int | None
    lobby: bool
    memory: bool
    hints: bool = False
    turn_seconds: int | None


class Claim(BaseModel):
    """A request for a seat whose token was lost."""

    name: str
    key: str
    replaces: str
    """The seat's key when it was claimed. Unlike its number, a lobby's changes don't move it."""
    status: Literal["waiting", "approved", "refused"] = "waiting"


class Seating(BaseModel):
    game: str
    seats: list[Seat]
    settings: Settings
    host_key: str
    lesson: int | None = None
    started: bool = False
    revision: int = 0
    earlier_wins: list[int] | None = None
    rematch: str | None = None
    claims: dict[str, Claim] = {}

    @classmethod
    def requested(cls, asked: NewTable, host_token: str, most_playouts: int) -> Self:
        definition = find_game(asked.game)
        players = definition.check_players(len(asked.seats))
        seats = [Seat.for_occupant(occupant, most_playouts) for occupant in asked.seats]
        # Whoever picks a lesson's number knows its deal, so nobody else may be playing.
        if asked.lesson is not None and (asked.lobby or sum(seat.open for seat in seats) != 1):
            raise Refusal(422, "lesson")
        settings = Settings(
            options=definition.options.read(asked.options).to_dict(),
            first=None if asked.first is None else check_seat(asked.first, players),
            lobby=asked.lobby,
            memory=asked.memory,
            hints=asked.hints,
            turn_seconds=asked.turn_seconds,
        )
        return cls(
            game=definition.name,
            seats=seats,
            settings=settings,
            host_key=hashed(host_token),
            lesson=asked.lesson,
        )

    @classmethod
    def resuming(cls, game: Game, seats: list[Seat]) -> Self:
        """For a game that is already under way. Its one person's seat is the host's."""
        options = game.options.to_dict()
        settings = Settings(
            options=options, first=None, lobby=False, memory=False, turn_seconds=None
        )
        name, nobodys = game.definition.name, hashed(new_token())
        return cls(game=name, seats=seats, settings=settings, host_key=nobodys, started=True)

    @property
    def solo(self) -> bool:
        return sum(seat.bot is None for seat in self.seats) == 1

    @property
    def allows_hints(self) -> bool:
        return self.settings.hints or self.solo

    @property
    def full(self) -> bool:
        return not any(seat.open for seat in self.seats)

    def seat(self, number: int) -> Seat:
        return self.seats[check_seat(number, len(self.seats))]

    def seat_of(self, key: str | None) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if key and seat.key == key), None)

    def host_keys(self) -> set[str]:
        return {self.host_key} | {seat.key for seat in self.seats if seat.host and seat.key}

    def role_of(self, *keys: str | None) -> Role:
        """The role that these tokens give together. A token that opens nothing is refused."""
        seat, host = None, False
        for key in filter(None, keys):
            its_seat = self.seat_of(key)
            if its_seat is not None:
                seat, host = its_seat, host or self.seats[its_seat].host
            elif key == self.host_key:
                host = True
            else:
                raise Refusal(401, "token")
        return Role(seat, host)

    def waiting_claims(self) -> dict[str, int]:
        """The seat that each open claim asks for. A claim lapses when its seat changes hands."""
        waiting = {key: claim for key, claim in self.claims.items() if claim.status == "waiting"}
        seats = {key: self.seat_of(claim.replaces) for key, claim in waiting.items()}
        return {key: seat for key, seat in seats.items() if seat is not None}

    def claims_for(self, role: Role, host_away: bool) -> dict[str, int]:
        """The claims that a caller may settle. Guests may give an absent host's own seat back."""
        deputy = host_away and role.seat is not None
        return {
            claim: seat
            for claim, seat in self.waiting_claims().items()
            if role.host or (deputy and self.seats[seat].host)
        }

    def join(self, name: str, wanted: int | None, token: str, as_host: bool) -> int:
        free = [number for number, seat in enumerate(self.seats) if seat.open]
        if not free:
            raise Refusal(409, "full")
        number = free[0] if wanted is None else wanted
        if not self.seat(number).open:
            raise Refusal(409, "seat_taken")
        self.seats[number] = Seat(name=name, key=hashed(token), host=as_host)
        return number

    def put(self, number: int, seat: Seat) -> None:
        self._check_changeable()
        self.seats[check_seat(number, len(self.seats))] = seat

    def change(self, changes: Changes) -> None:
        self._check_changeable()
        definition, settings = find_game(self.game), self.settings
        if changes.players is not None:
            self._resize(definition.check_players(changes.players))
        given = changes.model_dump(exclude_unset=True, exclude={"players"})
        if "options" in given:
            given["options"] = definition.options.read(changes.options).to_dict()
        if changes.first is not None:
            check_seat(changes.first, len(self.seats))
        self.settings = settings.model_copy(update=given)

    def start(self) -> None:
        if not self.full:
            raise Refusal(409, "seats_open")
        self.started = True

    def claim(self, number: int, name: str, token: str) -> str:
        if (replaces := self.seat(number).key) is None:
            raise Refusal(409, "claim.nobody")
        waiting = self.waiting_claims()
        if len(waiting) >= MAX_CLAIMS:
            raise Refusal(429, "claim.many")
        for settled in [key for key in self.claims if key not in waiting][:-MAX_CLAIMS]:
            del self.claims[settled]
        self.claims[claim := new_id()] = Claim(name=name, key=hashed(token), replaces=replaces)
        return claim

    def status_of(self, claim: str) -> str:
        if claim not in self.claims:
            raise Refusal(404, "claim.unknown")
        status = self.claims[claim].status
        return "refused" if status == "waiting" and claim not in self.waiting_claims() else status

    def settle(self, claim: str, approve: bool) -> None:
        verdict: Literal["approved", "refused"] = "approved" if approve else "refused"
        if (status := self.status_of(claim)) == verdict:
            return
        if status != "waiting":
            raise Refusal(409, "claim.settled")
        if approve:
            self.seats[self.waiting_claims()[claim]].key = self.claims[claim].key
        self.claims[claim].status = verdict

    def again(self, wins: list[int]) -> Self:
        """The same people, bots and settings, for a fresh deal."""
        seats = [seat.model_copy(update={"stand_in": False}) for seat in self.seats]
        same = {"game": self.game, "settings": self.settings, "host_key": self.host_key}
        return self.model_validate(same | {"seats": seats, "earlier_wins": wins, "started": True})

    def _check_changeable(self) -> None:
        if self.started or self.lesson is not None:
            raise Refusal(409, "started")

    def _resize(self, players: int) -> None:
        """Add open seats, or take away open ones and then bots'. Nobody is unseated."""
        first = None if self.settings.first is None else self.seats[self.settings.first]
        self.seats += [Seat() for _ in range(players - len(self.seats))]
        while len(self.seats) > players:
            spare = [(seat.open, n) for n, seat in enumerate(self.seats) if seat.key is None]
            if not spare:
                raise Refusal(409, "too_many_people", players=players)
            del self.seats[max(spare)[1]]
        self.settings.first = next((n for n, seat in enumerate(self.seats) if seat is first), None)
