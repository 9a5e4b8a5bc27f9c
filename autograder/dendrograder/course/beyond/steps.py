"""The unmarked steps before `diana`."""

from collections.abc import Iterator
from random import Random
from typing import Any

import numpy as np

from dendrograder.exercises import Mistake, Step
from dendrolab.checking.findings import Slip
from dendrolab.judges import steps as judges
from dendrolab.judges.values import Array

from .. import step_inputs
from ..step_inputs import SIZES, Cluster, Merge
from . import hints

COUNTS_ITSELF = Slip(
    "counts_itself",
    "a point counts as one of the other remaining points",
    "if three points remain, how many distances go into the mean for one of them?",
)
ZEROS_SKIPPED = Slip(
    "zeros_skipped",
    "a distance of 0 between two different points is left out",
    "two points can be at the same place. How can you tell a point from the others, if not by 0?",
)
NUMBERS = np.array([1.0, 6.0, 7.0, 16.0, 18.0])  # of the worked example
LESSON = np.abs(NUMBERS[:, None] - NUMBERS)
# After the seed, 0, has left, the gain of 1 is exactly 0.
NO_GAIN = np.array([[0, 4, 9, 9], [4, 0, 3, 5], [9, 3, 0, 1], [9, 5, 1, 0]], dtype=float)


def splinter_gains(D: Array, rest: Cluster, splinter: Cluster) -> list[float]:
    return [D[p, rest].sum() / (len(rest) - 1) - D[p, splinter].mean() for p in rest]


def counts_itself(D: Array, rest: Cluster, splinter: Cluster) -> list[float]:
    return [D[p, rest].mean() - D[p, splinter].mean() for p in rest]


def skips_zeros(D: Array, rest: Cluster, splinter: Cluster) -> list[float]:
    return [D[p, rest].sum() / np.count_nonzero(D[p, rest]) - D[p, splinter].mean() for p in rest]


def split_cluster(D: Array, cluster: Cluster) -> tuple[Cluster, Cluster]:
    splinter = [max(cluster, key=lambda p: D[p, cluster].sum())]
    while len(rest := [p for p in cluster if p not in splinter]) > 1:
        gain, point = max(zip(splinter_gains(D, rest, splinter), rest, strict=True))
        if gain <= 0:
            break
        splinter.append(point)
    return splinter, rest


def tree_of_splits(n: int, splits: list[Merge]) -> Array:
    return step_inputs.as_tree(n, splits[::-1])


def _half_made_splits(rng: Random) -> Iterator[tuple[Any, ...]]:
    yield LESSON, [1, 2, 3, 4], [0]
    for n in SIZES[1:]:
        order, left = rng.sample(range(n), n), rng.randint(2, n - 1)
        yield step_inputs.table(rng, n), order[:left], order[left : left + 2]
    repeated = np.array([1.0, 1.0, 4.0, 9.0, 9.0])
    D = np.abs(repeated[:, None] - repeated)
    yield D[:4, :4], [0, 1, 2], [3]
    yield D, [0, 2, 3], [1, 4]
    yield D, [2, 3, 4], [0, 1]


def _clusters(rng: Random) -> Iterator[tuple[Any, ...]]:
    yield LESSON, [0, 1, 2, 3, 4]
    yield NO_GAIN, [0, 1, 2, 3]
    for size in SIZES:
        # The decimals leave no two sums of distances equal, so there is one right split.
        D = step_inputs.table(rng, size + 1) + step_inputs.table(rng, size + 1) / 100
        yield D.round(2), rng.sample(range(size + 1), size)


def _splits(rng: Random) -> Iterator[tuple[Any, ...]]:
    for n in SIZES:  # the division makes some heights equal
        yield n, [(A, B, height // 4) for A, B, height in reversed(step_inputs.merges(rng, n))]


DIANA_STEPS = [
    Step(
        "splinter_gains",
        splinter_gains,
        _half_made_splits(Random(0)),
        mistakes=[Mistake(COUNTS_ITSELF, counts_itself), Mistake(ZEROS_SKIPPED, skips_zeros)],
        hints=hints.SPLINTER_GAINS,
    ),
    Step(
        "split_cluster",
        split_cluster,
        _clusters(Random(0)),
        judge=judges.two_halves,
        hints=hints.SPLIT_CLUSTER,
    ),
    Step(
        "tree_of_splits",
        tree_of_splits,
        _splits(Random(0)),
        judge=judges.same_tree,
        size=lambda n, _splits: n,
        hints=hints.TREE_OF_SPLITS,
    ),
]
