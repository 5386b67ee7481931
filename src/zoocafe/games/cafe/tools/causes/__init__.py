"""What two moves in the Café may make differ. `coach/causes.py` says how it is used."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from zoocafe.coach.causes import BAD, GOOD, LATER, VAGUE, Aside, Cause, Measure, listed
from zoocafe.engine.aliases import Card, Cards, Move, Seat
from zoocafe.engine.picks import picked
from zoocafe.games.cafe.rules import ending, events
from zoocafe.games.cafe.rules.cards import CAFES, CARDS, Cafe, of_suit, total
from zoocafe.games.cafe.rules.state import (
    ACCEPT,
    CAFE,
    PARTNER,
    BidCards,
    Phase,
    Public,
    Secret,
    cafe_count,
)
from zoocafe.games.cafe.tools.causes.story import KINDS, TRADING, Story
from zoocafe.kernel.sets import EMPTY, NONE, count, has, head, item, lowest, without
from zoocafe.text.messages import Message, message

__all__ = ["KINDS", "THEMES", "Story", "causes", "condition", "theme"]

THEMES = ("open", "gift", "refuse", "bid", "skill")
_THEME_OF: dict[int, str] = {
    Phase.OPEN: "open",
    Phase.CLAIM: "open",
    Phase.OFFER: "gift",
    Phase.REPLY: "gift",
    Phase.ANSWER: "refuse",
    Phase.BID: "bid",
    Phase.ASSIST: "skill",
}


def theme(table: Public, better: Move, worse: Move) -> str:
    return _THEME_OF[table.phase]


def condition(table: Public, move: Move, other: Move) -> Message:
    first, second = head(move), item(move, 1)
    match table.phase:
        case Phase.OPEN:
            return message("open", card=CARDS[first])
        case Phase.CLAIM:
            return message("claim", cafe=CAFES[first - CAFE])
        case Phase.OFFER:
            key = "partner" if second == item(other, 1) else "offer"
            key = "give" if first == head(other) else key
            return message(key, seat=first - PARTNER, card=CARDS[second])
        case Phase.REPLY:
            return message("reply", card=CARDS[first])
        case Phase.ANSWER:
            return message("accept" if first == ACCEPT else "refuse")
        case Phase.BID:
            return _bid(picked(move).cards, picked(other).cards)
    key = "first" if second == item(other, 1) else "assist"
    return message(key, card=CARDS[first], cafe=CAFES[second - CAFE])


def _bid(cards: Cards, others: Cards) -> Message:
    """Where one bid is part of the other, only the difference is named."""
    if cards and others and cards & others in (cards, others):
        key = "bid_too" if cards & others == others else "hold_back"
        return message(key, cards=listed(events.cards(cards ^ others)))
    return message("bid" if cards else "pass", cards=listed(events.cards(cards)))


def causes(
    table: Public, me: Secret, better: Move, worse: Move, sway: list[float]
) -> Iterator[Cause]:
    spent = (picked(better).cards, picked(worse).cards)  # By `GOOD` and `BAD`.
    worth_to_me = [*sway, 0]  # The last is for `NONE`, a café that nobody owns.
    for cafe in range(cafe_count(table)):
        prize = _Prize(table, me.seat, cafe, worth_to_me)
        if table.phase != Phase.ASSIST:
            yield from _owning(table, prize, spent)
        if table.phase in TRADING:
            yield from _feeding(table, prize, spent)
    if table.free_cafe == NONE:
        yield from _leaving_free(table, me.seat, without(spent[BAD], spent[GOOD]), worth_to_me)
    aimed = [item(move, 1) - CAFE for move in (better, worse) if table.phase == Phase.ASSIST]
    yield from _skills(table, me, spent, aimed, worth_to_me)
    yield from _bonuses(table, me.seat)


class _Prize:
    """One café, and what it adds to the seat's lead by going to the seat or to a rival."""

    def __init__(self, table: Public, seat: Seat, cafe: Cafe, worth_to_me: list[float]) -> None:
        self.seat, self.cafe = seat, cafe
        self._name = message("cafe.free" if cafe == table.free_cafe else "cafe", cafe=CAFES[cafe])
        self._worth_to_me, self._free = worth_to_me, table.free_cafe

    def _stake(self, story: Story) -> float:
        """A café that has yet to become the Free Café is left to `_leaving_free`."""
        freed = self.cafe == story.free != self._free
        return 0 if freed else self._worth_to_me[story.owners[self.cafe]] * story.points[self.cafe]

    def cause(
        self,
        key: str,
        side: int,
        measure: Measure,
        values: dict[str, Any] | None = None,
        **how: Any,
    ) -> Cause:
        words = message(f"cause.{key}", cafe=self._name, **values or {})
        return Cause(words, measure, side, self._stake, [f"cafe {CAFES[self.cafe]}"], **how)

    def aside(self, key: str, side: int) -> Aside:
        """Who gets the café, which makes its growth good or bad."""
        whose, happens = ("mine", self.is_mine) if side == GOOD else ("theirs", self.is_theirs)
        return Aside(message(f"aside.{key}.{whose}", cafe=self._name), happens)

    def is_mine(self, story: Story) -> bool:
        return story.owners[self.cafe] == self.seat

    def is_theirs(self, story: Story) -> bool:
        return story.owners[self.cafe] not in (self.seat, NONE)

    def goes_to(self, seat: Seat, story: Story) -> bool:
        return story.owners[self.cafe] == seat


