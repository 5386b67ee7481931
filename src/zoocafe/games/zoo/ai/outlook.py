"""The fields of observation 2: where the trick is likely to leave each zoo, and the trumps.

A small network is slow to learn products and chains of migration, so they are worked out for it.
"""

from typing import NamedTuple

from zoocafe.engine.aliases import Cards, Move, Seat
from zoocafe.engine.observation import byte, relative_seat
from zoocafe.engine.state import clockwise
from zoocafe.games.zoo.ai.determinization import unseen_cards
from zoocafe.games.zoo.ai.endgame import observe_endgame
from zoocafe.games.zoo.ai.features import (
    CERTAIN,
    Observation,
    Outlook,
    beating,
    likely_migration,
    unbeaten,
)
from zoocafe.games.zoo.rules import play
from zoocafe.games.zoo.rules.cards import (
    SPECIES_COUNT,
    Order,
    Species,
    number_of,
    of_number,
    of_species,
    species_in,
    species_of,
)
from zoocafe.games.zoo.rules.state import Phase, Public, Secret, State
from zoocafe.kernel.jit import compiled, inlined
from zoocafe.kernel.sets import (
    EMPTY,
    NONE,
    append,
    count,
    has,
    items,
    lowest,
    members,
    only,
    without,
)
from zoocafe.kernel.structs import overwrite


class _Stock(NamedTuple):
    """One zoo, in the terms of an `Outlook`."""

    points: int
    exposed: int
    lockable: int
    cards: int


class _Ending(NamedTuple):
    """One way for the trick to end."""

    chance: float
    winner: Seat
    housing: Seat  # Whose zoo the cards reach first.
    cards: Cards
    order: Order


@inlined
def _stock(table: Public, ex: Cards, seat: Seat) -> _Stock:
    zoo, points, exposed, richest = table.zoos[seat], 0, NONE, 0
    for species in items(zoo.columns):
        column = count(zoo.cards & of_species(species)) * play.worth(ex, species)
        points += column
        if exposed == NONE and not has(zoo.locked, species):
            exposed = column
        if not zoo.locked or has(zoo.locked, species):
            richest = max(richest, column)
    is_full = count(species_in(zoo.cards)) == table.options.enclosures
    return _Stock(points, exposed * is_full, richest * table.options.lock, count(zoo.cards))


@compiled
def observe_further(
    table: Public, me: Secret, move: Move, playouts: int, seen: Observation, scratch: State
) -> None:
    _see_outlook(table, me, move, seen, scratch)
    observe_endgame(table, me, move, playouts, seen, scratch)


@compiled
def _see_outlook(table: Public, me: Secret, move: Move, seen: Observation, scratch: State) -> None:
    whole, unseen = seen.whole, unseen_cards(table, me)
    whole.enclosures, whole.has_locks = table.options.enclosures, table.options.lock
    for seat in range(table.players):
        at, stock = relative_seat(table, me.seat, seat), _stock(table, table.ex, seat)
        whole.exposed[at], whole.lockable[at] = byte(stock.exposed), byte(stock.lockable)
        whole.cards[at] = stock.cards
        for species in items(table.zoos[seat].columns):
            group = seen.groups[species]
            group.points[at] = group.column[at] * group.worth
            group.movable += 0 if group.locked[at] else group.column[at]
    for species in range(SPECIES_COUNT):
        seen.groups[species].below_trump = max(0, table.trump - seen.groups[species].worth)
    for card in members(me.hand if table.trump else EMPTY):
        slot = seen.groups[species_of(card)].slots[number_of(card) - 1]
        above = number_of(card) - table.trump
        slot.is_trump, slot.near_trump = above == 0, 3 - above if 0 < above < 3 else 0
        slot.beaten_by = count(unseen & beating(table, card))
    if not has(table.to_move, me.seat):
        return
    overwrite(scratch.table, table)
    if table.phase == Phase.HOUSE:
        order = play.housing_order(move)
        for species in members(play.new_species(table.zoos[me.seat], table.arriving)):
            if not seen.groups[species].named:
                then = append(order, species)
                ending = _Ending(1.0, table.trick.winner, me.seat, table.arriving, then)
                _weigh(table, me, unseen, ending, seen, seen.groups[species].if_won, scratch)
    elif table.phase == Phase.PLAY and move == EMPTY:
        _see_endings(table, me, unseen, seen, scratch)


