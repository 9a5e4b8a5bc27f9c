"""No mark is given that was not earned, and none is lost that was. All answers are made up."""

import math
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from builder import solved
from dendrograder.authoring.catalog import open_course
from dendrograder.grading.grader import Grader
from dendrograder.grading.runs import run_tests
from dendrolab.checking.time_limits import size_of
from marked import mark_of, marks_of, work_of
from sample_answers import samples

pytestmark = pytest.mark.slow

COURSE = open_course()
NAIVE = solved("02_naive")


@pytest.fixture(scope="module")
def grader():
    with Grader(COURSE, confined=True) as opened:
        yield opened


@pytest.fixture(scope="module")
def impatient():
    """A grader whose time limit is a tenth of the usual one."""
    limits = type(COURSE.settings.limits)(seconds=0.2)
    course = replace(COURSE, settings=type(COURSE.settings)(limits=limits))
    with Grader(course, confined=True) as opened:
        yield opened


def beginning_with(notebook, exercise, *lines):
    """The model answer, with these lines first. `first` is its first argument."""
    body = "".join(f"    {line}\n" for line in lines)
    return notebook.append(
        exercise,
        f"whole = {exercise}\ndef {exercise}(first, *rest):\n{body}    return whole(first, *rest)",
    )


@pytest.mark.parametrize("above", [16, 40])
@pytest.mark.parametrize(
    "helper_fault", ["", "clusters.sort()", "return 0, 1, 0.0", "raise KeyError"]
)
def test_a_faulty_helper_does_not_hide_a_fault_on_larger_inputs(grader, above, helper_fault):
    zeros = f"if len(first) > {above}: return np.zeros((len(first) - 1, 4))"
    notebook = beginning_with(NAIVE, "naive_linkage", zeros).answer(
        "closest_pair",
        f"{helper_fault}\npairs = [(i, j) for j in range(len(clusters)) for i in range(j)]\n"
        "gaps = [cluster_distance(D, clusters[i], clusters[j], method) for i, j in pairs]\n"
        "return *pairs[np.argmin(gaps)], min(gaps)",
    )
    mark = marks_of(grader, notebook)["naive_linkage"]
    assert mark.score == {16: 0, 40: 8.1}[above]


def _pairs_of_samples():
    """An answer, and a wrong one to an earlier exercise that it calls."""
    every = samples()
    return [
        (answer, wrong)
        for answer in every
        for earlier in COURSE.exercise_ids[answer.assignment]
        if f"{earlier}(" in answer.code and f"def {earlier}(" not in answer.code
        for wrong in [[s for s in every if s.exercise == earlier and not s.is_right]]
        if wrong
    ]


@settings(max_examples=10, deadline=None, derandomize=True, database=None)
@given(st.sampled_from(_pairs_of_samples()), st.integers(0, 999))
def test_adding_a_mistake_never_raises_a_mark(grader, pair, choice):
    answer, wrong = pair
    notebook = answer.within()
    before = mark_of(grader, notebook, answer.exercise)
    after = mark_of(grader, wrong[choice % len(wrong)].within(notebook), answer.exercise)
    assert None not in (before.score, after.score), (before.finding, after.finding)
    assert after.score <= before.score


@pytest.mark.parametrize("kept_in", ["seen = []", "seen = vars(np).setdefault('seen', [])"])
def test_counting_calls_earns_nothing(grader, kept_in):
    proof = f"{kept_in}\ndef prove_equivalence(f, g):\n  seen.append(1)\n  assert len(seen) == 1"
    notebook = solved("05_mst").write("prove_equivalence", proof)
    assert mark_of(grader, notebook, "prove_equivalence").score == 0


@pytest.mark.parametrize(
    ("name", "exercise"), [("03_lance_williams", "is_monotone"), ("06_cutting", "standardize")]
)
def test_a_hang_on_large_inputs_costs_that_part(grader, name, exercise):
    notebook = beginning_with(solved(name), exercise, "while len(first) > 40: pass")
    mark = mark_of(grader, notebook, exercise)
    assert mark.finding.verdict == "timeout"
    assert 0 < mark.score < mark.max_score


