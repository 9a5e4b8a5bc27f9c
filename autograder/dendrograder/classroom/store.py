"""Stored results: one file for each attempt, under .dendrograder/results.

A file is up to three lines of JSON: the attempt, its pictures and code, and the student's notebook.
Only that student's reports need the last two, so a whole class's first lines fit in little memory.
"""

import json
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from dendrograder.classroom.folder import Folder
from dendrograder.classroom.old_keys import OldKeys, find_old_keys
from dendrograder.digests import fingerprint
from dendrograder.grading.results import Graded
from dendrograder.intake.submissions import Submission
from dendrograder.machine import write_file
from dendrolab.errors import UserError
from dendrolab.notebook.cells import Cell

T = TypeVar("T")
VERSION = 2


@dataclass(frozen=True)
class RosterEntry:
    """What a gradebook export says of a student. Only Moodle's worksheet has more than ids."""

    ids: dict[str, str] = field(default_factory=dict)
    submitted_at: datetime | None = None
    late: bool | None = None
    extension: datetime | None = None
    alerts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Attempt(Submission):
    """A submission as the folder remembers it, with its result once it has been graded."""

    roster: RosterEntry = field(default_factory=RosterEntry)
    graded: Graded | None = None  # without pictures and code
    bulk: str = ""  # a fingerprint of the pictures and code, which `load_whole` checks
    stamp: str = ""  # of the tests that it was graded with
    confined: bool = True
    run: int = 0  # only from version 0.1: the run that first saw it

    @property
    def faulty(self) -> bool:
        marks = self.graded.marks if self.graded else ()
        return any(mark.finding.verdict == "grader_fault" for mark in marks)

    def with_result_of(self, other: "Attempt") -> "Attempt":
        """This attempt, with what is stored for `other`, which is the same work."""
        return replace(
            self,
            roster=other.roster,
            graded=other.graded,
            bulk=other.bulk,
            stamp=other.stamp,
            confined=other.confined,
        )


def encode(value: object) -> bytes:
    """One line. Unlike msgspec's encoder, this keeps file names that are not valid Unicode."""
    return json.dumps({"version": VERSION, "value": msgspec.to_builtins(value)}).encode() + b"\n"


def decode(line: bytes, kind: type[T]) -> T | None:
    """The value in a line that `encode` made, or None if the line is damaged."""
    try:
        stored = json.loads(line)
        if stored["version"] > VERSION:
            raise UserError(
                "A newer dendrograder wrote this results folder. Upgrade, to add to it."
            )
        return msgspec.convert(stored["value"], kind)
    except (ValueError, KeyError, TypeError, msgspec.ValidationError):
        return None


def load(folder: Folder, name: str, kind: type[T]) -> T | None:
    path = folder.state / name
    return decode(path.read_bytes(), kind) if path.exists() else None


def save(folder: Folder, name: str, value: object) -> None:
    write_file(folder.state / name, encode(value), durable=True)


def load_attempts(folder: Folder) -> list[Attempt]:
    paths = sorted(folder.state.glob("results/*/*.record"))
    attempts = {path: attempt for path in paths if (attempt := decode(_line(path, 0), Attempt))}
    if old := {path: attempt for path, attempt in attempts.items() if attempt.run}:
        if not (folder.state / "old_keys").exists():
            save(folder, "old_keys", find_old_keys(sorted(old.values(), key=lambda a: a.run)))
        keys = load_old_keys(folder)
        attempts |= {path: _upgraded(folder, attempt, path, keys) for path, attempt in old.items()}
    return list(attempts.values())


def load_old_keys(folder: Folder) -> OldKeys:
    """They outlast the old results, since a marker may send an old sheet back at any time."""
    return load(folder, "old_keys", OldKeys) or OldKeys()


def load_whole(folder: Folder, attempt: Attempt) -> Graded | None:
    """The result with its pictures and code, or None if they are lost."""
    if attempt.graded is None:
        return None
    bulk = decode(_line(_path(folder, attempt), 1), tuple[Any, ...])
    if bulk is None or fingerprint(bulk) != attempt.bulk:
        return None
    code, pictures, *attachments = bulk  # version 0.1 kept no attachments
    marks = tuple(
        replace(mark, finding=replace(mark.finding, picture=picture), attachments=pasted or {})
        for mark, picture, pasted in zip_longest(attempt.graded.marks, pictures, attachments)
    )
    return replace(attempt.graded, marks=marks, code=code)


def load_cells(folder: Folder, attempt: Attempt) -> tuple[Cell, ...]:
    """The student's notebook, without its saved output."""
    return decode(_line(_path(folder, attempt), 2), tuple[Cell, ...]) or ()


def save_result(
    folder: Folder, attempt: Attempt, whole: Graded | None, cells: tuple[Cell, ...]
) -> Attempt:
    graded, bulk = None, None
    if whole:
        pictures = [mark.finding.picture for mark in whole.marks]
        bulk = whole.code, pictures, *(mark.attachments for mark in whole.marks)
        marks = tuple(
            replace(mark, finding=replace(mark.finding, picture=None), attachments={})
            for mark in whole.marks
        )
        graded = replace(whole, marks=marks, code="")
    attempt = replace(attempt, load=None, graded=graded, bulk=fingerprint(bulk) if whole else "")
    line = encode(attempt)
    write_file(_path(folder, attempt), line + encode(bulk) + encode(cells))
    # Carry on with what a later run will read, in which a score of 1 has become 1.0.
    return msgspec.convert(json.loads(line)["value"], Attempt)


def save_attempt(folder: Folder, attempt: Attempt) -> None:
    """Rewrites the attempt's own line, and keeps its pictures, code and notebook."""
    path = _path(folder, attempt)
    rest = path.read_bytes().partition(b"\n")[2] if path.exists() else b""
    write_file(path, encode(replace(attempt, load=None)) + rest)


def forget(folder: Folder, attempt: Attempt) -> None:
    _path(folder, attempt).unlink(missing_ok=True)


def _upgraded(folder: Folder, attempt: Attempt, path: Path, keys: OldKeys) -> Attempt:
    student = attempt.student
    if student.key in Path(attempt.origin).parts:  # sent by hand, yet version 0.1 stored ids
        student = replace(student, ids={})
    attempt = replace(attempt, student=keys.new_student(student, attempt.assignment))
    if attempt.student.key != student.key:
        path.replace(_path(folder, attempt))
    return attempt


def _line(path: Path, index: int) -> bytes:
    with path.open("rb") as file:
        return next(islice(file, index, None), b"")


def _path(folder: Folder, attempt: Attempt) -> Path:
    name = f"{attempt.student.key[:40]}.{fingerprint(attempt.identity)}.record"
    return folder.state / "results" / attempt.assignment / name
