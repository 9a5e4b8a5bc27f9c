"""Hidden tests for 07_faster."""

from collections.abc import Callable
from itertools import accumulate

import numpy as np
from hypothesis import strategies as st

from dendrograder.exercises import Exercise, Mix
from dendrolab.checking.contract import Call
from dendrolab.checking.failures import Wrong
from dendrolab.judges import birch, chains, partitions, pointers, spaces, trees
from dendrolab.judges.meters import ClusterDistances, Rows
from dendrolab.judges.values import Array

from .. import libraries, strategies
from ..naive.reference import pairwise_distances
from ..strategies import Arrays, Sizes, cloud, generators, grid, scaled, untied
from . import birch_answers as faster_birch
from . import chain_answers as faster_chain
from . import hints, reference
from . import slink_answers as faster_slink
from .steps import NN_CHAIN_STEPS, SLINK_STEPS

REDUCIBLE = ["single", "complete", "average", "ward"]
GUARD = 2e-12  # a student who takes numbers within 1e-12 to be equal must lose nothing
Pass = tuple[Array, float]
Listings = tuple[list[Array], str]  # the same points in several orders, and a linkage


def on_meter(traits: list[strategies.Trait]) -> list[strategies.Trait]:
    """Kinds of X, for an exercise that sees the points only through a function."""

    def through(has: Callable[..., bool]) -> Callable[..., bool]:
        return lambda n, meter: isinstance(meter.X, np.ndarray) and has(meter.X)

    return [(slip, through(has)) for slip, has in traits]


slink = Exercise(
    "slink",
    reference.slink,
    judge=pointers.representation,
    call_wrapper=pointers.measured,
    forbidden=libraries.LINKAGE + libraries.SPANNING_TREE,
    timeout_factor=8,
    size=lambda n, row: n,
    traits=on_meter(strategies.matrix_traits(pairwise_distances)[:-1]),
    extreme=strategies.is_extreme,
    variants=faster_slink.RIGHT,
    mistakes=faster_slink.WRONG,
    hints=hints.SLINK,
    steps=SLINK_STEPS,
)


def clear_of_a_guard(X: Array) -> bool:
    """Any two distances are equal, or further apart than a guard of 1e-12 against rounding."""
    steps = np.diff(np.unique(pairwise_distances(X)))
    return not ((steps > 1e-9 * steps.sum()) & (steps < GUARD)).any()


@slink.test(
    "ties, repeats and any scale",
    Mix(
        *strategies.point_sets().shares,
        (2, scaled(untied((3, 4)), 12)),
        (2, scaled(untied((4, 5), (1, 1)), -10)),
    ).each(lambda sets: sets.filter(clear_of_a_guard)),
)
@slink.test("distinct distances", Mix((5, untied((3, 4), (1, 1))), (5, untied((5, 6)))), weight=2)
def test_the_pointers_describe_single_linkage(call: Call, X: Array) -> None:
    slink.verify(call, len(X), Rows(X))


# Measuring is slow, and an answer that is wrong on a dozen points need not wait for it.
@slink.test("O(n) memory", [12, pointers.MEASURED_POINTS], weight=3)
def test_it_keeps_no_matrix(call: Call, n: int) -> None:
    slink.verify(call, n, Rows(n))


def no_ties_for_a_chain(X: Array, method: str) -> bool:
    """No two heights are equal, and no cluster is ever equally far from two others."""
    tree = trees.read(reference.nn_chain(len(X), ClusterDistances(X, method)), len(X))
    table = spaces.of_points(X, method).table(tree.members)
    holds = np.array([[i in cluster for i in range(len(X))] for cluster in tree.members])
    apart = ~(holds @ holds.T)
    rivals = apart[:, :, None] & apart[:, None] & apart
    close = max(1e-9 * tree.Z[-1, 2], GUARD)
    margins = np.abs(table[:, :, None] - table[:, None])[rivals]
    return bool((np.diff(tree.Z[:, 2]) > close).all() and (margins > close).all())


@st.composite
def shrinking_gaps(draw: st.DrawFn, sizes: Sizes) -> list[Array]:
    """A line on which one chain runs from end to end, listed from either end."""
    n = draw(st.integers(*sizes))
    gaps = sorted(draw(generators).sample(range(1, 3 * n), n - 1), reverse=True)
    X = np.array([0, *accumulate(gaps)], dtype=float)[:, None]
    return [X, X[::-1].copy()]


@st.composite
def loop_back(draw: st.DrawFn, n: int) -> list[Array]:
    """Shrinking gaps again, but under complete linkage each new pair is nearest to point 0.

    A chain that restarts from its newest cluster is quick on a line. Here it walks all the way.
    """
    rng = draw(generators)
    D = np.triu([[rng.uniform(104, 108) for _ in range(n)] for _ in range(n)], 1)
    D[0, 1:] = np.linspace(101, 103, n - 1)
    D[range(n - 1), range(1, n)] = np.linspace(100, 97, n - 1)
    # Distances so nearly equal always belong to some points in n - 1 dimensions.
    squares = (D + D.T) ** 2
    products = (squares[0, 1:, None] + squares[0, 1:] - squares[1:, 1:]) / 2
    X = np.vstack([np.zeros(n - 1), np.linalg.cholesky(products)]).round(2)
    return [X, X[::-1].copy()]


