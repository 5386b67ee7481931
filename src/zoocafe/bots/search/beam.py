"""Beam search for a policy's likeliest whole moves. The order of a move's cards doesn't count."""

from zoocafe.bots.evaluator import Evaluator, evaluate
from zoocafe.engine.aliases import Move
from zoocafe.engine.moves import Ints, choices
from zoocafe.engine.picks import Picks, allows, any_of, is_card, minus, nth_pick, picked, size
from zoocafe.engine.state import Public, Secret
from zoocafe.kernel.arrays import FLOAT, INT, Array, zeros
from zoocafe.kernel.jit import compiled, inlined
from zoocafe.kernel.sets import EMPTY, append, item, items, length

BEAM = 8
"""How many moves are kept."""
Probabilities = Array


@compiled
def move_probability(table: Public, me: Secret, move: Move, evaluator: Evaluator) -> float:
    """The probability of a legal move. Of its cards' orders, only the likeliest is followed."""
    probability, so_far = 1.0, EMPTY
    while length(so_far) < length(move):
        picks, best = choices(table, me, so_far), item(move, length(so_far))
        if size(picks) > 1:
            cards = minus(Picks(picked(move).cards, EMPTY), picked(so_far))
            fitting = cards if is_card(best) else picked(append(EMPTY, best))
            policy, total, most = evaluate(table, me, so_far, picks, evaluator)[0], 0.0, 0.0
            for index in range(len(policy)):
                if allows(fitting, nth_pick(picks, index)):
                    total += policy[index]
                    if policy[index] > most:
                        best, most = nth_pick(picks, index), policy[index]
            probability *= total
        so_far = append(so_far, best)
    return probability


@inlined
def _words_of(move: Move) -> int:
    row = EMPTY
    for pick in items(move):
        if not is_card(pick):
            row = append(row, pick)
    return row


@compiled
def same_move(one: int, other: int) -> bool:
    return picked(one).cards == picked(other).cards and _words_of(one) == _words_of(other)


@compiled
def _keep(moves: Ints, probabilities: Probabilities, move: Move, probability: float) -> None:
    """Add a move to the beam, if it is likelier than the least likely there."""
    least = 0
    for index in range(BEAM):
        if probabilities[index] > 0 and same_move(int(moves[index]), move):
            probabilities[index] += probability
            return
        if probabilities[index] < probabilities[least]:
            least = index
    if probability > probabilities[least]:
        moves[least], probabilities[least] = move, probability


@compiled
def likeliest_moves(table: Public, me: Secret, evaluator: Evaluator) -> tuple[Ints, Probabilities]:
    """The likeliest moves and their probabilities, in no order. Unused places have none."""
    moves, probabilities, growing = zeros(BEAM, INT), zeros(BEAM, FLOAT), True
    probabilities[0] = 1
    while growing:
        starts, shares, growing = moves, probabilities, False
        moves, probabilities = zeros(BEAM, INT), zeros(BEAM, FLOAT)
        for at in range(BEAM):
            start, share = int(starts[at]), float(shares[at])
            picks = choices(table, me, start)
            if share > 0 and not any_of(picks):
                _keep(moves, probabilities, start, share)
            elif share > 0:
                growing, policy = True, evaluate(table, me, start, picks, evaluator)[0]
                for index in range(len(policy)):
                    longer = append(start, nth_pick(picks, index))
                    _keep(moves, probabilities, longer, share * policy[index])
    return moves, probabilities
