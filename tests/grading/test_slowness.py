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
        self.cost, self.now = cost, 0.0

    def _ask(self, request, seconds):
        cost = self.cost(len(request.args[0]))
        self.now += min(cost, seconds)
        if cost > seconds:
            raise failure("timeout", "")
        return ["value", 1, None, False]

    def _spent(self, name):
        return self.now

    reopened = uses = close = None


def outcome(cost):
    call = Clocked(cost)
    try:
        for n in (5, 14, 24, 67):
            call("linkage", np.zeros((n, 2)))
    except SkipExample:
        return "excused"
    except Failure as failed:
        return failed.verdict
    return "judged"


@pytest.mark.parametrize("power", [2, 3, 4, 5])
@pytest.mark.parametrize("seconds_on_24", [0.001, 0.01, 0.08, 0.09, 1, 10])
def test_no_slow_answer_is_failed(power, seconds_on_24):
    def cost(n):
        return seconds_on_24 * (n / 24) ** power

    assert outcome(cost) in (["judged"] if cost(67) < 2 else ["judged", "excused"])


@pytest.mark.parametrize("hangs_from", [2, 20, 41])
def test_a_quick_answer_that_hangs_is_failed(hangs_from):
    assert outcome(lambda n: math.inf if n >= hangs_from else 1e-6 * n**3) == "timeout"
