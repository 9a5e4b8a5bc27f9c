"""The judges of notebooks 02 to 05 accept what is right, refuse what is not, and survive junk."""

from contextlib import suppress
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

from dendrograder.authoring.stamps import BUILT_IN_TESTS
from dendrograder.authoring.suites import Suite
from dendrograder.course.lance_williams.reference import lw_linkage
from dendrograder.course.mst import reference
from dendrograder.grading.runs import run_tests
from dendrolab.checking.diagnosis import diagnose
from dendrolab.checking.failures import Wrong
from dendrolab.checking.local_answers import LocalAnswers
from dendrolab.execution import wire
from dendrolab.judges import (
    inversions,
    lance_williams,
    partitions,
    proofs,
    spaces,
    spanning,
    trees,
    values,
    ward,
)
from dendrolab.judges.suspects import Linkage, Mst

steady = settings(derandomize=True, deadline=None, database=None, max_examples=40)
seeds = pytest.mark.parametrize("seed", range(6))
SUITES = [
    Suite(BUILT_IN_TESTS, name) for name in ("02_naive", "03_lance_williams", "04_ward", "05_mst")
]
X4 = np.array([[0.0], [1.0], [5.0], [7.0]])
D4, EDGES = squareform(pdist(X4)), [(0, 1, 1.0), (1, 2, 4.0), (2, 3, 2.0)]
RULE = lance_williams.Rule(0.25, 0.5, 0.25, 1, 0.5)
# Arguments for each exercise, and a result of the right shape with nothing in it.
CALLS = {
    "pairwise_distances": ((X4,), lambda X: np.zeros((len(X), len(X)))),
    "cluster_distance": ((D4, [0, 1], [3], "average"), lambda *_: 0.0),
    "closest_pair": ((D4, [[0], [1, 2], [3]], "single"), lambda *_: (0, 1, 0.0)),
    "naive_linkage": ((X4, "complete"), lambda X, _: np.zeros((len(X) - 1, 4))),
    "pairs_compared": ((4,), lambda n: 0),
    "lw_coefficients": (("centroid", 1, 2, 3), lambda *_: (0, 0, 0, 0)),
    "lw_update": ((3.0, 4.0, 2.0, (0.5, 0.5, 1.0, 1.0)), lambda *_: 0.0),
    "lw_linkage": ((D4, RULE), lambda D, _: np.zeros((len(D) - 1, 4))),
    "is_monotone": ((hierarchy.single(X4),), lambda Z: True),
    "inversion_points": ((), np.zeros((3, 2))),
    "sum_of_squares": ((X4,), lambda X: 0.0),
    "merge_cost": ((X4[:1], X4[1:]), lambda A, B: 0.0),
    "line_ward_heights": (([0, 1, 5, 6],), [0, 0, 0]),
    "ward_coefficients": ((1, 2, 3), lambda *_: (0, 0, 0, 0)),
    "ward_linkage": ((X4,), lambda X: np.zeros((len(X) - 1, 4))),
    "components": ((4, [(0, 1), (1, 3)]), lambda n, _: np.zeros(n, int)),
    "kruskal": ((D4,), lambda D: [(0, i, 0.0) for i in range(1, len(D))]),
    "mst_to_linkage": ((EDGES,), lambda edges: np.zeros((len(edges), 4))),
    "cut_mst": ((EDGES, 2), lambda edges, k: np.zeros(len(edges) + 1, int)),
    "prove_equivalence": ((Linkage(), Mst()), lambda linkage, mst: bool(linkage and mst)),
}
exercises = pytest.mark.parametrize(
    ("suite", "exercise"),
    [pytest.param(s, e, id=e.id) for s in SUITES for e in s.exercises.values()],
)

numbers = st.integers(-1, 7) | st.floats() | st.sampled_from([10**400, 1e308, 0.5, True])
shapes = st.sampled_from([(), (3,), (4,), (3, 2), (3, 3), (3, 4), (4, 4)])
junk = st.recursive(
    numbers
    | st.none()
    | st.text(max_size=2)
    | st.builds(object)
    | st.sets(st.integers(0, 3))
    | arrays(float, shapes | array_shapes(min_side=0, max_side=4)),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=1), inner),
    max_leaves=8,
)


