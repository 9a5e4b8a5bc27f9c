"""Right and wrong answers to the cophenetic and silhouette exercises of 06_cutting."""

import statistics
from itertools import combinations, product
from typing import Any

import numpy as np

from dendrograder.exercises import Mistake
from dendrolab.checking import slips as general
from dendrolab.checking.findings import Slip
from dendrolab.judges import cutting as judges
from dendrolab.judges import naive, trees

from .. import strategies
from ..naive.reference import pairwise_distances
from ..naive.step_answers import Function
from ..slips import PADDED
from .cut_answers import OTHER_COLUMN, ZERO_HEIGHT
from .reference import cophenetic_correlation, cophenetic_distances, cut_k, silhouette

ROW_FOR_HEIGHT = Slip(
    "row_for_height", "it records which merge, not how high", "where in a row is its height?"
)
WHOLE_MATRIX = Slip(
    "diagonal_included",
    "the diagonal is counted among the pairs",
    "how many pairs i < j do n points have, and how long are your two lists?",
)
ZEROS_DROPPED = Slip(
    "zero_distance",
    "pairs at distance zero are left out",
    "do you pick entries by where they are, or by whether they are 0?",
)
RANKS = Slip("rank_correlation", "it correlates ranks", "is that Pearson's r, or Spearman's?")
UNCENTRED = Slip(
    "not_centred", "the lists are not centred", "where does the formula subtract each list's mean?"
)
SIGN_LOST = Slip(
    "sign_lost", "the sign of r is lost", "can a square or an absolute value ever be negative?"
)
MIXED_DIVISORS = Slip(
    "mixed_divisors",
    "the covariance and the deviations divide by different counts",
    "np.cov divides by m - 1 and np.std by m. Do the divisors in your quotient cancel?",
)
PAIR_ORDER = Slip(
    "pairs_out_of_step",
    "the two lists hold the pairs in different orders",
    "is the third entry of each list about the same two points?",
)
LEFT_OUT_TWICE = Slip(
    "left_out_twice",
    "a divides by one fewer than the number of distances",
    "in a cluster of 3 points, how many distances go into a, and what does your code divide by?",
)
SELF_COUNTED = Slip(
    "self_counted",
    "a point counts itself among its companions",
    "in a cluster of 3, how many distances go into a?",
)
LONE_POINT = Slip(
    "lone_point",
    "a point alone in its cluster does not count as a score of 0",
    "what does such a point score, and is it still one of the n in the mean?",
)
ALL_OTHERS = Slip(
    "all_other_clusters",
    "b is not taken from the nearest other cluster",
    "with three clusters, how many candidates for b does a point have, and which one wins?",
)
NEAREST_POINT = Slip(
    "nearest_point",
    "b is the distance to the nearest outside point",
    "is b a distance to one point, or a mean over a whole cluster?",
)
NEAREST_POINTS_CLUSTER = Slip(
    "nearest_points_cluster",
    "b is taken from the cluster of the nearest outside point",
    "must the cluster with the nearest point also have the smallest mean distance?",
)
OWN_CLUSTER = Slip(
    "own_cluster_for_b",
    "the point's own cluster competes for b",
    "which clusters does the search for b visit?",
)
DENOMINATOR = Slip(
    "denominator", "b - a is not divided by max(a, b)", "what do you divide by when a > b?"
)
SIGN = Slip("sign", "the score has the wrong sign", "should a point at home have a < b or a > b?")
CLUSTER_MEANS = Slip(
    "mean_of_means",
    "every cluster counts equally in the mean",
    "is the mean over the points, or over the clusters?",
)
ZERO_FOR_ALONE = Slip(
    "zero_distance",
    "a point with only its twin for company is taken to be alone",
    "does a = 0 always mean that a point has no companions?",
)
NOT_MEANS = Slip(
    "mean_divisor",
    "a or b is divided by the wrong count",
    "how many distances go into a, and how many into b? Does the point belong to b's cluster?",
)
MEDIAN = Slip("median_score", "it takes the median score", "which average does the exercise name?")
NEGATIVES_LOST = Slip(
    "sign_lost", "no score is ever negative", "what should a point score when a is larger than b?"
)
SQUARED_DISTANCES = Slip(
    "squared_distances", "the distances are squared first", "is D used just as it is given?"
)
ROWS_AS_POINTS = Slip(
    "matrix_as_points",
    "the rows of D are taken to be points",
    "D already holds the distances. Where does your code work them out again?",
)
NOISE_LABEL = Slip(
    "minus_one_label",
    "it goes wrong only when a label is -1",
    "here -1 names a cluster like any other. Does your code skip it, or use it as an index?",
)
LABEL_RANGE = Slip(
    "labels_assumed",
    "it goes wrong only when the labels are not 0, 1, 2...",
    "which clusters does your loop visit when the labels are [7, 3, 7]?",
)


