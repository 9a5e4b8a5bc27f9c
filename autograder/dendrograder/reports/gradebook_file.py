"""The filled-in copy of the instructor's gradebook export."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from dendrograder.classroom.folder import Folder
from dendrograder.classroom.gradebook import Total, fill
from dendrograder.classroom.outcome import Outcome


def file_name(export: Path) -> str:
    return f"gradebook{export.suffix or '.csv'}"


def remember(folder: Folder, export: Path) -> None:
    for old in folder.state.glob("export.*"):
        old.unlink()
    folder.save(folder.state / f"export{export.suffix or '.csv'}", export.read_bytes())


def write(
    folder: Folder, outcomes: Sequence[Outcome], columns: Mapping[str, str]
) -> tuple[list[str], list[str]]:
    """Returns the names of the files, and lines for a person to read."""
    export = next(folder.state.glob("export.*"), None)
    if export is None:
        return [], []
    totals = [
        Total(o.student, o.assignment, None if o.pending else o.total, o.maximum, bool(o.problem))
        for o in outcomes
        if o.lines
    ]
    filled, lines = fill(export, totals, columns)
    name = file_name(export)
    folder.publish(name, [filled])
    return [name], [f"Gradebook: {folder.path / name}", *(f"  {line}" for line in lines)]
