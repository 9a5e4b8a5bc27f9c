"""Hidden tests for 06_cutting.

Each function has a part on ordinary inputs, and a smaller one that adds the awkward kinds.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from hypothesis import strategies as st

from dendrograder.exercises import Exercise, Mix, Written
from dendrolab.checking.contract import Call
from dendrolab.judges import cutting as judges
from dendrolab.judges import partitions
from dendrolab.judges.values import Array

from .. import libraries, strategies
from ..naive.reference import pairwise_distances
from ..strategies import Arrays, Sizes, generators
from . import cut_answers as cuts
from . import hints, reference
from . import scaling_answers as scaling
from . import score_answers as scores
from .steps import CUT_K_STEPS

# A comparison with a guard of 1e-12 changes nothing at the smallest scale, but one of 1e-9 does.
POWERS = (4, 7, 9, 12, -4, -6, -10, -10)
# The two scores divide by distances, or by their products, which must stay clear of that guard.
SCORE_POWERS = (4, 7, 9, 12, -4, -5, -5, -5)


@st.composite
def tree(draw: st.DrawFn, n: Sizes, steps: str = "distinct", *, chain: bool = False) -> Array:
    """Random merges. `steps` says how the height rises from one to the next."""
    count, rng = draw(st.integers(*n)), draw(generators)
    rises: dict[str, Sequence[float]] = {
        "distinct": rng.sample(range(1, count + 3), count - 1),
        "tied": [rng.randint(1, 3), *rng.choices([0, 0, 1, 2], k=count - 2)],
        "zero": [0, *rng.choices([0, 1, 2, 3], k=count - 2)],
        "even": rng.choices([1, 2, 2], k=count - 1),
        "decimal": [rng.uniform(0.01, 1) for _ in range(count - 1)],
        "from zero": [0, count + 3, *rng.choices([1, 2, 3], k=count - 3)],
        "close": [30_000, *rng.choices([1, 2, 3], k=count - 2)],
    }
    sizes, Z = dict.fromkeys(range(count), 1), []
    for new, height in enumerate(np.cumsum(rises[steps]).round(5), start=count):
        a = new - 1 if chain else rng.choice(list(sizes))
        b = rng.choice([other for other in sizes if other != a])
        sizes[new] = sizes.pop(a) + sizes.pop(b)
        Z.append([*rng.sample([a, b], 2), height, sizes[new]])
    return np.array(Z, dtype=float)


def rescaled(Z: Array, power: int) -> Array:
    return np.column_stack([Z[:, :2], [float(f"{h}e{power}") for h in Z[:, 2]], Z[:, 3]])


def ordinary_trees(smallest: int = 2) -> Mix:
    return Mix(
        (1, tree((smallest, smallest))),
        (5, tree((3, 4))),
        (7, tree((5, 6))),
        (2, tree((5, 6), chain=True)),
        (2, tree((4, 6), "decimal")),
        (1, tree((12, 14), "decimal")),
        hidden=[(1, tree((44, 44), "decimal")), (1, tree((24, 24), chain=True))],
    )


def awkward_trees(powers: Sequence[int] = POWERS, close: int = 3) -> Mix:
    return Mix(
        (7, tree((4, 6))),
        (5, tree((3, 6), "tied")),
        (4, tree((3, 6), "zero")),
        (2, tree((4, 6), "even")),
        *[(1, tree((4, 5)).map(partial(rescaled, power=p))) for p in powers],
        (2, tree((4, 6), "from zero")),
        (3, tree((6, 6), "tied")),
        (3, tree((5, 6)).map(partial(rescaled, power=powers[-1]))),
        (close, tree((4, 5), "close")),
        hidden=[(4, tree((7, 8), "tied")), (4, tree((7, 8), "zero")), (1, tree((12, 14), "tied"))],
    )


def with_large_tree(cuts: Mix, places: Callable[[Array], list[Any]]) -> Mix:
    """Also a bushy and a deep tree whose ids do not fit in one byte, cut at these places."""
    large = Mix((1, tree((140, 140))), (1, tree((140, 140), chain=True)))
    return Mix(*cuts.shares, *large.map(lambda Z: (Z, places(Z))).shares, hidden=cuts.hidden)


def heights_vary(trees: Mix) -> Mix:
    return trees.each(lambda Zs: Zs.filter(lambda Z: Z[0, 2] < Z[-1, 2]))


def leaves(Z: Array, *_: Any) -> int:
    return len(Z) + 1


def with_each(choices: Callable[[Array], list[Any]], most: int) -> Callable[[Array], Any]:
    """A tree, and up to `most` of the ways to cut it."""

    def choose(Z: Array) -> Any:
        every = choices(Z)
        return generators.map(lambda rng: (Z, sorted(rng.sample(every, min(most, len(every))))))

    return choose


cut_k = Exercise(
    "cut_k",
    reference.cut_k,
    judge=judges.cut,
    form=partitions.form,
    forbidden=libraries.CUTS,
    size=leaves,
    traits=cuts.COUNT_TRAITS,
    extreme=strategies.is_extreme,
    variants=cuts.COUNT_RIGHT,
    mistakes=cuts.COUNT_WRONG,
    hints=hints.CUT_K,
    steps=CUT_K_STEPS,
)
COUNTS = with_each(lambda Z: list(range(1, len(Z) + 2)), most=4)


@cut_k.test(
    "ties, extreme scales and a large tree",
    with_large_tree(awkward_trees().flatmap(COUNTS), lambda Z: [3, 12]),
)
@cut_k.test("ordinary trees", ordinary_trees().flatmap(COUNTS), weight=2)
def test_the_first_n_minus_k_merges_are_made(call: Call, drawn: tuple[Array, list[int]]) -> None:
    Z, counts = drawn
    for k in counts:
        cut_k.verify(call, Z, k)


cut_height = Exercise(
    "cut_height",
    reference.cut_height,
    judge=judges.cut,
    form=partitions.form,
    forbidden=libraries.CUTS,
    size=leaves,
    traits=cuts.HEIGHT_TRAITS,
    extreme=strategies.is_extreme,
    variants=cuts.HEIGHT_RIGHT,
    mistakes=cuts.HEIGHT_WRONG,
    hints=hints.CUT_HEIGHT,
)


def between_merges(Z: Array) -> list[float]:
    levels = np.unique([0, *Z[:, 2], 2 * Z[-1, 2] or 1])
    return [float(f"{h:.8g}") for h in (levels[:-1] + levels[1:]) / 2]


def at_merges_too(Z: Array) -> list[float]:
    return sorted({0.0, *Z[:, 2].tolist(), *between_merges(Z)[::2]})


@cut_height.test(
    "at a merge's own height, at any scale",
    with_large_tree(awkward_trees().flatmap(with_each(at_merges_too, 4)), lambda Z: [Z[-4, 2]]),
)
@cut_height.test("between merges", ordinary_trees().flatmap(with_each(between_merges, 4)), weight=2)
def test_every_merge_up_to_h_is_made(call: Call, drawn: tuple[Array, list[float]]) -> None:
    Z, heights = drawn
    for h in heights:
        cut_height.verify(call, Z, h)


biggest_gap = Exercise(
    "biggest_gap",
    reference.biggest_gap,
    judge=judges.gap,
    size=leaves,
    traits=cuts.TREE_TRAITS,
    extreme=strategies.is_extreme,
    variants=cuts.GAP_RIGHT,
    mistakes=cuts.GAP_WRONG,
    hints=hints.BIGGEST_GAP,
)


@biggest_gap.test("ties and extreme scales", heights_vary(awkward_trees()))
@biggest_gap.test("ordinary trees", ordinary_trees(smallest=3), weight=2)
def test_no_gap_is_wider(call: Call, Z: Array) -> None:
    biggest_gap.verify(call, Z)


cophenetic_distances = Exercise(
    "cophenetic_distances",
    reference.cophenetic_distances,
    judge=judges.cophenetic,
    forbidden=libraries.COPHENETIC,
    size=leaves,
    traits=cuts.TREE_TRAITS,
    extreme=strategies.is_extreme,
    variants=scores.DISTANCES_RIGHT,
    mistakes=scores.DISTANCES_WRONG,
    hints=hints.COPHENETIC_DISTANCES,
)


@cophenetic_distances.test(
    "ties, extreme scales and a deep tree",
    Mix(*awkward_trees().shares, hidden=[*awkward_trees().hidden, (1, tree((70, 70), chain=True))]),
)
@cophenetic_distances.test("ordinary trees", ordinary_trees(), weight=2)
def test_each_pair_has_the_height_at_which_it_joins(call: Call, Z: Array) -> None:
    cophenetic_distances.verify(call, Z)


cophenetic_correlation = Exercise(
    "cophenetic_correlation",
    reference.cophenetic_correlation,
    judge=judges.correlation,
    forbidden=libraries.COPHENETIC,
    size=leaves,
    traits=[*cuts.TREE_TRAITS, (strategies.ZERO_DISTANCE, lambda Z, D: strategies.has_zero(D))],
    extreme=strategies.is_extreme,
    variants=scores.CORRELATION_RIGHT,
    mistakes=scores.CORRELATION_WRONG,
    hints=hints.COPHENETIC_CORRELATION,
)


def with_distances(Z: Array, low: int = 1) -> st.SearchStrategy[tuple[Array, Array]]:
    """Z, and any distances on its scale that are not all equal."""
    power = -5 if Z[-1, 2] < 0.01 else int(np.log10(Z[-1, 2]))
    tables = strategies.table((len(Z) + 1,) * 2, low, low + 7)
    varied = tables.filter(lambda D: np.ptp(D[np.triu_indices(len(D), 1)]) > 0)
    return st.tuples(st.just(Z), strategies.scaled(varied, power * (abs(power) > 2)))


@cophenetic_correlation.test(
    "zeros, ties and extreme scales",
    heights_vary(awkward_trees(SCORE_POWERS, close=0)).flatmap(lambda Z: with_distances(Z, low=0)),
)
@cophenetic_correlation.test("ordinary trees", ordinary_trees(3).flatmap(with_distances), weight=2)
def test_it_is_pearsons_r_over_the_pairs(call: Call, drawn: tuple[Array, Array]) -> None:
    cophenetic_correlation.verify(call, *drawn)


silhouette = Exercise(
    "silhouette",
    reference.silhouette,
    judge=judges.mean_score,
    forbidden=libraries.SILHOUETTE,
    traits=scores.SILHOUETTE_TRAITS,
    extreme=strategies.is_extreme,
    variants=scores.SILHOUETTE_RIGHT,
    mistakes=scores.SILHOUETTE_WRONG,
    hints=hints.SILHOUETTE,
)


@st.composite
def labelled(
    draw: st.DrawFn, matrices: Arrays, alone: int = 0, names: Sequence[int] = ()
) -> tuple[Array, Array]:
    """D and labels, with so many points alone and the rest in clusters of two or more.

    The labels are 0, 1, 2..., or else the first of `names` and any of the others.
    """
    D, rng = draw(matrices), draw(generators)
    alone = min(alone, len(D))
    together = len(D) - alone
    shared = rng.randint(min(2, together // 2), min(5, together // 2))
    labels = [i % shared if i < 2 * shared else rng.randrange(shared) for i in range(together)]
    labels = rng.sample([*labels, *range(shared, shared + alone)], len(D))
    used = [names[0], *rng.sample(names[1:], shared + alone - 1)] if names else range(len(D))
    return D, np.array(used)[labels]


FOUR_TO_SIX = strategies.table((4, 6))


@st.composite
def with_twins(draw: st.DrawFn, labels: list[int]) -> tuple[Array, Array]:
    """The first two labels go to the only points that coincide, so a and b are never both 0."""
    X = draw(strategies.untied((len(labels) - 1,) * 2, (1, 1)))
    order = draw(generators).sample(range(len(labels)), len(labels))
    return pairwise_distances(np.vstack([X[:1], X])[order]), np.array(labels)[order]


# Twins on their own, with a companion, in different clusters, and one of them alone.
TWINS = [[0, 0, 1, 1], [0, 0, 0, 1, 1], [0, 1, 0, 1], [0, 1, 0, 2, 2]]


@silhouette.test(
    "lone points, repeats, any labels and scales",
    Mix(
        (8, labelled(FOUR_TO_SIX)),
        (4, labelled(strategies.table((3, 6)), alone=1)),
        (2, labelled(FOUR_TO_SIX, alone=2)),
        (1, labelled(strategies.table((2, 3)), alone=3)),
        (4, labelled(FOUR_TO_SIX, names=range(7, 0, -1))),
        (3, labelled(FOUR_TO_SIX, names=range(-1, 3))),
        *[(2, with_twins(labels)) for labels in TWINS],
        *[(1, labelled(strategies.scaled(FOUR_TO_SIX, p))) for p in SCORE_POWERS],
        hidden=[(2, labelled(strategies.table((12, 16)), alone=2, names=range(-1, 13)))],
    ),
)
@silhouette.test(
    "ordinary clusterings",
    Mix(
        (7, labelled(strategies.table((4, 5)))),
        (8, labelled(strategies.table((6, 6)))),
        (4, labelled(strategies.table((7, 12), high=20))),
        hidden=[(1, labelled(strategies.table((44, 44), high=99)))],
    ),
    weight=2,
)
def test_it_is_the_mean_of_each_points_score(call: Call, drawn: tuple[Array, Array]) -> None:
    silhouette.verify(call, *drawn)


standardize = Exercise(
    "standardize",
    reference.standardize,
    judge=judges.standardised,
    forbidden=libraries.STANDARDISING,
    traits=scaling.TRAITS,
    extreme=strategies.is_extreme,
    variants=scaling.RIGHT,
    mistakes=scaling.WRONG,
    hints=hints.STANDARDIZE,
)


def varied(sets: Arrays) -> Arrays:
    return sets.filter(lambda X: np.ptp(X, axis=0).all())


@st.composite
def with_constant(draw: st.DrawFn, sets: Arrays) -> Array:
    """A column of one whole number, whose mean is exact: with 0.1, rounding would decide."""
    X = draw(sets)
    return np.insert(X, draw(st.integers(0, X.shape[1])), draw(st.integers(0, 9)), axis=1)


SMALL_SETS = varied(strategies.untied((3, 5), (1, 3)))


@standardize.test(
    "constant columns and extreme scales",
    Mix(
        (8, SMALL_SETS),
        (4, with_constant(SMALL_SETS)),
        (1, strategies.grid((1, 1), low=1).map(lambda X: np.vstack([X, X]))),
        (2, strategies.with_repeat(SMALL_SETS)),
        *[(1, strategies.scaled(SMALL_SETS, power)) for power in (*POWERS, -7)],
        (2, SMALL_SETS.map(lambda X: np.column_stack([X[:, 0] * 1e7, X[::-1, -1] / 1e10]))),
        # Nearly constant. With four rows every formula is exact, so rounding decides nothing.
        (3, varied(strategies.grid((4, 4), high=2)).map(lambda X: X + 300_000)),
    ),
)
@standardize.test(
    "ordinary columns",
    Mix(
        (3, varied(strategies.untied((2, 4), (1, 1)))),
        (6, varied(strategies.untied((2, 4), (2, 2)))),
        (3, varied(strategies.untied((3, 3), (3, 3), low=-5))),
        (2, strategies.cloud((5, 9), (4, 7))),
        hidden=[(1, strategies.cloud((n, n))) for n in (16, 44, 120)],
    ),
    weight=2,
)
def test_each_column_has_mean_0_and_deviation_1(call: Call, X: Array) -> None:
    standardize.verify(call, X)


penguin_labels = Exercise(
    "penguin_labels",
    reference.PENGUIN_LABELS,
    judge=judges.penguins,
    form=partitions.form,
    variants=scaling.PENGUINS_RIGHT,
    mistakes=scaling.PENGUINS_WRONG,
    hints=hints.PENGUIN_LABELS,
)


@penguin_labels.test("Ward's three clusters")
def test_penguin_labels(call: Call) -> None:
    penguin_labels.verify(call)


comparison_argument = Written(
    "comparison_argument",
    rubric=[
        "Viruses: hierarchical, since the nesting is wanted or there are only distances.",
        "Customers: K-Means, since k is given and n² is out of reach for 5 million.",
        "Taxis: DBSCAN, since the shapes are not round and strays must be left out.",
        "Books: any workable plan, such as a tree of K-Means centres, with what it gives up.",
        "The first three cases each give a true reason against one of the other methods.",
    ],
)
