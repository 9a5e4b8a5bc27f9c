"""grades.csv, and CSV in which no text can be taken for a formula."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from dendrograder.classroom.outcome import Outcome, exercises_of, number

_RISKY = ("=", "+", "-", "@", "\t", "\r", "\n", "'")


class Quoted(str):
    """Text that gets an apostrophe even though it is no formula."""


def as_csv(rows: Iterable[Sequence[str]], separator: str = ",") -> bytes:
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([as_text(cell) for cell in row] for row in rows)
    return file.getvalue().encode(errors="replace")


def as_text(cell: str) -> str:
    text = cell.replace("\0", "")
    return f"'{text}" if isinstance(cell, Quoted) or text.lstrip(" ").startswith(_RISKY) else text


def from_text(cell: str) -> str:
    """Undo `as_text`."""
    return cell[1:] if cell.startswith("'") and cell[1:].lstrip(" ").startswith(_RISKY) else cell


def grades_csv(outcomes: Sequence[Outcome]) -> bytes:
    exercises = exercises_of(outcomes)

    def rows() -> Iterator[list[str]]:
        summary = ["total", "max", "pending", "late_penalty", "status", "name", "notes"]
        yield ["student", "assignment", *exercises, *summary, "comments"]
        for outcome in outcomes:
            scores = {line.exercise: line.shown for line in outcome.lines}
            yield [
                outcome.student.key,
                outcome.assignment,
                *(scores.get(exercise, "") for exercise in exercises),
                "" if outcome.total is None else number(outcome.total),
                number(outcome.maximum) if outcome.lines else "",
                number(outcome.pending) if outcome.pending else "",
                number(outcome.penalty) if outcome.penalty else "",
                outcome.status,
                outcome.student.name,
                " ".join(filter(None, _notes(outcome))),
                " | ".join(_comments(outcome)),
            ]

    return as_csv(rows())


def _notes(outcome: Outcome) -> Iterator[str | None]:
    yield from (outcome.problem, outcome.lateness.note, *outcome.to_look_at)
    yield from (flag.note(outcome.student.key) for flag in outcome.flags)
    yield from (f"{exercise} has a {dispute}." for exercise, dispute in outcome.disputes)
    for line in outcome.lines:
        if line.cannot_run and line.pending:
            yield f"{line.exercise} cannot run here: {' '.join(line.cannot_run.split())}"
        if line.overridden:
            yield f"{line.exercise} is overridden, from {number(line.mark.score or 0)}."
        if line.changed:
            yield f"{line.exercise} changed after it was marked."


def _comments(outcome: Outcome) -> Iterator[str]:
    for line in outcome.lines:
        if line.typed.comment:
            yield f"{line.exercise}: {' '.join(line.typed.comment.split())}"
