"""What a network is shown of Zoo Stock. A group is a species; lists of seats are relative."""

from collections.abc import MutableSequence, Sequence
from pathlib import Path
from typing import Annotated

from zoocafe.engine.aliases import Card, Cards, Move, Pick, Seat, Seats
from zoocafe.engine.observation import ByRelativeSeat, NetworkSpec, byte, relative_seat
from zoocafe.engine.picks import is_card, picked
from zoocafe.engine.state import MAX_SEATS, clockwise, everyone
from zoocafe.games.zoo.ai.determinization import unseen_cards
from zoocafe.games.zoo.ai.heuristics import newcomer_value
from zoocafe.games.zoo.ai.training_rules import random_options
from zoocafe.games.zoo.rules import play
from zoocafe.games.zoo.rules.cards import (
    SPECIES_COUNT,
    TOP_NUMBER,
    Order,
    number_of,
    of_number,
    of_species,
    species_in,
    species_of,
)
from zoocafe.games.zoo.rules.state import HOUSE, LOCK, Phase, Public, Secret, State
from zoocafe.kernel.jit import compiled, inlined
from zoocafe.kernel.sets import (
    EMPTY,
    NONE,
    append,
    below,
    count,
    has,
    head,
    items,
    lowest,
    members,
    only,
    without,
)
from zoocafe.kernel.structs import Byte, Struct, overwrite, struct

_LOCK_SLOT, _HOUSE_SLOT, SLOTS = TOP_NUMBER, TOP_NUMBER + 1, TOP_NUMBER + 2
CERTAIN = 10

ByNumber = Annotated[MutableSequence[Byte], TOP_NUMBER]


@struct
class Slot(Struct):
    """One of the ten cards, then locking the species, then housing it next."""

    held: Byte
    strength: Byte
    stronger: Byte  # How many unseen cards of its species would beat it.
    leads: Byte  # It beats all that is in the trick.
    chance: Byte  # Of winning the trick, in tenths, by a rough guess.
    gain: Byte  # Points over the rivals, if the card wins or if the lock or order is chosen.
    # Version 2, as `outlook.py` fills it.
    is_trump: Byte
    near_trump: Byte  # 2 if it is one above the trump number, and 1 if two above.
    next_trump: Byte  # The chance, in tenths, that its number is trump in the next trick.
    beaten_by: Byte  # How many unseen cards of any species would beat it.
    # As `endgame.py` fills them: how far it falls short of the pick with the best prospects.
    prospects: Byte
    wins: Byte


@struct
class Gains(Struct):
    points: ByRelativeSeat


@struct
class Outlook(Struct):
    """What the end of a trick would change, on average over its winners."""

    points: ByRelativeSeat
    exposed: ByRelativeSeat
    lockable: ByRelativeSeat
    cards: ByRelativeSeat
    extinct: Byte
    # These three are in halves.
    trump: Byte
    trumps_held: Byte
    trumps_unseen: Byte


@struct
class SpeciesGroup(Struct):
    slots: Annotated[Sequence[Slot], SLOTS]
    unseen: ByNumber
    unseen_count: Byte
    held: Byte
    worth: Byte
    sets_trump: Byte
    led: Byte
    travelling: Byte  # In the trick, or at the gate.
    named: Byte  # In the move so far.
    column: ByRelativeSeat
    next_out: ByRelativeSeat
    arrivals_to_leave: ByRelativeSeat
    locked: ByRelativeSeat
    lacks: ByRelativeSeat
    played: ByRelativeSeat
    # By winner: what each zoo gains if one of these ends the trick. When housing, only the first
    # is filled: what each gains if this species is housed next.
    outcomes: Annotated[Sequence[Gains], MAX_SEATS]
    # Version 2.
    points: ByRelativeSeat
    movable: Byte  # Its cards in columns that are not locked.
    below_trump: Byte
    if_won: Outlook  # With one of these, or if it is housed next.
    if_lost: Outlook
    if_locked: Byte


@struct
class Whole(Struct):
    players: Byte
    discarding: Byte  # How many cards are still to be picked.
    housing: Byte
    burying: Byte  # Choosing the card to go under a lock.
    trump: Byte
    is_trump: ByNumber
    trumps_held: Byte
    trumps_unseen: Byte
    held: ByNumber
    unseen: ByNumber
    tricks_left: Byte
    last_tricks: Annotated[MutableSequence[Byte], 4]
    rounds_left: Byte
    leader: ByRelativeSeat
    winner: ByRelativeSeat
    to_beat: Byte
    trick_has_lock: Byte
    banked_lead: ByRelativeSeat
    zoo_points: ByRelativeSeat
    live_lead: ByRelativeSeat
    empty_enclosures: ByRelativeSeat
    may_lock: ByRelativeSeat
    # Version 2.
    enclosures: Byte
    has_locks: Byte
    exposed: ByRelativeSeat  # The points of the column that a new species would push out.
    lockable: ByRelativeSeat  # The points of the locked column, or until then of the richest.
    cards: ByRelativeSeat
    in_endgame: Byte
    prospects: Byte  # Those of the best pick.
    wins: Byte


