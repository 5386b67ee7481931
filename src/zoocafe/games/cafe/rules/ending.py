"""The rules of the Animal Café's end: bids, owners, skills and the score."""

from zoocafe.engine.aliases import Card, Cards, Move, Seat
from zoocafe.engine.picks import picked
from zoocafe.engine.state import announce, ask, clockwise, confide, highest_scorers, seal, unseal
from zoocafe.games.cafe.rules import skills, variants
from zoocafe.games.cafe.rules.cards import Cafe, Cafes, number_of, of_suit, total
from zoocafe.games.cafe.rules.events import Event, Settlement, Waste
from zoocafe.games.cafe.rules.skills import Residents, Skill
from zoocafe.games.cafe.rules.state import (
    BidCards,
    Phase,
    Public,
    Secret,
    State,
    cafe_count,
    give_up,
)
from zoocafe.kernel.jit import compiled, inlined
from zoocafe.kernel.sets import EMPTY, NONE, below, count, has, lowest, members, only, without

# ── Bids ──


@compiled
def call_for_bids(state: State) -> None:
    if state.table.options.bid_cards == BidCards.NONE:
        settle(state)
    else:
        variants.ask_all(state.table, Phase.BID, state.table.options.bidding_in_turn)


@compiled
def bid(state: State, seat: Seat, move: Move) -> None:
    table = state.table
    if table.options.bidding_in_turn:
        show_bid(state, seat, picked(move).cards)
        if variants.pass_turn(table, seat):
            settle(state)
        return
    announce(state, Event.BID_SEALED, seat)
    confide(state, only(seat), picked(move).cards)
    if seal(state, seat, move):
        for bidder in range(table.players):
            show_bid(state, bidder, picked(unseal(state, bidder)).cards)
        settle(state)


@inlined
def show_bid(state: State, seat: Seat, cards: Cards) -> None:
    state.table.bids[seat] = cards
    state.table.declared |= only(seat)
    give_up(state, seat, cards)
    announce(state, Event.BID_SHOWN, seat, cards)


@compiled
def settle(state: State) -> None:
    table = state.table
    for seat in range(table.players):  # C7: residents are turned up before skills are aimed.
        cafe = table.holds[seat]
        face_down = state.secrets[seat].seen[cafe]
        if face_down:
            table.cafes[cafe].residents = face_down
            announce(state, Event.RESIDENTS_SHOWN, cafe, face_down)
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
    if owner != NONE:
        table.owns[owner] |= only(cafe)
    announce(state, Event.OWNER_SETTLED, cafe, owner, highest, top, why)


# ── What a café is worth ──


@inlined
def residents_of(table: Public, number: Cafe) -> Residents:
    """Those that are face up."""
    cafe = table.cafes[number]
    return Residents(number, cafe.residents, cafe.flipped, cafe.added)


@inlined
def known_residents(table: Public, me: Secret, cafe: Cafe) -> Residents:
    """Those that are face up, and those that a seat saw go in."""
    _, cards, flipped, added = residents_of(table, cafe)
    cards |= me.seen[cafe] if table.phase <= Phase.BID else EMPTY
    return Residents(cafe, cards, flipped, added)


@inlined
def joined_by(residents: Residents, newcomers: Cards) -> Residents:
    cafe, cards, flipped, added = residents
    return Residents(cafe, cards | newcomers, flipped, added)


@inlined
def worth(table: Public, residents: Residents) -> int:
    """C12: only residents score, with the points added to their café, less their quarrels."""
    return skills.value(residents) - variants.lost_to_quarrels(table, residents.cards)


# ── Skills ──


@inlined
def skill_of(table: Public, card: Card) -> Skill:
    return table.options.skills[number_of(card) - 1]


@compiled
def gain(table: Public, card: Card, residents: Residents) -> int:
    """What a card's skill would add to a café's worth."""
    if residents.cards == EMPTY:
        return 0
    return worth(table, skills.after(skill_of(table, card), residents)) - worth(table, residents)


@inlined
def not_owned_by(table: Public, seat: Seat) -> Cafes:
    return without(below(cafe_count(table)), table.owns[seat])


@inlined
def aims_of(table: Public, seat: Seat, card: Card) -> Cafes:
    """The cafés that a seat may use a card's skill on."""
    is_rival = has(table.options.rival_skilled, card)
    return not_owned_by(table, seat) if is_rival else table.owns[seat]


@inlined
def usable_by(table: Public, seat: Seat) -> Cards:
    """C11, V6: the cards that have a skill, and a café that this seat can aim it at."""
    rival = table.options.rival_skilled
    own = without(table.options.skilled, rival) if table.owns[seat] else EMPTY
    return own | (rival if not_owned_by(table, seat) else EMPTY)


@compiled
def next_assistant(state: State) -> None:
    """C10: clockwise from the start player, each uses all their cards."""
    table = state.table
    while count(table.finished) < table.players:
        seat = clockwise(table, table.first, count(table.finished))
        hand, usable = state.secrets[seat].hand, usable_by(table, seat)
        if hand & usable:
            ask(table, Phase.ASSIST, only(seat))
            return
        if hand:  # C11: what can't be used is put away unshown.
            why = Waste.NO_SKILL if usable == table.options.skilled else Waste.NO_RIVAL
            why = why if table.owns[seat] else Waste.NO_CAFE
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

    skill = skill_of(table, card)
    for index in range(skill.step_count):
        step, before = skill.steps[index], residents_of(table, cafe_number)
        after = skills.after_step(step, before)
        _, cafe.residents, cafe.flipped, cafe.added = after
        cafe.removed |= before.cards ^ after.cards
        cafe.size = count(after.cards)
        if state.news.wanted:
            targets = skills.targets(step.target, before)
            was, now = worth(table, before), worth(table, after)
            effect = step.effect if targets else 0
            announce(state, Event.SKILL_WORKED, cafe_number, targets, was, now, effect)
    next_assistant(state)


# ── Score ──


@compiled
def score(state: State) -> None:
    table = state.table
    if state.news.wanted:
        for cafe in range(cafe_count(table)):
            variants.announce_quarrels(state, cafe)
    for seat in range(table.players):
        for cafe in members(table.owns[seat]):
            points = worth(table, residents_of(table, cafe))
            table.scores[seat] += points
            announce(state, Event.CAFE_SCORED, seat, cafe, points, table.cafes[cafe].added)

    # Between equal scores, more cafés win.
    tied, most = highest_scorers(table), 0
    for seat in members(tied):
        most = max(most, count(table.owns[seat]))
    for seat in members(tied):
        if count(table.owns[seat]) == most:
            table.winners |= only(seat)
    if table.winners != tied:
        announce(state, Event.TIE_BROKEN, tied, most)
    announce(state, Event.GAME_OVER, table.winners, table.scores[lowest(tied)])
    ask(table, Phase.OVER, EMPTY)
