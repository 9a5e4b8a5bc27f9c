"""The work on one submission: grade it if need be, store the result, and write its reports."""

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from dendrograder import reports
from dendrograder.classroom import store
from dendrograder.classroom.folder import Folder, fingerprint
from dendrograder.classroom.outcome import Outcome
from dendrograder.classroom.report_inputs import ReportInputs
from dendrograder.classroom.store import Attempt
from dendrograder.grading.results import Graded, cause_of, fault
from dendrograder.intake.submissions import Work
from dendrograder.reports.pages import student_page
from dendrograder.reports.results_json import as_bytes, results
from dendrolab.errors import UserError

if TYPE_CHECKING:
    from dendrograder.authoring.catalog import Course


class Grades(Protocol):
    def grade(self, assignment: str, work: Work, /) -> Graded: ...


OpenGrader = Callable[["Course", bool], AbstractContextManager[Grades]]


@dataclass(frozen=True)
class Job:
    standing: ReportInputs
    load: Callable[[], Work] | None = None  # None: the stored result will do


class JobRunner(ExitStack):
    """Does jobs. It starts its grader only when one needs it."""

    def __init__(
        self, course: "Course", folder: Folder, confined: bool, open_grader: OpenGrader
    ) -> None:
        super().__init__()
        self.course, self.folder, self.confined = course, folder, confined
        self._open_grader = open_grader
        self._grader: Grades | None = None

    def do(self, job: Job) -> Attempt:
        attempt = job.standing.attempt
        if job.load is None:
            return self._report(job.standing)
        try:
            work = job.load()
        except UserError as refusal:
            return self._keep(job, replace(attempt, problem=str(refusal)), None)
        except Exception as error:
            return self.fail(job, cause_of(error))
        try:
            if self._grader is None:
                self._grader = self.enter_context(self._open_grader(self.course, self.confined))
            graded = self._grader.grade(attempt.assignment, work)
        except UserError:
            raise  # such as "nothing can confine it", which no other submission would escape
        except Exception as error:
            self._grader = None
            self.close()
            return self.fail(job, cause_of(error))
        return self._keep(job, attempt, graded)

    def fail(self, job: Job, cause: str) -> Attempt:
        attempt = job.standing.attempt
        items = self.course.assignment(attempt.assignment).items
        return self._keep(job, attempt, Graded(tuple(fault(item, cause) for item in items)))

    def _keep(self, job: Job, attempt: Attempt, whole: Graded | None) -> Attempt:
        stamp = self.course.assignment(attempt.assignment).stamp
        attempt = replace(attempt, stamp=stamp, confined=self.confined)
        attempt = store.save_attempt(self.folder, attempt, whole)
        return self._report(replace(job.standing, attempt=attempt))

    def _report(self, standing: ReportInputs) -> Attempt:
        attempt = standing.attempt
        whole = store.load_whole(self.folder, attempt)
        tag = tag_of(attempt, standing.outcome(self.course))
        outcome = standing.outcome(self.course, whole)
        page, document, *code = files_of(attempt, outcome)
        self.folder.publish(page, student_page(outcome), tag)
        self.folder.publish(document, [as_bytes(results(outcome))], tag)
        for name in code:
            self.folder.publish(name, [whole.code.encode(errors="replace")] if whole else [], tag)
        return attempt


def files_of(attempt: Attempt, outcome: Outcome) -> list[str]:
    code = [f"code/{attempt.assignment}/{attempt.student.key}.py"] * (not attempt.problem)
    return [f"{outcome.stem}.html", f"{outcome.stem}.json", *code]


def tag_of(attempt: Attempt, outcome: Outcome) -> str:
    """Changes whenever a student's files would."""
    return fingerprint(store.encode(outcome), attempt.bulk, _layout())


@cache
def _layout() -> str:
    folder = Path(reports.__file__).parent
    sources = sorted([*folder.glob("*.py"), *folder.glob("templates/*.*")])
    return fingerprint([source.read_bytes() for source in sources])
