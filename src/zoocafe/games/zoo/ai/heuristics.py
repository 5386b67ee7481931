"""Rules of thumb: how a sensible beginner plays Zoo Stock, and how search judges a round."""

from zoocafe.engine.aliases import Card, Cards, Move, Pick, Seat
from zoocafe.engine.determinization import score_share
from zoocafe.engine.picks import Picks, is_card, random_pick
from zoocafe.games.zoo.rules import play
from zoocafe.games.zoo.rules.cards import TOP_NUMBER, Species, number_of, of_species, species_of
from zoocafe.games.zoo.rules.state import HOUSE, LOCK, Phase, Public, Secret
from zoocafe.kernel.jit import compiled, inlined
from zoocafe.kernel.sets import EMPTY, count, has, items, length, members, only, without
from zoocafe.kernel.streams import Stream, any_member

WORTH_LOCKING = 12
WORTH_LOCKING_LATE = 5
LATE_TRICKS = 3
_URGENT = 100.0
# `patient`'s playouts lock in so many last tricks, for so many points for each trick left.
_PATIENT_TRICKS, _PATIENT_POINTS = 5, 3
_SEARCHED_TRICKS, _HORIZON = 8, 6
# About how far a score may still move: in a playout's outcome, and in each round to come.
_ROUND_SPREAD = 8.0


@compiled
def heuristic_score(table: Public, me: Secret, move: Move, pick: Pick) -> float:
    if table.phase == Phase.DISCARD:
        # Discard low cards, best from a long species: each discard raises that species' worth.
        return count(me.hand & of_species(species_of(pick))) / 2 - number_of(pick)
    if table.phase == Phase.HOUSE:
        return -newcomer_value(table, table.arriving, pick - HOUSE)  # The cheapest leaves first.
    if not is_card(pick):
        return _lock_score(table, me, pick - LOCK)
    if move != EMPTY:
        return float(-play.strength(table, pick))  # The weakest card goes under the lock.
    return _play_score(table, me, pick)


@inlined
def newcomer_value(table: Public, arriving: Cards, species: Species) -> float:
    return count(arriving & of_species(species)) * (play.worth(table.ex, species) + 0.5)


@compiled
def _lock_score(table: Public, me: Secret, species: Species) -> float:
    """Lock a rich column; near the end, any fair one."""
    value = play.points(table.ex, table.zoos[me.seat].cards & of_species(species))
    enough = WORTH_LOCKING_LATE if table.tricks_left <= LATE_TRICKS else WORTH_LOCKING
    return _URGENT + value if value >= enough else -_URGENT


@compiled
def _play_score(table: Public, me: Secret, card: Card) -> float:
    """Go for a trick that would enrich the zoo, and otherwise keep strong cards for later."""
    strength = play.strength(table, card)
    if not play.takes_lead(table, card):
        return -strength / 10
    is_last = table.trick.turns == table.players - 1
    chance = 1.0 if is_last else (strength / (TOP_NUMBER + 1)) ** 3
    return chance * _gain(table, me.seat, table.trick.cards | only(card)) - strength / 10


@compiled
def _gain(table: Public, seat: Seat, cards: Cards) -> int:
    """Roughly what taking these cards adds to a zoo, after the oldest columns make room."""
    zoo = table.zoos[seat]
    newcomers = count(play.new_species(zoo, cards))
    pushes = length(zoo.columns) + newcomers - table.options.enclosures
    kept = zoo.cards | cards
    for species in items(zoo.columns):
        if has(zoo.locked, species):
            kept = without(kept, cards & of_species(species))
        elif pushes > 0:
            kept = without(kept, of_species(species))
            pushes -= 1
    return play.points(table.ex, kept) - play.points(table.ex, zoo.cards)


@inlined
def playout_pick(table: Public, me: Secret, move: Move, choices: Picks, stream: Stream) -> Pick:
    return random_pick(choices, stream)


@inlined
def patient_pick(table: Public, me: Secret, move: Move, choices: Picks, stream: Stream) -> Pick:
    """At random, except that only the richest column is locked, and only late."""
    if not choices.cards:
        return random_pick(choices, stream)
    if choices.symbols and table.tricks_left <= _PATIENT_TRICKS:
        richest, most = 0, -1
        for species in members(choices.symbols):
            points = play.points(table.ex, table.zoos[me.seat].cards & of_species(species))
            if points > most:
                richest, most = species, points
        if most >= _PATIENT_POINTS * table.tricks_left:
            return LOCK + richest
    return any_member(stream, choices.cards)


@compiled
def search_horizon(table: Public) -> int:
    """Early on, search can't improve on a network. Late, it gains most by seeing the round out."""
    return _HORIZON if table.tricks_left <= _SEARCHED_TRICKS else 0


@compiled
def round_value(table: Public, seat: Seat) -> float:
    rounds_left = 0 if table.winners else max(1, table.options.rounds - table.round)
    return score_share(table, seat, _ROUND_SPREAD * (1 + rounds_left) ** 0.5)
