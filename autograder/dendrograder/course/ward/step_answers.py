"""Right and wrong answers to the small exercises of 04_ward."""

import math
from fractions import Fraction
from itertools import combinations
from typing import Any

import numpy as np

from dendrograder.exercises import Mistake
from dendrolab.checking import slips as general
from dendrolab.checking.findings import Slip
from dendrolab.judges import lance_williams as recurrence
from dendrolab.judges import ward as judges

from .. import slips, strategies
from ..lance_williams.reference import lw_coefficients
from ..lance_williams.step_answers import WHOLE_DIVISION
from ..naive.step_answers import Function
from .reference import merge_cost, sum_of_squares, ward_coefficients


def by_pairs(X: Any) -> Any:
    return sum(math.dist(p, q) ** 2 for p, q in combinations(X.tolist(), 2)) / len(X)


def by_moments(X: Any) -> Any:
    return (X * X).sum() - X.sum(axis=0) @ X.sum(axis=0) / len(X)


def by_k_means(X: Any) -> Any:
    from sklearn.cluster import KMeans

    return KMeans(1, n_init=1).fit(X).inertia_


def centred_in_place(X: Any) -> Any:
    X -= X.mean(axis=0)
    return (X**2).sum()


def _spokes(X: Any) -> Any:
    return X - X.mean(axis=0)


MEAN_FOR_SUM = Slip(
    "mean_for_sum",
    "it takes a mean of the squares, not their sum",
    "if every point were there twice, what should happen to the sum of squares?",
)
SAMPLE_VARIANCE = Slip(
    "sample_variance",
    "it mixes n and n - 1",
    "what does your variance divide by, and what do you multiply it by?",
)
WRONG_AXIS = Slip(
    "mean_over_wrong_axis",
    "the mean is not taken column by column",
    "how many numbers make a centroid in the plane? What shape does your mean have?",
)
WRONG_CENTRE = Slip(
    "wrong_centre",
    "the distances are not measured from the centroid",
    "from which point does your code measure? Is it the mean of the rows?",
)
NOT_SQUARED = Slip(
    "not_squared",
    "the distances are not squared",
    "if every coordinate doubled, by what factor should the result grow? By what does yours?",
)
SQUARE_OF_SUM = Slip(
    "sum_before_square",
    "things are added before they are squared",
    "is the square of a sum the same as the sum of the squares?",
)
ALL_PAIRS = Slip(
    "pairs_not_spokes",
    "it sums over pairs of points",
    "how many distances go into the sum for four points, and where does each one end?",
)
COPIES_DROPPED = Slip(
    "copies_dropped",
    "it goes wrong only when a point is repeated",
    "does each copy of a point count, in the centroid and in the sum?",
)
SPECTRAL_NORM = Slip(
    "spectral_norm",
    "it takes the 2-norm of a matrix, which is not the root of its sum of squares",
    "what does np.linalg.norm(M, 2) mean when M has two axes?",
)
ONE_POINT = Slip(
    "one_point",
    "it goes wrong only for a single point",
    "where is the centroid of one point, and how far is the point from it?",
)

