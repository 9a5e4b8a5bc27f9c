"""Right and wrong answers to nn_chain."""

from itertools import combinations
from typing import Any

import numpy as np

from dendrograder.exercises import Mistake
from dendrolab.checking import slips as general
from dendrolab.judges import chains, meters, trees

from .. import strategies
from ..mst.graph_answers import Function
from .reference import nn_chain, numbered


def in_order(n: int, merges: Any) -> Any:
    return numbered(n, sorted(merges, key=lambda merge: merge[0]))


def chaining(quirk: str = "", start: int = 0, finish: Function = in_order) -> Function:
    def answer(n: int, distances: Function) -> Any:
        clusters: list[Any] = [(i,) for i in range(n)]
        chain: list[Any] = []
        merges: list[Any] = []
        while len(merges) < n - 1:
            chain = chain or [clusters[start % len(clusters)]]
            tip = chain[-1]
            left_out = {"skips the chain": [*chain[:-2], tip], "measures itself": []}
            others = [C for C in clusters if C not in left_out.get(quirk, [tip])]
            if quirk == "one at a time":
                found = [distances(tip, [C])[0] for C in others]
            else:
                found = distances(tip, others)
            height, nearest = min((d, C) for d, C in zip(found, others, strict=True) if tip != C)
            if chain[-2:-1] != [nearest] and quirk != "hasty":
                chain.append(nearest)
                continue
            if quirk == "asks for the height":
                height = distances(tip, [nearest])[0]
            merges.append((height, nearest, tip))
            gone = [tip] if quirk == "half stays" else [tip, nearest]
            clusters = [C for C in clusters if C not in gone] + [nearest + tip]
            chain = [] if quirk == "restarts" else chain[: -1 if quirk == "pops one" else -2]
        return finish(n, merges)

    return answer


def recursive(n: int, distances: Function) -> Any:
    """With sets, and without measuring again the step that led to the tip."""
    clusters, merges = {frozenset([i]) for i in range(n)}, []

    def settle(tip: Any, previous: Any, step: float) -> bool:
        """Go on from `tip`. Return whether it merged with `previous`."""
        while True:
            others = sorted(clusters - {tip, previous}, key=min)
            found = distances(A=tip, others=others)
            if not others or step <= found.min():
                clusters.symmetric_difference_update({tip, previous, tip | previous})
                merges.append((step, tip, previous))
                return True
            if settle(others[found.argmin()], tip, found.min()):
                return False

    while len(clusters) > 1:
        settle(max(clusters, key=len), None, np.inf)
    ids = {frozenset([i]): i for i in range(n)}
    for height, A, B in sorted(merges, key=lambda merge: merge[0]):
        ids[A | B] = len(ids)
        yield ids[A], ids[B], height, len(A | B)


def cubic(cached: bool, triangle: bool = False) -> Function:
    def answer(n: int, distances: Function) -> Any:
        clusters: list[Any] = [(i,) for i in range(n)]
        known: dict[Any, float] = {}
        merges, fresh = [], clusters
        while len(clusters) > 1:
            for A in fresh if cached else clusters:
                others = (
                    clusters[: clusters.index(A)] if triangle else [C for C in clusters if C != A]
                )
                for B, d in zip(others, distances(A, others), strict=True):
                    known[A, B] = known[B, A] = d
            height, A, B = min((known[A, B], A, B) for A, B in combinations(clusters, 2))
            merges.append((height, A, B))
            clusters, fresh = [C for C in clusters if C not in (A, B)] + [A + B], [A + B]
        return numbered(n, merges)

    return answer


def by_rounded_heights(digits: int) -> Function:
    return lambda n, merges: numbered(n, sorted(merges, key=lambda merge: round(merge[0], digits)))


def sorted_afterwards(n: int, merges: Any) -> Any:
    return sorted(numbered(n, merges).tolist(), key=lambda row: row[2])


def by_first_points(n: int, merges: Any) -> Any:
    return [[min(A), min(B), height, len(A + B)] for height, A, B in sorted(merges)]


def by_scipy(n: int, distances: Function) -> Any:
    from scipy.cluster.hierarchy import linkage

    rows = [distances([i], [[j] for j in range(i + 1, n)]) for i in range(n - 1)]
    return linkage(np.concatenate(rows), "average")


def _given(change: Function) -> Function:
    return lambda n, distances: nn_chain(n, lambda A, others: change(distances(A, others)))


RIGHT = [
    chaining(start=-1),
    chaining(start=7, finish=by_rounded_heights(12)),
    chaining("skips the chain"),
    chaining("measures itself"),
    recursive,
]
WRONG = [
    *[Mistake(chains.RESTARTS, chaining("restarts", start)) for start in (0, 1, -1)],
    Mistake(chains.SEVERAL_CALLS, chaining("one at a time")),
    Mistake(chains.SEVERAL_CALLS, chaining("asks for the height")),
    Mistake(chains.NOT_A_CHAIN, cubic(cached=True)),
    Mistake(chains.NOT_A_CHAIN, cubic(cached=True, triangle=True)),
    Mistake(chains.NOT_A_CHAIN, cubic(cached=False)),
    Mistake(chains.NOT_MUTUAL, chaining("hasty", finish=numbered)),
    Mistake(chains.MERGED_STILL_USED, chaining("pops one")),
    Mistake(chains.MERGED_STILL_USED, chaining("half stays", finish=numbered)),
    Mistake(chains.UNSORTED, chaining(finish=numbered)),
    Mistake(chains.UNSORTED, chaining(finish=by_rounded_heights(9))),
    Mistake(chains.IDS_OUT_OF_STEP, chaining(finish=sorted_afterwards)),
    Mistake(trees.ID_REUSED, chaining(finish=by_first_points)),
    Mistake(trees.MERGE_COUNT, lambda n, distances: nn_chain(n, distances)[:-1]),
    Mistake(trees.WRONG_SIZES, lambda n, distances: nn_chain(n, distances) - [0, 0, 0, 1]),
    Mistake(meters.NOT_A_CLUSTER, lambda n, distances: distances(0, range(1, n))),
    Mistake(general.ROUNDED, _given(lambda found: found.round(3))),
    Mistake(strategies.LARGE_SCALE, _given(lambda found: found.clip(max=1e6))),
    Mistake(general.LIBRARY_CALL, by_scipy),
]
