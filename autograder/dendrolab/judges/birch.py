"""Judges for BIRCH's features and leaves."""

from typing import Any

import numpy as np

from dendrolab.checking import slips
from dendrolab.checking.failures import Wrong
from dendrolab.checking.findings import Slip
from dendrolab.judges import partitions, spaces
from dendrolab.judges.values import Array, array, describe, number, show, tolerance

Feature = tuple[int, Array, float]

COUNT = Slip("feature_count", "the count is wrong", "what does N count? How many are in this call?")
LINEAR_SUM = Slip(
    "linear_sum",
    "the linear sum is wrong",
    "LS has one entry for each dimension. Along which axis of X do you add?",
)
SQUARE_SUM = Slip(
    "square_sum", "the square sum is wrong", "what is squared, and is that before or after adding?"
)
SQUARE_SUM_VECTOR = Slip(
    "square_sum_vector",
    "the square sum is not a single number",
    "what is the squared length of one point, and what is the sum of those?",
)
RADIUS = Slip(
    "radius_formula",
    "the radius does not follow the formula",
    "on the notebook's three points, which of SS / N and the centroid's squared length is off?",
)
# Labels alone do not show which of these steps went wrong.
_WATCH_THE_POINT = (
    "for that point, print the leaf that you choose, its radius with the point in it, and the "
    "label that you give. Which is the first that you did not expect?"
)
NOT_NEAREST = Slip(
    "not_nearest_leaf",
    "a point joins a leaf whose centroid is not the nearest",
    _WATCH_THE_POINT,
)
TOO_WIDE = Slip(
    "leaf_too_wide",
    "a leaf grows beyond the threshold",
    _WATCH_THE_POINT,
)
NEEDLESS_LEAF = Slip(
    "needless_leaf",
    "a point gets a new label although it fits the nearest leaf",
    _WATCH_THE_POINT,
)


def feature(got: Any, expected: Feature, X: Array) -> None:
    if type(got) is not list or len(got) != 3:
        words = f"The result is {describe(got)}. It should be (count, linear_sum, square_sum)."
        raise Wrong(words, slips.WRONG_SHAPE)
    parts = [("count", COUNT, 1e-9), ("linear_sum", LINEAR_SUM, len(X) * tolerance(X))]
    parts.append(("square_sum", SQUARE_SUM, tolerance(expected[2])))
    for (name, slip, within), given, wanted in zip(parts, got, expected, strict=True):
        right = np.asarray(wanted)
        words = f"{name} is {describe(given)}, but should be {describe(right)}."
        try:
            yours = array(given, right.shape, "")
        except Wrong:
            several = slip is SQUARE_SUM and np.iterable(given)
            raise Wrong(words, SQUARE_SUM_VECTOR if several else slip, sure=several) from None
        if (off := np.abs(yours - right) > within).any():
            numbers = float(yours[off][0]), float(right[off][0])
            raise Wrong(words, slip, sure=False, numbers=numbers)


def radius(got: Any, expected: float, given: Feature) -> None:
    """Rounding follows the size of the coordinates, however small the radius is."""
    yours = number(got)
    if abs(yours - expected) > tolerance(np.sqrt(given[2] / given[0])):
        words = f"The result is {show(yours, expected)}, but the radius is {show(expected, yours)}."
        raise Wrong(words, RADIUS, sure=False, numbers=(yours, expected))


def leaves(got: Any, _expected: Any, X: Array, threshold: float) -> None:
    """Replay the pass: each point's fate must follow from the student's leaves so far."""
    labels = partitions.read(got, len(X))
    space = spaces.of_points(X, "centroid")
    within = space.tolerance
    so_far = [[0]]
    for i, label in enumerate(labels.tolist()[1:], start=1):
        gaps = space.table([[i], *so_far])[0, 1:]
        nearest = np.flatnonzero(gaps <= gaps.min() + within).tolist()
        place = f", at {space.names[i]}," if space.names[i][0] != "#" else ""
        point = f"Your labels are {describe(got)}. So point {i}{place}"
        if label == len(so_far):
            if all(_fits(X[[*so_far[leaf], i]], threshold, within) for leaf in nearest):
                leaf = so_far[nearest[0]]
                raise Wrong(
                    f"{point} starts a leaf. But the nearest leaf, {space.name(leaf)}, would have "
                    f"radius {show(_spread(X[[*leaf, i]]))} with it, "
                    f"and the threshold is {show(threshold)}.",
                    NEEDLESS_LEAF,
                    sure=False,
                )
            so_far.append([])
        else:
            joins = f"{point} joins the leaf {space.name(so_far[label])}"
            if label not in nearest:
                raise Wrong(
                    f"{joins}, whose centroid is {show(gaps[label], gaps.min())} away. But that of "
                    f"{space.name(so_far[nearest[0]])} is only {show(gaps.min(), gaps[label])}.",
                    NOT_NEAREST,
                    sure=False,
                )
            if (spread := _spread(X[[*so_far[label], i]])) > threshold + within:
                words = f"{joins}, which makes its radius {show(spread, threshold)}."
                raise Wrong(f"{words} The threshold is {show(threshold)}.", TOO_WIDE, sure=False)
        so_far[label].append(i)


def _spread(points: Array) -> float:
    return float(np.sqrt((points - points[0]).var(axis=0).sum()))


def _fits(points: Array, threshold: float, within: float) -> bool:
    """Whether every fair way of computing the radius finds it within the threshold."""
    spread = _spread(points)
    # Two small whole points leave nothing to round, so there the boundary itself is tested.
    exact = len(points) == 2 and (points == points.round()).all() and abs(points).max() < 1000
    return spread < threshold - within or bool(
        exact and spread == threshold and threshold % 0.5 == 0
    )
