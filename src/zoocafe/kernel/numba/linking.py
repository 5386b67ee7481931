"""A compiler for the functions that only kernels call, which leaves the slow part to the kernel.

Numba optimises every function, with all that it calls, and turns it into machine code. A kernel
then does so again with the whole, and only its copy ever runs.
"""

from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _LinkedOnly(JITCodeLibrary):  # type: ignore[misc]
    _final_module: Any

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        # Numba still writes to the module's variables, so a copy with no code is loaded.
        whole = self._final_module
        self._final_module = whole.clone()
        for function in self._final_module.functions:
            if not function.is_declaration:
                function.linkage = "available_externally"
        super()._finalize_final_module()
        # The copy is kept, since the engine now points into it.
        self._loaded, self._final_module = self._final_module, whole


class CalleeCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _LinkedOnly(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)
