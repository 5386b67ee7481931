"""Compiling kernels to a wasm32 object file. `kernel/wasm` describes the whole method."""
