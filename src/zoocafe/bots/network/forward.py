"""Running a trained network on one observation, with no training library.

Each group of an observation (a species, a suit) goes through the same small layers, and the
groups talk through a shared context. A pick's score is its group's output for its slot, plus that
slot's own inputs weighted by the group. The context gives the values.

Weights and sums lie in rows of `LANES` numbers, and a span of such rows makes one vector.
"""

from typing import NamedTuple

from zoocafe.kernel.arrays import FLOAT, FLOAT32, Array, zeros
from zoocafe.kernel.jit import compiled, inlined
from zoocafe.kernel.primitives import unsigned
from zoocafe.kernel.simd import LANES, Floats, add_relu, add_tile, as_rows, copy_row

# The logits of the chance of winning and of `round_value`, and then the lead over each other chair.
WIN, PROSPECTS, LEADS, VALUES = 0, 1, 2, 5
BANKS = 2
"""There are values among equals, and after them values among beginners, for training alone."""


class _Span(NamedTuple):
    start: int
    rows: int


@inlined
def _next(span: _Span, rows: int) -> _Span:
    return _Span(span.start + span.rows, rows)


@inlined
def _part(span: _Span, index: int, rows: int) -> _Span:
    return _Span(span.start + index * rows, rows)


@inlined
def rows_for(numbers: int) -> int:
    return (numbers + LANES - 1) // LANES


@inlined
def _copy(source: Floats, start: int, work: Floats, out: _Span) -> int:
    """This and `_add_product` give the row where the next layer starts."""
    for row in range(out.rows):
        copy_row(source, start + row, work, out.start + row)
    return start + out.rows


@inlined
def _add_product(net: Floats, start: int, work: Floats, inputs: _Span, out: _Span) -> int:
    for source in range(inputs.start, inputs.start + inputs.rows):
        for target in range(out.start, out.start + out.rows):
            add_tile(net, start, work, source, target)
            start += LANES
    return start


@inlined
def _add_relu(work: Floats, part: _Span, total: _Span) -> None:
    for row in range(total.rows):
        add_relu(work, part.start + row, work, total.start + row)


@inlined
def _read(observation: Array, start: int, size: int, flat: Floats, into: _Span) -> None:
    for index in range(unsigned(size)):
        flat[unsigned(into.start * LANES) + index] = observation[unsigned(start) + index]


@compiled
def observation_size(flat_net: Floats) -> int:
    return int(flat_net[0] * flat_net[3] + flat_net[4])


@compiled
def run(flat_net: Floats, observation: Array) -> Array:
    """A score for each place, and after those the values."""
    net = as_rows(flat_net)
    groups, slots, slot_size = int(net[0, 0]), int(net[0, 1]), int(net[0, 2])
    group_size, whole_size = int(net[0, 3]), int(net[0, 4])
    width, depth, group_rows = rows_for(int(net[0, 5])), int(net[0, 6]), rows_for(group_size)

    seen = _Span(0, groups * group_rows)
    whole = _next(seen, rows_for(whole_size))
    each = _next(whole, groups * width)
    context = _next(each, width)
    shared = _next(context, width)
    sums = _next(shared, width)
    pooled = _next(sums, (depth + 1) * width)
    outputs = _next(pooled, groups + 1)
    flat = zeros((outputs.start + outputs.rows) * LANES, FLOAT32)
    work = as_rows(flat)
    for group in range(groups):
        _read(observation, group * group_size, group_size, flat, _part(seen, group, group_rows))
    _read(observation, groups * group_size, whole_size, flat, whole)

    start = _add_product(net, _copy(net, 1 + group_rows, work, sums), work, whole, sums)
    _add_relu(work, sums, context)
    for layer in range(depth + 1):
        into_groups = _add_product(net, _copy(net, start, work, shared), work, context, shared)
        pool = _part(pooled, layer, width)
        for group in range(groups):
            mine = _part(each, group, width)
            _copy(work, shared.start, work, sums)
            inputs = mine if layer else _part(seen, group, group_rows)
            start = _add_product(net, into_groups, work, inputs, sums)
            _add_relu(work, sums, mine)
            _add_relu(work, mine, pool)
        start = _add_product(net, _copy(net, start, work, sums), work, context, sums)
        start = _add_product(net, start, work, pool, sums)
        _add_relu(work, sums, context)

    found = zeros(groups * slots + BANKS * VALUES, FLOAT)
    for group in range(groups):
        output, inputs = _part(outputs, group, 1), _part(seen, group, group_rows)
        after = _add_product(net, start, work, _part(each, group, width), output)
        for slot in range(slots):
            score = work[output.start, slot]
            for index in range(slot * slot_size, (slot + 1) * slot_size):
                scaled = flat[inputs.start * LANES + index] * flat_net[LANES + index]
                score += scaled * work[output.start, slots + index - slot * slot_size]
            found[group * slots + slot] = score
    values = _part(outputs, groups, 1)
    _add_product(net, _copy(net, after, work, values), work, context, values)
    for index in range(BANKS * VALUES):
        found[groups * slots + index] = work[values.start, index]
    return found
