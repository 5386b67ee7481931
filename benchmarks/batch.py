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
TARGET = 5


def random_picks(masks: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The open pick with the highest of some random numbers, as from a network's outputs."""
    noise = rng.bit_generator.random_raw(masks.size // 4).view(np.uint16) | 1
    return (noise.reshape(masks.shape) * masks).argmax(axis=1)


def batch_decisions(name: str, size: int = SIZE, decisions: int = 400_000) -> Work:
    games, rng = zoocafe.batch(name, 4, size, seed=1), np.random.default_rng(1)
    steps = decisions // size

    def work() -> int:
        for _ in range(steps):
            games.step(random_picks(games.masks, rng))
        return steps * size

    return work


def picks_alone(size: int = SIZE, decisions: int = 400_000) -> Work:
    """The part of `batch_decisions` that is NumPy's, which no batch could be faster than."""
    masks, rng = zoocafe.batch("zoo", 4, size, seed=1).masks, np.random.default_rng(1)

    def work() -> int:
        for _ in range(decisions // size):
            random_picks(masks, rng)
        return decisions // size * size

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
        "The random picks alone": picks_alone(),
    }
    usual, quickest, *_ = measured = rates(*works.values())
    print(f"Decisions a second, and against each way of Hearts (target: {TARGET}x the observer):")
    for title, rate in zip(works, measured, strict=True):
        print(f"{title:36} {rate:10,.0f} {rate / usual:6.1f}x {rate / quickest:6.1f}x")


if __name__ == "__main__":
    main()
