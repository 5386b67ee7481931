"""What can happen in the Animal Café. Each event's values are announced in the order listed."""

from enum import IntEnum, auto

from zoocafe.engine.events import named, one_in, one_of, seat_or_none, seats, set_of, shapes
from zoocafe.games.cafe.rules.cards import ANIMALS, CAFES, CARDS
from zoocafe.games.cafe.rules.skills import Effect


class Event(IntEnum):
    DEALT = auto()
    PUT_AWAY = auto()
    OPENING_SEALED = auto()
    OPENED = auto()
    CAFE_TAKEN = auto()
    OUTBID = auto()
    CAFE_CLAIMED = auto()
    FREE_CAFE = auto()
    OFFERED = auto()
    REPLIED = auto()
    ANSWER_SEALED = auto()
    ANSWERED = auto()
    GIFT_ACCEPTED = auto()
    GIFT_REFUSED = auto()
    SKIPPED = auto()
    TRADING_ENDED = auto()
    BID_SEALED = auto()
    BID_SHOWN = auto()
    RESIDENTS_SHOWN = auto()
    OWNER_SETTLED = auto()
    ASSISTED = auto()
    SKILL_WORKED = auto()
    UNUSED = auto()
    CAFE_SCORED = auto()
    TIE_BROKEN = auto()
    GAME_OVER = auto()
    # Only under variants.
    REFUSE_BONUS = auto()
    MOVED_IN = auto()
    ACCEPT_BONUS = auto()
    TURNED_AWAY = auto()
    QUARRELLED = auto()


class Answer(IntEnum):
    REFUSE = 0
    ACCEPT = 1


class Refusal(IntEnum):
    ANSWER = 0
    FULL = 1


class Ending(IntEnum):
    HAND = 0
    FULL = 1


class Settlement(IntEnum):
    HIGHEST = 0
    HOLDER = 1
    UNCONTESTED = 2
    TIED = 3
    UNWANTED = 4


class Waste(IntEnum):
    NO_SKILL = 0
    NO_CAFE = 1
    NO_RIVAL = 2


card, card_in, cards, cafe = one_of(CARDS), one_in(CARDS), set_of(CARDS), one_of(CAFES)


def animal(number: int) -> str:
    return ANIMALS[number - 1]


# In a trade, `seat` is the active player, the `gift` is theirs and the `reply` is the partner's.
EVENTS = shapes(
    {
        Event.DEALT: {"seat": int, "count": int},
        Event.PUT_AWAY: {"cards": cards},
        Event.OPENING_SEALED: {"seat": int},
        Event.OPENED: {"seat": int, "card": card},
        Event.CAFE_TAKEN: {"seat": int, "cafe": cafe},
        Event.OUTBID: {"seat": int, "cafe": cafe, "holder": int},
        Event.CAFE_CLAIMED: {"seat": int, "cafe": cafe},
        Event.FREE_CAFE: {"cafe": cafe},
        Event.OFFERED: {"seat": int, "partner": int},
        Event.REPLIED: {"seat": int, "partner": int},
        Event.ANSWER_SEALED: {"seat": int},
        Event.ANSWERED: {"seat": int, "answer": named(Answer)},
        Event.GIFT_ACCEPTED: {"seat": int, "partner": int},
        Event.GIFT_REFUSED: {
            "seat": int,
            "partner": int,
            "gift": card,
            "reply": card,
            "reason": named(Refusal),
        },
        Event.SKIPPED: {"seat": int},
        Event.TRADING_ENDED: {"reason": named(Ending), "count": int},
        Event.BID_SEALED: {"seat": int},
        Event.BID_SHOWN: {"seat": int, "cards": cards},
        Event.RESIDENTS_SHOWN: {"cafe": cafe, "cards": cards},
        Event.OWNER_SETTLED: {
            "cafe": cafe,
            "owner": seat_or_none,
            "stake": int,
            "top": seats,
            "reason": named(Settlement),
        },
        Event.ASSISTED: {"seat": int, "card": card, "cafe": cafe},
        Event.SKILL_WORKED: {
            "cafe": cafe,
            "targets": cards,
            "was": int,
            "value": int,
            "reason": lambda effect: Effect(effect).name.lower() if effect else "missed",
        },
        Event.UNUSED: {"seat": int, "count": int, "reason": named(Waste)},
        Event.CAFE_SCORED: {"seat": int, "cafe": cafe, "points": int, "added": int},
        Event.TIE_BROKEN: {"tied": seats, "cafes": int},
        Event.GAME_OVER: {"winners": seats, "score": int},
        Event.REFUSE_BONUS: {"seat": int, "points": int},
        Event.MOVED_IN: {"seat": int, "card": card, "cafe": cafe},
        Event.ACCEPT_BONUS: {"seat": int, "partner": int, "points": int},
        Event.TURNED_AWAY: {"cards": cards},
        Event.QUARRELLED: {"cafe": cafe, "one": animal, "other": animal, "points": int},
    },
    secrets={
        Event.DEALT: cards,
        Event.OPENING_SEALED: card,
        Event.OFFERED: card,
        Event.REPLIED: card,
        Event.ANSWER_SEALED: named(Answer),
        Event.BID_SEALED: cards,
    },
)
