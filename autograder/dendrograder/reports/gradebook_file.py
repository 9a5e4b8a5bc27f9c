"""The filled-in copy of the instructor's gradebook export."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from dendrograder.classroom.folder import Folder
from dendrograder.classroom.gradebook.exports import ExportKind, read_export
from dendrograder.classroom.gradebook.filling import marks_for
from dendrograder.classroom.outcome import Outcome
from dendrograder.classroom.setup import FolderSetup
from dendrograder.reports.returning.text import as_gradebook_cell


@dataclass
class FilledGradebook:
    name: str  # within the results folder
    kind: ExportKind
    assignments: list[str]
    with_feedback: list[str] = field(default_factory=list)  # those whose feedback is in it too
    remarks: list[str] = field(default_factory=list)


def file_name(export: str | Path) -> str:
    return f"gradebook{Path(export).suffix or '.csv'}"


def write(
    folder: Folder, setup: FolderSetup, outcomes: Sequence[Outcome]
) -> FilledGradebook | None:
    if not setup.columns:
        return None
    export = read_export(folder.state / setup.export)
    book = FilledGradebook(file_name(setup.export), export.kind, list(setup.columns))
    cells = {}
    for assignment, column in setup.columns.items():
        own = [outcome for outcome in outcomes if outcome.assignment == assignment]
        filled, remarks = marks_for(export, column, own)
        for person, _, mark in filled:
            cells[person.row.number, column.index] = mark
        if at := export.feedback_column(column):
            book.with_feedback.append(assignment)
            for person, outcome, _ in filled:
                cells[person.row.number, at] = as_gradebook_cell(outcome, person.row.cells[at])
                cells[person.row.number, at + 1] = "HTML"
        done = f"filled in {len(filled)} of {len(export.people)} rows of “{column.title}”."
        book.remarks += [f"{assignment}: {remark}" for remark in (done, *remarks)]
    folder.publish(book.name, [export.table.edited(cells, export.comment_columns)])
    return book
