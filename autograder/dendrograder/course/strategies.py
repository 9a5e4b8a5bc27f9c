"""Inputs that tell right answers from wrong ones, and the kinds of input that they fall into.

Coordinates stay within a few orders of magnitude of the gaps between points, so that every
fair way of computing a distance is accurate enough. The smallest scale is 1e-10, at which a
tolerance of 1e-9 is a mistake, while a guard of 1e-12 against rounding does no harm.
"""

import random
from collections.abc import Callable
from itertools import accumulate
from typing import Any

import numpy as np
from hypothesis import strategies as st

from dendrograder.exercises import Mix
from dendrolab.checking import slips
from dendrolab.checking.findings import Slip
from dendrolab.judges.values import Array

from .naive.reference import pairwise_distances

Sizes = tuple[int, int]
Arrays = st.SearchStrategy[Array]

generators = st.integers(0, 2**30).map(random.Random)


def has_ties(D: Array, within: float = 1e-9) -> bool:
    gaps = np.sort(D[np.triu_indices(len(D), 1)])
    return bool((np.diff(gaps) <= within * gaps[-1]).any())


def has_near_ties(D: Array) -> bool:
    return len(D) > 2 and has_ties(D, 1e-4) and not has_ties(D)


def has_zero(D: Array) -> bool:
    return bool((D[np.triu_indices(len(D), 1)] == 0).any())


def is_plain(D: Array) -> bool:
    return not has_ties(D) and not has_zero(D)


@st.composite
def grid(draw: st.DrawFn, n: Sizes, d: Sizes = (1, 2), low: int = 0, high: int = 9) -> Array:
    """Points with whole coordinates. On a small grid they tie and repeat."""
    count, width = draw(st.integers(*n)), draw(st.integers(*d))
    point = st.lists(st.integers(low, high), min_size=width, max_size=width)
    return np.array(draw(st.lists(point, min_size=count, max_size=count)), dtype=float)


@st.composite
def untied(draw: st.DrawFn, n: Sizes, d: Sizes = (1, 2), low: int = 0) -> Array:
    """Points with small whole coordinates and no two distances equal; for up to 8 points."""
    count, width = draw(st.integers(*n)), draw(st.integers(*d))
    rng, high = draw(generators), 9.0
    while True:
        X = np.array(
            [[rng.randint(low, int(high)) for _ in range(width)] for _ in range(count)], float
        )
        if is_plain(pairwise_distances(X)):
            return X
        high += 0.25


@st.composite
def cloud(draw: st.DrawFn, n: Sizes, d: Sizes = (2, 5)) -> Array:
    """Points in general position, with two decimals."""
    count, width = draw(st.integers(*n)), draw(st.integers(*d))
    rng = draw(generators)
    return np.array([[round(rng.gauss(0, 3), 2) for _ in range(width)] for _ in range(count)])


@st.composite
def crowd(draw: st.DrawFn, n: Sizes) -> Array:
    """Points strewn over a few places, so that ties and repeats fall in every arrangement."""
    count, rng = draw(st.integers(*n)), draw(generators)
    width, high = rng.choice([(1, count), (1, 2 * count), (2, 2), (2, 3), (3, 1)])
    return np.array([[rng.randint(0, high) for _ in range(width)] for _ in range(count)], float)


@st.composite
def nearly_even(draw: st.DrawFn, n: Sizes) -> Array:
    """A line whose gaps differ by little, but by far more than rounding."""
    count, rng = draw(st.integers(*n)), draw(generators)
    gaps = [10_000 + more for more in rng.sample(range(9), count - 1)]
    return np.array(rng.sample([0, *accumulate(gaps)], count), dtype=float)[:, None]


def with_neighbours(X: Array) -> Array:
    """Points 1 and 2 merge first, which trips an answer that would call their cluster "12"."""
    return np.vstack([X[:2], X[1] + 0.01, X[3:]]).round(2)


@st.composite
def with_repeat(draw: st.DrawFn, sets: Arrays) -> Array:
    """One of the points twice."""
    X = draw(sets)
    return np.insert(X, draw(st.integers(0, len(X))), X[draw(st.integers(0, len(X) - 1))], axis=0)


def scaled(sets: Arrays, power: int) -> Arrays:
    """Times 10 ** power, and still round when printed."""
    return sets.map(lambda X: X * 10**power if power > 0 else X / 10**-power)


def with_extremes(mix: Mix, sets: Arrays) -> Mix:
    """More examples at both ends of the scale, so that failing only there is a clear pattern."""
    extremes = [(2, scaled(sets, power)) for power in (13, -10)]
    return Mix(*mix.shares, *extremes, hidden=mix.hidden)


def is_extreme(*args: Any) -> bool:
    """Whether a call holds a number far larger, or far nearer to zero, than everyday data has."""
    for arg in args:
        if isinstance(arg, list | tuple):
            found = is_extreme(*arg)
        elif hasattr(arg, "X"):  # a function that measures these points
            found = is_extreme(arg.X)
        else:
            sizes = np.abs(arg if isinstance(arg, np.ndarray | float) else 0)
            found = bool(np.any((sizes > 1e6) | ((sizes > 0) & (sizes < 5e-3))))
        if found:
            return True
    return False


def _up_to(largest: int) -> list[int]:
    """A step on the way to a very large input shows whether an answer is slow, or hangs on it."""
    return [36, largest] if largest > 100 else [24, largest] if largest > 50 else [largest]


