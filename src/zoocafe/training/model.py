"""The network in JAX, for learning. `bots/network/forward.py` describes it, and plays it."""

import jax
import jax.numpy as jnp
import numpy as np
from numpy.typing import NDArray

from zoocafe.bots.network.weights import Layers, layer_shapes
from zoocafe.engine.observation import Shape

Params = dict[str, jax.Array]
_CLOSED = -1e9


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
        layers[name] = (1 / np.maximum(1, typical)).astype(np.float32)
    return layers


def forward(
    params: Params, shape: Shape, observations: jax.Array, open_places: jax.Array
) -> tuple[jax.Array, jax.Array]:
    """Log-probabilities by place, and both banks of values."""
    size, split = len(observations), shape.groups * shape.group_size
    groups = observations[:, :split].reshape(-1, shape.group_size)
    groups = groups * jax.lax.stop_gradient(params["group_scale"])
    whole = observations[:, split:] * jax.lax.stop_gradient(params["whole_scale"])

    def to_each(layer: int, each: jax.Array, context: jax.Array) -> jax.Array:
        shared = context @ params["context_to_group"][layer] + params["group_bias"][layer]
        return jax.nn.relu(each.reshape(size, shape.groups, -1) + shared[:, None])

    def gather(layer: int, each: jax.Array, context: jax.Array) -> jax.Array:
        mixed = context @ params["context_to_context"][layer] + params["context_bias"][layer]
        return context + jax.nn.relu(mixed + each.mean(1) @ params["group_to_context"][layer])

    context = jax.nn.relu(whole @ params["whole_in"] + params["whole_bias"])
    each = to_each(0, groups @ params["group_in"], context)
    context = gather(0, each, context)
    for layer in range(len(params["group_to_group"])):
        mixed = each.reshape(size * shape.groups, -1) @ params["group_to_group"][layer]
        each = each + to_each(layer + 1, mixed, context)
        context = gather(layer + 1, each, context)

    output = each.reshape(size * shape.groups, -1) @ params["policy"]
    slots = groups[:, : shape.slots * shape.slot_size].reshape(-1, shape.slots, shape.slot_size)
    logits = output[:, : shape.slots] + (slots * output[:, None, shape.slots :]).sum(-1)
    logits = jnp.where(open_places, logits.reshape(size, -1), _CLOSED)
    return jax.nn.log_softmax(logits), context @ params["values"] + params["values_bias"]
