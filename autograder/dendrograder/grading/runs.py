"""One run of an exercise's hidden tests on an answer, and the share of the marks that it earns."""

from dataclasses import dataclass
from typing import Any

from dendrograder.authoring.suites import Suite
from dendrograder.exercises import Exercise, Part
from dendrolab.checking.answers import Answers
from dendrolab.checking.contract import Call
from dendrolab.checking.failures import Failure, SkipExample
from dendrolab.checking.findings import Verdict


@dataclass(frozen=True)
class ExerciseRun:
    """How each part went: its worst failure, or None."""

    failures: list[tuple[Part, Failure | None]]
    left_out: tuple[int, ...] = ()  # the sizes of the inputs that the answer was too slow for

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

    def recurs(self, answers: Answers) -> bool:
        """Whether each example that failed does so again, and no less badly."""
        # A failure that barred the parts after it is listed for each of them.
        origins = {failure: part for part, failure in reversed(self.failed)}
        for hang in [failure for failure in origins if failure.verdict == "timeout"][1:]:
            del origins[hang]  # waiting for one is enough
        for failure, part in origins.items():
            again = try_example(part, answers, failure.drawn)
            if not again or again.verdict != failure.verdict or again.credit > failure.credit:
                return False
        return True


def try_example(part: Part, call: Call, drawn: Any) -> Failure | None:
    try:
        part.run(call, drawn)
    except Failure as failure:
        return failure
    except SkipExample:
        pass
    return None


def try_part(suite: Suite, exercise: Exercise, part: Part, call: Call) -> Failure | None:
    worst = None
    for number, drawn in enumerate(suite.examples(exercise, part)):
        if number == 1 and isinstance(call, Answers):  # one example has shown that it runs
            call.expect(exercise.id, suite.later_calls(exercise, part))
        failure = try_example(part, call, drawn)
        if failure and (worst is None or failure.credit < worst.credit):
            worst, failure.drawn = failure, drawn
            if not failure.credit:
                break
    return worst


def run_tests(suite: Suite, exercise: Exercise, call: Call) -> ExerciseRun:
    failures: list[tuple[Part, Failure | None]] = []
    barred = None
    for part in exercise.parts:
        failure = barred or try_part(suite, exercise, part, call)
        if failure and (part.gate or failure.verdict in ("missing", "pending")):
            barred = failure
        failures.append((part, failure))
    left_out = call.sizes_left_out(exercise.id) if isinstance(call, Answers) else ()
    return ExerciseRun(failures, left_out)
