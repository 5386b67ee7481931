"""A game played one pick at a time, since other projects want a small, fixed set of actions."""

import operator
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zoocafe.core.batch import PICKS
from zoocafe.core.game import Deal, Game, check_seat
from zoocafe.core.jit import Kernel
from zoocafe.core.messages import IllegalMove, quoted
from zoocafe.core.picks import NO_PICKS, WORDS, Picks, allows
from zoocafe.core.protocol import GameDefinition, legal_picks, observe
from zoocafe.core.sets import EMPTY, append, items, members
from zoocafe.core.state import Secret, State, Table
from zoocafe.core.structs import Struct


@Kernel
def _legal_picks(table: Table, me: Secret, move: int) -> tuple[int, int]:
    picks = legal_picks(table, me, move)
    return picks.cards, picks.words


@Kernel
def _observe(table: Table, me: Secret, move: int, seen: Struct, scratch: State) -> None:
    observe(table, me, move, seen, scratch)


class PickedGame(Game):
    """The lowest seat that may move picks. A round that has no deal waits for `deal`."""

    _draft = EMPTY
    """The picks of the move under way, which only its seat knows."""
    _open = NO_PICKS

    @classmethod
    def dealt_like(cls, game: Game) -> "PickedGame":
        return cls(game.definition, game.players, game.options, game._table.first, game._deals)

    @property
    def open_picks(self) -> list[int]:
        """In rising order; none between rounds or at the end."""
        return [*members(self._open.cards), *(WORDS + word for word in members(self._open.words))]

    def deal(self, hands: Deal) -> None:
        self._deals.append(hands)
        self._begin_round()

    def pick(self, action: Any) -> None:
        """Add to the move under way, and play it once it is whole. A refusal changes nothing."""
        try:
            pick = operator.index(action)
        except TypeError:
            pick = None
        if pick is None or not 0 <= pick < PICKS or not allows(self._open, pick):
            raise IllegalMove("adapter.illegal", got=quoted(action), allowed=self.open_picks)
        self._draft = append(self._draft, pick)
        self._find_open_picks()
        if self._open == NO_PICKS:
            move, self._draft = self._draft, EMPTY
            self.play_picks(self.to_move[0], move)
            self._find_open_picks()

    def draft_of(self, seat: int) -> int:
        return self._draft if self.to_move[:1] == (seat,) else EMPTY

    def picks_of(self, move: str) -> list[int]:
        return list(items(self.definition.notation.read(str(move)).move))

    def observation(self, seat: int) -> NDArray[np.int8]:
        """Made from the table and the seat's own secret, like a view."""
        me = self._secrets[check_seat(seat, self.players)]
        seen = self.definition.needed_inputs().observation()
        if self._rounds_begun:
            _observe(self._table, me, self.draft_of(seat), seen, self.definition.state())
        return np.frombuffer(bytes(seen), np.int8).copy()

    def mask(self, seat: int) -> NDArray[np.int8]:
        mask = np.zeros(PICKS, np.int8)
        if self.to_move[:1] == (seat,):
            mask[self.open_picks] = 1
        return mask

    def win_shares(self) -> list[float]:
        return [self.result.share(seat) if self.result else 0.0 for seat in range(self.players)]

    def _begin_round(self) -> None:
        if self._rounds_begun < len(self._deals):
            super()._begin_round()
            self._find_open_picks()

    def _find_open_picks(self) -> None:
        self._open = NO_PICKS
        if to_move := self.to_move:
            self._open = Picks(*_legal_picks(self._table, self._secrets[to_move[0]], self._draft))


@cache
def pick_names(game: GameDefinition) -> dict[int, str]:
    """A card's name, or a few words such as `lock panda`, `cafe sakura`, `accept` or `done`."""
    notation = game.notation
    names = dict(notation.cards.names)
    slots = {verb: {*verb.slots, verb.repeated} for verb in notation.verbs.values()}
    for verb, own in slots.items():
        for slot in filter(None, own - {notation.cards}):
            is_shared = sum(slot in others for others in slots.values()) > 1
            label = slot.kind if is_shared else verb.name
            names |= {pick: f"{label} {word}" for pick, word in slot.names.items()}
        names |= dict.fromkeys(verb.closing, "done" if any(own) else verb.name)
    return names
