"""What a move in the Café does, as facts that its player can check on the table."""

from collections.abc import Iterator

from zoocafe.engine.aliases import Card, Cards, Move, Seat
from zoocafe.engine.picks import picked
from zoocafe.games.cafe.ai.determinization import unseen_cards
from zoocafe.games.cafe.rules import ending, events, play, skills
from zoocafe.games.cafe.rules.cards import CAFES, CARDS, Cafe, number_of, of_suit, suit_of, total
from zoocafe.games.cafe.rules.state import ACCEPT, CAFE, PARTNER, Phase, Public, Secret, cafe_count
from zoocafe.kernel.sets import EMPTY, count, has, head, item, lowest, members, only, without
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
    return _assist(table, first, second - CAFE)


def _open(table: Public, me: Secret, card: Card) -> Iterator[Message]:
    cafe = suit_of(card)
    higher = [c for c in members(unseen_cards(table, me) & of_suit(cafe)) if c > card]
    yield message("why.asks" if higher else "why.secures", cafe=CAFES[cafe], higher=len(higher))
    spare = total(without(me.hand, only(card)) & of_suit(cafe))
    yield message("why.backs" if spare else "why.alone", stake=number_of(card), spare=spare)


def _claim(table: Public, me: Secret, cafe: Cafe) -> Iterator[Message]:
    yield _means(me.hand, cafe)
    if count(left := without(play.unheld_cafes(table), only(cafe))) == 1:
        yield message("why.frees", cafe=CAFES[lowest(left)])
        yield _means(me.hand, lowest(left))


def _offer(table: Public, me: Secret, partner: Seat, card: Card) -> Iterator[Message]:
    key = "why.gives" if has(play.with_room(table), me.seat) else "why.both_free"
    yield message(key, seat=partner, points=number_of(card))
    yield from _parting(table, me, partner, card)


def _reply(table: Public, me: Secret, card: Card) -> Iterator[Message]:
    active, got = play.this_trade(table).active, total(me.got[table.trade_count - 1])
    key = "why.swaps" if has(play.with_room(table), active) else "why.both_free"
    yield message(key, seat=active, points=number_of(card), got=got)
    yield from _parting(table, me, active, card)


def _parting(table: Public, me: Secret, other: Seat, card: Card) -> Iterator[Message]:
    """What handing a card over leaves for the bids, and whether the bids then come."""
    kept, cafe, theirs = without(me.hand, only(card)), suit_of(card), table.holds[other]
    was, stake = (ending.stake(table, me.seat, hand, cafe) for hand in (me.hand, kept))
    if cafe in (table.holds[me.seat], table.free_cafe) or stake:
        yield message("why.weakens", cafe=CAFES[cafe], was=was, stake=stake)
    else:
        yield message("why.spare")
    mine, shown = ending.stake(table, me.seat, kept, theirs), ending.stake(table, other, 0, theirs)
    if mine > shown:
        yield message("why.covets", seat=other, stake=mine, shown=shown)
    theirs_after = table.hand_sizes[other] - (table.phase == Phase.OFFER)
    if table.options.end_hand in (count(kept), theirs_after):
        yield message("why.last_trade")


def _accept(table: Public, me: Secret) -> Iterator[Message]:
    trade, number = play.this_trade(table), table.trade_count - 1
    other, cafe = lowest(without(play.traders(trade), only(me.seat))), table.holds[me.seat]
    got, was = total(me.got[number]), total(me.seen[cafe])
    yield message("why.gains", seat=other, was=was, points=was + got, gave=total(me.gave[number]))
    room = table.options.capacity - table.cafes[cafe].size - 1
    yield message("why.room" if room else "why.fills", room=room)


def _refuse(table: Public, me: Secret) -> Iterator[Message]:
    number = table.trade_count - 1
    was = total(table.cafes[table.free_cafe].residents)
    yield message("why.to_free", was=was, points=was + total(me.got[number] | me.gave[number]))
    yield _means(me.hand, table.free_cafe)


def _means(hand: Cards, cafe: Cafe) -> Message:
    """How much a hand could bid for a café."""
    stake = total(hand & of_suit(cafe))
    return message("why.means" if stake else "why.no_means", cafe=CAFES[cafe], stake=stake)


def _bid(table: Public, me: Secret, bid: Cards) -> Iterator[Message]:
    cafes = [c for c in range(cafe_count(table)) if bid & of_suit(c) or c == table.holds[me.seat]]
    for cafe in sorted(cafes, key=lambda cafe: not bid & of_suit(cafe)):
        known = table.cafes[cafe].residents | me.seen[cafe]
        worth = "why.worth" if count(known) == table.cafes[cafe].size else "why.worth_more"
        stake = ending.stake(table, me.seat, bid, cafe)
        key = "why.wins" if _is_safe(table, me, cafe, stake) else "why.stakes"
        yield message(key, cafe=CAFES[cafe], stake=stake, worth=message(worth, points=total(known)))
    if kept := without(me.hand, bid) & table.options.skilled:
        yield message("why.keeps_skills", cards=events.cards(kept))


def _is_safe(table: Public, me: Secret, cafe: Cafe, stake: int) -> bool:
    """Whether a stake owns a café even if any one rival holds the best unseen cards of its suit."""
    unseen = sorted(members(unseen_cards(table, me) & of_suit(cafe)), reverse=True)
    rivals = [
        ending.stake(table, seat, sum(map(only, unseen[: table.hand_sizes[seat]]), EMPTY), cafe)
        for seat in range(table.players)
        if seat != me.seat
    ]
    return stake + (cafe == table.holds[me.seat]) > max(rivals)


def _assist(table: Public, card: Card, cafe: Cafe) -> Iterator[Message]:
    before = ending.residents_of(table.cafes[cafe])
    was = skills.value(before)
    points = skills.value(skills.after(ending.skill_of(table, card), before))
    key = "why.idle" if points == was else "why.skill"
    yield message(key, cafe=CAFES[cafe], was=was, points=points)
