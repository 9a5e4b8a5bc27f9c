"""03_lance_williams: one recurrence for many linkages."""

from collections.abc import Callable, Sequence
from itertools import combinations, pairwise
from typing import Any

import numpy as np

from dendrolab.judges.values import Array

Coefficients = tuple[float, float, float, float]


def lw_coefficients(method: str, n_a: int, n_b: int, n_c: int) -> Coefficients:
    a, b = n_a / (n_a + n_b), n_b / (n_a + n_b)
    return {
        "single": (0.5, 0.5, 0.0, -0.5),
        "complete": (0.5, 0.5, 0.0, 0.5),
        "average": (a, b, 0.0, 0.0),
        "weighted": (0.5, 0.5, 0.0, 0.0),
        "centroid": (a, b, -a * b, 0.0),
        "median": (0.5, 0.5, -0.25, 0.0),
    }[method]


def lw_update(d_ac: float, d_bc: float, d_ab: float, coefficients: Sequence[float]) -> float:
    alpha_a, alpha_b, beta, gamma = coefficients
    return alpha_a * d_ac + alpha_b * d_bc + beta * d_ab + gamma * abs(d_ac - d_bc)


def lw_linkage(D: Any, rule: Callable[[int, int, int], Sequence[float]]) -> Array:
    n = len(D)
    d = np.pad(np.asarray(D, dtype=float), (0, n - 1)).tolist()  # a row for every cluster id
    sizes = dict.fromkeys(range(n), 1)  # of the clusters that are left
    Z = []
    for new in range(n, 2 * n - 1):
        height, a, b = min((d[a][b], a, b) for a, b in combinations(sizes, 2))
        n_a, n_b = sizes.pop(a), sizes.pop(b)
        for c, n_c in sizes.items():
            d[new][c] = d[c][new] = lw_update(d[a][c], d[b][c], height, rule(n_a, n_b, n_c))
        sizes[new] = n_a + n_b
        Z.append([a, b, height, sizes[new]])
    return np.array(Z)


def is_monotone(Z: Any) -> bool:
    return all(before[2] <= after[2] for before, after in pairwise(Z))


inversion_points = [[0, 0], [10, 0], [5, 9]]
