"""What can happen in Zoo Stock. Each event's values are announced in the order listed."""

from enum import IntEnum, auto

from zoocafe.engine.events import named, one_in, one_of, seat_or_none, seats, set_of, shapes
from zoocafe.games.zoo.rules.cards import CARDS, SPECIES


class Event(IntEnum):
    ROUND_STARTED = auto()
    DEALT = auto()
    DISCARDED = auto()
    DISCARDS_SHOWN = auto()
    TRUMP_SET = auto()
    PLAYED = auto()
    LOCKED = auto()
    TRICK_WON = auto()
    COLUMNS_JOINED = auto()
    TURNED_AWAY = auto()
    COLUMN_OPENED = auto()
    COLUMN_MOVED = auto()
    WENT_EXTINCT = auto()
    TRUMP_CHANGED = auto()
    COLUMN_SCORED = auto()
    ROUND_SCORED = auto()
    EXTRA_ROUND = auto()
    GAME_OVER = auto()


class WonBy(IntEnum):
    HIGHEST = 0
    TRUMP = 1
    LATER_HIGHEST = 2
    LATER_TRUMP = 3


card, card_in, cards = one_of(CARDS), one_in(CARDS), set_of(CARDS)
species, species_list = one_of(SPECIES), set_of(SPECIES)

# `to` is the seat whose zoo the cards reach next, or None for the EX zone.
EVENTS = shapes(
    {
        Event.ROUND_STARTED: {"round": int, "leader": int},
        Event.DEALT: {"seat": int, "count": int},
        Event.DISCARDED: {"seat": int, "count": int},
        Event.DISCARDS_SHOWN: {"cards": cards},
        Event.TRUMP_SET: {"trump": int},
        Event.PLAYED: {"seat": int, "card": card},
        Event.LOCKED: {"seat": int, "species": species},
        Event.TRICK_WON: {"seat": int, "card": card, "cards": cards, "reason": named(WonBy)},
        Event.COLUMNS_JOINED: {"seat": int, "cards": cards},
        Event.TURNED_AWAY: {"seat": int, "species": species, "cards": cards, "to": seat_or_none},
        Event.COLUMN_OPENED: {"seat": int, "species": species, "cards": cards},
        Event.COLUMN_MOVED: {"seat": int, "species": species, "cards": cards, "to": seat_or_none},
        Event.WENT_EXTINCT: {"cards": cards},
        Event.TRUMP_CHANGED: {"trump": int, "was": int},
        Event.COLUMN_SCORED: {
            "seat": int,
            "species": species,
            "count": int,
            "worth": int,
            "points": int,
        },
        Event.ROUND_SCORED: {"round": int, "seat": int, "points": int, "total": int},
        Event.EXTRA_ROUND: {"tied": seats},
        Event.GAME_OVER: {"winners": seats, "score": int},
    },
    secrets={Event.DEALT: cards, Event.DISCARDED: cards, Event.LOCKED: card},
)