def grid(seed, n=7):
    """Points that tie and repeat, on a scale that varies with the seed."""
    return np.random.default_rng(seed).integers(3, size=(n, 2)) * 10.0 ** (4 * seed - 10)


def shuffled_tree(X, seed, build):
    """A right tree with other tie-breaks: built on shuffled points, and then renumbered."""
    n, rng = len(X), np.random.default_rng(seed)
    order = rng.permutation(n)
    Z = build(X[order])
    ids = np.r_[order, n : 2 * n]
    Z[:, :2] = rng.permuted(ids[Z[:, :2].astype(int)], axis=1)
    return Z


def assert_only_it_passes(judge, right, step):
    """`right` passes, as an array or as lists, and fails once any one entry has moved."""
    judge(right)
    judge(right.tolist())
    for at in np.ndindex(right.shape):
        moved = right.copy()
        moved[at] += step if at[1] == 2 else 0.5
        with pytest.raises(Wrong):
            judge(moved)


def slip_of(judge, *args):
    try:
        judge(*args)
    except Wrong as wrong:
        return wrong.slip or "unnamed"
    return None


@exercises
def test_an_empty_answer_of_the_right_shape_scores_nothing(suite, exercise):
    with suite.answers(exercise, CALLS[exercise.id][1]) as answers:
        assert run_tests(suite, exercise, answers).share == 0


def test_a_result_kept_between_calls_is_named():
    suite, names = SUITES[-1], {}
    cell = """
def components(n, pairs, known={}):
    labels = known.setdefault(n, list(range(n)))
    for i, j in pairs:
        labels[:] = [labels[i] if label == labels[j] else label for label in labels]
    return labels
"""
    exec(cell, names)
    check = suite.self_check(suite.exercises["components"])
    with LocalAnswers(suite.contracts, names, [cell]) as answers:
        assert diagnose(check, answers).mistake == "state_kept"


@settings(steady, max_examples=100)
@given(junk, st.data())
def test_junk_raises_nothing_but_wrong(value, data):
    got = wire.decode(wire.encode(value))
    # A tree whose ids are valid takes the junk past the first checks.
    tree = hierarchy.single(X4).tolist()
    tree[data.draw(st.integers(0, 2))][data.draw(st.integers(0, 3))] = data.draw(numbers)
    for suite, result in product(SUITES, [got, tree, [row[:3] for row in tree]]):
        for exercise in suite.exercises.values():
            args = CALLS[exercise.id][0]
            with suppress(Wrong):
                exercise.contract.judge(result, exercise.expected(args), *args)
            with suppress(Wrong):
                exercise.contract.form(result)


@seeds
@pytest.mark.parametrize("method", ["single", "complete", "average", "centroid", "ward"])
def test_replay_accepts_any_tie_break_and_no_changed_entry(method, seed):
    X = grid(seed)
    Z = shuffled_tree(X, seed, lambda points: hierarchy.linkage(points, method))
    assert_only_it_passes(lambda got: trees.linkage(got, None, X, method), Z, X.max() * 1e-4)


@seeds
def test_replay_follows_a_rule(seed):
    X = grid(seed)
    Z = shuffled_tree(X, seed, lambda points: lw_linkage(squareform(pdist(points)), RULE))
    D, step = squareform(pdist(X)), Z[:, 2].max() * 1e-3
    assert_only_it_passes(lambda got: lance_williams.linkage(got, None, D, RULE), Z, step)


def test_ties_allow_different_heights_but_not_a_farther_pair():
    X = np.arange(4.0)[:, None]
    trees.linkage([[0, 1, 1, 2], [2, 3, 1, 2], [4, 5, 3, 4]], None, X, "complete")
    trees.linkage([[1, 2, 1, 2], [0, 4, 2, 3], [3, 5, 3, 4]], None, X, "complete")
    skips = [[0, 1, 1, 2], [2, 4, 2, 3], [3, 5, 3, 4]]
    assert slip_of(trees.linkage, skips, None, X, "complete") is trees.NOT_CLOSEST


@pytest.mark.parametrize(
    ("method", "fold"), [("single", np.min), ("complete", np.max), ("average", np.mean)]
)
def test_a_space_measures_clusters_that_overlap(method, fold):
    clusters = [[2], [0, 3], [3, 1, 2]]
    direct = [[fold(D4[np.ix_(A, B)]) for B in clusters] for A in clusters]
    np.testing.assert_allclose(spaces.of_distances(D4, method).table(clusters), direct)


