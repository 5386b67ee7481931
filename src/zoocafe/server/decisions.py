"""Making each move count once, however often it is sent.

A seat's decisions are numbered from 1 by counting its own moves. So the numbers need no storing,
and no other seat's move in a sealed step can spend one.
"""

import contextlib
import copy

from zoocafe.core.game import Game
from zoocafe.core.messages import IllegalMove
from zoocafe.server.refusals import Refusal


def decision_of(game: Game, seat: int) -> int | None:
    return len(_made_by(game, seat)) + 1 if seat in game.to_move else None


def new_move(game: Game, seat: int, move: str, decision: int | None) -> str | None:
    """A legal move's clean text, or None for one already made. The game is left as it is."""
    made = _made_by(game, seat)
    if decision is not None and 1 <= decision <= len(made):
        with contextlib.suppress(IllegalMove):
            if _spelt(game, move) == _spelt(game, made[decision - 1]):
                return None
        raise Refusal(409, "decision.spent", decision=decision)
    if seat not in game.to_move:
        raise Refusal(409, "decision.none", problem=_objection(game, seat, move).message)
    if decision != len(made) + 1:
        raise Refusal(409, "decision.wrong", decision=len(made) + 1)
    if (text := _spelt(game, move)) not in game.legal_moves(seat):
        raise _objection(game, seat, move)
    return text


def _made_by(game: Game, seat: int) -> list[str]:
    return [move for mover, move in game.moves() if mover == seat]


def _spelt(game: Game, move: str) -> str:
    """One spelling for a move, whatever its case, its language or the order of its cards."""
    notation = game.definition.notation
    written = notation.read(move)
    return notation.spell(int(written.verb.phase), written.move)


def _objection(game: Game, seat: int, move: str) -> IllegalMove:
    try:
        copy.copy(game).play(seat, move)
    except IllegalMove as objection:
        return objection
    raise AssertionError(f"the rules allow a move that they don't list: {move}")
