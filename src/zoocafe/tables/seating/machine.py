"""The state machine of a table: who holds what, and who may change it. It knows no moves.

A method that raises may have half changed its object, so a room calls them on a copy.
"""

from collections.abc import Set
from typing import Any, Literal, NamedTuple, Self

from pydantic import BaseModel

from zoocafe.engine.definition import find_game
from zoocafe.engine.game import Game, check_seat
from zoocafe.engine.options import tidy_keys
from zoocafe.tables.contests import Contest
from zoocafe.tables.seating.claims import Claim, Claims
from zoocafe.tables.seating.states import Ending, Seat, SeatState, Stage, Step
from zoocafe.tables.seating.tokens import Key
from zoocafe.tables.wire.refusals import Refusal
from zoocafe.tables.wire.requests import Changes, NewTable
from zoocafe.text.messages import message

_ENDINGS_KEPT = 16


class Role(NamedTuple):
    """What a caller is at a table. A spectator has no seat."""

    seat: int | None
    host: bool


class Attendance(NamedTuple):
    """Who is at a table just now."""

    connected: Set[Key]
    idle: Set[int]
    """The seats whose people are connected, and have kept the table waiting."""
    host_away: bool


class Settings(BaseModel):
    options: dict[str, Any]
    first: int | None = None
    lobby: bool = False
    memory: bool = False
    hints: bool = False
    turn_seconds: int | None = None
    inbox: str | None = None
    """Where its players' ratings go, if the rules came from a designer's workshop."""


