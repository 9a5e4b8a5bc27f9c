"""Choosing the failure that explains a lost mark best."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from hypothesis import find, settings, strategies
from hypothesis.errors import Flaky, NoSuchExample

from dendrograder.exercises import Exercise, Mix, Part
from dendrograder.grading.runs import ExerciseRun, try_example
from dendrolab.checking import slips
from dendrolab.checking.answers import Answers
from dendrolab.checking.contract import Call
from dendrolab.checking.diagnosis import describe, diagnose
from dendrolab.checking.failures import Failure
from dendrolab.checking.findings import Finding
from dendrolab.checking.selfchecks import SelfCheck
from dendrolab.execution.deterministic_hypothesis import deterministic_hypothesis

SMALL = 6  # points in a counterexample that a student can follow by hand
_LARGE = 40
_SHRINK_CALLS = 300


def explain(
    check: Callable[[], SelfCheck], exercise: Exercise, run: ExerciseRun, answers: Answers
) -> Finding:
    """Explain with the self-check's examples if they show the fault: they are no secret."""
    if not run.failed:
        return Finding(exercise.id, "passed", "right")
    part, failure = min(run.failed, key=lambda pair: (not pair[1].fatal, pair[1].credit))
    finding = None if failure.fatal else diagnose(check(), answers)
    if finding and (finding.counterexample_points or 0) <= SMALL:
        return finding
    if not failure.fatal and _size(exercise, failure) > SMALL:
        failure = _shrunk(exercise, part, answers) or failure
    size = _size(exercise, failure)
    if finding and (finding.counterexample_points or 0) <= size:
        return finding
    # The smaller examples came first, so they were all right.
    only_large = size > _LARGE and not (failure.fatal or failure.credit)
    slip = slips.LARGE_INPUTS if only_large else failure.slip
    smaller = describe(exercise.contract, failure, slip, size or None)
    if finding and finding.mistake:
        return replace(
            smaller, headline=finding.headline, hint=finding.hint, mistake=finding.mistake
        )
    return smaller


def _size(exercise: Exercise, failure: Failure) -> int:
    return (exercise.size(*failure.inputs) or 0) if failure.inputs is not None else 0


def _shrunk(exercise: Exercise, part: Part, call: Call) -> Failure | None:
    """Let Hypothesis look for the simplest failing example. No mark depends on it."""
    if not isinstance(part.draws, Mix):
        return None
    failures: list[Failure | None] = []

    def fails(drawn: Any) -> bool:
        if len(failures) >= _SHRINK_CALLS or (failures and failures[-1] and failures[-1].fatal):
            return False
        failures.append(try_example(part, call, drawn))
        return failures[-1] is not None

    strategy = strategies.one_of([strategy for _, strategy in part.draws.shares])
    with deterministic_hypothesis(shrink=True), suppress(NoSuchExample, Flaky):
        find(strategy, fails, settings=settings(max_examples=60))
    found = [failure for failure in failures if failure and not failure.fatal]
    return min(reversed(found), key=lambda failure: _size(exercise, failure), default=None)
