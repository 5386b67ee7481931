"""A search that tries each move on imagined deals, and beats `novice`. In this folder, run:

zoocafe arena cafe --bots determinized_search:Bot,novice,novice,novice --games 120 --seed 1
"""

import copy
import random

DEALS, MOST_MOVES = 10, 10


class Bot:
    def __init__(self, seed):
        self.rng = random.Random(seed)

    def choose(self, view):
        moves = view.legal_moves()
        leads = dict.fromkeys(self.rng.sample(moves, min(len(moves), MOST_MOVES)), 0)
        for _ in range(DEALS if len(moves) > 1 else 0):
            world = view.sample(self.rng.getrandbits(64))  # A whole game that fits the view.
            for move in leads:
                game = copy.copy(world)
                game.play(view.seat, move)
                while picks := game.legal_picks():
                    game.pick(self.rng.choice(picks))
                scores = game.result.scores
                leads[move] += scores[view.seat] - sum(scores) / len(scores)
        return max(leads, key=leads.get)
