"""Fixed-size structs that plain Python and compiled code share without copying.

A struct is declared by its annotations. Python sees a ctypes structure, whose fields are
ordinary ints, so the rules also run in a debugger; Numba sees a record at the same address.
"""

import ctypes
import operator
from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Self, TypeVar, get_args, get_origin, get_type_hints

import numpy as np
from numba import types
from numba.core import cgutils
from numba.core.datamodel.models import NestedArrayModel, RecordModel
from numba.extending import lower_builtin, register_model, type_callable
from numpy.typing import NDArray

Byte = Annotated[int, "8 bits"]
"""A field from -128 to 127, for a network's inputs or a log. Sums need plain ints."""


class StructType(types.Record):  # type: ignore[misc]
    """Numba's type for one struct class."""

    def __init__(self, name: str, fields: list[tuple[str, dict[str, Any]]], size: int) -> None:
        super().__init__(fields, size, aligned=True)
        self.name = name

    @property
    def mangling_args(self) -> tuple[str, tuple[()]]:
        # Numba's default is a counter, which two games cached by two processes could share.
        return self.name, ()


class _ArrayField(types.NestedArray):  # type: ignore[misc]
    """It is never indexed from its end, so no look-up pays to test the index's sign."""


def _with_unsigned_index(operation: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        field, kind, *value = signature.args
        plain = types.NestedArray(field.dtype, field.shape)
        usual = context.get_function(operation, signature.return_type(plain, types.uintp, *value))
        index = context.cast(builder, args[1], kind, types.intp)
        return usual(builder, [args[0], index, *args[2:]])

    return emit


register_model(StructType)(RecordModel)
register_model(_ArrayField)(NestedArrayModel)
lower_builtin(operator.getitem, _ArrayField, types.Integer)(_with_unsigned_index(operator.getitem))
lower_builtin(operator.setitem, _ArrayField, types.Integer, types.Any)(
    _with_unsigned_index(operator.setitem)
)


class Struct(ctypes.Structure):
    """Fields are ints, structs, or `Annotated[Sequence[...], length]` of either."""

    numba_type: ClassVar[StructType]

    @property
    def data(self) -> Self:
        """The buffer from which Numba takes a record's address."""
        return self

    def copy(self) -> Self:
        return type(self).from_buffer_copy(self)


S = TypeVar("S", bound=Struct)


def struct(cls: type[S]) -> type[S]:
    """Lay out a struct class from its own and its bases' annotations."""
    fields = list(_fields(cls))
    cls._fields_ = [(name, c_type) for name, c_type, _ in fields]
    cls.numba_type = StructType(
        f"{cls.__module__}.{cls.__qualname__}",
        [(name, {"type": kind, "offset": getattr(cls, name).offset}) for name, _, kind in fields],
        ctypes.sizeof(cls),
    )
    return cls


def _fields(cls: type[Struct]) -> Iterator[tuple[str, Any, Any]]:
    for name, hint in get_type_hints(cls, include_extras=True).items():
        if get_origin(hint) is not ClassVar:
            yield name, *_types_of(hint)


def _types_of(hint: Any) -> tuple[Any, Any]:
    """The ctypes type and the Numba type of an annotation."""
    if hint is int:
        return ctypes.c_int64, types.int64
    if hint == Byte:
        return ctypes.c_int8, types.int8
    if get_origin(hint) is Annotated:
        sequence, length = get_args(hint)
        c_type, kind = _types_of(get_args(sequence)[0])
        return c_type * length, _ArrayField(kind, (length,))
    return hint, hint.numba_type


def overwrite(target: S, source: S) -> None:
    """Make one struct a copy of another."""
    ctypes.memmove(ctypes.byref(target), ctypes.byref(source), ctypes.sizeof(target))


def clear(target: Struct) -> None:
    """Set every field to zero."""
    ctypes.memset(ctypes.byref(target), 0, ctypes.sizeof(target))


def size_of(like: Struct) -> int:
    return ctypes.sizeof(like)


def stack_of(like: Struct, size: int) -> NDArray[np.uint8]:
    """Room for `size` structs of one kind, to be reached with `at`."""
    return np.zeros((size, size_of(like)), np.uint8)


def at(stack: NDArray[np.uint8 | np.int8], index: int, like: S) -> S:
    """The struct that lives in one row of a stack."""
    return type(like).from_buffer(stack[index])


type_callable(overwrite)(lambda _: lambda target, source: types.none if target == source else None)
type_callable(clear)(lambda _: lambda target: types.none)
type_callable(size_of)(lambda _: lambda like: types.intp)
type_callable(at)(lambda _: lambda stack, index, like: like)


def _emit_overwrite(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    cgutils.raw_memcpy(builder, *args, cgutils.intp_t(signature.args[0].size), 1)
    return context.get_dummy_value()


def _emit_clear(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    cgutils.memset(builder, args[0], cgutils.intp_t(signature.args[0].size), 0)
    return context.get_dummy_value()


def _emit_at(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    stack = context.make_array(signature.args[0])(context, builder, args[0])
    row = cgutils.get_item_pointer(
        context, builder, signature.args[0], stack, [args[1], cgutils.intp_t(0)], boundscheck=True
    )
    return builder.bitcast(row, args[2].type)


lower_builtin(overwrite, StructType, StructType)(_emit_overwrite)
lower_builtin(clear, StructType)(_emit_clear)
lower_builtin(size_of, StructType)(lambda _, __, call, ___: cgutils.intp_t(call.args[0].size))
lower_builtin(at, types.Array, types.Integer, StructType)(_emit_at)
