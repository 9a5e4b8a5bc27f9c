"""Where each platform's export keeps its students, its assignments and their maximum."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from dendrograder.classroom.store import RosterEntry
from dendrograder.classroom.tables import CsvTable, Row, find_table, to_number
from dendrograder.intake.times import parse_time
from dendrolab.errors import UserError

ExportKind = Literal["canvas", "worksheet", "moodle", "blackboard", "brightspace"]

# Columns that identify a student, with the kind of id that each holds.
_ID_COLUMNS = {
    "sis login id": "username",
    "username": "username",
    "sis user id": "sid",
    "student id": "sid",
    "orgdefinedid": "sid",
    "org defined id": "sid",
    "id number": "sid",
    "email": "email",
    "email address": "email",
}
_NAME_COLUMNS = (
    "student",
    "full name",
    "first name",
    "firstname",
    "last name",
    "lastname",
    "surname",
)
# The header of a column of points, in Canvas, Blackboard, Brightspace and Moodle's gradebook.
_CANVAS = re.compile(r"(?P<title>.+) \(\d+\)", re.S)
_BLACKBOARD = re.compile(r"(?P<title>.+?)(?: \[[^:\[]*: (?P<points>[^\[]*)\])? ?\|\d+", re.S)
_BRIGHTSPACE = re.compile(
    r"(?P<title>.+) Points Grade(?: <.*?Max[ _]?Points: ?(?P<points>[\d.,]+).*>| <.*>)?", re.I
)
_MOODLE = re.compile(r"(?!.* total )(?:Assignment: )?(?P<title>.+) \(Real\)", re.I)
_TITLES: dict[ExportKind, re.Pattern[str]] = {
    "blackboard": _BLACKBOARD,
    "brightspace": _BRIGHTSPACE,
    "moodle": _MOODLE,
}
_FEEDBACK_COLUMNS = {"feedback to learner", "feedback format"}
_BRACKETED = re.compile(r"\(\D+\)$")
_DRAFT = "Moodle has this as a draft: the student did not submit it for grading."
_NOT_POINTS = re.compile(r"up to|text|letter|percent|complete", re.I)


@dataclass(frozen=True)
class Column:
    index: int
    title: str
    maximum: float | None


@dataclass(frozen=True)
class Person:
    row: Row
    name: str
    entry: RosterEntry
    group: str = ""
    is_locked: bool = False

    def __str__(self) -> str:
        name = self.name or next(iter(self.entry.ids.values()), "no name")
        return f"{name} (row {self.row.number})"


@dataclass(frozen=True)
class Export:
    kind: ExportKind
    table: CsvTable
    columns: list[Column]
    people: list[Person]
    decimal_mark: str

    @property
    def is_worksheet(self) -> bool:
        return self.kind == "worksheet"

    @property
    def comment_columns(self) -> Sequence[int]:
        """The columns to leave out, because uploading them would damage Moodle's comments."""
        header = self.table.header
        if not self.is_worksheet:
            return ()
        if "grade" in _lower(header):
            return [at for at, title in enumerate(header) if title.lower() == "feedback comments"]
        return range(_time_columns(header)[-1] + 1, len(header))  # in any language, they come last

    def feedback_column(self, column: Column) -> int | None:
        """Blackboard has one, and then its format, if a column is downloaded with its comments."""
        at = column.index + 3
        return at if _lower(self.table.header[at : at + 2]) == _FEEDBACK_COLUMNS else None


def read_export(path: Path) -> Export:
    table = find_table(
        path, _is_header, "the columns of a Canvas, Moodle, Blackboard or Brightspace export"
    )
    kind: ExportKind
    if _is_canvas(table.header):
        kind, (columns, people) = "canvas", _canvas(table)
    elif _is_worksheet(table.header):
        kind, (columns, people) = "worksheet", _worksheet(table, path)
    else:
        kind = next(name for name, title in _TITLES.items() if _columns(table.header, title))
        columns = _columns(table.header, _TITLES[kind])
        is_foreign = kind == "blackboard" and not _ID_COLUMNS.keys() & _lower(table.header)
        people = [_in_blackboard_order(row) if is_foreign else _person(row) for row in table.rows]
    people = [person for person in people if person.name or any(person.entry.ids.values())]
    if not people:
        raise UserError(f"{path} lists no students. Export it with their names and usernames.")
    has_comma = any(re.fullmatch(r"\d+,\d\d?", cell) for row in table.rows for cell in row.cells)
    return Export(kind, table, columns, people, "," if has_comma else ".")


