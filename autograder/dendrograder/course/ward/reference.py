"""04_ward: merging by the least increase in the sum of squares."""

from typing import Any

import numpy as np

from dendrolab.judges.values import Array

from ..lance_williams.reference import Coefficients, lw_linkage
from ..naive.reference import pairwise_distances


def sum_of_squares(X: Any) -> float:
    return float(np.sum(np.square(X - np.mean(X, axis=0))))


def merge_cost(A: Any, B: Any) -> float:
    gap = np.mean(A, axis=0) - np.mean(B, axis=0)
    return float(len(A) * len(B) / (len(A) + len(B)) * np.sum(gap**2))


line_ward_heights = [1, 1, 50**0.5]


def ward_coefficients(n_a: int, n_b: int, n_c: int) -> Coefficients:
    total = n_a + n_b + n_c
    return (n_a + n_c) / total, (n_b + n_c) / total, -n_c / total, 0.0


def ward_linkage(X: Any) -> Array:
    Z = lw_linkage(pairwise_distances(X) ** 2, ward_coefficients)
    Z[:, 2] **= 0.5
    return Z
