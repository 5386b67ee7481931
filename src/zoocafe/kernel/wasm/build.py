"""Building a module from the kernels that some work calls, cached by their fingerprints."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from zoocafe.kernel import jit, wasm
from zoocafe.kernel.fingerprint import fingerprint
from zoocafe.kernel.numba import compiler
from zoocafe.kernel.numba.cache import KernelCache
from zoocafe.kernel.numba.wasm import assembler, runtime, wrapper
from zoocafe.kernel.wasm import linking
from zoocafe.text.messages import Speaker

_SOURCES = [Path(str(m.__file__)).read_bytes() for m in (assembler, linking, runtime, wrapper)]


def module_for(work: Callable[[], object]) -> bytes:
    """A module with each kernel that `work` is the first in this process to call.

    Give it a process of its own: it leaves Numba unable to make native code.
    """
    calls: assembler.Calls = {}

    def record(function: jit.Function, args: tuple[Any, ...]) -> jit.Function:
        calls[wasm.export_name(function, args)] = function, args
        return function

    jit.backend = record
    work()
    keys = [fingerprint(*call, (name, compiler.VERSIONS)) for name, call in sorted(calls.items())]
    cache = KernelCache("wasm", hashlib.sha256(repr((_SOURCES, keys)).encode()).hexdigest()[:20])
    if not (module := cache.read()):
        jit.COMPILE_LOG.warning(Speaker().word("compiling.notice"))
        cache.write(module := linking.shared_library(assembler.object_file(calls)))
    return module
