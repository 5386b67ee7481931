"""Wrapping a kernel as a function of the C API. Numba's own wrappers suit only this machine."""

import pickle
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from zoocafe.kernel.numba import arrays

_INT, _POINTER = ir.IntType(32), cgutils.voidptr_t
_BUFFER = ir.LiteralStructType([_POINTER] * 2 + [_INT] * 5 + [_INT.as_pointer()] + [_POINTER] * 3)
_DATA, _ITEM_SIZE, _DIMENSIONS, _SHAPE = 0, 3, 5, 7  # Fields of that, CPython's Py_buffer.
_C_CONTIGUOUS = 0x38
_NUMBER_FORMATS = {types.boolean: "p", types.int64: "L", types.float64: "d"}


def call(builder: Any, name: str, returns: Any, args: list[Any], varargs: Any = None) -> Any:
    """Call a function of another module."""
    kind = ir.FunctionType(returns, [arg.type for arg in args], var_arg=varargs is not None)
    function = cgutils.get_or_insert_function(builder.module, kind, name)
    return builder.call(function, [*args, *(varargs or ())])


def _text(builder: Any, text: bytes) -> Any:
    name = builder.module.get_unique_name("text")
    constant = cgutils.global_constant(builder.module, name, cgutils.make_bytearray(text + b"\0"))
    return constant.bitcast(_POINTER)


def _pickled(builder: Any, error: BaseException) -> Any:
    return _text(builder, pickle.dumps(error, protocol=0))  # That protocol has no zero bytes.


def set_exception(convention: Any, builder: Any, exc: Any, exc_args: Any = None, **_: Any) -> None:
    """In place of Numba's record of an exception, which holds addresses, leave just its pickle."""
    slot = builder.bitcast(
        convention._get_excinfo_argument(builder.function), _POINTER.as_pointer()
    )
    builder.store(_pickled(builder, exc(*exc_args or ())), slot)


class Wrapper:
    """Writes `PyObject *name(PyObject *self, PyObject *args)`, which calls a compiled kernel."""

    def __init__(self, name: str, kernel: Any) -> None:
        self.context, self.module = kernel.target_context, ir.Module(name)
        function = ir.Function(self.module, ir.FunctionType(_POINTER, [_POINTER] * 2), name)
        # llvmlite's own `add` refuses attributes that it doesn't know.
        set.add(function.attributes, f'"wasm-export-name"="{name}"')
        self.builder = builder = ir.IRBuilder(function.append_basic_block())
        kinds, returns = kernel.signature.args, kernel.signature.return_type

        leaves = [leaf for kind in kinds for leaf in _leaves(kind)]
        slots = [cgutils.alloca_once(builder, self._slot_type(leaf)) for leaf in leaves]
        layout = _text(builder, "".join(map(_format, kinds)).encode())
        parsed = call(builder, "PyArg_ParseTuple", _INT, [function.args[1], layout], slots)
        self._stop_if(cgutils.is_null(builder, parsed))
        given = map(builder.load, slots)
        args = [self._unboxed(kind, given) for kind in kinds]

        callee = self.context.declare_function(self.module, kernel.fndesc)
        status, result = self.context.call_conv.call_function(builder, callee, returns, kinds, args)
        self._raise_if(status.is_error, builder.bitcast(status.excinfoptr, _POINTER))
        layout = _text(builder, b"" if returns == types.none else _format(returns).encode())
        builder.ret(
            call(builder, "Py_BuildValue", _POINTER, [layout], self._numbers(returns, result))
        )

    def _stop_if(self, failed: Any) -> None:
        with self.builder.if_then(failed, likely=False):
            self.builder.ret(_POINTER(None))

    def _raise_if(self, failed: Any, pickled: Any) -> None:
        """The function's `self` raises the exception that it is given."""
        with self.builder.if_then(failed, likely=False):
            args = [self.builder.function.args[0], _text(self.builder, b"y")]
            self.builder.ret(call(self.builder, "PyObject_CallFunction", _POINTER, args, [pickled]))

    def _slot_type(self, kind: Any) -> Any:
        return {"O": _POINTER, "p": _INT}.get(_format(kind)) or self.context.get_value_type(kind)

    def _unboxed(self, kind: Any, given: Any) -> Any:
        context, builder = self.context, self.builder
        if isinstance(kind, types.BaseTuple):
            return context.make_tuple(builder, kind, [self._unboxed(k, given) for k in kind])
        value = next(given)
        if kind == types.boolean:
            return cgutils.is_not_null(builder, value)
        if kind == types.none or kind in _NUMBER_FORMATS:
            return value
        view = cgutils.alloca_once(builder, _BUFFER)
        refused = call(builder, "PyObject_GetBuffer", _INT, [value, view, _INT(_C_CONTIGUOUS)])
        self._stop_if(cgutils.is_not_null(builder, refused))
        fields = cgutils.unpack_tuple(builder, builder.load(view))
        if isinstance(kind, types.Record):
            value = builder.bitcast(fields[_DATA], context.get_value_type(kind))
            wanted = _INT(0), _INT(kind.size)
        else:
            sizes = [builder.load(builder.gep(fields[_SHAPE], [_INT(n)])) for n in range(kind.ndim)]
            shape = [builder.zext(size, cgutils.intp_t) for size in sizes]
            value = arrays.contiguous(context, builder, kind, fields[_DATA], shape, None)
            wanted = _INT(kind.ndim), _INT(arrays.item_size(kind))
        call(builder, "PyBuffer_Release", ir.VoidType(), [view])  # The caller keeps it alive.
        for field, size in zip((_DIMENSIONS, _ITEM_SIZE), wanted, strict=True):
            wrong = _pickled(builder, TypeError(f"a kernel's argument is not its {kind.name}"))
            self._raise_if(builder.icmp_signed("!=", fields[field], size), wrong)
        return value

    def _numbers(self, kind: Any, value: Any) -> list[Any]:
        if isinstance(kind, types.BaseTuple):
            parts = zip(kind, cgutils.unpack_tuple(self.builder, value), strict=True)
            return [number for part in parts for number in self._numbers(*part)]
        if kind == types.none:
            return []
        if _format(kind) == "O":
            raise NotImplementedError(f"a kernel in WebAssembly cannot return {kind}")
        return [self.builder.zext(value, _INT) if _format(kind) == "p" else value]


def _leaves(kind: Any) -> list[Any]:
    if isinstance(kind, types.BaseTuple):
        return [leaf for part in kind for leaf in _leaves(part)]
    return [kind]


def _format(kind: Any) -> str:
    """As `PyArg_ParseTuple` and `Py_BuildValue` spell a type."""
    if isinstance(kind, types.BaseTuple):
        return f"({''.join(map(_format, kind))})"
    return _NUMBER_FORMATS.get(types.unliteral(kind), "O")
