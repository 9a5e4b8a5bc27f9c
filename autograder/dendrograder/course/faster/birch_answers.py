"""Right and wrong answers to clustering_feature, feature_radius and birch_leaves."""

import math
from functools import partial
from typing import Any

import numpy as np

from dendrograder.exercises import Mistake
from dendrolab.checking import slips as general
from dendrolab.checking.findings import Slip
from dendrolab.judges import birch

from .. import slips, strategies
from ..mst.graph_answers import Function
from ..naive.reference import pairwise_distances
from .reference import birch_leaves, clustering_feature, feature_radius

MEAN_FOR_SUM = Slip(
    "mean_for_sum",
    "it gives a mean where a sum is wanted",
    "would your features of two clumps add up to the feature of both together?",
)
SQUARE_OF_SUM = Slip(
    "square_of_sum",
    "it squares a sum where it should sum the squares",
    "is (1 + 2)² the same as 1² + 2²?",
)
CENTRED = Slip(
    "centred_squares",
    "the square sum is measured from the centroid",
    "does the formula for SS subtract anything from the points?",
)
LENGTHS = Slip(
    "lengths_not_squared",
    "it uses a length where the formula has a squared length",
    "np.linalg.norm takes a square root. Does the formula want one there?",
)
SINGLE_ROW = Slip(
    "single_row",
    "it goes wrong when X has only one row or one column",
    "does a squeeze, a ravel or an index turn X into a flat array? Which axis is then added?",
)
DIVISOR = Slip(
    "radius_divisor",
    "it divides by the wrong count",
    "how often does N divide SS, and how often the squared length of LS?",
)
NO_CENTROID = Slip(
    "centroid_term",
    "the centroid's squared length is not subtracted",
    "should the radius change when every point moves by the same amount?",
)
NEGATIVE_ROOT = Slip(
    "negative_under_root",
    "rounding takes it to the root of a negative number",
    "when all the points are the same, what can the difference under the root come out as?",
)
OTHER_RADIUS = Slip(
    "other_radius",
    "it measures a leaf by something other than its root mean square radius",
    "what did the exercise before this one compute, and is that what you compare?",
)
RADIUS_BEFORE = Slip(
    "radius_before_joining",
    "it tests the leaf's radius without the new point",
    "what is the radius of a leaf of one point? Could such a leaf ever refuse a point?",
)
DISTANCE_FOR_RADIUS = Slip(
    "distance_for_radius",
    "it compares the point's distance, not the leaf's radius, with the threshold",
    "two points are 4 apart. What is the radius of the leaf that holds both?",
)
SQUARED_RADIUS = Slip(
    "squared_radius",
    "only one of the radius and the threshold is squared",
    "are the two sides of your comparison in the same units?",
)
STRICT = Slip(
    "strict_threshold",
    "a radius equal to the threshold is refused",
    "does the exercise say 'below' or 'at most'?",
)
OTHER_LEAVES = Slip(
    "tries_other_leaves",
    "it picks a leaf by whether the point fits, not by the nearest centroid",
    "how many leaves may a point try, and which?",
)
STALE_CENTROID = Slip(
    "stale_centroid",
    "it does not measure to the leaf's present centroid",
    "where is a leaf's centroid once more points have joined, and which place do you measure to?",
)
NEWEST_LEAF = Slip(
    "one_leaf_tried", "a point only ever tries the newest leaf", "could an older leaf be nearer?"
)
FARTHEST_LEAF = Slip(
    "farthest_leaf", "a point tries the farthest leaf", "do you take the minimum or the maximum?"
)
NOT_UPDATED = Slip(
    "feature_not_updated",
    "a leaf's feature does not grow when a point joins",
    "after a join, are all three parts of the new feature stored?",
)
REFUSED_BUT_COUNTED = Slip(
    "refused_but_counted",
    "a leaf keeps a point that it has refused",
    "does your trial change the leaf's own feature before you know that the point fits?",
)
SECOND_PASS = Slip(
    "second_pass",
    "it moves points to the nearest leaf at the end",
    "when is a point's label settled?",
)
SORTS_POINTS = Slip(
    "points_reordered", "it does not take the points in their order", "which point comes first?"
)


def _with(index: int, part: Function) -> Function:
    """The right feature, but for one part."""
    return lambda X: [part(X) if k == index else v for k, v in enumerate(clustering_feature(X))]


