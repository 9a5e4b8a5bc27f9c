"""An outcome as a student meets it on Gradescope: checks at once, and scored rows later."""

from collections.abc import Sequence
from html import escape
from typing import Any

from dendrograder.classroom.outcome import Line, Outcome
from dendrograder.reports.results_json import fitting_html, results
from dendrolab.checking.findings import Finding

_WHEN = {
    "after_due_date": "Your marks, from further tests, appear after the due date.",
    "after_published": "Your marks, from further tests, appear when grades are published.",
    "hidden": "Your marks come from further tests, which only your instructor sees.",
    "visible": "Your marks follow.",
}
_FAULT = (
    "The grader failed on part of this work. That is not your fault, and the score is only a "
    "placeholder. Please tell your instructor."
)
_MAX_WRITING = 10_000


def for_gradescope(outcome: Outcome, checks: Sequence[Finding], visibility: str) -> dict[str, Any]:
    # With no work to test, the rows give nothing away.
    document = results(outcome, html=True, visibility="visible" if outcome.problem else visibility)
    for row, line in zip(document["tests"], outcome.lines, strict=True):
        if line.fault:
            row.update(score=0.0, status="failed")  # the format has no "not marked"
        elif line.written:
            row.update(_writing(line))
    document["tests"][:0] = map(_check, checks)
    document["score"] = round(outcome.earned - outcome.penalty, 4)
    if not outcome.problem:
        passed = sum(finding.verdict == "passed" for finding in checks)
        judged = sum(finding.verdict != "unjudged" for finding in checks)
        read = f"Read {outcome.origin}. It passes {passed} of {judged} self-checks."
        words = _FAULT if outcome.status == "grader_fault" else f"{read} {_WHEN[visibility]}"
        document["output"] = f"<p>{escape(words)}</p>{document['output']}"
    return document


def _check(finding: Finding) -> dict[str, Any]:
    status = {"status": "passed" if finding.verdict == "passed" else "failed"}
    return {
        "name": f"Self-check: {finding.exercise}",
        **({} if finding.verdict == "unjudged" else status),
        "output": fitting_html(finding),
        "output_format": "html",
        "visibility": "visible",
    }


def _writing(line: Line) -> dict[str, Any]:
    """Its points belong to Gradescope's manual question, so none are counted here."""
    text = line.mark.writing[:_MAX_WRITING]
    return {
        "name": f"{line.exercise} (marked by hand)",
        "score": 0.0,
        "max_score": 0.0,
        "status": "passed" if text else "failed",
        "output": f"This answer was found:\n\n{text}" if text else "No answer was found.",
        "output_format": "text",
        "visibility": "visible",
    }
