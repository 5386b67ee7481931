"""What a move in the Café does, as facts that its player can check on the table."""

from collections.abc import Iterator

from zoocafe.engine.aliases import Card, Cards, Move, Seat
from zoocafe.engine.picks import picked
from zoocafe.games.cafe.ai.determinization import unseen_cards
from zoocafe.games.cafe.ai.heuristics import quarrels_with
from zoocafe.games.cafe.rules import ending, events, play, variants
from zoocafe.games.cafe.rules.cards import (
    CAFES,
    CARDS,
    TOP_NUMBER,
    Cafe,
    number_of,
    of_suit,
    suit_of,
    total,
)
from zoocafe.games.cafe.rules.state import (
    ACCEPT,
    CAFE,
    PARTNER,
    BidCards,
    Phase,
    Public,
    Secret,
    cafe_count,
)
from zoocafe.kernel.sets import EMPTY, NONE, count, has, head, item, lowest, members, only, without
from zoocafe.text.messages import Message, message


def moment(table: Public) -> Message:
    trade = table.trade_count + (table.phase == Phase.OFFER)
    return message(f"moment.{Phase(table.phase).name.lower()}", trade=trade)


def in_words(table: Public, move: Move) -> Message:
    first, second = head(move), item(move, 1)
    match table.phase:
        case Phase.OPEN:
            return message("move.open", card=CARDS[first])
        case Phase.CLAIM:
            return message("move.claim", cafe=CAFES[first - CAFE])
        case Phase.OFFER:
            return message("move.offer", seat=first - PARTNER, card=CARDS[second])
        case Phase.REPLY:
            return message("move.reply", card=CARDS[first])
        case Phase.ANSWER:
            return message("move.accept" if first == ACCEPT else "move.refuse")
        case Phase.BID:
            cards = events.cards(picked(move).cards)
            return message("move.bid" if cards else "move.pass", cards=cards)
    return message("move.assist", card=CARDS[first], cafe=CAFES[second - CAFE])


def reasons(table: Public, me: Secret, move: Move) -> Iterator[Message]:
    first, second = head(move), item(move, 1)
    match table.phase:
        case Phase.OPEN:
            return _open(table, me, first)
        case Phase.CLAIM:
            return _claim(table, me, first - CAFE)
        case Phase.OFFER:
            return _offer(table, me, first - PARTNER, second)
        case Phase.REPLY:
            return _reply(table, me, first)
        case Phase.ANSWER:
            return _accept(table, me) if first == ACCEPT else _refuse(table, me)
        case Phase.BID:
            return _bid(table, me, picked(move).cards)
    return _assist(table, me, first, second - CAFE)


def _open(table: Public, me: Secret, card: Card) -> Iterator[Message]:
    cafe = suit_of(card)
    higher = [c for c in members(unseen_cards(table, me) & of_suit(cafe)) if c > card]
    shown = [seat for seat in range(table.players) if table.openings[seat]]
    if any(total(table.openings[seat] & of_suit(cafe)) > number_of(card) for seat in shown):
        yield message("why.beaten", cafe=CAFES[cafe])
        return
    if len(shown) == table.players - 1:
        yield message("why.secures.last", cafe=CAFES[cafe])
    else:
        yield message("why.asks" if higher else "why.secures", cafe=CAFES[cafe], higher=len(higher))
    if _has_bids(table):
        spare = total(_best_bid(table, without(me.hand, only(card)), cafe))
        yield message("why.backs" if spare else "why.alone", stake=number_of(card), spare=spare)


def _has_bids(table: Public) -> bool:
    return table.options.bid_cards != BidCards.NONE


def _best_bid(table: Public, hand: Cards, cafe: Cafe, most: int = TOP_NUMBER) -> Cards:
    """The highest bid for a café that the rules allow from some cards."""
    bid = EMPTY
    for card in sorted(members(hand & of_suit(cafe)), reverse=True)[:most]:
        bid |= only(card) & variants.biddable(table, bid)
    return bid


def _claim(table: Public, me: Secret, cafe: Cafe) -> Iterator[Message]:
    if not _has_bids(table):
        yield message("why.takes", cafe=CAFES[cafe])
    yield from _means(table, me.hand, cafe)
    if count(left := without(play.unheld_cafes(table), only(cafe))) == 1:
        yield message("why.frees", cafe=CAFES[lowest(left)])
        yield from _means(table, me.hand, lowest(left))


def _offer(table: Public, me: Secret, partner: Seat, card: Card) -> Iterator[Message]:
    key = "why.gives" if has(play.with_room(table), me.seat) else "why.both_free"
    key += ".no_room" if variants.without_room(table, only(card), EMPTY) else ""
    yield message(key, seat=partner, points=number_of(card))
    yield from _quarrel(table, me, table.holds[partner], only(card))
    yield from _parting(table, me, partner, card)


def _reply(table: Public, me: Secret, card: Card) -> Iterator[Message]:
    active, got = play.this_trade(table).active, me.got[table.trade_count - 1]
    if has(play.with_room(table), active):
        mine, theirs = (table.options.accept_bonus + total(each) for each in (got, only(card)))
        yield message("why.swaps", seat=active, points=theirs, got=mine)
        yield from _quarrel(table, me, table.holds[me.seat], got)
        yield from _quarrel(table, me, table.holds[active], only(card))
    else:
        no_room = ".no_room" if variants.without_room(table, got, only(card)) else ""
        yield message(f"why.both_free{no_room}", points=number_of(card))
    yield from _parting(table, me, active, card)


