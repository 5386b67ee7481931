"""A hash of all that a kernel's machine code is made from, to name it in a cache.

It covers the bytecode of each function that the kernel can reach, the values of the globals that
those read, and its arguments' layouts. So an edit to a rule or a constant changes it, wherever that
is written, and an edit to a comment or to code that only Python runs does not.
"""

import ctypes
import dis
import hashlib
import pickle
import sys
from collections.abc import Iterator
from enum import EnumType
from functools import cache
from types import CodeType, ModuleType
from typing import Any

from zoocafe.kernel.jit import Function, declarations, implementations


def fingerprint(function: Function, args: tuple[Any, ...], compiler: object) -> str:
    """`compiler` stands for the versions and settings that the machine code also depends on."""
    reached = [function]

    def describe(value: Any) -> object:
        if isinstance(value, tuple):
            return type(value).__qualname__, getattr(value, "_fields", ()), [*map(describe, value)]
        if isinstance(value, EnumType):
            return repr(value.__members__)
        if isinstance(value, type) and hasattr(value, "_field_defaults"):  # A named tuple.
            return _layout(value), value._field_defaults
        if isinstance(value, int | float | str | None):
            return repr(value)
        if not (callable(value) and value in declarations):
            return pickle.dumps(value)  # A primitive or a library's function, by name; or an array.
        if declarations[value].is_hook:
            game_function = getattr(implementations[type(args[0])], value.__name__)
            return declarations[value], describe(game_function)
        if value not in reached:
            reached.append(value)
        return reached.index(value)

    parts: list[object] = [sys.implementation.cache_tag, compiler, _layout_of(args)]
    for each in reached:  # It grows meanwhile.
        cells = [cell.cell_contents for cell in each.__closure__ or ()]
        values = (each.__defaults__, *cells, *_globals_read(each.__code__, each.__globals__))
        name = f"{each.__module__}.{each.__qualname__}"
        parts += [
            name,
            declarations.get(each),
            _code(each.__code__, each.__doc__),
            describe(values),
        ]
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


def _code(code: CodeType, docstring: str | None = None) -> object:
    constants = [_code(c) if isinstance(c, CodeType) else c for c in code.co_consts]
    return code.co_code, code.co_names, code.co_varnames, constants[docstring is not None :]


def _globals_read(code: CodeType, namespace: dict[str, Any]) -> Iterator[object]:
    for name, *attributes in _dotted_names(code):
        value = namespace.get(name)  # None for a builtin.
        while isinstance(value, ModuleType):
            value = getattr(value, attributes.pop(0)) if attributes else value.__name__
        yield value


@cache
def _dotted_names(code: CodeType) -> list[list[str]]:
    """Each global that is loaded, with the attributes that follow it, such as `math.exp`."""
    found: list[list[str]] = []
    latest: list[str] = []
    for step in dis.get_instructions(code):
        if step.opname == "LOAD_GLOBAL":
            found.append(latest := [step.argval])
        elif step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            latest.append(step.argval)
        elif isinstance(step.argval, CodeType):
            found += _dotted_names(step.argval)
    return found


def _layout_of(arg: object) -> object:
    if isinstance(arg, tuple):
        return _layout(type(arg)), [*map(_layout_of, arg)]
    return _layout(type(arg)) if isinstance(arg, ctypes.Structure) else None


def _layout(kind: Any) -> object:
    if issubclass(kind, ctypes.Array):
        return _layout(kind._type_), kind._length_
    fields = [(name, _layout(inner)) for name, inner in getattr(kind, "_fields_", ())]
    return kind.__module__, kind.__qualname__, fields, getattr(kind, "_fields", None)