@pytest.mark.parametrize(
    ("heights", "slip"),
    [
        ([0.5, 0.5, 25], ward.COST_AS_HEIGHT),
        ([1, 1, 50], ward.TWICE_THE_COST),
        ([0.5, 1, 26], ward.TOTAL_AS_HEIGHT),
        ([1, 1, 5], trees.HEIGHT_AFTER_MERGE),
        ([1, 1, 50**0.5], None),
    ],
)
def test_wards_other_scales_are_named(heights, slip):
    Z = np.column_stack([[0, 2, 4], [1, 3, 5], heights, [2, 2, 4]])
    assert slip_of(ward.linkage, Z, None, np.array([[0.0], [1], [5], [6]])) is slip


@seeds
def test_inversions_agree_with_scipy_away_from_ties(seed):
    for X in np.random.default_rng(seed).normal(size=(15, 6, 3)):
        monotone = hierarchy.is_monotonic(hierarchy.linkage(X, "centroid"))
        assert (slip_of(inversions.centroid_inversion, X, None) is None) != monotone


@seeds
def test_exactly_the_minimum_spanning_trees_pass(seed):
    D = squareform(pdist(grid(seed, n=5)))
    best = reference.kruskal(D)
    least = sum(length for _, _, length in best)
    for pairs in combinations(combinations(range(5), 2), 4):
        edges = reference.shortest_first((j, i, D[i, j]) for i, j in pairs)
        spans = not reference.components(5, pairs).any()
        right = spans and sum(length for _, _, length in edges) <= least * (1 + 1e-9)
        assert (slip_of(spanning.minimum_tree, edges, best, D) is None) == right


@seeds
def test_a_tree_of_edges_may_take_ties_in_any_order(seed):
    X = grid(seed)
    edges = Mst()(X)
    Z = reference.mst_to_linkage(edges[::-1])
    assert_only_it_passes(lambda got: spanning.tree_of_edges(got, None, edges), Z, X.max() * 1e-4)


@pytest.mark.parametrize("k", range(1, 5))
def test_exactly_the_cuts_of_longest_edges_pass(k):
    edges = [(0, 1, 2.0), (2, 1, 0.0), (1, 3, 2.0)]
    orders = [edges, edges[::-1]]
    right = [partitions.form(reference.cut_mst(order, k)).tolist() for order in orders]
    for labels in product(range(4), repeat=4):
        passes = slip_of(spanning.cut, labels, None, edges, k) is None
        assert passes == (partitions.form(labels).tolist() in right)


@steady
@given(arrays(int, (2, 5), elements=st.integers(-1, 1)))
def test_labels_pass_exactly_when_they_make_the_same_partition(both):
    mine, right = both
    same = (np.equal.outer(mine, mine) == np.equal.outer(right, right)).all()
    assert (slip_of(partitions.same, mine, right) is None) == same
    partitions.same((7 - 3.0 * right).tolist(), right)


def test_parents_in_place_of_labels_are_recognised():
    args = [0, 0, 0, 0], 4, [(0, 1), (2, 3), (1, 3)]
    assert slip_of(spanning.components, [0, 0, 0, 2], *args) is spanning.PARENTS_FOR_ROOTS
    assert slip_of(spanning.components, [0, 0, 2, 2], *args) is partitions.TOO_MANY


@pytest.mark.parametrize("scale", [1e-11, 1.0, 1e12])
def test_the_tolerance_follows_the_scale(scale):
    right = np.array([0.0, 1.0, 2.0]) * scale
    values.same((right + 1e-6 * scale).tolist(), right)
    assert slip_of(values.same, right + 1e-4 * scale, right)


def test_a_typed_value_is_right_to_two_decimals_and_is_never_shown():
    values.same_by_hand(7.07, 50**0.5)
    with pytest.raises(Wrong, match=r"^\D*$"):
        values.same_by_hand(7.06, 50**0.5)


def test_a_proof_may_reject_with_pytest_fail():
    got = proofs.attempt(lambda linkage, mst: pytest.fail("they differ"), None, None)
    proofs.verdict(got, None, Linkage("squared"), Mst())
    assert slip_of(proofs.verdict, got, None, Linkage(), Mst())