def squares_in_place(X: Any) -> Any:
    linear_sum = X.sum(axis=0)
    X **= 2
    return len(X), linear_sum, X.sum()


def feature_by_sklearn(X: Any) -> Any:
    from sklearn.cluster import Birch

    [leaf] = Birch(threshold=1e30, n_clusters=None).fit(X).root_.subclusters_
    return leaf.n_samples_, leaf.linear_sum_, leaf.squared_sum_


FEATURE_RIGHT = [
    lambda X: [len(X), [sum(column) for column in X.T], sum(x * x for x in X.flat)],
    lambda X: (float(X.shape[0]), len(X) * X.mean(axis=0), np.trace(X @ X.T)),
    lambda X: (np.int32(len(X)), tuple(np.ones(len(X)) @ X), np.linalg.norm(X) ** 2),
    _with(2, lambda X: np.einsum("ij,ij", X, X)),
]
FEATURE_WRONG = [
    Mistake(birch.COUNT, _with(0, np.size)),
    Mistake(birch.COUNT, _with(0, lambda X: X.shape[1])),
    Mistake(birch.LINEAR_SUM, _with(1, np.sum)),
    Mistake(birch.LINEAR_SUM, _with(1, lambda X: X.sum(axis=1))),
    Mistake(SINGLE_ROW, _with(1, lambda X: X.squeeze().sum(axis=0))),
    Mistake(MEAN_FOR_SUM, _with(1, lambda X: X.mean(axis=0))),
    Mistake(MEAN_FOR_SUM, _with(2, lambda X: (X**2).sum() / len(X))),
    Mistake(birch.SQUARE_SUM_VECTOR, _with(2, lambda X: (X**2).sum(axis=0))),
    Mistake(birch.SQUARE_SUM_VECTOR, _with(2, lambda X: (X**2).sum(axis=1))),
    Mistake(SQUARE_OF_SUM, _with(2, lambda X: X.sum() ** 2)),
    Mistake(SQUARE_OF_SUM, _with(2, lambda X: (X.sum(axis=0) ** 2).sum())),
    Mistake(SQUARE_OF_SUM, _with(2, lambda X: (X.sum(axis=1) ** 2).sum())),
    Mistake(CENTRED, _with(2, lambda X: len(X) * X.var(axis=0).sum())),
    Mistake(LENGTHS, _with(2, lambda X: np.linalg.norm(X, axis=1).sum())),
    Mistake(LENGTHS, _with(2, np.linalg.norm)),
    Mistake(slips.COLUMN_ORDER, lambda X: [clustering_feature(X)[k] for k in (0, 2, 1)]),
    Mistake(strategies.DIMENSIONS, lambda X: clustering_feature(X[:, :2])),
    Mistake(general.ROUNDED, _with(2, lambda X: round(clustering_feature(X)[2], 4))),
    Mistake(general.ARGUMENT_CHANGED, squares_in_place),
    Mistake(general.LIBRARY_CALL, feature_by_sklearn),
]


def root_of(square: Function, root: Function = lambda x: math.sqrt(max(x, 0))) -> Function:
    return lambda feature: root(square(*feature))


def _square(N: int, LS: Any, SS: float) -> Any:
    return SS / N - (LS / N) @ (LS / N)


def divides_in_place(feature: Any) -> Any:
    count, centroid, square_sum = feature
    centroid /= count
    return feature_radius((1, centroid, square_sum / count))


