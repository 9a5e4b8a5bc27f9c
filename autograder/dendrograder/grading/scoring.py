"""From a student's answers to a mark and a finding for one exercise. Every runner ends up here."""

from collections.abc import Callable, Sized
from contextlib import suppress
from dataclasses import dataclass, field, replace
from inspect import signature
from typing import Any

from hypothesis import find, settings, strategies
from hypothesis.errors import Flaky, NoSuchExample

from dendrograder.authoring.suites import Suite
from dendrograder.exercises import Exercise, Mix, Part
from dendrograder.grading.results import Mark, PartMark
from dendrolab.checking.answers import Answers, Functions
from dendrolab.checking.contract import Call
from dendrolab.checking.diagnosis import describe, diagnose
from dendrolab.checking.failures import Failure, SkipExample, Wrong
from dendrolab.checking.findings import Finding, Verdict
from dendrolab.checking.selfchecks import SelfCheck
from dendrolab.execution.deterministic_hypothesis import deterministic_hypothesis
from dendrolab.execution.stand_ins import InOwnForm

SMALL = 6  # points in a counterexample that a student can follow by hand
FOLLOW_THROUGH_POINTS = 16  # calling back is slow, so larger inputs are left out
_STAND_IN_SIZE = 1000
_SHRINK_CALLS = 300


@dataclass(frozen=True)
class Attempt:
    """How each part went: its worst failure, or None."""

    failures: list[tuple[Part, Failure | None]]
    stand_ins: Functions = field(default_factory=dict)  # for the student's own wrong functions

    @property
    def failed(self) -> list[tuple[Part, Failure]]:
        return [(part, failure) for part, failure in self.failures if failure]

    @property
    def verdicts(self) -> set[Verdict]:
        return {failure.verdict for _, failure in self.failed}

    def earned(self, part: Part) -> float:
        """The part's share of the whole exercise."""
        credit = min((f.credit for p, f in self.failed if p is part or p.gate), default=1.0)
        return credit * self.worth(part)

    def worth(self, part: Part) -> float:
        return part.weight / sum(each.weight for each, _ in self.failures)

    @property
    def share(self) -> float:
        return sum(self.earned(part) for part, _ in self.failures)


def try_example(part: Part, call: Call, drawn: Any) -> Failure | None:
    try:
        part.run(call, drawn)
    except Failure as failure:
        return failure
    except AssertionError as error:  # a plain assert; its message is the instructor's own
        return Wrong(str(error).partition("\nassert ")[0] or f"It fails on: {part.title}.")
    except SkipExample:
        pass
    return None


def try_part(suite: Suite, exercise: Exercise, part: Part, call: Call) -> Failure | None:
    worst = None
    for number, drawn in enumerate(suite.examples(exercise, part)):
        if number == 1 and isinstance(call, Answers):  # one example has shown that it runs
            call.expect(exercise.id, suite.opening_calls(exercise, part)[1:])
        failure = try_example(part, call, drawn)
        if failure and (worst is None or failure.credit < worst.credit):
            worst, failure.drawn = failure, drawn
            if not failure.credit:
                break
    return worst


def attempt(suite: Suite, exercise: Exercise, call: Call) -> Attempt:
    failures: list[tuple[Part, Failure | None]] = []
    barred = None
    for part in exercise.parts:
        failure = barred or try_part(suite, exercise, part, call)
        if failure and (part.gate or failure.verdict == "missing"):
            barred = failure
        failures.append((part, failure))
    return Attempt(failures)


def recurs(tried: Attempt, call: Call) -> bool:
    """Whether each example that failed does so again, and no less badly."""
    # A failure that barred the parts after it is listed for each of them.
    origins = {failure: part for part, failure in reversed(tried.failed)}
    for hang in [failure for failure in origins if failure.verdict == "timeout"][1:]:
        del origins[hang]  # waiting for one is enough
    for failure, part in origins.items():
        again = try_example(part, call, failure.drawn)
        if not again or again.verdict != failure.verdict or again.credit > failure.credit:
            return False
    return True


def followed_through(
    suite: Suite, exercise: Exercise, answers: Answers, is_sound: Callable[[str], bool]
) -> Attempt:
    """If the answer fails, try it with right functions for the earlier ones that are not sound."""
    tried = attempt(suite, exercise, answers)
    used = answers.uses(exercise.id) if tried.verdicts - {"missing"} else []
    faulty = [suite.exercises[name] for name in used if not is_sound(name)]
    # To learn the form of its result the wrong function must be called, so that comes second.
    for in_own_form in (False, True) if faulty else ():
        right = {each.id: _stand_in(each, in_own_form) for each in faulty}
        with answers.reopened(right) as helped:
            again = attempt(suite, exercise, _small_only(exercise, helped))
        if again.share > tried.share or (again.share == tried.share and not tried.stand_ins):
            tried = replace(again, stand_ins=right)
        if again.verdicts.isdisjoint({"error", "wrong"}):
            break
    return tried


def mark(
    check: Callable[[], SelfCheck],
    exercise: Exercise,
    points: float,
    answers: Answers,
    tried: Attempt,
) -> Mark:
    if tried.stand_ins:
        names = " and ".join(tried.stand_ins)
        note = (
            f"It calls your {names}, which did not pass. It was marked with a right "
            f"{names} instead, so that one mistake does not cost marks twice."
        )
        with answers.reopened(tried.stand_ins) as helped:
            finding = replace(_explain(check, exercise, tried, helped), notes=(note,))
    else:
        finding = _explain(check, exercise, tried, answers)
    parts = tuple(
        PartMark(
            part.title, round(points * tried.earned(part), 2), round(points * tried.worth(part), 2)
        )
        for part in exercise.parts
        if not part.gate
    )
    return Mark(finding, round(points * tried.share, 2), points, parts)


def _explain(
    check: Callable[[], SelfCheck], exercise: Exercise, tried: Attempt, answers: Answers
) -> Finding:
    """Explain with the self-check's examples if they show the fault: they are no secret."""
    if not tried.failed:
        return Finding(exercise.id, "passed", "right")
    part, failure = min(tried.failed, key=lambda pair: (not pair[1].fatal, pair[1].credit))
    finding = None if failure.fatal else diagnose(check(), answers)
    if finding and (finding.counterexample_points or 0) <= SMALL:
        return finding
    if not failure.fatal and _size(exercise, failure) > SMALL:
        failure = _shrunk(exercise, part, answers) or failure
    size = _size(exercise, failure)
    if finding and (finding.counterexample_points or 0) <= size:
        return finding
    smaller = describe(exercise.contract, failure, failure.slip, size or None)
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


def _small_only(exercise: Exercise, answers: Answers) -> Call:
    def call(name: str, *args: Any) -> Any:
        if name == exercise.id and args and (exercise.size(*args) or 0) > FOLLOW_THROUGH_POINTS:
            raise SkipExample
        return answers(name, *args)

    return call


def _stand_in(exercise: Exercise, in_own_form: bool) -> Callable[..., Any]:
    """The reference, guarded: its arguments come from a student's process."""
    count = len(signature(exercise.reference).parameters)

    def right(*args: Any, **kwargs: Any) -> Any:
        for arg in (*args, *kwargs.values()):
            size = abs(arg) if type(arg) is int else len(arg) if isinstance(arg, Sized) else 0
            if size > _STAND_IN_SIZE:
                raise ValueError(f"an argument of {exercise.id} is too large")
        result = exercise.reference(*args[:count], **kwargs)  # theirs may take more
        return InOwnForm(result) if in_own_form else result

    return right
