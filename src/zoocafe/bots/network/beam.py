"""How likely a network is to make a whole move. The order of a move's cards doesn't count."""

from zoocafe.bots.network.policy import Mind, consider
from zoocafe.engine.moves import Ints, choices
from zoocafe.engine.picks import Picks, allows, any_of, is_card, minus, nth_pick, picked, size
from zoocafe.engine.state import Public, Secret
from zoocafe.kernel.arrays import FLOAT, INT, Array, zeros
from zoocafe.kernel.jit import compiled, inlined
from zoocafe.kernel.sets import EMPTY, append, item, items, length

BEAM = 8
"""How many favourite moves are kept."""
Shares = Array


@compiled
def liking_of(table: Public, me: Secret, move: int, mind: Mind) -> float:
    """The probability of a legal move. Of its cards' orders, only the likeliest is followed."""
    liking, so_far = 1.0, EMPTY
    while length(so_far) < length(move):
        picks, best = choices(table, me, so_far), item(move, length(so_far))
        if size(picks) > 1:
            cards = minus(Picks(picked(move).cards, EMPTY), picked(so_far))
            fitting = cards if is_card(best) else picked(append(EMPTY, best))
            likings, total, most = consider(table, me, so_far, picks, mind)[0], 0.0, 0.0
            for index in range(len(likings)):
                if allows(fitting, nth_pick(picks, index)):
                    total += likings[index]
                    if likings[index] > most:
                        best, most = nth_pick(picks, index), likings[index]
            liking *= total
        so_far = append(so_far, best)
    return liking


@inlined
def _words_of(move: int) -> int:
    row = EMPTY
    for pick in items(move):
        if not is_card(pick):
            row = append(row, pick)
    return row


@compiled
def same_move(one: int, other: int) -> bool:
    return picked(one).cards == picked(other).cards and _words_of(one) == _words_of(other)


@compiled
def _keep(moves: Ints, likings: Shares, move: int, liking: float) -> None:
    """Add a move to the beam, if it is liked more than the least liked there."""
    least = 0
    for index in range(BEAM):
        if likings[index] > 0 and same_move(int(moves[index]), move):
            likings[index] += liking
            return
        if likings[index] < likings[least]:
            least = index
    if liking > likings[least]:
        moves[least], likings[least] = move, liking


@compiled
def favourite_moves(table: Public, me: Secret, mind: Mind) -> tuple[Ints, Shares]:
    """The likeliest moves and their probabilities, in no order. Unused places have none."""
    moves, likings, growing = zeros(BEAM, INT), zeros(BEAM, FLOAT), True
    likings[0] = 1
    while growing:
        starts, shares, growing = moves, likings, False
        moves, likings = zeros(BEAM, INT), zeros(BEAM, FLOAT)
        for at in range(BEAM):
            start, share = int(starts[at]), float(shares[at])
            picks = choices(table, me, start)
            if share > 0 and not any_of(picks):
                _keep(moves, likings, start, share)
            elif share > 0:
                growing, next_likings = True, consider(table, me, start, picks, mind)[0]
                for index in range(len(next_likings)):
                    longer = append(start, nth_pick(picks, index))
                    _keep(moves, likings, longer, share * next_likings[index])
    return moves, likings
