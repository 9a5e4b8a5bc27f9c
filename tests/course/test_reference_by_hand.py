"""Notebook 01: its answers against SciPy, its judges against brute force, and personal points."""

import re
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.cluster.hierarchy import cophenet, fcluster, is_monotonic, linkage
from scipy.spatial.distance import pdist, squareform

from dendrograder.authoring.stamps import BUILT_IN_TESTS
from dendrograder.authoring.suites import Suite
from dendrograder.course.by_hand import reference
from dendrograder.grading.runs import run_tests
from dendrolab.checking.failures import Failure, Wrong
from dendrolab.checking.local_answers import LocalAnswers
from dendrolab.draw.reading import LEAVES, TREE
from dendrolab.errors import UserError
from dendrolab.execution import wire
from dendrolab.judges import by_hand as judges
from dendrolab.personal import my_points

SUITE = Suite(BUILT_IN_TESTS, "01_by_hand")
steady = settings(derandomize=True, deadline=None, database=None, max_examples=150)


def column(numbers):
    return np.array(numbers, dtype=float)[:, None]


def scipy_merges(numbers, method):
    clusters, merges = [{x} for x in numbers], []
    for a, b, height, _ in linkage(column(numbers), method):
        merges.append((clusters[int(a)], clusters[int(b)], height))
        clusters.append(merges[-1][0] | merges[-1][1])
    return merges


def objection(judge, got, *givens):
    try:
        judge(wire.decode(wire.encode(got)), None, *givens)
    except Wrong as wrong:
        return wrong
    return None


def tried(exercise, answer, **personal):
    exercise = SUITE.exercises[exercise]
    values = {**SUITE.personal, **personal, exercise.id: answer}
    return run_tests(SUITE, exercise, lambda name: wire.decode(wire.encode(values[name])))


def test_the_answers_agree_with_scipy():
    line = column(reference.LINE)
    assert squareform(pdist(line)).tolist() == reference.line_distances
    assert linkage(line, "single").tolist() == reference.line_linkage
    assert scipy_merges(reference.LINE, "single") == reference.line_merges
    assert scipy_merges(reference.LINE, "complete") == reference.line_merges_complete
    own = scipy_merges(my_points(reference.STUDENT_ID), "single")
    assert [(a | b, h) for a, b, h in own] == [(a | b, h) for a, b, h in reference.my_merges]


def test_the_reading_agrees_with_scipy():
    Z = np.array(TREE, dtype=float)
    three = dict(zip(LEAVES, fcluster(Z, 3, "maxclust"), strict=True))
    assert is_monotonic(Z)
    assert reference.dendrogram_reading == {
        "height": squareform(cophenet(Z))[LEAVES.index("E"), LEAVES.index("C")],
        "count": fcluster(Z, 3.5, "distance").max(),
        "members": {leaf for leaf in LEAVES if three[leaf] == three["G"]},
    }


@pytest.mark.parametrize("exercise", SUITE.exercises)
def test_the_judges_name_every_mistake_without_its_fingerprint(exercise):
    for mistake in SUITE.exercises[exercise].mistakes:
        result = tried(exercise, mistake.answer)
        assert result.failed[0][1].slip == mistake.slip, mistake.answer
        assert result.share < 1


@pytest.mark.parametrize(
    ("exercise", "answer", "secret"),
    [
        ("line_distances", np.where(np.equal(reference.line_distances, 4), 9, 0) + 20, "4"),
        ("line_merges", reference.line_merges_complete, "4"),
        ("my_merges", [*reference.my_merges[:2], ({5}, {15, 23}, 18)], "10"),
        ("my_merges", [({5}, {15}, 10)], "34"),
        ("line_linkage", [[0, 1, 1, 2], [2, 3, 1, 2], [4, 5, 7, 4]], "4"),
        ("line_linkage", [[0, 1, 1, 2], [2, 3, 1, 2], [4, 5, 4, 2]], "4"),
        ("dendrogram_reading", {"height": 9}, "7"),
        ("dendrogram_reading", {"count": 3}, "5"),
        ("dendrogram_reading", {"members": "G"}, "F"),
    ],
)
def test_feedback_keeps_the_right_value_secret(exercise, answer, secret):
    failures = [failure for _, failure in tried(exercise, answer).failed]
    assert failures
    for failure in failures:
        words = f"{failure.message} {failure.slip.title} {failure.slip.hint}"
        assert secret not in re.findall(r"\d+\.\d+|\w+", words)
        assert failure.picture is None


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        ("line_distances", np.zeros((4, 4))),
        ("line_merges", [({0}, {0}, 0)] * 3),
        ("line_linkage", np.zeros((3, 4))),
        ("dendrogram_reading", {"height": 0, "count": 0, "members": set()}),
        ("second_merge_differs", [0, 0, 0, 0]),
    ],
)
def test_the_right_shape_alone_earns_nothing(exercise, answer):
    assert tried(exercise, answer).share == 0


