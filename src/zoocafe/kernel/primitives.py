"""The few operations that compile to one machine instruction, each with its meaning in Python."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin, models, register_model, type_callable

F = TypeVar("F", bound=Callable[..., Any])

_INT = ir.IntType(64)
_ZERO_IS_FINE = ir.IntType(1)(0)
ROW_ITEM_BITS = 8
ROW_ITEM_MASK = (1 << ROW_ITEM_BITS) - 1


def _emits(emit: Callable[..., Any], returns: Any = types.int64) -> Callable[[F], F]:
    """Compile calls to a function of ints as the instructions that `emit` writes."""

    def register(function: F) -> F:
        typer = {
            1: lambda a: returns,
            2: lambda a, b: returns,
            3: lambda a, b, c: returns,
        }[function.__code__.co_argcount]
        type_callable(function)(lambda _: typer)

        def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            pairs = zip(args, signature.args, strict=True)
            ints = [context.cast(builder, arg, kind, types.int64) for arg, kind in pairs]
            return emit(context, builder, *ints)

        lower_builtin(function, types.VarArg(types.Any))(lower)
        return function

    return register


@_emits(lambda _, builder, bits: builder.ctpop(bits))
def count(bits: int) -> int:
    """How many members a set has."""
    return int(bits).bit_count()


@_emits(lambda _, builder, bits: builder.cttz(bits, _ZERO_IS_FINE))
def lowest(bits: int) -> int:
    """The lowest member of a set that is not empty."""
    return int(bits & -bits).bit_length() - 1


@_emits(lambda _, builder, bits: builder.sub(_INT(64), builder.ctlz(bits, _ZERO_IS_FINE)))
def width(bits: int) -> int:
    """How many bits a number needs."""
    return int(bits).bit_length()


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


@_emits(_emit_nth)
def nth(bits: int, index: int) -> int:
    """A set's member by rank, counting from 0."""
    for _ in range(index):
        bits &= bits - 1
    return lowest(bits)


@_emits(lambda _, builder, a, b, c: builder.add(builder.mul(a, b), c))
def multiply_add(a: int, b: int, c: int) -> int:
    """a × b + c, wrapped to a signed 64-bit number."""
    return (int(a) * b + c + 2**63) % 2**64 - 2**63


@_emits(lambda _, builder, bits, places: builder.lshr(bits, places))
def shift_down(bits: int, places: int) -> int:
    """A right shift that brings in zeros."""
    return bits % 2**64 >> places


@_emits(lambda _, builder, a, b: builder.udiv(a, b))
def quotient(a: int, b: int) -> int:
    """a // b, where neither is negative. Numba's own `//` tests their signs."""
    return a // b


@_emits(lambda _, builder, a, b: builder.urem(a, b))
def remainder(a: int, b: int) -> int:
    return a % b


class _Walk(types.SimpleIteratorType):  # type: ignore[misc]
    """An iterator that eats one int. Numba's own generators are far slower."""

    def __init__(self, name: str) -> None:
        super().__init__(name, types.int64)


class _WalkModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Walk) -> None:
        super().__init__(manager, kind, _INT.as_pointer())


def _emit_walk(_: Any, builder: Any, bits: Any) -> Any:
    return cgutils.alloca_once_value(builder, bits)


def _emit_step(_: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    bits = builder.load(args[0])
    result.set_valid(builder.icmp_signed("!=", bits, _INT(0)))
    if signature.args[0].name == "members":
        result.yield_(builder.cttz(bits, _ZERO_IS_FINE))
        builder.store(_without_lowest(builder, bits), args[0])
    else:
        result.yield_(builder.sub(builder.and_(bits, _INT(ROW_ITEM_MASK)), _INT(1)))
        builder.store(builder.lshr(bits, _INT(ROW_ITEM_BITS)), args[0])


register_model(_Walk)(_WalkModel)
lower_builtin("iternext", _Walk)(iternext_impl(RefType.UNTRACKED)(_emit_step))


@_emits(_emit_walk, _Walk("members"))
def members(bits: int) -> Iterator[int]:
    """A set's members, lowest first."""
    while bits:
        yield lowest(bits)
        bits &= bits - 1


@_emits(_emit_walk, _Walk("items"))
def items(row: int) -> Iterator[int]:
    """A row's items, left to right."""
    while row:
        yield (row & ROW_ITEM_MASK) - 1
        row >>= ROW_ITEM_BITS
