"""Right and wrong answers to adjusted_rand, stability and gap_statistic."""

from collections import Counter
from itertools import combinations, pairwise
from math import comb
from typing import Any

import numpy as np

from dendrograder.exercises import Mistake
from dendrolab.checking import slips as general
from dendrolab.checking.findings import Slip

from ..naive.step_answers import Function
from .reference import adjusted_rand, gap_statistic, stability, ward_labels, within_squares

NOT_ADJUSTED = Slip(
    "not_adjusted",
    "it is not adjusted for chance",
    "two random clusterings should score about 0. Where does your code subtract E?",
)
PAIR_COUNT = Slip(
    "pair_count",
    "the pairs are miscounted",
    "how many pairs are in a group of 3? Is a point paired with itself, or a pair counted twice?",
)
CHANCE_TERM = Slip(
    "chance_term",
    "the number expected by chance is wrong",
    "E divides by the number of pairs of points. How many pairs are there? Is E a whole number?",
)
BEST_CASE = Slip(
    "best_case",
    "the bottom of the fraction is wrong",
    "which average of A and B does the formula take, and what is subtracted from it?",
)
NAMES_COMPARED = Slip(
    "label_names_compared",
    "it compares a label in one clustering with a label in the other",
    "cluster 1 in one clustering may be called 2 in the other. What can be compared instead?",
)
CELLS_COLLIDE = Slip(
    "label_pairs_collide",
    "different pairs of labels are counted as one group",
    "do the labels (1, 2) and (2, 1) stay apart in your code? And (1, 12) and (11, 2)?",
)
NEGATIVE_LOST = Slip(
    "negative_lost",
    "a negative score is changed",
    "agreement can be worse than chance. What does the formula give then?",
)
LABELS_AS_INDICES = Slip(
    "labels_as_indices",
    "it goes wrong when the labels are not 0, 1, 2 and so on",
    "a label may be -1 or 40. Does your code use a label as a position?",
)


def by_every_pair(a: Any, b: Any) -> float:
    kinds = Counter((a[i] == a[j], b[i] == b[j]) for i, j in combinations(range(len(a)), 2))
    both, only_a, only_b, neither = (kinds[x, y] for x in (True, False) for y in (True, False))
    spread = (both + only_a) * (only_a + neither) + (both + only_b) * (only_b + neither)
    return 2 * (both * neither - only_a * only_b) / spread


def by_crosstab(a: Any, b: Any) -> Any:
    from scipy.special import comb as choose
    from sklearn.metrics.cluster import contingency_matrix

    table = contingency_matrix(a, b)
    both, in_a, in_b = (choose(x, 2).sum() for x in (table, table.sum(1), table.sum(0)))
    chance = in_a * in_b / choose(len(a), 2)
    return (both - chance) / ((in_a + in_b) / 2 - chance)


def rand_formula(
    pairs: Function = lambda size: comb(size, 2),
    cells: Function = zip,
    chance: Function = lambda A, B, n: A * B / comb(n, 2),
    bottom: Function = lambda A, B, E: (A + B) / 2 - E,
) -> Function:
    def answer(a: Any, b: Any) -> Any:
        T, A, B = (sum(map(pairs, Counter(x).values())) for x in (cells(a, b), a, b))
        E = chance(A, B, len(a))
        return (T - E) / bottom(A, B, E)

    return answer


def plain_rand(a: Any, b: Any) -> Any:
    return np.mean([(a[i] == a[j]) == (b[i] == b[j]) for i, j in combinations(range(len(a)), 2)])


def table_by_position(a: Any, b: Any) -> float:
    return adjusted_rand(np.arange(len(set(a)))[a], np.arange(len(set(b)))[b])


def by_library(name: str) -> Function:
    def answer(a: Any, b: Any) -> Any:
        from sklearn import metrics

        getattr(metrics, name)(a, b)
        return adjusted_rand(a, b)

    return answer


