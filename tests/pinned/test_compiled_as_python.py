"""The primitives and the network give the same results compiled and as plain Python."""

import random
from pathlib import Path

import numpy as np
import pytest

import zoocafe
from zoocafe.bots.network.forward import run
from zoocafe.bots.network.weights import load_weights
from zoocafe.kernel.jit import Kernel
from zoocafe.kernel.primitives import (
    count,
    items,
    lowest,
    members,
    multiply_add,
    nth,
    quotient,
    remainder,
    shift_down,
    width,
)
from zoocafe.kernel.simd import LANES, add_tile
from zoocafe.kernel.streams import Stream, branch, next_key, roll, uniform
from zoocafe.kernel.structs import at, clear, overwrite, size_of

RELEASED = Path(__file__).parents[1] / "released/1"


def table():
    return zoocafe.new("cafe", 3, seed=0).view(None).table


def on_ints(table, bits, signed, small, row):
    walked = in_row = 0
    for member in members(bits):
        walked = multiply_add(walked, 67, member + 1)
    for item in items(row):
        in_row = multiply_add(in_row, 131, item + 1)
    return (
        count(bits),
        lowest(bits),
        width(bits),
        nth(bits, remainder(small, count(bits))),
        multiply_add(signed, bits, signed),
        shift_down(signed, small),
        quotient(bits, small),
        remainder(bits, small),
        walked,
        in_row,
    )


def on_streams(table, stream, sides):
    key = next_key(stream)
    return key, branch(key, sides), roll(stream, sides), uniform(stream)


def on_structs(table, stack):
    overwrite(at(stack, 1, table), table)
    clear(at(stack, 2, table))
    at(stack, 1, table).first += 1
    return size_of(table)


def on_tile(table, net, work):
    add_tile(net, 1, work, 0, 2)


def on_network(table, net, observation, found):
    outputs = run(net, observation)
    for index in range(len(outputs)):
        found[index] = outputs[index]


def test_operations_on_ints():
    kernel, rng, subject = Kernel(on_ints), random.Random(1), table()
    edges = [(1, -(2**63)), (2**62, -1), (2**63 - 1, 2**63 - 1)]
    drawn = [
        (rng.getrandbits(rng.randint(1, 63)) or 1, rng.getrandbits(64) - 2**63) for _ in range(999)
    ]
    for bits, signed in edges + drawn:
        row = int.from_bytes(bytes(rng.choices(range(1, 128), k=rng.randint(0, 8))), "little")
        given = (subject, bits, signed, rng.randint(1, 63), row)
        assert kernel(*given) == on_ints(*given), given


def test_random_streams():
    kernel, rng, subject = Kernel(on_streams), random.Random(2), table()
    compiled, plain = Stream(-7), Stream(-7)
    for sides in rng.choices(range(1, 64), k=500):
        assert kernel(subject, compiled, sides) == on_streams(subject, plain, sides)


def test_operations_on_structs():
    subject = table()
    before = np.random.default_rng(3).integers(0, 256, (4, len(bytes(subject))), np.uint8)
    compiled, plain = before.copy(), before.copy()
    assert Kernel(on_structs)(subject, compiled) == on_structs(subject, plain)
    assert compiled.tobytes() == plain.tobytes() != before.tobytes()


def test_a_tile_of_weights():
    kernel, rng, subject = Kernel(on_tile), np.random.default_rng(4), table()
    for _ in range(20):
        net = rng.normal(size=(LANES + 2, LANES)).astype(np.float32)
        work = np.maximum(rng.normal(size=(3, LANES)), 0).astype(np.float32)
        compiled, plain = work.copy(), work.copy()
        kernel(subject, net, compiled)
        on_tile(subject, net, plain)
        assert np.abs(compiled - work).max() > 1
        np.testing.assert_allclose(compiled, plain, atol=1e-4)


NETWORK = Kernel(on_network)


@pytest.mark.parametrize("name", ["zoo", "cafe"])
def test_the_network(name):
    weights, rng, subject = (
        load_weights(RELEASED / f"{name}.npz"),
        np.random.default_rng(5),
        table(),
    )
    size = len(bytes(weights.inputs.observation()))
    for _ in range(10):
        observation = (rng.integers(0, 4, size) * (rng.random(size) < 0.2)).astype(np.int8)
        compiled, plain = np.zeros((2, 200), np.float32)
        NETWORK(subject, weights.net, observation, compiled)
        on_network(subject, weights.net, observation, plain)
        assert compiled.any()
        np.testing.assert_allclose(compiled, plain, rtol=1e-4, atol=1e-3)