@compiled
def _see_endings(
    table: Public, me: Secret, unseen: Cards, seen: Observation, scratch: State
) -> None:
    trick, playable = table.trick, play.playable(table, me.hand)
    to_come = table.players - 1 - trick.turns
    holds = (
        0.0 if trick.winner == NONE else unbeaten(table, me, trick.winning_card, unseen, to_come)
    )
    for species in members(species_in(playable)):
        group, mine = seen.groups[species], playable & of_species(species)
        cards = trick.cards | only(lowest(mine))
        cards |= _followers(table, me, unseen & (trick.led or of_species(species)), to_come)
        won = lost = 0
        if trick.winner == NONE or mine & beating(table, trick.winning_card):
            ending = _Ending(1.0, me.seat, me.seat, cards, EMPTY)
            won = _weigh(table, me, unseen, ending, seen, group.if_won, scratch)
        for steps in range(to_come + 1):  # Whoever is winning now, and then each later seat.
            seat = clockwise(table, me.seat, steps) if steps else trick.winner
            chance = (1 - holds) / to_come if steps else holds
            if chance > 0:
                ending = _Ending(chance, seat, seat, cards, EMPTY)
                trump = _weigh(table, me, unseen, ending, seen, group.if_lost, scratch)
                lost = lost or trump
        for card in members(mine):
            slot, number = group.slots[number_of(card) - 1], number_of(card)
            slot.next_trump = slot.chance * (number == won)
            slot.next_trump += (CERTAIN - slot.chance) * (number == lost)
    for species in members(play.lockable(table, me.seat)):
        seen.groups[species].if_locked = _after_lock(table, me, unseen, species, seen, scratch)


@inlined
def _followers(table: Public, me: Secret, unseen: Cards, to_come: int) -> Cards:
    """As many of the led species' unseen cards as the later seats are likely to add."""
    holders = later = 0
    for steps in range(1, table.players):
        if without(unseen, table.lacks[clockwise(table, me.seat, steps)]):
            holders, later = holders + 1, later + (steps <= to_come)
    void, cards = 1.0, EMPTY
    for _ in range(count(unseen)):
        void *= 1 - 1 / max(holders, 1)
    for _ in range(min(count(unseen), int(later * (1 - void) + 0.5))):
        cards |= only(lowest(without(unseen, cards)))
    return cards


@inlined
def _reset(scratch: State, table: Public, winner: Seat) -> None:
    for seat in range(table.players):
        overwrite(scratch.table.zoos[seat], table.zoos[seat])
    scratch.table.trick.winner = winner


@inlined
def _share(chance: float, amount: int) -> int:
    return int(chance * byte(amount) * 0.98 + (0.5 if amount > 0 else -0.5))  # Sums fit a byte.


@compiled
def _weigh(
    table: Public,
    me: Secret,
    unseen: Cards,
    ending: _Ending,
    seen: Observation,
    outlook: Outlook,
    scratch: State,
) -> int:
    """Add what an ending would change to an outlook, by its chance. Gives the next trump number."""
    _reset(scratch, table, ending.winner)
    extinct = likely_migration(scratch, ending.housing, ending.cards, ending.order)[0]
    ex, whole, chance = table.ex | extinct, seen.whole, ending.chance
    for seat in range(table.players):
        at, stock = relative_seat(table, me.seat, seat), _stock(scratch.table, ex, seat)
        outlook.points[at] += _share(chance, stock.points - whole.zoo_points[at])
        outlook.exposed[at] += _share(chance, stock.exposed - whole.exposed[at])
        outlook.lockable[at] += _share(chance, stock.lockable - whole.lockable[at])
        outlook.cards[at] += _share(chance, stock.cards - whole.cards[at])
    trump = play.trump_number(ex)
    if extinct:
        held, hidden = count(me.hand & of_number(trump)), count(unseen & of_number(trump))
        outlook.extinct += _share(chance, count(extinct))
        outlook.trump += _share(chance, 2 * (trump - table.trump))
        outlook.trumps_held += _share(chance, 2 * (held - whole.trumps_held))
        outlook.trumps_unseen += _share(chance, 2 * (hidden - whole.trumps_unseen))
    return trump


@compiled
def _after_lock(
    table: Public, me: Secret, unseen: Cards, species: Species, seen: Observation, scratch: State
) -> int:
    """The points gained over the rivals, if the trick goes to whoever is winning it or is next."""
    trick = table.trick
    winner = trick.winner if trick.winner != NONE else clockwise(table, me.seat, 1)
    cards = trick.cards | _followers(table, me, unseen & trick.led, table.players - 1 - trick.turns)
    _reset(scratch, table, winner)
    scratch.table.zoos[me.seat].locked = only(species)
    ex, lead = table.ex | likely_migration(scratch, winner, cards, EMPTY)[0], 0
    for seat in range(table.players):
        at = relative_seat(table, me.seat, seat)
        gain = _stock(scratch.table, ex, seat).points - seen.whole.zoo_points[at]
        lead += gain * (table.players - 1) if seat == me.seat else -gain
    return byte(lead // (table.players - 1))
