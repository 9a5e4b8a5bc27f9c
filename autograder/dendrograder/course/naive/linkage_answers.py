"""Right and wrong answers to naive_linkage."""

import heapq
import math
from itertools import combinations
from typing import Any

import numpy as np

from dendrograder.exercises import Mistake
from dendrolab.checking import slips as general
from dendrolab.checking.findings import Slip
from dendrolab.judges import trees

from .. import slips, strategies
from . import step_answers as steps
from .reference import closest_pair, cluster_distance, naive_linkage, pairwise_distances
from .step_answers import Function

CENTROIDS = Slip(
    "centroids_for_average",
    "average linkage uses the distance between centroids",
    "is the mean of the distances the same as the distance between the means?",
)


def on_lists(
    distances: Function = pairwise_distances, closest: Function = closest_pair, fault: str = ""
) -> Function:
    """The loop over lists of members."""

    def linkage(X: Any, method: str) -> Any:
        D, n = np.asarray(distances(X)), len(X)
        clusters, ids, Z = [[i] for i in range(n)], list(range(n)), []
        for new in range(n, 2 * n - 1 - (fault == "short")):
            i, j, height = closest(D, clusters, method)
            i, j = sorted((i, j))
            merged = clusters[i] + clusters[j]
            size = {"size 2": 2, "size of half": len(clusters[i])}.get(fault, len(merged))
            Z.append([*((i, j) if fault == "positions" else (ids[i], ids[j])), height, size])
            new_id = {"old id": ids[i], "id + 1": new + 1, "id - n": new - n}.get(fault, new)
            for items, item in ((clusters, merged), (ids, new_id)):
                if fault == "stale":
                    del items[i], items[min(j, len(items) - 1)]
                elif fault == "left active":
                    del items[j]
                else:
                    del items[j], items[i]
                items.insert(i if fault == "old id" else len(items), item)  # type: ignore[arg-type]
        return Z

    return linkage


def on_matrix(fault: str = "") -> Function:
    """The loop that updates one row and one column of the matrix."""

    def linkage(X: Any, method: str) -> Any:
        D, n = pairwise_distances(X), len(X)
        np.fill_diagonal(D, 0 if fault == "diagonal" else np.inf)
        if fault == "zeros masked":
            D[D == 0] = np.inf
        ids, sizes, Z = list(range(n)), [1] * n, []
        for new in range(n, 2 * n - 1):
            i, j = sorted(divmod(int(D.argmin()), n))
            Z.append([ids[i], ids[j], D.min(), sizes[i] + sizes[j]])
            a, b = {"equal": (1, 1), "early": (sizes[i] + sizes[j], sizes[j])}.get(
                fault, (sizes[i], sizes[j])
            )
            rows = {"single": np.minimum(D[i], D[j]), "complete": np.maximum(D[i], D[j])}
            row = (
                D[i].copy()
                if fault == "stale"
                else rows.get(method, (a * D[i] + b * D[j]) / (a + b))
            )
            D[i] = row
            if fault != "row only":
                D[:, i] = row
            D[i, i] = D[j] = D[:, j] = np.inf
            ids[i], sizes[i] = new, sizes[i] + sizes[j]
        return np.array(Z)

    return linkage


def with_heap(X: Any, method: str) -> Any:
    D, n = steps.by_lists(X), len(X)
    members = {i: {i} for i in range(n)}
    heap = sorted((D[a][b], -a, -b) for a, b in combinations(range(n), 2))
    for new in range(n, 2 * n - 1):
        height, a, b = heapq.heappop(heap)
        while -a not in members or -b not in members:
            height, a, b = heapq.heappop(heap)
        merged = members.pop(-a) | members.pop(-b)
        for other, points in members.items():
            gap = cluster_distance(D, list(merged), list(points), method)
            heapq.heappush(heap, (gap, -new, -other))
        members[new] = merged
        yield -a, -b, height, len(merged)


def recursive(X: Any, method: str) -> Any:
    """Slow but honest: every distance is worked out again in every round."""

    def gap(A: Any, B: Any) -> float:
        between = [math.dist(p, q) for p in A for q in B]
        return {"single": min(between), "complete": max(between)}.get(
            method, math.fsum(between) / len(between)
        )

    def merge(clusters: dict[int, Any], new: int) -> list[Any]:
        if len(clusters) == 1:
            return []
        height, a, b = min(
            (gap(clusters[a], clusters[b]), a, b) for a, b in combinations(clusters, 2)
        )
        rest = {id: points for id, points in clusters.items() if id not in (a, b)}
        merged = clusters[a] + clusters[b]
        return [(b, a, height, len(merged)), *merge({**rest, new: merged}, new + 1)]

    return merge({i: [tuple(point)] for i, point in enumerate(X)}, len(X))


def with_pdist(X: Any) -> Any:
    from scipy.spatial.distance import pdist, squareform

    return squareform(pdist(X))


