"""Hidden tests for 08_beyond."""

from functools import cache
from itertools import combinations

import numpy as np
from hypothesis import strategies as st

from dendrograder.exercises import Exercise, Mix
from dendrolab.checking.contract import Call
from dendrolab.checking.failures import Wrong
from dendrolab.judges import beyond as judges
from dendrolab.judges import trees
from dendrolab.judges.values import Array

from .. import libraries, strategies
from ..naive.reference import pairwise_distances
from ..strategies import Arrays, Sizes, cloud, generators, grid, scaled, table, untied, with_repeat
from . import diana_answers as divisive
from . import hints, reference
from . import metric_answers as metrics
from . import ward_answers as wards
from .steps import DIANA_STEPS

Graph = tuple[Array, list[tuple[int, int]]]


@st.composite
def profiles(draw: st.DrawFn, n: Sizes, d: Sizes, low: int = 0) -> Array:
    """Rows of small whole numbers, none of them constant."""
    count, width, rng = draw(st.integers(*n)), draw(st.integers(*d)), draw(generators)
    return np.array([rng.sample(range(low, 10), width) for _ in range(count)], dtype=float)


def with_short_row(X: Array) -> Array:
    """Only one, so that the product of two rows' lengths stays above a guard of 1e-12."""
    return np.vstack([X[0] / 1e10, X[1:]])


metric_distances = Exercise(
    "metric_distances",
    reference.metric_distances,
    judge=judges.metric_matrix,
    form=judges.metric_form,
    forbidden=(*libraries.DISTANCES, *libraries.METRICS),
    traits=metrics.TRAITS,
    extreme=strategies.is_extreme,
    variants=metrics.RIGHT,
    mistakes=metrics.WRONG,
    hints=hints.METRIC_DISTANCES,
)


@metric_distances.test(
    "{metric} distance",
    Mix(
        (3, profiles((2, 3), (2, 2))),
        (5, profiles((2, 3), (3, 3))),
        (4, profiles((3, 5), (3, 6))),
        (4, profiles((2, 4), (3, 4), low=-5)),
        (2, profiles((3, 4), (1, 1), low=1).map(lambda X: X * (-1) ** X)),
        (2, with_repeat(profiles((2, 3), (3, 4)))),
        (1, profiles((2, 2), (3, 3)).map(lambda X: np.vstack([X, 3 * X[0], X[1] + 2, -X[0]]))),
        *[(1, scaled(profiles((2, 3), (3, 4)), power)) for power in (4, 7, 12, -4, -6, -10)],
        (3, profiles((2, 3), (3, 4)).map(with_short_row)),
        (1, cloud((7, 9), (10, 14))),
        hidden=[(1, cloud((n, n), (6, 9))) for n in (16, 44)],
    ),
    metric=["manhattan", "cosine", "correlation"],
)
def test_each_entry_follows_the_metric(call: Call, X: Array, metric: str) -> None:
    constant = metric == "correlation" and X.shape[1] == 1
    all_short = metric != "manhattan" and np.abs(X).max() < 1e-8
    if not constant and not all_short:
        metric_distances.verify(call, X, metric)


diana = Exercise(
    "diana",
    reference.diana,
    judge=judges.divisive,
    form=judges.divisive_form,
    forbidden=libraries.LINKAGE,
    traits=divisive.TRAITS,
    extreme=strategies.is_extreme,
    variants=divisive.RIGHT,
    mistakes=divisive.WRONG,
    hints=hints.DIANA,
    steps=DIANA_STEPS,
)


@st.composite
def exposing(draw: st.DrawFn, fault: str, n: int, high: int = 30) -> Array:
    """Distances on which a slip in the rules changes the tree. On most, it would go unseen."""
    rng, wrong = draw(generators), divisive.splitting(fault)
    while True:
        above = np.triu(np.reshape(rng.choices(range(1, high + 1), k=n * n), (n, n)), 1)
        D = np.asarray(above + above.T, dtype=float)
        try:
            judges.divisive(wrong(D), None, D)
        except Wrong:
            return D


ON_A_LINE = untied((3, 5), (1, 1))


@diana.test(
    "ties, repeated points and extreme scales",
    Mix(
        (7, table((4, 6), unique=True)),
        (4, table((4, 6), high=3)),
        (3, exposing("zero moves", 4, high=6)),
        (3, with_repeat(ON_A_LINE).map(pairwise_distances)),
        (2, with_repeat(with_repeat(untied((2, 3), (1, 1)))).map(pairwise_distances)),
        (2, grid((4, 6), (1, 1), high=2).map(pairwise_distances)),
        (1, st.integers(3, 5).map(lambda n: np.zeros((n, n)))),
        *[(1, scaled(table((4, 5), unique=True), power)) for power in (4, 7, 12, -4, -6)],
        # Some point moves here, with a gain between a guard of 1e-12 and a tolerance of 1e-9.
        (3, scaled(exposing("no moves", 5, high=9), -10)),
        hidden=[
            (2, table((8, 10), 0, 4)),
            (6, table((6, 7), 0, 6)),
            (1, grid((9, 11), (2, 2), 0, 3).map(pairwise_distances)),
        ],
    ),
)
@diana.test(
    "every split follows the rules",
    Mix(
        (1, table((2, 2))),
        (4, ON_A_LINE.map(pairwise_distances)),
        (5, table((4, 6), unique=True)),
        *[(3, exposing(fault, n)) for fault, n in divisive.SUBTLE.items()],
        (2, table((9, 12), high=200)),
        hidden=[(1, cloud((13, 16)).map(pairwise_distances)), (1, table((42, 42), high=9999))],
    ),
    weight=2.5,
)
def test_every_split_follows_the_rules(call: Call, D: Array) -> None:
    diana.verify(call, D)


