"""One game from start to finish: the Python object that checks input for the compiled rules."""

import copy
import dataclasses
import operator
import random
import struct
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple, Self

from zoocafe.engine.aliases import Cards, Move, Pick, Seat, Seats
from zoocafe.engine.definition import GameDefinition, find_game, legal_picks
from zoocafe.engine.events import RoundEnd, SeenEvent, seats
from zoocafe.engine.moves import begin_round, draw_first, needs_deal, shuffle_round, try_move
from zoocafe.engine.notation import ParsedMove
from zoocafe.engine.options import Options
from zoocafe.engine.picks import PICKS, allows
from zoocafe.engine.state import EVENT_VALUES, MAX_SEATS, Public, Secret, State
from zoocafe.engine.stepping import Stepper, check_pick
from zoocafe.engine.view import View, moves_of
from zoocafe.kernel.jit import Kernel
from zoocafe.kernel.scalars import plain
from zoocafe.kernel.sets import EMPTY, NONE, append, below, has, items, members, only
from zoocafe.kernel.streams import Stream, key_of
from zoocafe.text.messages import IllegalMove, Message, Problem, message, quoted

RECORD_FORMAT = 1
Deal = tuple[Cards, ...]
"""Each seat's hand."""

_RAW_EVENT = struct.Struct(f"{EVENT_VALUES + 3}q")
_SEAT_TUPLES = [tuple(members(group)) for group in range(only(MAX_SEATS))]
_ALL_SEATS = below(MAX_SEATS)
_draw_first = Kernel(draw_first)


class Result(NamedTuple):
    scores: tuple[int, ...]
    winners: tuple[int, ...]

    def share(self, seat: Seat) -> float:
        """A seat's share of the win."""
        return (seat in self.winners) / len(self.winners)


class _Snapshot(NamedTuple):
    """A game at one moment. It is replaced whole and never changed, so an interruption leaves the
    game before a move or after it, and copies can share it.
    """

    state: State
    deals: tuple[Deal, ...]
    moves: tuple[tuple[Seat, str], ...] = ()
    raw_events: bytes = b""
    draft: Move = EMPTY
    rounds_begun: int = 0
    round_ends: tuple[dict[Seat | None, RoundEnd], ...] = ()
    """For each round before the latest, by viewer."""


