"""Hidden tests written as a pytest user would write them, under each runner."""

import itertools
import re
from pathlib import Path
from textwrap import dedent

import pytest

from dendrograder.authoring.suites import Suite
from dendrograder.grading.runs import run_tests
from dendrolab.checking import selfchecks
from dendrolab.checking.diagnosis import self_check
from dendrolab.checking.show import as_text
from dendrolab.errors import UserError

START = """
import math
import pytest
from hypothesis import assume, given, strategies as st
from dendrograder.exercises import Exercise
from dendrolab.checking.failures import Wrong

def reference(x):
    if x < 0:
        raise ValueError("x is negative")
    return math.sqrt(x)
"""
ROOT = 'root = Exercise("root", reference)\n'
NUMBERS = '@root.test("all", st.integers(-20, 99))\n'


@pytest.fixture
def suite_of(tmp_path):
    numbers = itertools.count()

    def suite(text):
        name = f"roots{next(numbers)}"
        (tmp_path / f"test_{name}.py").write_text(START + dedent(text))
        return Suite(tmp_path, name)

    return suite


def with_body(body):
    return f"{ROOT}{NUMBERS}def test_all(call, x):\n    {body}"


def run(suite, answer):
    exercise = suite.exercises["root"]
    with suite.answers(exercise, answer) as answers:
        return run_tests(suite, exercise, answers)


def checked(suite, answer):
    """What a student sees, from the text of the released file."""
    file = suite.file.with_suffix(".checks")
    file.write_text(suite.check_file(["root"]).text())
    with suite.answers(suite.exercises["root"], answer) as answers:
        return self_check(selfchecks.read(file), "root", answers)


