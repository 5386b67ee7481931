"""Taking kernels' IR from Numba, and compiling it for wasm32.

The IR is taken before LLVM has touched it. Optimising it for this machine first would fix the
offsets in its structs for 64-bit pointers.
"""

from collections.abc import Container
from typing import Any

import llvmlite.binding as llvm
import numba
from numba.core import callconv, codegen, cpu
from numba.core.runtime import rtsys

from zoocafe.kernel.jit import Function
from zoocafe.kernel.numba import arrays, compiler, linking
from zoocafe.kernel.numba.wasm import runtime, wrapper
from zoocafe.kernel.simd import add_tile

Calls = dict[str, tuple[Function, tuple[Any, ...]]]
"""By the name to export: a kernel's function, and arguments of the types to compile it for."""
_TRIPLE = "wasm32-unknown-emscripten"
# No more than Safari 16.4 has.
_FEATURES = "+simd128,+bulk-memory,+nontrapping-fptoint,+sign-ext,-reference-types,-multivalue"


class _Library(codegen.CodeLibrary):  # type: ignore[misc]
    """It only keeps the IR of one function, and the libraries of those that it calls."""

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.modules: list[str] = []
        self.callees: list[_Library] = []

    def add_ir_module(self, module: Any) -> None:
        self.modules.append(str(module))

    def add_linking_library(self, library: "_Library") -> None:
        if library is not rtsys.library:
            self.callees.append(library)

    def finalize(self, *_: Any) -> None:
        pass

    get_function = get_llvm_str = get_asm_str = finalize


def _retarget() -> None:
    """For the rest of the process, Numba writes IR that suits wasm, and makes no machine code."""
    codegen.JITCPUCodegen.create_library = lambda self, name: _Library(self, name)
    codegen.JITCPUCodegen.magic_tuple = lambda _: (_TRIPLE, "generic", _FEATURES)
    linking._LinkedOnly = _Library  # type: ignore[misc]
    cpu.CPUContext.get_executable = lambda *_: [].copy  # Any new builtin will do, as a key.
    callconv.CPUCallConv.set_static_user_exc = wrapper.set_exception
    arrays.ON_ROWS[add_tile] = runtime.call_add_tile
    numba.config.BOUNDSCHECK = False
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()


def object_file(calls: Calls) -> bytes:
    """One position-independent object, which exports each kernel as a function of the C API."""
    _retarget()
    machine = llvm.Target.from_triple(_TRIPLE).create_target_machine(
        features=_FEATURES, reloc="pic", codemodel="small"
    )
    module = _linked(_lowered(calls), machine)
    _hide(module, but=calls)
    builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(3))
    # Needless counting of references can be pruned only while it is still plain calls.
    early = llvm.create_new_module_pass_manager()
    for step in (
        "sroa",
        "always_inliner",
        "sroa",
        "instruction_combine",
        "simplify_cfg",
        "refprune",
    ):
        getattr(early, f"add_{step}_pass")()
    early.run(module, builder)
    module.link_in(_linked(runtime.modules(), machine))
    _hide(module, but=calls)
    builder.getModulePassManager().run(module, builder)
    return bytes(machine.emit_object(module))


def _lowered(calls: Calls) -> list[str]:
    """The IR of each kernel's wrapper, and of all the functions that they reach."""
    compiler.lower_declarations()
    modules, libraries = [], []
    for name, (function, args) in sorted(calls.items()):
        signature = tuple(map(compiler.type_of, args))
        decorator = numba.njit([signature], no_cpython_wrapper=True, **compiler.JIT_OPTIONS)
        kernel = decorator(function).overloads[signature]
        modules.append(str(wrapper.Wrapper(name, kernel).module))
        libraries.append(kernel.library)
    for library in libraries:  # It grows meanwhile.
        libraries += dict.fromkeys(callee for callee in library.callees if callee not in libraries)
        modules += library.modules
    return modules


def _linked(texts: list[str], machine: Any) -> Any:
    """In halves, since each link walks the whole of its target."""
    if half := len(texts) // 2:
        module = _linked(texts[:half], machine)
        module.link_in(_linked(texts[half:], machine))
    else:
        module = llvm.parse_assembly(texts[0])
        module.triple, module.data_layout = _TRIPLE, str(machine.target_data)
    return module


def _hide(module: Any, *, but: Container[str]) -> None:
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name not in but:
            value.linkage = "internal"
