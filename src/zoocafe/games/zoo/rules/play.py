"""The rules of Zoo Stock, in the rulebook's order. Z1 to Z9 are our rulings."""

from zoocafe.engine.aliases import Card, Cards, Move, Pick, Seat
from zoocafe.engine.picks import NO_PICKS, Picks, is_card, minus, picked, symbols
from zoocafe.engine.state import (
    announce,
    ask,
    clockwise,
    confide,
    everyone,
    highest_scorers,
    seal,
    unseal,
)
from zoocafe.games.zoo.rules.cards import (
    SPECIES_COUNT,
    TOP_NUMBER,
    Order,
    Species,
    SpeciesSet,
    number_of,
    of_number,
    of_species,
    species_in,
    species_mates,
    species_of,
)
from zoocafe.games.zoo.rules.events import Event, WonBy
from zoocafe.games.zoo.rules.state import HOUSE, LOCK, MAX_LOG, Phase, Public, Secret, State, Zoo
from zoocafe.kernel.jit import compiled, inlined
from zoocafe.kernel.sets import (
    EMPTY,
    NONE,
    append,
    count,
    has,
    head,
    item,
    items,
    length,
    lowest,
    only,
    remove,
    without,
)
from zoocafe.kernel.structs import clear

# ── Moves ──


@inlined
def legal_picks(table: Public, me: Secret, move: Move) -> Picks:
    if table.phase == Phase.PLAY:
        if move == EMPTY:
            return Picks(playable(table, me.hand), symbols(LOCK, lockable(table, me.seat)))
        if not is_card(head(move)) and length(move) == 1:
            return Picks(me.hand, EMPTY)  # Z2: any card can go under a lock.
    elif table.phase == Phase.HOUSE:
        newcomers = new_species(table.zoos[me.seat], table.arriving)
        return minus(Picks(EMPTY, symbols(HOUSE, newcomers)), picked(move))
    elif length(move) < table.options.discards:
        return minus(Picks(me.hand, EMPTY), picked(move))
    return NO_PICKS


@compiled
def make_move(state: State, seat: Seat, move: Move) -> None:
    if state.table.phase == Phase.DISCARD:
        discard(state, seat, move)
    elif state.table.phase == Phase.HOUSE:
        for pick in items(move):
            log(state.table, pick)
        house(state, seat, housing_order(move))
    else:
        log(state.table, head(move))
        if is_card(head(move)):
            play(state, seat, head(move))
        else:
            lock(state, seat, head(move) - LOCK, item(move, 1))
        end_turn(state, seat)


@inlined
def housing_order(move: Move) -> Order:
    order = EMPTY
    for pick in items(move):
        order = append(order, pick - HOUSE)
    return order


@inlined
def log(table: Public, pick: Pick) -> None:
    if table.logged < MAX_LOG:
        table.log[table.logged] = pick
        table.logged += 1


# ── A round ──


@compiled
def begin_round(state: State) -> None:
    table = state.table
    table.round += 1
    table.round_leader = table.first if table.round == 1 else lowest_scorer(table)
    table.tricks_left = table.deal_size - table.options.discards
    table.discards = table.ex = EMPTY
    table.trump = table.logged = 0
    clear_trick(table, table.round_leader)
    announce(state, Event.ROUND_STARTED, table.round, table.round_leader)  # Z1
    for seat in range(table.players):
        clear(table.zoos[seat])
        table.played[seat] = table.lacks[seat] = table.lacked_at_lock[seat] = EMPTY
        me = state.secrets[seat]
        me.discards = me.face_down = EMPTY
        announce(state, Event.DEALT, seat, table.deal_size)
        confide(state, only(seat), me.hand)
    ask(table, Phase.DISCARD, everyone(table))


@compiled
def discard(state: State, seat: Seat, move: Move) -> None:
    announce(state, Event.DISCARDED, seat, length(move))
    confide(state, only(seat), picked(move).cards)
    if seal(state, seat, move):
        show_discards(state)


@compiled
def show_discards(state: State) -> None:
    table = state.table
    for seat in range(table.players):
        me = state.secrets[seat]
        me.discards = picked(unseal(state, seat)).cards
        me.hand = without(me.hand, me.discards)
        table.discards |= me.discards
    table.ex = table.discards
    table.trump = trump_number(table.ex)
    announce(state, Event.DISCARDS_SHOWN, table.discards)
    announce(state, Event.TRUMP_SET, table.trump)
    ask(table, Phase.PLAY, only(table.round_leader))


