"""The few operations that compile to one machine instruction, each with its meaning in Python."""

from collections.abc import Iterator

ROW_ITEM_BITS = 8
ROW_ITEM_MASK = (1 << ROW_ITEM_BITS) - 1


def count(bits: int) -> int:
    """How many members a set has."""
    return int(bits).bit_count()


def lowest(bits: int) -> int:
    """The lowest member of a set that is not empty."""
    return int(bits & -bits).bit_length() - 1


def width(bits: int) -> int:
    """How many bits a number needs."""
    return int(bits).bit_length()


def nth(bits: int, index: int) -> int:
    """A set's member by rank, counting from 0."""
    for _ in range(index):
        bits &= bits - 1
    return lowest(bits)


def multiply_add(a: int, b: int, c: int) -> int:
    """a × b + c, wrapped to a signed 64-bit number."""
    return (int(a) * int(b) + int(c) + 2**63) % 2**64 - 2**63


def shift_down(bits: int, places: int) -> int:
    """A right shift that brings in zeros."""
    return int(bits) % 2**64 >> places


def quotient(a: int, b: int) -> int:
    """a // b, where neither is negative. Numba's own `//` tests their signs."""
    return a // b


def remainder(a: int, b: int) -> int:
    return a % b


def unsigned(index: int) -> int:
    """An index that is not negative, which Numba then need not test for counting from the end."""
    return index


def members(bits: int) -> Iterator[int]:
    """A set's members, lowest first."""
    while bits:
        yield lowest(bits)
        bits &= bits - 1


def items(row: int) -> Iterator[int]:
    """A row's items, left to right."""
    while row:
        yield (row & ROW_ITEM_MASK) - 1
        row >>= ROW_ITEM_BITS
