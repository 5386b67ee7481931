"""The subset of Python that compiles: structs, bit sets, random streams and `Kernel`."""