def _owning(table: Public, prize: _Prize, spent: tuple[Cards, Cards]) -> Iterator[Cause]:
    cafe, cause = prize.cafe, prize.cause
    kept = without(spent[BAD], spent[GOOD]) & of_suit(cafe)
    if table.phase == Phase.BID:
        stakes = [ending.stake(table, prize.seat, bid, cafe) for bid in spent]
        if stakes[GOOD] > stakes[BAD]:
            yield cause("stake_wins", GOOD, prize.is_mine, {"stake": stakes[GOOD]})
    elif kept and table.options.bid_cards != BidCards.NONE:
        yield cause("kept_wins", GOOD, prize.is_mine, {"card": CARDS[lowest(kept)]})
    yield cause("wins", GOOD, prize.is_mine, focus=0.8)
    for seat in range(table.players):
        if seat != prize.seat:
            yield cause("goes_to", BAD, partial(prize.goes_to, seat), {"seat": seat}, focus=LATER)
    for side in (GOOD, BAD):
        aside = prize.aside("it", side)
        yield cause(
            "scores", side, lambda s: s.points[cafe], in_points=True, focus=VAGUE, aside=aside
        )


def _feeding(table: Public, prize: _Prize, spent: tuple[Cards, Cards]) -> Iterator[Cause]:
    """What the trade in hand brings to a café."""
    cafe, cause = prize.cafe, prize.cause
    how: dict[str, Any]

    def both_move_in(story: Story) -> bool:
        return count(story.moved_in[cafe]) == 2

    def lands(card: Card, story: Story) -> bool:
        return has(story.moved_in[cafe], card)

    for side, other in ((GOOD, BAD), (BAD, GOOD)):
        feeds, it = prize.aside("feeds", side), prize.aside("it", side)
        if cafe != table.free_cafe:
            how = {"aside": it, "one_sided": table.phase == Phase.ANSWER}
            yield cause("accepted", side, lambda story: bool(story.moved_in[cafe]), **how)
        elif table.phase != Phase.ANSWER:
            yield cause("refused", side, lambda s: s.refused and s.moved_in[cafe] > 0, aside=feeds)
        if cafe == table.free_cafe:
            yield cause("both_free", side, both_move_in, aside=it, focus=0.95)
        how = {"aside": prize.aside("then", side), "focus": 0.9}
        yield cause("last_trade", side, lambda story: story.last_trade, **how)
        if total(spent[side]) > total(spent[other]):
            card = lowest(spent[side])
            how = {"one_sided": True, "aside": it, "focus": 0.75}
            yield cause("lands", side, partial(lands, card), {"card": CARDS[card]}, **how)
        how = {"in_points": True, "aside": it, "focus": 0.7}
        yield cause("brings", side, lambda story: total(story.moved_in[cafe]), **how)


