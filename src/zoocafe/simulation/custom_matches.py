"""Matches in which someone's own bot sits, and which therefore run in Python."""

import random
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from zoocafe.bots.builtin import Bot
from zoocafe.bots.custom import BotFailure, Chooser, is_custom, seat_bot, take_turn
from zoocafe.bots.registry import Entrant
from zoocafe.engine.definition import GameDefinition
from zoocafe.engine.game import Game, keyed_game
from zoocafe.engine.moves import choices
from zoocafe.engine.options import Options
from zoocafe.engine.picks import allows
from zoocafe.engine.view import View
from zoocafe.kernel.sets import EMPTY, append, items
from zoocafe.kernel.streams import branch, key_of
from zoocafe.simulation.matches import MAX_GAME_MOVES, Match, Played
from zoocafe.text.messages import IllegalMove

_STAND_IN = "novice"
one_game_at_a_time = threading.Lock()
"""A bot's author need not think of threads, and `random` has one state for all of them."""


def match_of(game: GameDefinition, options: Options, bots: Sequence[str], seed: int) -> Match:
    """A match between bots of any kind."""
    kind = CustomMatch if any(map(is_custom, bots)) else Match
    return kind(game, options, bots, seed)


@dataclass(frozen=True)
class CustomMatch(Match):
    """The deals, seatings and built-in bots' luck are those that a compiled match would have."""

    _failures: dict[int, BotFailure] = field(default_factory=dict, init=False, compare=False)

    @cached_property
    def _bots(self) -> dict[str, Entrant]:
        return {name: Entrant(_STAND_IN if is_custom(name) else name) for name in self.bots}

    @cached_property
    def _entrants(self) -> list[tuple[int, ...]]:
        compiled = Match._entrants.func(self)  # type: ignore[attr-defined]
        authors = [self.bots.index(name) if is_custom(name) else -1 for name in self.bots]
        return [(*entrant, author) for entrant, author in zip(compiled, authors, strict=True)]

    def play(self, first_game: int, games: int, *, logged: bool = False) -> Played:
        played = Played(
            first_game,
            np.zeros((games, len(self.bots)), np.int64),
            np.zeros(games, np.int64),
            np.zeros((games, MAX_GAME_MOVES if logged else 0), np.int64),
        )
        finished: list[Game] = []
        for index in range(games):
            finished.append(game := self._game_numbered(first_game + index, finished))
            table = game._table
            played.scores[index] = table.scores[: game.players]
            played.winners[index] = table.winners
            if logged:
                moves = [self.game.notation.read(text).move for _, text in game.moves()]
                played.logs[index, : len(moves)] = moves
        return played

    def _game_numbered(self, number: int, earlier: list[Game]) -> Game:
        with one_game_at_a_time:
            # Later games that were already handed out would only hold up the report.
            if (failed := min(self._failures, default=number)) < number:
                raise self._failures[failed]
            try:
                return self._played_out(number)
            except BotFailure as failure:
                failure.earlier = earlier
                self._failures[number] = failure
                raise

    def _played_out(self, number: int) -> Game:
        deal = number // len(self.seatings)
        entrants, luck = self.seating_of(number), branch(key_of(self.seed, "bots"), number)
        game = keyed_game(
            self.game, len(entrants), self.options, branch(key_of(self.seed, "deals"), deal)
        )
        game.notes["names"] = [self.bots[entrant] for entrant in entrants]
        bots = [self._seated(entrant, branch(luck, seat)) for seat, entrant in enumerate(entrants)]
        random.seed(luck)
        np.random.seed(luck % 2**32)
        while to_move := game.to_move:
            take_turn(game, to_move[0], bots[to_move[0]])
        return game

    def _seated(self, entrant: int, luck: int) -> Chooser:
        bot = seat_bot(self.bots[entrant], luck)
        if isinstance(bot, Bot):
            bot._stream.position = luck
        return bot


class _BarredView(View):
    """A view that lists only the moves that its seat isn't barred from."""

    def legal_moves(self) -> list[str]:
        moves = self._moves()
        return [text for text, move in moves.items() if self._is_open(move)] or list(moves)

    def _is_open(self, move: int) -> bool:
        assert self.me is not None
        so_far = EMPTY
        for pick in items(move):
            if not allows(choices(self.table, self.me, so_far), pick):
                return False
            so_far = append(so_far, pick)
        return True


class Barred:
    """Someone's bot under a bar. If it makes a barred move all the same, a stand-in moves."""

    def __init__(self, bot: Chooser, seed: int) -> None:
        self.name = bot.name
        self._bot = bot
        self._stand_in = Bot(_STAND_IN, seed)

    def choose(self, view: View) -> str:
        shown = _BarredView(view.definition, view.options, view.table, view.me, view._seen)
        read = view.definition.notation.read
        open_moves = {read(text).move for text in shown.legal_moves()}
        barred = {read(text).move for text in view.legal_moves()} - open_moves
        move = self._bot.choose(shown)
        try:
            return self._stand_in.choose(view) if read(str(move)).move in barred else move
        except IllegalMove:
            return move  # For the rules to refuse.
