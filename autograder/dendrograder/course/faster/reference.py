"""07_faster: SLINK, the nearest-neighbour chain, and BIRCH's one pass."""

from collections.abc import Callable, Sequence
from math import inf
from typing import Any

import numpy as np

from dendrolab.judges.birch import Feature
from dendrolab.judges.meters import Cluster
from dendrolab.judges.values import Array

Merge = tuple[float, Cluster, Cluster]


def slink(n: int, row: Callable[[int], Array]) -> tuple[list[int], list[float]]:
    points = list(range(n))  # made once: counting afresh is slow while memory is traced
    pointer, height = points.copy(), [inf] * n
    for new in points[1:]:
        offer = row(new).tolist()
        for j in points[:new]:
            target, longer = pointer[j], offer[j]
            if longer < height[j]:
                pointer[j], height[j], longer = new, longer, height[j]
            if longer < offer[target]:
                offer[target] = longer
        for j in points[:new]:
            if height[pointer[j]] <= height[j]:
                pointer[j] = new
    return pointer, height


def nn_chain(n: int, distances: Callable[[Cluster, Sequence[Cluster]], Array]) -> Array:
    clusters: list[Cluster] = [(i,) for i in range(n)]
    chain: list[Cluster] = []
    merges = []
    while len(clusters) > 1:
        chain = chain or [clusters[0]]
        tip, previous = chain[-1], chain[-2:-1]
        others = previous + [C for C in clusters if C not in chain[-2:]]  # previous wins a tie
        found = distances(tip, others)
        nearest = others[found.argmin()]
        if nearest in previous:
            merges.append((found.min(), nearest, tip))
            clusters, chain = [*others[1:], nearest + tip], chain[:-2]
        else:
            chain.append(nearest)
    return numbered(n, sorted(merges, key=lambda merge: merge[0]))


def numbered(n: int, merges: Sequence[Merge]) -> Array:
    """The Z with these merges as its rows."""
    made = [(i,) for i in range(n)] + [A + B for _, A, B in merges]
    return np.array([[made.index(A), made.index(B), h, len(A + B)] for h, A, B in merges])


def clustering_feature(X: Any) -> Feature:
    X = np.asarray(X, dtype=float)
    return len(X), X.sum(axis=0), float((X**2).sum())


def feature_radius(feature: Feature) -> float:
    count, linear_sum, square_sum = feature
    centroid = np.asarray(linear_sum) / count
    return float(np.sqrt(max(square_sum / count - np.sum(centroid**2), 0)))


def birch_leaves(X: Any, threshold: float) -> list[int]:
    leaves: dict[int, Feature] = {}
    labels = []
    for point in np.asarray(X, dtype=float):
        label, feature = len(leaves), clustering_feature([point])
        if leaves:
            centroids = np.array([total / count for count, total, _ in leaves.values()])
            nearest = int(np.linalg.norm(centroids - point, axis=1).argmin())
            count, total, squares = leaves[nearest]
            grown = count + 1, total + point, squares + feature[2]
            if feature_radius(grown) <= threshold:
                label, feature = nearest, grown
        leaves[label] = feature
        labels.append(label)
    return labels
