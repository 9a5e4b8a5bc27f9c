"""Right and wrong answers to the small exercises of 02_naive."""

import math
from collections.abc import Callable
from itertools import combinations, pairwise, product
from typing import Any

import numpy as np

from dendrograder.exercises import Mistake
from dendrolab.checking import slips as general
from dendrolab.checking.findings import Slip
from dendrolab.judges import naive as judges

from .. import slips, strategies
from .reference import closest_pair, cluster_distance, pairs_compared, pairwise_distances

Function = Callable[..., Any]


def by_lists(X: Any) -> Any:
    return [[math.dist(p, q) for q in X.tolist()] for p in X.tolist()]


def by_dot_products(X: Any) -> Any:
    squares = (X * X).sum(axis=1)
    return np.sqrt(np.maximum(squares[:, None] + squares - 2 * X @ X.T, 0))


def by_rows(X: Any) -> Any:
    from scipy.spatial.distance import squareform

    return squareform([np.hypot.reduce(np.abs(p - q)) for p, q in combinations(X, 2)])


def by_scipy(X: Any) -> Any:
    from scipy.spatial.distance import cdist as mine

    return mine(X, X)


def by_distance_metric(X: Any) -> Any:
    from sklearn.metrics import DistanceMetric

    return DistanceMetric.get_metric("euclidean").pairwise(X)


def by_k_d_tree(X: Any) -> Any:
    from scipy.spatial import cKDTree

    return cKDTree(X).sparse_distance_matrix(cKDTree(X), np.inf).toarray()


def centred_in_place(X: Any) -> Any:
    X -= X[0].copy()
    return pairwise_distances(X)


def _norm(order: float) -> Function:
    return lambda X: np.linalg.norm(X[:, None] - X, order, axis=-1)


ORDER_OF_STEPS = Slip(
    "sum_before_square",
    "the differences are added before they are squared",
    "what does your code give for (0, 0) and (1, -1)?",
)
LARGEST_AXIS = Slip(
    "chebyshev", "only the largest difference counts", "does every coordinate add to the distance?"
)
BETWEEN_COLUMNS = Slip(
    "between_columns", "it measures columns, not rows", "is a point a row of X or a column?"
)
LAST_LEFT_OUT = Slip(
    "last_left_out", "the last point is left out", "where do your ranges stop? Is n - 1 visited?"
)
NORMS_ONLY = Slip(
    "difference_of_norms",
    "it compares distances from the origin",
    "(1, 0) and (0, 1) are equally far from the origin. Are they in the same place?",
)

PAIRWISE_RIGHT = [by_lists, by_dot_products, by_rows]
PAIRWISE_WRONG = [
    Mistake(general.SQUARED, lambda X: pairwise_distances(X) ** 2),
    Mistake(general.ROOTED, lambda X: pairwise_distances(X) ** 0.5),
    Mistake(slips.MANHATTAN, _norm(1)),
    Mistake(LARGEST_AXIS, _norm(np.inf)),
    Mistake(ORDER_OF_STEPS, lambda X: np.abs((X[:, None] - X).sum(axis=-1))),
    Mistake(NORMS_ONLY, lambda X: pairwise_distances(np.linalg.norm(X, axis=1)[:, None])),
    Mistake(BETWEEN_COLUMNS, lambda X: pairwise_distances(X.T)),
    Mistake(LAST_LEFT_OUT, lambda X: np.pad(pairwise_distances(X[:-1]), (0, 1))),
    Mistake(strategies.DIMENSIONS, lambda X: pairwise_distances(X[:, :2])),
    Mistake(strategies.DIMENSIONS, lambda X: pairwise_distances(X[:, :1])),
    Mistake(strategies.DIMENSIONS, lambda X: pairwise_distances(X[:, :3])),
    Mistake(strategies.DIMENSIONS, lambda X: pairwise_distances(X[:, [0, 1]])),
    Mistake(strategies.NEGATIVE, lambda X: pairwise_distances(np.abs(X))),
    Mistake(strategies.SMALL_SCALE, lambda X: np.sqrt(pairwise_distances(X) ** 2 + 1e-12)),
    Mistake(strategies.SMALL_SCALE, lambda X: np.sqrt(pairwise_distances(X) ** 2 + 1e-18)),
    *[
        Mistake(general.ROUNDED, lambda X, k=k: pairwise_distances(X).round(k))
        for k in (2, 4, 6, 10)
    ],
    Mistake(judges.NEGATIVE_ROOT, lambda X: np.sqrt(pairwise_distances(X) ** 2 - 1e-30)),
    Mistake(general.ROUNDED, lambda X: pairwise_distances(X).astype(int)),
    Mistake(judges.NOT_SYMMETRIC, lambda X: np.triu(pairwise_distances(X))),
    Mistake(judges.DIAGONAL, lambda X: pairwise_distances(X) + np.diag([1e18] * len(X))),
    Mistake(general.WRONG_SHAPE, lambda X: pairwise_distances(X)[np.triu_indices(len(X), 1)]),
    Mistake(general.ARGUMENT_CHANGED, centred_in_place),
    Mistake(general.PRINTS, lambda X: print(pairwise_distances(X))),
    Mistake(general.IGNORES_ARGUMENTS, lambda X: pairwise_distances([[0], [1], [5], [6]])),
    *[Mistake(general.LIBRARY_CALL, f) for f in (by_scipy, by_distance_metric, by_k_d_tree)],
]