def test_rows_before_a_wrong_id_keep_some_credit():
    assert 0 < tried("line_linkage", [[0, 1, 1, 2], [2, 3, 1, 2], [0, 2, 4, 4]]).share < 0.5


def second_merges(numbers, fold):
    """Every second merge that some tie-break allows, by trying them all."""

    def closest(clusters):
        gaps = {
            frozenset([a, b]): fold(abs(numbers[i] - numbers[j]) for i in a for j in b)
            for a, b in combinations(clusters, 2)
        }
        return {pair for pair, gap in gaps.items() if gap == min(gaps.values())}

    alone = {frozenset([i]) for i in range(len(numbers))}
    return {pair for a, b in closest(alone) for pair in closest(alone - {a, b} | {a | b})}


@pytest.mark.parametrize("size", [4, 5])
def test_second_merges_are_judged_as_brute_force_judges_them(size):
    verdicts = set()
    for gaps in np.ndindex(*[6] * (size - 1)):
        numbers = np.cumsum([0, *gaps]).tolist()
        differ = not second_merges(numbers, min) & second_merges(numbers, max)
        for written in (numbers, [0.1 * x + 7 for x in reversed(numbers)]):
            assert (objection(judges.second_merges_differ, written) is None) == differ, written
        verdicts.add(differ)
    assert verdicts == {True, False}


@steady
@given(st.text(min_size=1).filter(str.strip) | st.integers(), st.integers(0, 4))
def test_every_student_is_marked_on_their_own_points(student_id, row):
    numbers = my_points(student_id)
    gaps = [b - a for a, b in pairwise(numbers)]
    assert len(set(gaps)) == len(gaps) == 5
    assert min(gaps) > 0 and numbers[0] >= 0 and numbers[-1] < 100
    merges = scipy_merges(numbers, "single")
    assert objection(judges.own_merge_list, merges, "single", student_id) is None
    a, b, height = merges[row]
    merges[row] = a, b, height + 0.01
    wrong = objection(judges.own_merge_list, merges, "single", student_id)
    assert f"Merge {row + 1} joins" in wrong.message


def test_personal_points_never_change_and_ignore_spelling():
    assert my_points("model-answer") == my_points("  Model-ANSWER\n") == [5, 15, 23, 34, 36, 49]
    assert my_points(12) == my_points(np.int64(12)) == my_points("12") == [6, 15, 17, 20, 30, 38]
    assert len({tuple(my_points(20270000 + i)) for i in range(300)}) == 300


@pytest.mark.parametrize("student_id", ["", "  ", True, 1.5, ["a"]])
def test_an_unusable_id_is_named(student_id):
    with pytest.raises(UserError, match="STUDENT_ID"):
        my_points(student_id)
    [(_, failure)] = tried("my_merges", reference.my_merges, STUDENT_ID=student_id).failed
    assert isinstance(failure, Failure) and failure.verdict == "missing"
    assert "STUDENT_ID" in failure.message


def test_a_deleted_id_is_named():
    with LocalAnswers(SUITE.contracts, {"my_merges": reference.my_merges}, (), 2) as answers:
        [(_, failure)] = run_tests(SUITE, SUITE.exercises["my_merges"], answers).failed
    assert "STUDENT_ID" in failure.message


small = st.sampled_from([0, 1, 2, 3, 4, 5, 6])
atoms = (
    small
    | st.floats()
    | st.integers()
    | st.text(max_size=2)
    | st.sampled_from([None, ..., 10**400])
)
anything = st.recursive(
    atoms | st.sets(small) | st.builds(np.zeros, st.lists(st.integers(0, 4), max_size=3)),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(["height", "count", "members"]), inner)
    ),
    max_leaves=12,
)
rows = st.lists(st.tuples(st.sets(small) | anything, st.sets(small), atoms), max_size=4)
tables = st.lists(st.lists(small | st.floats(), min_size=4, max_size=4), max_size=4)


@steady
@given(anything | rows | tables)
def test_any_answer_gets_a_named_verdict(answer):
    for exercise in SUITE.exercises:
        for _, failure in tried(exercise, answer).failed:
            assert isinstance(failure, Wrong) and failure.slip and failure.credit < 1