@compiled
def hand_size(table: Public, seat: Seat) -> int:
    discarded = table.options.discards if table.discards else 0
    return table.deal_size - discarded - count(table.played[seat]) - count(table.zoos[seat].locked)


@inlined
def trump_number(ex: Cards) -> int:
    """The card count of the most numerous species in the EX zone."""
    most = 0
    for species in range(SPECIES_COUNT):
        most = max(most, worth(ex, species))
    return most


# ── A trick ──


@inlined
def clear_trick(table: Public, leader: Seat) -> None:
    trick = table.trick
    clear(trick)
    trick.leader = leader
    trick.locker = trick.winner = trick.winning_card = NONE


@inlined
def playable(table: Public, hand: Cards) -> Cards:
    """A seat that holds the led species must play it."""
    following = hand & table.trick.led
    return following if following else hand


@inlined
def strength(table: Public, card: Card) -> int:
    """Species has no say: the trump number beats the rest, and then the higher number."""
    return TOP_NUMBER + 1 if number_of(card) == table.trump else number_of(card)


@inlined
def takes_lead(table: Public, card: Card) -> bool:
    """Between equal numbers, the later card wins."""
    best = table.trick.winning_card
    return best == NONE or strength(table, card) >= strength(table, best)


@inlined
def play(state: State, seat: Seat, card: Card) -> None:
    table, trick, me = state.table, state.table.trick, state.secrets[seat]
    if trick.cards == EMPTY:
        trick.led = of_species(species_of(card))
    table.lacks[seat] |= EMPTY if has(trick.led, card) else trick.led
    if takes_lead(table, card):
        trick.winner, trick.winning_card = seat, card
    me.hand = without(me.hand, only(card))
    trick.cards |= only(card)
    table.played[seat] |= only(card)
    announce(state, Event.PLAYED, seat, card)


@inlined
def end_turn(state: State, seat: Seat) -> None:
    table, trick = state.table, state.table.trick
    trick.turns += 1
    if trick.turns < table.players:
        table.to_move = only(clockwise(table, seat, 1))
        return
    if state.news.wanted:
        why = won_by(table)
        announce(state, Event.TRICK_WON, trick.winner, trick.winning_card, trick.cards, why)
    migrate(state, trick.winner, trick.cards)


@compiled
def won_by(table: Public) -> int:
    number = number_of(table.trick.winning_card)
    tied = count(table.trick.cards & of_number(number)) > 1
    if number == table.trump:
        return WonBy.LATER_TRUMP if tied else WonBy.TRUMP
    return WonBy.LATER_HIGHEST if tied else WonBy.HIGHEST


@inlined
def end_trick(state: State) -> None:
    table = state.table
    table.tricks_left -= 1
    clear_trick(table, table.trick.winner)
    if table.tricks_left:
        ask(table, Phase.PLAY, only(table.trick.leader))
    else:
        end_round(state)


# ── The zoo and migration ──


@inlined
def new_species(zoo: Zoo, arriving: Cards) -> SpeciesSet:
    return without(species_in(arriving), species_in(zoo.cards))


@inlined
def next_zoo(table: Public, seat: Seat) -> Seat:
    """The left neighbour; or NONE, for the EX zone, since nothing comes full circle."""
    neighbour = clockwise(table, seat, 1)
    return NONE if neighbour == table.trick.winner else neighbour


@inlined
def next_out(zoo: Zoo) -> int:
    """Z5: the place of the leftmost unlocked column."""
    return 1 if has(zoo.locked, head(zoo.columns)) else 0


@inlined
def migrate(state: State, seat: Seat, cards: Cards) -> None:
    """Carry cards from zoo to zoo, until they settle or an owner has an order to choose."""
    table = state.table
    while cards and seat != NONE:
        newcomers = new_species(table.zoos[seat], cards)
        if count(newcomers) > 1:
            table.arriving = cards
            ask(table, Phase.HOUSE, only(seat))
            return
        order = append(EMPTY, lowest(newcomers)) if newcomers else EMPTY
        cards = receive(state, seat, cards, order)
        seat = next_zoo(table, seat)
    if cards:
        go_extinct(state, cards)
    end_trick(state)


@inlined
def house(state: State, seat: Seat, order: Order) -> None:
    table = state.table
    leaving = receive(state, seat, table.arriving, order)
    table.arriving = EMPTY
    migrate(state, next_zoo(table, seat), leaving)


