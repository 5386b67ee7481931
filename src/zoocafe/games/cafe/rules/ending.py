"""The rules of the Animal Café's end: bids, owners, skills and the score."""

from zoocafe.engine.aliases import Card, Cards, Move, Seat
from zoocafe.engine.picks import picked
from zoocafe.engine.state import announce, ask, clockwise, confide, highest_scorers, seal, unseal
from zoocafe.games.cafe.rules import skills
from zoocafe.games.cafe.rules.cards import Cafe, Cafes, number_of, of_suit, total
from zoocafe.games.cafe.rules.events import Event, Settlement, Waste
from zoocafe.games.cafe.rules.skills import Residents, Skill
from zoocafe.games.cafe.rules.state import CafeState, Phase, Public, State, cafe_count, give_up
from zoocafe.kernel.jit import compiled, inlined
from zoocafe.kernel.sets import EMPTY, NONE, count, has, lowest, members, only

# ── Bids ──


@compiled
def bid(state: State, seat: Seat, move: Move) -> None:
    announce(state, Event.BID_SEALED, seat)
    confide(state, only(seat), picked(move).cards)
    if seal(state, seat, move):
        show_bids(state)


@compiled
def show_bids(state: State) -> None:
    table = state.table
    for seat in range(table.players):
        table.bids[seat] = picked(unseal(state, seat)).cards
        give_up(state, seat, table.bids[seat])
        announce(state, Event.BID_SHOWN, seat, table.bids[seat])
    for seat in range(table.players):  # C7: residents are turned up before skills are aimed.
        cafe = table.holds[seat]
        table.cafes[cafe].residents = state.secrets[seat].seen[cafe]
        if table.cafes[cafe].residents:
            announce(state, Event.RESIDENTS_SHOWN, cafe, table.cafes[cafe].residents)
    for cafe in range(cafe_count(table)):
        settle_owner(state, cafe)
    next_assistant(state)


# ── Owners ──


@compiled
def stake(table: Public, seat: Seat, bid_cards: Cards, cafe: Cafe) -> int:
    """C8: the opening card adds to the café held, or by option to the café of its suit."""
    opening = table.openings[seat]
    if table.options.opening_counts_for_suit:
        opening &= of_suit(cafe)
    elif table.holds[seat] != cafe:
        opening = EMPTY
    return total(bid_cards & of_suit(cafe) | opening)


@compiled
def settle_owner(state: State, cafe: Cafe) -> None:
    table, holder = state.table, state.table.cafes[cafe].holder
    highest, top = 0, EMPTY  # C9: a café with no stakes is shared by all at 0.
    for seat in range(table.players):
        staked = stake(table, seat, table.bids[seat], cafe)
        if staked > highest:
            highest, top = staked, EMPTY
        if staked == highest:
            top |= only(seat)
    if count(top) == 1:
        owner, why = lowest(top), Settlement.HIGHEST
    elif holder != NONE and has(top, holder):
        owner, why = holder, Settlement.HOLDER if highest else Settlement.UNCONTESTED
    else:
        owner, why = NONE, Settlement.TIED if highest else Settlement.UNWANTED
    table.cafes[cafe].owner = owner
    announce(state, Event.OWNER_SETTLED, cafe, owner, highest, top, why)


@compiled
def owned_by(table: Public, seat: Seat) -> Cafes:
    cafes = EMPTY
    for cafe in range(cafe_count(table)):
        if table.cafes[cafe].owner == seat:
            cafes |= only(cafe)
    return cafes


# ── Skills ──


@inlined
def skill_of(table: Public, card: Card) -> Skill:
    return table.options.skills[number_of(card) - 1]


@inlined
def residents_of(cafe: CafeState) -> Residents:
    return Residents(cafe.residents, cafe.flipped, cafe.added)


@compiled
def next_assistant(state: State) -> None:
    """C10: clockwise from the start player, each uses all their cards."""
    table = state.table
    while count(table.finished) < table.players:
        seat = clockwise(table, table.first, count(table.finished))
        hand, owns = state.secrets[seat].hand, owned_by(table, seat)
        if owns and hand & table.options.skilled:
            ask(table, Phase.ASSIST, only(seat))
            return
        if hand:  # C11: what can't be used is put away unshown.
            why = Waste.NO_SKILL if owns else Waste.NO_CAFE
            announce(state, Event.UNUSED, seat, count(hand), why)
        table.finished |= only(seat)
    score(state)


@compiled
def assist(state: State, seat: Seat, card: Card, cafe_number: Cafe) -> None:
    """C10: each skill takes effect at once."""
    table, cafe = state.table, state.table.cafes[cafe_number]
    give_up(state, seat, only(card))
    table.assistants[seat] |= only(card)
    announce(state, Event.ASSISTED, seat, card, cafe_number)

    skill, before = skill_of(table, card), residents_of(cafe)
    after = skills.after(skill, before)
    cafe.residents, cafe.flipped, cafe.added = after
    cafe.removed |= before.cards ^ after.cards
    cafe.size = count(after.cards)
    if state.news.wanted:
        targets = skills.targets(skill.target, before)
        was, now = skills.value(before), skills.value(after)
        effect = skill.effect if targets else 0
        announce(state, Event.SKILL_WORKED, cafe_number, targets, was, now, effect)
    next_assistant(state)


# ── Score ──


@compiled
def score(state: State) -> None:
    """C12: only residents score, with the points that skills added."""
    table = state.table
    for seat in range(table.players):
        for cafe in members(owned_by(table, seat)):
            points = skills.value(residents_of(table.cafes[cafe]))
            table.scores[seat] += points
            announce(state, Event.CAFE_SCORED, seat, cafe, points, table.cafes[cafe].added)

    # Between equal scores, more cafés win.
    tied, most = highest_scorers(table), 0
    for seat in members(tied):
        most = max(most, count(owned_by(table, seat)))
    for seat in members(tied):
        if count(owned_by(table, seat)) == most:
            table.winners |= only(seat)
    if table.winners != tied:
        announce(state, Event.TIE_BROKEN, tied, most)
    announce(state, Event.GAME_OVER, table.winners, table.scores[lowest(tied)])
    ask(table, Phase.OVER, EMPTY)
