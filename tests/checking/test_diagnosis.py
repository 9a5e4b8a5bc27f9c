"""From results to a named mistake. A clue is given only when the evidence rules the others out."""

import linecache
import re

import numpy as np
import pytest

from dendrolab.checking import selfchecks, stored
from dendrolab.checking.contract import Contract
from dendrolab.checking.diagnosis import diagnose
from dendrolab.checking.findings import Slip
from dendrolab.checking.local_answers import LocalAnswers
from dendrolab.checking.selfchecks import Example, SelfCheck
from dendrolab.paths import shipped

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

NUMBERS = [[k + 1.5, 2.0 * k, 1.0 + k * k % 11][: 2 + k % 2] for k in range(40)]
EXAMPLES = [Example("", (np.array(each),), sum(each), len(each)) for each in NUMBERS]
LATE, LAST = Slip("late", "", ""), Slip("last", "", "")


def finding_for(source, check):
    linecache.cache["cell 1"] = (0, None, source.split("\n"), "cell 1")
    names = {"np": np}
    exec(compile(source, "cell 1", "exec"), names)
    with LocalAnswers({check.contract.id: check.contract}, names) as answers:
        return diagnose(check, answers)


def of_total(body, traits=((LATE, lambda k: k >= 32),)):
    flags = [(slip, "".join(str(int(has(k))) for k in range(40))) for slip, has in traits]
    check = SelfCheck(Contract("total"), EXAMPLES, [], flags)
    return finding_for(f"def total(x):\n    {body}", check)


@pytest.mark.parametrize(
    ("body", "mistake"),
    [
        ("return x.sum() ** 2", "squared"),
        ("return x.sum() * 3", "constant_factor"),
        ("return x.sum() + 1", "constant_offset"),
        ("return round(x.sum())", "rounded"),
        ("return 1", "ignores_arguments"),
        ("return len(x)", "ignores_values"),
        ("print(x.sum())", "prints_instead"),
        ("raise NotImplementedError()\n    return x[0] + x[1]", "placeholder_left_in"),
        ("return np.zeros(2, 2)", "shape_not_a_tuple"),
        ("a, b = np.argmin(x)", "flat_position"),
        ("return x.sort()[0]", "value_is_none"),
        ("return x[len(x) / 2]", "index_not_whole"),
        ("return x.tolist()[0, 1]", "list_as_array"),
        ("return 1 if x else 0", "array_as_condition"),
        ("return np.eye(4)[[0, 1], [0, 1, 2]]", "paired_indices"),
        ("return x + np.ones(9)", "shapes_differ"),
        ("d = {1: 1}; return [d.pop(k) for k in d]", "changed_in_loop"),
        ("return {x: 1}", "unhashable"),
        ("return x[9]", "index_out_of_range"),
        ("return {(1, 2): 0}[2, 1]", "missing_key"),
        ("return x(0)", "not_a_function"),
    ],
)
def test_a_general_mistake_is_named(body, mistake):
    assert of_total(body).mistake == mistake


@pytest.mark.parametrize("rest", ["", "\n    return x\n\nprint(1)"])
def test_an_untouched_stub_is_not_started(rest):
    assert of_total(f"# YOUR CODE HERE\n    raise NotImplementedError(){rest}").verdict == "missing"


def test_a_kind_of_input_is_named_only_if_no_other_explains_the_failures():
    body = "return x.sum() + x[0] ** 2 * (x[0] > 34)"  # wrong on the last seven
    late = LATE, lambda k: k >= 32
    assert of_total(body, [late, (LAST, lambda k: k >= 10)]).mistake == "late"
    assert of_total(body, [late, (LAST, lambda k: k >= 31)]).mistake is None


def of_lesson(lesson, source):
    checks = selfchecks.read(shipped("assignments") / lesson / f"{lesson}.checks")
    name = source.removeprefix("def ").partition("(")[0].partition(" ")[0]
    return finding_for(source, checks[name])


@pytest.mark.parametrize(
    ("lesson", "source", "mistake"),
    [
        ("07_faster", "def slink(n, row):\n return [*range(n)], [np.inf] * n", "ignores_values"),
        ("02_naive", "def cluster_distance(D, A, B, method):\n return D[A][B].min()", "rows_twice"),
        (
            "06_cutting",
            "def cut_k(Z, k):\n labels = list(range(len(Z) + 1))\n"
            " for a, b in Z[: len(Z) + 1 - k, :2].astype(int):\n  labels[b] = labels[a]\n"
            " return labels",
            "ids_as_points",
        ),
        (
            "06_cutting",
            "def silhouette(D, labels):\n scores = np.zeros(len(D))\n"
            " for i, own in enumerate(labels):\n"
            "  if mates := [j for j in np.flatnonzero(labels == own) if j != i]:\n"
            "   a = D[i, mates].sum() / (len(mates) - 1)\n"
            "   b = min(D[i, labels == c].mean() for c in set(labels) - {own})\n"
            "   scores[i] = (b - a) / max(a, b)\n"
            " return scores.mean()",
            "left_out_twice",
        ),
    ],
    ids=lambda value: value if " " not in value else "",
)
def test_a_lessons_mistake_is_named(lesson, source, mistake):
    assert of_lesson(lesson, source).mistake == mistake


