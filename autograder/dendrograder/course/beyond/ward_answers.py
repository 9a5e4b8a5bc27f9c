"""Right and wrong answers to constrained_ward."""

import math
from itertools import combinations, pairwise
from typing import Any

import numpy as np

from dendrograder.exercises import Mistake
from dendrolab.checking import slips as general
from dendrolab.checking.findings import Slip
from dendrolab.judges import beyond as judges
from dendrolab.judges import trees

from .. import slips, strategies
from ..naive.reference import pairwise_distances
from ..naive.step_answers import Function
from .reference import constrained_ward, ward_height

DIRECTED = Slip(
    "directed_pairs",
    "a pair counts in one direction only",
    "if (3, 1) is listed, does your code know that 1 touches 3, and that 3 touches 1?",
)
NEIGHBOURS_LOST = Slip(
    "neighbours_lost",
    "a merged cluster loses some neighbours of its halves",
    "if C touches only one of A and B, does it touch their union?",
)
PAIRS_AS_EDGES = Slip(
    "edge_for_clusters",
    "the height comes from the two ends of a pair, not from their clusters",
    "the pair says which clusters may merge. Which points go into the height?",
)
WARD_SCALE = Slip(
    "ward_scale",
    "the heights are not on SciPy's scale",
    "two single points 3 apart should merge at height 3. What does your code give?",
)
NO_WEIGHT = Slip(
    "centroids_for_ward",
    "the height ignores the sizes of the clusters",
    "what multiplies the squared distance between the centroids?",
)
CENTROID_UPDATE = Slip(
    "mean_of_means",
    "a merged centroid weights the two halves equally",
    "how many points does each half of a merged cluster stand for?",
)
SORTED = Slip(
    "rows_sorted",
    "the rows are sorted by height",
    "can a merge here be lower than the one before? Which order does the exercise ask for?",
)
FORCED_UP = Slip(
    "heights_forced_up",
    "the heights are kept from going down",
    "can a merge here be lower than the one before? What should its row say then?",
)
WHOLE_SUM = Slip(
    "total_for_increase",
    "the cost is the merged cluster's whole sum of squares",
    "the two halves had sums of squares already. Is the cost the new sum, or the increase?",
)
BETA = Slip(
    "beta_term",
    "the recurrence's term in d(A, B) is missing, or has the wrong sign",
    "what is Ward's β? Compare one updated height with the formula from the centroids.",
)
NEIGHBOURS_MEASURED = Slip(
    "only_neighbours_measured",
    "the recurrence uses distances that were never worked out",
    "C touches A but not B. Does the update need d(B, C), and what does your table hold there?",
)
UNSQUARED = Slip(
    "unsquared_recurrence",
    "the recurrence runs on distances that are not squared",
    "on which quantities do Ward's Lance–Williams coefficients act?",
)


def on_sets(fault: str = "") -> Function:
    """Centroids, sizes and a set of neighbours for each cluster."""

    def linkage(X: Any, pairs: Any) -> Any:
        n = len(X)
        centre, size = dict(enumerate(X)), dict.fromkeys(range(n), 1)
        near: dict[int, set[int]] = {i: set() for i in range(n)}
        for i, j in pairs:
            near[i].add(j)
            near[j].update([] if fault == "directed" else [i])

        def height(a: int, b: int) -> float:
            weight = 1 if fault == "no weight" else 2 * size[a] * size[b] / (size[a] + size[b])
            return math.sqrt(weight) * math.dist(centre[a], centre[b])

        Z = []
        for new in range(n, 2 * n - 1):
            options = [(height(a, b), -a, -b) for a in near for b in near[a]]
            if fault == "directed":
                options = [option for option in options if option[1] > option[2]]
            ceiling, floor = {"finite": (1e9, -1), "zero": (math.inf, 0)}.get(fault, (math.inf, -1))
            lowest, a, b = min(option for option in options if floor < option[0] < ceiling)
            a, b = -a, -b
            size[new] = size[a] + size[b]
            share = 0.5 if fault == "midpoint" else size[a] / size[new]
            centre[new] = share * centre[a] + (1 - share) * centre[b]
            of_a, of_b = near.pop(a), near.pop(b)
            kept = {"first": of_a, "second": of_b, "both": of_a & of_b}.get(fault, of_a | of_b)
            near[new] = kept - {a, b}
            for other in near:
                near[other] = near[other] - {a, b} | ({new} if other in near[new] else set())
            Z.append((a, b, lowest, size[new]))
        return Z

    return linkage


def on_matrix(
    power: int = 2, beta: int = -1, *, sparse: bool = False, far: float = np.inf
) -> Function:
    """The Lance–Williams recurrence, with a mask."""

    def linkage(X: Any, pairs: Any) -> Any:
        n, D = len(X), pairwise_distances(X) ** power
        touch, ids, sizes, Z = np.zeros((n, n), bool), list(range(n)), np.ones(n), []
        for i, j in pairs:
            touch[i, j] = touch[j, i] = True
        D = D * touch if sparse else D
        for new in range(n, 2 * n - 1):
            i, j = divmod(int(np.where(touch, D, far).argmin()), n)
            Z.append([ids[i], ids[j], abs(D[i, j]) ** (1 / power), sizes[i] + sizes[j]])
            row = (sizes[i] + sizes) * D[i] + (sizes[j] + sizes) * D[j] + beta * sizes * D[i, j]
            D[i] = D[:, i] = row / (sizes[i] + sizes[j] + sizes)
            touch[i] = touch[:, i] = touch[i] | touch[j]
            touch[j] = touch[:, j] = touch[i, i] = False
            ids[i], sizes[i] = new, sizes[i] + sizes[j]
        return np.array(Z)

    return linkage


