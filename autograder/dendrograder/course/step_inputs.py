"""Small inputs for the unmarked steps, in whole numbers that a student can follow by hand."""

from itertools import combinations, pairwise
from random import Random

import numpy as np

from dendrolab.judges.values import Array

Cluster = list[int]
Merge = tuple[Cluster, Cluster, float]
SIZES = (2, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 7)


def table(rng: Random, n: int) -> Array:
    """Distances with no ties."""
    D = np.zeros((n, n))
    D[np.triu_indices(n, 1)] = rng.sample(range(1, 2 * n * n), n * (n - 1) // 2)
    return D + D.T


def clusters(rng: Random, n: int, count: int) -> list[Cluster]:
    """The points 0 to n - 1, shuffled into `count` clusters."""
    order = rng.sample(range(n), n)
    cuts = [0, *sorted(rng.sample(range(1, n), count - 1)), n]
    return [order[start:end] for start, end in pairwise(cuts)]


def two_positions(rng: Random, count: int) -> tuple[int, int]:
    i, j = rng.choice(list(combinations(range(count), 2)))
    return rng.choice([(i, j), (j, i)])


def merges(rng: Random, n: int) -> list[Merge]:
    """A whole tree, lowest merge first. The points of each cluster come in any order."""
    current, found = [[point] for point in range(n)], []
    for height in sorted(rng.sample(range(1, 5 * n), n - 1)):
        A, B = (current.pop(rng.randrange(len(current))) for _ in range(2))
        found.append((A, B, float(height)))
        current.append(rng.sample(A + B, len(A + B)))
    return found


def as_tree(n: int, merges: list[Merge]) -> Array:
    """The linkage matrix whose rows are these merges, in this order."""
    ids = {frozenset([point]): point for point in range(n)}
    ids |= {frozenset(A + B): n + row for row, (A, B, _) in enumerate(merges)}
    return np.array([[ids[frozenset(A)], ids[frozenset(B)], h, len(A + B)] for A, B, h in merges])
