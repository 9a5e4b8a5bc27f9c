"""Proving the tests: right answers pass, blanks score 0, and mistakes are caught and named."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from hypothesis import given, settings, strategies

from dendrograder.authoring.catalog import Assignment
from dendrograder.authoring.suites import Suite
from dendrograder.exercises import Exercise, Mix, Part
from dendrograder.grading import scoring
from dendrograder.grading.feedback import SMALL
from dendrograder.grading.grader import Grader
from dendrograder.grading.results import Mark
from dendrograder.intake.submissions import Work
from dendrolab.checking.contract import Call, unjudged
from dendrolab.checking.diagnosis import try_examples
from dendrolab.checking.failures import SkipExample
from dendrolab.checking.selfchecks import SelfCheck
from dendrolab.checking.show import as_text
from dendrolab.execution.deterministic_hypothesis import deterministic_hypothesis

SELF_CHECK_SHARE = 0.9
_FRESH_EXAMPLES = 30


@dataclass
class AuditResult:
    exercise: str
    variants: int
    mistakes: int
    passed: int = 0
    blank_is_zero: bool = False
    caught: int = 0
    named: int = 0
    small: int = 0
    self_caught: int = 0
    problems: list[str] = field(default_factory=list)


def audit_exercise(suite: Suite, exercise: Exercise, check: SelfCheck) -> AuditResult:
    rights = [exercise.reference, *exercise.variants]
    row = AuditResult(exercise.id, len(rights), len(exercise.mistakes))

    def marked(answer: Any) -> Mark:
        with suite.answers(exercise, answer) as answers:
            return scoring.mark(suite, exercise.id, 1, answers, lambda: check)

    for answer in rights:
        finding = marked(answer).finding
        if finding.verdict == "passed":
            row.passed += 1
        else:
            row.problems.append(f"right answer {_name(answer)} fails: {finding.message}")
    row.blank_is_zero = marked(...).score == 0
    if not row.blank_is_zero:
        row.problems.append("a blank answer earns marks")

    visible = suite.for_students(exercise, check)
    for mistake in exercise.mistakes:
        mark, who = marked(mistake.answer), f"mistake {mistake.slip.id} ({_name(mistake.answer)})"
        if mark.score == mark.max_score:
            row.problems.append(f"{who} gets full marks")
            continue
        row.caught += 1
        row.small += (mark.finding.counterexample_points or 0) <= SMALL
        if mark.finding.mistake == mistake.slip.id:
            row.named += 1
        else:
            row.problems.append(f"{who} is named {mark.finding.mistake}")
        with suite.answers(exercise, mistake.answer) as answers:
            trials = try_examples(visible, answers)
            row.self_caught += any(t.failure for t in trials) or bool(visible.failed_test(answers))
    tells = visible.contract.judge is not unjudged and not visible.contract.sealed
    if tells and row.self_caught < SELF_CHECK_SHARE * row.caught:
        row.problems.append(f"the self-check catches only {row.self_caught} of {row.caught}")
    row.problems += _on_fresh_inputs(suite, exercise, rights)
    return row


def audit_notebooks(assignments: Sequence[Assignment]) -> list[str]:
    """Grade each solution and each released notebook as a submission. They are the course's own."""
    problems = []
    with Grader(assignments[0].course, confined=False) as grader:
        for assignment in assignments:
            for finding in grader.faults_of_solution(assignment):
                problems.append(f"The solution notebook fails: {as_text(finding)}")
            for mark in grader.grade(assignment.name, Work(assignment.released_cells)).marks:
                if mark.score != 0:
                    problems.append(f"{mark.finding.exercise}: the released notebook earns marks")
    return problems


def run_live(part: Part, call: Call, examples: int = _FRESH_EXAMPLES) -> None:
    """Run a test under Hypothesis itself, which draws new inputs and shrinks a failure."""
    if isinstance(part.draws, Mix):

        @settings(max_examples=examples, deadline=None, database=None, report_multiple_bugs=False)
        @given(strategies.one_of([strategy for _, strategy in part.draws.shares]))
        def test(drawn: Any) -> None:
            with suppress(SkipExample):
                part.run(call, drawn)

        test()


def _on_fresh_inputs(suite: Suite, exercise: Exercise, rights: list[Any]) -> Iterator[str]:
    """A test that fails a right answer on some input would do so under another seed."""
    for number, part in enumerate(exercise.parts):
        answer = rights[-1 - number % len(rights)]
        try:
            with (
                suite.answers(exercise, answer) as answers,
                deterministic_hypothesis(suite.seed + 1),
            ):
                run_live(part, answers)
        except AssertionError as error:
            yield f"right answer {_name(answer)} fails {part.title} on a fresh input: {error}"


def _name(answer: Any) -> str:
    return getattr(answer, "__name__", None) or repr(answer)[:60]