def found_out_of_order(X: Array, method: str) -> bool:
    """A chain from the first point does not meet the lowest merge first, so the sorting matters."""
    meter = ClusterDistances(X, method)
    lowest = {*reference.nn_chain(len(X), meter)[0, :2]}
    first = next(C for tip, others in meter.calls for C in (tip, *others) if len(C) > 1)
    return set(first) != lowest


def chain_points(method: str) -> Mix:
    """An answer is not told the linkage, so the four parts share the larger inputs out."""
    larger = {
        "ward": cloud((18, 18)),
        "average": cloud((42, 42)),
        "single": cloud((13, 13)).map(strategies.with_neighbours),
    }
    return Mix(
        (1, untied((2, 2))),
        (1, untied((3, 4), (1, 1))),
        (3, untied((5, 6), (2, 2))),
        (3, cloud((4, 6), (2, 2))),
        *[(1, scaled(untied((4, 5)), power)) for power in (7, 12)],
        (1, scaled(untied((5, 6), (1, 1)).filter(lambda X: found_out_of_order(X, method)), -10)),
        *[(1, cloud((10, 12)))] * (method == "complete"),
        hidden=[(1, larger.get(method, cloud((10, 12))))],
    ).each(lambda sets: sets.filter(lambda X: no_ties_for_a_chain(X, method)))


nn_chain = Exercise(
    "nn_chain",
    reference.nn_chain,
    judge=chains.chain,
    call_wrapper=chains.unmeasured,
    forbidden=libraries.LINKAGE,
    timeout_factor=2,
    size=lambda n, distances: n,
    traits=on_meter(strategies.matrix_traits(pairwise_distances)[2:-1]),
    extreme=strategies.is_extreme,
    variants=faster_chain.RIGHT,
    mistakes=faster_chain.WRONG,
    hints=hints.NN_CHAIN,
    steps=NN_CHAIN_STEPS,
)


def test_chain(call: Call, X: Array, method: str) -> None:
    nn_chain.verify(call, len(X), ClusterDistances(X, method))


for linkage in REDUCIBLE:
    nn_chain.test("{method} linkage", chain_points(linkage), method=[linkage])(test_chain)


def under(method: str, sets: st.SearchStrategy[list[Array]]) -> st.SearchStrategy[Listings]:
    untied_sets = sets.filter(lambda both: no_ties_for_a_chain(both[0], method))
    return st.tuples(untied_sets, st.just(method))


@nn_chain.test(
    "a long chain",
    Mix(
        (1, under("single", shrinking_gaps((6, 6)))),
        (1, under("complete", loop_back(8))),
        (1, under("single", shrinking_gaps((14, 16)))),
    ),
    weight=2,
)
def test_the_chain_is_kept_after_a_merge(call: Call, drawn: Listings) -> None:
    listings, method = drawn
    for X in listings:
        test_chain(call, X, method)


clustering_feature = Exercise(
    "clustering_feature",
    reference.clustering_feature,
    judge=birch.feature,
    forbidden=libraries.BIRCH,
    traits=[(faster_birch.SINGLE_ROW, lambda X: len(X) == 1), *strategies.point_traits()],
    extreme=strategies.is_extreme,
    variants=faster_birch.FEATURE_RIGHT,
    mistakes=faster_birch.FEATURE_WRONG,
    hints=hints.CLUSTERING_FEATURE,
)


@clustering_feature.test("any points", strategies.point_sets())
@clustering_feature.test(
    "points in the plane", Mix((2, grid((1, 1), (2, 2))), (4, untied((2, 4), (2, 2))))
)
def test_it_holds_the_count_and_both_sums(call: Call, X: Array) -> None:
    clustering_feature.verify(call, X)


@st.composite
def copies(draw: st.DrawFn, tenths: Sizes = (1, 99)) -> Array:
    """One point several times, chosen so that the usual formulas for R² round below zero."""
    rng = draw(generators)
    while True:
        point = [rng.randint(*tenths) / 10 for _ in range(rng.randint(1, 2))]
        X = np.array([point] * rng.randint(3, 5))
        N, LS, SS = reference.clustering_feature(X)
        if (
            max(
                SS / N - np.sum((LS / N) ** 2),
                SS / N - np.sum(LS**2) / N**2,
                N * SS - np.sum(LS**2),
            )
            < 0
        ):
            return X


def _scale(feature: birch.Feature) -> float:
    return float(np.sqrt(feature[2] / feature[0]))