class Game:
    """A game in progress or finished. Get one from `zoocafe.new` or `zoocafe.load`."""

    _snapshot: _Snapshot
    _stepper: Stepper | None
    """Holds any picks that were made since the snapshot. `_now` takes them in."""

    def __init__(
        self,
        definition: GameDefinition,
        players: int,
        options: Options,
        first: Seat,
        deals: Iterable[Deal] = (),
    ) -> None:
        self.definition = definition
        self.players = players
        self.notes: dict[str, Any] = {}
        """Further keys of the record, such as names or a date."""
        self.options = options
        self._seen: dict[int, tuple[SeenEvent, ...]] = {}
        state = definition.new_state(players, options, first)
        state.news.wanted = True
        self._advance(_Snapshot(state, tuple(deals)))

    @property
    def _now(self) -> _Snapshot:
        if self._stepper:
            self._catch_up(self._stepper)
        return self._snapshot

    @property
    def _state(self) -> State:
        return self._now.state

    @property
    def _table(self) -> Public:
        return self._now.state.table

    @property
    def _secrets(self) -> Sequence[Secret]:
        return self._now.state.secrets

    @property
    def _deals(self) -> tuple[Deal, ...]:
        return self._now.deals

    @property
    def _rounds_begun(self) -> int:
        return self._now.rounds_begun

    @property
    def to_move(self) -> tuple[int, ...]:
        """The seats that may move now: several in a sealed step, none at the end."""
        table = (self._stepper or self._snapshot).state.table
        return _SEAT_TUPLES[(self._table if needs_deal(table) else table).to_move]

    @property
    def move_count(self) -> int:
        return len(self._now.moves)

    @property
    def result(self) -> Result | None:
        table = (self._stepper or self._snapshot).state.table
        if not table.winners:
            return None
        return Result(tuple(table.scores[: self.players]), _SEAT_TUPLES[table.winners])

    def legal_moves(self, seat: Seat) -> list[str]:
        """Every whole move that a seat may make now, in the rules' notation."""
        me = self._secrets[check_seat(seat, self.players)]
        moves = moves_of(self.definition, self._table, me)
        return self.definition.notation.spell_all(self._table.phase, moves)

    def play(self, seat: Seat, move: str) -> None:
        """Make a move. An illegal one raises `IllegalMove` and changes nothing."""
        seat = check_seat(seat, self.players)
        written = self.definition.notation.read(str(move))
        now = self._now
        state = now.state.copy()
        if try_move(state, seat, int(written.verb.phase), written.move) < 0:
            objection = self._why_illegal(seat, written)
            raise IllegalMove(dataclasses.replace(objection, game=self.definition.name))
        moves, raw_events = (*now.moves, (seat, written.text)), now.raw_events + _news_of(state)
        self._advance(_Snapshot(state, now.deals, moves, raw_events, EMPTY, *now[5:]))

    def play_picks(self, seat: Seat, move: Move) -> None:
        """As `play`, for a move that is a row of picks."""
        self.play(seat, self.definition.notation.spell(self._table.phase, move))

    @property
    def picks(self) -> tuple[Pick, ...]:
        """The move that `pick` has half made. No view or record holds it, and `play` drops it."""
        return tuple(items(self._draft))

    @property
    def _draft(self) -> Move:
        return (self._stepper or self._snapshot).draft

    def legal_picks(self) -> list[Pick]:
        """What `pick` takes now, in rising order. There are none at the end."""
        stepper = self._stepper
        if not (stepper and stepper.listed[0]):
            if not self.to_move:
                return []
            now = self._now
            stepper = Stepper(now.state, now.draft, self.definition.notation)
            stepper.begin()
            self._stepper = stepper
        listed = stepper.listed
        return [*listed[1 : listed[0]]]

    def pick(self, pick: Pick) -> None:
        """Add to the move of the first seat in `to_move`, and make that move once it is whole."""
        stepper = self._stepper
        if not (stepper and type(pick) is int and 0 <= pick < PICKS and stepper.add_pick(pick)):
            Game.pick(self, check_pick(pick, self.legal_picks()))

    def view(self, seat: Seat | None) -> View:
        """What a seat knows; for None, what a spectator knows."""
        seat = None if seat is None else check_seat(seat, self.players)
        me = None if seat is None else self._secrets[seat]
        seen = self._seen_by(EMPTY if seat is None else only(seat))
        earlier = [by_viewer[seat] for by_viewer in self._now.round_ends]
        return View(self.definition, self.options, self._table, me, seen, earlier)

    def open_view(self, since: int = 0) -> dict[str, Any]:
        """A spectator's `to_dict()` with every secret told, and each seat's `mine` in `open`.

        It shows as much as the record does, so it is for replays only.
        """
        view = View(self.definition, self.options, self._table, None, self._seen_by(_ALL_SEATS))
        mine = self.definition.view_parts.mine
        hands = [mine(self._table, me) for me in self._secrets[: self.players]]
        return view.to_dict(since) | {"open": hands}

    def to_record(self) -> dict[str, Any]:
        """The whole game as plain data. It shows every hand, and any later deals."""
        names = self.definition.notation.cards.names
        record: dict[str, Any] = {
            "format": RECORD_FORMAT,
            "game": self.definition.name,
            "players": self.players,
            "options": self.options.to_dict(),
            "first": self._table.first,
            "deals": [[[names[c] for c in members(hand)] for hand in deal] for deal in self._deals],
            "moves": [f"{seat} {text}" for seat, text in self._now.moves],
        }
        if result := self.result:
            record["result"] = {"scores": list(result.scores), "winners": list(result.winners)}
        notes = {key: value for key, value in self.notes.items() if key not in record}
        return record | copy.deepcopy(notes)

    def restarted(self) -> Self:
        """The same game before its first move."""
        game = type(self)(
            self.definition, self.players, self.options, self._table.first, self._deals
        )
        game.notes = copy.deepcopy(self.notes)
        return game

    def moves(self) -> list[tuple[Seat, str]]:
        """Each move so far, with its seat. Like the record, this shows sealed moves."""
        return list(self._now.moves)

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        notes = copy.deepcopy(self.notes) if self.notes else {}
        vars(twin).update(self.__getstate__(), notes=notes, _seen=self._seen.copy())
        return twin

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_snapshot": self._now, "_stepper": None, "_seen": {}}

    def __repr__(self) -> str:
        return f"<Game of {self.definition.name} for {self.players}, {self.move_count} moves in>"

    def _advance(self, now: _Snapshot) -> None:
        """Take on a snapshot whose state is new, having begun its next round if one is due."""
        state, deals, moves, raw_events, _, begun, ends = now
        if needs_deal(state.table):
            deals = deals if begun < len(deals) else deals + self._more_deals(state)
            if begun < len(deals):
                ends += (_round_end(state, len(raw_events) // _RAW_EVENT.size),) if begun else ()
                state = state.copy()  # If this is interrupted, a stepper's own must be as it was.
                for me, hand in zip(state.secrets[: self.players], deals[begun], strict=True):
                    me.hand = hand
                begin_round(state)
                raw_events += _news_of(state)
                now = _Snapshot(state, deals, moves, raw_events, EMPTY, begun + 1, ends)
        vars(self).update(_snapshot=now, _stepper=None)

    def _catch_up(self, stepper: Stepper) -> None:
        was = self._snapshot
        moves, raw_events = (*was.moves, *stepper.moves()), was.raw_events + stepper.raw_events()
        self._advance(
            _Snapshot(stepper.state, was.deals, moves, raw_events, stepper.draft, *was[5:])
        )

    def _replay(self, seats: Sequence[Seat], moves: Sequence[Move]) -> None:
        """Make many legal moves of one round, far more quickly than `play` would."""
        while moves:
            stepper = Stepper(self._state, EMPTY, self.definition.notation)
            made = stepper.replay(seats, moves)
            self._catch_up(stepper)
            seats, moves = seats[made:], moves[made:]

    def _more_deals(self, state: State) -> tuple[Deal, ...]:
        """What to deal when the game's own deals have run out."""
        return (_deal_by_system(state),)

    def _seen_by(self, viewers: Seats) -> tuple[SeenEvent, ...]:
        known, fresh = self._seen.get(viewers, ()), []
        unread = self._now.raw_events[len(known) * _RAW_EVENT.size :]
        for event, *values, insiders, secret in _RAW_EVENT.iter_unpack(unread):
            public = values[: len(self.definition.events[event].fields)]
            fresh.append((event, *public, secret) if insiders & viewers else (event, *public))
        seen = self._seen[viewers] = known + tuple(fresh)
        return seen

    def _why_illegal(self, seat: Seat, written: ParsedMove) -> Message:
        """The rule that a refused move breaks."""
        table, me = self._table, self._secrets[seat]
        if table.winners:
            return message("illegal.over")
        if has(table.sealed, seat):
            return message("illegal.sealed")
        if not has(table.to_move, seat):
            return message("illegal.turn", seats=seats(table.to_move))
        if written.verb.phase != table.phase:
            examples = [verb.example for verb in self.definition.notation.verbs_in(table.phase)]
            return message("illegal.phase", verb=written.verb.name, examples=examples)
        so_far = EMPTY
        for pick in items(written.move):
            if not allows(legal_picks(table, me, so_far), pick):
                card = self.definition.notation.cards.names.get(pick)
                if card and pick in items(so_far):
                    return message("illegal.twice", card=card)
                if card and not has(me.hand, pick):
                    return message("illegal.not_held", card=card)
                return self.definition.why_illegal(table, me, so_far, pick)
            so_far = append(so_far, pick)
        return self.definition.why_illegal(table, me, so_far, NONE)


def _news_of(state: State) -> bytes:
    """The events of the latest move or deal."""
    news = state.news
    return bytes(news.events)[: news.count * _RAW_EVENT.size]


def _round_end(state: State, event_count: int) -> dict[Seat | None, RoundEnd]:
    table = state.table.copy()
    secrets = {None: None} | {me.seat: me.copy() for me in state.secrets[: table.players]}
    return {viewer: RoundEnd(event_count, table, me) for viewer, me in secrets.items()}


def hands_in(state: State) -> Deal:
    return tuple([me.hand for me in state.secrets[: state.table.players]])


def check_seat(seat: Any, players: int) -> Seat:
    if type(seat) is not int and not isinstance(seat, bool):
        with suppress(TypeError):
            seat = operator.index(seat)
    if type(seat) is not int or not 0 <= seat < players:
        raise Problem("bad.seat", got=quoted(repr(seat)), last=players - 1)
    return seat


def _deal_by_system(state: State) -> Deal:
    """A deal from the operating system's randomness, so that no hand reveals the others."""
    table = state.table
    cards = list(members(table.deck))
    random.SystemRandom().shuffle(cards)
    hands = (cards[seat * table.deal_size :][: table.deal_size] for seat in range(table.players))
    return tuple(sum(map(only, hand)) for hand in hands)


def keyed_game(
    definition: GameDefinition, players: int, options: Options, key: int, first: int | None = None
) -> Game:
    """The game that compiled code deals from this key."""
    state, stream = definition.new_state(players, options), Stream()
    deals: list[Deal] = []
    for round_number in range(definition.most_deals(options)):
        shuffle_round(state, key, round_number, stream)
        deals.append(hands_in(state))
    first = _draw_first(state.table, key, stream) if first is None else first
    return Game(definition, players, options, first, deals)


def _read_options(kind: type[Options], given: Any) -> Options:
    """Checking options takes a third as long as dealing, so plain ones are checked only once."""
    if type(given) is dict and all(
        type(name) is str and type(value) in (int, str, bool) for name, value in given.items()
    ):
        return _read_plain_options(kind, **given)
    return kind.read(plain(given))


@lru_cache(64, typed=True)
def _read_plain_options(kind: type[Options], /, **given: int | str) -> Options:
    return kind.read(given)


def new(
    game: str,
    players: int = 4,
    seed: int | None = None,
    options: dict[str, Any] | str | None = None,
    first: int | None = None,
) -> Game:
    """Deal a game. Without a seed, the operating system's randomness deals it."""
    definition = find_game(game)
    players = definition.check_players(players)
    checked = _read_options(definition.options, {} if options is None else options)
    first = None if first is None else check_seat(first, players)
    if seed is not None:
        return keyed_game(definition, players, checked, key_of(seed, "deals"), first)
    state = definition.new_state(players, checked)
    deals: Sequence[Deal] = [_deal_by_system(state) for _ in range(definition.most_deals(checked))]
    first = random.SystemRandom().randrange(players) if first is None else first
    return Game(definition, players, checked, first, deals)
