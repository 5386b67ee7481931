"""A game with its deals as chance moves, each seat's memory of it, and other games it might be."""

import copy
import json
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple, Self

from zoocafe.adapters.picking import PickedGame, pick_names
from zoocafe.engine.definition import GameDefinition, past_move, rewind
from zoocafe.engine.determinization import determinize
from zoocafe.engine.events import SeenEvent
from zoocafe.engine.options import Options
from zoocafe.engine.picks import FIRST_SYMBOL
from zoocafe.engine.state import Public, Secret, State
from zoocafe.kernel.jit import Kernel
from zoocafe.kernel.sets import EMPTY, append, count, has, items, members, only, without
from zoocafe.kernel.streams import Stream
from zoocafe.text.messages import IllegalMove, quoted

FIRST = FIRST_SYMBOL
"""A chance move is a card, or FIRST + the seat that starts."""


class _Round(NamedTuple):
    moves: tuple[int, ...]
    """Each as a row of picks, in the order picked."""
    end: State


class History:
    """Chance names the first seat, and deals each round a card at a time, hand after hand.

    A history never changes: an action makes a new one.
    """

    def __init__(self, definition: GameDefinition, players: int, options: Options) -> None:
        self.definition, self.players, self.options = definition, players, options
        self.game: PickedGame | None = None
        self._dealt: tuple[int, ...] = ()
        self._rounds: tuple[_Round, ...] = ()
        self._moves: tuple[int, ...] = ()
        self._picks: tuple[tuple[int, ...], ...] = ((),) * players

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def chances(self) -> list[int]:
        """What chance may do next, each as likely as the others."""
        if self.game is None:
            return [FIRST + seat for seat in range(self.players)]
        return list(members(without(self.game._table.deck, sum(map(only, self._dealt)))))

    def after(self, action: int) -> Self:
        """The history with one more chance move or pick."""
        game, later = self.game, object.__new__(type(self))
        vars(later).update(vars(self))
        if game is None:
            self._check_chance(action, 0 <= action - FIRST < self.players)
            later.game = PickedGame(self.definition, self.players, self.options, action - FIRST)
        elif game.to_move or game.result:
            later._pick(game, action)
        else:
            later._deal(game, action)
        return later

    def _check_chance(self, action: int, is_possible: bool) -> None:
        if not is_possible:
            raise IllegalMove("adapter.illegal", got=quoted(action), allowed=self.chances())

    def _deal(self, game: PickedGame, card: int) -> None:
        table = game._table
        self._check_chance(card, card >= 0 and has(table.deck, card) and card not in self._dealt)
        self._dealt += (card,)
        size = table.deal_size
        if len(self._dealt) == size * self.players:
            hands = (self._dealt[seat * size :][:size] for seat in range(self.players))
            self.game = copy.copy(game)
            self.game.deal(tuple(sum(map(only, hand)) for hand in hands))
            self._dealt = ()

    def _pick(self, game: PickedGame, pick: int) -> None:
        seats, draft = game.to_move, game.draft
        self.game = game = copy.copy(game)
        game.pick(pick)
        seat, picks = seats[0], self._picks
        self._picks = (*picks[:seat], (*picks[seat], pick), *picks[seat + 1 :])
        if game.draft == EMPTY:
            self._moves += (append(draft, pick),)
            if not game.to_move:
                self._rounds += (_Round(self._moves, game._state),)
                self._moves = ()

    def memory(self, seat: int | None) -> str:
        """All that a seat or a spectator has seen happen, and its own picks in their order."""
        lines = ["spectator" if seat is None else f"seat {seat}"]
        if game := self.game:
            events = game._seen_by(EMPTY if seat is None else only(seat))
            lines += [f"first {game._table.first}", *(_line(self.definition, e) for e in events)]
        return "\n".join(lines + self._picks_line(seat))

    def private_memory(self, seat: int) -> str:
        """What a seat remembers and a spectator doesn't. Each event comes with its number."""
        lines = [f"seat {seat}"]
        if game := self.game:
            both = zip(game._seen_by(only(seat)), game._seen_by(EMPTY), strict=True)
            told = ((number, own) for number, (own, public) in enumerate(both) if own != public)
            lines += [f"{number} {_line(self.definition, own)}" for number, own in told]
        return "\n".join(lines + self._picks_line(seat))

    def _picks_line(self, seat: int | None) -> list[str]:
        if seat is None or not self._picks[seat]:
            return []
        names = pick_names(self.definition)
        return ["picks " + ", ".join(names[pick] for pick in self._picks[seat])]

    def private_sight(self, seat: int) -> str:
        """What only a seat can see now, as JSON."""
        return json.dumps({"seat": seat} | self._secret(seat))

    def sight(self, seat: int | None) -> str:
        """What a seat or a spectator can see now, as JSON."""
        if self.game is None:
            return json.dumps({"seat": seat})
        seen = {"seat": seat} | self.game.view(None).public_dict()
        return json.dumps(seen if seat is None else seen | self._secret(seat))

    def _secret(self, seat: int) -> dict[str, Any]:
        if (game := self.game) is None:
            return {}
        view, names = game.view(seat), pick_names(self.definition)
        mine = self.definition.view_parts.mine(view.table, view.me)
        return {"mine": mine, "picks": [names[pick] for pick in items(game.draft_of(seat))]}

    def __str__(self) -> str:
        """Everything, secrets too."""
        if self.game is None:
            return "undealt"
        record, names = self.game.to_record(), pick_names(self.definition)
        hands = [hand for deal in record["deals"] for hand in deal]
        unfinished = [names[pick] for pick in (*self._dealt, *items(self.game.draft))]
        lines = [f"first {record['first']}", *(" ".join(["hand", *hand]) for hand in hands)]
        return "\n".join([*lines, *record["moves"], ", ".join(unfinished)]).rstrip()

    def retold(
        self, seat: int, stream: Stream, retelling: Callable[[], "History"]
    ) -> Iterator[int]:
        """The actions of another history that a seat would remember just as it does this one.

        `retelling` gives the history of the actions yielded so far. A deal or someone else's
        move that is under way is left out, since the seat has seen none of it.
        """
        if self.game is None:
            return
        yield FIRST + self.game._table.first

        def state() -> State:
            game = retelling().game
            assert game is not None
            return game._state

        under_way = [_Round(self._moves, self.game._state)] if self.game.to_move else []
        for past_round in (*self._rounds, *under_way):
            yield from _retold_round(past_round, seat, stream, state)
        yield from items(self.game.draft_of(seat))


