"""Stored results: one file for each attempt, under .dendrograder/results.

A file is two lines of JSON. The second holds the pictures and the code, which only that student's
reports need, so that a whole class's first lines fit in little memory.
"""

import json
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import zip_longest
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from dendrograder.classroom.folder import Folder, fingerprint
from dendrograder.classroom.outcome import UNIDENTIFIED
from dendrograder.grading.results import Graded
from dendrograder.intake.submissions import Student
from dendrolab.errors import UserError

T = TypeVar("T")
VERSION = 1


@dataclass(frozen=True)
class Attempt:
    """A submission as the folder remembers it."""

    student: Student
    assignment: str
    digest: str
    origin: str
    root: str
    run: int  # the run that first saw this work: larger is later
    submitted_at: datetime | None = None
    late: bool = False
    problem: str | None = None
    notes: tuple[str, ...] = ()
    alerts: tuple[str, ...] = ()
    file: str = ""  # where it was on disk, if it was a file of its own
    graded: Graded | None = None  # without pictures and code
    bulk: str = ""  # a fingerprint of those
    stamp: str = ""
    confined: bool = True

    @property
    def key(self) -> tuple[str, str]:
        return self.student.key, self.assignment

    @property
    def identity(self) -> tuple[str, str, str]:
        return *self.key, self.digest

    @property
    def identified(self) -> bool:
        return self.assignment != UNIDENTIFIED

    @property
    def faulty(self) -> bool:
        marks = self.graded.marks if self.graded else ()
        return any(mark.finding.verdict == "grader_fault" for mark in marks)


def encode(value: object) -> bytes:
    """One line. Unlike msgspec's encoder, this keeps file names that are not valid Unicode."""
    return json.dumps({"version": VERSION, "value": msgspec.to_builtins(value)}).encode() + b"\n"


def decode(line: bytes, kind: type[T]) -> T | None:
    """None if it is damaged: whatever is stored can be worked out again."""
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
    folder.save(folder.state / name, encode(value), durable=True)


def load_attempts(folder: Folder) -> list[Attempt]:
    attempts = []
    for path in sorted(folder.state.glob("results/*/*.record")):
        with path.open("rb") as file:
            if attempt := decode(file.readline(), Attempt):
                attempts.append(attempt)
    return attempts


def load_whole(folder: Folder, attempt: Attempt) -> Graded | None:
    """The result with its pictures and code, or None if they are lost."""
    if attempt.graded is None:
        return None
    with _path(folder, attempt).open("rb") as file:
        file.readline()
        bulk = decode(file.readline(), tuple[Any, ...])
    if bulk is None or fingerprint(bulk) != attempt.bulk:
        return None
    code, pictures, *attachments = bulk  # version 0.1 kept no attachments
    marks = tuple(
        replace(mark, finding=replace(mark.finding, picture=picture), attachments=pasted or {})
        for mark, picture, pasted in zip_longest(attempt.graded.marks, pictures, attachments)
    )
    return replace(attempt.graded, marks=marks, code=code)


def save_attempt(folder: Folder, attempt: Attempt, whole: Graded | None) -> Attempt:
    graded, bulk = None, None
    if whole:
        pictures = [mark.finding.picture for mark in whole.marks]
        bulk = whole.code, pictures, *(mark.attachments for mark in whole.marks)
        marks = tuple(
            replace(mark, finding=replace(mark.finding, picture=None), attachments={})
            for mark in whole.marks
        )
        graded = replace(whole, marks=marks, code="")
    line = encode(replace(attempt, graded=graded, bulk=fingerprint(bulk) if whole else ""))
    # Carry on with what a later run will read, in which a score of 1 has become 1.0.
    stored = msgspec.convert(json.loads(line)["value"], Attempt)
    folder.save(_path(folder, attempt), line + encode(bulk))
    return stored


def forget(folder: Folder, attempt: Attempt) -> None:
    _path(folder, attempt).unlink(missing_ok=True)


def _path(folder: Folder, attempt: Attempt) -> Path:
    name = f"{attempt.student.key[:40]}.{fingerprint(attempt.identity)}.record"
    return folder.state / "results" / attempt.assignment / name