def by_ancestors(Z: Any) -> Any:
    n = len(Z) + 1
    parent = {int(child): n + row for row in range(n - 1) for child in Z[row, :2]}

    def meet(a: int, b: int) -> float:
        while a != b:
            a, b = parent[min(a, b)], max(a, b)
        return 0 if a < n else float(Z[a - n][2])

    return [[meet(i, j) for j in range(n)] for i in range(n)]


def by_cuts(Z: Any) -> Any:
    n = len(Z) + 1
    apart = sum(np.not_equal.outer(*[cut_k(Z, k)] * 2) for k in range(1, n + 1))
    return np.append(0, Z[:, 2])[apart]


def filling(pairs: Function = product, *, keep: bool = False, mirror: bool = True) -> Function:
    """Each merge writes its height for `pairs(A, B)`; with `keep`, only over zeros."""

    def distances(Z: Any) -> Any:
        n = len(Z) + 1
        tree, C = trees.read(Z, n), np.zeros((n, n))
        for (a, b), height in zip(tree.pairs, Z[:, 2], strict=True):
            for i, j in pairs(tree.members[a], tree.members[b]):
                if not (keep and C[i, j]):
                    C[i, j] = height
                    C[j, i] = height if mirror else C[j, i]
        return C

    return distances


def by_scipy(Z: Any, D: Any = None) -> Any:
    from scipy.cluster.hierarchy import cophenet
    from scipy.spatial.distance import squareform

    return squareform(cophenet(Z)) if D is None else cophenet(Z, squareform(D))[0]


def _above(M: Any, offset: int = 1) -> Any:
    return M[np.triu_indices(len(M), offset)]


def _with_heights(heights: Function) -> Function:
    return lambda Z: cophenetic_distances(np.column_stack([Z[:, :2], heights(Z), Z[:, 3]]))


DISTANCES_RIGHT = [
    by_ancestors,
    by_cuts,
    filling(),
    lambda Z: cophenetic_distances(Z).astype(np.float32),
]
DISTANCES_WRONG = [
    Mistake(naive.NOT_SYMMETRIC, filling(mirror=False)),
    Mistake(naive.NOT_SYMMETRIC, lambda Z: np.triu(cophenetic_distances(Z))),
    Mistake(naive.DIAGONAL, filling(lambda A, B: product(A + B, repeat=2), keep=True)),
    Mistake(judges.LATER_MERGE, filling(lambda A, B: combinations(A + B, 2))),
    Mistake(judges.LATER_MERGE, filling(lambda A, B: product(A + B, repeat=2))),
    Mistake(ZERO_HEIGHT, filling(lambda A, B: combinations(A + B, 2), keep=True)),
    Mistake(judges.PAIRS_MISSED, filling(lambda A, B: [(A[0], B[0])])),
    Mistake(judges.PAIRS_MISSED, filling(lambda A, B: zip(A, B, strict=False))),
    Mistake(OTHER_COLUMN, _with_heights(lambda Z: Z[:, 3])),
    Mistake(ROW_FOR_HEIGHT, _with_heights(lambda Z: range(len(Z)))),
    Mistake(ROW_FOR_HEIGHT, _with_heights(lambda Z: range(1, len(Z) + 1))),
    Mistake(general.FACTOR, lambda Z: cophenetic_distances(Z) / 2),
    Mistake(general.FACTOR, lambda Z: cophenetic_distances(Z) * 2),
    Mistake(general.ROUNDED, lambda Z: cophenetic_distances(Z).astype(int)),
    Mistake(general.ROUNDED, lambda Z: cophenetic_distances(Z).round(4)),
    Mistake(general.ROUNDED, lambda Z: cophenetic_distances(Z).round(8)),
    Mistake(strategies.LARGE_SCALE, lambda Z: cophenetic_distances(Z).clip(max=1e9)),
    Mistake(general.WRONG_SHAPE, lambda Z: _above(cophenetic_distances(Z))),
    Mistake(general.LIBRARY_CALL, by_scipy),
]


def _r(c: Any, d: Any) -> Any:
    return np.corrcoef(c, d)[0, 1]


def correlating(formula: Function = _r, entries: Function = _above) -> Function:
    return lambda Z, D: formula(entries(cophenetic_distances(Z)), entries(D))


def by_pearsonr(c: Any, d: Any) -> Any:
    from scipy.stats import pearsonr

    return pearsonr(c, d)[0]