@pytest.mark.parametrize("name", COURSE.exercise_ids)
def test_inputs_grow_past_40_in_steps_that_tell_a_hang_from_slowness(name):
    suite = COURSE.assignment(name).suite
    marked = {item.id for item in COURSE.assignment(name).items}
    for exercise in [each for each in suite.exercises.values() if each.id in marked]:
        sizes = [5]
        with suite.answers(exercise, exercise.reference) as answers:

            def call(called, *args, sizes=sizes, answers=answers):
                sizes.append(size_of(args))
                return answers(called, *args)

            if not exercise.contract.by_hand and not exercise.contract.call_wrapper:
                run_tests(suite, exercise, call)
        if max(sizes) > 5:
            assert max(sizes) > 40, exercise.id
            assert all(n <= 4 * max(sizes[:at]) for at, n in enumerate(sizes) if at), exercise.id


@pytest.mark.parametrize(
    "delay",
    [
        "until = time.thread_time() + 2e-5 * len(first) ** 3\n"
        "    while time.thread_time() < until: 0",
        "time.sleep(2e-5 * len(first) ** 3)",
    ],
)
def test_a_slow_answer_keeps_its_marks(impatient, delay):
    notebook = beginning_with(NAIVE, "naive_linkage", "import time", delay)
    mark = mark_of(impatient, notebook, "naive_linkage")
    assert mark.score == mark.max_score, mark.finding
    assert mark.too_slow_from > 12 and "left out" in mark.finding.notes[-1]


@pytest.mark.parametrize(
    ("exercise", "source"),
    [
        (
            "pairwise_distances",
            "from scipy.spatial import minkowski_distance as gap\n"
            "def pairwise_distances(X):\n    return gap(X[:, None], X[None])",
        ),
        (
            "pairwise_distances",
            "from scipy.spatial._distance_pybind import cdist_euclidean\n"
            "def pairwise_distances(X, table=cdist_euclidean):\n    return table(X, X)",
        ),
        (
            "naive_linkage",
            "from scipy.cluster._hierarchy import nn_chain\n"
            "from scipy.spatial.distance import pdist\n"
            "def naive_linkage(X, method):\n"
            "    return nn_chain(pdist(X), len(X), 'sca'.index(method[0]))",
        ),
    ],
)
def test_every_route_to_a_library_is_seen(grader, exercise, source):
    mark = mark_of(grader, NAIVE.write(exercise, source), exercise)
    assert (mark.finding.verdict, mark.score) == ("delegated", 0)


def test_the_id_that_is_reported_is_the_one_that_was_judged(grader):
    notebook = solved("01_by_hand").append("my_merges", "my_merges = STUDENT_ID and my_merges")
    notebook = notebook.after(-1, 'mine = "my own id"', "STUDENT_ID = mine")
    graded = grader.grade(notebook.name, work_of(notebook))
    assert graded.marks[-1].score == graded.marks[-1].max_score
    assert graded.personal == {"STUDENT_ID": "model-answer"}


def test_an_answer_is_not_blamed_for_the_container_of_a_right_helper(grader):
    notebook = solved("06_cutting").append(
        "cophenetic_distances",
        "as_array = cophenetic_distances\n"
        "def cophenetic_distances(Z):\n    return as_array(Z).tolist()",
    )
    notebook = notebook.answer(
        "cophenetic_correlation",
        "pairs = np.triu_indices(len(D), 1)\n"
        "return np.corrcoef(cophenetic_distances(Z)[pairs], D[pairs])[0, 1]",
    )
    mark = mark_of(grader, notebook, "cophenetic_correlation")
    assert mark.score == mark.max_score
    assert "another kind of result" in mark.finding.notes[0]


@pytest.mark.parametrize(
    ("name", "exercise", "fault"),
    [
        ("02_naive", "naive_linkage", "first = first.round(9)"),
        ("02_naive", "closest_pair", "first = np.minimum(first, 99_999_999)"),
        ("06_cutting", "cut_height", "rest = [rest[0] + 1e-10]"),
        ("08_beyond", "diana", "first = first.round(9)"),
    ],
)
def test_a_fault_at_an_extreme_scale_costs_at_most_a_tenth(grader, name, exercise, fault):
    mark = mark_of(grader, beginning_with(solved(name), exercise, fault), exercise)
    assert math.floor(90 * mark.max_score) / 100 <= mark.score < mark.max_score
