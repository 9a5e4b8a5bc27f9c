"""All that a results folder holds about a class, apart from typed marks."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from dendrograder.classroom import store
from dendrograder.classroom.attempts import choose
from dendrograder.classroom.course_summary import CourseSummary, summarise
from dendrograder.classroom.folder import Folder
from dendrograder.classroom.setup import Setup, course_for, load_setup
from dendrograder.classroom.store import Attempt
from dendrolab.errors import UserError


@dataclass(frozen=True)
class ClassResults:
    course: CourseSummary
    attempts: list[Attempt]
    setup: Setup = field(default_factory=Setup)

    @cached_property
    def counted(self) -> list[tuple[Attempt, tuple[str, ...]]]:
        """For each student and assignment, the attempt that counts, and alerts about the others."""
        chosen = choose(filter(self._is_for_credit, self.attempts), self.setup.paths)
        # A student who sent a file by hand may be in the download too, under another key.
        unreadable = {_person(a): a for a, _ in chosen if a.problem and a.roster.ids}
        replaced = {
            a.key: unreadable[_person(a)]
            for a, _ in chosen
            if not (a.problem or a.is_stray) and _person(a) in unreadable
        }
        downloaded = [a for a in self.attempts if a.student.ids]
        students = {a.student.key: a.student for a in downloaded}
        latest = choose((a for a in downloaded if not a.is_stray), self.setup.paths)
        on_platform = {a.key: a for a, _ in latest} | replaced

        def completed(attempt: Attempt) -> Attempt:
            """With what the platform and the gradebook know, which a file's name does not tell."""
            if not attempt.student.ids:
                attempt = replace(
                    attempt, student=students.get(attempt.student.key, attempt.student)
                )
                if known := on_platform.get(attempt.key):
                    attempt = replace(
                        attempt,
                        platform=known.platform,
                        download=known.download,
                        download_name=known.download_name,
                    )
            student = replace(attempt.student, ids=attempt.roster.ids | attempt.student.ids)
            return replace(attempt, student=student)

        settled = {attempt.key for attempt in replaced.values()}
        return [
            (completed(attempt), (*alerts, *attempt.roster.alerts))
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


def _person(attempt: Attempt) -> tuple[object, ...]:
    return attempt.assignment, *sorted(attempt.roster.ids.items())
