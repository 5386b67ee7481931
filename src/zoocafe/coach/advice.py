"""A move with its chance of winning and its reasons, and the hint that lists the best few."""

from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from zoocafe.bots.appraisal import Appraisal, appraise
from zoocafe.bots.registry import EXPERT_PLAYOUTS, plays_general
from zoocafe.coach.levels import affordable
from zoocafe.coach.why import Explanation, explain
from zoocafe.engine.view import View
from zoocafe.text.messages import Message, Problem, Speaker, message

HINTED_MOVES = 3
HINT_PLAYOUTS = 4 * EXPERT_PLAYOUTS
_WHY_SHARE = 8  # A hint's playouts for each deal of its explanation.
_MOST_REASONS = 4
_CLOSE_NOISES, _CLOSE_GAP = 2, 0.01


@dataclass(frozen=True)
class Advice:
    move: str
    chance: float
    close: bool
    """Its gap to the best move is too small to tell from noise, or to matter."""
    words: Message
    reasons: tuple[Message, ...]

    def to_dict(self, speaker: Speaker) -> dict[str, Any]:
        return {
            "move": self.move,
            "chance": round(self.chance, 4),
            "close": self.close,
            "reason": speaker.word("coach.between").join(map(speaker.say, self.reasons)),
            "words": self.words.to_dict(),
            "reasons": [reason.to_dict() for reason in self.reasons],
        }


@dataclass(frozen=True)
class Hint:
    seat: int | None
    moves: tuple[Advice, ...]
    """Best first."""
    general: bool
    why: Explanation | None
    """Against the best of the moves that are clearly worse, if any that was tried is."""

    def to_dict(self) -> dict[str, Any]:
        speaker = Speaker(you=self.seat)
        moves = [move.to_dict(speaker) for move in self.moves]
        return {"moves": moves, "general": self.general} | why_as_data(self.why, speaker)


def hint(view: View, playouts: int = HINT_PLAYOUTS) -> Hint:
    """One view always gets the same hint."""
    if not (legal := view.legal_moves()):
        raise Problem("coach.no_decision")
    also = legal if len(legal) <= HINTED_MOVES else ()
    verdicts = appraise(view, seed=0, playouts=affordable(playouts), also=also)
    moves = tuple(advice(view, appraisal, verdicts[0]) for appraisal in verdicts[:HINTED_MOVES])
    worse = next((each.move for each in verdicts if not is_close(each, verdicts[0])), None)
    deals = affordable(playouts) // _WHY_SHARE
    why = explain(view, verdicts[0].move, worse, deals) if worse else None
    return Hint(view.seat, moves, is_general(view), why)


def why_as_data(why: Explanation | None, speaker: Speaker) -> dict[str, Any]:
    return {"why": why and why.text(speaker), "explanation": why and why.to_dict()}


def advice(view: View, appraisal: Appraisal, best: Appraisal) -> Advice:
    game = view.definition
    words, reasons = message("coach.as_written", move=appraisal.move), []
    if commentary := game.tool("commentary"):
        move = game.notation.read(appraisal.move).move
        words = commentary.in_words(view.table, move)
        reasons = list(islice(commentary.reasons(view.table, view.me, move), _MOST_REASONS))
    words, *reasons = (replace(said, game=game.name) for said in (words, *reasons))
    close = is_close(appraisal, best)
    return Advice(appraisal.move, appraisal.chance, close, words, tuple(reasons))


def is_close(appraisal: Appraisal, best: Appraisal) -> bool:
    return best.chance - appraisal.chance <= max(_CLOSE_NOISES * appraisal.noise, _CLOSE_GAP)


def moment_of(view: View, number: int) -> Message:
    """Where the game stands at its move of this number."""
    commentary = view.definition.tool("commentary")
    moment = commentary.moment(view.table) if commentary else message("coach.move", n=number)
    return replace(moment, game=view.game)


def is_general(view: View) -> bool:
    """Whether the chances come from weights that were not trained for these very options."""
    return plays_general("expert", view.definition, view.table.players, view.options)
