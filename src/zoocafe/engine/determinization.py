"""Determinization: dealing the cards that a seat can't see, and playing that world out.

A playout (or rollout) follows a policy: any compiled function that is called like `playout_pick`.
"""

import math
from collections.abc import Callable
from typing import Any

from zoocafe.engine.aliases import Cards, Move, Pick, Seat
from zoocafe.engine.definition import deal_unseen, heuristic_score, make_move, playout_pick
from zoocafe.engine.moves import Ints, choices
from zoocafe.engine.picks import Picks, any_of, nth_pick, size
from zoocafe.engine.state import Public, Secret, State
from zoocafe.kernel.arrays import INT, zeros
from zoocafe.kernel.jit import compiled, inlined
from zoocafe.kernel.sets import EMPTY, append, count, has, lowest, members, only, without
from zoocafe.kernel.streams import Stream, any_member, uniform
from zoocafe.kernel.structs import clear, overwrite

Policy = Callable[[Any, Any, Move, Picks, Stream], Pick]
"""Its first two arguments are a `Public` and a `Secret`, which may be one game's own kinds."""
SWAPS = 100
"""Enough to make `share_out` even."""


@compiled
def determinize(table: Public, me: Secret, stream: Stream, world: State) -> None:
    """Make `world` a whole game that would give this seat this very view.

    A spectator's `me` is blank, with `MAX_SEATS` for its seat.
    """
    overwrite(world.table, table)
    for seat in range(table.players):
        clear(world.secrets[seat])
        world.secrets[seat].seat = seat
    if me.seat < table.players:
        overwrite(world.secrets[me.seat], me)
    deal_unseen(world, me, stream)
    for seat in members(without(table.sealed, only(me.seat))):
        other = world.secrets[seat]
        other.sealed = _finish_move(table, other, EMPTY, playout_pick, stream)


@inlined
def _finish_move(table: Public, me: Secret, move: Move, policy: Policy, stream: Stream) -> Move:
    while True:
        picks = choices(table, me, move)
        if not any_of(picks):
            return move
        move = append(move, policy(table, me, move, picks, stream))


@compiled
def play_out(world: State, seat: Seat, move: Move, policy: Policy, stream: Stream) -> None:
    """Finish a seat's move, and then the round."""
    table = world.table
    while True:
        make_move(world, seat, _finish_move(table, world.secrets[seat], move, policy, stream))
        if table.to_move == EMPTY:
            return
        seat = lowest(table.to_move)
        # Most moves are one pick, and the compiler does better when it knows which is the first.
        me = world.secrets[seat]
        move = append(EMPTY, policy(table, me, EMPTY, choices(table, me, EMPTY), stream))


@compiled
def greedy_pick(
    table: Public, me: Secret, move: Move, picks: Picks, noise: float, stream: Stream
) -> Pick:
    """The pick with the best `heuristic_score`, after up to `noise` is added to each at random."""
    best, most = 0, -math.inf
    for index in range(size(picks)):
        pick = nth_pick(picks, index)
        score = heuristic_score(table, me, move, pick) + noise * uniform(stream)
        if score > most:
            best, most = pick, score
    return best


@compiled
def score_share(table: Public, seat: Seat, spread: float) -> float:
    """A seat's share of the win if each score were uncertain by about `spread` points."""
    total = 0.0
    for other in range(table.players):
        total += math.exp(min((table.scores[other] - table.scores[seat]) / spread, 50.0))
    return 1 / total


@compiled
def share_out(pile: Cards, allowed: Ints, sizes: Ints, swaps: int, stream: Stream) -> Ints:
    """Split a pile at random into lots of given sizes, each from its own allowed cards.

    No draw takes a card that later lots need (Hall's condition), so it succeeds first time
    whenever a split exists. That favours early lots, which random swaps then even out.
    """
    lots = zeros(len(sizes), INT)
    left, in_use = pile, EMPTY
    for lot in range(len(sizes)):
        for _ in range(sizes[lot]):
            spare = without(left & allowed[lot], _reserved(left, allowed, sizes, lot + 1))
            card = only(any_member(stream, spare))
            lots[lot] |= card
            left = without(left, card)
            in_use |= only(lot)
    for _ in range(swaps if in_use else 0):
        _try_swap(lots, allowed, any_member(stream, in_use), any_member(stream, in_use), stream)
    return lots


@inlined
def _reserved(pile: Cards, allowed: Ints, sizes: Ints, start: int) -> Cards:
    """The cards that some group of the lots from `start` on needs every one of."""
    reserved = EMPTY
    for group in range(1, only(len(sizes) - start)):
        cards, needed = EMPTY, 0
        for offset in members(group):
            cards |= pile & allowed[start + offset]
            needed += sizes[start + offset]
        if count(cards) == needed:
            reserved |= cards
    return reserved


@inlined
def _try_swap(lots: Ints, allowed: Ints, one: int, other: int, stream: Stream) -> None:
    if one != other:
        give, take = any_member(stream, lots[one]), any_member(stream, lots[other])
        if has(allowed[other], give) and has(allowed[one], take):
            lots[one] ^= only(give) | only(take)
            lots[other] ^= only(give) | only(take)