def by_blocks(D: Any, A: Any, B: Any, method: str) -> Any:
    return getattr(D[A][:, B], {"single": "min", "complete": "max", "average": "mean"}[method])()


def by_sorting(D: Any, A: Any, B: Any, method: str) -> Any:
    between = sorted(D[b, a] for a, b in product(A, B))
    return {"single": between[0], "complete": between[-1]}.get(method, np.mean(between))


def _linkage_of(
    pick: Function = lambda D, A, B: D[np.ix_(A, B)].ravel(), **folds: Function
) -> Function:
    """A cluster distance with another choice of entries, or another way to sum them up."""
    table: dict[str, Function] = {"single": np.min, "complete": np.max, "average": np.mean, **folds}
    return lambda D, A, B, method: table[method](np.array(pick(D, A, B)))


def _average(formula: Function) -> Function:
    return lambda D, A, B, method: (
        formula(D[np.ix_(A, B)]) if method == "average" else cluster_distance(D, A, B, method)
    )


def _by_halves(block: Any) -> Any:
    half = len(block) // 2
    return (_by_halves(block[:half]) + _by_halves(block[half:])) / 2 if half else block.mean()


REPEATS_DROPPED = Slip(
    "equal_distances_dropped",
    "equal distances are counted only once",
    "what is the mean of 1, 1 and 4? What does a set make of those three?",
)
WITHIN_TOO = Slip(
    "within_cluster",
    "distances inside a cluster are counted too",
    "does every distance that you collect have one end in A and the other in B?",
)
MEDIAN = Slip(
    "median_for_mean", "average linkage is not the mean", "what is the mean of 1, 2 and 9?"
)
MEAN_OF_SQUARES = Slip(
    "mean_of_squares",
    "average linkage takes the mean of squared distances",
    "is the root of the mean of 1 and 49 the same as the mean of 1 and 7?",
)
POSITIONS = Slip(
    "positions_for_points",
    "it indexes D by positions in A and B",
    "if A is [4, 2], which rows of D should be read?",
)
ROWS_TWICE = Slip(
    "rows_twice",
    "it picks rows of D twice, and never columns",
    "print `D[A]`. When you index that again, do you get its rows or its columns?",
)
STARTS_AT_ZERO = Slip(
    "minimum_starts_at_zero",
    "the running minimum starts at zero",
    "what value must a running minimum start from, so that any distance can replace it?",
)

