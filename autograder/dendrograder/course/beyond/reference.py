"""08_beyond: other metrics, a divisive tree, and Ward's method on a graph."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np

from dendrolab.judges.values import Array

Cluster = tuple[int, ...]


def metric_distances(X: Any, metric: str) -> Array:
    X = np.asarray(X, dtype=float)
    if metric == "manhattan":
        return np.asarray(np.abs(X[:, None] - X).sum(axis=-1))
    if metric == "correlation":
        X = X - X.mean(axis=1, keepdims=True)
    directions = X / np.linalg.norm(X, axis=1, keepdims=True)
    return np.asarray(1 - directions @ directions.T)


def diameter(D: Array, cluster: Cluster) -> float:
    return float(D[np.ix_(cluster, cluster)].max())


def split(D: Array, cluster: Cluster) -> tuple[Cluster, Cluster]:
    """The splinter group, and the points that remain."""
    rest = list(cluster)
    splinter = [rest.pop(D[np.ix_(rest, rest)].sum(axis=1).argmax())]
    while len(rest) > 1:
        to_rest = D[np.ix_(rest, rest)].sum(axis=1) / (len(rest) - 1)
        gains = to_rest - D[np.ix_(rest, splinter)].mean(axis=1)
        if gains.max() <= 0:
            break
        splinter.append(rest.pop(gains.argmax()))
    return tuple(splinter), tuple(rest)


def diana(D: Any, split: Callable[[Array, Cluster], tuple[Cluster, Cluster]] = split) -> Array:
    D, n = np.asarray(D, dtype=float), len(D)
    waiting, splits = [tuple(range(n))], []
    while waiting:
        cluster = waiting.pop()
        A, B = split(D, cluster)
        splits.append((diameter(D, cluster), len(cluster), cluster, A, B))
        waiting += [half for half in (A, B) if len(half) > 1]
    ids: dict[Cluster, int] = {(i,): i for i in range(n)}
    Z = []
    # Among equal heights, the smaller size puts each half before its whole.
    for height, size, cluster, A, B in sorted(splits):
        Z.append([ids[A], ids[B], height, size])
        ids[cluster] = len(ids)
    return np.array(Z)


def ward_height(A: Array, B: Array) -> float:
    weight = len(A) * len(B) / (len(A) + len(B))
    return float(np.sqrt(2 * weight) * np.linalg.norm(A.mean(axis=0) - B.mean(axis=0)))


def constrained_ward(X: Any, pairs: Sequence[Sequence[int]]) -> Array:
    X, n = np.asarray(X, dtype=float), len(X)
    members, owner = [[i] for i in range(n)], list(range(n))

    @cache
    def height(a: int, b: int) -> float:
        return ward_height(X[members[a]], X[members[b]])

    Z = []
    for new in range(n, 2 * n - 1):
        touching = {(owner[i], owner[j]) for i, j in pairs if owner[i] != owner[j]}
        lowest, a, b = min((height(a, b), a, b) for a, b in touching)
        members.append(members[a] + members[b])
        owner = [new if cluster in (a, b) else cluster for cluster in owner]
        Z.append([a, b, lowest, len(members[new])])
    return np.array(Z)
