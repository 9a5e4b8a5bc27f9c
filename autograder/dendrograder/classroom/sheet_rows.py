"""The rows of marking.csv: whose answer each is about, and whether what it says is allowed."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from dendrograder.authoring.settings import nearest
from dendrograder.classroom.old_keys import OldKeys
from dendrograder.classroom.outcome import LATE, Key, number
from dendrograder.classroom.spreadsheet import from_text
from dendrograder.classroom.tables import Row, to_number
from dendrograder.digests import fingerprint
from dendrograder.intake.names import composed
from dendrolab.errors import UserError

SHEET = "marking.csv"
NEEDED = ("student", "assignment", "exercise", "mark", "comment")
COLUMNS = (*NEEDED[:4], "max", "comment", "automatic", "check", "name", "ref")
# Text that a spreadsheet would turn into a date, a rounded number or TRUE.
FRAGILE = re.compile(
    r"(?!\d{1,11}$)([\d.,:/ e%-]+|true|false|\d*[- ]?"
    r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[- ]?\d+)",
    re.IGNORECASE,
)
# Version 0.1 wrote only as far as the flags: m for a mark, c for a comment, x for a check.
_REF = re.compile(r"r([0-9a-f]{8})-([0-9a-f]*)-(m?c?x?)(?:-(\d+(?:\.\d+)?|)-([0-9a-f_]*))?")


@dataclass(frozen=True)
class Ref:
    """The last cell of a row, which says what the row held when we wrote it."""

    answer_hash: str = ""
    flags: str = ""
    mark: float | None = None  # as it was shown: a rubric may have changed it since
    versions: tuple[str, ...] = ()  # the journal's changes behind the row's cells
    is_old: bool = False  # version 0.1 wrote it

    def text(self, key: Key) -> str:
        mark = "" if self.mark is None else number(self.mark)
        parts = fingerprint(key)[:8], self.answer_hash, self.flags, mark, "_".join(self.versions)
        return "r" + "-".join(parts)

    @classmethod
    def of(cls, row: Row, key: Key) -> "Ref | None":
        """None if the row was added by hand, or copied from another student's."""
        found = _REF.fullmatch(row["ref"].lower())
        if not found or found[1] != fingerprint(key)[:8]:
            return None
        mark = float(found[4]) if found[4] else None
        versions = tuple(filter(None, (found[5] or "").split("_")))
        return cls(found[2], found[3], mark, versions, is_old=found[5] is None)


@dataclass(frozen=True)
class Rules:
    """What a row may say."""

    students: Collection[str]
    points: Mapping[str, Mapping[str, float]]  # by assignment, then exercise
    written: Collection[str]
    unscored: Collection[Key]  # code that has no automatic mark to override
    old_keys: OldKeys

    def identify(self, row: Row) -> tuple[Key, Ref]:
        """Which answer the row is about, and what it held when we wrote it."""
        student, assignment, exercise = (cell_text(row[name]) for name in NEEDED[:3])
        alike = self._by_loose_name.get(_loose(student), [])
        if "?" in student:  # Excel's plain CSV has this for each letter that its code page lacks
            pattern = re.compile(re.escape(student).replace(r"\?", r"[^ -~]"))
            alike = [*alike, *(k for k in self.students if pattern.fullmatch(k))]
        # Version 0.1 wrote keys with outer spaces or decomposed accents, which cells lose.
        old = unicodedata.normalize("NFD", student), f"{student} ", f" {student}"
        for spelling in (*alike, student, *old):
            if ref := Ref.of(row, (spelling, assignment, exercise)):
                student = self.old_keys.new_key(spelling, assignment) if ref.is_old else spelling
                return (student, assignment, exercise), ref

        exact = [key for key in alike if key == student]
        student = _only(student, exact or alike, self.students, "a student")
        assignment = _named(assignment, self.points, "an assignment that was graded")
        exercises = [*self.points[assignment], LATE]
        key = student, assignment, _named(exercise, exercises, f"an exercise of {assignment}")
        return key, Ref.of(row, key) or Ref()

    def check(self, key: Key, mark: float, comment: str) -> None:
        _, assignment, exercise = key
        most = 100 if exercise == LATE else self.points.get(assignment, {}).get(exercise)
        if most is not None:
            overrides = exercise not in self.written and key not in self.unscored
            check_mark(mark, most, comment, overrides)

    @cached_property
    def _by_loose_name(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for student in self.students:
            found[_loose(student)].append(student)
        return found


def cell_text(cell: str) -> str:
    """Without the apostrophe that kept a spreadsheet from changing it."""
    return cell.removeprefix("'") if FRAGILE.fullmatch(cell[1:]) else from_text(cell)


def parse_mark(text: str) -> float | None:
    if not text.strip():
        return None
    mark = to_number(text)
    if mark is None:
        raise UserError(f'the mark "{text}" is not a number.')
    if mark < 0:
        raise UserError(f"the mark {text} is below 0.")
    return round(abs(mark), 4)


def check_mark(mark: float, most: float, comment: str, overrides: bool) -> None:
    if round(mark, 4) > round(most, 4):
        raise UserError(f"the mark {number(mark)} is above the maximum of {number(most)}.")
    if overrides and not comment:
        raise UserError("this overrides an automatic mark, so it needs a reason in the comment.")


def _loose(name: str) -> str:
    """Without what typing or a spreadsheet changes, such as the zeros that a number begins with."""
    name = unicodedata.normalize("NFKC", name).casefold().strip()
    digits = re.fullmatch(r"0*(\d+)(?:[.,]0+)?", name)
    return digits[1] if digits else name


def _named(cell: str, choices: Collection[str], kind: str) -> str:
    alike = [choice for choice in choices if composed(choice).casefold() == cell.casefold()]
    return cell if cell in choices else _only(cell, alike, choices, kind)


def _only(cell: str, matches: Collection[str], choices: Collection[str], kind: str) -> str:
    if len(matches) > 1:
        listed = " or ".join(f'"{match}"' for match in sorted(matches))
        raise UserError(f'"{cell}" could be {listed}. Use the row that the sheet came with.')
    if not matches:
        raise UserError(f'"{cell}" is not {kind}. {nearest(cell, sorted(choices))}')
    return next(iter(matches))
