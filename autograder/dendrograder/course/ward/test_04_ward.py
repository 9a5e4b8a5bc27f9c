"""Hidden tests for 04_ward."""

import numpy as np
from hypothesis import strategies as st

from dendrograder.exercises import Exercise, Mix, Share
from dendrolab.checking.contract import Call
from dendrolab.judges import trees
from dendrolab.judges import ward as judges
from dendrolab.judges.values import Array

from .. import libraries, strategies
from ..properties import agree, heights, never_go_down
from . import hints, reference
from . import linkage_answers as linkages
from . import step_answers as steps


def squarable(X: Array) -> Array:
    """Tiny points no closer than 1e-5, so that a rounding guard of 1e-12 on a cost does no harm."""
    return np.round(9 * X / X.max()) / 1e5 if 0 < np.abs(X).max() < 1e-5 else X


CLUSTERING = (*libraries.LINKAGE, *libraries.K_MEANS)
PLANE = Mix(*[(3, strategies.untied((n, n), (2, 2))) for n in (3, 4, 5, 6)])
TINY = strategies.scaled(strategies.untied((4, 5), (1, 1)), -5)


def every_kind(*more: Share, largest: int) -> Mix:
    usual = strategies.point_sets(largest).map(squarable)
    return Mix(*more, *usual.shares, (3, TINY), hidden=usual.hidden)


EVERY_KIND = every_kind(largest=130)

sum_of_squares = Exercise(
    "sum_of_squares",
    reference.sum_of_squares,
    judge=judges.sum_of_squares,
    forbidden=CLUSTERING,
    traits=[
        (steps.ONE_POINT, lambda X: len(X) == 1),
        (steps.COPIES_DROPPED, lambda X: len(np.unique(X, axis=0)) < len(X)),
        *strategies.point_traits(),
    ],
    extreme=strategies.is_extreme,
    variants=steps.SQUARES_RIGHT,
    mistakes=steps.SQUARES_WRONG,
    hints=hints.SUM_OF_SQUARES,
)


@sum_of_squares.test(
    "one point, repeated points, any dimension and scale",
    every_kind(*[(1, strategies.grid((1, 1), (d, d), low=1)) for d in (1, 2, 3)], largest=130),
    weight=2,
)
@sum_of_squares.test("points in the plane", PLANE)
def test_squares_are_summed_about_the_centroid(call: Call, X: Array) -> None:
    sum_of_squares.verify(call, X)


def halves(X: Array) -> st.SearchStrategy[list[Array]]:
    return st.randoms(use_true_random=True).map(
        lambda rng: np.split(X, [rng.randint(1, len(X) - 1)])
    )


def _on_both(trait: strategies.Trait) -> strategies.Trait:
    slip, has = trait
    return slip, lambda A, B: has(np.vstack([A, B]))


merge_cost = Exercise(
    "merge_cost",
    reference.merge_cost,
    judge=judges.cost,
    size=lambda A, B: len(A) + len(B),
    forbidden=(*CLUSTERING, *libraries.CLUSTER_DISTANCES),
    traits=[
        (steps.UNEQUAL_SIZES, lambda A, B: len(A) != len(B)),
        *map(_on_both, strategies.point_traits()),
    ],
    extreme=strategies.is_extreme,
    variants=steps.COST_RIGHT,
    mistakes=steps.COST_WRONG,
    hints=hints.MERGE_COST,
)


@merge_cost.test(
    "shared points, any dimension and scale",
    Mix(
        (1, strategies.untied((2, 3)).map(lambda X: [X, X[::-1].copy()])),
        (2, strategies.untied((2, 3)).map(lambda X: [X, X[:1].copy()])),
        *EVERY_KIND.flatmap(halves).shares,
        hidden=EVERY_KIND.flatmap(halves).hidden,
    ),
    weight=2,
)
@merge_cost.test("clusters in the plane", PLANE.flatmap(halves))
def test_the_cost_is_the_rise_in_the_sum_of_squares(call: Call, clusters: list[Array]) -> None:
    merge_cost.verify(call, *clusters)


line_ward_heights = Exercise(
    "line_ward_heights",
    reference.line_ward_heights,
    judge=judges.heights_by_hand,
    variants=steps.HEIGHTS_RIGHT,
    mistakes=steps.HEIGHTS_WRONG,
    hints=hints.LINE_WARD_HEIGHTS,
)


@line_ward_heights.test("the three heights")
def test_line_ward_heights(call: Call) -> None:
    line_ward_heights.verify(call, [0, 1, 5, 6])


ward_coefficients = Exercise(
    "ward_coefficients",
    reference.ward_coefficients,
    judge=judges.coefficients,
    size=lambda *sizes: sum(sizes),
    variants=steps.COEFFICIENTS_RIGHT,
    mistakes=steps.COEFFICIENTS_WRONG,
    hints=hints.WARD_COEFFICIENTS,
)


@ward_coefficients.test(
    "the four coefficients",
    Mix(
        *[(1, st.just(sizes)) for sizes in [(1, 1, 1), (2, 1, 1), (1, 3, 1), (1, 1, 2), (1, 2, 3)]],
        (6, st.lists(st.integers(1, 9), min_size=3, max_size=3, unique=True).map(tuple)),
        (3, st.lists(st.integers(10, 2000), min_size=3, max_size=3, unique=True).map(tuple)),
    ),
)
def test_the_coefficients_give_wards_recurrence(call: Call, sizes: tuple[int, ...]) -> None:
    ward_coefficients.verify(call, *sizes)


ward_linkage = Exercise(
    "ward_linkage",
    reference.ward_linkage,
    judge=judges.linkage,
    form=trees.form,
    forbidden=libraries.LINKAGE,
    traits=strategies.point_traits(),
    extreme=strategies.is_extreme,
    variants=linkages.RIGHT,
    mistakes=linkages.WRONG,
    hints=hints.WARD_LINKAGE,
)


@ward_linkage.test(
    "ties, repeated points, any dimension and scale",
    every_kind((2, strategies.scaled(strategies.untied((4, 5)), 13)), largest=67),
    weight=3,
)
@ward_linkage.test("points in the plane", PLANE, weight=4)
def test_every_merge_is_a_cheapest(call: Call, X: Array) -> None:
    Z = ward_linkage.verify(call, X)
    assert never_go_down(heights(Z), X), "The heights must never go down."


@ward_linkage.test("order, position and scale", Mix((4, strategies.untied((5, 6), (2, 3)))))
def test_only_the_distances_matter(call: Call, X: Array) -> None:
    moved = 2 * X[::-1] - 3
    before, after = (heights(ward_linkage.verify(call, points)) for points in (X, moved))
    # Two costs can tie where no distances do, and then only the heights' total is fixed.
    total_before, total_after = np.linalg.norm(before), np.linalg.norm(after)
    assert agree(total_after, 2 * total_before, moved), "Doubling the points must double the tree."