def _quarrel(table: Public, me: Secret, cafe: Cafe, newcomers: Cards) -> Iterator[Message]:
    if lost := quarrels_with(table, me, cafe, newcomers):
        yield message("why.quarrel", cafe=CAFES[cafe], cards=events.cards(newcomers), lost=lost)


def _parting(table: Public, me: Secret, other: Seat, card: Card) -> Iterator[Message]:
    """What handing a card over leaves for the bids, and whether the bids then come."""
    kept, cafe, theirs = without(me.hand, only(card)), suit_of(card), table.holds[other]

    def most(hand: Cards, cafe: Cafe) -> int:
        return ending.stake(table, me.seat, _best_bid(table, hand, cafe), cafe)

    was, stake = most(me.hand, cafe), most(kept, cafe)
    if stake < was and (cafe in (table.holds[me.seat], table.free_cafe) or stake):
        yield message("why.weakens", cafe=CAFES[cafe], was=was, stake=stake)
    elif _has_bids(table):
        yield message("why.spare")
    mine, shown = most(kept, theirs), ending.stake(table, other, EMPTY, theirs)
    if mine > shown:
        yield message("why.covets", seat=other, stake=mine, shown=shown)
    theirs_after = table.hand_sizes[other] - (table.phase == Phase.OFFER)
    if table.options.end_hand in (count(kept), theirs_after):
        yield message("why.last_trade")


def _accept(table: Public, me: Secret) -> Iterator[Message]:
    trade, number = play.this_trade(table), table.trade_count - 1
    other, cafe = lowest(without(play.traders(trade), only(me.seat))), table.holds[me.seat]
    known, bonus = ending.known_residents(table, me, cafe), table.options.accept_bonus
    was, points = (ending.worth(table, r) for r in (known, ending.joined_by(known, me.got[number])))
    gave = total(me.gave[number]) + bonus
    yield message("why.gains", seat=other, was=was, points=points + bonus, gave=gave)
    yield from _quarrel(table, me, cafe, me.got[number])
    yield from _quarrel(table, me, table.holds[other], me.gave[number])
    room = table.options.capacity - table.cafes[cafe].size - 1
    yield message("why.room" if room else "why.fills", room=room)


def _refuse(table: Public, me: Secret) -> Iterator[Message]:
    got, gave = me.got[table.trade_count - 1], me.gave[table.trade_count - 1]
    gift, reply = (gave, got) if play.this_trade(table).active == me.seat else (got, gave)
    outside, free = (
        variants.without_room(table, gift, reply),
        ending.residents_of(table, table.free_cafe),
    )
    inside = without(gift | reply, outside)
    was, points = (ending.worth(table, r) for r in (free, ending.joined_by(free, inside)))
    if table.options.refuse_bonus:
        yield message("why.banks", points=table.options.refuse_bonus)
    key = ("why.to_free.none", "why.to_free.one", "why.to_free")[count(inside)]
    yield message(
        key, was=was, points=points, **({"cards": events.cards(inside)} if outside else {})
    )
    if inside:
        yield from _means(table, me.hand, table.free_cafe)


def _means(table: Public, hand: Cards, cafe: Cafe) -> Iterator[Message]:
    """How much a hand could bid for a café."""
    if _has_bids(table):
        stake = total(_best_bid(table, hand, cafe))
        yield message("why.means" if stake else "why.no_means", cafe=CAFES[cafe], stake=stake)


def _bid(table: Public, me: Secret, bid: Cards) -> Iterator[Message]:
    cafes = [c for c in range(cafe_count(table)) if bid & of_suit(c) or c == table.holds[me.seat]]
    for cafe in sorted(cafes, key=lambda cafe: not bid & of_suit(cafe)):
        known = ending.known_residents(table, me, cafe)
        key = "why.worth" if count(known.cards) == table.cafes[cafe].size else "why.worth_more"
        worth = message(key, points=ending.worth(table, known))
        stake = ending.stake(table, me.seat, bid, cafe)
        key = "why.wins" if _is_safe(table, me, cafe, stake) else "why.stakes"
        yield message(key, cafe=CAFES[cafe], stake=stake, worth=worth)
    if kept := without(me.hand, bid) & table.options.skilled:
        yield message("why.keeps_skills", cards=events.cards(kept))


def _is_safe(table: Public, me: Secret, cafe: Cafe, stake: int) -> bool:
    """Whether a stake owns a café even if any one rival holds the best unseen cards of its suit."""

    def most(seat: Seat) -> int:
        best = _best_bid(table, unseen_cards(table, me), cafe, table.hand_sizes[seat])
        return ending.stake(
            table, seat, table.bids[seat] if has(table.declared, seat) else best, cafe
        )

    rivals = [most(seat) for seat in range(table.players) if seat != me.seat]
    return stake + (cafe == table.holds[me.seat]) > max(rivals)


def _assist(table: Public, me: Secret, card: Card, cafe: Cafe) -> Iterator[Message]:
    before, owner = ending.residents_of(table, cafe), table.cafes[cafe].owner
    was, gain = ending.worth(table, before), ending.gain(table, card, before)
    yield message("why.skill" if gain else "why.idle", cafe=CAFES[cafe], was=was, points=was + gain)
    if owner != me.seat:
        yield message("why.unowned") if owner == NONE else message("why.theirs", seat=owner)
