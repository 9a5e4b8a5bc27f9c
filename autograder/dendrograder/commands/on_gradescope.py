"""One submission on Gradescope: from /autograder/submission to results.json."""

import json
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from dateutil.parser import isoparse

from dendrograder import intake
from dendrograder.authoring.catalog import Assignment, open_course
from dendrograder.classroom.attempts import choose_own
from dendrograder.classroom.lateness import Lateness, late_penalty
from dendrograder.classroom.outcome import Line, Outcome
from dendrograder.grading.grader import Grader
from dendrograder.grading.results import Mark, nothing_to_grade
from dendrograder.intake.submissions import Student
from dendrograder.machine import drafted
from dendrograder.reports.gradescope import for_gradescope
from dendrograder.reports.results_json import as_bytes
from dendrolab.checking.findings import Finding
from dendrolab.checking.show import as_text
from dendrolab.checking.terminal import checked
from dendrolab.errors import UserError

USER = "dendrolab-student"


def run(top: Path, name: str, user: str | None = USER) -> int:
    """Write results.json under `top`, and return the exit status."""
    assignment = open_course(top / "source" / "course").assignment(name)
    outcome, findings = _graded(assignment, top / "submission", user)
    outcome = replace(outcome, lateness=_lateness(assignment, top / "submission_metadata.json"))
    document = for_gradescope(outcome, findings, assignment.course.settings.gradescope_visibility)
    with drafted(top / "results" / "results.json") as draft:
        draft.write_bytes(as_bytes(document))
    return int(outcome.status == "grader_fault")


def _graded(
    assignment: Assignment, folder: Path, user: str | None
) -> tuple[Outcome, list[Finding]]:
    course = assignment.course
    try:
        submission = choose_own(intake.find_own(folder, course.exercise_ids, assignment.name))
        if not submission.load:
            raise UserError(submission.problem)
        work = submission.load()
    except UserError as refusal:
        nothing = [nothing_to_grade(item) for item in assignment.items]
        return _outcome(assignment, nothing, problem=str(refusal)), []

    checks = assignment.recorded_checks
    assert checks, "the zip's self-checks do not match its tests"
    with Grader(course, confined=True, user=user) as grader:
        # All that the student sees at once is settled before their code meets a hidden input.
        with grader.answers(assignment, work) as answers:
            ids = [item.id for item in assignment.items if not item.written]
            findings = [checked(checks, exercise, answers) for exercise in ids]
        marks = grader.grade(assignment.name, work).marks
    notes = (*submission.notes, *answers.notebook.notes)
    return _outcome(assignment, marks, origin=Path(submission.origin).name, notes=notes), findings


def _outcome(assignment: Assignment, marks: Sequence[Mark], **details: Any) -> Outcome:
    lines = (Line(mark, item.written) for mark, item in zip(marks, assignment.items, strict=True))
    return Outcome(Student("student"), assignment.name, tuple(lines), **details)


def _lateness(assignment: Assignment, metadata: Path) -> Lateness:
    """By `created_at`, since a regrade runs later. A group has its most generous deadline."""
    penalties = []
    with suppress(OSError, ValueError, KeyError, TypeError):
        facts = json.loads(metadata.read_bytes())
        due = _due(facts)
        for user in facts["users"] or [{}]:
            ids = {key: str(user[key]) for key in ("sid", "email") if user.get(key)}
            own = _due(user)
            penalties.append(
                late_penalty(
                    assignment.course.settings,
                    assignment.name,
                    Student("", user.get("name") or "", ids),
                    isoparse(facts["created_at"]),
                    platform_due=due,
                    platform_extension=own if own != due else None,
                )
            )
    return min(penalties, key=lambda late: (late.percent, bool(late.note)), default=Lateness())


def _due(holder: dict[str, Any]) -> Any:
    date = (holder.get("assignment") or {}).get("due_date")
    return isoparse(date) if date else None


def rehearse(top: Path, name: str) -> int:
    """Grade the solution while the image is built. That also fills Matplotlib's caches."""
    import matplotlib.font_manager  # noqa: F401

    assignment = open_course(top / "source" / "course").assignment(name)
    with Grader(assignment.course, confined=True, user=USER) as grader:
        failed = grader.faults_of_solution(assignment)
    for finding in failed:
        print(f"The solution fails in this image.\n{as_text(finding)}", file=sys.stderr)
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit((rehearse if "--rehearse" in sys.argv else run)(Path("/autograder"), sys.argv[1]))
