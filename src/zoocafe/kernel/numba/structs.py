"""Lowering structs: Numba sees each as a record with the layout that ctypes gave it."""

import ctypes
import operator
from functools import cache
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.datamodel.models import NestedArrayModel, RecordModel
from numba.core.imputils import lower_constant
from numba.extending import (
    NativeValue,
    lower_builtin,
    register_model,
    type_callable,
    typeof_impl,
    unbox,
)

from zoocafe.kernel.numba.arrays import CACHE_LINE, address_of_row
from zoocafe.kernel.structs import Struct, at, clear, overwrite, prefetch, size_of


class StructType(types.Record):  # type: ignore[misc]
    """Numba's type for one struct class."""

    def __init__(self, cls: Any) -> None:
        fields = [
            (name, {"type": numba_type(kind), "offset": getattr(cls, name).offset})
            for name, kind in cls._fields_
        ]
        super().__init__(fields, ctypes.sizeof(cls), aligned=True)
        self.name = f"{cls.__module__}.{cls.__qualname__}"

    @property
    def mangling_args(self) -> tuple[str, tuple[()]]:
        # Numba's default is a counter, which two games cached by two processes could share.
        return self.name, ()


class _ArrayField(types.NestedArray):  # type: ignore[misc]
    """It is never indexed from its end, so no look-up pays to test the index's sign."""


@cache
def numba_type(c_type: Any) -> Any:
    if issubclass(c_type, Struct):
        return StructType(c_type)
    if issubclass(c_type, ctypes.Array):
        return _ArrayField(numba_type(c_type._type_), (c_type._length_,))
    return types.Integer.from_bitwidth(8 * ctypes.sizeof(c_type))


def _with_unsigned_index(operation: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        field, kind, *value = signature.args
        plain = types.NestedArray(field.dtype, field.shape)
        usual = context.get_function(operation, signature.return_type(plain, types.uintp, *value))
        index = context.cast(builder, args[1], kind, types.intp)
        return usual(builder, [args[0], index, *args[2:]])

    return emit


def _unbox(kind: StructType, struct: Any, boxing: Any) -> Any:
    """A struct's address. Numba's way for a record asks Python for an attribute first."""
    builder, api, buffer = boxing.builder, boxing.pyapi, boxing.pyapi.alloca_buffer()
    failed = cgutils.is_not_null(builder, api.get_buffer(struct, buffer))
    address = builder.load(builder.bitcast(buffer, cgutils.voidptr_t.as_pointer()))  # Py_buffer.buf
    with builder.if_then(builder.not_(failed), likely=True):
        api.release_buffer(buffer)  # The caller keeps the struct alive.
    value = builder.bitcast(address, boxing.context.get_value_type(kind))
    return NativeValue(value, is_error=failed)


def _emit_constant(context: Any, builder: Any, kind: StructType, struct: Struct) -> Any:
    """A module's struct, such as one that only shows `at` a type."""
    content = context.get_data_type(kind)(bytearray(struct))
    return cgutils.alloca_once_value(builder, content)


def _emit_overwrite(context: Any, builder: Any, signature: Any, args: Any) -> None:
    cgutils.raw_memcpy(builder, *args, cgutils.intp_t(signature.args[0].size), 1)


def _emit_clear(context: Any, builder: Any, signature: Any, args: Any) -> None:
    cgutils.memset(builder, args[0], cgutils.intp_t(signature.args[0].size), 0)


def _emit_at(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return address_of_row(context, builder, signature.args[0], args[0], args[1], args[2].type)


def _emit_prefetch(context: Any, builder: Any, signature: Any, args: Any) -> None:
    kind, pointer, flag = signature.args[0], cgutils.voidptr_t, cgutils.int32_t
    row = address_of_row(context, builder, kind, args[0], args[1], pointer)
    size = builder.extract_value(context.make_array(kind)(context, builder, args[0]).shape, 1)
    shape = ir.FunctionType(ir.VoidType(), [pointer, flag, flag, flag])
    function = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
    with cgutils.for_range_slice(builder, size.type(0), size, size.type(CACHE_LINE)) as (line, _):
        for_reading, keep_nearest, as_data = flag(0), flag(3), flag(1)
        builder.call(function, [builder.gep(row, [line]), for_reading, keep_nearest, as_data])


register_model(StructType)(RecordModel)
unbox(StructType)(_unbox)
typeof_impl.register(Struct)(lambda struct, _: numba_type(struct.__class__))
lower_constant(StructType)(_emit_constant)
register_model(_ArrayField)(NestedArrayModel)
lower_builtin(operator.getitem, _ArrayField, types.Integer)(_with_unsigned_index(operator.getitem))
lower_builtin(operator.setitem, _ArrayField, types.Integer, types.Any)(
    _with_unsigned_index(operator.setitem)
)
type_callable(overwrite)(lambda _: lambda target, source: types.none if target == source else None)
type_callable(clear)(lambda _: lambda target: types.none)
type_callable(size_of)(lambda _: lambda like: types.intp)
type_callable(prefetch)(lambda _: lambda stack, index: types.none)
type_callable(at)(lambda _: lambda stack, index, like: like)
lower_builtin(overwrite, StructType, StructType)(_emit_overwrite)
lower_builtin(clear, StructType)(_emit_clear)
lower_builtin(size_of, StructType)(lambda _, __, call, ___: cgutils.intp_t(call.args[0].size))
lower_builtin(prefetch, types.Array, types.Integer)(_emit_prefetch)
lower_builtin(at, types.Array, types.Integer, StructType)(_emit_at)
