"""Training by self-play, with one network in all seats: play some turns, learn, and repeat.

Threads play the games in compiled code, and run the network there too. JAX only learns.
"""

import dataclasses
import math
import random
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import jax
import numpy as np

from zoocafe.bots.network.weights import Weights
from zoocafe.engine.definition import GameDefinition
from zoocafe.engine.observation import ENDGAME_PLAYOUTS
from zoocafe.engine.options import Options
from zoocafe.engine.state import MAX_SEATS, State
from zoocafe.kernel.arrays import Array
from zoocafe.kernel.sets import below, only, without
from zoocafe.kernel.streams import key_of
from zoocafe.simulation.batch import Batch, bar
from zoocafe.system.cores import available_cores
from zoocafe.training import ppo
from zoocafe.training.experience import Actor, Slot
from zoocafe.training.model import fresh_layers
from zoocafe.training.ppo import FORECAST, NETWORK, OPTIMISER, Learners

WIDTH, DEPTH = 64, 3
TURNS = 64
_GAMES, _MOST_ACTORS, _MINIBATCH = 512, 16, 1024
_SAMPLED_SHARE = 0.5  # How many samples are drawn for each choice that was made.
_LEARNING_RATE = 4e-3  # At the usual size. A larger network takes smaller steps.
_WARM_UP = 30
_HEAD_START = 0.7  # How far into the schedule weights begin that have been trained before.
_ENTROPY_FROM, _ENTROPY_TO = 0.15, 0.02
_LAST_WIN_SHARE = 0.85  # Points keep a say, so that it plays sensibly in a game already decided.
_VARIANTS = 2000
_BEGINNERS = 0.85  # The share of the other seats that they take at a sparring table.
_QUICK_TABLES = 0.25  # The share with no endgame playouts, as in the games that the coach imagines.
_FROM_SCRATCH = "from_scratch"


def fresh_weights(
    game: GameDefinition,
    players: int,
    options: Options,
    seed: int,
    *,
    general: bool = False,
    width: int = WIDTH,
    depth: int = DEPTH,
) -> Weights:
    weights = Weights(game, players, options, {}, 0, (), {}, general)
    games, rng = Batch(game, _starts(weights, seed), 128, seed), np.random.default_rng(_seed(seed))
    sample = []
    for _ in range(200):
        sample.append(games.observations)
        games.step((games.masks * (1 + rng.random(games.masks.shape))).argmax(1))
    layers = fresh_layers(weights.inputs.shape, width, depth, np.concatenate(sample), _seed(seed))
    return dataclasses.replace(
        weights, layers=layers, extras={_FROM_SCRATCH: np.ones(1, np.float32)}
    )


def _seed(seed: int, purpose: str = "") -> int:
    return key_of(seed, f"training {purpose}") % 2**63


def _starts(weights: Weights, seed: int) -> list[State]:
    """The tables to learn: one, or for general weights many, of every size."""
    game, rng = weights.game, random.Random(_seed(seed, f"variants {weights.steps}"))
    if not weights.general:
        return [game.new_state(weights.players, weights.options)]
    return [
        game.new_state(
            rng.choice(game.players), game.options.read(weights.inputs.random_options(rng))
        )
        for _ in range(_VARIANTS)
    ]


def _slots(weights: Weights, games: int, has_rival: bool, rng: np.random.Generator) -> Array:
    slots = np.zeros(games, np.dtype(Slot))
    slots["stream"]["position"] = rng.integers(2**63, size=games)
    if has_rival:  # Who starts is drawn for each game, so no seat is special.
        slots["frozen"] = without(below(MAX_SEATS), only(0))
        slots["playouts"] = ENDGAME_PLAYOUTS
    else:
        slots["playouts"] = ENDGAME_PLAYOUTS * (rng.random(games) >= _QUICK_TABLES)
        seats = sum(only(seat) * (rng.random(games) < _BEGINNERS) for seat in range(1, MAX_SEATS))
        slots["beginners"] = seats * (rng.random(games) < weights.inputs.beginner_share)
    return slots


