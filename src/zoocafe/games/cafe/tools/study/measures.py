"""What shows in finished games of the Café."""

import numpy as np

from zoocafe.engine.moves import Ints
from zoocafe.engine.notation import row_of
from zoocafe.games.cafe.rules import variants
from zoocafe.games.cafe.rules.cards import ANIMALS, CARDS, TOP_NUMBER, of_number
from zoocafe.games.cafe.rules.events import Ending, Event, Refusal, Settlement
from zoocafe.games.cafe.rules.state import ACCEPT, Phase
from zoocafe.kernel.sets import NONE, only
from zoocafe.lab.transcripts import Numbers, Rows, Tally, Transcripts, latest, only_where, sizes

ACCEPTING = row_of([ACCEPT])


def numbers(cards: Ints) -> Ints:
    found: Ints = cards % TOP_NUMBER + 1
    return found


def received(games: Transcripts, rows: Rows, seats: Ints) -> Ints:
    """The card that each of these traders was handed in the trade at that row."""
    offers, replies = games.events(Event.OFFERED), games.events(Event.REPLIED)
    offer, reply = (only_where(each, latest(each, rows)) for each in (offers, replies))
    cards: Ints = np.where(seats == offer.partner, offer.seen, reply.seen)
    return cards


def bids(games: Transcripts) -> tuple[Rows, Ints]:
    """Every bid as a move, and the cards in it."""
    moves, shown = games.moves_in(Phase.BID), games.events(Event.BID_SHOWN)
    return moves, games.by_seat(shown, shown.seat, shown.cards)[moves.game, moves.seat].astype(int)


def may_join(games: Transcripts) -> Ints:
    """By card: the others that may be bid with it."""
    cards = range(len(CARDS))
    return np.array([variants.biddable(games.table, only(card)) for card in cards], np.int64)


def has_two_to_bid(games: Transcripts, hands: Ints) -> Numbers:
    """Whether each hand is of two cards that may be bid together."""
    lowest = hands & -hands
    together = may_join(games)[sizes(np.maximum(lowest, 1) - 1)] | lowest
    found: Numbers = (sizes(hands) == 2) & (hands & ~together == 0)
    return found


def skills_used(games: Transcripts) -> tuple[Rows, Ints, Ints]:
    """Every assistant, what its steps added to the café's worth, and that café's owner or NONE."""
    used, steps = games.events(Event.ASSISTED), games.events(Event.SKILL_WORKED)
    added = np.bincount(latest(used, steps), steps.value - steps.was, len(used)).astype(int)
    settled = games.events(Event.OWNER_SETTLED)
    return used, added, settled.owner[latest(settled, used, settled.cafe, used.cafe)]


def standings(games: Transcripts) -> Ints:
    """Until owners are settled, a seat counts the café that it holds; then those that it owns."""
    agreed, paid = games.events(Event.GIFT_ACCEPTED), games.events(Event.ACCEPT_BONUS)
    refused = games.events(Event.REFUSE_BONUS)
    held = games.running(refused, refused.seat, refused.points)
    residents = np.zeros_like(held)
    for side in ("seat", "partner"):
        cards = received(games, agreed, agreed[side])
        residents += games.running(agreed, agreed[side], 1 << cards)
        held += games.running(agreed, agreed[side], numbers(cards))
        held += games.running(paid, paid[side], paid.points)
    if games.options.quarrels:
        sets, places = np.unique(residents, return_inverse=True)
        lost = [variants.lost_to_quarrels(games.table, cards) for cards in sets.tolist()]
        held -= np.array(lost)[places]
    used, change, owners = skills_used(games)
    added = games.running(used, owners, change * (owners != NONE))
    owned = games.scores[:, None] - added[:, -1:] + added
    settled = games.events(Event.OWNER_SETTLED).at[:: games.players + 1]
    return np.where(np.arange(added.shape[1])[:, None] >= settled[:, None, None], owned, held)


def observe(games: Transcripts) -> dict[str, Tally]:
    return _trading(games) | _bidding(games) | _skills(games) | _owning(games)