@struct
class Observation(Struct):
    groups: Annotated[Sequence[SpeciesGroup], SPECIES_COUNT]
    whole: Whole


NETWORK = NetworkSpec(
    Observation,
    weights=Path(__file__).with_name("weights"),
    random_options=random_options,
    additions=({Slot: "is_trump", SpeciesGroup: "points", Whole: "enclosures"},),
)


@inlined
def action_index(table: Public, me: Secret, pick: Pick) -> int:
    if is_card(pick):
        return species_of(pick) * SLOTS + number_of(pick) - 1
    if pick < HOUSE:
        return (pick - LOCK) * SLOTS + _LOCK_SLOT
    return (pick - HOUSE) * SLOTS + _HOUSE_SLOT


@compiled
def group_points(table: Public, seat: Seat, group: int) -> int:
    return play.points(table.ex, table.zoos[seat].cards & of_species(group))


@compiled
def observe(table: Public, me: Secret, move: Move, seen: Observation, scratch: State) -> None:
    discarding = picked(move).cards
    hand, unseen, ex = without(me.hand, discarding), unseen_cards(table, me), table.ex | discarding
    _see_whole(table, me, hand, unseen, seen.whole)
    for species in range(SPECIES_COUNT):
        group, cards = seen.groups[species], of_species(species)
        group.unseen_count, group.held = count(unseen & cards), count(hand & cards)
        group.worth = play.worth(ex, species)
        group.sets_trump = group.worth == table.trump
        group.led = table.trick.led == cards
        group.travelling = count((table.arriving or table.trick.cards) & cards)
        for index in range(TOP_NUMBER):
            group.unseen[index] = has(unseen, species * TOP_NUMBER + index)
    for card in members(hand):
        slot = seen.groups[species_of(card)].slots[number_of(card) - 1]
        slot.held, slot.strength = 1, play.strength(table, card)
        slot.stronger = count(unseen & of_species(species_of(card)) & beating(table, card))
    for seat in range(table.players):
        _see_zoo(table, seat, relative_seat(table, me.seat, seat), seen)
    if not has(table.to_move, me.seat):
        return
    if table.phase == Phase.HOUSE:
        _see_orders(table, me, play.housing_order(move), seen, scratch)
    elif table.phase == Phase.PLAY and move == EMPTY:
        _see_plays(table, me, unseen, seen, scratch)
    elif table.phase == Phase.PLAY:
        seen.whole.burying = seen.groups[head(move) - LOCK].named = 1


@compiled
def _see_whole(table: Public, me: Secret, hand: Cards, unseen: Cards, whole: Whole) -> None:
    trick = table.trick
    whole.players, whole.housing = table.players, table.phase == Phase.HOUSE
    if table.phase == Phase.DISCARD:
        whole.discarding = count(hand) - table.tricks_left
    for index in range(TOP_NUMBER):
        whole.held[index] = count(hand & of_number(index + 1))
        whole.unseen[index] = count(unseen & of_number(index + 1))
    if table.trump:
        whole.trump, whole.is_trump[table.trump - 1] = table.trump, 1
        whole.trumps_held = count(hand & of_number(table.trump))
        whole.trumps_unseen = count(unseen & of_number(table.trump))
    whole.tricks_left = table.tricks_left
    if 0 < table.tricks_left <= len(whole.last_tricks):
        whole.last_tricks[table.tricks_left - 1] = 1
    whole.rounds_left = max(0, table.options.rounds - table.round)
    whole.leader[relative_seat(table, me.seat, trick.leader)] = 1
    if trick.winner != NONE:
        whole.winner[relative_seat(table, me.seat, trick.winner)] = 1
        whole.to_beat = play.strength(table, trick.winning_card)
    whole.trick_has_lock = trick.locker != NONE
    ex = table.ex
    my_total = table.scores[me.seat] + play.points(ex, table.zoos[me.seat].cards)
    for seat in range(table.players):
        at, zoo = relative_seat(table, me.seat, seat), table.zoos[seat]
        points = play.points(ex, zoo.cards)
        whole.banked_lead[at] = byte(table.scores[seat] - table.scores[me.seat])
        whole.zoo_points[at] = byte(points)
        whole.live_lead[at] = byte(table.scores[seat] + points - my_total)
        whole.empty_enclosures[at] = table.options.enclosures - count(species_in(zoo.cards))
        whole.may_lock[at] = table.options.lock != 0 and zoo.locked == EMPTY


@compiled
def _see_zoo(table: Public, seat: Seat, at: int, seen: Observation) -> None:
    zoo = table.zoos[seat]
    arrivals = seen.whole.empty_enclosures[at]
    for species in items(zoo.columns):
        group = seen.groups[species]
        group.column[at] = count(zoo.cards & of_species(species))
        if has(zoo.locked, species):
            group.locked[at] = 1
        else:
            arrivals += 1
            group.arrivals_to_leave[at], group.next_out[at] = arrivals, arrivals == 1
    for species in range(SPECIES_COUNT):
        group = seen.groups[species]
        group.lacks[at] = table.lacks[seat] & of_species(species) != EMPTY
        group.played[at] = count(table.played[seat] & of_species(species))


