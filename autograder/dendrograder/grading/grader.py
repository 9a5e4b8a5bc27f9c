"""Grading one submission: its code in the sandbox, the hidden tests out here."""

from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from typing import Any

from dendrograder.authoring.catalog import Assignment, Course, Item
from dendrograder.grading import scoring
from dendrograder.grading.results import Graded, Mark, cause_of, fault
from dendrograder.grading.signatures import with_signatures
from dendrograder.grading.written_answers import written_answer
from dendrograder.intake.submissions import Work
from dendrograder.sandbox.box import Sandbox
from dendrograder.sandbox.confinement import Policy
from dendrolab.checking.failures import Failure
from dendrolab.checking.findings import Finding
from dendrolab.checking.remote_answers import Notebook, RemoteAnswers
from dendrolab.checking.retries import best_try
from dendrolab.errors import UserError
from dendrolab.execution.watchdog import Watchdog
from dendrolab.notebook.cells import read_cells
from dendrolab.notebook.libraries import PERMITTED, unpermitted
from dendrolab.notebook.parsing import MAGIC, TRANSFORMER
from dendrolab.personal import canonical_id


class Grader:
    """Grades submissions one after another, from one warm parent process."""

    def __init__(self, course: Course, confined: bool, user: str | None = None) -> None:
        self.course = course
        secrets = (course.solutions, course.tests, course.store)
        self._sandbox = Sandbox(Policy(confined, course.settings.limits.memory_mb, secrets, user))

    def __enter__(self) -> "Grader":
        return self

    def __exit__(self, *_error: object) -> None:
        self._sandbox.close()

    def grade(self, name: str, work: Work) -> Graded:
        assignment = self.course.assignment(name)
        with self.answers(assignment, work) as answers:
            sitting = SubmissionGrader(assignment, answers)
            marks = tuple(
                _written(assignment, item, work) if item.written else sitting.mark(item)
                for item in assignment.items
            )
            personal = _personal(assignment, answers)
        notes = answers.notebook.notes
        if any("ModuleNotFoundError" in mark.finding.message for mark in marks):
            own = [part.removesuffix(".py") for file in work.files for part in file.split("/")]
            notes += filter(None, [unpermitted((cell.source for cell in work.cells), own)])
        graded = Graded(marks, tuple(notes), personal, answers.notebook.own_code)
        return with_signatures(graded, assignment, work.files)

    def faults_of_solution(self, assignment: Assignment) -> list[Finding]:
        """There are none, if the tests and this machine are sound."""
        cells = read_cells(assignment.solution.read_bytes(), assignment.solution.name)
        findings = [mark.finding for mark in self.grade(assignment.name, Work(cells)).marks]
        return [finding for finding in findings if finding.verdict not in ("passed", "manual")]

    @contextmanager
    def answers(self, assignment: Assignment, work: Work) -> Iterator[RemoteAnswers]:
        sandbox, limits = self._sandbox, self.course.settings.limits
        contracts = assignment.suite.contracts
        sandbox.preload([c.call_wrapper.__module__ for c in contracts.values() if c.call_wrapper])
        if any(cell.kind == "code" and MAGIC.search(cell.source) for cell in work.cells):
            sandbox.preload([TRANSFORMER])

        def preload(libraries: Collection[str]) -> bool:
            return sandbox.preload([module for name in libraries for module in PERMITTED[name]])

        with sandbox.scratch() as folder, closing(Watchdog(limits.memory_mb, folder)) as watchdog:
            released = assignment.released_cells
            notebook = Notebook(
                work.cells, released, lambda: sandbox.launch(folder, work.files), watchdog, preload
            )
            with RemoteAnswers(notebook, contracts, limits.seconds) as answers:
                yield answers


class SubmissionGrader:
    """One submission's exercises share a process for as long as they pass."""

    def __init__(self, assignment: Assignment, answers: RemoteAnswers) -> None:
        self._assignment, self._answers = assignment, answers
        self._sound: dict[str, bool] = {}

    def mark(self, item: Item) -> Mark:
        suite = self._assignment.suite
        exercise, check = suite.exercises[item.id], partial(self._assignment.self_check, item.id)
        tries: list[scoring.Attempt] = []

        def attempt(answers: RemoteAnswers) -> scoring.Attempt:
            # Most second tries change nothing, which the examples that failed are enough to show.
            if tries and all(map(self._is_sound, answers.uses(item.id))):
                if scoring.recurs(tries[0], answers):
                    return tries[0]
                answers.close()
            tries.append(scoring.followed_through(suite, exercise, answers, self._is_sound))
            return tries[-1]

        try:
            with best_try(self._answers, item.id, attempt) as (answers, tried):
                self._sound[item.id] = not tried.failed
                return scoring.mark(check, exercise, item.points, answers, tried)
        except UserError:
            raise
        except Exception as error:
            self._answers.close()
            return fault(item, cause_of(error))

    def _is_sound(self, name: str) -> bool:
        if name not in self._sound:  # an exercise that does not count
            with self._answers.reopened() as answers:
                suite = self._assignment.suite
                self._sound[name] = not scoring.attempt(
                    suite, suite.exercises[name], answers
                ).failed
        return self._sound[name]


def _written(assignment: Assignment, item: Item, work: Work) -> Mark:
    if text := written_answer(work.cells, assignment.released_cells, item.id):
        return Mark(Finding(item.id, "manual", "awaits a marker"), None, item.points, writing=text)
    return Mark(Finding(item.id, "missing", "not started"), 0.0, item.points)


def _personal(assignment: Assignment, answers: RemoteAnswers) -> dict[str, Any]:
    values = {}
    for name in assignment.suite.personal:
        with suppress(Failure, UserError):  # the exercise's own feedback explains
            values[name] = canonical_id(answers(name))[:200]
    return values
