"""Self-play by proximal policy optimisation (Schulman et al., 2017), with one network in all seats.

Advantages are generalised advantage estimates (Schulman et al., 2016).
"""

import dataclasses
import math
import random
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from zoocafe.bots.network.forward import LEADS, PROSPECTS, VALUES, WIN
from zoocafe.bots.network.weights import Weights
from zoocafe.engine.definition import GameDefinition
from zoocafe.engine.moves import Ints
from zoocafe.engine.observation import Shape
from zoocafe.engine.options import Options
from zoocafe.engine.state import MAX_SEATS, State
from zoocafe.kernel.sets import only
from zoocafe.kernel.streams import Stream, key_of
from zoocafe.simulation.batch import Batch, bar
from zoocafe.training.experience import LEARNER, Experience, gather
from zoocafe.training.model import Params, forward, fresh_layers

WIDTH, DEPTH = 64, 3
GAMES, TURNS, MINIBATCH = 512, 64, 1024
_LEARNING_RATE = 4e-3
_WARM_UP = 30
_HEAD_START = 0.7  # How far into the schedule weights begin that have been trained before.
_TRACE = 0.7  # The lambda of the returns.
_CLIP = 0.2
_SAMPLED_SHARE = 0.5
_ENTROPY_FROM, _ENTROPY_TO = 0.15, 0.02
_LOG_BARRIER = 0.03
_VALUE_WEIGHT, _LEAD_WEIGHT = 2.0, 0.3
_LAST_WIN_SHARE = 0.85  # Points keep a say, so that it plays sensibly in a game already decided.
_VARIANTS = 2000
_BEGINNERS = 0.85  # The share of the other seats that they take at a sparring table.
_FROM_SCRATCH = "from_scratch"


def _muon_layers(params: Params) -> Any:
    """Muon takes the hidden layers, and Adam the rest."""
    hidden = optax.contrib.MuonDimensionNumbers(-2, -1)
    return {name: hidden if "_to_" in name or name.endswith("_in") else None for name in params}


_OPTIMISER = optax.chain(
    optax.clip_by_global_norm(1.0),
    optax.contrib.muon(
        1.0,
        beta=0.9,
        adam_b2=0.99,
        weight_decay=0.02,
        consistent_rms=0.2,
        muon_weight_dimension_numbers=_muon_layers,
    ),
)


class _Minibatch(NamedTuple):
    experience: Experience
    advantages: Any
    importance_weights: Any


def fresh_weights(
    game: GameDefinition, players: int, options: Options, seed: int, *, general: bool = False
) -> Weights:
    weights = Weights(game, players, options, {}, 0, (), {}, general)
    games, rng = Batch(game, _starts(weights, seed), 128, seed), np.random.default_rng(_seed(seed))
    sample = []
    for _ in range(200):
        sample.append(games.observations)
        games.step((games.masks * (1 + rng.random(games.masks.shape))).argmax(1))
    layers = fresh_layers(weights.inputs.shape, WIDTH, DEPTH, np.concatenate(sample), _seed(seed))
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
    shape, done = weights.inputs.shape, weights.steps
    rng = np.random.default_rng(_seed(seed, f"study {done}"))
    stream, starts = Stream(_seed(seed, f"luck {done}")), _starts(weights, seed)
    seating = np.full((GAMES, MAX_SEATS), LEARNER, np.int64)
    if rival:
        seating[:, 1:] = LEARNER + 1  # Who starts is drawn for each game, so no seat is special.
        bar(starts[0], 0, barred)
    banks = (rng.random(GAMES) < (0 if rival else weights.inputs.beginner_share)).astype(np.int64)
    beginners = banks * sum(
        only(seat) * (rng.random(GAMES) < _BEGINNERS) for seat in range(1, MAX_SEATS)
    )
    games = Batch(weights.game, starts, GAMES, _seed(seed, f"deals {done}"), beginners)
    params: Params = jax.tree.map(jnp.asarray, weights.layers)
    leaves, tree = jax.tree.flatten(_OPTIMISER.init(params))
    saved = [weights.extras.get(str(index), leaf) for index, leaf in enumerate(leaves)]
    moments = jax.tree.unflatten(tree, saved)
    updates, begun = 0, 0.0 if _FROM_SCRATCH in weights.extras else _HEAD_START
    while weights.steps < steps:
        progress = begun + (1 - begun) * weights.steps / steps
        nets, places = [weights.net, (rival or weights).net], shape.groups * shape.slots
        played, rows = gather(games, starts[0], nets, seating, banks, places, TURNS, _TRACE, stream)
        for minibatch in _minibatches(played, rows, progress, rng):
            updates += 1
            rate = _LEARNING_RATE * min(updates / _WARM_UP, 1.0) * (1.005 - progress)
            entropy = _ENTROPY_FROM * math.pow(_ENTROPY_TO / _ENTROPY_FROM, progress)
            params, moments = _update(params, moments, shape, minibatch, rate, entropy)
        weights = dataclasses.replace(
            weights,
            layers={name: np.asarray(params[name]) for name in weights.layers},
            steps=weights.steps + len(rows),
            extras=weights.extras
            | {str(i): np.asarray(leaf) for i, leaf in enumerate(jax.tree.leaves(moments))},
        )
        yield weights


