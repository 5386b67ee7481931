"""Setting a puzzle, and judging an answer. Both go by the seat's view alone."""

from dataclasses import replace
from typing import Any

from zoocafe.bots.appraisal import Appraisal
from zoocafe.coach.advice import advice, moment_of, why_as_data
from zoocafe.coach.levels import affordable
from zoocafe.coach.puzzles.collection import Puzzle, tool_of
from zoocafe.coach.why import WHY_DEALS, explain
from zoocafe.text.messages import Speaker


def question(puzzle: Puzzle) -> dict[str, Any]:
    game = puzzle.game()
    view, tool = game.view(puzzle.seat), tool_of(game.definition)
    facts = (replace(fact, game=view.game) for fact in tool.facts(view.table, view.me))
    return {
        "id": puzzle.id,
        "theme": puzzle.theme,
        "difficulty": puzzle.difficulty,
        "moment": moment_of(view, game.move_count + 1).to_dict(),
        "view": view.to_dict(),
        "legal_moves": view.legal_moves(),
        "facts": [fact.to_dict() for fact in facts],
        "unseen": tool.unseen(view.table, view.me),
    }


def verdict(puzzle: Puzzle, typed: str) -> dict[str, Any]:
    """A wrong move is compared with the best, and a right one with the most tempting."""
    game = puzzle.game()
    view, notation = game.view(puzzle.seat), game.definition.notation
    game.play(puzzle.seat, typed)  # Refuses an illegal move, with the rule that it breaks.
    move = notation.spell(view.table.phase, notation.read(typed).move)
    chances = dict(zip(sorted(view.legal_moves()), puzzle.chances, strict=True))
    speaker, right = Speaker(you=puzzle.seat), move in puzzle.best

    def advised(each: str) -> dict[str, Any]:
        appraisal = Appraisal(each, chances[each] / 100, 0, 0)
        close = each in puzzle.best
        return replace(advice(view, appraisal, appraisal), close=close).to_dict(speaker)

    better, worse = (move, puzzle.tempting) if right else (puzzle.best[0], move)
    return {
        "right": right,
        "played": advised(move),
        "best": [advised(each) for each in puzzle.best],
        "tempting": advised(puzzle.tempting),
    } | why_as_data(explain(view, better, worse, affordable(WHY_DEALS)), speaker)
