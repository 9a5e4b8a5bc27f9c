"""The unmarked steps before `slink` and `nn_chain`."""

from collections.abc import Callable, Iterator
from functools import partial
from math import inf
from random import Random
from typing import Any

import numpy as np

from dendrograder.exercises import Mistake, Step
from dendrolab.checking.findings import Slip
from dendrolab.judges import steps as judges
from dendrolab.judges.meters import ClusterDistances
from dendrolab.judges.values import Array

from .. import step_inputs
from ..step_inputs import SIZES, Cluster, Merge
from . import hints

Pointers = tuple[list[int], list[float]]
RULER = (0, 1, 4, 13, 28, 33, 47, 54, 64, 70, 72)  # no two pairs are equally far apart

ROUTE_LOST = Slip(
    "route_lost",
    "a height is too high: a shorter route to a later point is lost",
    "a point keeps one of its two links. What happens to the offer of its old target, and when?",
)
ROUTE_TOO_SHORT = Slip(
    "route_too_short",
    "a height is too low: a route is taken to be shorter than its longest link",
    "which of a point's two links is passed on? Has either been overwritten by then?",
)


def first_sweep(
    pointer: list[int],
    height: list[float],
    offers: Array,
    passed_on: Callable[[float, float], float] = max,
) -> Pointers:
    new = len(pointer)
    pointer, height, best = [*pointer, new], [*height, inf], offers.tolist()
    for j in range(new):
        best[pointer[j]] = min(best[pointer[j]], passed_on(height[j], best[j]))
        if best[j] < height[j]:
            pointer[j], height[j] = new, best[j]
    return pointer, height


def second_sweep(pointer: list[int], height: list[float]) -> list[int]:
    last = len(pointer) - 1
    return [last if height[to] <= height[j] else to for j, to in enumerate(pointer)]


def grow_chain(
    chain: list[Cluster], clusters: list[Cluster], distances: ClusterDistances
) -> tuple[list[Cluster], float]:
    others = [C for C in clusters if chain[-1] != C]
    height, nearest = min(zip(distances(chain[-1], others).tolist(), others, strict=True))
    if nearest in chain[-2:]:
        return chain, height
    return grow_chain([*chain, nearest], clusters, distances)


def sorted_tree(n: int, merges: list[Merge]) -> Array:
    return step_inputs.as_tree(n, sorted(merges, key=lambda merge: merge[2]))


def _arrivals(rng: Random) -> Iterator[tuple[list[int], list[float], Array]]:
    """The pointers of all the points but one, and the offers of that one."""
    yield [2, 3, 3, 3], [6.0, 3.0, 14.0, inf], np.array([10.0, 10.0, 4.0, 13.0])
    for n in SIZES:
        D = step_inputs.table(rng, n)
        pointer, height = [0], [inf]
        for new in range(1, n - 1):
            pointer, height = first_sweep(pointer, height, D[new, :new])
            pointer = second_sweep(pointer, height)
        yield pointer, height, D[-1, :-1]


def _chains(rng: Random) -> Iterator[tuple[Any, ...]]:
    for count in SIZES:
        X = np.array(rng.sample(RULER, count + 1), dtype=float)[:, None]
        clusters = step_inputs.clusters(rng, count + 1, count)
        distances = ClusterDistances(X, "complete")
        runs = (grow_chain([start], clusters, distances)[0] for start in clusters)
        longest = max(runs, key=len)
        yield longest[: rng.randint(1, 2)], clusters, distances


def _unsorted_merges(rng: Random) -> Iterator[tuple[Any, ...]]:
    for n in SIZES:  # by size, so that a cluster is still made before it is used
        yield n, sorted(step_inputs.merges(rng, n), key=lambda m: (len(m[0] + m[1]), -m[2]))


SLINK_STEPS = [
    Step(
        "first_sweep",
        first_sweep,
        _arrivals(Random(0)),
        judge=judges.pointers_and_heights,
        mistakes=[
            Mistake(ROUTE_LOST, partial(first_sweep, passed_on=lambda _old, _new: inf)),
            Mistake(ROUTE_TOO_SHORT, partial(first_sweep, passed_on=min)),
        ],
        hints=hints.FIRST_SWEEP,
    ),
    Step(
        "second_sweep",
        second_sweep,
        (first_sweep(*arrival) for arrival in _arrivals(Random(0))),
        hints=hints.SECOND_SWEEP,
    ),
]
NN_CHAIN_STEPS = [
    Step(
        "grow_chain",
        grow_chain,
        _chains(Random(0)),
        judge=judges.grown_chain,
        size=lambda _chain, _clusters, distances: len(distances.X),
        hints=hints.GROW_CHAIN,
    ),
    Step(
        "sorted_tree",
        sorted_tree,
        _unsorted_merges(Random(0)),
        judge=judges.same_tree,
        size=lambda n, _merges: n,
        hints=hints.SORTED_TREE,
    ),
]
