"""The Café's puzzles, and what their player would have noticed by then."""

from collections.abc import Iterator

from zoocafe.games.cafe.ai.determinization import unseen_cards
from zoocafe.games.cafe.rules import events, play
from zoocafe.games.cafe.rules.state import Phase, Public, Secret
from zoocafe.kernel.sets import EMPTY, has
from zoocafe.text.messages import Message, message

OPTIONS = {"skills": "tuned"}
"""Those that the browser starts from."""


def is_last_round(table: Public) -> bool:
    return True


def unseen(table: Public, me: Secret) -> list[str]:
    cards: list[str] = events.cards(unseen_cards(table, me))
    return cards


def facts(table: Public, me: Secret) -> Iterator[Message]:
    """What each rival has given and how they answered, which hints at the cafés they are after."""
    if table.phase == Phase.ASSIST:
        return
    settled = table.trade_count - (table.phase in (Phase.REPLY, Phase.ANSWER))
    for seat in range(table.players):
        given, trades, accepted = EMPTY, 0, 0
        for number, trade in enumerate(table.trades[:settled]):
            if seat != me.seat and has(play.traders(trade), seat):
                given |= me.got[number] | (trade.gift if trade.active == seat else trade.reply)
                trades, accepted = trades + 1, accepted + has(trade.accepting, seat)
        if trades:
            key = "puzzles.traded.seen" if given else "puzzles.traded"
            cards = events.cards(given)
            yield message(key, seat=seat, trades=trades, accepted=accepted, cards=cards)
