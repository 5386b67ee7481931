"""Dealing the cards that a seat hasn't seen."""

from zoocafe.engine.aliases import Cards
from zoocafe.engine.determinization import SWAPS, share_out
from zoocafe.engine.state import everyone
from zoocafe.games.zoo.rules.play import hand_size
from zoocafe.games.zoo.rules.state import Public, Secret, State
from zoocafe.kernel.arrays import INT, zeros
from zoocafe.kernel.jit import compiled
from zoocafe.kernel.sets import count, members, only, without
from zoocafe.kernel.streams import Stream, draw


@compiled
def unseen_cards(table: Public, me: Secret) -> Cards:
    seen = me.hand | me.face_down | table.discards
    for seat in range(table.players):
        seen |= table.played[seat]
    return without(table.deck, seen)


@compiled
def deal_unseen(world: State, me: Secret, stream: Stream) -> None:
    deal_others(world, me, SWAPS, stream)


@compiled
def deal_others(world: State, me: Secret, swaps: int, stream: Stream) -> None:
    """With no `swaps` it is several times faster, and a little uneven; see `share_out`."""
    table = world.table
    others = without(everyone(table), only(me.seat))
    unseen = unseen_cards(table, me)

    # Two lots for each other seat: the face-down cards first, and then the hands.
    hands = count(others)
    allowed, sizes = zeros(2 * hands, INT), zeros(2 * hands, INT)
    for lot, seat in enumerate(members(others)):
        allowed[lot] = without(unseen, table.lacked_at_lock[seat])
        sizes[lot] = count(table.zoos[seat].locked)
        allowed[hands + lot] = without(unseen, table.lacks[seat])
        sizes[hands + lot] = hand_size(table, seat)
    lots = share_out(unseen, allowed, sizes, swaps, stream)

    discards = without(table.discards, me.discards)
    for lot, seat in enumerate(members(others)):
        other = world.secrets[seat]
        other.face_down, other.hand = lots[lot], lots[hands + lot]
        other.discards = draw(stream, discards, count(table.discards) // table.players)
        discards = without(discards, other.discards)