def _leaving_free(
    table: Public, seat: Seat, kept: Cards, worth_to_me: list[float]
) -> Iterator[Cause]:
    """While cafés are being chosen, the Free Café is whichever one is left."""

    def stake(story: Story) -> float:
        return worth_to_me[story.owners[story.free]] * story.points[story.free]

    def wins(story: Story) -> bool:
        return story.owners[story.free] == seat

    def wins_as_free(cafe: Cafe, story: Story) -> bool:
        return story.free == cafe and wins(story)

    free = message("cafe.free")
    yield Cause(message("cause.wins", cafe=free), wins, GOOD, stake, focus=0.8)
    if kept and table.options.bid_cards != BidCards.NONE:
        words = message("cause.kept_wins", cafe=free, card=CARDS[lowest(kept)])
        yield Cause(words, wins, GOOD, stake)
    for cafe, name in enumerate(CAFES[: cafe_count(table)]):
        words, marks = message("cause.freed", cafe=message("cafe", cafe=name)), [f"cafe {name}"]
        focus = 1 if table.phase == Phase.CLAIM else LATER
        yield Cause(words, partial(wins_as_free, cafe), GOOD, stake, marks, focus)


def _skills(
    table: Public,
    me: Secret,
    spent: tuple[Cards, Cards],
    aimed: list[Cafe],
    worth_to_me: list[float],
) -> Iterator[Cause]:
    def added(story: Story) -> int:
        return sum(
            n for n, owner in zip(story.skills, story.owners, strict=True) if owner == me.seat
        )

    def taken(story: Story) -> int:
        pairs = zip(story.skills, story.owners, strict=True)
        return -sum(n for n, owner in pairs if owner not in (me.seat, NONE))

    def harm(story: Story) -> float:
        pairs = zip(story.skills, story.owners, strict=True)
        return sum(n * worth_to_me[owner] for n, owner in pairs if owner != me.seat)

    def cause(key: str, side: int, measure: Measure, stake: Measure) -> Cause:
        kept = without(spent[1 - side], spent[side]) & table.options.skilled
        kept = EMPTY if table.phase == Phase.ASSIST else kept
        cards = listed(events.cards(kept))
        named = (
            table.phase == Phase.BID and spent[side] and not without(spent[side], spent[1 - side])
        )
        clause = message(
            f"cause.{key}{'.kept' * bool(kept and not named)}", cards=cards, count=count(kept)
        )
        focus = 1 if table.phase >= Phase.BID and (kept or table.phase == Phase.ASSIST) else VAGUE
        marks = [f"card {card}" for card in events.cards(kept)]
        marks += [f"cafe {CAFES[cafe]}" for cafe in aimed]
        return Cause(clause, measure, side, stake, marks, focus, in_points=True)

    yield cause("skills_add", GOOD, added, added)
    yield cause("skills_cost", BAD, lambda story: -added(story), added)
    if table.options.rival_skilled:
        yield cause("skills_take", GOOD, taken, harm)


def _bonuses(table: Public, seat: Seat) -> Iterator[Cause]:
    """What only variants have."""

    def banked(story: Story) -> int:
        return story.banked

    def spared(story: Story) -> int:
        return -sum(
            n for n, owner in zip(story.quarrels, story.owners, strict=True) if owner == seat
        )

    if table.options.refuse_bonus:
        yield Cause(message("cause.banks"), banked, GOOD, banked, in_points=True)
    if table.options.quarrel_count:
        yield Cause(message("cause.quarrel"), lambda story: spared(story) < 0, BAD, spared)
