"""Scoring a game played with real cards: each round's end is laid out, and the rules score it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from zoocafe.engine.aliases import Cards, Seat
from zoocafe.games.zoo import GAME
from zoocafe.games.zoo.rules import play
from zoocafe.games.zoo.rules.cards import SPECIES, of_species
from zoocafe.games.zoo.rules.events import EVENTS, Event
from zoocafe.games.zoo.rules.options import ZooOptions, set_up
from zoocafe.games.zoo.rules.state import Public, State
from zoocafe.kernel.sets import EMPTY, append, count, members, only, without
from zoocafe.text.messages import Message, Problem, quoted

Counts = Mapping[str, int]
"""How many cards of each species. One that is left out has none."""


class RoundEnd(NamedTuple):
    ex: Counts
    zoos: Sequence[Counts]
    locks: Sequence[Seat]
    """The seats that locked. Which column makes no difference to the score."""


def deck_counts(players: int) -> dict[str, int]:
    table = Public(players=players)
    set_up(table, ZooOptions.read(None))
    return {name: count(table.deck & of_species(species)) for species, name in enumerate(SPECIES)}


def score(
    players: int, options: ZooOptions, first: Seat, rounds: Sequence[RoundEnd]
) -> list[dict[str, Any]]:
    """The events of a game whose rounds ended so. The last is `round_started` or `game_over`."""
    state: Any = GAME.new_state(players, options, first)
    state.news.wanted = True
    play.begin_round(state)
    events = _take_news(state)
    for number, end in enumerate(rounds, 1):
        if why := _why_impossible(state.table, end):
            raise Problem(_said("round", round=number, why=why))
        _lay_out(state, end)
        play.end_round(state)
        if not state.table.winners:
            play.begin_round(state)
        events += _take_news(state)
    return events


def _take_news(state: State) -> list[dict[str, Any]]:
    told = state.news.events[: state.news.count]
    events = [(raw.event, *raw.values) for raw in told if raw.event != Event.DEALT]
    state.news.count = 0
    return [EVENTS[seen[0]].read(seen[: 1 + len(EVENTS[seen[0]].fields)]) for seen in events]


def _lay_out(state: State, end: RoundEnd) -> None:
    """Numbers don't score, so any cards of the right species will do."""
    table, left = state.table, state.table.deck

    def take(counts: Counts) -> Cards:
        nonlocal left
        taken = EMPTY
        for species, name in enumerate(SPECIES):
            taken |= sum(map(only, [*members(left & of_species(species))][: counts.get(name, 0)]))
        left = without(left, taken)
        return taken

    table.ex = take(end.ex)
    for zoo, counts in zip(table.zoos, end.zoos, strict=False):
        zoo.cards = take(counts)
        for species, name in enumerate(SPECIES):
            if counts.get(name):
                zoo.columns = append(zoo.columns, species)


def _said(key: str, /, **values: Any) -> Message:
    return Message(f"scorepad.bad.{key}", values, GAME.name)


def _why_impossible(table: Public, end: RoundEnd) -> Message | None:
    if table.winners:
        return _said("over")
    if len(end.zoos) != table.players:
        return _said("zoos", players=table.players, count=len(end.zoos))
    if len({*end.locks} & {*range(table.players)}) != len(end.locks):
        return _said("seats", last=table.players - 1)
    if end.locks and not table.options.lock:
        return _said("no_locks")
    if unknown := {name for counts in (end.ex, *end.zoos) for name in counts} - {*SPECIES}:
        return _said("species", got=quoted(min(unknown)), allowed=[*SPECIES])
    return _miscount(table, end) or _unreachable(table, end)


def _miscount(table: Public, end: RoundEnd) -> Message | None:
    """Every card ends in a zoo, in the EX zone, or face down under a lock (Z4)."""
    missing = {}
    for name, most in deck_counts(table.players).items():
        entered = sum(counts.get(name, 0) for counts in (end.ex, *end.zoos))
        if entered > most:
            return _said("too_many", species=name, count=entered, most=most)
        missing[name] = most - entered
    hidden, locks = sum(missing.values()), len(end.locks)
    if hidden > locks:
        short = [name for name in missing if missing[name]]
        return _said("missing", count=hidden, locks=locks, species=short)
    return _said("locks", count=hidden, locks=locks) if hidden < locks else None


def _unreachable(table: Public, end: RoundEnd) -> Message | None:
    """All the cards are there, but no play could have put them where they are."""
    enclosures, discards = table.options.enclosures, table.options.discards * table.players
    extinct = sum(end.ex.values())
    if extinct < discards:
        return _said("ex", count=extinct, least=discards)
    for seat, counts in enumerate(end.zoos):
        columns = sum(map(bool, counts.values()))
        if columns > enclosures:
            return _said("columns", seat=seat, count=columns, most=enclosures)
        if seat in end.locks and not columns:
            return _said("empty_lock", seat=seat)  # Z3, Z5
        # A card goes extinct only through every zoo, and a zoo never loses a column for good.
        if extinct > discards and columns < enclosures and seat not in end.locks:
            return _said("not_full", seat=seat, most=enclosures)
    return None
