"""Why one move is better than another: the one or two differences that matter most."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from operator import mul
from types import ModuleType
from typing import Any

from zoocafe.coach.causes import BAD, GOOD, Cause, Measure
from zoocafe.coach.evidence import GAIN, Claim, Evidence
from zoocafe.engine.view import View
from zoocafe.text.messages import Message, Speaker, message

WHY_DEALS = 400
FEWEST_DEALS = 12
_CLEAR = 3
"""By how many standard errors a thing must differ. Dozens are tried, so two would be too few."""
_LEAST_RATE, _LEAST_POINTS = 0.15, 1.0
_LEAST_STAKE = 0.5
_LEAST_ASIDE = 0.45
_FAINT = 0.4
_SECOND_CAUSE = 0.5  # It must matter this much, next to the first.


@dataclass(frozen=True)
class Explanation:
    better: str
    worse: str
    theme: str
    causes: tuple[str, ...]
    """The keys of the causes that are told. There may be none."""
    sentences: tuple[Message, ...]
    claims: tuple[Claim, ...]
    marks: tuple[str, ...]
    deals: int

    def within(self, in_points: bool) -> float:
        """The precision that is stated for all of its frequencies, or all of its points."""
        return max((c.within for c in self.claims if c.in_points == in_points), default=0)

    @property
    def precision(self) -> Message:
        rate, points = round(100 * self.within(False)), round(self.within(True))
        key = ".".join(["why.precision", *["rates"] * bool(rate), *["points"] * bool(points)])
        return message(key, deals=self.deals, rate=rate, points=points)

    def text(self, speaker: Speaker) -> str:
        said = (speaker.say(sentence) for sentence in self.sentences)
        return speaker.word("coach.between").join(each[:1].upper() + each[1:] for each in said)

    def to_dict(self) -> dict[str, Any]:
        return {
            "better": self.better,
            "worse": self.worse,
            "sentences": [sentence.to_dict() for sentence in self.sentences],
            "precision": self.precision.to_dict(),
            "marks": list(self.marks),
        }


def explain(
    view: View, better: str, worse: str, deals: int = WHY_DEALS, seed: int = 0
) -> Explanation | None:
    """It goes by the view alone. A game with no `causes` tool has no explanations."""
    if not (tool := view.definition.tool("causes")):
        return None
    assert view.me
    deals = max(deals, FEWEST_DEALS)
    evidence = Evidence(view, better, worse, deals, seed)
    sway = evidence.sway(view.me.seat)
    found = _weightiest(evidence, tool.causes(view.table, view.me, *evidence.moves, sway))
    telling = _Telling(view, tool, evidence)
    sentences = [said for each in map(telling.cause, found, [None, *found]) for said in each]
    sentences = [*(sentences or [telling.unclear()]), *telling.in_all(view.me.seat, sway)]
    return Explanation(
        better,
        worse,
        (found and found[0].theme) or tool.theme(view.table, *evidence.moves),
        tuple(cause.words.key for cause in found),
        tuple(replace(sentence, game=view.game) for sentence in sentences),
        tuple(telling.claims),
        tuple(dict.fromkeys(mark for cause in found for mark in cause.marks)),
        deals,
    )


def _weightiest(evidence: Evidence, causes: Iterable[Cause]) -> list[Cause]:
    by_stake: dict[Measure, list[Cause]] = {}
    for cause in causes:
        by_stake.setdefault(cause.stake, []).append(cause)
    weighed = []
    for stake, sharing in by_stake.items():
        gains = evidence.values(stake, GAIN)
        if evidence.mean(gains) > 0 and evidence.estimate(gains).exceeds(_LEAST_STAKE, _CLEAR):
            weighed.append(max(((_weight(evidence, c), c) for c in sharing), key=lambda w: w[0]))
    weighed.sort(key=lambda each: -each[0])
    found: list[Cause] = []
    for weight, cause in weighed:
        if weight > 0 and weight >= _SECOND_CAUSE * weighed[0][0]:
            found.append(cause)
    return found[:2]


def _weight(evidence: Evidence, cause: Cause) -> float:
    """The points that the better move gains in a cause's stake, on deals where the cause shows.

    It is 0 unless the two moves clearly differ in it, and it goes with the stake as it is said to.
    """
    sign = 1 if cause.side == GOOD else -1
    changes = [sign * change for change in evidence.values(cause.measure, GAIN)]
    least = _LEAST_POINTS if cause.in_points else _LEAST_RATE
    if evidence.mean(changes) < least or not evidence.estimate(changes).exceeds(least, _CLEAR):
        return 0
    if evidence.mean(evidence.values(cause.measure, cause.side)) < least:
        return 0
    if sign * evidence.covariance(cause.measure, cause.stake) < -1e-9:
        return 0
    aside = cause.aside
    if aside and evidence.mean(evidence.values(aside.happens, cause.side)) < _LEAST_ASIDE:
        return 0
    gains = evidence.values(cause.stake, GAIN)
    shown = evidence.mean(list(map(mul, gains, map(bool, changes))))
    tenths = [round(10 * evidence.mean(evidence.values(cause.measure, s))) for s in (GOOD, BAD)]
    faint = not cause.in_points and abs(tenths[GOOD] - tenths[BAD]) < 2  # "2 in 10, not 1 in 10"
    return cause.focus * (_FAINT if faint else 1) * min(shown, evidence.mean(gains))


class _Telling:
    """Puts measurements into sentences, and keeps a claim for every figure in them."""

    def __init__(self, view: View, tool: ModuleType, evidence: Evidence) -> None:
        self.claims: list[Claim] = []
        self._view, self._evidence = view, evidence
        better, worse = evidence.moves
        self._conditions: list[Message] = [
            tool.condition(view.table, move, other)
            for move, other in ((better, worse), (worse, better))
        ]

    def cause(self, cause: Cause, after: Cause | None) -> Iterator[Message]:
        claim = self._claim(cause.measure, cause.side, cause.in_points)
        clause, contrast = _filled(cause.words, claim), message("why.contrast.unsaid")
        if not cause.one_sided:
            side = GOOD if cause.side == BAD else BAD
            other = self._claim(cause.measure, side, cause.in_points)
            contrast = _figure("contrast", other)
            if claim.constant and other.constant and not cause.in_points:
                clause = _with(cause.words, often=message("why.often.plainly"))
                contrast = message("why.contrast.plainly")
            contrast = _with(contrast, other=self._condition("else", side))
        key = "first" if not after else "same_move" if after.side == cause.side else "other_move"
        condition = self._condition("if", cause.side)
        yield message(f"why.{key}", condition=condition, clause=clause, contrast=contrast)
        if cause.aside:
            yield _filled(cause.aside.words, self._claim(cause.aside.happens, cause.side, False))

    def unclear(self) -> Message:
        table, commentary = self._view.table, self._view.definition.tool("commentary")
        assert commentary
        better, worse = (commentary.in_words(table, move) for move in self._evidence.moves)
        return message("why.unclear", better=better, worse=worse)

    def in_all(self, seat: int, sway: list[float]) -> Iterator[Message]:
        """What the better move does to the seat's score, and to that of the rival who matters."""
        evidence = self._evidence
        scores = [_score_of(each) for each in range(len(sway))]
        gains = [evidence.estimate(evidence.values(score, GAIN)) for score in scores]
        clear = [abs(gain.mean) >= max(_LEAST_POINTS, _CLEAR * gain.noise) for gain in gains]
        helps = [sway[each] * gains[each].mean * clear[each] for each in range(len(sway))]
        rival = max((each for each in range(len(sway)) if each != seat), key=helps.__getitem__)
        of_rival = helps[rival] > max(0, helps[seat] / 4)
        loss = -gains[seat].mean * clear[seat]
        if loss >= 0 and not (of_rival and -gains[rival].mean > loss + _LEAST_POINTS * (loss > 0)):
            return
        told = {"mine": seat} if clear[seat] else {}
        told |= {"theirs": rival} if of_rival else {}
        claims = {name: self._claim(scores[each], GAIN, True) for name, each in told.items()}
        yield message(
            "why.in_all.dearer" if helps[seat] < 0 else ".".join(["why.in_all", *told]),
            condition=self._condition("else", GOOD),
            seat=rival,
            **{name: _figure("gap", claim) for name, claim in claims.items()},
        )

    def _claim(self, measure: Measure, side: int, in_points: bool) -> Claim:
        self.claims.append(claim := self._evidence.claim(measure, side, in_points))
        return claim

    def _condition(self, form: str, side: int) -> Message:
        named = self._conditions[side]
        return replace(named, key=f"{form}.{named.key}")


def _score_of(seat: int) -> Callable[[Any], float]:
    return lambda story: story.scores[seat]


def _with(words: Message, **values: Message) -> Message:
    return replace(words, values={**words.values, **values})


def _filled(words: Message, claim: Claim) -> Message:
    name = "points" if claim.in_points else "often"
    return _with(words, **{name: _figure(name, claim)})


def _figure(form: str, claim: Claim) -> Message:
    if claim.in_points:
        points = abs(claim.told) if form == "gap" else claim.told
        return message(f"why.{form}.{'exactly' if claim.constant else 'about'}", n=round(points))
    tenths = round(10 * claim.told)
    named = {0: "never", 10: "always"} if claim.constant else {0: "seldom", 10: "mostly"}
    return message(f"why.{form}.{(named | {5: 'half'}).get(tenths, 'tenths')}", n=tenths)
