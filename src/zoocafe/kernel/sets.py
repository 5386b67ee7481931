"""Small sets and short rows, each packed into one int.

A set holds numbers from 0 to 62: cards, seats or species. `|` is union and `&` is intersection.
A row holds up to eight numbers from 0 to 126, in order: a zoo's columns, or the picks of a move.
"""

from zoocafe.kernel.jit import inlined
from zoocafe.kernel.primitives import (
    ROW_ITEM_BITS,
    ROW_ITEM_MASK,
    count,
    items,
    lowest,
    members,
    nth,
    quotient,
    width,
)

__all__ = [
    "EMPTY",
    "MAX_ROW",
    "NONE",
    "append",
    "below",
    "count",
    "has",
    "head",
    "item",
    "items",
    "length",
    "lowest",
    "members",
    "nth",
    "only",
    "remove",
    "shifted",
    "without",
]

EMPTY = 0
"""The empty set, and the empty row."""
NONE = -1
"""No card, seat or species."""
MAX_ROW = 64 // ROW_ITEM_BITS


@inlined
def only(member: int) -> int:
    return 1 << member


@inlined
def below(limit: int) -> int:
    """The set from 0 to `limit` - 1."""
    return (1 << limit) - 1


@inlined
def shifted(group: int, places: int) -> int:
    """The set with `places` added to each member."""
    return group << places


@inlined
def has(group: int, member: int) -> bool:
    return group >> member & 1 != 0


@inlined
def without(group: int, others: int) -> int:
    return group & ~others


@inlined
def length(row: int) -> int:
    return quotient(width(row) + ROW_ITEM_BITS - 1, ROW_ITEM_BITS)


@inlined
def item(row: int, index: int) -> int:
    """A row's item, or NONE past its end."""
    return (row >> ROW_ITEM_BITS * index & ROW_ITEM_MASK) - 1


@inlined
def head(row: int) -> int:
    return item(row, 0)


@inlined
def append(row: int, new: int) -> int:
    return row | (new + 1) << ROW_ITEM_BITS * length(row)


@inlined
def remove(row: int, index: int) -> int:
    """The row without the item at `index`."""
    left = below(ROW_ITEM_BITS * index)
    return row & left | row >> ROW_ITEM_BITS & ~left
