"""All that a results folder holds about a class, apart from typed marks."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from dendrograder.classroom import store
from dendrograder.classroom.attempts import choose
from dendrograder.classroom.course_summary import AssignmentSummary, CourseSummary, summarise
from dendrograder.classroom.folder import Folder
from dendrograder.classroom.lateness import lateness_of
from dendrograder.classroom.outcome import Key, Line, ManualMark, Outcome, answer_hash
from dendrograder.classroom.setup import FolderSetup, course_for, load_setup
from dendrograder.classroom.store import Attempt
from dendrograder.grading.results import Graded, fault, nothing_to_grade
from dendrograder.intake.submissions import Student
from dendrolab.errors import UserError


@dataclass(frozen=True)
class ClassResults:
    course: CourseSummary
    attempts: list[Attempt]
    setup: FolderSetup = field(default_factory=FolderSetup)

    @cached_property
    def counted(self) -> list[Attempt]:
        """For each student and assignment, the attempt that counts."""
        chosen = choose(filter(self._is_for_credit, self.attempts), self.setup.paths)
        replaced = _unreadable_in_same_row(chosen)
        settled = {attempt.key for attempt in replaced.values()}
        downloaded = [each for each in self.attempts if each.student.ids]
        students = {each.student.key: each.student for each in downloaded}
        latest = choose((each for each in downloaded if not each.is_stray), self.setup.paths)
        on_platform = {each.key: each for each in latest} | replaced
        return [_with_ids(a, students, on_platform) for a in chosen if a.key not in settled]

    @property
    def left_out(self) -> list[Attempt]:
        """Work that was never graded, because its assignment does not count."""
        others = [a for a in self.attempts if not self._is_for_credit(a)]
        graded = {attempt.key for attempt in others if attempt.graded}
        return list({a.key: a for a in others if a.key not in graded}.values())

    def outcomes(self, marks: Mapping[Key, ManualMark]) -> list[Outcome]:
        """One for each counted attempt, in the same order, with the marks typed for it."""
        typed: dict[tuple[str, str], dict[str, ManualMark]] = defaultdict(dict)
        for (student, assignment, exercise), mark in marks.items():
            typed[student, assignment][exercise] = mark
        return [self.outcome(attempt).with_marks(typed[attempt.key]) for attempt in self.counted]

    def outcome(self, attempt: Attempt) -> Outcome:
        """The grader's marks and the late penalty, without pictures or typed marks."""
        assignment = self.course.assignments.get(attempt.assignment)
        graded = attempt.graded or _ungraded(assignment, attempt)
        written = {item.id for item in assignment.items if item.written} if assignment else set()
        lines = tuple(
            Line(
                mark,
                written=mark.finding.exercise in written or bool(mark.writing),
                answer_hash=answer_hash(attempt.digest, mark),
            )
            for mark in graded.marks
        )
        has_same_tests = attempt.graded and assignment and attempt.stamp == assignment.stamp
        lateness = lateness_of(self.course.settings, attempt)
        return Outcome(
            attempt.student,
            attempt.assignment,
            lines,
            title=assignment.title if assignment else "",
            origin=attempt.origin,
            lateness=lateness,
            policy_lateness=lateness,
            problem=attempt.problem,
            notes=attempt.notes + graded.notes,
            alerts=attempt.alerts + attempt.roster.alerts,
            outdated="" if attempt.problem or has_same_tests else attempt.root,
            confined=attempt.confined,
            confinement=graded.confinement,
        )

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


def _ungraded(assignment: AssignmentSummary | None, attempt: Attempt) -> Graded:
    if assignment is None:
        return Graded(())
    if attempt.problem:
        return Graded(tuple(map(nothing_to_grade, assignment.items)))
    advice = f"Grade {attempt.root} again."
    return Graded(tuple(fault(item, advice, "not graded yet") for item in assignment.items))


def _unreadable_in_same_row(attempts: Sequence[Attempt]) -> dict[tuple[str, str], Attempt]:
    """For work that was sent again under another key, the unreadable file that it replaces.

    The two are known to be one student's because they fit the same row of the gradebook.
    """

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
    """Adds the student's ids from the gradebook.

    A file that was sent by hand also takes the ids and the address of that student's download, so
    that its feedback can go back through the platform.
    """
    student = attempt.student
    if not student.ids:
        student, known = students.get(student.key, student), on_platform.get(attempt.key, attempt)
        attempt = replace(attempt, address=known.address)
    return replace(attempt, student=replace(student, ids=attempt.roster.ids | student.ids))
