"""A game played one pick at a time, since other projects want a small, fixed set of actions."""

import operator
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zoocafe.engine.definition import GameDefinition, legal_picks, observe
from zoocafe.engine.game import Deal, Game, check_seat
from zoocafe.engine.picks import FIRST_SYMBOL, NO_PICKS, Picks, allows
from zoocafe.engine.state import Public, Secret, State
from zoocafe.kernel.jit import Kernel
from zoocafe.kernel.sets import EMPTY, NONE, append, items, members
from zoocafe.kernel.structs import Struct
from zoocafe.simulation.batch import PICKS
from zoocafe.text.messages import IllegalMove, quoted


@Kernel
def _legal_picks(table: Public, me: Secret, move: int) -> tuple[int, int]:
    picks = legal_picks(table, me, move)
    return picks.cards, picks.symbols


@Kernel
def _observe(table: Public, me: Secret, move: int, seen: Struct, scratch: State) -> None:
    observe(table, me, move, seen, scratch)


@cache
def _places(game: GameDefinition, version: int) -> NDArray[np.intp]:
    return np.array(game.require_network().places(version))


class PickedGame(Game):
    """The lowest seat that may move picks. A round that has no deal waits for `deal`."""

    _drafted = (0, EMPTY)
    """The number of a move, and its picks so far. Making that move outdates them."""

    @classmethod
    def dealt_like(cls, game: Game) -> "PickedGame":
        return cls(game.definition, game.players, game.options, game._table.first, game._deals)

    @property
    def draft(self) -> int:
        """The picks of the move under way, which only its seat knows."""
        number, picks = self._drafted
        return picks if number == len(self._moves) else EMPTY

    @property
    def open_picks(self) -> list[int]:
        """In rising order; none between rounds or at the end."""
        picks = self._picks_after(self.draft)
        return [*members(picks.cards), *(FIRST_SYMBOL + word for word in members(picks.symbols))]

    def deal(self, hands: Deal) -> None:
        self._advance(self._state.copy(), (*self._deals, hands), self._moves, self._raw_events)

    def pick(self, action: Any) -> None:
        """Add to the move under way, and play it once it is whole. A refusal changes nothing."""
        try:
            pick = operator.index(action)
        except TypeError:
            pick = NONE
        draft = self.draft
        if not 0 <= pick < PICKS or not allows(self._picks_after(draft), pick):
            raise IllegalMove("adapter.illegal", got=quoted(action), allowed=self.open_picks)
        draft = append(draft, pick)
        if self._picks_after(draft) == NO_PICKS:
            self.play_picks(self.to_move[0], draft)
        else:
            self._drafted = len(self._moves), draft

    def draft_of(self, seat: int) -> int:
        return self.draft if self.to_move[:1] == (seat,) else EMPTY

    def picks_of(self, move: str) -> list[int]:
        return list(items(self.definition.notation.read(str(move)).move))

    def observation(self, seat: int, version: int = 1) -> NDArray[np.int8]:
        """Made from the table and the seat's own secret, like a view."""
        me = self._secrets[check_seat(seat, self.players)]
        seen = self.definition.require_network().observation()
        if self._rounds_begun:
            _observe(self._table, me, self.draft_of(seat), seen, self.definition.state())
        return np.frombuffer(bytes(seen), np.int8)[_places(self.definition, version)]

    def mask(self, seat: int) -> NDArray[np.int8]:
        mask = np.zeros(PICKS, np.int8)
        if self.to_move[:1] == (seat,):
            mask[self.open_picks] = 1
        return mask

    def win_shares(self) -> list[float]:
        return [self.result.share(seat) if self.result else 0.0 for seat in range(self.players)]

    def _more_deals(self, state: State) -> tuple[Deal, ...]:
        return ()

    def _picks_after(self, draft: int) -> Picks:
        if to_move := self.to_move:
            return Picks(*_legal_picks(self._table, self._secrets[to_move[0]], draft))
        return NO_PICKS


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
