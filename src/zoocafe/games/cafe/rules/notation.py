"""The Café's moves as text, and the rule behind each refusal."""

from zoocafe.engine.aliases import Move, Pick
from zoocafe.engine.notation import Notation, Slot, Verb
from zoocafe.engine.picks import is_card
from zoocafe.engine.state import MAX_SEATS
from zoocafe.games.cafe.rules.cards import CAFES, CARDS
from zoocafe.games.cafe.rules.state import (
    ACCEPT,
    CAFE,
    DONE,
    PARTNER,
    REFUSE,
    BidCards,
    Phase,
    Public,
    Secret,
    cafe_count,
)
from zoocafe.kernel.sets import has
from zoocafe.text.messages import Message, message

_CARD = Slot("card", CARDS)
_CAFE = Slot("cafe", CAFES, CAFE)
_SEAT = Slot("seat", [str(seat) for seat in range(MAX_SEATS)], PARTNER)

NOTATION = Notation(
    "cafe",
    _CARD,
    [
        Verb("open", Phase.OPEN, "open sakura5", (_CARD,)),
        Verb("claim", Phase.CLAIM, "claim sogen", (_CAFE,)),
        Verb("offer", Phase.OFFER, "offer 2 orange4", (_SEAT, _CARD)),
        Verb("reply", Phase.REPLY, "reply seiryu1", (_CARD,)),
        Verb("accept", Phase.ANSWER, "accept", closing=(ACCEPT,)),
        Verb("refuse", Phase.ANSWER, "refuse", closing=(REFUSE,)),
        Verb("bid", Phase.BID, "bid sakura2 sogen6", (), _CARD, unordered=True, closing=(DONE,)),
        Verb("assist", Phase.ASSIST, "assist orange1 sakura", (_CARD, _CAFE)),
    ],
)


def why_illegal(table: Public, me: Secret, move: Move, pick: Pick) -> Message:
    if is_card(pick) and table.phase == Phase.BID:
        is_one = table.options.bid_cards == BidCards.ONE
        return message("illegal.bid_one" if is_one else "illegal.bid_suit")
    if is_card(pick) and has(table.options.skilled, pick):
        key = "illegal.no_rival" if table.owns[me.seat] else "illegal.no_cafe"
        return message(key, card=CARDS[pick])
    if is_card(pick):
        return message("illegal.no_skill", card=CARDS[pick])
    if table.phase == Phase.OFFER:
        partner = pick - PARTNER
        if partner >= table.players:
            return message("bad.seat", got=partner, last=table.players - 1)
        return message("illegal.self" if partner == me.seat else "illegal.full", seat=partner)
    cafe = pick - CAFE
    if cafe >= cafe_count(table):
        return message("illegal.left_out", cafe=CAFES[cafe])
    if table.phase == Phase.CLAIM:
        return message("illegal.held", cafe=CAFES[cafe], seat=table.cafes[cafe].holder)
    key = "illegal.owned" if has(table.owns[me.seat], cafe) else "illegal.not_owned"
    return message(key, cafe=CAFES[cafe])