def _trading(games: Transcripts) -> dict[str, Tally]:
    answers, offers = games.moves_in(Phase.ANSWER), games.events(Event.OFFERED)
    agreed = games.events(Event.GIFT_ACCEPTED)
    accepts, got = answers.move == ACCEPTING, numbers(received(games, answers, answers.seat))
    turns = games.by_seat(offers, offers.seat)
    trades = games.by_seat(agreed, agreed.seat) + games.by_seat(agreed, agreed.partner)
    totals = sum(n * sizes(games.hands[:, 0] & of_number(n)) for n in range(1, TOP_NUMBER + 1))
    highest = totals == np.max(totals, 1, keepdims=True)
    ruled = rulings(games)
    tallies = {
        "refusals": games.each(answers, ~accepts),
        "agreed": Tally(games.count(agreed), games.count(offers)),
        "low_accepted": games.each(answers, accepts, got <= TOP_NUMBER // 2),
        "high_hand": games.each_game((games.wins * highest).sum(1) / highest.sum(1)),
        "trades": games.each_game(games.count(offers)),
        "turns": games.each_player(turns),
        "one_turn": games.each_player(turns <= 1),
        "uneven_turns": games.each_game(turns.min(1) < turns.max(1)),
        "remembered": games.each_player(2 * trades * (games.options.residents == "face-down")),
        "stuck": games.each_game(ruled["C4"] + ruled["C5"] + ruled["C6"] > 0),
    }
    for number, animal in enumerate(ANIMALS, 1):
        tallies[f"accepted.{animal}"] = games.each(answers, accepts, got == number)
    return tallies


def _bidding(games: Transcripts) -> dict[str, Tally]:
    moves, cards = bids(games)
    of_two = has_two_to_bid(games, moves.hand)
    tallies = {
        f"two_cards.{name}": games.each(moves, sizes(cards) == count, of_two)
        for count, name in enumerate(("neither", "one", "both"))
    }
    for number, animal in enumerate(ANIMALS, 1):
        held = moves.hand & of_number(number)
        kept = games.count(moves, sizes(held & ~cards))
        tallies[f"kept.{animal}"] = Tally(kept, games.count(moves, sizes(held)))
    return tallies


def _skills(games: Transcripts) -> dict[str, Tally]:
    """A skill that is aimed at a rival counts for what it takes away."""
    used, added, owners = skills_used(games)
    swing, tallies = np.where(owners == used.seat, added, -added), {}
    for number, animal in enumerate(ANIMALS, 1):
        its = numbers(used.card) == number
        tallies[f"adds.{animal}"] = games.each(used, swing, its)
        tallies[f"company.{animal}"] = games.each(used, games.wins[used.game, used.seat], its)
    return tallies


def _owning(games: Transcripts) -> dict[str, Tally]:
    scored, free = games.events(Event.CAFE_SCORED), games.events(Event.FREE_CAFE).cafe
    owned, is_free = games.by_seat(scored, scored.seat), scored.cafe == free[scored.game]
    taken_over = ~is_free & (_holders(games, scored) != scored.seat)
    return {
        "free_points": games.each(scored, scored.points, is_free),
        "free_wins": games.each(scored, games.wins[scored.game, scored.seat], is_free),
        "no_cafe": games.each_player(owned == 0),
        "no_points": games.each_player(games.scores <= 0),
        "owns.two": games.each_game(owned.max(1) >= 2),
        "owns.three": games.each_game(owned.max(1) >= 3),
        "owns.winner": games.each_game((games.wins * (owned >= 2)).sum(1)),
        "takeover": games.each_game(games.count(scored, taken_over) > 0),
    }


def _holders(games: Transcripts, rows: Rows) -> Ints:
    """Who holds each row's café, or NONE."""
    holders = np.full((len(games), games.players + 1), NONE)
    for taken in (games.events(Event.CAFE_TAKEN), games.events(Event.CAFE_CLAIMED)):
        holders[taken.game, taken.cafe] = taken.seat
    found: Ints = holders[rows.game, rows.cafe]
    return found


def rulings(games: Transcripts) -> dict[str, Numbers]:
    """C1, C2 and C12 apply to every game, and V5 leaves no trace, so they are left out."""

    def times(event: Event, *reasons: int) -> Numbers:
        rows = games.events(event)
        return games.count(only_where(rows, np.isin(rows.reason, reasons)) if reasons else rows)

    answered, used = games.events(Event.ANSWERED), games.events(Event.ASSISTED)
    split = np.repeat(answered.answer[::2] != answered.answer[1::2], 2)
    counts = {
        "C3": games.count(answered, split) / 2,
        "C4": times(Event.GIFT_REFUSED, Refusal.FULL),
        "C5": times(Event.SKIPPED),
        "C6": times(Event.TRADING_ENDED, Ending.FULL),
        "C7": times(Event.ASSISTED) * (games.options.residents == "face-down"),
        "C8": times(Event.OUTBID),
        "C9": times(Event.OWNER_SETTLED, Settlement.UNCONTESTED, Settlement.UNWANTED),
        "C10": (games.by_seat(used, used.seat) > 1).sum(1),
        "C11": times(Event.UNUSED),
    }
    return counts | _variant_rulings(games)


def _variant_rulings(games: Transcripts) -> dict[str, Numbers]:
    """Only those that the options call for."""
    options, counts = games.options, {}
    scored, used = games.events(Event.CAFE_SCORED), games.events(Event.ASSISTED)
    no_cafe = games.by_seat(scored, scored.seat) == 0
    if options.accept_bonus:
        paid, holders = games.events(Event.ACCEPT_BONUS), _holders(games, scored)
        trades = games.by_seat(paid, paid.seat) + games.by_seat(paid, paid.partner)
        taken_over = (holders != NONE) & (holders != scored.seat)
        counts["V1"] = games.count(scored, taken_over & (trades[scored.game, holders] > 0))
    if options.refuse_bonus:
        refused = games.events(Event.REFUSE_BONUS)
        counts["V2"] = games.count(refused, no_cafe[refused.game, refused.seat])
    if options.free_capacity != "unlimited":
        counts["V3"] = games.count(games.events(Event.TURNED_AWAY))
    if options.quarrels:
        counts["V4"] = games.count(games.events(Event.QUARRELLED))
    if games.table.options.rival_skilled:
        counts["V6"] = games.count(used, no_cafe[used.game, used.seat])
    return counts
