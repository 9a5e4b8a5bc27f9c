"""marking.csv, into which people type marks. No run may lose one.

What was last read is also kept in a ledger, so a deleted row, or an old copy saved over the sheet,
loses nothing. Each row's `ref` says what we wrote there: whose row it is, which answer it was
about, and which cells were filled. That tells a cell that was emptied from one that is out of date.
"""

import hashlib
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from dendrograder.authoring.settings import nearest
from dendrograder.classroom.folder import Folder, fingerprint
from dendrograder.classroom.outcome import ManualMark, number
from dendrograder.classroom.spreadsheet import from_text
from dendrograder.classroom.store import decode
from dendrograder.classroom.tables import Row, read_table, to_number
from dendrolab.errors import UserError

Key = tuple[str, str, str]  # student, assignment, exercise
SHEET = "marking.csv"
LATE = "late_percent"  # a row that overrides the late penalty
_NEEDED = ("student", "assignment", "exercise", "mark", "comment")
COLUMNS = (*_NEEDED[:4], "max", "comment", "automatic", "check", "name", "ref")
_REF = re.compile(r"r([0-9a-f]{8})-([0-9a-f]*)-(m?c?x?)")  # had a mark, a comment, a check
# Ids that a spreadsheet would turn into a date, a rounded number or TRUE.
FRAGILE = re.compile(
    r"(?!\d{1,11}$)([\d.,:/ e%-]+|true|false|\d*[- ]?"
    r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[- ]?\d+)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Rules:
    """What a row may say."""

    students: Collection[str]
    points: Mapping[str, Mapping[str, float]]  # by assignment, then exercise
    written: Collection[str]


@dataclass(frozen=True)
class Sheet:
    marks: dict[Key, ManualMark] = field(default_factory=dict)
    data: bytes | None = None  # the file as it was read
    separator: str = ","
    edited: bool = False
    restored: int = 0

    def has_changed(self, folder: Folder) -> bool:
        return contents(folder.path / SHEET) != self.data


@dataclass(frozen=True)
class Ledger:
    marks: list[tuple[Key, ManualMark]]
    digest: str  # of the sheet that says the same
    separator: str


def read_sheet(folder: Folder, rules: Rules) -> Sheet:
    path = folder.path / SHEET
    data = contents(path)
    ledger = decode(contents(folder.state / "marks") or b"", Ledger) or Ledger([], "", ",")
    kept = dict(ledger.marks)
    if data is None:
        return Sheet(kept, None, ledger.separator, restored=len(kept))
    if digest_of(data) == ledger.digest:
        return Sheet(kept, data, ledger.separator)

    table = read_table(path, _NEEDED)
    known = {table.column(name) for name in COLUMNS}
    own = {i: name or f"column {i + 1}" for i, name in enumerate(table.header) if i not in known}
    rules = replace(rules, students={*rules.students, *(student for student, _, _ in kept)})
    filled: dict[Key, tuple[Row, ManualMark]] = {}
    blank: dict[Key, tuple[Row, ManualMark]] = {}
    errors = []
    for row in table.rows:
        extra = {name: from_text(row.cells[i]) for i, name in own.items() if row.cells[i]}
        said = bool(row["mark"] or row["comment"] or extra)
        try:
            key = _key(row, rules, kept, strict=said)
            typed = ManualMark(_mark(row, key, rules), from_text(row["comment"]), "", extra)
            first, same = (filled if said else blank).setdefault(key, (row, typed))
            if same != typed:
                raise UserError(f"row {first.number} marks the same answer differently.")
        except UserError as error:
            where = f"row {row.number} ({row['student']}, {row['exercise']})"
            errors.append(f"{path}, {where}: {error}")
    if errors:
        more = [f"There are {len(errors) - 20} more."] * (len(errors) > 20)
        advice = "Correct the sheet, save it as CSV UTF-8, and run again."
        raise UserError("\n".join([*errors[:20], *more, advice]))

    merged = {key: _merge(key, *entry, kept.get(key)) for key, entry in (blank | filled).items()}
    marks = {key: typed for key, typed in (kept | merged).items() if _says_something(typed)}
    restored = sum(key not in filled for key in marks)
    return Sheet(marks, data, table.separator, True, restored)


