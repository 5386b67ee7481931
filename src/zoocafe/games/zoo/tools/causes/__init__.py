"""What two moves in Zoo Stock may make differ. `coach/causes.py` says how it is used."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from zoocafe.coach.causes import BAD, GOOD, LATER, VAGUE, Cause, Measure, listed
from zoocafe.engine.aliases import Card, Cards, Move, Seat
from zoocafe.engine.picks import is_card, picked
from zoocafe.games.zoo.rules import events, play
from zoocafe.games.zoo.rules.cards import (
    CARDS,
    SPECIES,
    SPECIES_COUNT,
    TOP_NUMBER,
    Species,
    of_number,
    of_species,
)
from zoocafe.games.zoo.rules.state import LOCK, Phase, Public, Secret
from zoocafe.games.zoo.tools.causes.story import EX, KINDS, Story
from zoocafe.kernel.sets import EMPTY, NONE, count, head, item, items, members, only, without
from zoocafe.text.messages import Message, message

__all__ = ["KINDS", "THEMES", "Story", "causes", "condition", "theme"]

THEMES = ("lock", "duck", "take", "shed", "lead", "house", "trump")


def theme(table: Public, better: Move, worse: Move) -> str:
    if table.phase != Phase.PLAY:
        return "house" if table.phase == Phase.HOUSE else "trump"
    if _locks(better) != _locks(worse):
        return "lock"
    if _locks(better) != NONE:
        return "shed"
    if not table.trick.cards:
        return "lead"
    if play.takes_lead(table, head(better)):
        higher = play.strength(table, head(better)) > play.strength(table, head(worse))
        return "take" if higher else "shed"
    return "duck" if play.takes_lead(table, head(worse)) else "shed"


def _locks(move: Move) -> Species:
    """The column that a turn in a trick locks, or NONE."""
    return NONE if is_card(head(move)) else head(move) - LOCK


def _only_in(move: Move, other: Move) -> Cards:
    return without(picked(move).cards, picked(other).cards)


def condition(table: Public, move: Move, other: Move) -> Message:
    if table.phase == Phase.DISCARD:
        return message("discard", cards=listed(events.cards(_only_in(move, other))))
    if table.phase == Phase.HOUSE:
        orders = (items(play.housing_order(each)) for each in (move, other))
        left, right = next((a, b) for a, b in zip(*orders, strict=True) if a != b)
        return message("house", left=SPECIES[left], right=SPECIES[right])
    if _locks(move) == NONE:
        return message("play", card=CARDS[head(move)])
    key = "face_down" if _locks(move) == _locks(other) else "lock"
    return message(key, species=SPECIES[_locks(move)], card=CARDS[item(move, 1)])


def causes(
    table: Public, me: Secret, better: Move, worse: Move, sway: list[float]
) -> Iterator[Cause]:
    kept = (_only_in(worse, better), _only_in(better, worse))  # After each, by `GOOD` and `BAD`.
    for species in range(SPECIES_COUNT):
        for seat, weight in enumerate(sway):
            column = _Column(table, seat, species, weight)
            yield from _own(table, column, kept) if seat == me.seat else _rivals(table, column)
    yield from _overall(table, me, kept)
    if table.phase == Phase.PLAY and _locks(worse) != NONE and _locks(better) == NONE:
        yield _better_lock(me.seat, _locks(worse))


class _Column:
    """One species in one zoo, whether or not it is there yet, and what may become of it."""

    def __init__(self, table: Public, seat: Seat, species: Species, weight: float) -> None:
        self.seat, self.species, self.kind = seat, species, of_species(species)
        housing = table.phase == Phase.HOUSE and table.to_move == only(seat)
        self.settled = table.zoos[seat].cards & self.kind
        self.cards = self.settled | (table.arriving & self.kind if housing else EMPTY)
        self._ex = table.ex
        self._stake: Measure = lambda story: weight * story.points[seat][species]

    def cause(self, key: str, side: int, measure: Measure, card: int = NONE, **how: Any) -> Cause:
        name = SPECIES[self.species]
        size = count(self.cards)
        column = message("column.one" if size == 1 else "column.many", species=name, count=size)
        values = {"seat": self.seat, "species": name, "column": column, "count": size}
        marks = [f"column {self.seat} {name}" if self.settled else f"zoo {self.seat}"]
        marks += [f"ex {name}"] * key.endswith(("enriched", "worth"))
        if card != NONE:
            values["card"] = CARDS[card]
        return Cause(Message(f"cause.{key}", values), measure, side, self._stake, marks, **how)

    def leaves_now(self, story: Story) -> bool:
        return not story.places[0][self.seat] & self.kind

    def leaves(self, story: Story) -> bool:
        return story.loses(self.seat, self.cards) != NONE

    def joins(self, story: Story) -> bool:
        return bool(story.places[0][self.seat] & self.kind & ~self.cards)

    def is_taken(self, story: Story) -> bool:
        return story.winners[0] == self.seat and self.joins(story)

    def is_passed_on(self, story: Story) -> bool:
        return story.winners[0] != self.seat and self.joins(story)

    def is_enriched(self, story: Story) -> bool:
        now = story.places[0]
        return bool(now[EX] & self.kind & ~self._ex and now[self.seat] & self.kind)

    def worth(self, story: Story) -> int:
        return count(story.places[-1][EX] & self.kind)

    def arrives_later(self, story: Story, by_trick: bool) -> bool:
        """Whether cards that come later, in a trick or from next door, are there at the end."""
        scored = story.places[-1][self.seat] & self.kind
        return bool(scored) and any(
            (story.winners[step] == self.seat) == by_trick and story.gains(self.seat, step) & scored
            for step in range(1, len(story.places))
        )


def _own(table: Public, column: _Column, kept: tuple[Cards, Cards]) -> Iterator[Cause]:
    seat, kind, cause = column.seat, column.kind, column.cause
    later = partial(cause, focus=LATER)

    def takes_out(story: Story) -> bool:
        return story.winners[0] == seat and column.leaves_now(story)

    def takes_out_later(story: Story) -> bool:
        step = story.loses(seat, column.cards)
        return step > 0 and story.winners[step] == seat

    def wins_some(card: int, story: Story) -> bool:
        return bool(story.gains(seat, story.won_with(card)) & kind & story.places[-1][seat])

    def trumps_some(card: int, story: Story) -> bool:
        return story.trumped_with(card) and wins_some(card, story)

    def forces_out(card: int, story: Story) -> bool:
        return bool(story.losses(seat, story.won_with(card)) & kind)

    if table.phase == Phase.PLAY:
        if column.cards:
            yield cause("takes_out", BAD, takes_out)
            yield cause("pushed_out", BAD, column.leaves_now, focus=0.95)
        yield cause("takes", GOOD, column.is_taken)
        yield cause("receives", GOOD, column.is_passed_on)
    elif column.cards:
        yield cause("leaves_at_once", BAD, column.leaves_now)
    if table.phase != Phase.DISCARD:
        yield cause("enriched", GOOD, column.is_enriched, theme="trump")
    for key, side, does, focus in (
        ("kept_trumps", GOOD, trumps_some, 0.95),
        ("kept_wins", GOOD, wins_some, 0.85),
        ("kept_forces", BAD, forces_out, 0.85),
    ):
        for card in members(kept[side]):
            measure = _whichever_is_kept(does, card, kept[1 - side])
            yield cause(key, side, measure, card, focus=focus, one_sided=True)
    if column.cards:
        yield later("takes_out_later", BAD, takes_out_later, focus=0.8)
        yield later("lost", BAD, column.leaves)
    yield later("locks_later", GOOD, lambda story: story.locked == column.species, focus=0.6)
    yield later("takes_later", GOOD, partial(column.arrives_later, by_trick=True))
    yield later("receives_later", GOOD, partial(column.arrives_later, by_trick=False))
    focus = 1 if table.phase == Phase.DISCARD else LATER
    yield cause("worth", GOOD, column.worth, in_points=True, focus=focus, theme="trump")


def _whichever_is_kept(does: Callable[[Card, Story], bool], card: Card, others: Cards) -> Measure:
    """A kept card is only a cause if it does more than those that the other move keeps instead."""
    cards = [card, *members(others)]
    return lambda story: any(does(each, story) for each in cards)


def _rivals(table: Public, column: _Column) -> Iterator[Cause]:
    cause = column.cause
    if table.phase == Phase.PLAY:
        yield cause("rival.takes", BAD, column.is_taken)
    if table.phase != Phase.DISCARD:
        yield cause("rival.receives", BAD, column.is_passed_on)
        yield cause("rival.enriched", BAD, column.is_enriched, theme="trump")
    if column.cards:
        yield cause("rival.pushed_out", GOOD, column.leaves_now)
        yield cause("rival.lost", GOOD, column.leaves, focus=LATER)
        yield cause("rival.worth", BAD, column.worth, in_points=True, focus=LATER, theme="trump")
    for key, by_trick in (("rival.takes_later", True), ("rival.receives_later", False)):
        yield cause(key, BAD, partial(column.arrives_later, by_trick=by_trick), focus=0.6)


def _overall(table: Public, me: Secret, kept: tuple[Cards, Cards]) -> Iterator[Cause]:
    """What bears on the whole zoo, so that no one column shows it."""
    seat = me.seat

    def score(story: Story) -> int:
        return story.scores[seat]

    def cause(key: str, side: int, measure: Measure, cards: Cards = EMPTY) -> Cause:
        words = message(f"cause.{key}", cards=events.cards(cards))
        marks = [f"card {card}" for card in events.cards(cards)] or [f"zoo {seat}"]
        return Cause(words, measure, side, score, marks, VAGUE, one_sided=bool(cards))

    def forces_out(card: int, story: Story) -> bool:
        return bool(story.losses(seat, story.won_with(card)))

    def wins(card: int, story: Story) -> bool:
        return story.won_with(card) > 0

    def wins_as_trump(number: int, cards: Cards, story: Story) -> bool:
        return story.trumps[0] == number and any(map(story.trumped_with, members(cards)))

    for key, side, does in (("kept_takes", GOOD, wins), ("kept_hurts", BAD, forces_out)):
        for card in members(kept[side]):
            yield cause(key, side, _whichever_is_kept(does, card, kept[1 - side]), only(card))
    if table.tricks_left > 1:
        yield cause("last_trick", GOOD, lambda story: story.winners[-1] == seat)
        yield cause(
            "last_trick_hurts",
            BAD,
            lambda s: s.winners[-1] == seat and bool(s.losses(seat, len(s.places) - 1)),
        )
    for number in range(table.trump + 1, TOP_NUMBER + 1):
        for side in (GOOD, BAD):
            if cards := without(me.hand, kept[1 - side]) & of_number(number):
                key = "cause.trump" if side == GOOD else "cause.trump_hurts"
                words = message(key, number=number, cards=events.cards(cards))
                marks = ["trump", *(f"card {card}" for card in events.cards(cards))]
                measure = partial(wins_as_trump, number, cards)
                yield Cause(words, measure, side, score, marks, LATER, theme="trump")


def _better_lock(seat: Seat, early: Species) -> Cause:
    def locked_points(story: Story) -> int:
        return 0 if story.locked == NONE else story.points[seat][story.locked]

    marks = [f"column {seat} {SPECIES[early]}"]
    words = message("cause.better_lock")
    return Cause(words, locked_points, GOOD, locked_points, marks, in_points=True)
