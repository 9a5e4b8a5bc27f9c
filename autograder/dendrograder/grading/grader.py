"""Grading one submission: its code in the sandbox, the hidden tests out here."""

from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial

from dendrograder.authoring.catalog import Assignment, Course, Item
from dendrograder.authoring.lesson_data import laid_over
from dendrograder.authoring.pictures import with_named_pictures
from dendrograder.grading import scoring
from dendrograder.grading.results import Graded, Mark, cause_of, fault
from dendrograder.grading.signatures import with_signatures
from dendrograder.intake.submissions import Work
from dendrograder.intake.written_answers import written_answer
from dendrograder.sandbox.box import Sandbox
from dendrograder.sandbox.confinement import Policy
from dendrolab.checking.answers import Answers
from dendrolab.checking.findings import Finding
from dendrolab.checking.line_search import pointing
from dendrolab.checking.remote_answers import Notebook, RemoteAnswers
from dendrolab.errors import UserError
from dendrolab.execution.watchdog import Watchdog
from dendrolab.notebook.cells import read_cells
from dendrolab.notebook.parsing import MAGIC, TRANSFORMER


class Grader:
    """Grades submissions one after another, from one warm parent process."""

    def __init__(self, course: Course, confined: bool, user: str | None = None) -> None:
        self.course = course
        memory_mb = course.settings.limits.memory_mb
        self.sandbox = Sandbox(Policy(confined, memory_mb, course.secrets, user))

    def __enter__(self) -> "Grader":
        return self

    def __exit__(self, *_error: object) -> None:
        self.sandbox.close()

    def grade(self, name: str, work: Work, on_mark: Callable[[Mark], object] = id) -> Graded:
        """`on_mark` is called with each mark as soon as it is settled."""
        assignment = self.course.assignment(name)
        marks: list[Mark] = []
        with self.answers(assignment, work) as answers:
            for item in assignment.items:
                failed = [m.finding.exercise for m in marks if m.finding.verdict != "passed"]
                marks.append(
                    _written(assignment, item, work)
                    if item.written
                    else mark_exercise(assignment, item, answers, failed)
                )
                on_mark(marks[-1])
        personal = {name: value for mark in marks for name, value in mark.personal.items()}
        notes = answers.notebook.notes
        graded = Graded(tuple(marks), tuple(notes), personal, answers.notebook.own_code)
        graded = replace(graded, confinement=self.sandbox.layers)
        return with_signatures(graded, assignment, work.files)

    def faults_of_solution(self, assignment: Assignment) -> list[Finding]:
        """There are none, if the tests and this machine are sound."""
        cells = read_cells(assignment.solution.read_bytes(), assignment.solution.name)
        findings = [mark.finding for mark in self.grade(assignment.name, Work(cells)).marks]
        return [finding for finding in findings if finding.verdict not in ("passed", "manual")]

    @contextmanager
    def answers(self, assignment: Assignment, work: Work) -> Iterator[RemoteAnswers]:
        sandbox, limits = self.sandbox, self.course.settings.limits
        contracts = assignment.suite.contracts
        sandbox.preload([c.call_wrapper.__module__ for c in contracts.values() if c.call_wrapper])
        sandbox.preload(pointing.modules_needed(contracts.values()))
        if any(cell.kind == "code" and MAGIC.search(cell.source) for cell in work.cells):
            sandbox.preload([TRANSFORMER])

        with sandbox.scratch() as folder, closing(Watchdog(limits.memory_mb, folder)) as watchdog:
            released, files = assignment.lesson_cells, laid_over(work.files, assignment.data)
            cells = tuple(replace(cell, attachments=()) for cell in work.cells)
            notebook = Notebook(
                cells, released, lambda: sandbox.launch(folder, files), watchdog, sandbox.preload
            )
            with RemoteAnswers(notebook, contracts, limits.seconds) as answers:
                yield answers


def mark_exercise(
    assignment: Assignment, item: Item, answers: Answers, failed_earlier: Collection[str] = ()
) -> Mark:
    """A fault of the grader becomes a mark with no score, and the other exercises go on."""
    check = partial(assignment.self_check, item.id)
    try:
        return scoring.mark(assignment.suite, item.id, item.points, answers, check, failed_earlier)
    except UserError:
        raise
    except Exception as error:
        answers.close()
        return fault(item, cause_of(error))


def _written(assignment: Assignment, item: Item, work: Work) -> Mark:
    cells, pictures = with_named_pictures(work.cells)
    if text := written_answer(cells, with_named_pictures(assignment.lesson_cells)[0], item.id):
        finding = Finding(item.id, "manual", "awaits a marker")
        pasted = {name: url for name, url in pictures.items() if name in text}
        return Mark(finding, None, item.points, writing=text, attachments=pasted)
    return Mark(Finding(item.id, "missing", "not started"), 0.0, item.points)
