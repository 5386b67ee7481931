"""Kernels as WebAssembly, for Pyodide, built from the same Python source as the native ones.

To build, `build.py` runs some play as plain Python, and records each kernel that is called with the
types of its arguments. `kernel/numba/wasm` has Numba lower those to LLVM's IR, and LLVM compile
that for wasm32. `linking.py` makes the result an Emscripten shared library, with no linker.

In Pyodide, each kernel is then a function of CPython's C API. It reads its arguments where they
lie, allocates with Pyodide's `malloc`, and raises Python's exceptions.
"""

import ctypes
import hashlib
import pickle
from functools import cache
from pathlib import Path
from typing import Any, NoReturn

from zoocafe.kernel import jit
from zoocafe.kernel.scalars import plain
from zoocafe.kernel.structs import Struct

FOLDER = Path(__file__).parent
"""Where a site puts its modules."""
_METH_VARARGS = 1


def install() -> None:
    """Run every kernel as WebAssembly. Call it before any game is made."""
    jit.backend = _load


def export_name(function: jit.Function, args: tuple[Any, ...]) -> str:
    """The name in a module of a kernel for arguments of these types."""
    signature = f"{function.__module__}.{function.__qualname__}{_describe(args)}"
    return f"{function.__name__}_{hashlib.blake2b(signature.encode(), digest_size=8).hexdigest()}"


def _describe(arg: Any) -> object:
    if isinstance(arg, tuple):
        return [*map(_describe, arg)]
    if isinstance(arg := plain(arg), Struct | int | float | None):
        return f"{type(arg).__module__}.{type(arg).__qualname__}"
    with memoryview(arg) as array:
        return array.ndim, array.itemsize


class _MethodDef(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("function", ctypes.c_void_p),
        ("flags", ctypes.c_int),
        ("doc", ctypes.c_char_p),
    )


_methods: list[_MethodDef] = []  # CPython keeps only a pointer to each.
_open = cache(ctypes.CDLL)


def _load(function: jit.Function, args: tuple[Any, ...]) -> jit.Function:
    name = export_name(function, args)
    for path in FOLDER.glob("*.wasm"):
        if export := getattr(_open(str(path)), name, None):
            address = ctypes.cast(export, ctypes.c_void_p)
            _methods.append(_MethodDef(name.encode(), address, _METH_VARARGS))
            new = ctypes.pythonapi.PyCFunction_NewEx
            new.restype = ctypes.py_object
            entry: jit.Function = new(ctypes.byref(_methods[-1]), ctypes.py_object(_raise), None)
            return entry
    raise LookupError(f"{name} was not built as WebAssembly: reach it from site/kernel_calls.py")


def _raise(pickled: bytes) -> NoReturn:
    """A kernel that fails calls this, which it has as its `self`, with one of its constants."""
    raise pickle.loads(pickled)
