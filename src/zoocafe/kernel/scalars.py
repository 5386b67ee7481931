"""NumPy's scalars, taken wherever Python's are."""

from collections.abc import Mapping
from typing import Any

_DEEPEST = 4  # A record, its options, their skills and one skill.


def plain(value: Any, depth: int = _DEEPEST) -> Any:
    """A value, or a mapping of values, with Python's scalars in place of NumPy's."""
    if getattr(value, "ndim", None) == 0 and hasattr(value, "item"):
        return value.item()
    if isinstance(value, Mapping) and depth:
        return {key: plain(inner, depth - 1) for key, inner in value.items()}
    return value
