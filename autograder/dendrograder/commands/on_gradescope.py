"""One submission on Gradescope: from /autograder/submission to results.json."""

import json
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from dateutil.parser import isoparse

from dendrograder import intake
from dendrograder.authoring.catalog import Assignment, open_course
from dendrograder.classroom.attempts import choose_own
from dendrograder.classroom.lateness import Lateness, late_penalty
from dendrograder.grading.grader import Grader
from dendrograder.grading.results import Mark, nothing_to_grade
from dendrograder.intake.submissions import Student
from dendrograder.machine import write_file
from dendrograder.reports.gradescope import Progress, for_gradescope
from dendrograder.reports.results_json import as_bytes
from dendrograder.sandbox.confinement import LANDLOCK, SECCOMP, STUDENT_USER
from dendrolab.checking.findings import Finding
from dendrolab.checking.remote_answers import RemoteAnswers
from dendrolab.checking.show import as_text
from dendrolab.checking.terminal import checked
from dendrolab.errors import UserError
from dendrolab.execution import MEMORY_MB

SELF_CHECK_SECONDS = 150  # after these no further self-check is begun: the marks matter more
# With the grader and every library loaded, this fits the default container's 768 MB.
DEFAULT_MEMORY_MB = 384
_WITHOUT = {
    LANDLOCK: "student code can read whatever any user can, and write to /tmp",
    SECCOMP: "student code can use the network, and so send the hidden inputs elsewhere",
}


def run(top: Path, name: str, user: str | None = STUDENT_USER) -> int:
    """Write results.json under `top`, and return the exit status.

    The file is written again after each step, so what is settled stands if this is killed.
    """
    assignment = _open(top, name)
    course = assignment.course
    progress = Progress(assignment, _lateness(assignment, top / "submission_metadata.json"))

    def save() -> None:
        write_file(top / "results" / "results.json", as_bytes(for_gradescope(progress)))

    def add_mark(mark: Mark) -> None:
        progress.marks.append(mark)
        save()

    try:
        submission = choose_own(intake.find_own(top / "submission", course.exercise_ids, name))
        if not submission.load:
            raise UserError(submission.problem)
        work = submission.load()
    except UserError as refusal:
        progress.problem = str(refusal)
        progress.marks += map(nothing_to_grade, assignment.items)
        save()
        return 0

    progress.file, progress.notes = Path(submission.origin).name, submission.notes
    with Grader(course, confined=True, user=user) as grader:
        progress.confinement = _reported_confinement(grader)
        save()
        # All that the student sees at once is settled before their code meets a hidden input.
        with grader.answers(assignment, work) as answers:
            for finding in _self_checks(assignment, answers):
                progress.checks.append(finding)
                progress.notes = (*submission.notes, *answers.notebook.notes)
                save()
        grader.grade(name, work, on_mark=add_mark)
    for mark in progress.marks:
        if mark.finding.verdict == "pending":
            print(f"To be marked by hand, as it could not run here:\n{as_text(mark.finding)}")
    return int(any(mark.finding.verdict == "grader_fault" for mark in progress.marks))


def _open(top: Path, name: str) -> Assignment:
    course = open_course(top / "source" / "course")
    limits = course.settings.limits
    if limits.memory_mb == MEMORY_MB:  # a course that sets its own also chooses the container
        settings = replace(course.settings, limits=replace(limits, memory_mb=DEFAULT_MEMORY_MB))
        course = replace(course, settings=settings)
    return course.assignment(name)


def _self_checks(assignment: Assignment, answers: RemoteAnswers) -> Iterator[Finding]:
    checks = assignment.recorded_checks
    assert checks, "the zip's self-checks do not match its tests"
    deadline = time.monotonic() + SELF_CHECK_SECONDS
    for item in assignment.items:
        if not item.written and time.monotonic() < deadline:
            yield checked(checks, item.id, answers)


def _reported_confinement(grader: Grader) -> tuple[str, ...]:
    """Only staff see what is printed."""
    layers = grader.sandbox.probe()
    print(f"Student code is confined by {', '.join(layers)}.", flush=True)
    for layer, consequence in _WITHOUT.items():
        if layer not in layers:
            print(f"Warning: this machine has no {layer}, so {consequence}.", flush=True)
    return layers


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

    assignment = _open(top, name)
    with Grader(assignment.course, confined=True, user=STUDENT_USER) as grader:
        _reported_confinement(grader)
        failed = grader.faults_of_solution(assignment)
    for finding in failed:
        print(f"The solution fails in this image.\n{as_text(finding)}", file=sys.stderr)
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit((rehearse if "--rehearse" in sys.argv else run)(Path("/autograder"), sys.argv[1]))