def point_sets(largest: int = 42, smallest: int = 2) -> Mix:
    """Every kind of X. `largest` is the size of the last example, for marks only."""
    few = (max(3, smallest), 5)
    return Mix(
        (1, untied((smallest, smallest))),
        (3, untied((few[0], 4), (1, 1))),
        (3, untied((4, 5), (1, 1))),
        (5, untied((few[0], 6), (2, 2))),
        (3, untied((4, 6), (3, 4), low=-5)),
        (3, grid((few[0], 6), (1, 1), high=5)),
        (3, grid((4, 6), (2, 2), high=2)),
        (3, with_repeat(untied((max(2, smallest), 4)))),
        (1, scaled(untied(few), 4)),
        (1, scaled(untied(few), 7)),
        (1, scaled(untied(few), 12)),
        (1, scaled(untied(few), -4)),
        (1, scaled(untied(few), -7)),
        (1, scaled(untied(few, (2, 2)), -10)),
        (1, cloud((7, 9), (5, 12))),
        (1, cloud((13, 14))),
        (5, crowd((5, 6))),
        (3, nearly_even((4, 5))),
        (2, untied((2, 3), (4, 5))),  # more columns than rows
        (1, grid((1, 1)).map(lambda X: X.repeat(3, axis=0))),
        hidden=[
            (1, grid((10, 13), (2, 2), high=3)),
            (4, crowd((7, 8))),
            (1, cloud((13, 13)).map(with_neighbours)),
            *[(1, cloud((n, n))) for n in _up_to(largest)],
        ],
    )


@st.composite
def table(draw: st.DrawFn, n: Sizes, low: int = 1, high: int = 9, *, unique: bool = False) -> Array:
    """A matrix of whole distances, which need not come from any points."""
    count = draw(st.integers(*n))
    pairs = count * (count - 1) // 2
    rng = draw(generators)
    pool = range(low, max(high, low + 2 * pairs if unique else 0) + 1)
    D = np.zeros((count, count))
    D[np.triu_indices(count, 1)] = rng.sample(pool, pairs) if unique else rng.choices(pool, k=pairs)
    return np.asarray(D + D.T)


def nearly_tied(n: Sizes) -> Arrays:
    """Distances that differ by little, but by far more than rounding."""
    return table(n, unique=True).map(lambda D: D + 30_000 * (D > 0))


def distance_matrices(largest: int = 42, smallest: int = 2) -> Mix:
    """Every kind of D, in round numbers where it is small."""
    few = (max(3, smallest), 5)
    return Mix(
        (1, table((smallest, smallest))),
        (6, table((few[0], 4), unique=True)),
        (7, table((5, 6), unique=True)),
        (4, table((few[0], 6), high=3)),
        (4, with_repeat(untied((max(2, smallest), 4), (1, 1))).map(pairwise_distances)),
        *[(1, scaled(table(few, unique=True), power)) for power in (4, 7, 12, -4, -7, -10)],
        (1, cloud((7, 9)).map(rounded_distances)),
        (1, cloud((13, 14)).map(rounded_distances)),
        (4, table((4, 6), 0, 4)),
        (4, table((5, 6), high=6)),
        (3, nearly_tied(few)),
        hidden=[
            (1, table((10, 13), 0, 4)),
            (4, table((7, 8), 0, 7)),
            *[(1, cloud((n, n)).map(rounded_distances)) for n in _up_to(largest)],
        ],
    )


def rounded_distances(X: Array) -> Array:
    return pairwise_distances(X).round(5)


ZERO_DISTANCE = Slip(
    "zero_distance",
    "it goes wrong only when two points are at distance zero",
    "follow this call by hand. Where does your code first meet that 0, and what does it do next?",
)
TIES = Slip(
    "ties",
    "it goes wrong only when distances tie",
    "find the equal distances in this call. What does your code do when it must choose one?",
)
NEAR_TIES = Slip(
    "near_ties",
    "it goes wrong only when two numbers are nearly equal",
    "does anything round, or treat close numbers as a tie, when one of them is really smaller?",
)
LARGE_SCALE = Slip(
    "finite_infinity",
    "it goes wrong only when distances are very large",
    "does a big number stand in for infinity somewhere? What if real distances exceed it?",
)
SMALL_SCALE = Slip(
    "small_scale",
    "it goes wrong only when distances are very small",
    "does anything round, add a small constant, or treat nearby numbers as equal?",
)
DIMENSIONS = Slip(
    "two_dimensions",
    "it assumes a fixed number of dimensions",
    "how many columns can X have, and does your code use every one?",
)
NEGATIVE = Slip(
    "negative_coordinates",
    "it goes wrong only when a coordinate is negative",
    "where does your code assume that a number is not below zero?",
)
MANY_POINTS = slips.LARGE_INPUTS

Trait = tuple[Slip, Callable[..., bool]]


def matrix_traits(distances: Callable[[Any], Array] = np.asarray) -> list[Trait]:
    """Kinds of D, for an exercise whose first argument is one, or gives one by `distances`."""
    kinds: list[tuple[Slip, Callable[[Array], Any]]] = [
        (ZERO_DISTANCE, has_zero),
        (TIES, lambda D: len(D) > 2 and has_ties(D)),
        (NEAR_TIES, has_near_ties),
        (LARGE_SCALE, lambda D: D.max() > 900),
        (SMALL_SCALE, lambda D: 0 < D.max() < 0.01),
        (MANY_POINTS, lambda D: len(D) > 6),
    ]

    def on_first(has: Callable[[Array], Any]) -> Callable[..., bool]:
        return lambda first, *_: bool(has(distances(first)))

    return [(slip, on_first(has)) for slip, has in kinds]


def point_traits() -> list[Trait]:
    """Kinds of X, for an exercise whose first argument is one."""
    return [
        (DIMENSIONS, lambda X, *_: X.shape[1] > 2),
        (DIMENSIONS, lambda X, *_: X.shape[1] != 2),
        (NEGATIVE, lambda X, *_: bool(X.min() < 0)),
        *matrix_traits(pairwise_distances),
    ]