def with_centroids(X: Any, method: str) -> Any:
    def gap(_D: Any, A: Any, B: Any, _method: str) -> float:
        return math.dist(X[A].mean(axis=0), X[B].mean(axis=0))

    return on_lists(closest=steps.search(gap) if method == "average" else closest_pair)(X, method)


def ties_at_once(X: Any, method: str) -> Any:
    Z = naive_linkage(X, method)
    return Z[np.unique(Z[:, 2], return_index=True)[1]]


def by_scipy(X: Any, method: str) -> Any:
    from scipy.cluster import hierarchy

    return getattr(hierarchy, method)(X)


def by_scipy_when_large(X: Any, method: str) -> Any:
    return by_scipy(X, method) if len(X) > 10 else naive_linkage(X, method)


def sorts_its_points(X: Any, method: str) -> Any:
    Z = naive_linkage(X, method)
    X.sort(axis=0)
    return Z


def _changed(change: Function) -> Function:
    return lambda X, method: change(naive_linkage(X, method))


def ids_in_a_byte(Z: Any) -> Any:
    return np.column_stack([Z[:, :2].astype(int).astype(np.int8), Z[:, 2:]])


def _heights(change: Function) -> Function:
    return _changed(lambda Z: np.column_stack([Z[:, :2], change(Z[:, 2]), Z[:, 3]]))


RIGHT = [
    on_matrix(),
    with_heap,
    recursive,
    on_lists(steps.by_dot_products, steps.LAST_OF_TIES),
    on_lists(with_pdist),
]
WRONG = [
    *[Mistake(m.slip, on_lists(closest=steps.search(m.answer))) for m in steps.WRONG_LINKAGES],
    *[Mistake(m.slip, on_lists(closest=m.answer)) for m in steps.WRONG_SEARCHES],
    Mistake(general.SQUARED, on_lists(lambda X: pairwise_distances(X) ** 2)),
    Mistake(slips.MANHATTAN, on_lists(lambda X: np.abs(X[:, None] - X).sum(axis=-1))),
    Mistake(strategies.DIMENSIONS, on_lists(lambda X: pairwise_distances(X[:, :2]))),
    Mistake(strategies.DIMENSIONS, on_lists(lambda X: pairwise_distances(X[:, :1]))),
    Mistake(strategies.DIMENSIONS, on_lists(lambda X: pairwise_distances(X[:, [0, 1]]))),
    Mistake(
        strategies.ZERO_DISTANCE,
        lambda X, m: naive_linkage(X[np.sort(np.unique(X, True, axis=0)[1])], m),
    ),
    Mistake(strategies.ZERO_DISTANCE, on_matrix("zeros masked")),
    Mistake(strategies.MANY_POINTS, _changed(ids_in_a_byte)),
    Mistake(CENTROIDS, with_centroids),
    Mistake(slips.MEAN_OF_MEANS, on_matrix("equal")),
    Mistake(slips.SIZES_EARLY, on_matrix("early")),
    Mistake(slips.ROW_NOT_COLUMN, on_matrix("row only")),
    Mistake(slips.STALE_DISTANCES, on_matrix("stale")),
    Mistake(trees.SELF_MERGE, on_matrix("diagonal")),
    Mistake(slips.STALE_INDICES, on_lists(fault="stale")),
    Mistake(slips.POSITIONS_FOR_IDS, on_lists(fault="positions")),
    Mistake(trees.ID_REUSED, on_lists(fault="left active")),
    Mistake(trees.ID_REUSED, on_lists(fault="old id")),
    Mistake(trees.ID_REUSED, on_lists(fault="id - n")),
    Mistake(slips.IDS_FROM_ONE, on_lists(fault="id + 1")),
    Mistake(slips.IDS_FROM_ONE, _changed(lambda Z: np.add(Z, [1, 1, 0, 0]))),
    Mistake(trees.WRONG_SIZES, on_lists(fault="size 2")),
    Mistake(trees.WRONG_SIZES, on_lists(fault="size of half")),
    Mistake(trees.MERGE_COUNT, on_lists(fault="short")),
    Mistake(strategies.TIES, ties_at_once),
    Mistake(slips.COLUMN_ORDER, _changed(lambda Z: Z[:, [0, 1, 3, 2]])),
    Mistake(general.WRONG_SHAPE, _changed(lambda Z: Z[:, :3])),
    *[Mistake(general.ROUNDED, _heights(lambda h, k=k: h.round(k))) for k in (2, 4, 8, 10)],
    Mistake(general.ROUNDED, _heights(np.trunc)),
    Mistake(general.FACTOR, _heights(lambda h: h / 2)),
    Mistake(general.ARGUMENT_CHANGED, sorts_its_points),
    Mistake(
        general.IGNORES_ARGUMENTS, lambda X, method: naive_linkage([[0], [1], [5], [6]], "single")
    ),
    Mistake(general.PRINTS, _changed(print)),
    Mistake(general.LIBRARY_CALL, by_scipy),
    Mistake(general.LIBRARY_CALL, by_scipy_when_large),
]
