"""What a network is shown of the Café. A group is a café and its suit; seats are relative."""

from collections.abc import MutableSequence, Sequence
from pathlib import Path
from typing import Annotated

from zoocafe.engine.aliases import Card, Cards, Move, Pick, Seat
from zoocafe.engine.observation import ByRelativeSeat, NetworkSpec, byte, relative_seat
from zoocafe.engine.picks import is_card, picked
from zoocafe.engine.state import everyone
from zoocafe.games.cafe.ai.determinization import unseen_cards
from zoocafe.games.cafe.ai.heuristics import best_merit, quarrels_with, skill_merit
from zoocafe.games.cafe.ai.training_rules import random_options
from zoocafe.games.cafe.rules import ending, play, skills, variants
from zoocafe.games.cafe.rules.cards import (
    CAFE_COUNT,
    CARDS,
    TOP_NUMBER,
    Cafe,
    number_of,
    of_number,
    of_suit,
    suit_of,
    total,
)
from zoocafe.games.cafe.rules.state import (
    ACCEPT,
    CAFE,
    PARTNER,
    UNLIMITED,
    BidCards,
    Phase,
    Public,
    Secret,
    State,
    cafe_count,
)
from zoocafe.kernel.jit import compiled, inlined
from zoocafe.kernel.sets import EMPTY, NONE, count, has, head, lowest, members, only, without
from zoocafe.kernel.structs import Byte, Struct, struct

# A group's slots: six cards, the café, its holder as a partner, and then accept, refuse and done,
# which are used only in the group of the viewer's own café.
_CAFE_SLOT, _PARTNER_SLOT, _ACCEPT_SLOT = TOP_NUMBER, TOP_NUMBER + 1, TOP_NUMBER + 2
_DONE_SLOT, _SLOTS = _ACCEPT_SLOT + 2, _ACCEPT_SLOT + 3

_LOW_RESIDENTS = sum(only(CARDS.index(c)) for c in ("sakura1", "sakura2", "seiryu2", "sakura4"))
_HIGH_RESIDENTS = sum(only(CARDS.index(c)) for c in ("sakura3", "sakura5", "seiryu5", "sakura6"))

_PAIRS = TOP_NUMBER * (TOP_NUMBER + 1) // 2

ByNumber = Annotated[MutableSequence[Byte], TOP_NUMBER]


@struct
class Slot(Struct):
    held: Byte
    number: Byte
    # What the card's skill adds.
    gain: Byte  # At the café held; once owners are settled, at the best café owned.
    # For a rival skill, `gain` is the most that it takes from another café, and the rest are 0.
    free_gain: Byte  # At the Free Café.
    low_gain: Byte  # At a café of low residents, and of high ones.
    high_gain: Byte


@struct
class CafeGroup(Struct):
    slots: Annotated[Sequence[Slot], _SLOTS]
    # As a suit.
    unseen: ByNumber
    unseen_total: Byte
    held_total: Byte
    drafted: Byte  # In the move so far.
    got: Byte
    gave: Byte
    given_by: ByRelativeSeat  # The total of this suit that each was seen to give away.
    opened_by: ByRelativeSeat
    # As a café.
    in_play: Byte
    is_free: Byte
    holder: ByRelativeSeat
    owner: ByRelativeSeat
    stakes: ByRelativeSeat
    stake_lead: Byte
    residents: ByNumber
    value: Byte
    unknown: Byte
    room: Byte
    skill_gains: Byte  # What the cards still held would add here, one by one.
    best_skill: Byte
    trading: Byte  # Its holder is the other trader.
    holders_hand: Byte
    holder_accepted: Byte
    holder_refused: Byte
    # Version 2. All its fields are 0 under rules that have no variant.
    bonus: Byte
    lost: Byte  # To quarrels among the residents that the seat knows.
    would_lose: ByNumber  # What each animal would add to that by moving in.
    harm: Byte  # The most that a rival skill in hand would take from it.
    turned_away: Byte  # The total of this suit that found no room in the Free Café.
    holder_declared: Byte
    holder_banked: Byte


