"""Right and wrong answers to metric_distances."""

import math
import statistics
from typing import Any

import numpy as np

from dendrograder.exercises import Mistake
from dendrolab.checking import slips as general
from dendrolab.checking.findings import Slip
from dendrolab.judges import naive

from .. import strategies
from ..naive.reference import pairwise_distances
from ..naive.step_answers import BETWEEN_COLUMNS, Function
from ..slips import PADDED
from .reference import metric_distances

SIMILARITY = Slip(
    "similarity_for_distance",
    "it returns a similarity, not a distance",
    "what should two rows that point the same way score?",
)
NOT_NORMALISED = Slip(
    "not_normalised",
    "the dot product is not divided by the two lengths",
    "should the distance change when one row is doubled? What exactly do you divide by?",
)
NOT_CENTRED = Slip(
    "not_centred",
    "correlation distance does not subtract each row's own mean",
    "for n rows and d columns, how many means should there be? How many do you subtract?",
)
CENTRED = Slip(
    "cosine_centred",
    "cosine distance subtracts the means too",
    "which metric centres the rows, and which branch of your code does the centring?",
)
OPPOSITES = Slip(
    "opposites_lost",
    "opposite rows do not come out at distance 2",
    "can the cosine be negative? Does an absolute value, a square or a clip hide that?",
)
OTHER_SCALE = Slip(
    "angle_for_cosine",
    "it uses another function of the angle",
    "what does the formula give for rows at right angles, and what does your code give?",
)
NOT_MANHATTAN = Slip(
    "not_manhattan",
    "Manhattan distance is not the sum of the absolute differences",
    "how far is (0, 0) from (3, -4) along a grid of streets, and what does your code say?",
)
MIXED_DIVISORS = Slip(
    "mixed_divisors",
    "the covariance and the deviations divide by different counts",
    "np.cov divides by d - 1 and np.std by d. Is a row at distance 0 from itself?",
)


def on_lists(X: Any, metric: str) -> Any:
    def distance(x: list[float], y: list[float]) -> float:
        if metric == "manhattan":
            return sum(abs(a - b) for a, b in zip(x, y, strict=True))
        if metric == "correlation":
            return 1 - statistics.correlation(x, y)
        return 1 - sum(a * b for a, b in zip(x, y, strict=True)) / math.hypot(*x) / math.hypot(*y)

    return [[distance(x, y) for y in X.tolist()] for x in X.tolist()]


def by_chords(X: Any, _metric: str = "") -> Any:
    return pairwise_distances(X / np.linalg.norm(X, axis=1)[:, None]) ** 2 / 2


def but(**formulas: Function) -> Function:
    """The reference, but for these metrics."""
    return lambda X, metric: formulas.get(metric, lambda X: metric_distances(X, metric))(X)


def _centred(X: Any) -> Any:
    return X - X.mean(axis=1, keepdims=True)


def _angles(formula: Function, norm: int = 2, combine: Function = np.outer) -> Function:
    """`formula(dot products, products of lengths)`, for both cosine and correlation."""

    def cosine(X: Any) -> Any:
        lengths = np.linalg.norm(X, norm, axis=1)
        return formula(X @ X.T, combine(lengths, lengths))

    return but(cosine=cosine, correlation=lambda X: cosine(_centred(X)))


def _cosine_distance(dots: Any, lengths: Any) -> Any:
    return 1 - dots / lengths


def _padded_lengths(pad: float) -> Function:
    def cosine(X: Any) -> Any:
        directions = X / (np.linalg.norm(X, axis=1, keepdims=True) + pad)
        return 1 - directions @ directions.T

    return but(cosine=cosine, correlation=lambda X: cosine(_centred(X)))


def _padded_product(pad: float) -> Function:
    return _angles(lambda dots, lengths: 1 - dots / (lengths + pad))


def _differences(fold: Function) -> Function:
    return but(manhattan=lambda X: fold(X[:, None] - X))


def centres_in_place(X: Any) -> Any:
    X -= X.mean(axis=1, keepdims=True)
    return by_chords(X)


def by_scipy(X: Any, metric: str) -> Any:
    from scipy.spatial import distance

    between = getattr(distance, metric.replace("manhattan", "cityblock"))
    return [[between(x, y) for y in X] for x in X]


def by_sklearn(X: Any) -> Any:
    from sklearn.metrics.pairwise import cosine_similarity

    return 1 - cosine_similarity(X)