@compiled
def _see_plays(table: Public, me: Secret, unseen: Cards, seen: Observation, scratch: State) -> None:
    trick, playable = table.trick, play.playable(table, me.hand)
    to_come = table.players - 1 - trick.turns
    may_win = only(trick.winner) if trick.winner != NONE else EMPTY
    for steps in range(to_come + 1):
        may_win |= only(clockwise(table, me.seat, steps))
    overwrite(scratch.table, table)
    for winner in members(may_win):
        scratch.table.trick.winner = winner
        for species in members(species_in(playable)):
            cards = trick.cards | only(lowest(playable & of_species(species)))
            gains = seen.groups[species].outcomes[relative_seat(table, me.seat, winner)]
            _migrate(table, scratch, me.seat, winner, cards, EMPTY, seen, gains)
    for card in members(playable):
        group = seen.groups[species_of(card)]
        if play.takes_lead(table, card):
            slot = group.slots[number_of(card) - 1]
            slot.leads = 1
            slot.chance = int(CERTAIN * unbeaten(table, me, card, unseen, to_come) + 0.5)
            slot.gain = byte(_over_rivals(table, group.outcomes[0]) * slot.chance // CERTAIN)
    for species in members(play.lockable(table, me.seat)):
        group = seen.groups[species]
        slot = group.slots[_LOCK_SLOT]
        slot.held, slot.gain = 1, group.column[0] * group.worth


@compiled
def _see_orders(table: Public, me: Secret, order: Order, seen: Observation, scratch: State) -> None:
    for species in items(order):
        seen.groups[species].named = 1
    overwrite(scratch.table, table)
    for species in members(play.new_species(table.zoos[me.seat], table.arriving)):
        group = seen.groups[species]
        if not group.named:
            gains, longer = group.outcomes[0], append(order, species)
            _migrate(table, scratch, me.seat, me.seat, table.arriving, longer, seen, gains)
            slot = group.slots[_HOUSE_SLOT]
            slot.held, slot.gain = 1, byte(_over_rivals(table, gains))


@compiled
def _migrate(
    before: Public,
    scratch: State,
    viewer: Seat,
    seat: Seat,
    cards: Cards,
    order: Order,
    seen: Observation,
    gains: Gains,
) -> None:
    """Note a likely migration's gains. `scratch` holds a copy of `before`, and is left so."""
    table = scratch.table
    extinct, changed = likely_migration(scratch, seat, cards, order)
    for owner in members(everyone(table) if extinct else changed):
        at = relative_seat(table, viewer, owner)
        points = play.points(table.ex | extinct, table.zoos[owner].cards)
        gains.points[at] = byte(points - seen.whole.zoo_points[at])
        overwrite(table.zoos[owner], before.zoos[owner])


@inlined
def likely_migration(scratch: State, seat: Seat, cards: Cards, order: Order) -> tuple[Cards, Seats]:
    """Migrate, with owners putting their cheapest newcomers first.

    Gives the cards that reach the EX zone, and the seats whose zoos were passed.
    """
    table, changed = scratch.table, EMPTY
    while cards and seat != NONE:
        changed |= only(seat)
        newcomers = play.new_species(table.zoos[seat], cards)
        for species in items(order):
            newcomers = without(newcomers, only(species))
        while count(newcomers) > 1:
            cheapest, least = NONE, 1e9
            for species in members(newcomers):
                if newcomer_value(table, cards, species) < least:
                    cheapest, least = species, newcomer_value(table, cards, species)
            order, newcomers = append(order, cheapest), without(newcomers, only(cheapest))
        order = append(order, lowest(newcomers)) if newcomers else order
        cards, order = play.receive(scratch, seat, cards, order), EMPTY
        seat = play.next_zoo(table, seat)
    return cards, changed


@inlined
def _over_rivals(table: Public, gains: Gains) -> int:
    rivals = gains.points[1] + gains.points[2] + gains.points[3]
    return gains.points[0] - rivals // (table.players - 1)


@inlined
def beating(table: Public, card: Card) -> Cards:
    """Every card that would beat this one if played after it."""
    trumps = of_number(table.trump) if table.trump else EMPTY
    if has(trumps, card):
        return trumps
    return trumps | of_number(1) * without(below(TOP_NUMBER), below(number_of(card) - 1))


@compiled
def unbeaten(table: Public, me: Secret, card: Card, unseen: Cards, to_come: int) -> float:
    """The chance that a card holds the trick, if the later seats play at random."""
    led, chance = table.trick.led or of_species(species_of(card)), 1.0
    for steps in range(1, to_come + 1):
        possible = without(unseen, table.lacks[clockwise(table, me.seat, steps)])
        answers = possible & led or possible
        chance *= count(without(answers, beating(table, card))) / max(1, count(answers))
    return chance
