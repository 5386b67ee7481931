"""Answers to the six questions in the designer's notes. Each says no more than its figures show."""

import math
from collections.abc import Iterator

from zoocafe.games.cafe.rules.options import CafeOptions
from zoocafe.lab.study import FEWEST_DEALS, HABIT_MARGIN, Evidence, Figures, Finding, Tone
from zoocafe.text.messages import Message, message

SELDOM = 0.05
"""A choice made less often than this is hardly a choice."""
_DECISIVE_HAND = 0.5
_DECISIVE_CAFE = 0.75
_FEW_TURNS = 2.0
_MANY_CARDS = 7.0
# What makes one capacity better: each measure's smallest change that matters, signed to be good.
_MERITS = {"strength": 0.03, "comebacks": 0.05, "agreed": 0.05, "stuck": -0.05}
_SURE = 2.5  # Standard errors: 95% over the four merits together.

_TONES = {"yes": Tone.FINE, "no": Tone.FLAG, "unknown": Tone.UNKNOWN}


def answers(evidence: Evidence) -> Iterator[Finding]:
    figures, options = evidence.figures, evidence.options
    yield _refusing(figures)
    yield _low_cards(figures)
    yield _two_cards(figures, options)
    yield _capacity(evidence.gaps)
    yield _free_cafe(figures, options)
    yield _order(figures, options, evidence.fairness)


def _bounds(figures: Figures, key: str) -> tuple[float, float]:
    figure = figures.get(key)
    known = figure is not None and figure.deals >= FEWEST_DEALS
    return (figure.low, figure.high) if figure and known else (-math.inf, math.inf)


def _above(figures: Figures, key: str, limit: float) -> bool:
    return _bounds(figures, key)[0] > limit


def _below(figures: Figures, key: str, limit: float) -> bool:
    return _bounds(figures, key)[1] < limit


def _past(figures: Figures, key: str, limit: float) -> str:
    return _verdict(_above(figures, key, limit), _below(figures, key, limit))


def _verdict(yes: bool, no: bool) -> str:
    return "yes" if yes else "no" if no else "unknown"


def _said(part: str, verdict: str) -> Message:
    return message(f"lab.answer.{part}.{verdict}")


def _refusing(figures: Figures) -> Finding:
    verdict = _past(figures, "habit.never-refuse", HABIT_MARGIN)
    tone = _TONES[verdict]
    if verdict != "yes" and _above(figures, "refusing", 0):
        verdict, tone = ("little", Tone.FLAG) if verdict == "no" else ("sometimes", Tone.FINE)
    accepting = _said("accept", _past(figures, "habit.always-refuse", HABIT_MARGIN))
    keys = ("refusals", "refusing", "habit.never-refuse", "habit.always-refuse")
    retrained = ("retrained.never-refuse", "retrained.always-refuse")
    return Finding("refuse", tone, (_said("refuse", verdict), accepting), (*keys, *retrained))


def _low_cards(figures: Figures) -> Finding:
    pays = _above(figures, "accepting_low", 0) and _above(figures, "low_accepted", SELDOM)
    never = _below(figures, "accepting_low", 0) or _below(figures, "low_accepted", SELDOM)
    verdict, decides = _verdict(pays, never), _past(figures, "high_hand", _DECISIVE_HAND)
    keys = ("low_accepted", "accepting_low", "high_hand", "card.hedgehog", "card.crocodile")
    tone = Tone.FLAG if decides == "yes" else _TONES[verdict]
    return Finding("low", tone, (_said("low", verdict), _said("high", decides)), keys)


def _two_cards(figures: Figures, options: CafeOptions) -> Finding:
    if options.bid_cards in ("one", "none"):
        return Finding("two", Tone.NOTE, (_said("two", f"rule_{options.bid_cards}"),), ())
    among = [_said("suited", "only")] * (options.bid_cards == "one-suit")
    keys = ("two_cards.both", "two_cards.one", "two_cards.neither", "bidding.both", "bidding.one")
    if "two_cards.both" not in figures:
        return Finding("two", Tone.NOTE, (_said("two", "never"),), ())
    for way in ("one", "both"):
        if _below(figures, f"two_cards.{way}", SELDOM) or _below(figures, f"bidding.{way}", 0):
            return Finding("two", Tone.FLAG, (_said("two", f"not_{way}"), *among), keys)
    real = all(
        _above(figures, f"two_cards.{way}", SELDOM) and _above(figures, f"bidding.{way}", 0)
        for way in ("one", "both")
    )
    verdict = _verdict(real, no=False)
    return Finding("two", _TONES[verdict], (_said("two", verdict), *among), keys)


def _capacity(gaps: Figures) -> Finding:
    """Each gap is a figure with a capacity of 3, less the same figure with 4."""
    merits: dict[str, list[str]] = {"3": [], "4": []}
    for key, good in _MERITS.items():
        gap = gaps.get(key)
        if gap and gap.deals >= FEWEST_DEALS and abs(gap.value) > max(abs(good), _SURE * gap.error):
            merits["3" if gap.value * good > 0 else "4"].append(key)
    better = [room for room, its in merits.items() if its]
    alike = all(
        _above(gaps, key, -abs(good)) and _below(gaps, key, abs(good))
        for key, good in _MERITS.items()
    )
    verdict = "depends" if better[1:] else better[0] if better else "alike" if alike else "unknown"
    reasons = (message("lab.answer.room.merits", room=r, merits=merits[r]) for r in better)
    tone = Tone.UNKNOWN if verdict == "unknown" else Tone.NOTE
    return Finding("room", tone, (_said("room", verdict), *reasons), tuple(_MERITS), ("3", "4"))


def _free_cafe(figures: Figures, options: CafeOptions) -> Finding:
    worth = _past(figures, "habit.ignore-free-cafe", HABIT_MARGIN)
    tone = _TONES[worth]
    if options.bid_cards == "none" or options.free_capacity == 0:
        worth, tone = "no_bids" if options.bid_cards == "none" else "closed", Tone.NOTE
    several = _past(figures, "owns.two", SELDOM)
    keys = ("habit.ignore-free-cafe", "free_points", "free_wins", "owns.two", "owns.three")
    decides = _above(figures, "free_wins", _DECISIVE_CAFE)
    tone = Tone.FLAG if several == "no" or decides else tone
    said = (_said("free", worth), *[_said("prize", "yes")] * decides, _said("several", several))
    return Finding("free", tone, said, (*keys, "owns.winner", "takeover"))


def _order(figures: Figures, options: CafeOptions, fairness: Finding) -> Finding:
    turns = _said("turns", _past(figures, "turns", _FEW_TURNS))
    many = _past(figures, "remembered", _MANY_CARDS)
    memory = _said("memory", "face_up" if options.residents == "face-up" else many)
    keys = (*fairness.evidence, "turns", "one_turn", "uneven_turns", "remembered")
    return Finding("order", fairness.tone, (*fairness.said, turns, memory), keys)
