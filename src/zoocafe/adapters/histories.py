"""A game with its deals as chance moves, each seat's memory of it, and other games it might be."""

import copy
import json
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any, Self

from zoocafe.adapters.picking import PickedGame, pick_names
from zoocafe.engine.definition import GameDefinition
from zoocafe.engine.events import SeenEvent
from zoocafe.engine.options import Options
from zoocafe.engine.picks import FIRST_SYMBOL
from zoocafe.kernel.sets import EMPTY, has, items, members, only, without
from zoocafe.text.messages import IllegalMove, quoted

FIRST = FIRST_SYMBOL
"""A chance move is a card, or FIRST + the seat that starts."""


class History:
    """Chance names the first seat, and deals each round a card at a time, hand after hand.

    A history never changes: an action makes a new one.
    """

    def __init__(self, definition: GameDefinition, players: int, options: Options) -> None:
        self.definition, self.players, self.options = definition, players, options
        self.game: PickedGame | None = None
        self._dealt: tuple[int, ...] = ()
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
        self.game = copy.copy(game)
        self.game.pick(pick)
        seat, picks = game.to_move[0], self._picks
        self._picks = (*picks[:seat], (*picks[seat], pick), *picks[seat + 1 :])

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
        unfinished = [names[pick] for pick in (*self._dealt, *self.game.picks)]
        lines = [f"first {record['first']}", *(" ".join(["hand", *hand]) for hand in hands)]
        return "\n".join([*lines, *record["moves"], ", ".join(unfinished)]).rstrip()

    def retold(self, seat: int, seed: int, is_chance: Callable[[], bool]) -> Iterator[int]:
        """The actions of another history that a seat would remember just as it does this one.

        `is_chance` says whether the actions yielded so far have led to a deal. A deal or someone
        else's move that is under way is left out, since the seat has seen none of it.
        """
        if self.game is None:
            return
        yield FIRST + self.game._table.first
        other, own = self.game.view(seat).sample(seed), iter(self._picks[seat])
        deals = iter(other._deals[: self.game._rounds_begun])

        def next_deal() -> Iterator[int]:
            for hand in next(deals, ()) if is_chance() else ():
                yield from members(hand)

        yield from next_deal()
        for mover, move in other.moves():
            picks = self.game.picks_of(move)
            yield from islice(own, len(picks)) if mover == seat else picks
            yield from next_deal()
        yield from own


@lru_cache(1 << 14)
def _line(game: GameDefinition, heard: SeenEvent) -> str:
    event = game.events[heard[0]].read(heard)
    kind = event.pop("type")
    return " ".join([kind, *(f"{name}={_spelt(value)}" for name, value in event.items())])


def _spelt(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)