def by_search(height: Function = lambda X, A, B, links: ward_height(X[A], X[B])) -> Function:
    """Slow but honest: every two clusters are tested against every pair, in every round."""

    def linkage(X: Any, pairs: Any) -> Any:
        clusters = {i: [i] for i in range(len(X))}
        for new in range(len(X), 2 * len(X) - 1):
            options = []
            for (a, A), (b, B) in combinations(clusters.items(), 2):
                if links := [
                    (i, j) for i, j in pairs if (i in A and j in B) or (i in B and j in A)
                ]:
                    options.append((height(X, A, B, links), a, b))
            lowest, a, b = min(options)
            clusters[new] = clusters.pop(a) + clusters.pop(b)
            yield b, a, lowest, len(clusters[new])

    return linkage


def _by_squares(X: Any, A: Any, B: Any, _links: Any) -> float:
    whole, first, second = (len(C) * X[C].var(axis=0).sum() for C in (A + B, A, B))
    return math.sqrt(2 * (whole - first - second))


def _by_whole_sum(X: Any, A: Any, B: Any, _links: Any) -> float:
    return math.sqrt(2 * len(A + B) * X[A + B].var(axis=0).sum())


def _by_gaps(fold: Function) -> Function:
    return lambda X, A, B, links: fold([math.dist(X[i], X[j]) for i in A for j in B])


def _changed(change: Function) -> Function:
    return lambda X, pairs: change(constrained_ward(X, pairs))


def _heights(change: Function) -> Function:
    return _changed(lambda Z: np.column_stack([Z[:, :2], change(Z[:, 2]), Z[:, 3]]))


def _uses_up_pairs(X: Any, pairs: Any) -> Any:
    Z = constrained_ward(X, pairs)
    pairs.clear()
    return Z


def by_sklearn(X: Any, pairs: Any) -> Any:
    from sklearn.cluster import ward_tree

    graph = np.eye(len(X))
    graph[tuple(np.transpose(pairs))] = 1
    children, *_, heights = ward_tree(X, connectivity=graph, return_distance=True)
    Z = np.column_stack([children, heights, heights])
    Z[:, 3] = [len(members) for members in trees.read(Z, len(X)).members[len(X) :]]
    return Z


TRAITS: list[strategies.Trait] = [
    (DIRECTED, lambda X, pairs: any(i > j and (j, i) not in pairs for i, j in pairs)),
    *strategies.point_traits(),
]
RIGHT = [on_sets(), on_matrix(), by_search(), by_search(_by_squares)]
WRONG = [
    Mistake(
        judges.NOT_NEIGHBOURS,
        lambda X, pairs: constrained_ward(X, list(combinations(range(len(X)), 2))),
    ),
    Mistake(
        judges.NOT_NEIGHBOURS, lambda X, pairs: constrained_ward(X, list(pairwise(range(len(X)))))
    ),
    Mistake(DIRECTED, on_sets("directed")),
    Mistake(DIRECTED, lambda X, pairs: constrained_ward(X, [(i, j) for i, j in pairs if i < j])),
    *[Mistake(NEIGHBOURS_LOST, on_sets(fault)) for fault in ("first", "second", "both")],
    Mistake(
        PAIRS_AS_EDGES,
        by_search(lambda X, A, B, links: min(math.dist(X[i], X[j]) for i, j in links)),
    ),
    Mistake(NO_WEIGHT, on_sets("no weight")),
    Mistake(CENTROID_UPDATE, on_sets("midpoint")),
    *[Mistake(BETA, on_matrix(beta=beta)) for beta in (0, 1)],
    Mistake(NEIGHBOURS_MEASURED, on_matrix(sparse=True)),
    Mistake(WHOLE_SUM, by_search(_by_whole_sum)),
    *[Mistake(slips.OTHER_METHOD, by_search(_by_gaps(fold))) for fold in (np.min, np.max, np.mean)],
    Mistake(UNSQUARED, on_matrix(power=1)),
    Mistake(WARD_SCALE, _heights(lambda h: h**2 / 2)),
    Mistake(WARD_SCALE, _heights(lambda h: h**2)),
    Mistake(WARD_SCALE, _heights(lambda h: h / 2**0.5)),
    Mistake(WARD_SCALE, _heights(lambda h: np.cumsum(h**2 / 2))),
    Mistake(SORTED, _changed(lambda Z: Z[Z[:, 2].argsort(kind="stable")])),
    Mistake(FORCED_UP, _heights(np.maximum.accumulate)),
    Mistake(strategies.LARGE_SCALE, on_sets("finite")),
    Mistake(strategies.LARGE_SCALE, on_matrix(far=1e18)),
    Mistake(strategies.ZERO_DISTANCE, on_sets("zero")),
    Mistake(strategies.DIMENSIONS, lambda X, pairs: constrained_ward(X[:, :2], pairs)),
    Mistake(strategies.DIMENSIONS, lambda X, pairs: constrained_ward(X[:, :1], pairs)),
    Mistake(trees.WRONG_SIZES, _changed(lambda Z: np.column_stack([Z[:, :3], [2] * len(Z)]))),
    Mistake(trees.MERGE_COUNT, _changed(lambda Z: Z[:-1])),
    Mistake(slips.IDS_FROM_ONE, _changed(lambda Z: np.add(Z, [1, 1, 0, 0]))),
    Mistake(general.ROUNDED, _heights(lambda h: h.round(4))),
    Mistake(general.ARGUMENT_CHANGED, _uses_up_pairs),
    Mistake(general.LIBRARY_CALL, by_sklearn),
]
