"""The moves of a table's game: making each count once, however often it is sent.

A seat's decisions are numbered from 1 by counting its own moves. So the numbers need no storing,
and no other seat's move in a sealed step can spend one.
"""

import contextlib
import copy
from collections.abc import Mapping

from zoocafe.engine.game import Game
from zoocafe.formats.record_notes import Autoplayed, Cause, locate
from zoocafe.tables.wire.refusals import Refusal
from zoocafe.text.messages import IllegalMove


class Moves:
    def __init__(self, game: Game, causes: Mapping[int, Cause]) -> None:
        """`causes` says, by move number, why a bot made a person's move."""
        self.game = game
        self.autoplayed = locate(game, causes)
        self._made: list[list[str]] = [[] for _ in range(game.players)]
        for seat, move in game.moves():
            self._made[seat].append(move)

    def decisions(self) -> dict[int, int]:
        """The number of the decision that each seat to move is facing."""
        return {seat: len(self._made[seat]) + 1 for seat in self.game.to_move}

    def last_made_by(self, seat: int) -> int | None:
        """The number of the latest move that a seat's person made."""
        own = {number for number, (s, _) in enumerate(self.game.moves(), 1) if s == seat}
        return max(own - {each.move for each in self.autoplayed}, default=None)

    def new_move(self, seat: int, move: str, decision: int | None) -> str | None:
        """A legal move's clean text, or None for one already made. The game is left as it is."""
        made = self._made[seat]
        if decision is not None and 1 <= decision <= len(made):
            with contextlib.suppress(IllegalMove):
                if self._spelt(move) == self._spelt(made[decision - 1]):
                    return None
            raise Refusal(409, "decision.spent", decision=decision)
        if seat not in self.game.to_move:
            raise Refusal(409, "decision.none", problem=self._why_illegal(seat, move).message)
        if decision != len(made) + 1:
            raise Refusal(409, "decision.wrong", decision=len(made) + 1)
        if (text := self._spelt(move)) not in self.game.legal_moves(seat):
            raise self._why_illegal(seat, move)
        return text

    def play(self, seat: int, move: str, cause: Cause | None) -> None:
        if cause:
            event = self.game.view(None).event_count
            self.autoplayed.append(Autoplayed(self.game.move_count + 1, seat, cause, event))
        self.game.play(seat, move)
        self._made[seat].append(move)

    def _spelt(self, move: str) -> str:
        """One spelling for a move, whatever its case, its language or the order of its cards."""
        notation = self.game.definition.notation
        written = notation.read(move)
        return notation.spell(int(written.verb.phase), written.move)

    def _why_illegal(self, seat: int, move: str) -> IllegalMove:
        try:
            copy.copy(self.game).play(seat, move)
        except IllegalMove as objection:
            return objection
        raise AssertionError(f"the rules allow a move that they don't list: {move}")
