"""Training by self-play, with one network in all seats: play some turns, learn, and repeat.

Threads play the games in compiled code. They run the network there too, unless JAX has an
accelerator, which then runs it on many games at once.
"""

import dataclasses
import math
import random
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple

import jax
import numpy as np

from zoocafe.bots.network.forward import BANKS, VALUES
from zoocafe.bots.network.weights import Layers, Weights
from zoocafe.engine.definition import GameDefinition
from zoocafe.engine.options import Options
from zoocafe.engine.state import MAX_SEATS, State
from zoocafe.kernel.arrays import Array
from zoocafe.kernel.sets import below, only, without
from zoocafe.kernel.streams import key_of
from zoocafe.simulation.batch import Batch, bar
from zoocafe.system.cores import available_cores
from zoocafe.training import ppo
from zoocafe.training.experience import Actor, Experience, Slot, run_each
from zoocafe.training.model import Params, fresh_layers, has_accelerator, outputs_of
from zoocafe.training.ppo import CRITIC, FORECAST, NETWORK, OPTIMISER, Learners

WIDTH, DEPTH = 64, 3
TURNS = 64
_LEARNING_RATE = 4e-3  # At the usual size. A larger network takes smaller steps.
_WARM_UP = 30
_HEAD_START = 0.7  # How far into the schedule weights begin that have been trained before.
_ENTROPY_FROM, _ENTROPY_TO = 0.15, 0.02
_LAST_WIN_SHARE = 0.85  # Points keep a say, so that it plays sensibly in a game already decided.
_VARIANTS = 2000
_FEWEST_BATCHES = 64
_BEGINNERS = 0.85  # The share of the other seats that they take at a sparring table.
_FROM_SCRATCH = "from_scratch"
_stack = jax.jit(jax.numpy.stack)
_wait_for: Callable[[Any], Any] = jax.block_until_ready


class _Plan(NamedTuple):
    games: int
    actors: int
    minibatch: int
    sampled_share: float
    """How many samples are drawn for each choice that was made."""
    trace: float
    """The lambda of the returns. With more samples, less of the values' bias need be borne."""
    has_critic: bool
    plays_ahead: bool
    """Whether the next batch is played while this one is learned from."""


