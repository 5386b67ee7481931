"""A game with its deals as chance moves, each seat's memory of it, and other games it might be."""

import copy
import json
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, Self

from zoocafe.adapters.picking import PickedGame, pick_names
from zoocafe.core.chance import Stream
from zoocafe.core.events import Heard
from zoocafe.core.jit import Kernel
from zoocafe.core.messages import IllegalMove, quoted
from zoocafe.core.options import Options
from zoocafe.core.picks import WORDS
from zoocafe.core.protocol import GameDefinition, past_move, rewind
from zoocafe.core.sets import EMPTY, append, count, has, items, members, only, without
from zoocafe.core.state import Secret, State, Table
from zoocafe.core.worlds import imagine

FIRST = WORDS
"""A chance move is a card, or FIRST + the seat that starts."""


class _Round(NamedTuple):
    moves: tuple[int, ...]
    """Each as a row of picks, in the order picked."""
    end: State


class History:
    """Chance names the first seat, and deals each round a card at a time, hand after hand."""

    def __init__(self, definition: GameDefinition, players: int, options: Options) -> None:
        self.definition, self.players, self.options = definition, players, options
        self.game: PickedGame | None = None
        self._dealt: tuple[int, ...] = ()
        self._rounds: tuple[_Round, ...] = ()
        self._moves: tuple[int, ...] = ()
        self._picks: list[tuple[int, ...]] = [()] * players

    def __deepcopy__(self, memo: object) -> Self:
        twin = copy.copy(self)
        twin.game, twin._picks = copy.copy(self.game), list(self._picks)
        return twin

    def chances(self) -> list[int]:
        """What chance may do next, each as likely as the others."""
        if self.game is None:
            return [FIRST + seat for seat in range(self.players)]
        return list(members(without(self.game._table.deck, sum(map(only, self._dealt)))))

    def add(self, action: int) -> None:
        """The next chance move or pick. A refusal changes nothing."""
        game = self.game
        if game is None:
            self._check_chance(action, 0 <= action - FIRST < self.players)
            self.game = PickedGame(self.definition, self.players, self.options, action - FIRST)
        elif game.to_move or game.result:
            self._pick(game, action)
        else:
            self._deal(game, action)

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
            game.deal(tuple(sum(map(only, hand)) for hand in hands))
            self._dealt = ()

    def _pick(self, game: PickedGame, pick: int) -> None:
        seats, draft = game.to_move, game._draft
        game.pick(pick)
        self._picks[seats[0]] += (pick,)
        if game._draft == EMPTY:
            self._moves += (append(draft, pick),)
            if not game.to_move:
                self._rounds += (_Round(self._moves, game._state.copy()),)
                self._moves = ()

    def memory(self, seat: int | None) -> str:
        """All that a seat or a spectator has seen happen, and its own picks in their order."""
        lines = ["spectator" if seat is None else f"seat {seat}"]
        if game := self.game:
            events = game._heard_by(EMPTY if seat is None else only(seat))
            lines += [f"first {game._table.first}", *(_line(self.definition, e) for e in events)]
        if seat is not None and self._picks[seat]:
            names = pick_names(self.definition)
            lines.append("picks " + ", ".join(names[pick] for pick in self._picks[seat]))
        return "\n".join(lines)

    def sight(self, seat: int | None) -> str:
        """What a seat or a spectator can see now, as JSON."""
        if self.game is None:
            return json.dumps({"seat": seat})
        view = self.game.view(seat)
        seen = {"seat": seat} | view.public_dict()
        if view.me is not None:
            names, draft = pick_names(self.definition), self.game.draft_of(view.me.seat)
            seen["mine"] = self.definition.portrait.mine(view.table, view.me)
            seen["picks"] = [names[pick] for pick in items(draft)]
        return json.dumps(seen)

    def __str__(self) -> str:
        """Everything, secrets too."""
        if self.game is None:
            return "undealt"
        record, names = self.game.to_record(), pick_names(self.definition)
        hands = [hand for deal in record["deals"] for hand in deal]
        unfinished = [names[pick] for pick in (*self._dealt, *items(self.game._draft))]
        lines = [f"first {record['first']}", *(" ".join(["hand", *hand]) for hand in hands)]
        return "\n".join([*lines, *record["moves"], ", ".join(unfinished)]).rstrip()

    def retold(self, seat: int, stream: Stream, retelling: "History") -> Iterator[int]:
        """The actions of another history that a seat would remember just as it does this one.

        Each must be added to `retelling` before the next is asked for. A deal or someone else's
        move that is under way is left out, since the seat has seen none of it.
        """
        if self.game is None:
            return
        yield FIRST + self.game._table.first
        assert retelling.game is not None
        under_way = [_Round(self._moves, self.game._state)] if self.game.to_move else []
        for past_round in (*self._rounds, *under_way):
            yield from _retold_round(past_round, seat, stream, retelling.game._state)
        yield from items(self.game.draft_of(seat))


def _retold_round(told: _Round, viewer: int, stream: Stream, state: State) -> Iterator[int]:
    table = told.end.table
    world, start = type(state)(), type(state)()
    _imagine_round(table, told.end.secrets[viewer], stream, world, start)
    for seat in range(table.players):
        yield from members(start.secrets[seat].hand)
    still_sealed = len(told.moves) - count(table.sealed)
    for index, move in enumerate(told.moves):
        seat = next(members(state.table.to_move))
        if seat == viewer:
            yield from items(move)
        elif index >= still_sealed:
            yield from items(world.secrets[seat].sealed)
        else:  # A move that the world can't tell was made in everyone's sight.
            yield from items(_past_move(state, world, seat) or move)


@Kernel
def _imagine_round(table: Table, me: Secret, stream: Stream, world: State, start: State) -> None:
    imagine(table, me, stream, world)
    rewind(start, world)


@Kernel
def _past_move(past: State, world: State, seat: int) -> int:
    return past_move(past, world, seat)


@lru_cache(1 << 14)
def _line(game: GameDefinition, heard: Heard) -> str:
    event = game.events[heard[0]].read(heard)
    kind = event.pop("type")
    return " ".join([kind, *(f"{name}={_spelt(value)}" for name, value in event.items())])


def _spelt(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)