def _is_header(cells: Sequence[str]) -> bool:
    is_marked = len(cells) > 1 and any(_columns(cells, title) for title in _TITLES.values())
    is_cut_up = any("\t" in cell or cell.count('"') > 2 for cell in cells)  # by a wrong separator
    return not is_cut_up and (is_marked or _is_canvas(cells) or _is_worksheet(cells))


def _is_canvas(header: Sequence[str]) -> bool:
    return "id" in _lower(header) and bool({"student", "lastname"} & _lower(header))


def _is_worksheet(header: Sequence[str]) -> bool:
    has_times = len(header) >= 7 and len(_time_columns(header)) > 1
    return {"identifier", "grade"} <= _lower(header) or (
        has_times and not _columns(header, _MOODLE)
    )


def _time_columns(header: Sequence[str]) -> list[int]:
    """In any language, "Last modified (submission)" and "Last modified (grade)" start alike."""
    starts = {i: cell.partition("(")[0] for i, cell in enumerate(header) if _BRACKETED.search(cell)}
    counts = Counter(starts.values())
    return [i for i, start in starts.items() if counts[start] > 1]


def _canvas(table: CsvTable) -> tuple[list[Column], list[Person]]:
    points = next((r for r in table.rows if "points possible" in _lower(r.cells)), None)
    columns = [
        Column(
            column.index, column.title, to_number(points.cells[column.index]) if points else None
        )
        for column in _columns(table.header, _CANVAS)
    ]
    rows = [row for row in table.rows if row is not points]
    return columns, [_person(row, canvas=row["ID"]) for row in rows]


def _worksheet(table: CsvTable, path: Path) -> tuple[list[Column], list[Person]]:
    """Moodle's grading worksheet, whose headers are in the instructor's language."""
    grade, maximum = table.column("Grade"), table.column("Maximum Grade")
    is_english = grade is not None
    if grade is None:
        # The maximum is the same in every row, and stands just after the grade.
        for index in range(3, len(table.header)):
            values = {row.cells[index] for row in table.rows}
            if len(values) == 1 and re.fullmatch(r"\d+[.,]\d+", values.pop()):
                grade, maximum = index - 1, index
    if grade is None or table.column("Scale") is not None:
        raise UserError(f"{path} has no grade in points. Set the assignment's grade type to Point.")
    people = []
    for row in table.rows:
        number = re.search(r"\d+$", row["Identifier"] or row.cells[0])
        if number:
            known = _person(row, moodle=number[0])
            name = known.name if is_english or len(row.cells[:grade]) < 4 else row.cells[1]
            is_locked = row["Grade can be changed"].lower() == "no"
            entry = _worksheet_entry(row, known.entry.ids)
            people.append(Person(row, name, entry, row["Group"], is_locked))
    points = to_number(people[0].row.cells[maximum]) if people and maximum is not None else None
    return [Column(grade, table.header[grade], points)], people


def _worksheet_entry(row: Row, ids: dict[str, str]) -> RosterEntry:
    """A status reads like "Submitted for grading - 2 days late - Graded"."""
    status = row["Status"].split(" - ")
    until = (part.partition("Extension granted until:")[2] for part in status)
    time = parse_time(row["Last modified (submission)"])
    is_late = any(part.strip().endswith(" late") for part in status)
    return RosterEntry(
        ids,
        submitted_at=time,
        late=is_late if time or is_late else None,
        extension=parse_time("".join(until)),
        alerts=(_DRAFT,) if status[0].startswith("Draft") else (),
    )


def _columns(header: Sequence[str], pattern: re.Pattern[str]) -> list[Column]:
    columns = []
    for index, cell in enumerate(header):
        match = pattern.fullmatch(cell[:500])
        points = (match and match.groupdict().get("points")) or ""
        if match and not _NOT_POINTS.search(points):
            columns.append(Column(index, match["title"], to_number(points.partition(" ")[0])))
    return columns


def _person(row: Row, **ids: str) -> Person:
    ids |= {kind: row[name].lstrip("#") for name, kind in _ID_COLUMNS.items() if row[name]}
    name = " ".join(filter(None, (row[name] for name in _NAME_COLUMNS)))
    return Person(row, name, RosterEntry(ids))


def _in_blackboard_order(row: Row) -> Person:
    """In any language, Blackboard starts with last name, first name and username."""
    ids = {"username": "".join(row.cells[2:3])}
    return Person(row, " ".join(row.cells[1::-1]), RosterEntry(ids))


def _lower(cells: Sequence[str]) -> set[str]:
    return {cell.lower() for cell in cells}
