"""What lets the grader make fewer trips to a student's process."""

import numpy as np
import pytest

from dendrograder.exercises import Exercise
from dendrolab.checking.contract import Contract
from dendrolab.checking.failures import Failure
from dendrolab.checking.local_answers import LocalAnswers
from dendrolab.execution.calling import is_callback, key_of
from dendrolab.judges.lance_williams import Rule
from dendrolab.judges.meters import Rows
from dendrolab.notebook.libraries import worth_preloading


def test_only_a_function_with_no_log_leaves_the_grader():
    assert is_callback(Rows(3))
    assert not is_callback(Rule(1, 0))


def test_an_answer_can_call_a_pure_function_but_not_read_it():
    answers = {"calls": lambda rule: rule(1, 2, n_c=3), "reads": lambda rule: rule.alpha}
    with LocalAnswers({name: Contract(name) for name in answers}, answers) as call:
        assert call("calls", Rule(0.5, 0.25)) == [0.5, 0.5, 0.25, 0]
        with pytest.raises(Failure, match="AttributeError"):
            call("reads", Rule(0.5, 0.25))


def test_arrays_with_the_same_bytes_have_different_keys():
    values = np.zeros(4), np.zeros((2, 2)), np.zeros(4, dtype=int), [0.0] * 4, np.ones(4)
    assert len({key_of(value) for value in values}) == len(values)
    assert key_of(np.zeros(4), "single") == key_of(np.zeros(8)[::2], "single")


def test_every_call_of_a_test_is_foreseen_and_none_is_judged():
    judged = []
    double = Exercise("double", lambda x: 2 * x, judge=lambda *args: judged.append(args))
    double.test("twice", [3])(lambda call, x: double.verify(call, double.verify(call, x)))
    assert double.likely_calls(double.parts[0], 3) == [(3,), (6,)]
    assert not judged


@pytest.mark.parametrize(
    ("source", "wanted"),
    [
        ("from scipy.stats import zscore", True),
        ("from scipy import sparse, stats", True),
        ("from scipy import sparse\nstats = 1", False),
    ],
)
def test_scipy_stats_is_preloaded_only_for_code_that_uses_it(source, wanted):
    assert ("scipy.stats" in worth_preloading(source)) is wanted