WRONG_LINKAGES = [
    Mistake(slips.OTHER_METHOD, _linkage_of(single=np.max, complete=np.min)),
    *[
        Mistake(slips.OTHER_METHOD, _linkage_of(single=fold, complete=fold, average=fold))
        for fold in (np.min, np.max, np.mean)
    ],
    Mistake(slips.ONE_MEMBER, _linkage_of(lambda D, A, B: [D[A[0], B[0]]])),
    Mistake(slips.ONE_MEMBER, _linkage_of(lambda D, A, B: D[A[0], B])),
    Mistake(slips.ONE_MEMBER, _linkage_of(lambda D, A, B: D[A[-1], B])),
    Mistake(slips.ONE_MEMBER, _linkage_of(lambda D, A, B: D[A, B[0]])),
    Mistake(slips.ONE_MEMBER, _linkage_of(lambda D, A, B: [D[p] for p in zip(A, B, strict=False)])),
    Mistake(slips.SUM_FOR_MEAN, _average(np.sum)),
    Mistake(slips.SUM_FOR_MEAN, _average(lambda block: block.sum() / sum(block.shape))),
    Mistake(slips.SUM_FOR_MEAN, _average(lambda block: block.sum() / len(block))),
    Mistake(slips.SUM_FOR_MEAN, _average(lambda block: block.sum() / len(block) * block.shape[1])),
    Mistake(MEDIAN, _average(np.median)),
    Mistake(MEDIAN, _average(lambda block: (block.min() + block.max()) / 2)),
    Mistake(MEAN_OF_SQUARES, _average(lambda block: np.sqrt((block**2).mean()))),
    Mistake(WITHIN_TOO, _linkage_of(lambda D, A, B: [D[p] for p in combinations(A + B, 2)])),
]
BETWEEN_RIGHT = [by_blocks, by_sorting]
BETWEEN_WRONG = [
    *WRONG_LINKAGES,
    Mistake(slips.ONE_MEMBER, _linkage_of(lambda D, A, B: D[A, B])),
    Mistake(ROWS_TWICE, _linkage_of(lambda D, A, B: D[A][B])),
    Mistake(WITHIN_TOO, _linkage_of(lambda D, A, B: D[np.ix_(A + B, A + B)])),
    Mistake(slips.MEAN_OF_MEANS, _average(_by_halves)),
    Mistake(REPEATS_DROPPED, _average(lambda block: np.unique(block).mean())),
    Mistake(
        strategies.MANY_POINTS,
        _linkage_of(lambda D, A, B: D[np.ix_(*(np.array(C).astype(np.int8) for C in (A, B)))]),
    ),
    Mistake(POSITIONS, _linkage_of(lambda D, A, B: D[: len(A), : len(B)])),
    Mistake(STARTS_AT_ZERO, _linkage_of(single=lambda gaps: min(0, *gaps))),
    Mistake(strategies.LARGE_SCALE, _linkage_of(single=lambda gaps: min(999, *gaps))),
    Mistake(strategies.LARGE_SCALE, _linkage_of(single=lambda gaps: min(1e9, *gaps))),
    Mistake(
        strategies.ZERO_DISTANCE,
        _linkage_of(lambda D, A, B: [D[p] for p in product(A, B) if D[p]] or [0]),
    ),
    Mistake(general.ROUNDED, lambda *args: round(cluster_distance(*args), 3)),
]


def search(
    distance: Function = cluster_distance,
    pairs: Function = lambda count: combinations(range(count), 2),
    *,
    start: float = math.inf,
    better: Function = lambda new, old, method: new < old,
) -> Function:
    """The usual double loop, with room for a fault in each of its parts."""

    def closest(D: Any, clusters: Any, method: str) -> Any:
        best = (0, 1, start)
        for i, j in pairs(len(clusters)):
            if better(gap := distance(D, clusters[i], clusters[j], method), best[2], method):
                best = (i, j, gap)
        return best

    return closest


def _with_points(D: Any, clusters: Any, method: str) -> Any:
    i, j, height = closest_pair(D, clusters, method)
    return clusters[i][0], clusters[j][0], height


def _last_height(D: Any, clusters: Any, method: str) -> Any:
    last = cluster_distance(D, clusters[-2], clusters[-1], method)
    return *closest_pair(D, clusters, method)[:2], last


def _hides_diagonal(D: Any, clusters: Any, method: str) -> Any:
    np.fill_diagonal(D, np.inf)
    return closest_pair(D, clusters, method)


