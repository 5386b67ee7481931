"""Lowering `zeros`, and the operations of `kernel/simd.py`."""

from functools import reduce, wraps
from typing import Any

from llvmlite import ir
from numba import from_dtype, types
from numba.core import cgutils
from numba.core.imputils import impl_ret_borrowed
from numba.extending import lower_builtin, type_callable
from numba.np.arrayobj import populate_array
from numpy import dtype

from zoocafe.kernel.arrays import zeros
from zoocafe.kernel.simd import LANES, add_relu, add_tile, as_rows, copy_row

ROW = ir.VectorType(ir.FloatType(), LANES)
_BITS = ir.IntType(LANES)
CACHE_LINE = 64


def address_of_row(
    context: Any, builder: Any, kind: Any, array: Any, row: Any, pointer: Any
) -> Any:
    array, place = context.make_array(kind)(context, builder, array), [row]
    place += [cgutils.intp_t(0)] * (kind.ndim - 1)
    first = cgutils.get_item_pointer(context, builder, kind, array, place, boundscheck=True)
    return builder.bitcast(first, pointer)


def contiguous(context: Any, builder: Any, kind: Any, data: Any, shape: Any, owner: Any) -> Any:
    """An array in C's order at an address. `owner` counts its references, if it is not None."""
    array, strides = context.make_array(kind)(context, builder), [cgutils.intp_t(item_size(kind))]
    for size in reversed(shape[1:]):
        strides.insert(0, builder.mul(strides[0], size))
    data = builder.bitcast(data, array.data.type)
    populate_array(array, data, shape, strides, strides[-1], owner)
    return array._getvalue()


def item_size(kind: Any) -> int:
    return int(dtype(kind.dtype.name).itemsize)


def _type_zeros(shape: Any, kind: Any) -> Any:
    if not isinstance(kind, types.IntegerLiteral):
        return None
    sizes = types.UniTuple(types.intp, len(shape) if isinstance(shape, types.BaseTuple) else 1)
    array = types.Array(from_dtype(dtype(chr(kind.literal_value))), len(sizes), "C")
    return array(sizes if isinstance(shape, types.BaseTuple) else types.intp, types.intp)


def _emit_zeros(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind, is_tuple = signature.return_type, isinstance(signature.args[0], types.BaseTuple)
    shape = cgutils.unpack_tuple(builder, args[0]) if is_tuple else args[:1]
    size = reduce(builder.mul, shape, cgutils.intp_t(item_size(kind)))
    owner = context.nrt.meminfo_alloc_aligned(builder, size, CACHE_LINE)
    data = context.nrt.meminfo_data(builder, owner)
    cgutils.memset(builder, data, size, 0)
    return contiguous(context, builder, kind, data, shape, owner)


def _emit_as_rows(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    flat, kind = (
        context.make_array(signature.args[0])(context, builder, *args),
        signature.return_type,
    )
    shape = [builder.udiv(flat.nitems, cgutils.intp_t(LANES)), cgutils.intp_t(LANES)]
    rows = contiguous(context, builder, kind, flat.data, shape, flat.meminfo)
    return impl_ret_borrowed(context, builder, kind, rows)


def _copy_row(builder: Any, source: Any, target: Any) -> None:
    builder.store(builder.load(source, align=4), target, align=4)


def _add_relu(builder: Any, source: Any, target: Any) -> None:
    row = builder.load(source, align=4)
    positive = builder.select(builder.fcmp_ordered(">", row, ROW(None)), row, ROW(None))
    builder.store(builder.fadd(builder.load(target, align=4), positive), target, align=4)


def _nonzero_lanes(builder: Any, row: Any) -> Any:
    return builder.bitcast(builder.fcmp_ordered("!=", builder.load(row, align=4), ROW(None)), _BITS)


def emit_add_tile(
    builder: Any, tile: Any, source: Any, target: Any, nonzero_lanes: Any = _nonzero_lanes
) -> None:
    """Most of a network's time goes here.

    A loop that LLVM vectorises by itself stores the sums back to memory after every input, and
    takes three times as long.
    """
    inputs = builder.bitcast(source, ir.FloatType().as_pointer())
    # Most inputs are zero, so walk the set of those that are not.
    left = cgutils.alloca_once_value(builder, nonzero_lanes(builder, source))
    sums = cgutils.alloca_once_value(builder, builder.load(target, align=4))
    with cgutils.for_range(builder, builder.ctpop(builder.load(left))):
        bits = builder.load(left)
        lane = builder.cttz(bits, cgutils.true_bit)
        builder.store(builder.and_(bits, builder.sub(bits, _BITS(1))), left)
        one = builder.insert_element(ROW(None), builder.load(builder.gep(inputs, [lane])), _BITS(0))
        each = builder.shuffle_vector(one, one, ir.VectorType(ir.IntType(32), LANES)(None))
        product = builder.fmul(
            each, builder.load(builder.gep(tile, [lane], inbounds=True), align=4)
        )
        builder.store(builder.fadd(builder.load(sums), product), sums)
    builder.store(builder.load(sums), target, align=4)


ON_ROWS: dict[Any, Any] = {copy_row: _copy_row, add_relu: _add_relu, add_tile: emit_add_tile}


def _lower_on_rows(function: Any) -> None:
    """Each index names a row of the array before it. `ON_ROWS` gets those rows' addresses."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> None:
        rows = []
        for kind, arg in zip(signature.args, args, strict=True):
            if isinstance(kind, types.Array):
                array = kind, arg
            else:
                index = context.cast(builder, arg, kind, types.intp)
                rows.append(address_of_row(context, builder, *array, index, ROW.as_pointer()))
        ON_ROWS[function](builder, *rows)

    type_callable(function)(lambda _: wraps(function)(lambda *args: types.none))
    lower_builtin(function, types.VarArg(types.Any))(lower)


type_callable(zeros)(lambda _: _type_zeros)
type_callable(as_rows)(lambda _: lambda flat: flat.copy(ndim=2) if flat.layout == "C" else None)
lower_builtin(zeros, types.Any, types.intp)(_emit_zeros)
lower_builtin(as_rows, types.Array)(_emit_as_rows)
for _function in ON_ROWS:
    _lower_on_rows(_function)
