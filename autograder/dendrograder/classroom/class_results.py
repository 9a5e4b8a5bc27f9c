"""All that a results folder holds about a class, apart from typed marks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from dendrograder.classroom import store
from dendrograder.classroom.attempts import choose
from dendrograder.classroom.course_summary import CourseSummary, summarise
from dendrograder.classroom.folder import Folder
from dendrograder.classroom.setup import FolderSetup, course_for, load_setup
from dendrograder.classroom.store import Attempt
from dendrograder.intake.submissions import Student
from dendrolab.errors import UserError


@dataclass(frozen=True)
class ClassResults:
    course: CourseSummary
    attempts: list[Attempt]
    setup: FolderSetup = field(default_factory=FolderSetup)

    @cached_property
    def counted(self) -> list[tuple[Attempt, tuple[str, ...]]]:
        """For each student and assignment, the attempt that counts, and alerts about the others."""
        chosen = choose(filter(self._is_for_credit, self.attempts), self.setup.paths)
        attempts = [attempt for attempt, _ in chosen]
        replaced = _replaced(attempts)
        settled = {attempt.key for attempt in replaced.values()}
        downloaded = [each for each in self.attempts if each.student.ids]
        students = {each.student.key: each.student for each in downloaded}
        latest = choose((each for each in downloaded if not each.is_stray), self.setup.paths)
        on_platform = {each.key: each for each, _ in latest} | replaced
        return [
            (_with_ids(attempt, students, on_platform), (*alerts, *attempt.roster.alerts))
            for attempt, alerts in chosen
            if attempt.key not in settled
        ]

    @property
    def left_out(self) -> list[Attempt]:
        """Work that was never graded, because its assignment does not count."""
        others = [a for a in self.attempts if not self._is_for_credit(a)]
        graded = {attempt.key for attempt in others if attempt.graded}
        return list({a.key: a for a in others if a.key not in graded}.values())

    def _is_for_credit(self, attempt: Attempt) -> bool:
        return not attempt.identified or self.course.settings.counts(attempt.assignment)


def open_results(folder: Folder, course_root: Path | None = None) -> ClassResults:
    """`course_root` matters only for a folder from version 0.1, which kept no summary."""
    attempts = store.load_attempts(folder)
    if not attempts:
        raise UserError(f"{folder.path} holds no results. Run `dendrograder grade` first.")
    course = store.load(folder, "course", CourseSummary) or summarise(
        course_for(folder, course_root), {attempt.assignment for attempt in attempts}
    )
    return ClassResults(course, attempts, load_setup(folder))


def _replaced(attempts: Sequence[Attempt]) -> dict[tuple[str, str], Attempt]:
    """For work sent under another key, the unreadable file in the same row of the gradebook."""

    def row(attempt: Attempt) -> tuple[object, ...]:
        return attempt.assignment, *sorted(attempt.roster.ids.items())

    unreadable = {row(each): each for each in attempts if each.problem and each.roster.ids}
    readable = (each for each in attempts if not (each.problem or each.is_stray))
    return {each.key: unreadable[row(each)] for each in readable if row(each) in unreadable}


def _with_ids(
    attempt: Attempt,
    students: Mapping[str, Student],
    on_platform: Mapping[tuple[str, str], Attempt],
) -> Attempt:
    """With the gradebook's ids. A file sent by hand takes the platform's, and its address."""
    student = attempt.student
    if not student.ids:
        student, known = students.get(student.key, student), on_platform.get(attempt.key, attempt)
        attempt = replace(attempt, address=known.address)
    return replace(attempt, student=replace(student, ids=attempt.roster.ids | student.ids))