def by_sums(c: Any, d: Any) -> Any:
    m = len(c)
    spreads = (m * c @ c - c.sum() ** 2) * (m * d @ d - d.sum() ** 2)
    return (m * c @ d - c.sum() * d.sum()) / spreads**0.5


def _ranks(values: Any) -> Any:
    return np.sign(np.subtract.outer(values, values)).sum(axis=1)


def _padded(pad: float, fold: Function) -> Function:
    """A constant is added to the denominator, whose sums may be means."""

    def formula(c: Any, d: Any) -> Any:
        c, d = c - c.mean(), d - d.mean()
        return fold(c * d) / (np.sqrt(fold(c * c) * fold(d * d)) + pad)

    return correlating(formula)


CORRELATION_RIGHT = [
    correlating(by_pearsonr),
    correlating(by_sums),
    correlating(lambda c, d: _r(c, d) if c.std() * d.std() > 1e-12 else 0),
    correlating(statistics.correlation, lambda M: M[~np.eye(len(M), dtype=bool)].tolist()),
]
CORRELATION_WRONG = [
    Mistake(WHOLE_MATRIX, correlating(entries=np.ravel)),
    Mistake(WHOLE_MATRIX, correlating(entries=lambda M: _above(M, 0))),
    Mistake(WHOLE_MATRIX, correlating(entries=lambda M: np.triu(M).ravel())),
    Mistake(ZEROS_DROPPED, correlating(lambda c, d: _r(c[d > 0], d[d > 0]))),
    Mistake(ZEROS_DROPPED, correlating(lambda c, d: _r(c[c > 0], d[c > 0]))),
    Mistake(ZEROS_DROPPED, correlating(lambda c, d: _r(c[c > 0], d[d > 0]))),
    Mistake(RANKS, correlating(lambda c, d: _r(_ranks(c), _ranks(d)))),
    Mistake(UNCENTRED, correlating(lambda c, d: c @ d / np.sqrt((c @ c) * (d @ d)))),
    Mistake(SIGN_LOST, correlating(lambda c, d: _r(c, d) ** 2)),
    Mistake(SIGN_LOST, correlating(lambda c, d: abs(_r(c, d)))),
    Mistake(MIXED_DIVISORS, correlating(lambda c, d: np.cov(c, d)[0, 1] / c.std() / d.std())),
    Mistake(MIXED_DIVISORS, correlating(lambda c, d: _r(c, d) * (len(c) - 1) / len(c))),
    Mistake(judges.OUT_OF_RANGE, correlating(lambda c, d: np.cov(c, d)[0, 1])),
    Mistake(
        PAIR_ORDER,
        lambda Z, D: _r(_above(cophenetic_distances(Z)), D[np.tril_indices(len(D), -1)]),
    ),
    Mistake(general.ROUNDED, lambda Z, D: round(cophenetic_correlation(Z, D), 4)),
    *[
        Mistake(PADDED, _padded(pad, fold))
        for pad in (1e-8, 1e-9, 1e-10, 1e-12)
        for fold in (np.sum, np.mean)
    ],
    Mistake(SQUARED_DISTANCES, correlating(lambda c, d: _r(c, d**2))),
    Mistake(PAIR_ORDER, correlating(lambda c, d: _r(np.sort(c), np.sort(d)))),
    Mistake(ROWS_AS_POINTS, lambda Z, D: cophenetic_correlation(Z, pairwise_distances(D))),
    Mistake(general.WRONG_SHAPE, correlating(np.corrcoef)),
    Mistake(general.LIBRARY_CALL, by_scipy),
]


