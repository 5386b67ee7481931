"""What a move in Zoo Stock does, as facts that its player can check on the table."""

from collections.abc import Iterator
from functools import partial
from itertools import permutations

from zoocafe.engine.aliases import Card, Cards, Move, Seat
from zoocafe.engine.notation import row_of
from zoocafe.engine.picks import is_card, picked
from zoocafe.games.zoo.ai.determinization import unseen_cards
from zoocafe.games.zoo.rules import events, play
from zoocafe.games.zoo.rules.cards import (
    CARDS,
    SPECIES,
    Order,
    Species,
    number_of,
    of_species,
    species_in,
    species_of,
)
from zoocafe.games.zoo.rules.state import LOCK, Phase, Public, Secret, Zoo
from zoocafe.games.zoo.rules.view import received
from zoocafe.kernel.sets import NONE, count, has, head, item, items, length, members, only, without
from zoocafe.text.messages import Message, message


def moment(table: Public) -> Message:
    trick = table.deal_size - table.options.discards - table.tricks_left + 1
    key = "moment.discard" if table.phase == Phase.DISCARD else "moment.trick"
    return message(key, round=table.round, trick=trick)


def in_words(table: Public, move: Move) -> Message:
    if table.phase == Phase.DISCARD:
        return message("move.discard", cards=events.cards(picked(move).cards))
    if table.phase == Phase.HOUSE:
        return message("move.house", species=[SPECIES[s] for s in items(play.housing_order(move))])
    if is_card(head(move)):
        return message("move.play", card=CARDS[head(move)])
    return message("move.lock", species=SPECIES[head(move) - LOCK], card=CARDS[item(move, 1)])


def reasons(table: Public, me: Secret, move: Move) -> Iterator[Message]:
    if table.phase == Phase.DISCARD:
        return _discard(me, picked(move).cards)
    if table.phase == Phase.HOUSE:
        return _house(table, me.seat, play.housing_order(move))
    if is_card(head(move)):
        return _play(table, me, head(move))
    return _lock(table, me, head(move) - LOCK, item(move, 1))


def _discard(me: Secret, cards: Cards) -> Iterator[Message]:
    kept = without(me.hand, cards)
    given = {species: cards & of_species(species) for species in members(species_in(cards))}
    most = max(given, key=lambda species: count(given[species]) * count(kept & of_species(species)))
    if held := kept & of_species(most):
        yield message(
            "why.enriches", species=SPECIES[most], by=count(given[most]), kept=_animals(held)
        )
    if emptied := without(species_in(cards), species_in(kept)):
        yield message("why.empties", species=events.species_list(emptied))
    given_numbers, kept_numbers = (list(map(number_of, members(some))) for some in (cards, kept))
    if max(given_numbers) <= min(kept_numbers):
        yield message("why.discards_lowest")
    elif max(given_numbers) < max(kept_numbers):
        yield message("why.keeps_highest", number=max(kept_numbers))
    else:
        yield message("why.sheds_highest", number=max(given_numbers))


def _play(table: Public, me: Secret, card: Card) -> Iterator[Message]:
    species = species_of(card)
    yield from (_contest if play.takes_lead(table, card) else _duck)(table, me, card)
    if table.tricks_left > 1:
        if me.hand & of_species(species) == only(card):
            yield message("why.empties", species=[SPECIES[species]])
        elif not play.takes_lead(table, card):
            yield _spared(table, me, card)


def _contest(table: Public, me: Secret, card: Card) -> Iterator[Message]:
    trick, unseen = table.trick, unseen_cards(table, me)
    if trick.turns == table.players - 1:
        yield message("why.takes")
        yield from _winning(table, me.seat, trick.cards | only(card), "why.certain")
        return
    if not trick.cards:
        yield _led(table, me.seat, species_of(card))
    strength = play.strength(table, card)  # The later of two equals wins.
    threats = sum(play.strength(table, other) >= strength for other in members(unseen))
    key = "why.unbeatable" if not threats else "why.ahead" if trick.cards else "why.leads"
    yield message(key, threats=threats, unseen=count(unseen))
    if trick.cards:
        yield from _winning(table, me.seat, trick.cards | only(card), "why.so_far")


