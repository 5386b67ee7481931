"""The product of a row and a square tile of weights, kept in vector registers.

Most of a network's time goes here. A loop that Numba vectorises by itself stores the sums back
to memory after every input, and takes three times as long.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable
from numpy.typing import NDArray

LANES = 64
Floats = NDArray[np.float32]
_ROW = ir.VectorType(ir.FloatType(), LANES)
_BITS = ir.IntType(LANES)


def add_tile(net: Floats, start: int, work: Floats, source: int, target: int) -> None:
    """Add one row of `work`, times the tile that begins at a row of `net`, to another."""
    work[target] += work[source] @ net[start : start + LANES]


def _emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    def row(array: int, index: int) -> Any:
        rows = context.make_array(signature.args[array])(context, builder, args[array])
        place = [args[index], cgutils.intp_t(0)]
        first = cgutils.get_item_pointer(
            context, builder, signature.args[array], rows, place, boundscheck=True
        )
        return builder.bitcast(first, _ROW.as_pointer())

    tile, source, target = row(0, 1), row(2, 3), row(2, 4)
    inputs = builder.bitcast(source, ir.FloatType().as_pointer())
    # Most inputs are zero, so walk the set of those that are not.
    used = builder.fcmp_ordered("!=", builder.load(source, align=4), _ROW(None))
    left = cgutils.alloca_once_value(builder, builder.bitcast(used, _BITS))
    sums = cgutils.alloca_once_value(builder, builder.load(target, align=4))
    with cgutils.for_range(builder, builder.ctpop(builder.load(left))):
        bits = builder.load(left)
        lane = builder.cttz(bits, cgutils.true_bit)
        builder.store(builder.and_(bits, builder.sub(bits, _BITS(1))), left)
        one = builder.insert_element(
            _ROW(None), builder.load(builder.gep(inputs, [lane])), _BITS(0)
        )
        each = builder.shuffle_vector(one, one, ir.VectorType(ir.IntType(32), LANES)(None))
        weights = builder.load(builder.gep(tile, [lane]), align=4)
        product = builder.fmul(each, weights, flags=["contract"])
        builder.store(builder.fadd(builder.load(sums), product, flags=["contract"]), sums)
    builder.store(builder.load(sums), target, align=4)
    return context.get_dummy_value()


type_callable(add_tile)(
    lambda _: (
        lambda net, start, work, source, target: types.none(
            net, types.intp, work, types.intp, types.intp
        )
    )
)
lower_builtin(add_tile, types.Array, types.intp, types.Array, types.intp, types.intp)(_emit)