@struct
class Whole(Struct):
    phase: Annotated[MutableSequence[Byte], Phase.OVER.value]
    players: Byte
    capacity: Byte
    end_hand: Byte
    opening_counts_for_suit: Byte
    picks_made: Byte
    is_active: Byte
    got: ByNumber
    gave: ByNumber
    got_less_gave: Byte
    # What the best skill in hand adds: at home with the gift, and at the Free Café with both cards.
    skill_if_accepted: Byte
    skill_if_refused: Byte
    held: ByNumber
    unseen: ByNumber
    start_player: ByRelativeSeat
    spare_cards: ByRelativeSeat
    fewest_spare: Byte
    trades: Byte
    # Version 2.
    opening_in_turn: Byte
    bidding_in_turn: Byte
    bid_one: Byte
    bid_one_suit: Byte
    bid_none: Byte
    face_up: Byte
    accept_bonus: Byte
    refuse_bonus: Byte
    free_is_limited: Byte
    free_room: Byte
    rival_skills: ByNumber
    quarrels: Annotated[MutableSequence[Byte], _PAIRS]  # Points, for 1-1, 2-1, 2-2, 3-1 and so on.
    banked: ByRelativeSeat
    declared: ByRelativeSeat  # Those who have bid in turn.
    later_turns: Byte  # How many others have yet to open or bid in turn.
    # In the viewer's trade: what each café would lose to quarrels, and the total left outside.
    lost_if_accepted: Byte
    other_lost_if_accepted: Byte
    turned_away_if_refused: Byte


@struct
class Observation(Struct):
    groups: Annotated[Sequence[CafeGroup], CAFE_COUNT]
    whole: Whole


NETWORK = NetworkSpec(
    Observation,
    weights=Path(__file__).with_name("weights"),
    random_options=random_options,
    beginner_share=0.4,
    additions=({CafeGroup: "bonus", Whole: "opening_in_turn"},),
)


@inlined
def action_index(table: Public, me: Secret, pick: Pick) -> int:
    if is_card(pick):
        return suit_of(pick) * _SLOTS + number_of(pick) - 1
    if pick < CAFE:
        return table.holds[pick - PARTNER] * _SLOTS + _PARTNER_SLOT
    if pick < ACCEPT:
        return (pick - CAFE) * _SLOTS + _CAFE_SLOT
    return table.holds[me.seat] * _SLOTS + _ACCEPT_SLOT + pick - ACCEPT


@compiled
def group_points(table: Public, seat: Seat, cafe: Cafe) -> int:
    is_owner = has(table.owns[seat], cafe)
    return max(0, ending.worth(table, ending.residents_of(table, cafe))) if is_owner else 0


@compiled
def observe(table: Public, me: Secret, move: Move, seen: Observation, scratch: State) -> None:
    whole, drafted = seen.whole, picked(move).cards
    hand, unseen = without(me.hand, drafted), unseen_cards(table, me)
    if table.phase < Phase.OVER:
        whole.phase[table.phase] = 1
    whole.trades = table.trade_count
    whole.players = table.players
    whole.opening_counts_for_suit = table.options.opening_counts_for_suit
    whole.capacity, whole.end_hand = table.options.capacity, table.options.end_hand
    whole.picks_made = count(drafted) + count(picked(move).symbols)
    whole.start_player[relative_seat(table, me.seat, table.first)] = 1
    whole.fewest_spare = table.deal_size
    for seat in range(table.players):
        spare = table.hand_sizes[seat] - table.options.end_hand
        whole.spare_cards[relative_seat(table, me.seat, seat)] = spare
        whole.fewest_spare = min(whole.fewest_spare, spare)
    for card in members(unseen):
        seen.groups[suit_of(card)].unseen[number_of(card) - 1] = 1
        whole.unseen[number_of(card) - 1] += 1
    for card in members(hand):
        slot = seen.groups[suit_of(card)].slots[number_of(card) - 1]
        slot.held, slot.number = 1, number_of(card)
        slot.low_gain = _gain(table, card, skills.Residents(0, _LOW_RESIDENTS, EMPTY, 0))
        slot.high_gain = _gain(table, card, skills.Residents(0, _HIGH_RESIDENTS, EMPTY, 0))
        whole.held[number_of(card) - 1] += 1
    for cafe in range(cafe_count(table)):
        group = seen.groups[cafe]
        group.unseen_total = total(unseen & of_suit(cafe))
        group.held_total = total(hand & of_suit(cafe))
        group.drafted = total(drafted & of_suit(cafe))
        _see_cafe(table, me, cafe, drafted if table.phase == Phase.BID else EMPTY, group)
    if table.phase >= Phase.OFFER:
        _see_skills(table, me, move, hand, seen)
        _see_trades(table, me, move, seen)