LAST_OF_TIES = search(
    by_blocks,
    lambda k: ((j, i) for i, j in combinations(range(k), 2)),
    better=lambda new, old, _: new <= old,
)
WRONG_SEARCHES = [
    Mistake(slips.FARTHEST, search(start=-1, better=lambda new, old, _: new > old)),
    Mistake(
        slips.FARTHEST,
        search(
            better=lambda new, old, m: (
                old == math.inf or (new > old if m == "complete" else new < old)
            )
        ),
    ),
    Mistake(slips.NEIGHBOURS_ONLY, search(pairs=lambda k: pairwise(range(k)))),
    Mistake(slips.NEIGHBOURS_ONLY, search(pairs=lambda k: combinations(range(max(2, k - 1)), 2))),
    Mistake(slips.NEIGHBOURS_ONLY, search(pairs=lambda k: product([0], range(1, k)))),
    Mistake(strategies.LARGE_SCALE, search(start=999)),
    Mistake(strategies.LARGE_SCALE, search(start=1e6)),
    Mistake(strategies.LARGE_SCALE, search(start=1e10)),
    Mistake(strategies.LARGE_SCALE, search(start=1e12)),
    Mistake(strategies.ZERO_DISTANCE, search(better=lambda new, old, _: 0 < new < old)),
    Mistake(strategies.SMALL_SCALE, search(better=lambda new, old, _: new < old - 1e-9)),
]
CLOSEST_RIGHT = [search(by_sorting), LAST_OF_TIES, lambda *args: np.array(closest_pair(*args))]
CLOSEST_WRONG = [
    *WRONG_SEARCHES,
    *[Mistake(wrong.slip, search(wrong.answer)) for wrong in WRONG_LINKAGES],
    Mistake(judges.SAME_CLUSTER, search(pairs=lambda k: product(range(k), repeat=2))),
    Mistake(judges.NOT_POSITIONS, _with_points),
    Mistake(judges.PAIR_HEIGHT, _last_height),
    Mistake(slips.COLUMN_ORDER, lambda *args: np.roll(closest_pair(*args), 1)),
    Mistake(general.WRONG_SHAPE, lambda *args: closest_pair(*args)[:2]),
    Mistake(general.ARGUMENT_CHANGED, _hides_diagonal),
]

FIRST_ROUND = Slip(
    "first_round_only", "it counts the first round only", "how many rounds does the loop run?"
)
NO_SHRINKING = Slip(
    "clusters_never_shrink",
    "every round is counted as if it had n clusters",
    "how many clusters are left in the second round, and in the last?",
)
SELF_PAIRS = Slip(
    "self_pairs", "a cluster is counted as a pair with itself", "how many pairs do 3 clusters make?"
)
ROUNDS = Slip(
    "rounds_off_by_one",
    "one round is missing or extra",
    "how many clusters are there in the first round, and in the last?",
)
ORDERED = Slip(
    "ordered_pairs", "each pair is counted twice", "are (i, j) and (j, i) different pairs?"
)

EARLY_FLOOR = Slip(
    "floor_too_early",
    "a division drops a remainder that was still needed",
    "what are 3 // 2 * 2 and 3 * 2 // 2?",
)
ESTIMATE = Slip(
    "estimate_for_count",
    "it gives the leading term, not the exact count",
    "what do the rounds add up to for 4 points, and what does your formula give?",
)

COUNT_RIGHT = [
    lambda n: (n**3 - n) / 6,
    lambda n: np.int64(math.comb(n + 1, 3)),
    lambda n: sum(1 for k in range(n + 1) for i in range(k) for _ in range(i)),
]
COUNT_WRONG = [
    Mistake(FIRST_ROUND, lambda n: math.comb(n, 2)),
    Mistake(NO_SHRINKING, lambda n: (n - 1) * math.comb(n, 2)),
    Mistake(NO_SHRINKING, lambda n: n * math.comb(n, 2)),
    Mistake(SELF_PAIRS, lambda n: sum(math.comb(k + 1, 2) for k in range(2, n + 1))),
    Mistake(SELF_PAIRS, lambda n: sum(k * k for k in range(2, n + 1))),
    Mistake(ROUNDS, lambda n: pairs_compared(n - 1)),
    Mistake(ROUNDS, lambda n: pairs_compared(n + 1)),
    Mistake(ROUNDS, lambda n: pairs_compared(n) - 1),
    Mistake(EARLY_FLOOR, lambda n: sum(k // 2 * (k - 1) for k in range(2, n + 1))),
    Mistake(EARLY_FLOOR, lambda n: sum(k * ((k - 1) // 2) for k in range(2, n + 1))),
    Mistake(ESTIMATE, lambda n: n**3 // 6),
    Mistake(ESTIMATE, lambda n: n**3 / 6),
    Mistake(ESTIMATE, lambda n: n**3),
    Mistake(ORDERED, lambda n: 2 * pairs_compared(n)),
    Mistake(general.IGNORES_ARGUMENTS, lambda n: 10),
]