def _as_extras(learners: Learners, moments: dict[str, Any]) -> dict[str, Any]:
    """All that a checkpoint needs beside the network, as a tree of arrays for each prefix."""
    aids = {f"{name}.": (learners[name], moments[name]) for name in learners if name != NETWORK}
    return {"": moments[NETWORK]} | aids


def _resumed(weights: Weights) -> tuple[Learners, dict[str, Any]]:
    """Whatever a checkpoint lacks begins afresh."""
    forecast = {"points": np.zeros((len(weights.layers["values"]), MAX_SEATS), np.float32)}
    learners: Learners = jax.device_put({NETWORK: weights.layers, FORECAST: forecast})
    moments = jax.jit(lambda: {name: OPTIMISER.init(learners[name]) for name in learners})()
    for prefix, fresh in _as_extras(learners, moments).items():
        leaves, tree = jax.tree.flatten(fresh)
        saved = [weights.extras.get(f"{prefix}{index}", leaf) for index, leaf in enumerate(leaves)]
        if list(map(np.shape, saved)) == list(map(np.shape, leaves)):
            found = jax.device_put(jax.tree.unflatten(tree, saved))
            name = prefix.removesuffix(".") or NETWORK
            learners[name], moments[name] = found if prefix else (learners[name], found)
    return learners, moments


def _checkpoint(
    weights: Weights, learners: Learners, moments: dict[str, Any], steps: int
) -> Weights:
    layers, trees = jax.device_get((learners[NETWORK], _as_extras(learners, moments)))
    extras = {
        f"{prefix}{index}": leaf
        for prefix, tree in trees.items()
        for index, leaf in enumerate(jax.tree.leaves(tree))
    }
    return dataclasses.replace(weights, layers=layers, steps=steps, extras=weights.extras | extras)


def train(
    weights: Weights,
    steps: int,
    seed: int,
    rival: Weights | None = None,
    *,
    barred: Iterable[int] = (),
) -> Iterator[Weights]:
    """Learn until `weights.steps` reaches `steps`, giving a checkpoint after each batch.

    With a rival, the learner takes one seat in each game, where it avoids any `barred` picks,
    and frozen copies take the others.
    """
    shape, starts = weights.inputs.shape, _starts(weights, seed)
    rng = np.random.default_rng(_seed(seed, f"study {weights.steps}"))
    if rival:
        bar(starts[0], 0, barred)
    threads = min(available_cores(), _MOST_ACTORS)
    slots = np.array_split(_slots(weights, _GAMES, rival is not None, rng), threads)
    actors = [Actor(weights.game, starts, some, TURNS) for some in slots]
    learners, moments = _resumed(weights)
    updates, begun = 0, 0.0 if _FROM_SCRATCH in weights.extras else _HEAD_START

    size = weights.layers["group_to_group"].size / (DEPTH * WIDTH**2)
    top_rate = _LEARNING_RATE / math.sqrt(max(size, 1))

    with ThreadPoolExecutor(threads) as pool:
        while weights.steps < steps:
            play = partial(Actor.play, nets=(weights.net, (rival or weights).net))
            # The very first actor plays on this thread, where Ctrl-C is heard while it compiles.
            played = [] if updates else [play(actors[0])]
            played += pool.map(play, actors[len(played) :])
            progress = begun + (1 - begun) * (weights.steps / steps)
            samples, usable = ppo.samples_of(played, _LAST_WIN_SHARE * progress)
            entropy = _ENTROPY_FROM * math.pow(_ENTROPY_TO / _ENTROPY_FROM, progress)
            count = max(1, round(int(usable) * _SAMPLED_SHARE / _MINIBATCH))
            for offset in ((rng.permutation(count) + rng.random()) / count).tolist():
                updates += 1
                rate = top_rate * min(updates / _WARM_UP, 1.0) * (1.005 - progress)
                minibatch = ppo.minibatch_of(samples, _MINIBATCH, offset)
                learners, moments = ppo.update(learners, moments, shape, minibatch, rate, entropy)
            weights = _checkpoint(weights, learners, moments, weights.steps + int(usable))
            yield weights
