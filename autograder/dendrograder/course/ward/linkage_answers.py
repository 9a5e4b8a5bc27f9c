"""Right and wrong answers to ward_linkage."""

from functools import cache
from itertools import combinations, pairwise
from typing import Any

import numpy as np

from dendrograder.exercises import Mistake
from dendrolab.checking import slips as general
from dendrolab.checking.findings import Slip
from dendrolab.judges import ward as judges

from .. import slips, strategies
from ..lance_williams import linkage_answers as recurrences
from ..lance_williams.reference import lw_linkage
from ..naive import step_answers as naive_steps
from ..naive.linkage_answers import ids_in_a_byte, on_lists, with_pdist
from ..naive.reference import naive_linkage, pairwise_distances
from ..naive.step_answers import Function
from . import step_answers as steps
from .reference import merge_cost, ward_coefficients, ward_linkage


def _heights(change: Function, linkage: Function = ward_linkage) -> Function:
    def changed(X: Any) -> Any:
        Z = np.array(list(linkage(X)), dtype=float).reshape(-1, 4)
        Z[:, 2] = change(Z[:, 2])
        return Z

    return changed


def by_costs(cost: Function = merge_cost, fault: str = "", **search: Any) -> Function:
    """Prices every pair from its points, and searches them all in every round."""

    def linkage(X: Any) -> Any:
        priced = cache(lambda A, B: cost(X[list(A)], X[list(B)]))
        price = naive_steps.search(lambda _D, A, B, _method: priced(tuple(A), tuple(B)), **search)
        return on_lists(closest=price, fault=fault)(X, "")

    return _heights(lambda costs: np.sqrt(2 * costs.clip(0)), linkage)


def by_recurrence(
    linkage: Function = lw_linkage,
    rule: Function = ward_coefficients,
    distances: Function = pairwise_distances,
) -> Function:
    return _heights(lambda h: np.sqrt(h.clip(0)), lambda X: linkage(distances(X) ** 2, rule))


def by_centroids(fault: str = "") -> Function:
    """Keeps only a centroid and a size for each cluster."""

    def linkage(X: Any) -> Any:
        centres = X if fault == "in place" else X.copy()
        ids, sizes = {i: i for i in range(len(X))}, [1] * len(X)

        def squared_height(pair: tuple[int, int]) -> Any:
            a, b = pair
            gap = sum((p - q) ** 2 for p, q in zip(centres[a], centres[b], strict=True))
            return gap * (1 if fault == "by distance" else 2 / (1 / sizes[a] + 1 / sizes[b]))

        for new in range(len(X), 2 * len(X) - 1):
            a, b = min(combinations(reversed(ids), 2), key=squared_height)
            height = (2 * merge_cost([centres[a]] * sizes[a], [centres[b]] * sizes[b])) ** 0.5
            yield ids[a], ids.pop(b), height, sizes[a] + sizes[b]
            n_a, n_b = (1, 1) if fault == "midpoint" else (sizes[a], sizes[b])
            if fault != "stale":
                centres[a] = (n_a * centres[a] + n_b * centres[b]) / (n_a + n_b)
            ids[a], sizes[a] = new, sizes[a] + sizes[b]

    return linkage


def rows_of_two_ties(X: Any) -> Any:
    """Takes the first two rows that hold the minimum for a pair, as they are unless it is tied."""
    n, D, Z = len(X), pairwise_distances(X) ** 2, []
    np.fill_diagonal(D, np.inf)
    ids, sizes = list(range(n)), np.ones(n)
    for new in range(n, 2 * n - 1):
        a, b = np.where(D.min() == D)[0][:2]
        n_a, n_b = sizes[[a, b]]
        Z.append([ids[a], ids[b], max(D[a, b], 0) ** 0.5, n_a + n_b])
        with np.errstate(invalid="ignore"):
            total = (n_a + sizes) * D[a] + (n_b + sizes) * D[b] - sizes * D[a, b]
        D[a] = D[:, a] = total / (n_a + n_b + sizes)
        D[b] = D[:, b] = D[a, a] = np.inf
        ids[a], sizes[a] = new, n_a + n_b
    return Z


def unsquared(X: Any) -> Any:
    return lw_linkage(pairwise_distances(X), ward_coefficients)


def by_scipy(X: Any) -> Any:
    from scipy.cluster.hierarchy import ward as mine

    return mine(X)


