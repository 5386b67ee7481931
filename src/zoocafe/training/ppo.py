"""Learning from experience, by proximal policy optimisation (Schulman et al., 2017).

Advantages are generalised advantage estimates (Schulman et al., 2016). Training has one aid that
play has not: a head that foresees each group's points.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import optax

from zoocafe.bots.network.forward import LEADS, PROSPECTS, WIN
from zoocafe.bots.network.weights import is_hidden
from zoocafe.engine.observation import Shape
from zoocafe.engine.state import MAX_SEATS
from zoocafe.training.experience import POINTS, Experience
from zoocafe.training.model import Params, apply, forward

NETWORK, FORECAST = "network", "forecast"
Learners = dict[str, Params]
"""By those names."""

_CLIP = 0.2
_LAMBDA = 0.7
_LOG_BARRIER = 0.03
_VALUE_WEIGHT, _LEAD_WEIGHT, _FORECAST_WEIGHT = 2.0, 0.3, 0.3
_LEAST_PRIORITY = 0.15
_CHUNK = 128  # So many samples' activations fit in a core's cache.
_FAR = 60.0  # A gap between scores beyond which a probability is as good as none.


def _muon_layers(params: Params) -> Any:
    """Muon takes the hidden layers, and Adam the rest."""
    hidden = optax.contrib.MuonDimensionNumbers(-2, -1)
    return {name: hidden if is_hidden(name) else None for name in params}


OPTIMISER = optax.chain(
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


class Samples(NamedTuple):
    """A row for each choice."""

    played: Experience
    targets: jax.Array
    advantages: jax.Array
    importance_weights: jax.Array  # Zero where a choice can't be learned from.
    marks: jax.Array  # The running share of the priorities by which rows are drawn.


def _in_bank(values: jax.Array, banks: jax.Array) -> jax.Array:
    return jnp.where(banks, values[1], values[0]).T


def _look_back(ahead: jax.Array, turn: Experience) -> tuple[jax.Array, tuple[jax.Array, jax.Array]]:
    """One turn of lambda-returns, along each seat's own choices: its targets, and their errors.

    `ahead` is each seat's return from its next choice, and NaN where it has none to go by.
    """
    # Only the chance of winning carries over from the next round.
    ended = turn.round_over[:, None, None] & ~jnp.isnan(turn.outcomes)
    ahead = jnp.where(ended, turn.outcomes, ahead)
    is_mover = (jnp.arange(MAX_SEATS) == turn.seats[:, None])[..., None]
    targets = jnp.where(is_mover, ahead, 0).sum(1)
    errors = targets - turn.values
    returns = turn.values + _LAMBDA * jnp.nan_to_num(errors)
    return jnp.where(is_mover, returns[:, None], ahead), (targets, errors)


@jax.jit
def samples_of(parts: Sequence[Experience], win_share: float) -> tuple[Samples, jax.Array]:
    """The actors' choices with their advantages, and how many of them can be learned from."""
    played = jax.tree.map(lambda *arrays: jnp.concatenate(arrays, 1), *parts)
    unknown = jnp.full_like(played.outcomes[0], jnp.nan)
    _, found = jax.lax.scan(_look_back, unknown, played, reverse=True)
    played, (targets, errors) = jax.tree.map(lambda a: a.reshape(-1, *a.shape[2:]), (played, found))
    usable = ~played.frozen & ~jnp.isnan(targets[:, WIN])
    # The smooth prospects teach fastest, but what counts in the end is the win.
    advantages = win_share * errors[:, WIN] + (1 - win_share) * errors[:, PROSPECTS]
    advantages = jnp.where(usable, advantages, 0)
    advantages = (advantages - advantages.mean(where=usable)) / (
        advantages.std(where=usable) + 1e-6
    )
    # Importance sampling: choices are drawn by the size of their advantage, and reweighted.
    priorities = jnp.where(usable, jnp.abs(advantages) + _LEAST_PRIORITY, 0)
    weights = jnp.where(usable, priorities.mean(where=usable) / priorities, 0)
    marks = priorities.cumsum() / priorities.sum()
    return Samples(played, jnp.nan_to_num(targets), advantages, weights, marks), usable.sum()