def _minibatches(
    played: Experience, rows: Ints, progress: float, rng: np.random.Generator
) -> Iterator[_Minibatch]:
    """Importance sampling: choices are drawn by the size of their advantage, and reweighted."""
    errors = played.targets[rows] - played.values[rows]
    # The smooth prospects teach fastest, but what counts in the end is the win.
    share = _LAST_WIN_SHARE * progress
    advantages = share * errors[:, WIN] + (1 - share) * errors[:, PROSPECTS]
    advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-6)
    priorities = np.abs(advantages) + 0.15
    count = max(1, round(len(rows) * _SAMPLED_SHARE / MINIBATCH)) * MINIBATCH
    marks = (np.arange(count) + rng.random()) * priorities.sum(dtype=float) / count
    drawn = np.searchsorted(priorities.cumsum(dtype=float), marks).clip(max=len(rows) - 1)
    for chosen in rng.permutation(drawn).reshape(-1, MINIBATCH):
        experience = Experience(*(part[rows[chosen]] for part in played))
        yield _Minibatch(experience, advantages[chosen], priorities.mean() / priorities[chosen])


def _loss(params: Params, shape: Shape, minibatch: _Minibatch, entropy_weight: float) -> jax.Array:
    played, advantages = minibatch.experience, minibatch.advantages
    log_policy, values = forward(params, shape, played.observations, played.open_places)
    chosen = jnp.where(jnp.arange(log_policy.shape[1]) == played.places[:, None], log_policy, 0)
    ratio = jnp.exp(chosen.sum(1) - played.log_probabilities)
    gain = jnp.minimum(ratio * advantages, jnp.clip(ratio, 1 - _CLIP, 1 + _CLIP) * advantages)
    # Entropy's gradient vanishes once a pick is all but ruled out. The log barrier's doesn't.
    exploration = -(jnp.exp(log_policy) * log_policy).sum(1)
    exploration += _LOG_BARRIER * log_policy.mean(1, where=played.open_places)
    targets = played.targets
    values = jnp.where(played.banks[:, None], values[:, VALUES:], values[:, :VALUES])
    error = optax.sigmoid_binary_cross_entropy(values[:, :LEADS], targets[:, :LEADS]).sum(1)
    error += _LEAD_WEIGHT * ((values[:, LEADS:] - targets[:, LEADS:]) ** 2).sum(1)
    loss = _VALUE_WEIGHT * error - gain - entropy_weight * exploration
    return jnp.mean(minibatch.importance_weights * loss)


@partial(jax.jit, static_argnums=2)
def _update(
    params: Params, moments: Any, shape: Shape, minibatch: _Minibatch, rate: float, entropy: float
) -> tuple[Params, Any]:
    gradient = jax.grad(_loss)(params, shape, minibatch, entropy)
    change, moments = _OPTIMISER.update(gradient, moments, params)
    return jax.tree.map(lambda old, step: old + rate * step, params, change), moments