def by_scikit_learn(X: Any) -> Any:
    from sklearn.cluster import ward_tree

    children, *_, heights = ward_tree(X, return_distance=True)
    return np.column_stack([children, heights, ward_linkage(X)[:, 3]])


CHOSEN_BY_DISTANCE = Slip(
    "chosen_by_distance",
    "the pair is chosen by the distance between centroids, not by its cost",
    "are the two nearest centroids always the cheapest merge, when the sizes differ?",
)

RIGHT = [
    by_centroids(),
    by_costs(lambda A, B: cost if (cost := merge_cost(A, B)) > 1e-12 else 0),
    by_costs(steps.increase(steps.by_moments), better=lambda new, old, _: new <= old),
    by_recurrence(recurrences.vectorised, distances=naive_steps.by_dot_products),
    by_recurrence(recurrences.with_heap, distances=with_pdist),
]
WRONG = [
    *[Mistake(m.slip, by_costs(m.answer)) for m in steps.WRONG_COSTS],
    *[Mistake(m.slip, by_recurrence(rule=m.answer)) for m in steps.WRONG_RULES],
    *[Mistake(m.slip, by_recurrence(m.answer)) for m in recurrences.WRONG_BOOKS],
    Mistake(judges.COST_AS_HEIGHT, _heights(lambda h: h**2 / 2)),
    Mistake(judges.TWICE_THE_COST, _heights(np.square)),
    Mistake(judges.ROOT_OF_COST, _heights(lambda h: h / 2**0.5)),
    Mistake(judges.TWO_OUTSIDE, _heights(lambda h: h * 2**0.5)),
    Mistake(judges.TOTAL_AS_HEIGHT, _heights(lambda h: np.cumsum(h**2 / 2))),
    Mistake(judges.TOTAL_AS_HEIGHT, _heights(lambda h: np.cumsum(h**2) ** 0.5)),
    Mistake(steps.UNSQUARED, unsquared),
    Mistake(steps.UNSQUARED, _heights(np.sqrt, unsquared)),
    Mistake(steps.UNSQUARED, _heights(lambda h: np.sqrt(2 * h), unsquared)),
    Mistake(steps.NO_SIZES, by_costs(lambda A, B: np.sum((A.mean(axis=0) - B.mean(axis=0)) ** 2))),
    Mistake(steps.UNION_ONLY, _heights(lambda h: h**2 / 2, by_costs(steps.of_the_union))),
    Mistake(strategies.SMALL_SCALE, _heights(lambda h: np.sqrt(h**2 + 1e-9))),
    Mistake(strategies.TIES, rows_of_two_ties),
    Mistake(steps.MIDPOINT, by_centroids("midpoint")),
    Mistake(slips.STALE_DISTANCES, by_centroids("stale")),
    Mistake(CHOSEN_BY_DISTANCE, by_centroids("by distance")),
    *[
        Mistake(slips.OTHER_METHOD, lambda X, method=method: naive_linkage(X, method))
        for method in ("single", "complete", "average")
    ],
    Mistake(slips.MANHATTAN, by_recurrence(distances=lambda X: np.abs(X[:, None] - X).sum(-1))),
    Mistake(slips.STALE_INDICES, by_costs(fault="stale")),
    Mistake(slips.NEIGHBOURS_ONLY, by_costs(pairs=lambda k: pairwise(range(k)))),
    Mistake(strategies.SMALL_SCALE, by_costs(better=lambda new, old, _: new < old - 1e-9)),
    Mistake(strategies.LARGE_SCALE, by_costs(start=1e18)),
    *[Mistake(general.ROUNDED, _heights(lambda h, k=k: h.round(k))) for k in (2, 4, 6)],
    Mistake(strategies.MANY_POINTS, lambda X: ids_in_a_byte(ward_linkage(X))),
    Mistake(slips.COLUMN_ORDER, lambda X: ward_linkage(X)[:, [0, 1, 3, 2]]),
    Mistake(general.WRONG_SHAPE, lambda X: ward_linkage(X)[:, :3]),
    Mistake(general.ARGUMENT_CHANGED, by_centroids("in place")),
    Mistake(general.IGNORES_ARGUMENTS, lambda X: ward_linkage([[2], [4], [12]])),
    Mistake(general.PRINTS, lambda X: print(ward_linkage(X))),
    Mistake(general.LIBRARY_CALL, by_scipy),
    Mistake(general.LIBRARY_CALL, by_scikit_learn),
]
