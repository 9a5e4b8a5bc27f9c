"""Small random trees and distance tables for the kinds to ask about.

A point is one character, and a cluster is a string of them: "ACD". Nothing here clusters data by
itself, because this package ships to students. SciPy does that, where the grader can see it.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from scipy.cluster.hierarchy import linkage

from dendrolab.questions.records import Table, show

Distances = Mapping[str, int]  # by pair of points, in both orders: "AB" and "BA"


class NamedMerge(NamedTuple):
    left: str
    right: str
    height: float

    @property
    def members(self) -> str:
        return self.left + self.right


def braces(cluster: str) -> str:
    """A cluster as it is printed: {A, C}."""
    return "{" + ", ".join(sorted(cluster)) + "}"


def listed(values: Sequence[float]) -> str:
    return ", ".join(map(show, values))


def random_tree(rng: Random, names: str) -> list[NamedMerge]:
    """Merges at different whole heights. The last one's members are the leaves, left to right."""
    clusters, merges = list(names), []
    for height in sorted(rng.sample(range(1, 15), len(names) - 1)):
        rng.shuffle(clusters)
        merges.append(NamedMerge(clusters.pop(), clusters.pop(), height))
        clusters.append(merges[-1].members)
    return merges


def path_up(merges: Sequence[NamedMerge], point: str) -> list[NamedMerge]:
    """The merges that a point takes part in, lowest first."""
    return [merge for merge in merges if point in merge.members]


def random_points(rng: Random, names: str, size: int, dimensions: int) -> dict[str, list[int]]:
    return {name: rng.choices(range(size + 1), k=dimensions) for name in names}


def grid_distances(points: Mapping[str, Sequence[int]], power: int = 1) -> Distances:
    """Manhattan distances, or with `power=2` squared straight-line distances."""
    distances = {}
    for a, b in combinations(points, 2):
        steps = [abs(p - q) ** power for p, q in zip(points[a], points[b], strict=True)]
        distances[a + b] = distances[b + a] = sum(steps)
    return distances


def random_distances(rng: Random, names: str) -> Distances:
    """Whole distances above 0. They come from hidden points, so the triangle inequality holds."""
    while True:
        distances = grid_distances(random_points(rng, names, size=8, dimensions=3))
        if all(distances.values()):
            return distances


def distance_table(distances: Distances, names: str) -> Table:
    rows = [[a, *(str(distances.get(a + b, 0)) for b in names)] for a in names]
    return Table([["", *names], *rows])


def between(distances: Distances, first: str, second: str) -> list[int]:
    return [distances[a + b] for a in first for b in second]


def scipy_merges(distances: Distances, names: str, method: str) -> list[NamedMerge]:
    clusters, merges = list(names), []
    condensed = [float(distances[a + b]) for a, b in combinations(names, 2)]
    for a, b, height, _ in linkage(condensed, method).tolist():
        merges.append(NamedMerge(clusters[int(a)], clusters[int(b)], height))
        clusters.append(merges[-1].members)
    return merges