@inlined
def receive(state: State, seat: Seat, cards: Cards, order: Order) -> Cards:
    """Take cards into a zoo, with its new species in the given order. Returns what leaves."""
    table, zoo = state.table, state.table.zoos[seat]
    onward = next_zoo(table, seat)

    # Z6: cards of the locked species pass by, and push nothing out.
    leaving = cards & of_species(lowest(zoo.locked)) if zoo.locked else EMPTY
    if leaving:
        announce(state, Event.TURNED_AWAY, seat, lowest(zoo.locked), leaving, onward)
    staying = without(cards, leaving)
    if state.news.wanted and staying & species_mates(zoo.cards):
        announce(state, Event.COLUMNS_JOINED, seat, staying & species_mates(zoo.cards))
    zoo.cards |= staying

    for species in items(order):
        zoo.columns = append(zoo.columns, species)
        announce(state, Event.COLUMN_OPENED, seat, species, cards & of_species(species))

    while length(zoo.columns) > table.options.enclosures:
        species = item(zoo.columns, next_out(zoo))
        column = zoo.cards & of_species(species)
        zoo.columns = remove(zoo.columns, next_out(zoo))
        zoo.cards = without(zoo.cards, column)
        leaving |= column
        announce(state, Event.COLUMN_MOVED, seat, species, column, onward)
    return leaving


@inlined
def go_extinct(state: State, cards: Cards) -> None:
    table = state.table
    table.ex |= cards
    announce(state, Event.WENT_EXTINCT, cards)
    was, table.trump = table.trump, trump_number(table.ex)
    if table.trump != was:
        announce(state, Event.TRUMP_CHANGED, table.trump, was)


# ── LOCK ──


@inlined
def lockable(table: Public, seat: Seat) -> SpeciesSet:
    """The columns that a seat may lock: once a round, and one seat a trick. Z3: it needs one."""
    zoo = table.zoos[seat]
    if table.options.lock and not zoo.locked and table.trick.locker == NONE:
        return species_in(zoo.cards)
    return EMPTY


@compiled
def lock(state: State, seat: Seat, species: Species, card: Card) -> None:
    """Z2, Z3: the card takes the place of a play, so it can't win. Z4: it stays secret."""
    table, me = state.table, state.secrets[seat]
    table.zoos[seat].locked = only(species)
    table.trick.locker = seat
    table.lacked_at_lock[seat] = table.lacks[seat]
    me.face_down = only(card)
    me.hand = without(me.hand, me.face_down)
    announce(state, Event.LOCKED, seat, species)
    confide(state, only(seat), card)


# ── Scoring ──


@inlined
def worth(ex: Cards, species: Species) -> int:
    """What each card of a species scores: the number of its cards in the EX zone."""
    return count(ex & of_species(species))


@inlined
def points(ex: Cards, cards: Cards) -> int:
    total = 0
    for species in range(SPECIES_COUNT):
        total += count(cards & of_species(species)) * worth(ex, species)
    return total


@compiled
def end_round(state: State) -> None:
    table = state.table
    for seat in range(table.players):
        score_zoo(state, seat)
    leaders = highest_scorers(table)
    if table.round < table.options.rounds:
        ask(table, Phase.DEAL, EMPTY)
    elif table.round == table.options.rounds and table.options.extra_round and count(leaders) > 1:
        announce(state, Event.EXTRA_ROUND, leaders)  # Z9: everyone plays it, and there is only one.
        ask(table, Phase.DEAL, EMPTY)
    else:
        table.winners = leaders
        announce(state, Event.GAME_OVER, leaders, table.scores[lowest(leaders)])
        ask(table, Phase.OVER, EMPTY)


@compiled
def score_zoo(state: State, seat: Seat) -> None:
    table, zoo = state.table, state.table.zoos[seat]
    if state.news.wanted:
        for species in items(zoo.columns):
            column = zoo.cards & of_species(species)
            each, scored = worth(table.ex, species), points(table.ex, column)
            announce(state, Event.COLUMN_SCORED, seat, species, count(column), each, scored)
    scored = points(table.ex, zoo.cards)
    table.scores[seat] += scored
    announce(state, Event.ROUND_SCORED, table.round, seat, scored, table.scores[seat])


@compiled
def lowest_scorer(table: Public) -> Seat:
    """Z7: the lowest total leads. Z8: among equals, the first from the last round's leader."""
    found = table.round_leader
    for steps in range(1, table.players):
        seat = clockwise(table, table.round_leader, steps)
        if table.scores[seat] < table.scores[found]:
            found = seat
    return found