def test_an_unclipped_root_is_not_blamed_on_negative_coordinates():
    source = (
        "def pairwise_distances(X):\n s = (X**2).sum(axis=1)\n"
        " return np.sqrt(-2 * (X @ X.T) + s[:, None] + s[None, :])"
    )
    finding = of_lesson("02_naive", source)
    assert finding.mistake == "negative_root" and "coordinate" not in finding.message


@pytest.mark.parametrize("value", ["[1, 1, 4]", "[1, 1, 7.1]", "None"])
def test_an_answer_by_hand_is_not_asked_about_code(value):
    hint = of_lesson("04_ward", f"line_ward_heights = {value}").hint
    assert not any(word in hint for word in ("branch", "array", "return"))


def test_a_wrong_result_with_no_name_still_gets_a_question():
    finding = of_total("return x.sum() + x[1] ** 2", traits=())
    assert finding.mistake is None and "by hand" in finding.hint


@pytest.mark.parametrize(("parameters", "name"), [("values", "`values`"), ("*given", "argument 1")])
def test_a_changed_argument_has_the_name_that_the_student_gave_it(parameters, name):
    source = (
        f"def total({parameters}):\n [x] = [{parameters}]\n"
        " result = x.sum()\n x[:] = 0\n return result"
    )
    finding = finding_for(source, SelfCheck(Contract("total"), EXAMPLES, [], []))
    assert f"but {name} is different" in finding.message


def test_a_yes_or_no_that_is_only_like_a_known_mistake_is_not_given_its_name():
    first_and_last = "def is_monotone(Z):\n return not Z[0, 2] < Z[-1, 2]"
    assert of_lesson("03_lance_williams", first_and_last).mistake is None
    backwards = "def is_monotone(Z):\n return all(np.diff(Z[:, 2]) <= 0)"
    assert of_lesson("03_lance_williams", backwards).mistake == "backwards"


def test_a_wrong_start_of_slink_is_not_blamed_on_a_sweep():
    source = (
        "def slink(n, row):\n"
        " return [n - 1] * n, [0] + [row(i).min() for i in range(2, n)] + [np.inf]"
    )
    finding = of_lesson("07_faster", source)
    assert finding.headline == "a height is too low" and "at the start" in finding.hint


def test_wrong_leaves_are_shown_with_the_students_own_labels():
    source = "def birch_leaves(X, threshold):\n return (X[:, 0] > X[0, 0]) + 7"
    assert re.match(r"Your labels are \[7, [78]", of_lesson("07_faster", source).message)


def of_step(lesson, source):
    checks = selfchecks.read(shipped("assignments") / lesson / f"{lesson}.checks")
    name = source.removeprefix("def ").partition("(")[0]
    return finding_for(source, stored.loads(checks.steps[name]))


def test_a_step_catches_a_point_that_is_told_from_the_others_by_a_zero():
    source = (
        "def splinter_gains(D, rest, splinter):\n"
        " return [np.mean([D[p][q] for q in rest if D[p][q] != 0]) - D[p, splinter].mean()"
        " for p in rest]"
    )
    assert of_step("08_beyond", source).mistake == "zeros_skipped"


def test_a_plain_argmin_is_told_of_the_diagonal():
    source = "def smallest_entry(table):\n return np.unravel_index(table.argmin(), table.shape)"
    assert of_step("03_lance_williams", source).mistake == "diagonal_closest"


@pytest.mark.parametrize(
    ("damage", "mistake"),
    [
        ("new[:-1, :-1] = table[keep, keep]", "kept_distance"),
        ("new[:-1, :-1] = table[keep, keep]; new[:, -1] = 0", "table_not_symmetric"),
        ("new[-1, :-1] = new[:-1, -1] = table[a, keep]", "new_distance"),
        ("new[-1, -1] = table[a, b]", "diagonal_not_zero"),
    ],
)
def test_each_part_of_the_next_table_has_its_own_hint(damage, mistake):
    source = (
        "def next_table(table, sizes, a, b, rule):\n"
        " from dendrograder.course.lance_williams import steps\n"
        " new = steps.next_table(table, sizes, a, b, rule)\n"
        " keep = [c for c in range(len(table)) if c not in (a, b)]\n"
        f" {damage}\n return new"
    )
    assert of_step("03_lance_williams", source).mistake == mistake