def _value_loss(values: jax.Array, samples: Samples) -> jax.Array:
    values, targets = _in_bank(values, samples.played.banks), samples.targets
    error = optax.sigmoid_binary_cross_entropy(values[:, :LEADS], targets[:, :LEADS]).sum(1)
    error += _LEAD_WEIGHT * ((values[:, LEADS:] - targets[:, LEADS:]) ** 2).sum(1)
    return jnp.multiply(_VALUE_WEIGHT, error)


def _forecast_loss(head: jax.Array, features: jax.Array, samples: Samples) -> jax.Array:
    points = samples.played.points.T
    errors = jnp.where(points >= 0, apply(head, features) - points / POINTS, 0)
    return _FORECAST_WEIGHT * (errors**2).sum((0, 1))


def _policy_loss(scores: jax.Array, samples: Samples, entropy_weight: float) -> jax.Array:
    played, advantages = samples.played, samples.advantages
    scores, is_open = scores.reshape(-1, len(advantages)).T, played.open_places
    log_policy = jax.nn.log_softmax(jnp.where(is_open, scores, -1e9))
    chosen = jnp.where(jnp.arange(log_policy.shape[1]) == played.places[:, None], log_policy, 0)
    ratio = jnp.exp(jnp.minimum(chosen.sum(1) - played.log_probabilities, _FAR))
    gain = jnp.minimum(ratio * advantages, jnp.clip(ratio, 1 - _CLIP, 1 + _CLIP) * advantages)
    # Entropy's gradient vanishes once a pick is all but ruled out. The log barrier's doesn't.
    exploration = -(jnp.exp(log_policy) * log_policy).sum(1)
    exploration += _LOG_BARRIER * log_policy.mean(1, where=is_open)
    return -gain - entropy_weight * exploration


def _loss(learners: Learners, shape: Shape, samples: Samples, entropy_weight: float) -> jax.Array:
    found = forward(learners[NETWORK], shape, samples.played.observations)
    loss = _policy_loss(found.scores, samples, entropy_weight) + _value_loss(found.values, samples)
    loss += _forecast_loss(learners[FORECAST]["points"], found.features, samples)
    return jnp.sum(samples.importance_weights * loss)


@partial(jax.jit, static_argnums=1)
def minibatch_of(samples: Samples, size: int, offset: float) -> Samples:
    """So many samples, at even spaces that begin at an `offset` from 0 to 1, in chunks."""
    rows = jnp.searchsorted(samples.marks, (jnp.arange(size) + offset) / size)
    chunks = rows.reshape(-1, _CHUNK)
    return Samples(*jax.tree.map(lambda part: part.at[chunks].get(mode="clip"), samples))


@partial(jax.jit, static_argnums=2)
def update(
    learners: Learners,
    moments: dict[str, Any],
    shape: Shape,
    minibatch: Samples,
    rate: float,
    entropy_weight: float,
) -> tuple[Learners, dict[str, Any]]:
    """One step of the optimiser."""

    def add_chunk(total: Learners, chunk: Samples) -> tuple[Learners, None]:
        gradient, size = (
            jax.grad(_loss)(learners, shape, chunk, entropy_weight),
            minibatch.marks.size,
        )
        return jax.tree.map(lambda old, new: old + new / size, total, gradient), None

    gradient, _ = jax.lax.scan(add_chunk, jax.tree.map(jnp.zeros_like, learners), minibatch)
    changes, moments = {}, dict(moments)
    for name, params in learners.items():
        changes[name], moments[name] = OPTIMISER.update(gradient[name], moments[name], params)
    return jax.tree.map(lambda old, step: old + rate * step, learners, changes), moments
