"""All that a results folder holds about a class, apart from typed marks."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from dendrograder.authoring.catalog import open_course
from dendrograder.classroom import store
from dendrograder.classroom.attempts import choose, with_ids
from dendrograder.classroom.course_summary import CourseSummary, summarise
from dendrograder.classroom.folder import Folder
from dendrograder.classroom.store import Attempt
from dendrolab.errors import UserError


@dataclass(frozen=True)
class ClassResults:
    course: CourseSummary
    attempts: list[Attempt]

    @cached_property
    def counted(self) -> list[tuple[Attempt, tuple[str, ...]]]:
        """For each student and assignment, the attempt that counts, and word of the others."""
        students = {each.student.key: each.student for each in self.attempts if each.student.ids}
        chosen = choose(filter(self._is_for_credit, self.attempts))
        return [(with_ids(attempt, students), rivals) for attempt, rivals in chosen]

    @property
    def left_out(self) -> list[Attempt]:
        """Work that was never graded, because its assignment does not count."""
        return [a for a in self.attempts if not self._is_for_credit(a) and not a.graded]

    def _is_for_credit(self, attempt: Attempt) -> bool:
        return not attempt.identified or self.course.settings.counts(attempt.assignment)


def open_results(folder: Folder, course_root: Path | None = None) -> ClassResults:
    """`course_root` matters only for a folder from version 0.1, which kept no summary."""
    attempts = store.load_attempts(folder)
    if not attempts:
        raise UserError(f"{folder.path} holds no results. Run `dendrograder grade` first.")
    course = store.load(folder, "course", CourseSummary) or summarise(
        open_course(course_root), {attempt.assignment for attempt in attempts}
    )
    return ClassResults(course, attempts)