@compiled
def _see_cafe(table: Public, me: Secret, number: Cafe, bid: Cards, group: CafeGroup) -> None:
    cafe, known = table.cafes[number], ending.known_residents(table, me, number)
    group.in_play, group.is_free = 1, number == table.free_cafe
    if cafe.holder != NONE:
        group.holder[relative_seat(table, me.seat, cafe.holder)] = 1
        group.room = table.options.capacity - cafe.size
        group.holders_hand = table.hand_sizes[cafe.holder]
    if cafe.owner != NONE:
        group.owner[relative_seat(table, me.seat, cafe.owner)] = 1
    for seat in range(table.players):
        at, staked = relative_seat(table, me.seat, seat), bid if seat == me.seat else EMPTY
        group.stakes[at] = ending.stake(table, seat, table.bids[seat] | staked, number)
        group.opened_by[at] = total(table.openings[seat] & of_suit(number))
    group.stake_lead = group.stakes[0] - max(group.stakes[1], group.stakes[2], group.stakes[3])
    for resident in range(TOP_NUMBER):
        group.residents[resident] = count(skills.numbered(known, resident + 1))
    group.value, group.unknown = byte(ending.worth(table, known)), cafe.size - count(known.cards)


@inlined
def _gain(table: Public, card: Card, residents: skills.Residents) -> int:
    """At a café of the seat's own, where a rival skill can't be used."""
    return (
        0 if has(table.options.rival_skilled, card) else byte(ending.gain(table, card, residents))
    )


@compiled
def _best_gain(table: Public, me: Secret, cafe: Cafe, newcomers: Cards) -> int:
    residents = ending.joined_by(ending.known_residents(table, me, cafe), newcomers)
    best = 0
    for card in members(me.hand):
        best = max(best, _gain(table, card, residents))
    return best


@compiled
def _see_skills(table: Public, me: Secret, move: Move, hand: Cards, seen: Observation) -> None:
    home = table.holds[me.seat]
    mine = table.owns[me.seat] or only(home)
    for cafe in range(cafe_count(table)):
        group, residents = seen.groups[cafe], ending.known_residents(table, me, cafe)
        for card in members(hand if residents.cards or has(mine, cafe) else EMPTY):
            slot = seen.groups[suit_of(card)].slots[number_of(card) - 1]
            gain = _gain(table, card, residents)
            group.skill_gains = byte(group.skill_gains + gain)
            group.best_skill = max(group.best_skill, gain)
            if cafe == table.free_cafe:
                slot.free_gain = gain
            if has(mine, cafe) and (cafe == lowest(mine) or gain > slot.gain):
                slot.gain = gain
        if table.phase == Phase.ASSIST and move != EMPTY:
            group.slots[_CAFE_SLOT].gain = byte(skill_merit(table, me, head(move), cafe))
    for card in members(hand & table.options.rival_skilled):
        slot = seen.groups[suit_of(card)].slots[number_of(card) - 1]
        slot.gain = byte(best_merit(table, me, card))
    if table.phase == Phase.BID:
        done = seen.groups[home].slots[_DONE_SLOT]
        done.held, done.gain = count(hand), seen.groups[home].skill_gains
        done.free_gain = seen.groups[table.free_cafe].skill_gains


@compiled
def _see_trades(table: Public, me: Secret, move: Move, seen: Observation) -> None:
    under_way = table.phase in (Phase.REPLY, Phase.ANSWER)
    for number in range(table.trade_count):
        trade = table.trades[number]
        for seat in members(play.traders(trade)):
            shown = trade.gift if seat == trade.active else trade.reply
            card = shown | (me.gave[number] if seat == me.seat else me.got[number])
            if card:
                suit = seen.groups[suit_of(lowest(card))]
                suit.given_by[relative_seat(table, me.seat, seat)] += total(card)
            home = seen.groups[table.holds[seat]]
            if number < table.trade_count - under_way:
                home.holder_accepted += has(trade.accepting, seat)
                home.holder_refused += not has(trade.accepting, seat)
            elif has(without(play.traders(trade), only(seat)), me.seat):
                home.trading = 1
    if table.phase == Phase.OFFER and move != EMPTY:
        seen.groups[table.holds[head(move) - PARTNER]].trading = 1
    if under_way and me.got[table.trade_count - 1]:
        got, gave = me.got[table.trade_count - 1], me.gave[table.trade_count - 1]
        seen.whole.is_active = play.this_trade(table).active == me.seat
        seen.groups[suit_of(lowest(got))].got, seen.whole.got[total(got) - 1] = total(got), 1
        seen.whole.skill_if_accepted = _best_gain(table, me, table.holds[me.seat], got)
        inside = without(got | gave, _left_outside(table, me))
        seen.whole.skill_if_refused = _best_gain(table, me, table.free_cafe, inside)
        if gave:
            seen.groups[suit_of(lowest(gave))].gave = total(gave)
            seen.whole.gave[total(gave) - 1], seen.whole.got_less_gave = 1, total(got) - total(gave)