def _plan(steps: int) -> _Plan:
    """An accelerator takes as many games at once as still leave enough batches."""
    if not has_accelerator():
        actors = min(available_cores(), 16)
        return _Plan(512, actors, 1024, 0.5, trace=0.7, has_critic=False, plays_ahead=False)
    games = min(max(2 ** int(math.log2(steps / (TURNS * _FEWEST_BATCHES))), 1024), 8192)
    actors, minibatch = min(available_cores(), -(-games // 2048)), max(games // 2, 2048)
    return _Plan(games, actors, minibatch, 0.5, trace=0.8, has_critic=True, plays_ahead=True)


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
    else:
        seats = sum(only(seat) * (rng.random(games) < _BEGINNERS) for seat in range(1, MAX_SEATS))
        slots["beginners"] = seats * (rng.random(games) < weights.inputs.beginner_share)
    return slots


def _play(weights: Weights, rival: Weights | None, actor: Actor) -> Experience:
    shape, nets = weights.inputs.shape, (weights.net, (rival or weights).net)
    size = shape.groups * shape.slots + BANKS * VALUES

    def outputs_for(observations: Array, frozen: Array) -> Array:
        outputs = np.empty((len(frozen), size), np.float32)
        run_each(actor.scratch, nets, observations, frozen, outputs)
        return outputs

    return actor.play(outputs_for)


def _play_on_accelerator(
    weights: Weights, params: Params, rival: Params | None, actor: Actor
) -> Experience:
    shape, sent = weights.inputs.shape, []

    def outputs_for(observations: Array, frozen: Array) -> Array:
        sent.append(jax.device_put(observations))
        outputs = np.array(outputs_of(params, shape, sent[-1]), order="C")
        if rival:
            outputs[frozen] = np.asarray(outputs_of(rival, shape, sent[-1]))[frozen]
        return outputs

    played = actor.play(outputs_for)._replace(observations=_stack(sent))
    copy: Experience = _wait_for(jax.device_put(played))  # The actor reuses its arrays.
    return copy


def _fresh_learners(weights: Weights, has_critic: bool) -> dict[str, Layers]:
    """A critic begins as the network itself, so it is never the worse judge."""
    width, slots = len(weights.layers["values"]), weights.inputs.shape.slots
    forecast = {"points": np.zeros((width, MAX_SEATS), np.float32)}
    holders = {"holders": np.zeros(((MAX_SEATS - 1) * slots, width), np.float32)}
    critic = {CRITIC: weights.layers | forecast | holders} if has_critic else {}
    return {NETWORK: weights.layers, FORECAST: forecast} | critic


def _as_extras(learners: Learners, moments: dict[str, Any]) -> dict[str, Any]:
    """All that a checkpoint needs beside the network, as a tree of arrays for each prefix."""
    aids = {f"{name}.": (learners[name], moments[name]) for name in learners if name != NETWORK}
    return {"": moments[NETWORK]} | aids


def _resumed(weights: Weights, has_critic: bool) -> tuple[Learners, dict[str, Any]]:
    """Whatever a checkpoint lacks begins afresh."""
    learners: Learners = jax.device_put(_fresh_learners(weights, has_critic))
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
    shape, plan, starts = weights.inputs.shape, _plan(steps), _starts(weights, seed)
    rng = np.random.default_rng(_seed(seed, f"study {weights.steps}"))
    if rival:
        bar(starts[0], 0, barred)
    slots = np.array_split(_slots(weights, plan.games, rival is not None, rng), plan.actors)
    actors = [Actor(weights.game, starts, some, TURNS) for some in slots]
    learners, moments = _resumed(weights, plan.has_critic)
    rival_params = jax.device_put(rival.layers) if rival else None
    updates, begun = 0, 0.0 if _FROM_SCRATCH in weights.extras else _HEAD_START

    size = weights.layers["group_to_group"].size / (DEPTH * WIDTH**2)
    top_rate = _LEARNING_RATE / math.sqrt(max(size, 1))

    def player() -> Callable[[Actor], Experience]:
        if has_accelerator():
            return partial(_play_on_accelerator, weights, learners[NETWORK], rival_params)
        return partial(_play, weights, rival)

    with ThreadPoolExecutor(len(actors)) as pool:
        ahead = None
        while weights.steps < steps:
            # The very first actor plays on this thread, where Ctrl-C is heard while it compiles.
            played = [] if updates else [player()(actors[0])]
            played += ahead or pool.map(player(), actors[len(played) :])
            ahead = pool.map(player(), actors) if plan.plays_ahead else None
            progress = begun + (1 - begun) * (weights.steps / steps)
            win_share = _LAST_WIN_SHARE * progress
            samples, usable = ppo.samples_of(
                learners.get(CRITIC), shape, played, plan.trace, win_share
            )
            entropy = _ENTROPY_FROM * math.pow(_ENTROPY_TO / _ENTROPY_FROM, progress)
            count = max(1, round(int(usable) * plan.sampled_share / plan.minibatch))
            for offset in ((rng.permutation(count) + rng.random()) / count).tolist():
                updates += 1
                rate = top_rate * min(updates / _WARM_UP, 1.0) * (1.005 - progress)
                minibatch = ppo.minibatch_of(samples, plan.minibatch, offset)
                _wait_for(learners[FORECAST])  # A long queue would hold up the actors.
                learners, moments = ppo.update(learners, moments, shape, minibatch, rate, entropy)
            weights = _checkpoint(weights, learners, moments, weights.steps + int(usable))
            yield weights
