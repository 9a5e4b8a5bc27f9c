"""The judges of notebooks 06 to 08 accept right results, refuse others, and survive any junk."""

from contextlib import suppress
from dataclasses import is_dataclass, replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import pdist, squareform

from dendrograder.authoring.stamps import BUILT_IN_TESTS
from dendrograder.authoring.suites import Suite
from dendrograder.course.beyond import diana_answers as beyond_diana
from dendrograder.course.beyond import reference as beyond
from dendrograder.course.cutting import reference as cutting
from dendrograder.course.faster import chain_answers as faster_chain
from dendrograder.course.faster import reference as faster
from dendrograder.course.faster import slink_answers as faster_slink
from dendrograder.grading.runs import run_tests
from dendrolab.checking.failures import Wrong
from dendrolab.execution import wire
from dendrolab.judges import pointers
from dendrolab.judges.meters import ClusterDistances, Rows

SUITES = [Suite(BUILT_IN_TESTS, name) for name in ("06_cutting", "07_faster", "08_beyond")]
SUITE_OF = {id: suite for suite in SUITES for id in suite.exercises}
EXERCISES = {id: suite.exercises[id] for id, suite in SUITE_OF.items()}
steady = settings(derandomize=True, deadline=None, database=None, max_examples=30)

X = np.array([[0.0, 1, 0], [2, 0, 1], [0, 3, 1], [6, 5, 2], [9, 1, 4]])
D = squareform(pdist(X))
Z = np.array([[0, 1, 1, 2], [2, 5, 2, 3], [3, 4, 6, 2], [6, 7, 7, 5]], dtype=float)
ARGUMENTS = {
    "cut_k": (Z, 2),
    "cut_height": (Z, 2.0),
    "biggest_gap": (Z,),
    "cophenetic_distances": (Z,),
    "cophenetic_correlation": (Z, D),
    "silhouette": (D, np.array([0, 0, 0, 1, 1])),
    "standardize": (X,),
    "penguin_labels": (),
    "slink": (5, Rows(X)),
    "nn_chain": (5, ClusterDistances(X, "average")),
    "clustering_feature": (X,),
    "feature_radius": (faster.clustering_feature(X),),
    "birch_leaves": (X, 2.5),
    "metric_distances": (X, "cosine"),
    "diana": (D,),
    "constrained_ward": (X, [(0, 3), (3, 1), (1, 2), (2, 4)]),
}

numbers = st.one_of(st.floats(), st.integers(-2, 9), st.just(10**400))
junk = st.recursive(
    st.one_of(st.none(), st.booleans(), st.text(max_size=2), numbers, st.builds(object)),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.text(max_size=1), inner),
    max_leaves=8,
)
grids = st.lists(st.tuples(*[st.integers(0, 3)] * 2), min_size=2, max_size=8).map(
    lambda points: np.array(points, dtype=float)
)


def plain(value):
    """As a result arrives from a student's process, but with lists for arrays."""
    value = wire.decode(wire.encode(value))
    if isinstance(value, list | np.ndarray):
        return [plain(item) for item in value]
    return value


def judge(id, *args, answer=None, change=lambda got: got):
    """Judge what the answer, or else the reference, returns for these arguments."""
    exercise = EXERCISES[id]
    args = [replace(arg) if is_dataclass(arg) else arg for arg in args]
    got = (answer or exercise.reference)(*args) if args else exercise.reference
    got = wire.decode(wire.encode(change(plain(got))))
    exercise.contract.judge([got, 0] if id == "slink" else got, exercise.expected(args), *args)


def with_entry(value, place, change):
    if not place:
        return change(value)
    return [with_entry(v, place[1:], change) if i == place[0] else v for i, v in enumerate(value)]


@cache
def places(id):
    """Where each number sits in a right result."""
    found = []

    def note(value, place=()):
        if not isinstance(value, list):
            found.append(place)
        for i, item in enumerate(value if isinstance(value, list) else []):
            note(item, (*place, i))
        return value

    judge(id, *ARGUMENTS[id], change=note)
    return found[:25]


@pytest.mark.parametrize("id", EXERCISES)
def test_a_right_result_passes_and_no_entry_of_it_may_change(id):
    for place in places(id):

        def nudged(got, place=place):
            return with_entry(got, place, lambda x: x + 0.01 if np.isfinite(x) else 0)

        with pytest.raises(Wrong):
            judge(id, *ARGUMENTS[id], change=nudged)


@pytest.mark.parametrize("id", EXERCISES)
@steady
@given(data=st.data())
def test_junk_raises_nothing_but_wrong(id, data):
    place, entry = data.draw(st.sampled_from(places(id))), data.draw(numbers | junk)
    for depth in range(len(place) + 1):

        def spoiled(got, depth=depth):
            return with_entry(got, place[:depth], lambda _: entry)

        with suppress(Wrong):
            judge(id, *ARGUMENTS[id], change=spoiled)


@pytest.mark.parametrize("id", [id for id in EXERCISES if id != "penguin_labels"])
def test_zeros_of_the_right_shape_earn_nothing(id):
    def zeroed(value):
        return [zeroed(item) for item in value] if isinstance(value, list) else 0

    suite, exercise = SUITE_OF[id], EXERCISES[id]
    with suite.answers(exercise, lambda *args: zeroed(plain(exercise.reference(*args)))) as answers:
        assert run_tests(suite, exercise, answers).share == 0


@steady
@given(grids)
def test_every_tie_break_passes(X):
    for answer in faster_slink.RIGHT:
        judge("slink", len(X), Rows(X), answer=answer)
    for answer in beyond_diana.RIGHT:
        judge("diana", squareform(pdist(X)), answer=answer)
    for name in ("birch_leaves", "constrained_ward"):
        given = 1.0 if name == "birch_leaves" else [(i - 1, i) for i in range(1, len(X))]
        judge(name, X, given)
        judge(name, X, given, answer=EXERCISES[name].variants[0])


def test_either_of_two_equal_gaps_passes_but_only_with_its_own_count():
    tree = np.array([[0, 1, 1, 2], [2, 4, 3, 3], [3, 5, 5, 4]], dtype=float)
    assert cutting.biggest_gap(tree) == (3, 2)
    judge("biggest_gap", tree, answer=lambda _: (2, 4))
    with pytest.raises(Wrong, match="leaves 2 clusters"):
        judge("biggest_gap", tree, answer=lambda _: (3, 4))


def test_a_valid_tree_that_is_not_dianas_is_refused():
    def first_point_off(_D, cluster):
        return cluster[:1], cluster[1:]

    with pytest.raises(Wrong, match="You split"):
        judge("diana", D, answer=lambda D: beyond.diana(D, first_point_off))


def test_a_right_tree_from_a_cached_cubic_loop_is_refused():
    with pytest.raises(Wrong, match="A chain steps there"):
        judge("nn_chain", *ARGUMENTS["nn_chain"], answer=faster_chain.cubic(cached=True))


def test_the_memory_limit_has_room_on_both_sides():
    def bytes_per_point(answer):
        n = pointers.MEASURED_POINTS
        return pointers.measured(answer, n, Rows(n))[1] / n

    assert bytes_per_point(faster_slink.by_spanning_trees) < 0.85 * pointers.BYTES_PER_POINT
    assert bytes_per_point(faster_slink.stores_rows(np.float32)) > 1.15 * pointers.BYTES_PER_POINT
