"""A seat's view of the Café as plain data, with what a screen needs to explain it."""

from collections.abc import Callable
from typing import Any

from zoocafe.engine.aliases import Cards, Move
from zoocafe.engine.events import seat_or_none, seats
from zoocafe.engine.picks import picked
from zoocafe.games.cafe.rules import ending, events, play, skills, variants
from zoocafe.games.cafe.rules.cards import CAFES, CARDS, TOP_NUMBER, Cafe
from zoocafe.games.cafe.rules.events import card_in, cards
from zoocafe.games.cafe.rules.skills import Residents
from zoocafe.games.cafe.rules.state import (
    ACCEPT,
    CAFE,
    UNLIMITED,
    BidCards,
    Phase,
    Public,
    Secret,
    Trade,
    cafe_count,
)
from zoocafe.games.cafe.rules.texts import skills_in_words
from zoocafe.kernel.sets import EMPTY, NONE, has, head, item, members, without
from zoocafe.text.messages import Message, message


def describe_table(table: Public) -> dict[str, Any]:
    players = range(table.players)
    trades = [_trade(trade) for trade in table.trades[: table.trade_count]]
    return {
        "put_away": cards(table.put_away),
        "hand_sizes": [0 if has(table.finished, s) else table.hand_sizes[s] for s in players],
        "openings": [card_in(table.openings[seat]) for seat in players],
        "holds": [events.cafe(table.holds[seat]) for seat in players],
        "free_cafe": events.cafe(table.free_cafe),
        "cafes": {CAFES[cafe]: _cafe(table, cafe) for cafe in range(cafe_count(table))},
        "trade": trades.pop() if _is_trading(table) else None,
        "trades": trades,
        "bids": [cards(table.bids[s]) for s in players] if table.phase > Phase.BID else None,
        "assistants": [cards(table.assistants[seat]) for seat in players],
        "skills": {animal: text.to_dict() for animal, text in skills_in_words(table).items()},
        "declared": [cards(table.bids[s]) if has(table.declared, s) else None for s in players],
        "banked": list(table.banked[: table.players]),
        "turned_away": cards(table.turned_away),
        "quarrel_points": table.options.quarrel_points,
    }


def _is_trading(table: Public) -> bool:
    return table.phase in (Phase.REPLY, Phase.ANSWER)


def _cafe(table: Public, number: Cafe) -> dict[str, Any]:
    """`stakes` counts opening cards, and the bids that are face up."""
    cafe = table.cafes[number]
    shown = _residents(table, ending.residents_of(table, number))
    capacity = UNLIMITED if cafe.holder == NONE else table.options.capacity
    capacity = table.options.free_capacity if number == table.free_cafe else capacity
    return {
        "holder": seat_or_none(cafe.holder),
        "owner": seat_or_none(cafe.owner),
        "stakes": [ending.stake(table, s, table.bids[s], number) for s in range(table.players)],
        "face_down": cafe.size - len(shown["residents"]),
        "removed": cards(cafe.removed),
        "capacity": None if capacity == UNLIMITED else capacity,
        "bonus": cafe.bonus,
    } | shown


def _residents(table: Public, residents: Residents) -> dict[str, Any]:
    """The face-up residents with their current numbers, and what they come to."""
    numbers = {
        card: number
        for number in range(1, TOP_NUMBER + 1)
        for card in members(skills.numbered(residents, number))
    }
    return {
        "residents": [{"card": CARDS[card], "number": numbers[card]} for card in sorted(numbers)],
        "added": residents.added,
        "quarrels": [
            [events.animal(pair.one), events.animal(pair.other)]
            for pair in table.options.quarrels[: table.options.quarrel_count]
            if variants.lives_among(pair, residents.cards)
        ],
        "lost": variants.lost_to_quarrels(table, residents.cards),
        "value": ending.worth(table, residents),
    }


def _trade(trade: Trade) -> dict[str, Any]:
    return {
        "active": trade.active,
        "partner": trade.partner,
        "replied": trade.handed == 2,
        "accepting": seats(trade.accepting),
        "gift": card_in(trade.gift),
        "reply": card_in(trade.reply),
    }


def describe_mine(table: Public, me: Secret) -> dict[str, Any]:
    sealed = picked(me.sealed).cards
    spent = has(table.finished, me.seat)
    is_trader = _is_trading(table) and has(play.traders(play.this_trade(table)), me.seat)
    answered = table.phase == Phase.ANSWER and me.sealed != EMPTY
    known = {CAFES[c]: ending.known_residents(table, me, c) for c in range(cafe_count(table))}
    return {
        "hand": [] if spent else cards(without(me.hand, sealed)),
        "unused": cards(me.hand) if spent else [],
        "sealed": cards(sealed),
        "answer": ("accept" if head(me.sealed) == ACCEPT else "refuse") if answered else None,
        "gave": card_in(me.gave[table.trade_count - 1]) if is_trader else None,
        "got": card_in(me.got[table.trade_count - 1]) if is_trader else None,
        "seen": {
            CAFES[cafe]: cards(me.seen[cafe] if table.phase <= Phase.BID else EMPTY)
            for cafe in range(cafe_count(table))
        },
        "worth": {name: ending.worth(table, each) for name, each in known.items()},
        "lost": {
            name: variants.lost_to_quarrels(table, each.cards) for name, each in known.items()
        },
    }


def prompt(table: Public, me: Secret) -> Message:
    key = f"prompt.{Phase(table.phase).name.lower()}"
    if table.phase == Phase.BID and table.options.bid_cards != BidCards.ANY:
        key += ".one" if table.options.bid_cards == BidCards.ONE else ".one-suit"
    if table.phase == Phase.ASSIST and me.hand & table.options.rival_skilled:
        key += ".rival"
    if not _is_trading(table):
        return message(key)
    trade = play.this_trade(table)
    other = trade.partner if me.seat == trade.active else trade.active
    return message(key, seat=other, card=card_in(me.got[table.trade_count - 1]))


def previews(table: Public, me: Secret, moves: Callable[[], dict[str, Move]]) -> dict[str, Any]:
    """What each `bid` and each `assist` would do, and what `accept` would cost in quarrels."""
    if table.phase == Phase.ANSWER and table.options.quarrel_count:
        return {"accept": _accept(table, me)}
    if table.phase == Phase.BID:
        return {text: _bid(table, me, picked(move).cards) for text, move in moves().items()}
    if table.phase == Phase.ASSIST:
        return {text: _assist(table, move) for text, move in moves().items()}
    return {}


def _accept(table: Public, me: Secret) -> dict[str, Any]:
    now = ending.known_residents(table, me, table.holds[me.seat]).cards
    after = now | me.got[table.trade_count - 1]
    return {"lost": variants.lost_to_quarrels(table, after) - variants.lost_to_quarrels(table, now)}


def _bid(table: Public, me: Secret, bid: Cards) -> dict[str, Any]:
    kept = without(me.hand, bid)
    cafes = range(cafe_count(table))
    return {
        "stakes": {CAFES[cafe]: ending.stake(table, me.seat, bid, cafe) for cafe in cafes},
        "skills": cards(kept & table.options.skilled),
        "unused": cards(without(kept, table.options.skilled)),
    }


def _assist(table: Public, move: Move) -> dict[str, Any]:
    skill = ending.skill_of(table, head(move))
    now = before = ending.residents_of(table, item(move, 1) - CAFE)
    targets = EMPTY
    for step in skill.steps[: skill.step_count]:
        targets |= skills.targets(step.target, now)
        now = skills.after_step(step, now)
    return {"targets": cards(targets), "was": ending.worth(table, before)} | _residents(table, now)