WRONG_SUMS = [
    Mistake(MEAN_FOR_SUM, lambda X: sum_of_squares(X) / len(X)),
    Mistake(MEAN_FOR_SUM, lambda X: sum_of_squares(X) / X.size),
    Mistake(WRONG_AXIS, lambda X: ((X - X.mean()) ** 2).sum()),
    Mistake(NOT_SQUARED, lambda X: np.linalg.norm(_spokes(X), axis=1).sum()),
    Mistake(strategies.DIMENSIONS, lambda X: sum_of_squares(X[:, :2])),
    Mistake(strategies.DIMENSIONS, lambda X: sum_of_squares(X[:, :1])),
    Mistake(strategies.DIMENSIONS, lambda X: sum_of_squares(X[:, [0, 1]])),
]
SQUARES_RIGHT = [by_pairs, by_moments, lambda X: len(X) * X.var(axis=0).sum()]
SQUARES_WRONG = [
    *WRONG_SUMS,
    Mistake(MEAN_FOR_SUM, lambda X: sum_of_squares(X) / X.shape[1]),
    Mistake(MEAN_FOR_SUM, lambda X: sum_of_squares(X) / max(len(X) - 1, 1)),
    Mistake(MEAN_FOR_SUM, np.var),
    Mistake(SAMPLE_VARIANCE, lambda X: sum_of_squares(X) * len(X) / max(len(X) - 1, 1)),
    Mistake(SAMPLE_VARIANCE, lambda X: sum_of_squares(X) * (len(X) - 1) / len(X)),
    Mistake(WRONG_AXIS, lambda X: sum_of_squares(X.T)),
    Mistake(WRONG_AXIS, lambda X: len(X) * np.var(X)),
    Mistake(WRONG_CENTRE, lambda X: (X**2).sum()),
    Mistake(WRONG_CENTRE, lambda X: ((X - X[0]) ** 2).sum()),
    Mistake(WRONG_CENTRE, lambda X: ((X - X.sum(axis=0)) ** 2).sum()),
    Mistake(WRONG_CENTRE, lambda X: ((X - np.median(X, axis=0)) ** 2).sum()),
    Mistake(WRONG_CENTRE, lambda X: ((X - X.sum(axis=0) // len(X)) ** 2).sum()),
    Mistake(NOT_SQUARED, lambda X: len(X) * X.std(axis=0).sum()),
    Mistake(NOT_SQUARED, lambda X: np.abs(_spokes(X)).sum()),
    Mistake(SQUARE_OF_SUM, lambda X: np.linalg.norm(_spokes(X), axis=1).sum() ** 2),
    Mistake(SQUARE_OF_SUM, lambda X: (_spokes(X).sum(axis=1) ** 2).sum()),
    Mistake(slips.MANHATTAN, lambda X: (np.abs(_spokes(X)).sum(axis=1) ** 2).sum()),
    *[Mistake(ALL_PAIRS, lambda X, k=k: k * len(X) * by_pairs(X)) for k in (1, 2)],
    Mistake(ONE_POINT, lambda X: sum_of_squares(np.squeeze(X))),
    Mistake(ONE_POINT, lambda X: sum_of_squares(X) if len(X) > 1 else np.nan),
    Mistake(COPIES_DROPPED, lambda X: sum_of_squares(np.unique(X, axis=0))),
    Mistake(SPECTRAL_NORM, lambda X: np.linalg.norm(_spokes(X), 2) ** 2),
    Mistake(general.ROOTED, lambda X: np.linalg.norm(_spokes(X))),
    Mistake(general.FACTOR, lambda X: sum_of_squares(X) / 2),
    *[
        Mistake(general.ROUNDED, lambda X, k=k: round(sum_of_squares(X), k))
        for k in (0, 2, 4, 8, 10)
    ],
    Mistake(general.WRONG_SHAPE, lambda X: (_spokes(X) ** 2).sum(axis=0)),
    Mistake(general.ARGUMENT_CHANGED, centred_in_place),
    Mistake(general.PRINTS, lambda X: print(sum_of_squares(X))),
    Mistake(general.LIBRARY_CALL, by_k_means),
]


def increase(squares: Function = sum_of_squares) -> Function:
    return lambda A, B: squares(np.vstack([A, B])) - squares(A) - squares(B)


def of_the_union(A: Any, B: Any) -> float:
    return sum_of_squares(np.vstack([A, B]))


def _weighted(factor: Function, power: int = 2, order: int = 2) -> Function:
    """The short cut, with `factor(n_a, n_b)` in front."""
    return lambda A, B: (
        factor(len(A), len(B)) * np.linalg.norm(A.mean(axis=0) - B.mean(axis=0), order) ** power
    )


def _flattened(A: Any, B: Any) -> float:
    return sum_of_squares(np.append(A, B)) - sum_of_squares(A) - sum_of_squares(B)


def by_scipy(A: Any, B: Any) -> Any:
    from scipy.cluster.hierarchy import ward

    return (ward(np.vstack([A, B]))[:, 2] ** 2).sum() / 2 - sum_of_squares(A) - sum_of_squares(B)


NO_SIZES = Slip(
    "centroids_only",
    "it measures between the centroids, and leaves out the sizes",
    "across the same gap, should two big clusters cost the same as two single points?",
)
SIZE_FACTOR = Slip(
    "size_factor",
    "the factor made from the sizes is wrong",
    "what is your factor for sizes 1 and 1, and for 2 and 3? Where are its brackets?",
)
UNION_ONLY = Slip(
    "total_not_increase",
    "it uses the union's sum of squares, not the increase",
    "how much of the union's sum of squares did A and B have already?",
)
HEIGHT_FOR_COST = Slip(
    "height_for_cost",
    "it gives a height, not the cost",
    "what do two points 4 apart add to the sum of squares?",
)
SIGN = Slip("cost_sign", "the subtraction is the wrong way round", "can a merge lower the total?")
MIDPOINT = Slip(
    "mean_of_centroids",
    "the new centroid is put midway between the old ones",
    "if A has nine points and B has one, where is the centroid of all ten?",
)
UNEQUAL_SIZES = Slip(
    "unequal_sizes",
    "it goes wrong only when A and B differ in size",
    "where does your code treat the two clusters as if they had equally many points?",
)
NOT_STACKED = Slip(
    "added_not_stacked",
    "A and B are added, or flattened, where they should be stacked",
    "what shape should the union have? What does + do to two arrays?",
)

WRONG_COSTS = [
    *[Mistake(wrong.slip, increase(wrong.answer)) for wrong in WRONG_SUMS],
    Mistake(NO_SIZES, _weighted(lambda a, b: 0.5)),
    Mistake(SIZE_FACTOR, _weighted(lambda a, b: (a + b) / (a * b))),
    Mistake(SIZE_FACTOR, _weighted(lambda a, b: a * b / a + b)),
    Mistake(SIZE_FACTOR, _weighted(lambda a, b: a * b / 2)),
    Mistake(SIZE_FACTOR, _weighted(lambda a, b: (a * b / (a + b)) ** 2)),
    Mistake(NOT_SQUARED, _weighted(lambda a, b: a * b / (a + b), power=1)),
    Mistake(slips.MANHATTAN, _weighted(lambda a, b: a * b / (a + b), order=1)),
    Mistake(UNION_ONLY, of_the_union),
    Mistake(slips.ONE_MEMBER, lambda A, B: merge_cost(A[:1], B[:1])),
]
COST_RIGHT = [increase(), increase(by_pairs), increase(by_moments)]
COST_WRONG = [
    *WRONG_COSTS,
    *[Mistake(NO_SIZES, _weighted(lambda a, b: 1, power)) for power in (1, 2)],
    Mistake(SIZE_FACTOR, _weighted(lambda a, b: a * b)),
    Mistake(SIZE_FACTOR, _weighted(lambda a, b: 1 / (a + b))),
    Mistake(WHOLE_DIVISION, _weighted(lambda a, b: a * b // (a + b))),
    Mistake(MIDPOINT, _weighted(lambda a, b: (a + b) / 4)),
    Mistake(WRONG_AXIS, lambda A, B: merge_cost(A.mean(axis=1), B.mean(axis=1))),
    *[
        Mistake(UNION_ONLY, lambda A, B, k=k: merge_cost(A, B) + k * sum_of_squares(B))
        for k in (1, 2)
    ],
    *[Mistake(HEIGHT_FOR_COST, lambda A, B, k=k: (k * merge_cost(A, B)) ** 0.5) for k in (1, 2)],
    Mistake(UNION_ONLY, lambda A, B: 2 * of_the_union(A, B) - merge_cost(A, B)),
    Mistake(SQUARE_OF_SUM, lambda A, B: merge_cost(A.sum(axis=1), B.sum(axis=1))),
    Mistake(SIZE_FACTOR, lambda A, B: A.shape[1] * merge_cost(A, B)),
    Mistake(slips.ONE_MEMBER, lambda A, B: merge_cost(A[[0] * len(A)], B[[0] * len(B)])),
    Mistake(NOT_STACKED, _flattened),
    Mistake(SIGN, lambda A, B: -merge_cost(A, B)),
    Mistake(NOT_STACKED, lambda A, B: sum_of_squares(A + B) - sum(map(sum_of_squares, (A, B)))),
    Mistake(strategies.ZERO_DISTANCE, increase(lambda X: sum_of_squares(np.unique(X, axis=0)))),
    Mistake(general.FACTOR, lambda A, B: 2 * merge_cost(A, B)),
    *[Mistake(general.ROUNDED, lambda A, B, k=k: round(merge_cost(A, B), k)) for k in (2, 4, 8)],
    Mistake(general.WRONG_SHAPE, increase(lambda X: (_spokes(X) ** 2).sum(axis=0))),
    Mistake(general.ARGUMENT_CHANGED, increase(centred_in_place)),
    Mistake(general.LIBRARY_CALL, by_scipy),
]

UNSQUARED = Slip(
    "ward_unsquared",
    "the recurrence is run on distances that were not squared",
    "the recurrence holds for costs. Are those distances, or squared distances?",
)

OTHER_LINKAGE = Slip(
    "other_method",
    "the last height is another linkage's",
    "is Ward's height a distance between two points, or is it worked out from the cost of a merge?",
)
TOO_ROUND = Slip("rounded", "a height is rounded too far", "how many decimal places are asked for?")

HEIGHTS_RIGHT = [(1.0, 1.0, 7.07), np.sqrt([1, 1, 50]), [1, 1, 7.075]]
HEIGHTS_WRONG = [
    Mistake(judges.COST_AS_HEIGHT, [0.5, 0.5, 25]),
    Mistake(judges.COST_AS_HEIGHT, [1, 1, 25]),
    Mistake(judges.TWICE_THE_COST, [1, 1, 50]),
    Mistake(judges.ROOT_OF_COST, [0.71, 0.71, 5]),
    Mistake(judges.TWO_OUTSIDE, [1.414, 1.414, 10]),
    Mistake(judges.TOTAL_AS_HEIGHT, [0.5, 1, 26]),
    Mistake(judges.TOTAL_AS_HEIGHT, [1, 1.414, 7.211]),
    *[Mistake(UNION_ONLY, h) for h in ([0.5, 0.5, 26], [1, 1, 26], [1, 1, 7.21], [1, 1, 7.211])],
    Mistake(UNION_ONLY, [1, 1, 52**0.5]),
    Mistake(NO_SIZES, [1, 1, 5]),
    Mistake(UNSQUARED, [1, 1, 9]),
    *[Mistake(OTHER_LINKAGE, [1, 1, last]) for last in (4, 6)],
    Mistake(judges.OUT_OF_ORDER, [7.071, 1, 1]),
    Mistake(judges.LAST_HEIGHT, [1, 1, 10]),
    Mistake(judges.FIRST_HEIGHTS, [0, 0, 0]),
    Mistake(TOO_ROUND, [1, 1, 7.1]),
    Mistake(general.WRONG_SHAPE, [1, 7.071]),
]


def _changed(change: Function) -> Function:
    return lambda *sizes: change(*ward_coefficients(*sizes))


WRONG_TOTAL = Slip(
    "wrong_total",
    "the coefficients are not divided by the size of all three clusters",
    "what multiplies the new cost, on the left of the equation?",
)
OTHER_COEFFICIENTS = Slip(
    "other_method",
    "these are another linkage's coefficients",
    "where does the size of C appear in Ward's equation, and where in yours?",
)

WRONG_RULES = [
    Mistake(recurrence.ALPHAS_SWAPPED, _changed(lambda a, b, beta, g: (b, a, beta, g))),
    Mistake(recurrence.BETA_SIGN, _changed(lambda a, b, beta, g: (a, b, -beta, g))),
    Mistake(recurrence.BETA_LEFT_OUT, _changed(lambda a, b, beta, g: (a, b, 0, g))),
    Mistake(recurrence.BETA_GAMMA_SWAPPED, _changed(lambda a, b, beta, g: (a, b, g, beta))),
    Mistake(WRONG_TOTAL, lambda a, b, c: np.array([a + c, b + c, -c, 0]) / (a + b)),
    Mistake(WRONG_TOTAL, lambda a, b, c: (a + c, b + c, -c, 0)),
]
COEFFICIENTS_RIGHT = [
    lambda a, b, c: [Fraction(top, a + b + c) for top in (a + c, b + c, -c, 0)],
    lambda a, b, c: np.array([1, 1, 0, 0]) - np.array([b, a, c, 0]) / (a + b + c),
]
COEFFICIENTS_WRONG = [
    *WRONG_RULES,
    *[
        Mistake(OTHER_COEFFICIENTS, lambda *sizes, method=method: lw_coefficients(method, *sizes))
        for method in ("average", "centroid")
    ],
    Mistake(recurrence.WRONG_ALPHAS, lambda a, b, c: np.array([a, b, -c, 0]) / (a + b + c)),
    Mistake(
        recurrence.WRONG_BETA, lambda a, b, c: np.array([a + c, b + c, -a - b, 0]) / (a + b + c)
    ),
    Mistake(recurrence.WRONG_GAMMA, _changed(lambda a, b, beta, g: (a, b, beta, 1))),
    Mistake(WHOLE_DIVISION, lambda a, b, c: np.array([a + c, b + c, -c, 0]) // (a + b + c)),
    Mistake(general.ROUNDED, lambda *sizes: np.round(ward_coefficients(*sizes), 4)),
    Mistake(general.WRONG_SHAPE, _changed(lambda a, b, beta, g: (a, b, beta))),
    Mistake(general.IGNORES_ARGUMENTS, lambda *_: (2 / 3, 2 / 3, -1 / 3, 0)),
]
