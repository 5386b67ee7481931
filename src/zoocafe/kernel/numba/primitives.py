"""Lowering the operations of `kernel/primitives.py` to instructions."""

from functools import wraps
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin, models, register_model, type_callable

from zoocafe.kernel import primitives as plain

_INT = ir.IntType(64)
_ZERO_IS_FINE = ir.IntType(1)(0)


def _lower(function: Any, emit: Any, returns: Any = types.int64) -> None:
    """Compile calls to a function of ints as the instructions that `emit` writes."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pairs = zip(args, signature.args, strict=True)
        ints = [context.cast(builder, arg, kind, types.int64) for arg, kind in pairs]
        return emit(context, builder, *ints)

    type_callable(function)(lambda _: wraps(function)(lambda *args: returns))
    lower_builtin(function, types.VarArg(types.Any))(lower)


def _without_lowest(builder: Any, bits: Any) -> Any:
    return builder.and_(bits, builder.sub(bits, _INT(1)))


def _emit_nth(context: Any, builder: Any, bits: Any, index: Any) -> Any:
    triple, _, features = context.codegen().magic_tuple()
    if triple.startswith("x86_64") and "+bmi2" in features:
        kind = ir.FunctionType(_INT, [_INT, _INT])
        deposit = cgutils.get_or_insert_function(builder.module, kind, "llvm.x86.bmi.pdep.64")
        rest = builder.call(deposit, [builder.shl(_INT(1), index), bits])
    else:
        slot = cgutils.alloca_once_value(builder, bits)
        with cgutils.for_range(builder, index):
            builder.store(_without_lowest(builder, builder.load(slot)), slot)
        rest = builder.load(slot)
    return builder.cttz(rest, _ZERO_IS_FINE)


class _IntIterator(types.SimpleIteratorType):  # type: ignore[misc]
    """An iterator whose whole state is one int. Numba's own generators are far slower."""

    def __init__(self, name: str) -> None:
        super().__init__(name, types.int64)


class _IntIteratorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _IntIterator) -> None:
        super().__init__(manager, kind, _INT.as_pointer())


def _emit_iterator(_: Any, builder: Any, bits: Any) -> Any:
    return cgutils.alloca_once_value(builder, bits)


def _emit_next(_: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    bits = builder.load(args[0])
    result.set_valid(builder.icmp_signed("!=", bits, _INT(0)))
    if signature.args[0].name == "members":
        result.yield_(builder.cttz(bits, _ZERO_IS_FINE))
        builder.store(_without_lowest(builder, bits), args[0])
    else:
        result.yield_(builder.sub(builder.and_(bits, _INT(plain.ROW_ITEM_MASK)), _INT(1)))
        builder.store(builder.lshr(bits, _INT(plain.ROW_ITEM_BITS)), args[0])


register_model(_IntIterator)(_IntIteratorModel)
lower_builtin("iternext", _IntIterator)(iternext_impl(RefType.UNTRACKED)(_emit_next))
_lower(plain.members, _emit_iterator, _IntIterator("members"))
_lower(plain.items, _emit_iterator, _IntIterator("items"))
_lower(plain.count, lambda _, builder, bits: builder.ctpop(bits))
_lower(plain.lowest, lambda _, builder, bits: builder.cttz(bits, _ZERO_IS_FINE))
_lower(plain.width, lambda _, builder, n: builder.sub(_INT(64), builder.ctlz(n, _ZERO_IS_FINE)))
_lower(plain.nth, _emit_nth)
_lower(plain.multiply_add, lambda _, builder, a, b, c: builder.add(builder.mul(a, b), c))
_lower(plain.shift_down, lambda _, builder, bits, places: builder.lshr(bits, places))
_lower(plain.quotient, lambda _, builder, a, b: builder.udiv(a, b))
_lower(plain.remainder, lambda _, builder, a, b: builder.urem(a, b))
_lower(plain.unsigned, lambda _, builder, index: index, types.uint64)
