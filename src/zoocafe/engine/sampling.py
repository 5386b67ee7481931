"""Whole games that a seat can't tell from its own, built from its view alone.

Each round is determinized where the seat last saw it. That gives the hands as they were dealt, and
the hidden cards of each move. The rules then check and play those moves from the start.
"""

from collections.abc import Iterator
from typing import NamedTuple

from zoocafe.engine.aliases import Move, Seat
from zoocafe.engine.definition import rewind
from zoocafe.engine.determinization import determinize
from zoocafe.engine.events import HiddenCards, RoundEnd
from zoocafe.engine.game import Deal, Game, hands_in
from zoocafe.engine.moves import shuffle_round
from zoocafe.engine.notation import row_of
from zoocafe.engine.state import MAX_SEATS, Public, Secret, State
from zoocafe.engine.view import View
from zoocafe.kernel.jit import Kernel
from zoocafe.kernel.sets import append, count, members
from zoocafe.kernel.streams import Stream, key_of
from zoocafe.text.messages import Problem


class _Round(NamedTuple):
    """What a seat saw of a round. Each list has an item for each move."""

    table: Public
    me: Secret
    seats: list[Seat]
    shown: list[Move]
    hidden: list[HiddenCards | None]


class Sampler:
    """Reads a view's events once, and then draws any number of games."""

    def __init__(self, view: View) -> None:
        self._definition, self._options = view.definition, view.options
        self._players, self._first = view.table.players, view.table.first
        self._me = view.me
        self._rounds = list(_rounds_in(view))

    def sample(self, seed: int | None) -> Game:
        definition, stream = self._definition, Stream(key_of(seed, "sample"))
        state = definition.new_state(self._players, self._options)
        deals: list[Deal] = []
        scripts = []
        for seen in self._rounds:
            world = definition.state()
            _imagine(seen.table, seen.me, stream, world, state)
            deals.append(hands_in(state))
            scripts.append(_whole_moves(seen, world))
        for number in range(len(deals), definition.most_deals(self._options)):
            shuffle_round(state, key_of(seed, "later deals"), number, stream)
            deals.append(hands_in(state))
        game = Game(definition, self._players, self._options, self._first, deals)
        for seen, moves in zip(self._rounds, scripts, strict=True):
            game._replay(seen.seats, moves)
        if me := self._me:  # The lab may have barred some of this seat's picks.
            own = game._secrets[me.seat]
            own.barred_cards, own.barred_symbols = me.barred_cards, me.barred_symbols
        return game


def _rounds_in(view: View) -> Iterator[_Round]:
    if (told_moves := view.definition.told_moves) is None:
        raise Problem("bad.no_samples", game=view.game)
    start, spectator = 0, type(view.definition.state().secrets[0])(seat=MAX_SEATS)
    for end, table, me in (*view._earlier, RoundEnd(view.event_count, view.table, view.me)):
        if end > start:
            moves = list(told_moves(table, view._seen[start:end]))
            seats, hidden = [move.seat for move in moves], [move.hidden for move in moves]
            shown = [row_of(move.shown) for move in moves]
            yield _Round(table, me or spectator, seats, shown, hidden)
        start = end


def _whole_moves(seen: _Round, world: State) -> list[Move]:
    moves, secrets = seen.shown.copy(), world.secrets
    revealed = len(moves) - count(seen.table.sealed)
    for index, hidden in enumerate(seen.hidden[:revealed]):
        if hidden:
            for card in members(hidden(secrets[seen.seats[index]])):
                moves[index] = append(moves[index], card)
    moves[revealed:] = [secrets[seat].sealed for seat in seen.seats[revealed:]]
    return moves


@Kernel
def _imagine(table: Public, me: Secret, stream: Stream, world: State, start: State) -> None:
    determinize(table, me, stream, world)
    rewind(start, world)
