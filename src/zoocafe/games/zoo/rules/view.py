"""A seat's view of Zoo Stock as plain data, with what a screen needs to explain it."""

from collections.abc import Callable
from typing import Any

from zoocafe.engine.aliases import Cards, Move, Seat
from zoocafe.engine.events import seat_or_none
from zoocafe.engine.picks import picked
from zoocafe.engine.state import clockwise
from zoocafe.games.zoo.rules import events, play
from zoocafe.games.zoo.rules.cards import (
    CARDS,
    SPECIES,
    Order,
    Species,
    of_number,
    of_species,
    species_of,
)
from zoocafe.games.zoo.rules.events import card_in, cards
from zoocafe.games.zoo.rules.state import Phase, Public, Secret, State, Zoo
from zoocafe.kernel.sets import EMPTY, NONE, has, item, items, lowest, members, only, without
from zoocafe.text.messages import Message, message


def describe_table(table: Public) -> dict[str, Any]:
    zoos = [_zoo(table, table.zoos[seat]) for seat in range(table.players)]
    tricks = table.deal_size - table.options.discards
    return {
        "round": table.round,
        "round_leader": table.round_leader,
        "tricks": tricks,
        "tricks_played": tricks - table.tricks_left,
        "trump": table.trump or None,
        "ex": {name: cards(table.ex & of_species(species)) for species, name in enumerate(SPECIES)},
        "zoos": zoos,
        "live_scores": [
            table.scores[seat] + (0 if table.winners else zoo["points"])
            for seat, zoo in enumerate(zoos)
        ],
        "hand_sizes": [play.hand_size(table, seat) for seat in range(table.players)],
        "trick": _trick(table),
        "arriving": _arriving(table) if table.phase == Phase.HOUSE else None,
    }


def _zoo(table: Public, zoo: Zoo) -> dict[str, Any]:
    columns = [_column(table, zoo, species) for species in items(zoo.columns)]
    return {
        "columns": columns,
        "points": sum(column["points"] for column in columns),
        "next_out": events.species(item(zoo.columns, play.next_out(zoo)) if columns else NONE),
    }


def _column(table: Public, zoo: Zoo, species: Species) -> dict[str, Any]:
    column = zoo.cards & of_species(species)
    return {
        "species": SPECIES[species],
        "cards": cards(column),
        "locked": has(zoo.locked, species),
        "worth": play.worth(table.ex, species),
        "points": play.points(table.ex, column),
    }


def _trick(table: Public) -> dict[str, Any]:
    """The trick so far. The play of a seat that locked has no card."""
    trick = table.trick
    seats = [clockwise(table, trick.leader, turn) for turn in range(trick.turns)]
    return {
        "leader": trick.leader,
        "led": _led(table),
        "plays": [{"seat": s, "card": card_in(trick.cards & table.played[s])} for s in seats],
        "winner": seat_or_none(trick.winner),
    }


def _led(table: Public) -> str | None:
    return SPECIES[species_of(lowest(table.trick.led))] if table.trick.led else None


def _arriving(table: Public) -> dict[str, Any]:
    seat = lowest(table.to_move)
    return {
        "seat": seat,
        "cards": cards(table.arriving),
        "new_species": events.species_list(play.new_species(table.zoos[seat], table.arriving)),
        "to": seat_or_none(play.next_zoo(table, seat)),
    }


def describe_mine(table: Public, me: Secret) -> dict[str, Any]:
    sealed = picked(me.sealed).cards
    return {
        "hand": cards(without(me.hand, sealed)),
        "trumps": cards(me.hand & of_number(table.trump) if table.trump else EMPTY),
        "discards": cards(me.discards | sealed),
        "face_down": card_in(me.face_down),
    }


def prompt(table: Public, me: Secret) -> Message:
    if table.phase == Phase.DISCARD:
        return message("prompt.discard", count=table.options.discards)
    if table.phase == Phase.HOUSE:
        return message("prompt.house")
    if not table.trick.led:
        return message("prompt.lead")
    key = "prompt.follow" if me.hand & table.trick.led else "prompt.void"
    return message(key, species=_led(table))


def previews(table: Public, me: Secret, moves: Callable[[], dict[str, Move]]) -> dict[str, Any]:
    """What each `house` move would do; and what each `play CARD` and `lock SPECIES` would."""
    if table.phase == Phase.HOUSE:
        return {text: _housed(table, me.seat, move) for text, move in moves().items()}
    if table.phase != Phase.PLAY:
        return {}
    plays = {
        f"play {CARDS[card]}": {"takes_lead": play.takes_lead(table, card)}
        for card in members(play.playable(table, me.hand))
    }
    return plays | {
        f"lock {SPECIES[species]}": _locked(table, me.seat, species)
        for species in members(play.lockable(table, me.seat))
    }


def received(table: Public, seat: Seat, cards: Cards, order: Order) -> tuple[State, Cards]:
    """A copy of the table on which a zoo has taken cards in, and the cards that left it."""
    trial = State(table=table)
    return trial, play.receive(trial, seat, cards, order)


def _housed(table: Public, seat: Seat, move: Move) -> dict[str, Any]:
    trial, leaving = received(table, seat, table.arriving, play.housing_order(move))
    onward = play.next_zoo(table, seat)
    if onward == NONE:
        play.go_extinct(trial, leaving)
    return {
        "zoo": _zoo(trial.table, trial.table.zoos[seat]),
        "leaving": cards(leaving),
        "leaving_points": play.points(table.ex, leaving),
        "to": seat_or_none(onward),
        "trump": trial.table.trump,
    }


def _locked(table: Public, seat: Seat, species: Species) -> dict[str, Any]:
    zoo = table.zoos[seat].copy()
    zoo.locked = only(species)
    return {"zoo": _zoo(table, zoo)}
