"""Properties of a linkage matrix that several notebooks assert. Each allows for rounding."""

from typing import Any

import numpy as np

from dendrolab.judges import values
from dendrolab.judges.values import Array


def heights(Z: Any) -> Array:
    return np.asarray(Z, dtype=float)[:, 2]


def never_go_down(heights: Array, X: Array) -> bool:
    return bool((np.diff(heights) >= -2 * values.tolerance(X, heights)).all())


def agree(got: Any, expected: Any, X: Array) -> bool:
    """Whether two sets of distances among the points X are the same."""
    return bool((np.abs(np.subtract(got, expected)) <= 4 * values.tolerance(X, expected)).all())
