"""NumPy's scalars, taken wherever Python's are."""

from collections.abc import Mapping
from typing import Any

import numpy as np

_DEEPEST = 4  # A record, its options, their skills and one skill.


def plain(value: Any, depth: int = _DEEPEST) -> Any:
    """A value, or a mapping of values, with Python's scalars in place of NumPy's."""
    if isinstance(value, np.generic | np.ndarray) and value.ndim == 0:
        return value.item()
    if isinstance(value, Mapping) and depth:
        return {key: plain(inner, depth - 1) for key, inner in value.items()}
    return value
