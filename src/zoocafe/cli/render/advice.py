"""The coach's hints and reviews, as lines for a terminal."""

from collections.abc import Container, Sequence
from string import ascii_lowercase

from rich.table import Table
from rich.text import Text

from zoocafe.cli.render.drawings.parts import Lines, aside, grid
from zoocafe.cli.render.narrator import Narrator, styled
from zoocafe.coach.advice import Advice, Hint
from zoocafe.coach.grading import FAULTS, Grade
from zoocafe.coach.review import Decision, Review
from zoocafe.coach.why import Explanation

HINT_KEYS = ascii_lowercase
"""A hint's moves are chosen by letter, since numbers choose from the menu."""
_ROWS = 10
_WIDTH = 70
_WIDEST_STEP = 4
_COLOURS = {Grade.INACCURACY: "yellow", Grade.MISTAKE: "dark_orange", Grade.BLUNDER: "red"}


def hint_lines(hint: Hint, narrator: Narrator) -> Lines:
    yield narrator.phrase("cli.hint.heading")
    for key, advice in zip(HINT_KEYS, hint.moves, strict=False):
        line = _move(Text(f" [{key}]"), advice, narrator)
        if advice.close and advice is not hint.moves[0]:
            line.append_text(aside(narrator, "cli.hint.close"))
        yield line
        yield from _reasons(advice, narrator)
    yield from _why(hint.why, narrator) if hint.why else [aside(narrator, "why.all_close")]
    if hint.general:
        yield aside(narrator, "coach.general")
    yield aside(narrator, "cli.hint.choose")


def review_lines(review: Review, narrator: Narrator) -> Lines:
    if review.autoplayed:
        yield narrator.phrase("cli.autoplayed.review", count=len(review.autoplayed))
    if not review.decisions:
        yield narrator.phrase("coach.no_choices")
        return
    yield styled(narrator.phrase("coach.chances"), "bold")
    yield from _graph(review)
    grades = [decision.grade for decision in review.decisions]
    counted = (Grade.BEST, Grade.FINE, *reversed(FAULTS))
    tally = [narrator.phrase(f"tally.{grade}", count=grades.count(grade)) for grade in counted]
    yield from ("", Text(narrator.word("list.comma")).join(tally), "")
    yield styled(
        narrator.phrase("coach.costliest" if review.costliest else "coach.no_faults"), "bold"
    )
    for rank, decision in enumerate(review.costliest, 1):
        yield from ["", *_fault(rank, decision, narrator)]
    if lesson := review.lesson:
        yield from ("", styled(narrator.phrase("coach.lesson"), "bold"))
        yield from map(narrator.phrase, lesson.sentences(review.game))
        yield aside(narrator, "cli.review.puzzles", game=review.game, theme=lesson.theme)
    notes = ("fair", "estimate", *["general"] * review.general)
    yield ""
    yield from (aside(narrator, f"coach.{note}") for note in notes)


def _graph(review: Review) -> Lines:
    """The chance of winning at each decision. A costly one shows its rank, and dots its cost."""
    ranks = {decision.number: rank for rank, decision in enumerate(review.costliest, 1)}
    decisions = _fitting(review.decisions, ranks)
    step = min(_WIDEST_STEP, _WIDTH // len(decisions))
    for row in range(_ROWS, -1, -1):
        line = Text()
        line.append(f"{row / _ROWS:4.0%} |" if row % (_ROWS // 2) == 0 else "     |", "dim")
        for decision in decisions:
            played, best = (round(a.chance * _ROWS) for a in (decision.played, decision.best))
            rank = ranks.get(decision.number)
            mark = str(rank or "*") if row == played else ":" * bool(rank and played < row <= best)
            line.append(mark.rjust(step), _COLOURS[decision.grade] if rank else "")
        yield line
    yield Text(f"     +{'-' * step * len(decisions)}", "dim")


def _fitting(decisions: Sequence[Decision], costly: Container[int]) -> list[Decision]:
    """The decisions that fit the graph. Forced moves are dropped first, and costly ones last."""
    ranked = sorted(decisions, key=lambda each: (each.number in costly, each.grade != Grade.FORCED))
    return sorted(ranked[-_WIDTH:], key=lambda each: each.number)


def _fault(rank: int, decision: Decision, narrator: Narrator) -> Lines:
    grade = styled(narrator.phrase(f"grade.{decision.grade}"), f"bold {_COLOURS[decision.grade]}")
    where = narrator.phrase(
        "cli.review.where",
        moment=decision.moment,
        move=decision.number,
        points=round(100 * decision.best.chance) - round(100 * decision.played.chance),
    )
    yield Text.assemble(f"{rank}. ", grade, where)
    for label, advice in (("coach.played", decision.played), ("coach.better", decision.best)):
        head = Text.assemble("   ", narrator.phrase(label), narrator.phrase("cli.colon"))
        head.rstrip()
        yield _move(head, advice, narrator)
        yield from _reasons(advice, narrator)
    if decision.why:
        yield from _why(decision.why, narrator)


def _why(why: Explanation, narrator: Narrator) -> Lines:
    label = Text.assemble("   ", narrator.phrase("coach.why"), narrator.phrase("cli.colon"))
    label.rstrip()
    lines = grid("", "", gap=1)
    text = Text(narrator.word("coach.between")).join(map(narrator.sentence, why.sentences))
    lines.add_row(styled(label, "bold"), text)
    lines.add_row("", styled(narrator.phrase(why.precision), "dim"))
    yield lines


def _move(label: Text, advice: Advice, narrator: Narrator) -> Text:
    chance = Text(f"{advice.chance:3.0%}", "bold")
    return Text.assemble(label, " ", chance, "  ", narrator.sentence(advice.words))


def _reasons(advice: Advice, narrator: Narrator) -> list[Table]:
    lines = grid("", "", gap=0)
    for reason in advice.reasons:
        lines.add_row(Text(f"{'- ':>12}", no_wrap=True), narrator.sentence(reason))
    return [lines] if advice.reasons else []
