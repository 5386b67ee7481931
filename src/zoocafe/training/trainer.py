"""Proximal policy optimisation, with one network in every seat."""

import dataclasses
import math
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax
from numpy.typing import NDArray

from zoocafe.bots.weights import Floats, Weights
from zoocafe.core.chance import key_of
from zoocafe.core.inputs import Shape
from zoocafe.core.options import Options
from zoocafe.core.protocol import GameDefinition
from zoocafe.core.state import MAX_SEATS
from zoocafe.training.model import Params, forward, fresh_layers
from zoocafe.training.selfplay import PROSPECTS, WIN, SelfPlay

WIDTH, DEPTH = 64, 2
GAMES, TURNS, MINIBATCH = 512, 48, 1024
_LEARNING_RATE = 1.5e-3
_WARM_UP = 100
_TRACE = 0.8
_CLIP = 0.2
_ENTROPY_FROM, _ENTROPY_TO = 0.06, 0.01
_VALUE_WEIGHT = 2.0
_OPTIMISER = optax.chain(optax.clip_by_global_norm(1.0), optax.scale_by_adam(b2=0.99))


class Experience(NamedTuple):
    observations: Any
    open_places: Any
    places: Any
    log_chances: Any
    advantages: Any
    targets: Any


def fresh_weights(game: GameDefinition, players: int, options: Options, seed: int) -> Weights:
    games, luck = SelfPlay(game, players, options, 128, seed), np.random.default_rng(_seed(seed))
    sample = []
    for _ in range(200):
        sample.append(games.observations)
        games.play((games.open_places * (1 + luck.random(games.open_places.shape))).argmax(1))
    layers = fresh_layers(
        game.needed_inputs().shape, WIDTH, DEPTH, np.concatenate(sample), _seed(seed)
    )
    return Weights(game, players, options, layers, 0, (), {})


def _seed(seed: int, purpose: str = "") -> int:
    return key_of(seed, f"training {purpose}") % 2**63


def train(
    weights: Weights, steps: int, seed: int, rival: Weights | None = None
) -> Iterator[Weights]:
    """Learn until `weights.steps` reaches `steps`, giving a checkpoint after each batch.

    With a rival, the learner takes one seat in each game, and frozen copies take the others.
    """
    shape, done = weights.inputs.shape, weights.steps
    luck = np.random.default_rng(_seed(seed, f"luck {done}"))
    deals = _seed(seed, f"deals {done}")
    games = SelfPlay(weights.game, weights.players, weights.options, GAMES, deals)
    params: Params = jax.tree.map(jnp.asarray, weights.layers)
    frozen = jax.tree.map(jnp.asarray, rival.layers) if rival else None
    leaves, tree = jax.tree.flatten(_OPTIMISER.init(params))
    saved = [weights.extras.get(str(index), leaf) for index, leaf in enumerate(leaves)]
    moments = jax.tree.unflatten(tree, saved)
    updates = 0
    while done < steps:
        progress = done / steps
        experience = _gather(games, weights.players, shape, params, frozen, progress, luck)
        order = luck.permutation(len(experience.places))
        for start in range(0, len(order) - MINIBATCH + 1, MINIBATCH):
            updates += 1
            rate = _LEARNING_RATE * min(updates / _WARM_UP, 1.0, 1.5 * (1.01 - progress))
            entropy = _ENTROPY_FROM * math.pow(_ENTROPY_TO / _ENTROPY_FROM, progress)
            batch = Experience(*(part[order[start : start + MINIBATCH]] for part in experience))
            params, moments = _update(params, moments, shape, batch, rate, entropy)
        done += len(order)
        extras = {str(i): np.asarray(leaf) for i, leaf in enumerate(jax.tree.leaves(moments))}
        layers = {name: np.asarray(params[name]) for name in weights.layers}
        yield dataclasses.replace(weights, layers=layers, steps=done, extras=extras)


