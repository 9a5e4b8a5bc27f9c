"""Feedback as plain text, for where a page or a notebook will not do."""

from html import escape

from dendrograder.classroom.outcome import Outcome, number


def is_ready(outcome: Outcome) -> bool:
    """Whether every mark is in, so that the feedback may go back."""
    is_pending = outcome.pending or any(line.pending for line in outcome.lines)
    return outcome.total is not None and not is_pending


def total_of(outcome: Outcome) -> str:
    if not is_ready(outcome):
        return "not every mark is in yet"
    return f"{number(outcome.total or 0)} / {number(outcome.maximum)}"


def as_lines(outcome: Outcome) -> list[str]:
    blocks = [f"{_opening(outcome)} {total_of(outcome)}", *outcome.remarks]
    for line in outcome.lines:
        finding = line.finding
        if line.marker_says or not outcome.problem:
            mark = f"{line.shown} / {number(line.mark.max_score)}"
            hint = finding.hint and f"Hint: {finding.hint}"
            details = (
                finding.counterexample,
                finding.message,
                hint,
                *finding.notes,
                line.marker_says,
            )
            blocks += ["", f"{line.exercise} ({mark}): {finding.headline}", *filter(None, details)]
    return "\n".join(blocks).splitlines()


def as_gradebook_cell(outcome: Outcome, old: str) -> str:
    """HTML in ASCII, which suits any encoding. What the instructor wrote there stays above it."""
    own = old.partition(_opening(outcome))[0].removesuffix("<br>")
    text = "<br>".join(escape(line, quote=False) for line in as_lines(outcome))
    return "<br>".join(filter(None, (own, text.encode("ascii", "xmlcharrefreplace").decode())))


def _opening(outcome: Outcome) -> str:
    return f"Feedback on {outcome.assignment}:"
