"""The filled-in copy of the instructor's gradebook export."""

from collections.abc import Sequence
from pathlib import Path

from dendrograder.classroom.folder import Folder
from dendrograder.classroom.gradebook.exports import read_export
from dendrograder.classroom.gradebook.filling import marks_for
from dendrograder.classroom.outcome import Outcome
from dendrograder.classroom.setup import Setup


def file_name(export: str | Path) -> str:
    return f"gradebook{Path(export).suffix or '.csv'}"


def write(folder: Folder, setup: Setup, outcomes: Sequence[Outcome]) -> tuple[list[str], list[str]]:
    """Returns the names of the files, and lines for a person to read."""
    if not setup.columns:
        return [], []
    export, name = read_export(folder.state / setup.export), file_name(setup.export)
    cells: dict[tuple[int, int], str] = {}
    lines = [f"Gradebook: {folder.path / name}"]
    for assignment, column in setup.columns.items():
        own = [outcome for outcome in outcomes if outcome.assignment == assignment]
        filled, remarks = marks_for(export, column, own)
        cells |= {(person.row.number, column.index): mark for person, _, mark in filled}
        done = f"filled in {len(filled)} of {len(export.people)} rows of “{column.title}”."
        lines += [f"  {assignment}: {remark}" for remark in (done, *remarks)]
    folder.publish(name, [export.table.edited(cells, export.columns_to_keep)])
    return [name], lines
