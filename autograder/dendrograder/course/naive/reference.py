"""02_naive: the O(n³) loop."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np

from dendrolab.judges.values import Array

Cluster = Sequence[int]


def pairwise_distances(X: Any) -> Array:
    X = np.asarray(X, dtype=float)
    return np.asarray(np.linalg.norm(X[:, None] - X[None, :], axis=-1))


def cluster_distance(D: Any, A: Cluster, B: Cluster, method: str) -> float:
    between = [float(D[a][b]) for a in A for b in B]
    return {
        "single": min(between),
        "complete": max(between),
        "average": sum(between) / len(between),
    }[method]


def closest_pair(D: Any, clusters: Sequence[Cluster], method: str) -> tuple[int, int, float]:
    pairs = combinations(range(len(clusters)), 2)
    height, i, j = min(
        (cluster_distance(D, clusters[i], clusters[j], method), i, j) for i, j in pairs
    )
    return i, j, height


def naive_linkage(X: Any, method: str) -> Array:
    D = pairwise_distances(X).tolist()
    clusters = {i: [i] for i in range(len(D))}
    Z = []
    for new in range(len(D), 2 * len(D) - 1):
        ids = list(clusters)
        i, j, height = closest_pair(D, list(clusters.values()), method)
        clusters[new] = clusters.pop(ids[i]) + clusters.pop(ids[j])
        Z.append([ids[i], ids[j], height, len(clusters[new])])
    return np.array(Z)


def pairs_compared(n: int) -> int:
    return sum(k * (k - 1) // 2 for k in range(2, n + 1))
