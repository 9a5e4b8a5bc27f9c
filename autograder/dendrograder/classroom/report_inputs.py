"""An attempt, the settings and the typed marks, put together as an `Outcome`."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from dendrograder.classroom.course_summary import AssignmentSummary, CourseSummary
from dendrograder.classroom.lateness import lateness_of
from dendrograder.classroom.outcome import Key, Line, ManualMark, Outcome, answer_hash
from dendrograder.classroom.store import Attempt
from dendrograder.grading.results import Graded, fault, nothing_to_grade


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
        lines = tuple(
            Line(
                mark,
                written=mark.finding.exercise in written or bool(mark.writing),
                answer_hash=answer_hash(attempt.digest, mark),
            )
            for mark in graded.marks
        )
        current = attempt.problem or (
            attempt.graded and assignment and attempt.stamp == assignment.stamp
        )
        return Outcome(
            attempt.student,
            attempt.assignment,
            lines,
            title=assignment.title if assignment else "",
            origin=attempt.origin,
            policy_lateness=lateness_of(course.settings, attempt),
            problem=attempt.problem,
            notes=attempt.notes + graded.notes,
            alerts=(*attempt.alerts, *self.rivals),
            outdated="" if current else attempt.root,
            confined=attempt.confined,
            confinement=graded.confinement,
        ).with_marks(self.typed)


def standings(
    chosen: Iterable[tuple[Attempt, tuple[str, ...]]], marks: Mapping[Key, ManualMark]
) -> list[ReportInputs]:
    typed: dict[tuple[str, str], dict[str, ManualMark]] = defaultdict(dict)
    for (student, assignment, exercise), entry in marks.items():
        typed[student, assignment][exercise] = entry
    return [ReportInputs(attempt, rivals, typed[attempt.key]) for attempt, rivals in chosen]


def assignment_of(course: CourseSummary, attempt: Attempt) -> AssignmentSummary | None:
    return course.assignments.get(attempt.assignment)


def _ungraded(assignment: AssignmentSummary | None, attempt: Attempt) -> Graded:
    if assignment is None:
        return Graded(())
    if attempt.problem:
        return Graded(tuple(map(nothing_to_grade, assignment.items)))
    advice = f"Grade {attempt.root} again."
    return Graded(tuple(fault(item, advice, "not graded yet") for item in assignment.items))
