"""Rules of thumb: how a sensible beginner plays the Café, and how search judges a game."""

from zoocafe.engine.aliases import Card, Cards, Move, Pick, Seat
from zoocafe.engine.determinization import greedy_pick, score_share
from zoocafe.engine.picks import Picks, is_card, picked
from zoocafe.engine.state import win_share
from zoocafe.games.cafe.rules import ending, skills
from zoocafe.games.cafe.rules.cards import TOP_NUMBER, Cafe, number_of, of_suit, suit_of, total
from zoocafe.games.cafe.rules.skills import Residents
from zoocafe.games.cafe.rules.state import ACCEPT, CAFE, DONE, PARTNER, Phase, Public, Secret
from zoocafe.kernel.jit import compiled, inlined
from zoocafe.kernel.sets import EMPTY, count, head, members, only
from zoocafe.kernel.streams import Stream

AVERAGE_CARD = 3.5
FAIR_GIFT = 3
_PLAYOUT_NOISE = 3.0
_SCORE_SPREAD = 5.0


@compiled
def heuristic_score(table: Public, me: Secret, move: Move, pick: Pick) -> float:
    phase = table.phase
    if phase == Phase.OPEN:
        # A high card, best of all in a strong suit.
        return number_of(pick) + total(me.hand & of_suit(suit_of(pick))) / 4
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
    return -abs(number_of(pick) - AVERAGE_CARD) - (number_of(pick) if is_stake else 0)


@compiled
def _acceptance(table: Public, me: Secret) -> float:
    """Take a fair card, or any that is about as good as the one given."""
    got, gave = total(me.got[table.trade_count - 1]), total(me.gave[table.trade_count - 1])
    return max(got - FAIR_GIFT, got - gave) + 0.5


@compiled
def known_residents(table: Public, me: Secret, cafe: Cafe) -> Residents:
    cards, flipped, added = ending.residents_of(table.cafes[cafe])
    return Residents(cards if table.phase > Phase.BID else cards | me.seen[cafe], flipped, added)


@compiled
def skill_gain(table: Public, me: Secret, card: Card, cafe: Cafe) -> int:
    return skills.gain(ending.skill_of(table, card), known_residents(table, me, cafe))


@compiled
def _bid_score(table: Public, me: Secret, bid: Cards, card: Card) -> float:
    """Bid a card if that is likely to win more than its skill would add at home."""
    cafe = suit_of(card)
    known = known_residents(table, me, cafe)
    value = skills.value(known) + AVERAGE_CARD * (table.cafes[cafe].size - count(known.cards))
    before = _chance_to_own(table, me, bid, cafe)
    gain = value * (_chance_to_own(table, me, bid | only(card), cafe) - before)
    return gain - skill_gain(table, me, card, table.holds[me.seat])


@compiled
def _chance_to_own(table: Public, me: Secret, bid: Cards, cafe: Cafe) -> float:
    """A guess: rivals add anything from nothing to a top card to the stakes on show."""
    rival = 0
    for seat in range(table.players):
        if seat != me.seat:
            rival = max(rival, ending.stake(table, seat, EMPTY, cafe))
    lead = ending.stake(table, me.seat, bid, cafe) - rival
    return min(1.0, max(0.0, lead / (TOP_NUMBER + 2)))


@compiled
def _assist_score(table: Public, me: Secret, move: Move, pick: Pick) -> float:
    """Use the skill that gains most now, where it gains most."""
    if not is_card(pick):
        return float(skill_gain(table, me, head(move), pick - CAFE))
    best = -1000
    for cafe in members(ending.owned_by(table, me.seat)):
        best = max(best, skill_gain(table, me, pick, cafe))
    return float(best)


@inlined
def playout_pick(table: Public, me: Secret, move: Move, choices: Picks, stream: Stream) -> Pick:
    """Random players refuse three trades in four, so playouts follow the rules of thumb loosely."""
    return greedy_pick(table, me, move, choices, _PLAYOUT_NOISE, stream)


@compiled
def round_value(table: Public, seat: Seat) -> float:
    """Mostly the win itself; the margin steadies an estimate from few playouts."""
    return (win_share(table, seat) + score_share(table, seat, _SCORE_SPREAD)) / 2
