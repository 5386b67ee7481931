"""Rules of thumb: how a sensible beginner plays the Café, and how search judges a game."""

from zoocafe.engine.aliases import Card, Cards, Move, Pick, Seat
from zoocafe.engine.determinization import greedy_pick, score_share
from zoocafe.engine.picks import Picks, is_card, picked
from zoocafe.engine.state import win_share
from zoocafe.games.cafe.rules import ending, variants
from zoocafe.games.cafe.rules.cards import TOP_NUMBER, Cafe, number_of, of_suit, suit_of, total
from zoocafe.games.cafe.rules.state import (
    ACCEPT,
    CAFE,
    DONE,
    PARTNER,
    BidCards,
    Phase,
    Public,
    Secret,
)
from zoocafe.kernel.jit import compiled, inlined
from zoocafe.kernel.sets import NONE, count, has, head, members, only, without
from zoocafe.kernel.streams import Stream

AVERAGE_CARD = 3.5
FAIR_GIFT = 3
_PLAYOUT_NOISE = 3.0
_SCORE_SPREAD = 5.0


@compiled
def heuristic_score(table: Public, me: Secret, move: Move, pick: Pick) -> float:
    phase = table.phase
    if phase == Phase.OPEN:
        return _opening_score(table, me, pick)
    if phase == Phase.CLAIM:
        return float(total(me.hand & of_suit(pick - CAFE)))
    if phase == Phase.ANSWER:
        return _acceptance(table, me) if pick == ACCEPT else 0.0
    if phase == Phase.BID:
        return 0.0 if pick == DONE else _bid_score(table, me, picked(move).cards, pick)
    if phase == Phase.ASSIST:
        return _assist_score(table, me, move, pick)
    if not is_card(pick):
        return float(-table.cafes[table.holds[pick - PARTNER]].size)  # Help whoever has least.
    # Give a fair card that will be accepted, and keep those that can win a café.
    is_stake = suit_of(pick) in (table.holds[me.seat], table.free_cafe)
    is_stake = is_stake and table.options.bid_cards != BidCards.NONE
    return -abs(number_of(pick) - AVERAGE_CARD) - (number_of(pick) if is_stake else 0)


@inlined
def _opening_score(table: Public, me: Secret, card: Card) -> float:
    """A high card, best of all in a strong suit that nobody has been seen to open higher."""
    suit = of_suit(suit_of(card))
    if table.options.opening_in_turn:
        for seat in range(table.players):
            if total(table.openings[seat] & suit) > number_of(card):
                return float(number_of(card))
    return number_of(card) + total(me.hand & suit) / 4


@compiled
def _acceptance(table: Public, me: Secret) -> float:
    """Take a fair card, or any that is about as good as the one given."""
    gift, gave = me.got[table.trade_count - 1], total(me.gave[table.trade_count - 1])
    got = total(gift) + table.options.accept_bonus - table.options.refuse_bonus
    got -= quarrels_with(table, me, table.holds[me.seat], gift)
    return max(got - FAIR_GIFT, got - gave) + 0.5


@inlined
def quarrels_with(table: Public, me: Secret, cafe: Cafe, newcomers: Cards) -> int:
    """What a café would lose to new quarrels, as far as a seat knows."""
    known = ending.known_residents(table, me, cafe).cards
    lost = variants.lost_to_quarrels(table, known)
    return variants.lost_to_quarrels(table, known | newcomers) - lost


@compiled
def skill_merit(table: Public, me: Secret, card: Card, cafe: Cafe) -> int:
    """What a skill adds at a café; for a rival skill, what it takes from whoever has that café."""
    gain = ending.gain(table, card, ending.known_residents(table, me, cafe))
    if not has(table.options.rival_skilled, card):
        return gain
    is_nobodys = table.phase > Phase.BID and table.cafes[cafe].owner == NONE
    return 0 if is_nobodys else -gain


@compiled
def best_merit(table: Public, me: Secret, card: Card) -> int:
    """At the best café for a skill. Until owners are settled, a seat expects the one it holds."""
    cafes = ending.aims_of(table, me.seat, card)
    if table.phase <= Phase.BID:
        home = only(table.holds[me.seat])
        cafes = without(cafes, home) if has(table.options.rival_skilled, card) else home
    best = -1000
    for cafe in members(cafes):
        best = max(best, skill_merit(table, me, card, cafe))
    return best if cafes else 0


@compiled
def _bid_score(table: Public, me: Secret, bid: Cards, card: Card) -> float:
    """Bid a card if that is likely to win more than its skill would."""
    cafe = suit_of(card)
    known = ending.known_residents(table, me, cafe)
    unseen = table.cafes[cafe].size - count(known.cards)
    value = ending.worth(table, known) + AVERAGE_CARD * unseen
    before = _chance_to_own(table, me, bid, cafe)
    gain = value * (_chance_to_own(table, me, bid | only(card), cafe) - before)
    if has(table.options.rival_skilled, card):
        return gain - best_merit(table, me, card) / (table.players - 1)  # It hurts only one rival.
    return gain - skill_merit(table, me, card, table.holds[me.seat])


@compiled
def _chance_to_own(table: Public, me: Secret, bid: Cards, cafe: Cafe) -> float:
    """A guess: rivals yet to bid add anything from nothing to a top card to the stakes on show."""
    mine, chance = ending.stake(table, me.seat, bid, cafe), 1.0
    for seat in range(table.players):
        if seat != me.seat:
            lead = mine - ending.stake(table, seat, table.bids[seat], cafe)
            if not has(table.declared, seat):
                chance = min(chance, lead / (TOP_NUMBER + 2))
            elif lead + (cafe == table.holds[me.seat]) <= 0:
                return 0.0
    return max(0.0, chance)


@inlined
def _assist_score(table: Public, me: Secret, move: Move, pick: Pick) -> float:
    """Use the skill that gains most now, where it gains most."""
    if is_card(pick):
        return float(best_merit(table, me, pick))
    return float(skill_merit(table, me, head(move), pick - CAFE))


@inlined
def playout_pick(table: Public, me: Secret, move: Move, choices: Picks, stream: Stream) -> Pick:
    """Random players refuse three trades in four, so playouts follow the rules of thumb loosely."""
    return greedy_pick(table, me, move, choices, _PLAYOUT_NOISE, stream)


@compiled
def round_value(table: Public, seat: Seat) -> float:
    """Mostly the win itself; the margin steadies an estimate from few playouts."""
    return (win_share(table, seat) + score_share(table, seat, _SCORE_SPREAD)) / 2
