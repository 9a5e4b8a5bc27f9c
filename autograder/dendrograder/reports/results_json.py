"""An outcome in Gradescope's results format."""

import json
from dataclasses import replace
from html import escape
from typing import Any

from dendrograder.classroom.outcome import Line, Outcome, number
from dendrolab.checking.findings import Finding
from dendrolab.checking.show import as_html, as_text

_MAX_OUTPUT = 90_000  # Gradescope is reported to cut an output near 100,000 characters


def results(outcome: Outcome, *, html: bool = False, visibility: str = "visible") -> dict[str, Any]:
    """With `html`, outputs are HTML with pictures. `visibility` applies to the scored rows."""
    remarks = outcome.remarks
    if outcome.pending:
        remarks.append(f"Pending: {number(outcome.pending)} points await a marker.")
    paragraphs = "".join(f"<p>{escape(remark)}</p>" for remark in remarks)
    return {
        **({} if outcome.total is None and outcome.lines else {"score": outcome.total or 0.0}),
        "output": paragraphs if html else "\n\n".join(remarks),
        "output_format": "html" if html else "text",
        "tests": [_test(line, html, visibility) for line in outcome.lines],
        "extra_data": {
            "assignment": outcome.assignment,
            "status": outcome.status,
            "max_score": outcome.maximum,
            "pending": outcome.pending,
            "late_penalty": outcome.penalty,
        },
    }


def as_bytes(document: dict[str, Any]) -> bytes:
    """Strict JSON: no NaN, and no half of a surrogate pair."""
    text = json.dumps(document, indent=2, ensure_ascii=False, allow_nan=False)
    return f"{text}\n".encode(errors="replace")


def _test(line: Line, html: bool, visibility: str) -> dict[str, Any]:
    finding = line.finding
    return {
        "name": line.exercise + " (pending)" * line.pending,
        # The format has no word for pending, so the name and output say it.
        "score": 0.0 if line.pending else line.score,
        "max_score": line.mark.max_score,
        "output": _html(line) if html else "\n\n".join([as_text(finding), *_details(line)]),
        "output_format": "html" if html else "text",
        "visibility": visibility,
        "extra_data": {
            "exercise": finding.exercise,
            "verdict": finding.verdict,
            "mistake": finding.mistake,
            "counterexample": finding.counterexample,
            "counterexample_points": finding.counterexample_points,
            "line": finding.line,
        },
    }


def _details(line: Line) -> list[str]:
    parts = ", ".join(
        f"{part.title} {number(part.score)}/{number(part.max_score)}" for part in line.parts
    )
    pending = "Pending: this answer awaits a marker." * line.pending
    return [text for text in (parts and f"Parts: {parts}", line.marker_says, pending) if text]


def _html(line: Line) -> str:
    return fitting_html(line.finding) + "".join(f"<p>{escape(t)}</p>" for t in _details(line))


def fitting_html(finding: Finding) -> str:
    """With its picture, if that leaves it within Gradescope's limit."""
    whole = as_html(finding)
    return whole if len(whole) <= _MAX_OUTPUT else as_html(replace(finding, picture=None))