def _key(row: Row, rules: Rules, kept: Collection[Key], strict: bool) -> Key:
    student, assignment, exercise = (from_text(row[name]) for name in _NEEDED[:3])
    student = student.removeprefix("'") if FRAGILE.fullmatch(student[1:]) else student
    # A spreadsheet drops the zeros that a number begins with.
    spellings = [student]
    if digits := re.fullmatch(r"0*(\d+)(?:[.,]0+)?", student):
        spellings += ["0" * zeros + digits[1] for zeros in range(12)]
    if "?" in student:  # Excel's plain CSV has this for each letter that its code page lacks
        pattern = re.compile(re.escape(student).replace(r"\?", r"[^ -~]"))
        spellings += filter(pattern.fullmatch, rules.students)
    for spelling in spellings:
        if _ref(row, key := (spelling, assignment, exercise)):
            return key
    if not strict or (student, assignment, exercise) in kept:
        return student, assignment, exercise

    if student not in rules.students:
        student = _one_of(student, rules.students, "a student", spellings)
    assignment = _one_of(assignment, rules.points, "an assignment that was graded")
    exercises = [*rules.points[assignment], LATE]
    return student, assignment, _one_of(exercise, exercises, f"an exercise of {assignment}")


def _one_of(cell: str, choices: Collection[str], kind: str, spellings: Sequence[str] = ()) -> str:
    if cell in choices:
        return cell
    wanted = {spelling.casefold() for spelling in (cell, *spellings)}
    matches = sorted(choice for choice in choices if choice.casefold() in wanted)
    if len(matches) > 1:
        raise UserError(f'"{cell}" could be {" or ".join(matches)}.')
    if not matches:
        raise UserError(f'"{cell}" is not {kind}. {nearest(cell, sorted(choices))}')
    return matches[0]


def _mark(row: Row, key: Key, rules: Rules) -> float | None:
    if not row["mark"]:
        return None
    _, assignment, exercise = key
    mark = to_number(row["mark"])
    most = 100 if exercise == LATE else rules.points.get(assignment, {}).get(exercise)
    if mark is None:
        raise UserError(f'the mark "{row["mark"]}" is not a number.')
    if mark < 0:
        raise UserError(f"the mark {row['mark']} is below 0.")
    if most is not None and round(mark, 4) > round(most, 4):
        raise UserError(f"the mark {row['mark']} is above the maximum of {number(most)}.")
    if most is not None and exercise not in rules.written and not row["comment"]:
        raise UserError(
            "this overrides an automatic mark, so it needs a reason in the comment cell."
        )
    return round(abs(mark), 4)


def _ref(row: Row, key: Key) -> tuple[str, str] | None:
    """The basis and the flags, unless the row was added or copied by hand."""
    ref = _REF.fullmatch(row["ref"].lower())
    return (ref[2], ref[3]) if ref and ref[1] == fingerprint(key)[:8] else None


def _merge(key: Key, row: Row, typed: ManualMark, old: ManualMark | None) -> ManualMark:
    basis, had = _ref(row, key) or ("", "mc")
    flagged = "x" in had
    confirmed = flagged and "check" in row.columns and not row["check"]
    if old is None:
        return replace(typed, basis="unknown" if flagged and not confirmed else basis)
    mark = old.mark if typed.mark is None and "m" not in had else typed.mark
    comment = old.comment if not typed.comment and "c" not in had else typed.comment
    return ManualMark(
        mark, comment, basis if confirmed or mark != old.mark else old.basis, typed.extra
    )


def _says_something(typed: ManualMark) -> bool:
    return typed.mark is not None or bool(typed.comment or typed.extra)


def contents(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
