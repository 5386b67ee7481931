"""A linear policy for the Café, trained in a batch by REINFORCE. In this folder, run:

python policy_gradient.py
zoocafe arena cafe --bots policy_gradient:choose,novice,novice,novice --games 600 --seed 1
"""

from functools import cache

import numpy as np

import zoocafe


def scores(weights, observations, masks):
    return np.where(masks, observations @ weights, -np.inf)


def train(updates=150, size=256, turns=24):
    games = zoocafe.batch("cafe", size=size, seed=1, bots=[None, "novice", "novice", "novice"])
    rng, weights = np.random.default_rng(1), np.zeros((games.layout.itemsize, 96), np.float32)
    for _ in range(updates):
        steps = []
        for _ in range(turns):
            seen = games.observations.astype(np.float32)
            logits = scores(weights, seen, games.masks)
            picks = (logits + rng.gumbel(size=logits.shape)).argmax(axis=1)  # A softmax's sample.
            odds = np.exp(logits - logits.max(axis=1, keepdims=True))
            slope = np.eye(96, dtype=np.float32)[picks] - odds / odds.sum(axis=1, keepdims=True)
            steps.append((seen, slope, *games.step(picks)))
        gradient, advantage = 0, np.zeros(size, np.float32)  # It stays 0 in a game that goes on.
        for seen, slope, rewards, finished in reversed(steps):
            advantage = np.where(finished, rewards[:, 0] - 0.25, advantage)
            gradient += seen.T @ (slope * advantage[:, None])
        weights += 0.01 * np.sign(gradient)
    return weights


@cache
def trained():
    return np.load("policy.npy")


def choose(view):
    """The bot. A view gives the same observations and masks as the batch did."""
    picks = []
    while (seen := view.observe(picks))[1].any():
        picks.append(scores(trained(), *seen).argmax())
    return view.move_of(picks)


if __name__ == "__main__":
    np.save("policy.npy", train())
    print("Finished training, and saved policy.npy.")
