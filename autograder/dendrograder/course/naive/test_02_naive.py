"""Hidden tests for 02_naive.

`verify` calls the student's function, has the exercise's judge check the result, and returns it.
The judge accepts any tie-break and words the feedback. The asserts state what must then hold.
"""

from collections.abc import Callable

import numpy as np
from hypothesis import strategies as st

from dendrograder.exercises import Exercise, Mix, Share
from dendrolab.checking.contract import Call
from dendrolab.judges import naive as judges
from dendrolab.judges import trees
from dendrolab.judges.values import Array

from .. import libraries, strategies
from ..properties import agree, heights, never_go_down
from . import hints, reference
from . import linkage_answers as linkages
from . import step_answers as steps
from .steps import NAIVE_LINKAGE_STEPS

METHODS = ["single", "complete", "average"]
Clustering = tuple[Array, list[list[int]]]
MATRICES = strategies.with_extremes(
    strategies.distance_matrices(140), strategies.table((4, 5), unique=True)
)


def rounds_below_zero(X: Array) -> bool:
    """The expanded square does so on these points, in whichever order its terms are added."""
    squares, products = (X**2).sum(axis=1), X @ X.T
    ways = squares[:, None] + squares - 2 * products, squares[:, None] - 2 * products + squares
    return all(np.triu(way, 1).min() < 0 for way in ways)


def point_sets(largest: int) -> Mix:
    usual = strategies.with_extremes(strategies.point_sets(largest), strategies.untied((4, 5)))
    twins = strategies.with_repeat(strategies.cloud((2, 4), (2, 6))).filter(rounds_below_zero)
    return Mix(*usual.shares, (5, twins), hidden=usual.hidden)


@st.composite
def clusterings(draw: st.DrawFn, D: Array, most: int) -> Clustering:
    """D, with its points shuffled into between two and `most` clusters."""
    rng = draw(st.randoms(use_true_random=True))
    order = rng.sample(range(len(D)), len(D))
    count = rng.randint(min(3, most, len(D)), max(min(3, most, len(D)), min(most, len(D) - 1)))
    cuts = [0, *sorted(rng.sample(range(1, len(D)), count - 1)), len(D)]
    return D, [order[cuts[k] : cuts[k + 1]] for k in range(count)]


def partitions(most: Callable[[int], int], *more: Share) -> Mix:
    """Whether a zero or a tie does harm depends on where it stands, so there are many."""
    matrices = Mix(*MATRICES.shares, (8, strategies.table((5, 6), 0, 3)), hidden=MATRICES.hidden)
    split = matrices.flatmap(lambda D: clusterings(D, most(len(D))))
    return Mix(*split.shares, *more, hidden=split.hidden)


pairwise_distances = Exercise(
    "pairwise_distances",
    reference.pairwise_distances,
    judge=judges.distance_matrix,
    forbidden=libraries.DISTANCES + libraries.NEIGHBOUR_SEARCHES,
    traits=strategies.point_traits(),
    extreme=strategies.is_extreme,
    variants=steps.PAIRWISE_RIGHT,
    mistakes=steps.PAIRWISE_WRONG,
    hints=hints.PAIRWISE_DISTANCES,
)


@pairwise_distances.test("Euclidean distances", point_sets(largest=130))
def test_distances_are_euclidean(call: Call, X: Array) -> None:
    D = np.asarray(pairwise_distances.verify(call, X), dtype=float)
    assert agree(D, D.T, X), "The matrix must be symmetric."
    assert agree(D, pairwise_distances.expected((X,)), X), "It must agree with the reference."


cluster_distance = Exercise(
    "cluster_distance",
    reference.cluster_distance,
    judge=judges.between,
    forbidden=libraries.CLUSTER_DISTANCES,
    traits=strategies.matrix_traits(),
    extreme=strategies.is_extreme,
    variants=steps.BETWEEN_RIGHT,
    mistakes=steps.BETWEEN_WRONG,
    hints=hints.CLUSTER_DISTANCE,
)


@cluster_distance.test("{method} linkage", partitions(lambda n: 2 + n % 2), method=METHODS)
def test_the_distance_follows_the_linkage(call: Call, drawn: Clustering, method: str) -> None:
    D, (A, B, *_) = drawn
    cluster_distance.verify(call, D, A, B, method)


closest_pair = Exercise(
    "closest_pair",
    reference.closest_pair,
    judge=judges.closest,
    form=judges.closest_form,
    forbidden=libraries.CLUSTER_DISTANCES,
    traits=strategies.matrix_traits(),
    extreme=strategies.is_extreme,
    variants=steps.CLOSEST_RIGHT,
    mistakes=steps.CLOSEST_WRONG,
    hints=hints.CLOSEST_PAIR,
)


SINGLETONS = strategies.table((4, 6), 1, 4).map(lambda D: (D, [[i] for i in range(len(D))]))


@closest_pair.test(
    "{method} linkage", partitions(lambda n: min(40, n), (8, SINGLETONS)), method=METHODS
)
def test_no_pair_of_clusters_is_closer(call: Call, drawn: Clustering, method: str) -> None:
    closest_pair.verify(call, *drawn, method)


naive_linkage = Exercise(
    "naive_linkage",
    reference.naive_linkage,
    judge=trees.linkage,
    form=trees.form,
    forbidden=libraries.LINKAGE,
    traits=strategies.point_traits(),
    extreme=strategies.is_extreme,
    variants=linkages.RIGHT,
    mistakes=linkages.WRONG,
    hints=hints.NAIVE_LINKAGE,
    steps=NAIVE_LINKAGE_STEPS,
)


@naive_linkage.test("{method} linkage", point_sets(largest=24), method=METHODS, weight=3)
def test_every_merge_joins_a_closest_pair(call: Call, X: Array, method: str) -> None:
    Z = naive_linkage.verify(call, X, method)
    assert never_go_down(heights(Z), X), "The heights must never go down."
    if method == "single":  # under the others, a tie-break can change the heights
        expected = naive_linkage.expected((X, method))
        assert agree(heights(Z), heights(expected), X), "It must agree with the reference."


@naive_linkage.test(
    "order, position, scale and more points",
    Mix((3, strategies.untied((4, 6), (2, 3))), hidden=[(1, strategies.cloud((67, 67), (2, 2)))]),
)
def test_only_the_distances_matter(call: Call, X: Array) -> None:
    if len(X) > 64:  # the ids no longer fit in an int8, and once is enough
        naive_linkage.verify(call, X, "complete")
        return
    moved = 2 * X[::-1] - 3
    before, after = (heights(naive_linkage.verify(call, points, "single")) for points in (X, moved))
    assert agree(after, 2 * before, moved), "Doubling the points must double each height."


pairs_compared = Exercise(
    "pairs_compared",
    reference.pairs_compared,
    size=lambda n: n,
    variants=steps.COUNT_RIGHT,
    mistakes=steps.COUNT_WRONG,
    hints=hints.PAIRS_COMPARED,
)


# Counting the pairs one by one is honest, so n stays small enough for a triple loop.
@pairs_compared.test(
    "the count",
    Mix((7, st.integers(2, 8)), (3, st.integers(9, 60)), hidden=[(2, st.integers(90, 130))]),
)
def test_each_pair_counts_once_a_round(call: Call, n: int) -> None:
    pairs_compared.verify(call, n)
