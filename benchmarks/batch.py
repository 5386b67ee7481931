"""`zoocafe.batch` beside OpenSpiel's Hearts stepped from Python, both with observations.

    python run.py bench batch

Each side gets an observation and the legal actions for every decision, and picks one at random in
Python. Both run on one thread. Deals take time and count for nothing. So do our forced picks,
which the batch makes itself, whereas a forced card in Hearts counts as a decision.
"""

import random

import numpy as np
import pyspiel
from engine import HEARTS, Work, rates
from open_spiel.python.observation import make_observation

import zoocafe

SIZE = 2048
TARGET = 10


def batch_decisions(name: str, size: int = SIZE, decisions: int = 400_000) -> Work:
    games, rng = zoocafe.batch(name, 4, size, seed=1), np.random.default_rng(1)
    steps = decisions // size

    def work() -> int:
        for _ in range(steps):
            # The open pick with the highest of some random numbers, as from a network's outputs.
            noise = rng.bit_generator.random_raw(games.masks.size // 4).view(np.uint16) | 1
            games.step((noise.reshape(games.masks.shape) * games.masks).argmax(axis=1))
        return steps * size

    return work


def hearts_decisions(*, in_place: bool, rounds: int) -> Work:
    """The usual call gives a new list. An observer refills one NumPy array, which is quicker."""
    observer = make_observation(HEARTS, pyspiel.IIGObservationType(perfect_recall=True))

    def work() -> int:
        rng, decisions = random.Random(1), 0
        for _ in range(rounds):
            state = HEARTS.new_initial_state()
            while not state.is_terminal():
                if (player := state.current_player()) >= 0:
                    decisions += 1
                    if in_place:
                        observer.set_from(state, player)
                    else:
                        state.information_state_tensor(player)
                state.apply_action(rng.choice(state.legal_actions()))
        return decisions

    return work


def main() -> None:
    works = {
        "Hearts, information_state_tensor()": hearts_decisions(in_place=False, rounds=100),
        "Hearts, an observer in place": hearts_decisions(in_place=True, rounds=1000),
        f"Zoo Stock, {SIZE} games": batch_decisions("zoo"),
        f"Cafe, {SIZE} games": batch_decisions("cafe"),
        "Zoo Stock, 64 games": batch_decisions("zoo", 64, 200_000),
    }
    usual, quickest, *_ = measured = rates(*works.values())
    print(f"Decisions a second, and how many times each way of Hearts (target {TARGET}x):")
    for title, rate in zip(works, measured, strict=True):
        print(f"{title:36} {rate:10,.0f} {rate / usual:6.1f}x {rate / quickest:6.1f}x")


if __name__ == "__main__":
    main()
