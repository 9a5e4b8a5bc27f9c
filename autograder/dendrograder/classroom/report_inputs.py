"""An attempt, the settings and the typed marks, put together as an `Outcome`."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from dendrograder.classroom.course_summary import AssignmentSummary, CourseSummary
from dendrograder.classroom.folder import fingerprint
from dendrograder.classroom.lateness import Lateness, late_penalty
from dendrograder.classroom.outcome import Line, ManualMark, Outcome
from dendrograder.classroom.sheet import LATE, Key
from dendrograder.classroom.store import Attempt
from dendrograder.grading.results import Graded, Mark, fault, nothing_to_grade

_UNTYPED = ManualMark()


@dataclass(frozen=True)
class ReportInputs:
    attempt: Attempt
    rivals: tuple[str, ...]  # word of the student's other attempts
    typed: dict[str, ManualMark]  # by exercise

    def outcome(self, course: CourseSummary, whole: Graded | None = None) -> Outcome:
        attempt = self.attempt
        assignment = assignment_of(course, attempt)
        graded = whole or attempt.graded or _ungraded(assignment, attempt)
        written = {item.id for item in assignment.items if item.written} if assignment else set()
        lines = []
        for mark in graded.marks:
            exercise, now = mark.finding.exercise, basis(attempt, mark)
            typed = self.typed.get(exercise, _UNTYPED)
            if typed.mark is not None and not typed.basis:
                typed = replace(typed, basis=now)
            lines.append(Line(mark, exercise in written or bool(mark.writing), typed, now))
        lateness = self._lateness(course)
        current = attempt.problem or (
            attempt.graded and assignment and attempt.stamp == assignment.stamp
        )
        return Outcome(
            attempt.student,
            attempt.assignment,
            tuple(lines),
            title=assignment.title if assignment else "",
            origin=attempt.origin,
            lateness=lateness,
            problem=attempt.problem,
            notes=attempt.notes + graded.notes,
            alerts=tuple(filter(None, (*attempt.alerts, *self.rivals, lateness.doubt))),
            outdated="" if current else attempt.root,
            confined=attempt.confined,
        )

    def _lateness(self, course: CourseSummary) -> Lateness:
        attempt, typed = self.attempt, self.typed.get(LATE, _UNTYPED)
        if typed.mark is not None:
            note = f"A marker set the late penalty to {typed.mark:g}%: {typed.comment}"
            return Lateness(typed.mark, note)
        return late_penalty(
            course.settings, attempt.assignment, attempt.student, attempt.submitted_at, attempt.late
        )


def standings(
    chosen: Iterable[tuple[Attempt, tuple[str, ...]]], marks: Mapping[Key, ManualMark]
) -> list[ReportInputs]:
    typed: dict[tuple[str, str], dict[str, ManualMark]] = defaultdict(dict)
    for (student, assignment, exercise), entry in marks.items():
        typed[student, assignment][exercise] = entry
    return [ReportInputs(attempt, rivals, typed[attempt.key]) for attempt, rivals in chosen]


def assignment_of(course: CourseSummary, attempt: Attempt) -> AssignmentSummary | None:
    return course.assignments.get(attempt.assignment)


def basis(attempt: Attempt, mark: Mark) -> str:
    """A fingerprint of what a marker sees. For code that is the whole work, and its score."""
    seen = mark.writing.split() or (attempt.digest, mark.score is not None and float(mark.score))
    return fingerprint(seen, float(mark.max_score))[:8]


def anchored(marks: Mapping[Key, ManualMark], attempts: Iterable[Attempt]) -> dict[Key, ManualMark]:
    """A row added by hand does not say which answer it is about, so take it to be about these."""
    marks = dict(marks)
    for attempt in attempts:
        for mark in attempt.graded.marks if attempt.graded else ():
            key = (*attempt.key, mark.finding.exercise)
            if key in marks and not marks[key].basis:
                marks[key] = replace(marks[key], basis=basis(attempt, mark))
    return marks


def _ungraded(assignment: AssignmentSummary | None, attempt: Attempt) -> Graded:
    if assignment is None:
        return Graded(())
    if attempt.problem:
        return Graded(tuple(map(nothing_to_grade, assignment.items)))
    advice = f"Grade {attempt.root} again."
    return Graded(tuple(fault(item, advice, "not graded yet") for item in assignment.items))