def scoring(fault: str = "") -> Function:
    """The silhouette on plain lists."""

    def mean_score(D: Any, labels: Any) -> Any:
        labels, scores = labels.tolist(), {}
        names = range(len(set(labels))) if fault == "range" else set(labels)
        for i, row in enumerate(D.tolist()):
            to = {c: [d for j, d in enumerate(row) if labels[j] == c and j != i] for c in names}
            own = to.pop(labels[i])
            if fault == "no noise":
                to.pop(-1, None)
            if (not own and fault != "alone 1") or (fault == "twin alone" and not any(own)):
                scores.update({} if fault == "alone skipped" else {i: 0.0})
                continue
            own = {"self": [*own, 0], "no zeros": [d for d in own if d]}.get(fault, own)
            a, means = statistics.fmean(own or [0]), [*map(statistics.fmean, to.values())]
            outside = [d for distances in to.values() for d in distances]
            a = sum(own) if fault == "a summed" else a
            a = np.sum(own) / (len(own) - 1) if fault == "self twice" else a
            b = {
                "b summed": min(map(sum, to.values())),
                "one fewer": min(sum(ds) / max(len(ds) - 1, 1) for ds in to.values()),
                "first": means[0],
                "last": means[-1],
                "pooled": statistics.fmean(outside),
                "mean": statistics.fmean(means),
                "farthest": max(means),
                "point": min(outside),
                "its cluster": min(zip(map(min, to.values()), means, strict=True))[1],
                "own too": min(a, *means),
                "finite": min(1e9, *means),
            }.get(fault, min(means))
            below = {"b": b, "a": a, "sum": a + b, "min": min(a, b)}.get(fault, max(a, b))
            above = {"absolute": abs(b - a), "clipped": max(b - a, 0)}.get(fault, b - a)
            scores[i] = above / (below + 1e-8 * (fault == "padded"))
        if fault == "by cluster":
            return np.mean([np.mean([scores[i] for i in scores if labels[i] == c]) for c in names])
        return (statistics.median if fault == "median" else statistics.fmean)(scores.values())

    return mean_score


def by_products(D: Any, labels: Any) -> Any:
    member = labels[:, None] == np.unique(labels)
    totals, sizes = D @ member, member.sum(axis=0)
    company = member @ sizes - 1
    a, b = totals[member] / np.maximum(company, 1), np.where(member, np.inf, totals / sizes).min(1)
    return ((b - a)[company > 0] / np.maximum(a, b)[company > 0]).sum() / len(D)


def by_sklearn(D: Any, labels: Any) -> Any:
    from sklearn.metrics import silhouette_samples

    return silhouette_samples(D, labels, metric="precomputed").mean()


SILHOUETTE_TRAITS: list[strategies.Trait] = [
    (LONE_POINT, lambda D, labels: 1 in np.unique(labels, return_counts=True)[1]),
    (NOISE_LABEL, lambda D, labels: -1 in labels),
    (LABEL_RANGE, lambda D, labels: set(labels) != set(range(len(set(labels))))),
    *[trait for trait in strategies.matrix_traits() if trait[0] is not strategies.TIES],
]
SILHOUETTE_RIGHT = [scoring(), by_products]
SILHOUETTE_WRONG = [
    Mistake(SELF_COUNTED, scoring("self")),
    Mistake(LEFT_OUT_TWICE, scoring("self twice")),
    *[Mistake(LONE_POINT, scoring(fault)) for fault in ("alone 1", "alone skipped")],
    *[Mistake(ALL_OTHERS, scoring(fault)) for fault in ("pooled", "mean", "farthest")],
    *[Mistake(ALL_OTHERS, scoring(fault)) for fault in ("first", "last")],
    *[Mistake(NOT_MEANS, scoring(fault)) for fault in ("a summed", "b summed", "one fewer")],
    *[Mistake(NEGATIVES_LOST, scoring(fault)) for fault in ("absolute", "clipped")],
    Mistake(MEDIAN, scoring("median")),
    Mistake(PADDED, scoring("padded")),
    Mistake(SQUARED_DISTANCES, lambda D, labels: silhouette(D**2, labels)),
    Mistake(ROWS_AS_POINTS, lambda D, labels: silhouette(pairwise_distances(D), labels)),
    *[Mistake(DENOMINATOR, scoring(fault)) for fault in ("a", "b", "sum", "min")],
    Mistake(NEAREST_POINT, scoring("point")),
    Mistake(NEAREST_POINTS_CLUSTER, scoring("its cluster")),
    Mistake(NOISE_LABEL, lambda D, labels: silhouette(D, labels % (labels.max() + 1))),
    Mistake(OWN_CLUSTER, scoring("own too")),
    Mistake(CLUSTER_MEANS, scoring("by cluster")),
    Mistake(LABEL_RANGE, scoring("range")),
    Mistake(NOISE_LABEL, scoring("no noise")),
    Mistake(
        NOISE_LABEL,
        lambda D, labels: silhouette(D[labels >= 0][:, labels >= 0], labels[labels >= 0]),
    ),
    Mistake(ZEROS_DROPPED, scoring("no zeros")),
    Mistake(ZERO_FOR_ALONE, scoring("twin alone")),
    Mistake(strategies.LARGE_SCALE, scoring("finite")),
    Mistake(SIGN, lambda D, labels: -silhouette(D, labels)),
    Mistake(judges.OUT_OF_RANGE, lambda D, labels: len(D) * silhouette(D, labels)),
    Mistake(general.ROUNDED, lambda D, labels: round(silhouette(D, labels), 3)),
    Mistake(general.LIBRARY_CALL, by_sklearn),
]