RADIUS_RIGHT = [
    root_of(lambda N, LS, SS: (N * SS - sum(x * x for x in LS)) / N**2),
    root_of(lambda N, LS, SS: (SS - 2 * LS @ LS / N + N * np.linalg.norm(LS / N) ** 2) / N),
    root_of(_square, lambda x: abs(x) ** 0.5),
    root_of(_square, lambda x: math.sqrt(x) if x > 1e-12 else 0),
    root_of(_square, lambda x: np.sqrt(np.clip(x, 0, None))),
]
RADIUS_WRONG = [
    Mistake(general.SQUARED, root_of(_square, abs)),
    *[
        Mistake(NEGATIVE_ROOT, root_of(_square, root))
        for root in (math.sqrt, np.sqrt, lambda x: float(x) ** 0.5)
    ],
    Mistake(DIVISOR, root_of(lambda N, LS, SS: SS - LS @ LS / N)),
    Mistake(DIVISOR, root_of(lambda N, LS, SS: SS / N - LS @ LS / N)),
    Mistake(DIVISOR, root_of(lambda N, LS, SS: SS - LS @ LS / N**2)),
    Mistake(DIVISOR, root_of(lambda N, LS, SS: (SS - LS @ LS / N) / max(N - 1, 1))),
    Mistake(DIVISOR, root_of(lambda N, LS, SS: _square(N, LS, SS) / len(LS))),
    Mistake(OTHER_RADIUS, root_of(lambda N, LS, SS: 2 * N * _square(N, LS, SS) / max(N - 1, 1))),
    Mistake(NO_CENTROID, root_of(lambda N, LS, SS: SS / N)),
    Mistake(NO_CENTROID, root_of(lambda N, LS, SS: SS / N + LS @ LS / N**2)),
    Mistake(LENGTHS, root_of(lambda N, LS, SS: SS / N - np.linalg.norm(LS / N))),
    Mistake(SQUARE_OF_SUM, root_of(lambda N, LS, SS: SS / N - (LS.sum() / N) ** 2)),
    Mistake(strategies.DIMENSIONS, root_of(lambda N, LS, SS: _square(N, LS[:2], SS))),
    Mistake(general.WRONG_SHAPE, lambda f: np.sqrt(abs(f[2] / f[0] - (f[1] / f[0]) ** 2))),
    Mistake(general.ROUNDED, lambda feature: round(feature_radius(feature), 4)),
    Mistake(strategies.SMALL_SCALE, root_of(_square, lambda x: math.sqrt(x) if x > 1e-9 else 0)),
    Mistake(general.ARGUMENT_CHANGED, divides_in_place),
]


def spread(points: Any) -> float:
    return math.sqrt(np.var(points, axis=0).sum())


def to_centroid(leaf: Any, point: Any) -> float:
    return math.dist(np.mean(leaf, axis=0), point)


def one_pass(
    gap: Function = to_centroid,
    size: Function = lambda leaf, point: spread([*leaf, point]),
    fault: str = "",
    ties: int = 1,
) -> Function:
    """Each leaf is a list of its points. Ties go to the first leaf, or by -1 to the last."""

    def answer(X: Any, threshold: float) -> Any:
        leaves: list[list[Any]] = []
        labels = []
        for point in X:
            ranked = sorted(range(len(leaves))[::ties], key=lambda k: gap(leaves[k], point))
            tried = ranked if fault == "tries all" else ranked[:1]
            fitting = [k for k in tried if size(leaves[k], point) <= threshold]
            labels.append(fitting[0] if fitting else len(leaves))
            if fault == "counts refused" and tried and not fitting:
                leaves[tried[0]].append(point)
            if not fitting:
                leaves.append([point])
            elif fault != "forgets":
                leaves[fitting[0]].append(point)
        if fault == "second pass":
            return [np.argmin([gap(leaf, point) for leaf in leaves]) for point in X]
        return labels

    return answer


def with_arrays(
    X: Any, threshold: float, root: Function = lambda x: np.sqrt(max(x, 0)), stale: Any = ()
) -> Any:
    """One row [count, square sum, linear sum...] for each leaf. `stale` columns never grow."""
    rows = np.column_stack([np.ones(len(X)), (X**2).sum(axis=1), X])
    leaves, labels = rows[:1].copy(), np.zeros(len(X))
    for i in range(1, len(X)):
        k = ((leaves[:, 2:] / leaves[:, :1] - X[i]) ** 2).sum(axis=1).argmin()
        grown = leaves[k] + rows[i]
        if root(_square(grown[0], grown[2:], grown[1])) <= threshold:
            grown[[*stale]] = leaves[k, [*stale]]
            leaves[k], labels[i] = grown, k
        else:
            leaves, labels[i] = np.vstack([leaves, rows[i]]), len(leaves)
    return labels


def adds_into_its_points(X: Any, threshold: float) -> Any:
    labels = birch_leaves(X, threshold)
    for i, label in enumerate(labels):
        X[labels.index(label)] += X[i] * (labels.index(label) < i)
    return labels


def in_sorted_order(X: Any, threshold: float) -> Any:
    order = np.lexsort(X.T[::-1])
    return np.array(birch_leaves(X[order], threshold))[np.argsort(order)]


