"""A review of one seat's game: its chances at each decision, and the decisions that cost most."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from zoocafe.bots.registry import EXPERT_PLAYOUTS
from zoocafe.coach.advice import Advice, advice, is_general, moment_of, why_as_data
from zoocafe.coach.grading import FAULTS, Grade, Look, look
from zoocafe.coach.levels import affordable
from zoocafe.coach.why import WHY_DEALS, Explanation, explain
from zoocafe.engine.game import Game, check_seat
from zoocafe.engine.view import View
from zoocafe.formats.record_notes import causes_in
from zoocafe.text.messages import Message, Speaker

REVIEW_FORMAT = 1
REVIEW_PLAYOUTS = 60 * EXPERT_PLAYOUTS
"""For a whole review, so that a long game takes no longer than a short one."""
MOST_COSTLIEST = 5
_FIRST_LOOKS = 0.4
"""Their share of the playouts. The rest go to the suspects."""
_LONGEST_FIRST_LOOK, _LONGEST_SECOND_LOOK = 0.02, 0.1
_WHY_SHARE = 16
"""The playouts of a review's looks, for each deal of its explanations."""
_LOOKING = 0.8  # The looks' share of a review's time.

Progress = Callable[[float], None]
"""Is told what share of a review is done. It may raise, which ends the review."""


class Choice(NamedTuple):
    number: int
    """Of the move in the record, counted from 1."""
    view: View
    move: str


@dataclass(frozen=True)
class Decision:
    number: int
    moment: Message
    grade: Grade
    played: Advice
    best: Advice
    noise: float
    why: Explanation | None = None
    """Only a fault has one."""

    @property
    def cost(self) -> float:
        return self.best.chance - self.played.chance

    def to_dict(self, speaker: Speaker) -> dict[str, Any]:
        return {
            "number": self.number,
            "moment": self.moment.to_dict(),
            "grade": self.grade.value,
            "cost": round(self.cost, 4),
            "noise": round(self.noise, 4),
            "played": self.played.to_dict(speaker),
            "best": self.best.to_dict(speaker),
            "theme": self.why and self.why.theme,
        } | why_as_data(self.why, speaker)


class Lesson(NamedTuple):
    """The kind of mistake that cost a player most."""

    theme: str
    cost: float
    faults: int

    def sentences(self, game: str) -> list[Message]:
        values = {"theme": self.theme, "count": self.faults, "points": round(100 * self.cost)}
        return [Message(f"coach.lesson.{key}", values, game) for key in ("cost", "tip")]

    def to_dict(self, game: str, speaker: Speaker) -> dict[str, Any]:
        sentences = self.sentences(game)
        return {
            "theme": self.theme,
            "cost": round(self.cost, 4),
            "count": self.faults,
            "text": speaker.word("coach.between").join(map(speaker.say, sentences)),
            "sentences": [sentence.to_dict() for sentence in sentences],
        }


@dataclass(frozen=True)
class Review:
    game: str
    seat: int
    general: bool
    decisions: tuple[Decision, ...]
    outcome: float | None
    """The seat's share of the win, if the game was finished."""
    autoplayed: tuple[int, ...] = ()
    """The numbers of the seat's moves that a bot made, which are not judged."""

    @property
    def costliest(self) -> list[Decision]:
        faults = [decision for decision in self.decisions if decision.grade in FAULTS]
        return sorted(faults, key=lambda decision: -decision.cost)[:MOST_COSTLIEST]

    @property
    def lesson(self) -> Lesson | None:
        costs: dict[str, list[float]] = {}
        for decision in self.decisions:
            if decision.why:
                costs.setdefault(decision.why.theme, []).append(decision.cost)
        lessons = (Lesson(theme, sum(each), len(each)) for theme, each in costs.items())
        return max(lessons, key=lambda lesson: lesson.cost, default=None)

    def to_dict(self, language: str = "en") -> dict[str, Any]:
        speaker, lesson = Speaker(language, you=self.seat), self.lesson
        return {
            "format": REVIEW_FORMAT,
            "game": self.game,
            "seat": self.seat,
            "general": self.general,
            "outcome": self.outcome,
            "decisions": [decision.to_dict(speaker) for decision in self.decisions],
            "costliest": [decision.number for decision in self.costliest],
            "autoplayed": list(self.autoplayed),
            "lesson": lesson and lesson.to_dict(self.game, speaker),
        }


