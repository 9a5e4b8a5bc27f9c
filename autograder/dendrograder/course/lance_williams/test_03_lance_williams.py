"""Hidden tests for 03_lance_williams."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np
from hypothesis import strategies as st

from dendrograder.exercises import Exercise, Mix
from dendrolab.checking.contract import Call
from dendrolab.judges import inversions, trees
from dendrolab.judges import lance_williams as judges
from dendrolab.judges.lance_williams import Rule
from dendrolab.judges.values import Array

from .. import libraries, strategies
from ..strategies import generators
from . import hints, reference
from . import inversion_answers as dips
from . import linkage_answers as linkages
from . import step_answers as steps
from .steps import LW_LINKAGE_STEPS

METHODS = ["single", "complete", "average", "weighted", "centroid", "median"]

SIZES = Mix(
    *[(1, st.just(sizes)) for sizes in [(1, 1, 1), (2, 1, 1), (1, 3, 1), (1, 1, 2), (1, 2, 3)]],
    (4, generators.map(lambda rng: tuple(rng.sample(range(1, 10), 3)))),
    (2, generators.map(lambda rng: tuple(rng.sample(range(10, 2000), 3)))),
)

lw_coefficients = Exercise(
    "lw_coefficients",
    reference.lw_coefficients,
    judge=judges.coefficients,
    size=lambda _method, *sizes: sum(sizes),
    variants=steps.COEFFICIENTS_RIGHT,
    mistakes=steps.COEFFICIENTS_WRONG,
    hints=hints.LW_COEFFICIENTS,
)


@lw_coefficients.test("{method} linkage", SIZES, method=METHODS)
def test_the_coefficients_give_the_linkage(call: Call, sizes: tuple[int, ...], method: str) -> None:
    lw_coefficients.verify(call, method, *sizes)


@st.composite
def updates(
    draw: st.DrawFn, gamma: bool, power: int = 0, pattern: Sequence[int] = (1, 2, 3)
) -> tuple[Any, ...]:
    """Three distances and four coefficients. In `pattern`, equal digits are equal distances."""
    rng = draw(generators)
    pool = [0, *rng.sample(range(1, 10), 3)]
    distances = [float(f"{pool[i]}e{power}") for i in pattern]
    alphas = rng.sample([0.25, 0.5, 0.75, 1.0, 2.0], 2)
    beta, last = rng.sample([-1.0, -0.5, -0.25, 0.25, 0.5, 1.0], 2)
    four = (*alphas, beta, last if gamma else 0.0)
    # Negative results have examples of their own, so that they show one mistake alone.
    if reference.lw_update(distances[0], distances[1], distances[2], four) < 0:
        four = (*alphas, abs(beta), abs(four[3]))
    return *distances, four


@st.composite
def negative_updates(draw: st.DrawFn) -> tuple[Any, ...]:
    d_ac, d_bc, d_ab = sorted(draw(generators).sample(range(1, 10), 3))
    return float(d_ac), float(d_bc), float(d_ab), (0.25, 0.5, -1.0, 0.25)


lw_update = Exercise(
    "lw_update",
    reference.lw_update,
    judge=judges.update,
    traits=[
        (steps.CLAMPED, lambda *args: reference.lw_update(*args) < 0),
        (strategies.ZERO_DISTANCE, lambda *args: 0 in args[:3]),
        (strategies.SMALL_SCALE, lambda *args: max(args[:3]) < 0.01),
        (strategies.LARGE_SCALE, lambda *args: max(args[:3]) > 900),
    ],
    extreme=strategies.is_extreme,
    variants=steps.UPDATE_RIGHT,
    mistakes=steps.UPDATE_WRONG,
    hints=hints.LW_UPDATE,
)


@lw_update.test("the α and β terms", Mix((10, updates(gamma=False))))
@lw_update.test(
    "all four terms, at any scale",
    Mix(
        (16, updates(gamma=True)),
        *[(1, updates(True, pattern=p)) for p in [(1, 1, 2), (0, 1, 1), (1, 0, 1)]],
        *[(1, updates(True, power)) for power in (4, 12, -2, -4, -7)],
        (4, updates(True, -13)),
        (3, updates(True, pattern=(1, 2, 0))),
        (3, negative_updates()),
    ),
)
def test_the_update_is_the_formula(call: Call, drawn: tuple[Any, ...]) -> None:
    lw_update.verify(call, *drawn)


# No rule here can make a negative distance, and only the last kind can make an inversion.
FLEXIBLE = [Rule(0.75, -0.5), Rule(0.25, 0.5), Rule(1, -0.5)]
WITH_GAMMA = [Rule(0.75, -0.5, 0.25), Rule(0.5, 0.25, -0.25), Rule(0.25, 0.5, 0.5)]
WITH_SIZES = [Rule(0.25, 0.5, by_halves=1, by_third=0.5), Rule(0.5, 0, 0.25, 1, 1)]
GROWING = [Rule(8, 0), Rule(4, 2, 1)]  # past any multiple of D.max() that stands for infinity
INVERTING = [Rule(0.25, 0), Rule(0.5, -0.75), Rule(0.25, -0.25, 0.25, 0.5, 0.5)]

PLAIN = Mix(
    *[
        (count, strategies.table((n, n), unique=True))
        for n, count in [(3, 2), (4, 3), (5, 4), (6, 3)]
    ]
)


@st.composite
def triple_then_pair(draw: st.DrawFn) -> Array:
    """The older of two clusters is the larger when they merge, and a third is still waiting."""
    rng, D = draw(generators), np.zeros((6, 6))
    groups = rng.sample([0, 0, 0, 1, 1, 2], 6)
    least = {(0, 0): 1, (1, 1): 20, (0, 1): 40}
    for i, j in combinations(range(6), 2):
        low, high = sorted((groups[i], groups[j]))
        D[i, j] = D[j, i] = least.get((low, high), 200) + rng.randrange(5 + 20 * high)
    return D


UNEVEN = Mix(
    *PLAIN.shares, (3, triple_then_pair()), hidden=[(3, strategies.table((9, 10), 1, 999))]
)


def under(rules: list[Rule], matrices: Mix = PLAIN) -> Mix:
    return matrices.each(lambda D: st.tuples(D, generators.map(lambda rng: rng.choice(rules))))


lw_linkage = Exercise(
    "lw_linkage",
    reference.lw_linkage,
    judge=judges.linkage,
    form=trees.form,
    forbidden=libraries.LINKAGE,
    traits=strategies.matrix_traits(),
    extreme=strategies.is_extreme,
    variants=linkages.RIGHT,
    mistakes=linkages.WRONG,
    hints=hints.LW_LINKAGE,
    steps=LW_LINKAGE_STEPS,
)


EVERY_KIND = under(
    WITH_GAMMA + WITH_SIZES,
    strategies.with_extremes(
        strategies.distance_matrices(42), strategies.table((4, 4), unique=True)
    ),
)


GROWTH = under(GROWING, Mix(*[(2, strategies.table((n, n), unique=True)) for n in (3, 5)]))


@lw_linkage.test(
    "ties, repeated points, any scale and more points",
    Mix(*EVERY_KIND.shares, *GROWTH.shares, hidden=EVERY_KIND.hidden),
    weight=2,
)
@lw_linkage.test("rules under which heights go down", under(INVERTING))
@lw_linkage.test("rules that depend on the sizes", under(WITH_SIZES, UNEVEN))
@lw_linkage.test("rules with a γ", under(WITH_GAMMA))
@lw_linkage.test("rules with α and β", under(FLEXIBLE), weight=2)
def test_every_merge_follows_the_recurrence(call: Call, drawn: tuple[Array, Rule]) -> None:
    lw_linkage.verify(call, *drawn)


@st.composite
def tree(
    draw: st.DrawFn, rows: int, at: int = 0, step: float = 1, first: int = 1, kin: bool = True
) -> Array:
    """A tree whose heights rise from `first` or more, but for a `step` from row `at` to the next.

    Those two rows are parent and child if they are `kin`, and else lie in different branches.
    """
    rng = draw(generators)
    rises = [first * rng.randint(1, 3), *(rng.randint(2, 3) for _ in range(rows - 1))]
    heights = np.cumsum(rises, dtype=float)
    if rows > 1:
        heights[at + 1] = round(heights[at] + step, 6)
    sizes, Z = dict.fromkeys(range(rows + 1), 1), []
    for row, height in enumerate(heights):
        ids = list(sizes)
        a, b = rng.sample(ids, 2)
        if row == at + 1:
            a, b = rng.choice(ids[1:-1] or ids[:1]), ids[-1 if kin else 0]
        sizes[rows + 1 + row] = sizes.pop(a) + sizes.pop(b)
        Z.append([min(a, b), max(a, b), height, sizes[rows + 1 + row]])
    return np.array(Z)


def raised(Zs: strategies.Arrays, by: float) -> strategies.Arrays:
    return Zs.map(lambda Z: np.add(Z, [0, 0, by, 0]).round(6))


is_monotone = Exercise(
    "is_monotone",
    reference.is_monotone,
    judge=judges.monotone,
    size=lambda Z: len(Z) + 1,
    forbidden=("scipy.cluster.hierarchy.is_monotonic",),
    extreme=strategies.is_extreme,
    variants=dips.MONOTONE_RIGHT,
    mistakes=dips.MONOTONE_WRONG,
    hints=hints.IS_MONOTONE,
)


@is_monotone.test(
    "equal heights, small dips and the shortest trees",
    Mix(
        (1, tree(1)),
        *[(1, tree(rows, at, step=0)) for rows, at in [(2, 0), (3, 0), (3, 1), (4, 2)]],
        *[(1, tree(3, step=step)) for step in (-1e-4, -1e-3, -0.04, 1e-4, -1)],
        (1, tree(3, step=0, first=0)),
        (1, tree(3, at=1, step=-2, first=0)),
        *[(1, tree(at + 4, at, step=-0.5, kin=False)) for at in (0, 0, 1, 1, 2, 3)],
        # Dips that cutting off, or rounding, the decimals would hide.
        *[(1, raised(tree(3, step=-0.1), by)) for by in (0.25, 0.75)],
        (1, raised(tree(2, step=-1e-4), 2e-4)),
        (1, tree(3).map(lambda Z: Z * [1, 1, 1e7, 1])),
        hidden=[
            (1, tree(24, at=11, step=-1)),
            (1, tree(60, at=58, step=-1)),
            (1, tree(60, at=30, step=0)),
        ],
    ),
)
@is_monotone.test(
    "clear rises and falls",
    Mix(
        *[(2, tree(rows)) for rows in (2, 3, 4, 5)],
        *[(1, tree(rows, at, -1)) for rows in (2, 3, 5) for at in range(rows - 1)],
        (2, tree(9)),
    ),
)
def test_any_dip_is_noticed(call: Call, Z: Array) -> None:
    is_monotone.verify(call, Z)


inversion_points = Exercise(
    "inversion_points",
    reference.inversion_points,
    judge=inversions.centroid_inversion,
    variants=dips.POINTS_RIGHT,
    mistakes=dips.POINTS_WRONG,
    hints=hints.INVERSION_POINTS,
)


@inversion_points.test("an inversion, however ties are broken")
def test_inversion_points(call: Call) -> None:
    inversion_points.verify(call)
