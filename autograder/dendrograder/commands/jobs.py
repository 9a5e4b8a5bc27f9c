"""Grading one submission, and storing its result."""

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from dataclasses import replace
from typing import Protocol

from dendrograder.authoring.catalog import Course
from dendrograder.classroom import store
from dendrograder.classroom.folder import Folder
from dendrograder.classroom.store import Attempt
from dendrograder.grading.results import Graded, cause_of, fault
from dendrograder.intake.submissions import Work
from dendrolab.errors import UserError
from dendrolab.notebook.cells import Cell


class SupportsGrade(Protocol):
    def grade(self, assignment: str, work: Work, /) -> Graded: ...


OpenGrader = Callable[[Course, bool], AbstractContextManager[SupportsGrade]]


class JobRunner(ExitStack):
    """Grades submissions in turn. It starts a grader for the first, and again after a fault."""

    def __init__(
        self, course: Course, folder: Folder, confined: bool, open_grader: OpenGrader
    ) -> None:
        super().__init__()
        self.course, self.folder, self.confined = course, folder, confined
        self._open_grader = open_grader
        self._grader: SupportsGrade | None = None

    def grade(self, attempt: Attempt) -> Attempt:
        assert attempt.load
        try:
            work = attempt.load()
        except UserError as error:
            return self._store(replace(attempt, problem=str(error)), None)
        except Exception as error:
            return self.record_fault(attempt, cause_of(error))
        try:
            if self._grader is None:
                self._grader = self.enter_context(self._open_grader(self.course, self.confined))
            graded = self._grader.grade(attempt.assignment, work)
        except UserError:
            raise  # such as "nothing can confine it", which no other submission would escape
        except Exception as error:
            self._grader = None
            self.close()
            return self.record_fault(attempt, cause_of(error))
        return self._store(attempt, graded, work.cells)

    def record_fault(self, attempt: Attempt, cause: str) -> Attempt:
        """Stores a fault of the grader for every exercise, so that none counts as a zero."""
        items = self.course.assignment(attempt.assignment).items
        return self._store(attempt, Graded(tuple(fault(item, cause) for item in items)))

    def _store(
        self, attempt: Attempt, whole: Graded | None, cells: tuple[Cell, ...] = ()
    ) -> Attempt:
        stamp = self.course.assignment(attempt.assignment).stamp
        attempt = replace(attempt, stamp=stamp, confined=self.confined)
        return store.save_result(self.folder, attempt, whole, cells)
