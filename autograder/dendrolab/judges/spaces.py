"""What a linkage says about any clusters of some points: the yardstick for replaying merges."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from dendrolab.judges.values import Array, show, tolerance

Clusters = Sequence[Sequence[int]]


@dataclass(frozen=True)
class Space:
    names: list[str]  # what to call each point in a sentence or a picture
    tolerance: float
    # The distance between every two of these clusters, which may overlap.
    table: Callable[[Clusters], Array]
    # Completes "..., but {phrase} is 7.667" for two clusters.
    phrase: Callable[[Sequence[int], Sequence[int]], str]

    def name(self, cluster: Sequence[int]) -> str:
        members = [self.names[i] for i in sorted(cluster)]
        return "{" + ", ".join(members if len(members) < 9 else [*members[:7], "…"]) + "}"


def of_points(X: Any, method: str) -> Space:
    """Points under single, complete, average, centroid or ward linkage."""
    points = np.asarray(X, dtype=float).reshape(len(X), -1)
    if method not in ("centroid", "ward"):
        space = of_distances(_gaps(points), method)
        return Space(names_of(points), _tolerance(points), space.table, space.phrase)

    def table(clusters: Clusters) -> Array:
        weights = _weights(clusters, len(points))
        gaps = _gaps(weights @ points)
        if method == "centroid":
            return gaps
        share = weights.max(axis=1)
        return np.asarray(gaps / np.sqrt(np.add.outer(share, share) / 2))

    words = "their Ward distance" if method == "ward" else "the distance between their centroids"
    return Space(names_of(points), _tolerance(points), table, lambda a, b: words)


def of_distances(D: Any, method: str) -> Space:
    """A distance matrix under single, complete or average linkage."""
    gaps = np.asarray(D, dtype=float)

    def table(clusters: Clusters) -> Array:
        if method == "average":
            weights = _weights(clusters, len(gaps))
            return np.asarray(weights @ gaps @ weights.T)
        fold = {"single": np.minimum, "complete": np.maximum}[method].reduceat
        order = [i for cluster in clusters for i in cluster]
        starts = np.cumsum([0, *map(len, clusters[:-1])])
        return np.asarray(fold(fold(gaps[order], starts)[:, order], starts, axis=1))

    def phrase(a: Sequence[int], b: Sequence[int]) -> str:
        word = {"single": "smallest", "complete": "largest", "average": "mean"}[method]
        count = len(a) * len(b)
        return "their distance" if count == 1 else f"the {word} of their {count} distances"

    return Space([str(i) for i in range(len(gaps))], tolerance(gaps), table, phrase)


def names_of(points: Array) -> list[str]:
    """Numbers on a line go by their values, and points in more dimensions by their coordinates."""
    if len(points) > 8 or points.shape[1] > 3:
        return [f"#{i}" for i in range(len(points))]
    names = [", ".join(show(x) for x in point) for point in points.tolist()]
    return names if points.shape[1] == 1 else [f"({name})" for name in names]


def _tolerance(points: Array) -> float:
    return tolerance(points) * float(np.sqrt(points.shape[1]))


def _weights(clusters: Clusters, n: int) -> Array:
    weights = np.zeros((len(clusters), n))
    rows = [row for row, cluster in enumerate(clusters) for _ in cluster]
    shares = np.array([1 / len(cluster) for cluster in clusters])
    weights[rows, [i for cluster in clusters for i in cluster]] = shares[rows]
    return weights


def _gaps(points: Array) -> Array:
    gaps = np.zeros((len(points), len(points)))
    for axis in points.T:
        gaps = np.hypot(gaps, np.subtract.outer(axis, axis))
    return gaps
