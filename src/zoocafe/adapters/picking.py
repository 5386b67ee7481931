"""A game as other projects want it: with actions for picks, and deals that may come later."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zoocafe.engine.definition import GameDefinition
from zoocafe.engine.game import Deal, Game, check_seat
from zoocafe.engine.observing import mask_of, observation_of
from zoocafe.engine.state import State
from zoocafe.engine.stepping import check_pick
from zoocafe.kernel.sets import EMPTY, items


class PickedGame(Game):
    """A round that has no deal waits for `deal`."""

    @classmethod
    def dealt_like(cls, game: Game) -> "PickedGame":
        return cls(game.definition, game.players, game.options, game._table.first, game._deals)

    def deal(self, hands: Deal) -> None:
        self._advance(self._now._replace(deals=(*self._deals, hands)))

    def pick(self, pick: Any) -> None:
        super().pick(check_pick(pick, self.legal_picks(), "adapter.illegal"))

    def draft_of(self, seat: int) -> int:
        """The picks of a seat's move under way, which only that seat knows."""
        return self._draft if self.to_move[:1] == (seat,) else EMPTY

    def picks_of(self, move: str) -> list[int]:
        return list(items(self.definition.notation.read(str(move)).move))

    def observation(self, seat: int, version: int = 1) -> NDArray[np.int8]:
        """Made from the table and the seat's own secret, like a view. Before a deal, all is 0."""
        me = self._secrets[check_seat(seat, self.players)]
        if not self._rounds_begun:
            return np.zeros(len(self.definition.require_network().places(version)), np.int8)
        return observation_of(self.definition, self._table, me, self.draft_of(seat), version)

    def mask(self, seat: int) -> NDArray[np.int8]:
        return mask_of(self.legal_picks() if self.to_move[:1] == (seat,) else []).astype(np.int8)

    def win_shares(self) -> list[float]:
        return [self.result.share(seat) if self.result else 0.0 for seat in range(self.players)]

    def _more_deals(self, state: State) -> tuple[Deal, ...]:
        return ()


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
