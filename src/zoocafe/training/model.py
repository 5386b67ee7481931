"""The network in JAX, for learning. `bots/network/forward.py` describes it, and plays it."""

from collections.abc import Callable
from functools import reduce
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from numpy.typing import NDArray

from zoocafe.bots.network.forward import BANKS, VALUES
from zoocafe.bots.network.weights import Layers, layer_shapes
from zoocafe.engine.observation import Shape

Params = dict[str, jax.Array]
# XLA would work such a sum out again for each use of it.
_once: Callable[[jax.Array], jax.Array] = jax.lax.optimization_barrier


def fresh_layers(
    shape: Shape, width: int, depth: int, sample: NDArray[np.int8], seed: int
) -> Layers:
    """Random layers, with each input scaled by its usual size in a sample of observations."""
    rng = np.random.default_rng(seed)
    layers = {}
    for name, size in layer_shapes(shape, width, depth).items():
        gain = {"policy": 0.02, "values": 0.1, "group_in": 2.0, "whole_in": 1.5}.get(name, 0.6)
        layers[name] = rng.normal(0, gain / np.sqrt(size[-2:][0]), size).astype(np.float32)
        if name.endswith("bias"):
            layers[name][:] = 0
    groups, whole = np.split(sample.astype(np.float32), [shape.groups * shape.group_size], axis=1)
    for name, values in (
        ("group_scale", groups.reshape(-1, shape.group_size)),
        ("whole_scale", whole),
    ):
        typical = np.sqrt((values**2).sum(axis=0) / np.maximum(1, (values != 0).sum(axis=0)))
        # Powers of two, so that folding them into the weights adds no digits to send.
        layers[name] = (0.5 ** np.log2(np.maximum(1, typical)).round()).astype(np.float32)
    return layers


class Outputs(NamedTuple):
    """The last axis of each is the observation."""

    scores: jax.Array  # By group and slot.
    values: jax.Array  # By bank and kind.
    features: jax.Array  # What the last layer holds of each group, for further heads to read.


def apply(weights: jax.Array, inputs: jax.Array) -> jax.Array:
    """A linear layer on the first axis."""
    sums = jnp.dot(weights.T, inputs.reshape(len(inputs), -1))
    return sums.reshape(-1, *inputs.shape[1:])


def forward(params: Params, shape: Shape, observations: jax.Array) -> Outputs:
    """Observations are turned to lie along the last axis, so every operation works on long rows."""
    split, scales = shape.groups * shape.group_size, jax.lax.stop_gradient(params)
    groups = observations[:, :split].reshape(-1, shape.groups, shape.group_size).T
    groups, whole = _once(groups.astype(jnp.float32)), observations[:, split:].T.astype(jnp.float32)

    sums = apply(params["whole_in"] * scales["whole_scale"][:, None], whole)
    context = jax.nn.relu(sums + params["whole_bias"][:, None])
    sums = apply(params["group_in"] * scales["group_scale"][:, None], groups)
    each = jnp.zeros_like(sums)
    for layer, bias in enumerate(params["group_bias"]):
        if layer:
            sums = apply(params["group_to_group"][layer - 1], each)
        shared = apply(params["context_to_group"][layer], context) + bias[:, None]
        each = _once(each + jax.nn.relu(sums + shared[:, None]))
        sums = apply(params["context_to_context"][layer], context)
        sums += apply(params["group_to_context"][layer] / shape.groups, each.sum(1))
        context = _once(context + jax.nn.relu(sums + params["context_bias"][layer, :, None]))

    scores = apply(params["policy"][:, : shape.slots], each)
    gates = apply(params["policy"][:, shape.slots :], each)
    size = shape.slots * shape.slot_size
    slots = groups[:size] * scales["group_scale"][:size, None, None]
    scores += _gated(slots.reshape(shape.slots, *gates.shape), gates)
    values = apply(params["values"], context) + params["values_bias"][:, None]
    return Outputs(scores.swapaxes(0, 1), values.reshape(BANKS, VALUES, -1), each)


@jax.custom_vjp
def _gated(slots: jax.Array, gates: jax.Array) -> jax.Array:
    """Each slot's inputs, weighted. As sums of rows, since XLA's own reduction here is slow."""
    return jnp.asarray(reduce(jnp.add, (slots[:, at] * gate for at, gate in enumerate(gates))))


_gated.defvjp(
    lambda slots, gates: (_gated(slots, gates), slots),
    lambda slots, slopes: (None, reduce(jnp.add, map(jnp.multiply, slots, slopes))),
)