def half(x):
    return x / 2


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("assume(x >= 0); assert call('root', x) ** 2 == pytest.approx(x), 'Square it.'", "Square"),
        ("assume(x >= 0); assert call('root', x) ** 2 == pytest.approx(x)", ""),
        ("x < 0 and pytest.skip(); call('root', x) < 10 or pytest.fail('Too large.')", "Too large"),
        ("pytest.raises(ValueError, call, 'root', -1 - abs(x)).match('negative')", "DID NOT RAISE"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_pytests_and_hypothesiss_outcomes_give_marks(suite_of, body, message):
    suite = suite_of(with_body(body))
    assert run(suite, suite.module.reference).share == 1
    assert run(suite, ...).verdicts == {"missing"}
    ((_, failure),) = run(suite, half).failed
    assert failure.verdict == "wrong"
    assert message in failure.message
    assert len(failure.inputs) == 1
    assert checked(suite, suite.module.reference).verdict == "unjudged"


def test_raises_takes_a_subclass_and_nothing_else(suite_of):
    class NegativeError(ValueError):
        pass

    def raising(kind):
        def answer(x):
            raise kind("no")

        return answer

    suite = suite_of(with_body("pytest.raises(ValueError, call, 'root', -1)"))
    assert run(suite, raising(NegativeError)).share == 1
    assert run(suite, raising(TypeError)).verdicts == {"error"}
    catches_all = suite_of(with_body("pytest.raises(Exception, call, 'root', -1)"))
    assert run(catches_all, ...).share == 0


def test_changing_an_argument_does_not_skip_the_assert(suite_of):
    def sorts(numbers):
        numbers.sort()
        return numbers[0]

    suite = suite_of("""
        root = Exercise("root", max)
        @root.test("all", [[3, 1, 2]])
        def test_all(call, numbers):
            assert call("root", numbers) == 3
    """)
    assert run(suite, sorts).share == 0
    assert run(suite, lambda numbers: sorts(numbers) + 2).share == 0.75


def blocks_of(page):
    text = (Path(__file__).parents[2] / "docs" / page).read_text(encoding="utf-8")
    return re.findall(r"```python\n(.*?)```", text, re.S)


@pytest.mark.parametrize("block", blocks_of("hidden-tests.md"), ids=itertools.count())
def test_the_manuals_examples(suite_of, block):
    start = blocks_of("adding-exercises.md")[-1].partition("longest_run = ")[0]
    suite = suite_of(start + block)
    exercise = suite.exercises["longest_run"]
    assert suite.check_file([exercise.id]).lines
    for answer, passes in [(exercise.reference, True), (suite.module.counts_letters, False)]:
        with suite.answers(exercise, answer) as answers:
            assert (run_tests(suite, exercise, answers).share == 1) == passes


GOOD = "def test_all(call, x):\n    root.verify(call, abs(x))\n"
REFUSED = {
    "no decorator": (NUMBERS + GOOD + "def test_more():\n    assert False", "Put @root.test"),
    "a class": (NUMBERS + GOOD + "class TestMore:\n    pass", "as a function"),
    "parametrize": (NUMBERS + "@pytest.mark.parametrize('x', [1])\n" + GOOD, "List the cases"),
    "a mark on top": ("@pytest.mark.skip\n" + NUMBERS + GOOD, "the mark skip"),
    "given": ('@root.test("all")\n@given(st.integers())\n' + GOOD, "uses @given"),
    "a fixture": (NUMBERS + GOOD.replace("x):", "x, tmp_path):"), r"must take \(call, example\)"),
    "async": (NUMBERS + "async " + GOOD, "never run"),
    "one title twice": (NUMBERS + NUMBERS + GOOD, 'have the title "all"'),
    "a typo": ("rot.test", r"(?s)cannot be imported.*line \d+.*NameError"),
    "a fault": (NUMBERS + GOOD.replace("abs", "ab"), r"(?s)an error in the test.*NameError"),
    "too strict": (NUMBERS + GOOD + "    assert x != x", "reference fails"),
    "no call": (NUMBERS + "def test_all(call, x):\n    pass", "Any answer would pass"),
    "all skipped": (NUMBERS + GOOD + "    assume(False)", "Any answer would pass"),
}


@pytest.mark.parametrize(("text", "advice"), REFUSED.values(), ids=REFUSED)
def test_what_cannot_work_is_refused_with_what_to_write(suite_of, text, advice):
    with pytest.raises(UserError, match=advice):
        suite_of(ROOT + text).check_file(["root"])


JUDGED = """
TOLERANCE = {"relative": 1e-6}

def is_near(a, b):
    return isinstance(a, float) and math.isclose(a, b, rel_tol=TOLERANCE["relative"])

def judge(got: "Unknown", expected, x):
    assert is_near(got, expected), "My own words."

root = Exercise("root", reference, judge=judge, share_judge=SHARE)
root.test("all", [1, 9])(lambda call, x: root.verify(call, x))
"""
ASSERTED = """
root = Exercise("root", reference)

@root.test("{way}", [1, 9], share=SHARE, way=["squared"])
def test_squared(call, x, way):
    got = call("root", x)
    assert isinstance(got, float) and math.isclose(got**2, x), "My own words."
"""


@pytest.mark.parametrize("text", [JUDGED, ASSERTED], ids=["judge", "assert"])
def test_own_code_runs_in_the_self_check_only_by_choice(suite_of, text):
    secret, shared = (suite_of(text.replace("SHARE", choice)) for choice in ("False", "True"))
    assert "My own words" not in secret.check_file(["root"]).text()
    assert "✓" not in as_text(checked(secret, lambda x: "banana"))
    assert "sqrt" not in shared.check_file(["root"]).text()
    finding = checked(shared, lambda x: "banana")
    assert (finding.verdict, finding.counterexample) == ("wrong", "root(1)")
    assert finding.message.startswith("My own words.")
    assert checked(shared, shared.module.reference).verdict == "passed"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("math.isclose(got**2, x)", "got == reference(x)", "reference, which is an answer"),
        ("math.isclose(got**2, x)", "got**2 == pytest.approx(x)", "uses pytest"),
    ],
)
def test_shared_code_may_not_use_the_answer_or_what_students_lack(suite_of, old, new, cause):
    with pytest.raises(UserError, match=cause):
        suite_of(ASSERTED.replace("SHARE", "True").replace(old, new)).check_file(["root"])