TRAITS: list[strategies.Trait] = [
    *[trait for trait in strategies.point_traits() if trait[0] is not strategies.TIES],
    (strategies.SMALL_SCALE, lambda X, metric: np.linalg.norm(X, axis=1).min() < 0.01),
]
RIGHT = [
    on_lists,
    but(cosine=by_chords, correlation=lambda X: 1 - np.corrcoef(X)),
    _angles(lambda dots, lengths: np.clip(1 - dots / lengths, 0, 2)),
    _angles(lambda dots, lengths: 1 - dots / np.maximum(lengths, 1e-12)),
]
WRONG = [
    Mistake(SIMILARITY, _angles(lambda dots, lengths: dots / lengths)),
    Mistake(SIMILARITY, but(correlation=np.corrcoef)),
    Mistake(NOT_NORMALISED, _angles(lambda dots, lengths: 1 - dots)),
    Mistake(NOT_NORMALISED, _angles(lambda dots, lengths: 1 - dots / lengths**2)),
    Mistake(NOT_NORMALISED, _angles(lambda dots, lengths: 1 - dots / lengths.diagonal())),
    Mistake(NOT_NORMALISED, _angles(lambda dots, lengths: 1 - dots / lengths.trace())),
    Mistake(NOT_NORMALISED, _angles(_cosine_distance, norm=1)),
    Mistake(NOT_NORMALISED, _angles(_cosine_distance, combine=np.add.outer)),
    Mistake(NOT_NORMALISED, _angles(_cosine_distance, combine=np.divide.outer)),
    Mistake(NOT_NORMALISED, _angles(lambda dots, lengths: (1 - dots) / lengths)),
    Mistake(NOT_CENTRED, but(correlation=by_chords)),
    Mistake(NOT_CENTRED, but(correlation=lambda X: by_chords(X - X.mean(axis=0)))),
    Mistake(NOT_CENTRED, but(correlation=lambda X: by_chords(X - X.mean()))),
    Mistake(NOT_CENTRED, but(correlation=lambda X: by_chords(X - X.mean(axis=1)))),
    Mistake(CENTRED, but(cosine=lambda X: by_chords(_centred(X)))),
    Mistake(OPPOSITES, _angles(lambda dots, lengths: 1 - abs(dots) / lengths)),
    Mistake(OPPOSITES, _angles(lambda dots, lengths: np.clip(1 - dots / lengths, 0, 1))),
    Mistake(OPPOSITES, but(correlation=lambda X: 1 - np.corrcoef(X) ** 2)),
    Mistake(OTHER_SCALE, _angles(lambda dots, lengths: np.arccos((dots / lengths).clip(-1, 1)))),
    Mistake(OTHER_SCALE, _angles(lambda dots, lengths: (1 - dots / lengths) / 2)),
    Mistake(OTHER_SCALE, _angles(lambda dots, lengths: np.sqrt(abs(2 - 2 * dots / lengths)))),
    Mistake(MIXED_DIVISORS, but(correlation=lambda X: 1 - np.cov(X) / np.outer(*[X.std(1)] * 2))),
    Mistake(NOT_MANHATTAN, but(manhattan=pairwise_distances)),
    Mistake(NOT_MANHATTAN, _differences(lambda gaps: (gaps**2).sum(axis=-1))),
    Mistake(NOT_MANHATTAN, _differences(lambda gaps: abs(gaps).sum(axis=-1) ** 0.5)),
    Mistake(NOT_MANHATTAN, _differences(lambda gaps: gaps.sum(axis=-1))),
    Mistake(NOT_MANHATTAN, _differences(lambda gaps: abs(gaps.sum(axis=-1)))),
    Mistake(NOT_MANHATTAN, _differences(lambda gaps: abs(gaps).max(axis=-1))),
    Mistake(NOT_MANHATTAN, _differences(lambda gaps: abs(gaps).mean(axis=-1))),
    Mistake(strategies.DIMENSIONS, _differences(lambda gaps: abs(gaps[..., :2]).sum(axis=-1))),
    *[
        Mistake(PADDED, padded(pad))
        for padded in (_padded_lengths, _padded_product)
        for pad in (1e-8, 1e-10, 1e-12)
    ],
    Mistake(BETWEEN_COLUMNS, but(correlation=lambda X: 1 - np.corrcoef(X.T))),
    Mistake(naive.NOT_SYMMETRIC, lambda X, metric: np.triu(metric_distances(X, metric))),
    Mistake(general.ROUNDED, lambda X, metric: metric_distances(X, metric).round(4)),
    Mistake(general.ROUNDED, lambda X, metric: metric_distances(X, metric).astype(int)),
    Mistake(general.ARGUMENT_CHANGED, but(correlation=centres_in_place)),
    Mistake(general.LIBRARY_CALL, by_scipy),
    Mistake(general.LIBRARY_CALL, but(cosine=by_sklearn)),
]