constrained_ward = Exercise(
    "constrained_ward",
    reference.constrained_ward,
    judge=judges.constrained,
    form=trees.form,
    forbidden=libraries.LINKAGE,
    traits=wards.TRAITS,
    extreme=strategies.is_extreme,
    variants=wards.RIGHT,
    mistakes=wards.WRONG,
    hints=hints.CONSTRAINED_WARD,
)


@st.composite
def graphs(draw: st.DrawFn, sets: Arrays, extra: float = 0.1, listed: str = "once") -> Graph:
    """Points, a random tree on them, and each other pair with the probability `extra`."""
    X, rng = draw(sets), draw(generators)
    order = rng.sample(range(len(X)), len(X))
    links = [(order[i], rng.choice(order[max(0, i - 2) : i])) for i in range(1, len(X))]
    links += [pair for pair in combinations(order, 2) if rng.random() < extra]
    pairs = sorted({(min(pair), max(pair)) for pair in links})
    if listed == "both ways":
        pairs += [(j, i) for i, j in pairs]
    elif listed == "either way":
        pairs = [rng.choice([(i, j), (j, i)]) for i, j in rng.sample(pairs, len(pairs))]
    elif listed == "one twice":
        pairs = [pairs[0], *((j, i) for i, j in pairs)]
    return X, pairs


def centroids_stay_apart(graph: Graph) -> bool:
    """However ties are broken, no two clusters share a centroid, unless they are all one point.

    Their cost would be 0 or, by some fair formulas, -1e-16, and rounding must decide nothing.
    """
    X, pairs = graph

    @cache
    def stay_apart(clusters: frozenset[tuple[int, ...]]) -> bool:
        heights = {
            (A, B): reference.ward_height(X[list(A)], X[list(B)])
            for A, B in combinations(sorted(clusters), 2)
        }
        close = 1e-9 * np.abs(X).max()
        if any(h <= close and np.ptp(X[[*A, *B]], axis=0).any() for (A, B), h in heights.items()):
            return False
        owner = {point: cluster for cluster in clusters for point in cluster}
        touching = {(owner[i], owner[j]) for pair in pairs for i, j in (pair, pair[::-1])}
        allowed = {pair: h for pair, h in heights.items() if pair in touching}
        return all(
            stay_apart(clusters - {A, B} | {tuple(sorted(A + B))})
            for (A, B), h in allowed.items()
            if h <= min(allowed.values()) + close
        )

    return stay_apart(frozenset((i,) for i in range(len(X))))


def grows_one_cluster(graph: Graph) -> bool:
    """So that a cluster with unequal halves merges again, on very few points."""
    return bool((np.diff(reference.constrained_ward(*graph)[:, 3]) == 1).all())


FEW = untied((4, 5))


@constrained_ward.test(
    "ties, extreme scales, and pairs either way round",
    Mix(
        (7, graphs(FEW)),
        (4, graphs(FEW, listed="either way")),
        (3, graphs(FEW, listed="both ways")),
        (4, graphs(grid((4, 6), high=3), 0.3)),
        (4, graphs(with_repeat(untied((2, 4))), 0.6)),
        # Costs are squares, and a guard against rounding, such as 1e-12, should change nothing.
        *[(1, graphs(scaled(FEW, power))) for power in (4, 7, 12, 12, 12, -3, -4, -5)],
        (4, graphs(scaled(untied((4, 4), (1, 1)), -5), 0.7)),
        (2, graphs(FEW, listed="one twice")),
        (4, graphs(untied((5, 6)), 0.7, listed="either way")),
        hidden=[(2, graphs(grid((10, 12), (2, 2), high=3), listed="either way"))],
    ).each(lambda drawn: drawn.filter(centroids_stay_apart)),
)
@constrained_ward.test(
    "every merge joins the closest neighbours",
    Mix(
        (1, graphs(untied((2, 2)))),
        (7, graphs(untied((3, 5), (1, 1)), 0)),
        (2, graphs(untied((4, 4), (1, 1)), 0).filter(grows_one_cluster)),
        (7, graphs(untied((4, 6), (2, 2)))),
        (3, graphs(untied((5, 6), (3, 4), low=-5), 0.3)),
        (2, graphs(untied((5, 6)), 1)),
        (2, graphs(cloud((9, 13)))),
        hidden=[(1, graphs(cloud((42, 42)), 0.015))],
    ).each(lambda drawn: drawn.filter(lambda g: len(g[0]) > 6 or centroids_stay_apart(g))),
    weight=2.5,
)
def test_every_merge_joins_the_closest_neighbours(call: Call, drawn: Graph) -> None:
    constrained_ward.verify(call, *drawn)