@inlined
def _left_outside(table: Public, me: Secret) -> Cards:
    """The cards of the viewer's trade that would find no room in the Free Café."""
    got, gave = me.got[table.trade_count - 1], me.gave[table.trade_count - 1]
    gift, reply = (gave, got) if play.this_trade(table).active == me.seat else (got, gave)
    return variants.without_room(table, gift, reply)


@compiled
def observe_variants(
    table: Public, me: Secret, move: Move, playouts: int, seen: Observation, scratch: State
) -> None:
    whole, options, hand = seen.whole, table.options, without(me.hand, picked(move).cards)
    whole.opening_in_turn, whole.bidding_in_turn = options.opening_in_turn, options.bidding_in_turn
    whole.bid_one = options.bid_cards == BidCards.ONE
    whole.bid_one_suit = options.bid_cards == BidCards.ONE_SUIT
    whole.bid_none, whole.face_up = options.bid_cards == BidCards.NONE, options.face_up
    whole.accept_bonus, whole.refuse_bonus = options.accept_bonus, options.refuse_bonus
    if options.free_capacity != UNLIMITED:
        whole.free_is_limited = 1
        whole.free_room = (
            options.free_capacity if table.free_cafe == NONE else variants.free_room(table)
        )
    for card in members(options.rival_skilled & of_suit(0)):
        whole.rival_skills[number_of(card) - 1] = 1
    for index in range(options.quarrel_count):
        pair = options.quarrels[index]
        high, low = max(pair.one, pair.other), min(pair.one, pair.other)
        whole.quarrels[high * (high - 1) // 2 + low - 1] = options.quarrel_points
    if (options.opening_in_turn and table.phase == Phase.OPEN) or (
        options.bidding_in_turn and table.phase == Phase.BID
    ):
        for seat in members(without(everyone(table), only(me.seat))):
            is_done = (
                has(table.declared, seat)
                if table.phase == Phase.BID
                else table.openings[seat] != EMPTY
            )
            whole.later_turns += not is_done
    if table.phase >= Phase.OFFER:
        _see_variants_in_play(table, me, hand, seen)


@compiled
def _see_variants_in_play(table: Public, me: Secret, hand: Cards, seen: Observation) -> None:
    whole, options = seen.whole, table.options
    for seat in range(table.players):
        at, home = relative_seat(table, me.seat, seat), seen.groups[table.holds[seat]]
        whole.banked[at] = home.holder_banked = table.banked[seat]
        whole.declared[at] = home.holder_declared = options.bidding_in_turn * has(
            table.declared, seat
        )
    for cafe in range(cafe_count(table)):
        group = seen.groups[cafe]
        group.bonus = table.cafes[cafe].bonus
        group.turned_away = total(table.turned_away & of_suit(cafe))
        for card in members(hand & options.rival_skilled):
            group.harm = max(group.harm, byte(skill_merit(table, me, card, cafe)))
        if options.quarrel_count:
            known = ending.known_residents(table, me, cafe).cards
            group.lost = variants.lost_to_quarrels(table, known)
            for number in range(TOP_NUMBER):
                others = without(of_number(number + 1), known)
                if others:
                    group.would_lose[number] = quarrels_with(table, me, cafe, only(lowest(others)))
    if table.phase in (Phase.REPLY, Phase.ANSWER) and me.got[table.trade_count - 1]:
        whole.turned_away_if_refused = total(_left_outside(table, me))
        got, gave = me.got[table.trade_count - 1], me.gave[table.trade_count - 1]
        other = lowest(without(play.traders(play.this_trade(table)), only(me.seat)))
        whole.lost_if_accepted = quarrels_with(table, me, table.holds[me.seat], got)
        whole.other_lost_if_accepted = quarrels_with(table, me, table.holds[other], gave)
