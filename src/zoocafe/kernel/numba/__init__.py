"""All that imports Numba or llvmlite. It is loaded by the first call of a kernel."""