def leaves_by_sklearn(X: Any, threshold: float) -> Any:
    from sklearn.cluster import Birch

    return Birch(threshold=threshold, n_clusters=None).fit_predict(X)


def _from_centre(leaf: Any, point: Any) -> Any:
    return [to_centroid([*leaf, point], member) for member in [*leaf, point]]


LEAVES_RIGHT = [
    one_pass(ties=-1),
    one_pass(size=lambda leaf, p: feature_radius(clustering_feature([*leaf, p]))),
    with_arrays,
    lambda X, threshold: birch_leaves(X, threshold + 1e-9),
    lambda X, threshold: birch_leaves(X, math.sqrt(threshold**2 + 1e-12)),
    lambda X, threshold: tuple(10 - label for label in birch_leaves(X.tolist(), threshold)),
]
# These differ from a right answer on few small inputs, so the tests go looking for some.
LEAVES_SUBTLE = [
    Mistake(OTHER_RADIUS, one_pass(size=lambda leaf, p: max(_from_centre(leaf, p)))),
    Mistake(OTHER_RADIUS, one_pass(size=lambda leaf, p: np.mean(_from_centre(leaf, p)))),
    Mistake(OTHER_LEAVES, one_pass(fault="tries all")),
    Mistake(OTHER_LEAVES, one_pass(lambda leaf, p: spread([*leaf, p]))),
    Mistake(STALE_CENTROID, one_pass(lambda leaf, p: math.dist(leaf[0], p))),
    Mistake(STALE_CENTROID, one_pass(lambda leaf, p: min(math.dist(q, p) for q in leaf))),
    Mistake(slips.MANHATTAN, one_pass(lambda leaf, p: abs(np.mean(leaf, axis=0) - p).sum())),
    Mistake(NOT_UPDATED, one_pass(fault="forgets")),
    Mistake(SECOND_PASS, one_pass(fault="second pass")),
]
LEAVES_WRONG = [
    *LEAVES_SUBTLE,
    Mistake(REFUSED_BUT_COUNTED, one_pass(fault="counts refused")),
    *[Mistake(NOT_UPDATED, partial(with_arrays, stale=[column])) for column in (0, 1)],
    Mistake(FARTHEST_LEAF, one_pass(lambda leaf, p: -to_centroid(leaf, p))),
    Mistake(OTHER_RADIUS, one_pass(size=lambda leaf, p: spread([*leaf, p]) / len(p) ** 0.5)),
    Mistake(OTHER_RADIUS, one_pass(size=lambda leaf, p: spread([*leaf, p]) / 2)),
    Mistake(RADIUS_BEFORE, one_pass(size=lambda leaf, p: spread(leaf))),
    Mistake(DISTANCE_FOR_RADIUS, one_pass(size=to_centroid)),
    Mistake(OTHER_RADIUS, one_pass(size=lambda leaf, p: pairwise_distances([*leaf, p]).max())),
    Mistake(SQUARED_RADIUS, one_pass(size=lambda leaf, p: spread([*leaf, p]) ** 2)),
    Mistake(SQUARED_RADIUS, lambda X, threshold: birch_leaves(X, threshold**2)),
    Mistake(STRICT, one_pass(size=lambda leaf, p: spread([*leaf, p]) * (1 + 1e-12) + 1e-300)),
    Mistake(OTHER_LEAVES, one_pass(lambda leaf, p: 0, fault="tries all")),
    Mistake(STALE_CENTROID, one_pass(lambda leaf, p: math.dist(np.sum(leaf, axis=0), p))),
    Mistake(NEWEST_LEAF, one_pass(lambda leaf, p: 0, ties=-1)),
    Mistake(NEGATIVE_ROOT, lambda X, threshold: with_arrays(X, threshold, np.sqrt)),
    Mistake(SORTS_POINTS, in_sorted_order),
    Mistake(strategies.DIMENSIONS, lambda X, threshold: birch_leaves(X[:, :2], threshold)),
    Mistake(strategies.LARGE_SCALE, one_pass(lambda leaf, p: min(to_centroid(leaf, p), 1e6))),
    Mistake(strategies.SMALL_SCALE, lambda X, threshold: birch_leaves(X, threshold + 1e-4)),
    Mistake(general.ARGUMENT_CHANGED, adds_into_its_points),
    Mistake(general.LIBRARY_CALL, leaves_by_sklearn),
]