def _duck(table: Public, me: Secret, card: Card) -> Iterator[Message]:
    trick, cards = table.trick, table.trick.cards | only(card)
    is_last = trick.turns == table.players - 1
    yield message("why.leaves" if is_last else "why.ducks", seat=trick.winner)
    if (harm := _points(table, me.seat) - _at_best(table, me.seat, cards)[1]) > 0:
        yield message("why.avoids", points=harm)
    if is_last or not has(trick.led, card):
        yield next(_winning(table, trick.winner, cards, "why.certain" if is_last else "why.so_far"))


def _spared(table: Public, me: Secret, card: Card) -> Message:
    """What sets one losing card apart from the others of its species: what it leaves in hand."""
    rest = without(me.hand & of_species(species_of(card)), only(card))
    strength = partial(play.strength, table)
    if strength(high := max(members(rest), key=strength)) > strength(card):
        return message("why.saves", card=CARDS[high])
    return message("why.stays_low", card=CARDS[min(members(rest), key=strength)])


def _led(table: Public, seat: Seat, species: Species) -> Message:
    zoo = table.zoos[seat]
    column = zoo.cards & of_species(species)
    key = "locked" if has(zoo.locked, species) else "kept" if column else "new"
    return message(f"why.led.{key}", species=SPECIES[species], each=play.worth(table.ex, species))


def _winning(table: Public, seat: Seat, cards: Cards, group: str) -> Iterator[Message]:
    """What taking these cards does to a zoo, before anything that leaves has settled."""
    zoo, (after, points) = table.zoos[seat], _at_best(table, seat, cards)
    if lost := without(zoo.cards, after.cards):
        worth = play.points(table.ex, lost)
        yield message(f"{group}.pushes", animals=_animals(lost), points=worth, seat=seat)
    key = "same" if points == _points(table, seat) else "changes"
    yield message(f"{group}.{key}", seat=seat, was=_points(table, seat), points=points)


def _at_best(table: Public, seat: Seat, cards: Cards) -> tuple[Zoo, int]:
    """A zoo and its points once it has taken cards in, in the order that keeps the most."""
    orders = permutations(members(play.new_species(table.zoos[seat], cards)))
    zoos = [received(table, seat, cards, row_of(order))[0].table.zoos[seat] for order in orders]
    best = max(zoos, key=lambda zoo: play.points(table.ex, zoo.cards))
    return best, play.points(table.ex, best.cards)


def _house(table: Public, seat: Seat, order: Order) -> Iterator[Message]:
    trial, leaving = received(table, seat, table.arriving, order)
    onward, zoo = play.next_zoo(table, seat), trial.table.zoos[seat]
    if leaving and onward == NONE:
        play.go_extinct(trial, leaving)
        yield message("why.sends_to_ex", animals=_animals(leaving))
    elif leaving:
        worth = play.points(table.ex, leaving)
        yield message("why.sends_on", animals=_animals(leaving), points=worth, seat=onward)
    if leaving:
        yield message("why.zoo_worth", points=_points(trial.table, seat))
    safest = item(order, length(order) - 1)
    column = zoo.cards & of_species(safest)
    yield message(
        "why.safest", animals=_animals(column), points=play.points(trial.table.ex, column)
    )
    if (exposed := item(zoo.columns, play.next_out(zoo))) != safest:
        yield message("why.exposed", species=SPECIES[exposed])


def _lock(table: Public, me: Secret, species: Species, card: Card) -> Iterator[Message]:
    zoo = table.zoos[me.seat]
    column = zoo.cards & of_species(species)
    at_risk = length(zoo.columns) == table.options.enclosures and head(zoo.columns) == species
    key = "why.rescues" if at_risk else "why.protects"
    yield message(key, animals=_animals(column), points=play.points(table.ex, column))
    yield message("why.sits_out", card=CARDS[card])


def _points(table: Public, seat: Seat) -> int:
    return play.points(table.ex, table.zoos[seat].cards)


def _animals(cards: Cards) -> Message:
    """Such as "3 pandas and 1 bear"."""
    *others, last = (
        message(
            "animals.one" if count(cards & of_species(species)) == 1 else "animals.many",
            count=count(cards & of_species(species)),
            species=SPECIES[species],
        )
        for species in members(species_in(cards))
    )
    return message("animals.mixed", others=others, last=last) if others else last