@partial(jax.jit, static_argnums=1)
def _act(
    params: Params, shape: Shape, observations: jax.Array, open_places: jax.Array, luck: jax.Array
) -> tuple[jax.Array, jax.Array, jax.Array]:
    log_chances, values = forward(params, shape, observations, open_places)
    places = (log_chances + luck).argmax(1)
    return places, _chosen(log_chances, places), jax.nn.sigmoid(values)


def _chosen(log_chances: jax.Array, places: jax.Array) -> jax.Array:
    return jnp.where(jnp.arange(log_chances.shape[1]) == places[:, None], log_chances, 0).sum(1)


def _gather(
    games: SelfPlay,
    players: int,
    shape: Shape,
    params: Params,
    frozen: Params | None,
    progress: float,
    luck: np.random.Generator,
) -> Experience:
    turns = []
    for _ in range(TURNS):
        seen, open_places, seats = games.observations, games.open_places, games.seats
        gumbel = -np.log(luck.standard_exponential(open_places.shape, np.float32) + 1e-20)
        places, log_chances, values = map(
            np.asarray, _act(params, shape, seen, open_places, gumbel)
        )
        learning = (seats == np.arange(GAMES) % players) | (frozen is None)
        if frozen is not None:
            places = np.where(learning, places, _act(frozen, shape, seen, open_places, gumbel)[0])
        outcomes = games.play(places)
        turns.append((seen, open_places, places, log_chances, values, seats, outcomes, learning))
    *played, values, seats, outcomes, learning = map(np.stack, zip(*turns, strict=True))

    # The smooth prospects teach fastest, but what counts in the end is the win.
    smooth, won = outcomes[:, :, PROSPECTS], outcomes[:, :, WIN]
    outcomes[:, :, PROSPECTS] = np.where(np.isnan(won), smooth, smooth + progress * (won - smooth))
    targets = _returns(values, seats, outcomes)
    keep = learning & ~np.isnan(targets).any(axis=-1)
    advantages = (targets - values)[..., PROSPECTS][keep]
    advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-6)
    return Experience._make([*(part[keep] for part in played), advantages, targets[keep]])


def _returns(values: Floats, seats: NDArray[np.int64], outcomes: Floats) -> Floats:
    """Lambda-returns along each seat's own choices; NaN where it has no later one to go by."""
    targets, games = np.empty_like(values), np.arange(values.shape[1])
    ahead = np.full((len(games), values.shape[2], MAX_SEATS), np.nan, np.float32)
    for turn in reversed(range(len(values))):
        ahead = np.where(np.isnan(outcomes[turn]), ahead, outcomes[turn])
        targets[turn] = ahead[games, :, seats[turn]]
        surprise = np.nan_to_num(targets[turn] - values[turn])
        ahead[games, :, seats[turn]] = values[turn] + _TRACE * surprise
    return targets


def _loss(params: Params, shape: Shape, batch: Experience, entropy_weight: float) -> jax.Array:
    log_chances, values = forward(params, shape, batch.observations, batch.open_places)
    ratio = jnp.exp(_chosen(log_chances, batch.places) - batch.log_chances)
    clipped = jnp.clip(ratio, 1 - _CLIP, 1 + _CLIP)
    gain = jnp.minimum(ratio * batch.advantages, clipped * batch.advantages)
    entropy = -(jnp.exp(log_chances) * log_chances).sum(1)
    error = optax.sigmoid_binary_cross_entropy(values, batch.targets).sum(1)
    return jnp.mean(_VALUE_WEIGHT * error - gain - entropy_weight * entropy)


@partial(jax.jit, static_argnums=2)
def _update(
    params: Params, moments: Any, shape: Shape, batch: Experience, rate: float, entropy: float
) -> tuple[Params, Any]:
    change, moments = _OPTIMISER.update(jax.grad(_loss)(params, shape, batch, entropy), moments)
    return jax.tree.map(lambda old, step: old - rate * step, params, change), moments
