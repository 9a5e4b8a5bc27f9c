"""On large inputs a slow answer is excused, and one that hangs is not. The clock is made up."""

import math

import numpy as np
import pytest

from dendrolab.checking.answers import Answers, failure
from dendrolab.checking.failures import Failure, SkipExample


class Clocked(Answers):
    """An answer that takes `cost(n)` seconds on n points."""

    def __init__(self, cost):
        super().__init__({}, seconds=2)
        self.cost = cost

    def _ask(self, request, seconds):
        cost = self.cost(len(request.args[0]))
        if cost > seconds:
            raise failure("timeout", "")
        return ["value", 1, None, False], cost

    def _reload(self):
        pass

    _copy = uses = close = None


def outcome(call, n):
    try:
        call("linkage", np.zeros((n, 2)))
    except SkipExample:
        return "left out"
    except Failure as failed:
        return failed.verdict
    return "judged"


def outcomes(cost, sizes=(2, 5, 9, 14, 24, 67)):
    call = Clocked(cost)
    return {n: outcome(call, n) for n in sizes}


@pytest.mark.parametrize("power", [1, 2, 3, 4, 5])
@pytest.mark.parametrize("seconds_on_9", [1e-5, 0.001, 0.01, 0.1, 1, 5])
def test_no_slow_answer_is_failed(power, seconds_on_9):
    def cost(n):
        return seconds_on_9 * (n / 9) ** power

    for n, result in outcomes(cost).items():
        assert result in (["judged"] if n <= 12 or cost(n) < 0.1 else ["judged", "left out"])


@pytest.mark.parametrize("hangs_from", [2, 9, 13, 20, 41])
def test_a_quick_answer_that_hangs_is_failed(hangs_from):
    results = outcomes(lambda n: math.inf if n >= hangs_from else 1e-6 * n**3)
    assert {result for n, result in results.items() if n >= hangs_from} & {"timeout"}


def test_a_retry_cannot_leave_out_a_size_that_was_judged_before():
    call = Clocked(lambda n: 1e-6 * n**3)
    assert [outcome(call, n) for n in (24, 67)] == ["judged"] * 2
    call.start_again("linkage")
    call.cost = lambda n: 1 if n < 67 else math.inf
    assert [outcome(call, n) for n in (24, 67, 130)] == ["judged", "timeout", "left out"]


def test_an_answer_too_slow_for_even_the_small_inputs_goes_to_a_person():
    call = Clocked(lambda n: 1.9)
    assert {outcome(call, 5) for _ in range(100)} == {"judged", "pending"}