RAND_RIGHT = [by_every_pair, by_crosstab, rand_formula()]
RAND_WRONG = [
    Mistake(NOT_ADJUSTED, plain_rand),
    Mistake(NOT_ADJUSTED, rand_formula(chance=lambda A, B, n: 0)),
    Mistake(NAMES_COMPARED, lambda a, b: np.mean(a == b)),
    Mistake(NAMES_COMPARED, rand_formula(cells=lambda a, b: a[a == b])),
    Mistake(PAIR_COUNT, rand_formula(pairs=lambda size: size * (size - 1))),
    Mistake(PAIR_COUNT, rand_formula(pairs=lambda size: size * (size + 1) / 2)),
    Mistake(PAIR_COUNT, rand_formula(pairs=lambda size: size**2)),
    Mistake(CHANCE_TERM, rand_formula(chance=lambda A, B, n: A * B / n)),
    Mistake(CHANCE_TERM, rand_formula(chance=lambda A, B, n: A * B / (n * (n - 1)))),
    Mistake(CHANCE_TERM, rand_formula(chance=lambda A, B, n: A * B // comb(n, 2))),
    Mistake(BEST_CASE, rand_formula(bottom=lambda A, B, E: A + B - E)),
    Mistake(BEST_CASE, rand_formula(bottom=lambda A, B, E: A + B / 2 - E)),
    Mistake(BEST_CASE, rand_formula(bottom=lambda A, B, E: (A + B) // 2 - E)),
    Mistake(BEST_CASE, rand_formula(bottom=lambda A, B, E: (A + B - E) / 2)),
    Mistake(BEST_CASE, rand_formula(bottom=lambda A, B, E: max(A, B) - E)),
    Mistake(CELLS_COLLIDE, rand_formula(cells=np.add)),
    Mistake(CELLS_COLLIDE, rand_formula(cells=lambda a, b: 10 * a + b)),
    Mistake(CELLS_COLLIDE, rand_formula(cells=lambda a, b: map("{}{}".format, a, b))),
    Mistake(NEGATIVE_LOST, lambda a, b: max(0, adjusted_rand(a, b))),
    Mistake(NEGATIVE_LOST, lambda a, b: abs(adjusted_rand(a, b))),
    Mistake(LABELS_AS_INDICES, table_by_position),
    Mistake(general.ROUNDED, lambda a, b: round(adjusted_rand(a, b), 3)),
    *[
        Mistake(general.LIBRARY_CALL, by_library(name))
        for name in ("adjusted_rand_score", "pair_confusion_matrix", "rand_score")
    ],
]

ROWS_MISALIGNED = Slip(
    "rows_misaligned",
    "the two lists of labels are not about the same points, in the same order",
    "entry 0 of the sample's labels is about one row of X. Which of X's labels goes with it?",
)
NOT_CLUSTERED_AGAIN = Slip(
    "not_clustered_again",
    "the labels of X are used where a new clustering is needed",
    "each new set of points needs a tree of its own. On which points do you build each tree?",
)
NOT_THE_MEAN = Slip(
    "not_the_mean",
    "the result is not the mean over the whole list",
    "does every item of the list count once? Is the return inside the loop? Do you divide?",
)
OTHER_LINKAGE = Slip(
    "other_linkage",
    "the clusters do not come from Ward's method",
    "which method does SciPy's linkage use if you name none?",
)
FIXED_K = Slip("fixed_k", "it ignores k", "where does your code say how many clusters to make?")
SAMPLES_COMPARED = Slip(
    "samples_compared",
    "the samples are compared with one another",
    "with which clustering should each sample's be compared?",
)


def stability_by_sklearn(X: Any, k: int, samples: Any) -> Any:
    from sklearn.cluster import AgglomerativeClustering
    from sklearn.metrics import adjusted_rand_score

    fit = AgglomerativeClustering(k).fit_predict
    labels = fit(X)
    return np.mean([adjusted_rand_score(fit(X[rows]), labels[rows]) for rows in samples])


def resampling(
    whole: Function = lambda labels, rows: labels[rows],
    score: Function = adjusted_rand,
    combine: Function = np.mean,
    method: str = "ward",
) -> Function:
    def answer(X: Any, k: int, samples: Any) -> Any:
        labels = ward_labels(X, k, method)
        return combine([score(whole(labels, s), ward_labels(X[s], k, method)) for s in samples])

    return answer


def between_samples(X: Any, k: int, samples: Any) -> Any:
    found = [ward_labels(X[rows], k) for rows in samples]
    return np.mean([adjusted_rand(a[: len(b)], b[: len(a)]) for a, b in pairwise(found)] or [1])


STABILITY_RIGHT = [
    stability_by_sklearn,
    resampling(),
    lambda X, k, samples: stability(X, k, [sorted(rows) for rows in samples]),
]
STABILITY_WRONG = [
    Mistake(ROWS_MISALIGNED, resampling(whole=lambda labels, rows: labels[: len(rows)])),
    Mistake(ROWS_MISALIGNED, resampling(whole=lambda labels, rows: labels[np.sort(rows)])),
    Mistake(NAMES_COMPARED, resampling(score=lambda a, b: np.mean(a == b))),
    Mistake(NOT_ADJUSTED, resampling(score=plain_rand)),
    Mistake(NOT_CLUSTERED_AGAIN, lambda X, k, samples: 1.0),
    Mistake(SAMPLES_COMPARED, between_samples),
    *[
        Mistake(NOT_THE_MEAN, resampling(combine=combine))
        for combine in (sum, min, np.median, lambda scores: scores[0], lambda scores: scores[-1])
    ],
    *[Mistake(OTHER_LINKAGE, resampling(method=method)) for method in ("single", "average")],
    *[Mistake(FIXED_K, lambda X, _, samples, k=k: stability(X, k, samples)) for k in (2, 3)],
]

SIGN = Slip(
    "sign_reversed",
    "the subtraction is the wrong way round",
    "real clusters make W small for X. Should the gap then be above or below 0?",
)
LOG_OF_MEAN = Slip(
    "log_of_mean",
    "it takes the logarithm of the mean",
    "which comes first in the formula: the logarithm of each W, or the mean?",
)
LOGARITHM = Slip(
    "logarithm",
    "the logarithm is missing, or is not the natural one",
    "what does the formula do to each W? Which function has base e?",
)
NOT_SQUARED = Slip(
    "not_squared",
    "W adds up distances, not their squares",
    "does anything take a square root, as np.linalg.norm does?",
)
CENTROID = Slip(
    "wrong_centroid",
    "the distances are not measured from each cluster's own centroid",
    "a centroid has one number for each column. Over which rows, and which axis, is your mean?",
)
AVERAGED_IN_CLUSTER = Slip(
    "mean_for_sum",
    "W takes a mean in each cluster, not a sum",
    "should a cluster of 50 points add more to W than a cluster of 2 that is just as wide?",
)


def gap_from_heights(X: Any, k: int, nulls: Any) -> Any:
    from scipy.cluster.hierarchy import linkage

    logs = [np.log((linkage(Y, "ward")[: len(Y) - k, 2] ** 2).sum() / 2) for Y in [X, *nulls]]
    return np.mean(logs[1:]) - logs[0]


def squares_by(spread: Function) -> Function:
    """W, with `spread(cluster, all the points)` for each cluster."""
    return lambda X, labels: sum(spread(X[labels == label], X) for label in set(labels))


UNSQUARED = squares_by(lambda C, X: np.linalg.norm(C - C.mean(axis=0), axis=1).sum())
ONE_MEAN = squares_by(lambda C, X: ((C - C.mean()) ** 2).sum())
GRAND_MEAN = squares_by(lambda C, X: ((C - X.mean(axis=0)) ** 2).sum())
VARIANCES = squares_by(lambda C, X: C.var(axis=0).sum())
SQUARES_WRONG = [
    Mistake(NOT_SQUARED, UNSQUARED),
    Mistake(CENTROID, ONE_MEAN),
    Mistake(CENTROID, GRAND_MEAN),
    Mistake(AVERAGED_IN_CLUSTER, VARIANCES),
]


def comparing(
    squares: Function = within_squares,
    log: Function = np.log,
    combine: Function = np.mean,
    method: str = "ward",
) -> Function:
    def answer(X: Any, k: int, nulls: Any) -> Any:
        own, *others = (log(squares(Y, ward_labels(Y, k, method))) for Y in [X, *nulls])
        return combine(others) - own

    return answer


def with_labels_of_x(X: Any, k: int, nulls: Any) -> Any:
    own, *others = (np.log(within_squares(Y, ward_labels(X, k))) for Y in [X, *nulls])
    return np.mean(others) - own


GAP_RIGHT = [
    gap_from_heights,
    comparing(),
    comparing(lambda X, labels: within_squares(X, labels) / len(X)),
]
GAP_WRONG = [
    Mistake(SIGN, lambda X, k, nulls: -gap_statistic(X, k, nulls)),
    Mistake(LOG_OF_MEAN, comparing(combine=lambda logs: np.log(np.mean(np.exp(logs))))),
    *[Mistake(LOGARITHM, comparing(log=log)) for log in (np.log10, np.log2, float)],
    Mistake(NOT_CLUSTERED_AGAIN, with_labels_of_x),
    *[Mistake(wrong.slip, comparing(wrong.answer)) for wrong in SQUARES_WRONG],
    *[
        Mistake(NOT_THE_MEAN, comparing(combine=combine))
        for combine in (sum, np.median, lambda logs: logs[0], lambda logs: logs[-1])
    ],
    Mistake(OTHER_LINKAGE, comparing(method="single")),
    Mistake(FIXED_K, lambda X, k, nulls: gap_statistic(X, 2, nulls)),
]