class Seating(BaseModel):
    format: Literal[2] = 2
    game: str
    seats: list[Seat]
    settings: Settings
    stage: Stage = Stage.LOBBY
    host_key: Key | None = None
    """Of the token that the table's maker got. A seat can be the host's too."""
    lesson: int | None = None
    contest: Contest | None = None
    practice: bool = False
    """The game is a lesson or a second try, or has had a move taken back."""
    replaced: bool = False
    """A move was taken back, and the game goes on at the table named in `rematch`."""
    revision: int = 0
    earlier_wins: list[int] | None = None
    rematch: str | None = None
    claims: Claims = Claims()
    ended: dict[Key, Ending] = {}
    """The latest tokens to end, so that their holders can be told why."""

    @classmethod
    def requested(cls, asked: NewTable, host_key: Key, most_playouts: int) -> Self:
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
            inbox=asked.inbox,
        )
        name, lesson = definition.name, asked.lesson
        seating = cls(game=name, seats=seats, settings=settings, host_key=host_key, lesson=lesson)
        seating.practice = lesson is not None
        seating._start_unasked()
        return seating

    @classmethod
    def resuming(cls, game: Game, seats: list[Seat], contest: Contest | None = None) -> Self:
        """For a game that is already dealt: a contest, or else a second try."""
        return cls(
            game=game.definition.name,
            seats=seats,
            settings=Settings(options=game.options.to_dict()),
            stage=Stage.PLAYING,
            contest=contest,
            practice=contest is None,
        )

    # Who is who

    @property
    def solo(self) -> bool:
        return sum(seat.bot is None for seat in self.seats) == 1

    @property
    def allows_hints(self) -> bool:
        return (self.settings.hints or self.solo) and not self.contest

    @property
    def allows_taking_back(self) -> bool:
        return self.solo and not self.contest and self.lesson is None

    @property
    def bots_seed(self) -> int | None:
        """Fixed in a lesson, so that its tips come true, and in a contest, so that it is fair."""
        return self.contest.seed if self.contest else self.lesson

    def seat(self, number: int) -> Seat:
        return self.seats[check_seat(number, len(self.seats))]

    def seat_of(self, key: Key | None) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if key and seat.key == key), None)

    def keys(self) -> set[Key]:
        """Of every live token."""
        return set(filter(None, (self.host_key, *(seat.key for seat in self.seats))))

    def host_keys(self) -> set[Key]:
        return set(filter(None, (self.host_key, *(seat.key for seat in self.seats if seat.host))))

    def role_of(self, key: Key | None, host_key: Key | None = None) -> Role:
        """The role that these tokens give together. A token that opens nothing is refused."""
        if self.stage is Stage.CLOSED:
            raise Refusal(410, "closed")
        seat, host = None, False
        for each in filter(None, (key, host_key)):
            if (its_seat := self.seat_of(each)) is not None:
                seat, host = its_seat, host or self.seats[its_seat].host
            elif each == self.host_key:
                host = True
            elif seat is None or each not in self.ended:  # A former host keeps their seat.
                why = message(f"server.ended.{self.ended.get(each, 'unknown')}")
                raise Refusal(401, "token", why=why)
        return Role(seat, host)

    def member(self, key: Key | None) -> Role:
        role = self.role_of(key)
        if key is None:
            raise Refusal(401, "needs.token")
        return role

    def own_seat(self, key: Key | None) -> int:
        if (seat := self.member(key).seat) is None:
            raise Refusal(403, "needs.seat")
        return seat

    # The lobby

    def join(self, by: Key | None, name: str, wanted: int | None, key: Key) -> int:
        """Seat the holder of `key`, unless they sit here already."""
        as_host = self.role_of(by).host
        if key in self.keys() or key in self.ended:
            return self.own_seat(key)
        free = [number for number, seat in enumerate(self.seats) if seat.open]
        if not free:
            raise Refusal(409, "full")
        number = free[0] if wanted is None else wanted
        if not self.seat(number).open:
            raise Refusal(409, "seat_taken")
        self.seats[number] = Seat.for_person(name, key, as_host)
        self.claims.refuse_for(key)
        self._start_unasked()
        return number

    def put(self, by: Key | None, number: int, seat: Seat) -> None:
        self._need_host(by)
        self._replace(number, seat, "removed")

    def stand_up(self, by: Key | None, number: int) -> None:
        """Unlike `leave`, this leaves the host's own token as it is."""
        if self.own_seat(by) != number:
            raise Refusal(403, "needs.own_seat")
        self._replace(number, Seat(), "left")

    def change(self, by: Key | None, changes: Changes) -> None:
        self._need_host(by)
        self._need_lobby()
        definition = find_game(self.game)
        if changes.players is not None:
            self._resize(definition.check_players(changes.players))
        given = changes.model_dump(exclude_unset=True, exclude={"players", "change_options"})
        options = definition.options.read(given.get("options", self.settings.options)).to_dict()
        if changes.change_options:
            options = definition.options.read(options | tidy_keys(changes.change_options)).to_dict()
        if changes.first is not None:
            check_seat(changes.first, len(self.seats))
        self.settings = self.settings.model_copy(update=given | {"options": options})
        self._start_unasked()

    def start(self, by: Key | None, here: Attendance) -> None:
        if self.member(by).seat is None or not here.host_away:
            self._need_host(by)
        if any(seat.open for seat in self.seats):
            raise Refusal(409, "seats_open")
        if self.stage is Stage.LOBBY:
            self.stage = Stage.PREPARING

    def close(self, by: Key | None) -> None:
        self._need_host(by)
        self._need_lobby()
        self.stage = Stage.CLOSED

    # Ways out

    def leave(self, by: Key | None) -> None:
        """Give up all that a token holds, for good."""
        number, was_host = self.member(by)
        self._end(by, "left")
        if number is not None and self.stage is Stage.LOBBY:
            self.seats[number] = Seat()
        elif number is not None:
            self.seats[number].vacate()
        if was_host and not any(seat.host for seat in self.seats):
            self._end(self.host_key, "left")
        self._find_host()
        self._count_votes()

    def take_over(self, by: Key | None, here: Attendance) -> None:
        if (seat := self.seats[self.own_seat(by)]).host:
            return
        if not here.host_away:
            raise Refusal(409, "host_here")
        self._make_host(seat)

    def vote(self, by: Key | None, agree: bool) -> None:
        """Agree to abandon the game. One refusal ends the proposal."""
        seat = self.seats[self.own_seat(by)]
        if agree and self.stage is Stage.ABANDONED:
            return
        self._need_game()
        seat.take(Step.ANSWER)
        for voter in [seat] if agree else self.seats:
            voter.abandon = agree
        self._count_votes()

    def call_stand_in(self, by: Key | None, number: int, here: Attendance) -> None:
        self.member(by)
        seat = self.seat(number)
        self._need_game()
        if seat.key and seat.key not in here.connected:
            seat.take(Step.COVER)
        elif number in here.idle:
            seat.take(Step.WARN)
        elif seat.state not in (SeatState.WARNED, SeatState.COVERED_IDLE):
            raise Refusal(409, "not_away")
        self._count_votes()

    def expire_warning(self, number: int) -> None:
        self.seats[number].take(Step.EXPIRE)
        self._count_votes()

    def answer(self, by: Key | None, number: int) -> None:
        if self.own_seat(by) != number:
            raise Refusal(403, "needs.own_seat")
        self.seats[number].take(Step.ANSWER)

    # Lost seats

    def claim(self, by: Key | None, number: int, name: str, key: Key) -> str:
        self.role_of(by)
        if (replaces := self.seat(number).key) is None:
            raise Refusal(409, "claim.nobody")
        if key in self.keys() or key in self.ended:
            self.role_of(key)
            raise Refusal(409, "claim.seated")
        return self.claims.add(Claim(name=name, key=key, replaces=replaces, asker=by))

    def withdraw(self, key: Key | None, claim: str) -> None:
        if (found := self.claims.find(claim)).key != key:
            raise Refusal(403, "claim.not_yours")
        if found.status == "approved":
            raise Refusal(409, "claim.settled")
        found.status = "refused"

    def claims_for(self, role: Role, here: Attendance) -> dict[str, int]:
        """The claims that a caller may settle, each with its seat.

        An approval shows a hand, so a guest can't give away the seat of someone who is here.
        """
        deputy = here.host_away and role.seat is not None
        return {
            name: seat
            for name, claim in self.claims.waiting().items()
            if (seat := self.seat_of(claim.replaces)) is not None
            and (
                role.host or role.seat == seat or (deputy and claim.replaces not in here.connected)
            )
        }

    def settle(self, by: Key | None, claim: str, approve: bool, here: Attendance) -> None:
        role, found = self.member(by), self.claims.find(claim)
        if found.status == ("approved" if approve else "refused"):
            return
        if found.status != "waiting":
            raise Refusal(409, "claim.settled")
        if (number := self.claims_for(role, here).get(claim)) is None:
            raise Refusal(403, "needs.host")
        found.status = "approved" if approve else "refused"
        if approve:
            seat = self.seats[number]
            self._end(seat.key, "moved")
            seat.key, seat.abandon = found.key, False
            seat.take(Step.ANSWER)
            if seat.host:
                self._make_host(seat)

    # Rematches

    def again(self, table: str, wins: list[int]) -> Self:
        """The next table of the series, which takes over the claims."""
        following = self.model_copy(deep=True)
        following.seats = [seat.for_rematch() for seat in self.seats]
        following.stage, following.earlier_wins = Stage.PREPARING, wins
        following.lesson, following.contest = None, None
        following.practice, following.revision = False, 0
        self.rematch, self.claims = table, Claims()
        return following

    def take_back(self, table: str) -> Self:
        """Stored moves never change, so the game goes on at the next table of the series."""
        self._need_game()
        if not self.allows_taking_back:
            raise Refusal(403, "take_back.off")
        following = self.model_copy(deep=True)
        following.practice, following.revision = True, 0
        self.stage, self.replaced = Stage.ABANDONED, True
        self.rematch, self.claims = table, Claims()
        return following

    def follow(self, latest: "Seating") -> None:
        """Take on the holders of the series' latest table, so that a token ends at all of them."""
        for seat, later in zip(self.seats, latest.seats, strict=True):
            if seat.key and not later.key:
                seat.vacate()
            seat.key, seat.host = later.key, later.host
        self.host_key, self.ended = latest.host_key, dict(latest.ended)

    def _need_host(self, by: Key | None) -> None:
        if not self.member(by).host:
            raise Refusal(403, "needs.host")

    def _need_lobby(self) -> None:
        if self.stage is not Stage.LOBBY or self.lesson is not None:
            raise Refusal(409, "started")

    def _need_game(self) -> None:
        if self.stage is not Stage.PLAYING:
            raise Refusal(409, "not_playing")

    def _start_unasked(self) -> None:
        """A table that was made without a lobby starts as soon as it is full."""
        full = not any(seat.open for seat in self.seats)
        if self.stage is Stage.LOBBY and full and not self.settings.lobby:
            self.stage = Stage.PREPARING

    def _replace(self, number: int, seat: Seat, why: Ending) -> None:
        self._need_lobby()
        self._end(self.seat(number).key, why)
        self.seats[number] = seat
        self._find_host()
        self._start_unasked()

    def _end(self, key: Key | None, why: Ending) -> None:
        """End a token and its requests. The caller takes it off its seat."""
        if key is None:
            return
        if key == self.host_key:
            self.host_key = None
        self.claims.refuse_for(key)
        self.ended = dict([*self.ended.items(), (key, why)][-_ENDINGS_KEPT:])

    def _make_host(self, host: Seat) -> None:
        self._end(self.host_key, "host")
        for seat in self.seats:
            seat.host = seat is host

    def _find_host(self) -> None:
        """A table always has a host while anyone is at it, and a lobby with nobody closes."""
        if self.host_keys():
            return
        if guest := next((seat for seat in self.seats if seat.key), None):
            guest.host = True
        elif self.stage is Stage.LOBBY:
            self.stage = Stage.CLOSED

    def _count_votes(self) -> None:
        voters = [seat for seat in self.seats if seat.key and not seat.covered]
        if self.stage is Stage.PLAYING and voters and all(seat.abandon for seat in voters):
            self.stage = Stage.ABANDONED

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