def _retold_round(
    told: _Round, viewer: int, stream: Stream, state: Callable[[], State]
) -> Iterator[int]:
    table = told.end.table
    world, start = type(told.end)(), type(told.end)()
    _sample_round(table, told.end.secrets[viewer], stream, world, start)
    for seat in range(table.players):
        yield from members(start.secrets[seat].hand)
    still_sealed = len(told.moves) - count(table.sealed)
    for index, move in enumerate(told.moves):
        seat = next(members(state().table.to_move))
        if seat == viewer:
            yield from items(move)
        elif index >= still_sealed:
            yield from items(world.secrets[seat].sealed)
        else:  # The world gives hidden moves. Any other was public, and so stays as it was.
            yield from items(_past_move(state(), world, seat) or move)


@Kernel
def _sample_round(table: Public, me: Secret, stream: Stream, world: State, start: State) -> None:
    determinize(table, me, stream, world)
    rewind(start, world)


@Kernel
def _past_move(past: State, world: State, seat: int) -> int:
    return past_move(past, world, seat)


@lru_cache(1 << 14)
def _line(game: GameDefinition, heard: SeenEvent) -> str:
    event = game.events[heard[0]].read(heard)
    kind = event.pop("type")
    return " ".join([kind, *(f"{name}={_spelt(value)}" for name, value in event.items())])


def _spelt(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)