feature_radius = Exercise(
    "feature_radius",
    reference.feature_radius,
    judge=birch.radius,
    forbidden=libraries.BIRCH,
    size=lambda feature: feature[0],
    traits=[
        (faster_birch.NEGATIVE_ROOT, lambda f: reference.feature_radius(f) <= 1e-6 * _scale(f)),
        (strategies.DIMENSIONS, lambda feature: len(feature[1]) != 2),
        (strategies.DIMENSIONS, lambda feature: len(feature[1]) > 2),
        (strategies.SMALL_SCALE, lambda feature: _scale(feature) < 0.01),
    ],
    extreme=strategies.is_extreme,
    variants=faster_birch.RADIUS_RIGHT,
    mistakes=faster_birch.RADIUS_WRONG,
    hints=hints.FEATURE_RADIUS,
)


@feature_radius.test(
    "any points, even all the same",
    Mix(
        (2, grid((1, 1))),
        (4, copies()),
        (5, untied((2, 5), (1, 1))),
        (5, untied((3, 6), (2, 2))),
        (4, untied((2, 5), (3, 4), low=-5)),
        (3, grid((3, 6), high=2)),
        # R² is a square, and must stay above a guard of 1e-12.
        *[(1, scaled(untied((3, 5)), power)) for power in (4, 7, 12, -4)],
        (3, scaled(grid((2, 4), high=3).filter(lambda X: np.ptp(X, axis=0).any()), -5)),
        (2, cloud((7, 14), (5, 12))),
        (3, copies((10_000, 99_999))),
        hidden=[(1, cloud((70, 70)))],
    ),
)
@feature_radius.test("points in the plane", Mix((6, untied((2, 4), (2, 2)))))
def test_it_is_the_root_mean_square_distance(call: Call, X: Array) -> None:
    feature_radius.verify(call, reference.clustering_feature(X))


def passes(sets: Arrays, power: int = 0) -> st.SearchStrategy[Pass]:
    """Points with a threshold at which some of them share a leaf, and some do not."""
    thresholds = st.sampled_from([0.8, 1.2, 1.6, 2.2, 2.7, 3.3, 4.4])
    both = st.tuples(scaled(sets, power), thresholds.map(lambda t: float(f"{t}e{power}")))
    return both.filter(lambda drawn: 0 < max(reference.birch_leaves(*drawn)) < len(drawn[0]) - 1)


def has_slack(drawn: Pass) -> bool:
    """A guard against rounding, such as 1e-12 on the squared radius, changes nothing here."""
    X, threshold = drawn
    return reference.birch_leaves(X, threshold) == reference.birch_leaves(X, 1.01 * threshold)


@st.composite
def telling(draw: st.DrawFn, mistaken: Callable[[Array, float], list[int]]) -> Pass:
    """A small input on which this mistake shows."""
    rng = draw(generators)
    while True:
        n, d = rng.randint(4, 6), rng.randint(1, 2)
        X = np.array([[rng.randint(0, 9) for _ in range(d)] for _ in range(n)], dtype=float)
        threshold = rng.randint(8, 35) / 10
        try:
            birch.leaves(mistaken(X, threshold), None, X, threshold)
        except Wrong:
            return X, threshold


@st.composite
def on_the_boundary(draw: st.DrawFn) -> Pass:
    """The first two points make a leaf whose radius is exactly the threshold."""
    start, half = draw(st.integers(0, 5)), draw(st.integers(0, 4))
    return np.array([[start], [start + 2 * half], [start + 20]], dtype=float), float(half)


birch_leaves = Exercise(
    "birch_leaves",
    reference.birch_leaves,
    judge=birch.leaves,
    form=partitions.form,
    forbidden=libraries.BIRCH,
    traits=strategies.point_traits(),
    extreme=strategies.is_extreme,
    variants=faster_birch.LEAVES_RIGHT,
    mistakes=faster_birch.LEAVES_WRONG,
    hints=hints.BIRCH_LEAVES,
)


@birch_leaves.test(
    "any points and threshold",
    Mix(
        (4, on_the_boundary()),
        (3, copies().map(lambda X: (X, 0.5))),
        (4, passes(grid((3, 5), (1, 1)))),
        *[(2, telling(mistake.answer)) for mistake in faster_birch.LEAVES_SUBTLE],
        (4, passes(untied((4, 6), (3, 4), low=-3))),
        *[(2, passes(untied((5, 6), (2, 2)), power)) for power in (7, 12)],
        (4, passes(untied((5, 6), (2, 2)), -5).filter(has_slack)),
        (4, passes(cloud((12, 16), (2, 3)))),
        (
            2,
            on_the_boundary()
            .filter(lambda drawn: drawn[1] > 0)
            .map(lambda d: (d[0], d[1] - 0.001)),
        ),
        (6, passes(strategies.crowd((6, 6)))),
        hidden=[
            (6, passes(strategies.crowd((10, 12)))),
            *[(1, passes(cloud((n, n), (2, 2)))) for n in (30, 70)],
        ],
    ),
    weight=3,
)
@birch_leaves.test("a few points in the plane", Mix((6, passes(untied((4, 5), (2, 2))))))
def test_every_point_tries_the_nearest_leaf(call: Call, drawn: Pass) -> None:
    birch_leaves.verify(call, *drawn)
