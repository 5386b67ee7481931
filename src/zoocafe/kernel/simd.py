"""A network's arithmetic, on rows of `LANES` float32 numbers that stay in vector registers.

In Python these use NumPy. Both forms round every product and add in the same order, so they agree
to the last bit, on any processor.
"""

from zoocafe.kernel.arrays import Array, numpy

LANES = 64
Floats = Array


def as_rows(flat: Floats) -> Floats:
    """The same numbers, as a matrix that is `LANES` wide."""
    return numpy.asarray(flat).reshape(-1, LANES)


def copy_row(rows: Floats, source: int, work: Floats, target: int) -> None:
    work[target] = rows[source]


def add_relu(rows: Floats, source: int, work: Floats, target: int) -> None:
    """Add the positive numbers of one row to another."""
    work[target] += rows[source] * (rows[source] > 0)


def add_tile(net: Floats, start: int, work: Floats, source: int, target: int) -> None:
    """Add one row of `work`, times the square tile that begins at a row of `net`, to another."""
    products = net[start : start + LANES] * work[source, :, None]
    products[0] += work[target]
    products.sum(axis=0, out=work[target])
