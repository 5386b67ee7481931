"""Matches in which someone's own bot sits, and which therefore run in Python."""

import random
import threading
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from zoocafe.bots.builtin import Bot
from zoocafe.bots.custom import BotFailure, Chooser, is_custom, seat_bot, take_turn
from zoocafe.engine.aliases import Move
from zoocafe.engine.definition import GameDefinition
from zoocafe.engine.game import Game
from zoocafe.engine.moves import choices
from zoocafe.engine.options import Options
from zoocafe.engine.picks import allows
from zoocafe.engine.view import View
from zoocafe.kernel.sets import EMPTY, append, items
from zoocafe.kernel.streams import branch, key_of
from zoocafe.simulation.matches import Match, Played
from zoocafe.text.messages import IllegalMove

_one_game_at_a_time = threading.Lock()


@contextmanager
def seeded_alone(seed: int) -> Iterator[None]:
    """Seed the global generators for one game, which no other game in its process overlaps.

    So a bot's author need not think of threads, and may use `random` or `numpy.random`.
    """
    with _one_game_at_a_time:
        random.seed(seed)
        np.random.seed(seed % 2**32)
        yield


def match_of(game: GameDefinition, options: Options, bots: Sequence[str], seed: int) -> Match:
    """A match between bots of any kind."""
    kind = CustomMatch if any(map(is_custom, bots)) else Match
    return kind(game, options, bots, seed)


@dataclass(frozen=True)
class CustomMatch(Match):
    """The deals, seatings and built-in bots' seeds are those that a compiled match would have."""

    _failures: dict[int, BotFailure] = field(default_factory=dict, init=False, compare=False)

    def __reduce__(self) -> tuple[Any, ...]:
        """For a worker process, which is sent the match with each run: without its weights."""
        return type(self), (self.game, self.options, self.bots, self.seed)

    def _resolved(self, name: str) -> Hashable:
        return name if is_custom(name) else super()._resolved(name)

    def _fill(self, played: Played) -> None:
        finished: list[Game] = []
        for index, log in enumerate(played.logs):
            finished.append(game := self._played_out(played.first_game + index, finished))
            played.scores[index] = game._table.scores[: game.players]
            played.winners[index] = game._table.winners
            for at, (_, text) in enumerate(game.moves()[: len(log)]):
                log[at] = self.game.notation.read(text).move

    def _played_out(self, number: int, earlier: list[Game]) -> Game:
        game, seed = self._dealt(number), branch(key_of(self.seed, "bots"), number)
        with seeded_alone(seed):
            # Later games that were already handed out would only hold up the report.
            if (failed := min(self._failures, default=number)) < number:
                raise self._failures[failed]
            bots = [_seated(name, branch(seed, at)) for at, name in enumerate(game.notes["names"])]
            try:
                while to_move := game.to_move:
                    take_turn(game, to_move[0], bots[to_move[0]])
            except BotFailure as failure:
                failure.earlier, self._failures[number] = earlier, failure
                raise
        return game


def _seated(name: str, seed: int) -> Chooser:
    bot = seat_bot(name, seed)
    if isinstance(bot, Bot):
        bot._stream.position = seed
    return bot


class _BarredView(View):
    """A view that lists only the moves that its seat isn't barred from."""

    def legal_moves(self) -> list[str]:
        moves = self._moves
        return [text for text, move in moves.items() if self._is_open(move)] or list(moves)

    def _is_open(self, move: Move) -> bool:
        assert self.me is not None
        so_far = EMPTY
        for pick in items(move):
            if not allows(choices(self.table, self.me, so_far), pick):
                return False
            so_far = append(so_far, pick)
        return True


class Barred:
    """Someone's bot, kept from barred picks. If it makes one all the same, `novice` moves."""

    def __init__(self, bot: Chooser, seed: int) -> None:
        self.name = bot.name
        self._bot = bot
        self._stand_in = Bot("novice", seed)

    def choose(self, view: View) -> str:
        shown = _BarredView(
            view.definition, view.options, view.table, view.me, view._seen, view._earlier
        )
        read = view.definition.notation.read
        open_moves = {read(text).move for text in shown.legal_moves()}
        barred = {read(text).move for text in view.legal_moves()} - open_moves
        move = self._bot.choose(shown)
        try:
            return self._stand_in.choose(view) if read(str(move)).move in barred else move
        except IllegalMove:
            return move  # For the rules to refuse.