def review(
    game: Game, seat: int, progress: Progress = lambda _: None, playouts: int = REVIEW_PLAYOUTS
) -> Review:
    """The same views and moves always get the same review, however the other cards lay."""
    for step in review_steps(game, seat, playouts):
        if isinstance(step, Review):
            return step
        progress(step)
    raise AssertionError("the last step is the review")


def review_steps(
    game: Game, seat: int, playouts: int = REVIEW_PLAYOUTS
) -> Iterator[float | Review]:
    """The share that is done after each decision, and at last the review."""
    seat = check_seat(seat, game.players)
    moves, by_bots = list(choices_of(game, seat)), causes_in(game)
    choices = [choice for choice in moves if choice.number not in by_bots]
    autoplayed = tuple(choice.number for choice in moves if choice.number in by_bots)
    decisions, suspects = {}, []
    each = first_look_playouts(len(choices), playouts)
    spent = each * len(choices)
    for done, choice in enumerate(choices, 1):
        seen = look(choice.view, choice.move, 2 * done, each)
        decisions[choice.number] = _decision(choice, seen, seen.first_grade())
        if seen.suspect:
            suspects.append((choice, 2 * done + 1, seen.best.move))
        yield _LOOKING * _FIRST_LOOKS * done / len(choices)

    each = _share(playouts, min((1 - _FIRST_LOOKS) / max(1, len(suspects)), _LONGEST_SECOND_LOOK))
    for done, (choice, seed, rival) in enumerate(suspects, 1):
        seen = look(choice.view, choice.move, seed, each, [rival])
        decisions[choice.number] = _decision(choice, seen, seen.second_grade(len(suspects)))
        yield _LOOKING * (_FIRST_LOOKS + (1 - _FIRST_LOOKS) * done / len(suspects))
    spent += each * len(suspects)

    faults = [choice for choice in choices if decisions[choice.number].grade in FAULTS]
    faults.sort(key=lambda choice: -decisions[choice.number].cost)
    shares = [2 if rank < MOST_COSTLIEST else 1 for rank in range(len(faults))]
    for done, (choice, share) in enumerate(zip(faults, shares, strict=True), 1):
        fault = decisions[choice.number]
        deals = min(WHY_DEALS, spent // _WHY_SHARE * share // sum(shares))
        why = explain(choice.view, fault.best.move, fault.played.move, deals, choice.number)
        decisions[choice.number] = replace(fault, why=why)
        yield _LOOKING + (1 - _LOOKING) * done / len(faults)
    if not faults:
        yield 1.0

    outcome = game.result.share(seat) if game.result else None
    general = is_general(game.view(seat))
    yield Review(
        game.definition.name, seat, general, tuple(decisions.values()), outcome, autoplayed
    )


def first_look_playouts(choices: int, playouts: int = REVIEW_PLAYOUTS) -> int:
    return _share(playouts, min(_FIRST_LOOKS / max(1, choices), _LONGEST_FIRST_LOOK))


def choices_of(game: Game, seat: int) -> Iterator[Choice]:
    """Each move of a seat, with what the seat knew on making it. Nothing else is judged."""
    replayed = game.restarted()
    for number, (mover, move) in enumerate(game.moves(), 1):
        if mover == seat:
            yield Choice(number, replayed.view(seat), move)
        replayed.play(mover, move)


def _share(playouts: int, share: float) -> int:
    return max(1, round(affordable(playouts) * share))


def _decision(choice: Choice, seen: Look, grade: Grade) -> Decision:
    view = choice.view
    return Decision(
        choice.number,
        moment_of(view, choice.number),
        grade,
        advice(view, seen.played, seen.best),
        advice(view, seen.best, seen.best),
        seen.played.noise,
    )
