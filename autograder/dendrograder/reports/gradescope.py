"""An outcome as a student meets it on Gradescope: checks at once, and scored rows later."""

from collections import defaultdict
from dataclasses import dataclass, field
from html import escape
from typing import Any

from dendrograder.authoring.catalog import Assignment
from dendrograder.classroom.lateness import Lateness
from dendrograder.classroom.outcome import Line, Outcome
from dendrograder.grading.results import Mark, fault
from dendrograder.intake.submissions import Student
from dendrograder.reports.results_json import fitting_html, results
from dendrolab.checking.findings import Finding

_WHEN = {
    "after_due_date": "Your marks, from further tests, appear after the due date.",
    "after_published": "Your marks, from further tests, appear when grades are published.",
    "hidden": "Your marks come from further tests, which only your instructor sees.",
    "visible": "Your marks follow.",
}
# For the exercises that have no mark: a title for their rows, and what the student is told at once.
_UNMARKED = {
    "not reached": "The grader ran out of time or memory before it reached {}. The marks for the "
    "other exercises stand. Look for an answer that is slow or never ends, and submit again.",
    "grader failed": "The grader failed on {}. That is not your fault. Tell your instructor.",
    "to be marked by hand": "Your code for {} needs a library or a version of Python that the "
    "grader lacks. Change it and submit again, or ask your instructor to mark it by hand.",
}
_PLACEHOLDER = "Each 0 for those is only a placeholder."
_MAX_WRITING = 10_000


@dataclass
class Progress:
    """How far the grading of one submission has come."""

    assignment: Assignment
    lateness: Lateness
    file: str = ""
    problem: str | None = None
    notes: tuple[str, ...] = ()
    confinement: tuple[str, ...] = ()
    checks: list[Finding] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)  # of the first so many exercises


def for_gradescope(progress: Progress) -> dict[str, Any]:
    """The results as they should stand if nothing more were done."""
    outcome = _outcome(progress)
    visibility = progress.assignment.course.settings.gradescope.visibility
    # With no work to test, the rows give nothing away.
    document = results(outcome, html=True, visibility="visible" if outcome.problem else visibility)
    unmarked = defaultdict(list)
    for number, (row, line) in enumerate(zip(document["tests"], outcome.lines, strict=True)):
        reached = number < len(progress.marks)
        if line.written:
            row.update(_writing(line, reached))
        elif line.score is None:  # the format has no "not marked"
            why = "grader failed" if line.fault else "to be marked by hand"
            why = why if reached else "not reached"
            row.update(name=f"{line.exercise} ({why})", score=0.0, status="failed")
            unmarked[why].append(line.exercise)
    document["tests"][:0] = map(_check, progress.checks)
    document["score"] = round(outcome.earned - outcome.penalty, 4)
    document["extra_data"]["confinement"] = progress.confinement
    if not outcome.problem:
        passed = sum(finding.verdict == "passed" for finding in progress.checks)
        judged = sum(finding.verdict != "unjudged" for finding in progress.checks)
        read = f"Read {progress.file}. It passes {passed} of {judged} self-checks."
        words = [f"{read} {_WHEN[visibility]}"]
        for why, exercises in unmarked.items():
            words.append(f"{_UNMARKED[why].format(', '.join(exercises))} {_PLACEHOLDER}")
        words += outcome.remarks
        document["output"] = "".join(f"<p>{escape(text)}</p>" for text in words)
    return document


def _outcome(progress: Progress) -> Outcome:
    items = progress.assignment.items
    rest = items[len(progress.marks) :]
    marks = [*progress.marks, *(fault(item, "", "the grader did not reach this") for item in rest)]
    return Outcome(
        Student("student"),
        progress.assignment.name,
        tuple(Line(mark, item.written) for mark, item in zip(marks, items, strict=True)),
        lateness=progress.lateness,
        problem=progress.problem,
        notes=progress.notes,
    )


def _check(finding: Finding) -> dict[str, Any]:
    status = {"status": "passed" if finding.verdict == "passed" else "failed"}
    return {
        "name": f"Self-check: {finding.exercise}",
        **({} if finding.verdict == "unjudged" else status),
        "output": fitting_html(finding),
        "output_format": "html",
        "visibility": "visible",
    }


def _writing(line: Line, reached: bool) -> dict[str, Any]:
    """Its points belong to Gradescope's manual question, so none are counted here."""
    text = line.mark.writing[:_MAX_WRITING]
    none = "No answer was found." if reached else "The marker will read it in your notebook."
    return {
        "name": f"{line.exercise} (marked by hand)",
        "score": 0.0,
        "max_score": 0.0,
        "status": "passed" if text or not reached else "failed",
        "output": f"This answer was found:\n\n{text}" if text else none,
        "output_format": "text",
        "visibility": "visible",
    }
