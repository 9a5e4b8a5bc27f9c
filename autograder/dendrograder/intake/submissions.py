"""Who handed in what."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

from dendrolab.notebook.cells import Cell


@dataclass(frozen=True)
class Student:
    key: str  # unique in the class, the same in every run, and safe as a folder name
    name: str = ""
    ids: dict[str, str] = field(default_factory=dict)  # as a platform gave them


@dataclass(frozen=True)
class Work:
    cells: tuple[Cell, ...]
    files: dict[str, bytes] = field(default_factory=dict)  # handed in beside it, by relative path


@dataclass(frozen=True)
class Submission:
    student: Student
    assignment: str | None  # None if nothing tells which
    origin: str  # the file, as a person would look for it
    root: str  # the resolved PATH argument under which it was found
    digest: str  # changes exactly when the work does
    # Picklable, and reads only when called, so that memory stays flat. None if there is a problem.
    load: Callable[[], Work] | None
    problem: str | None = None  # why there is nothing to grade
    submitted_at: datetime | None = None  # the platform's record; naive if it gives no zone
    late: bool = False  # the platform says so, perhaps with no time
    notes: tuple[str, ...] = ()  # for the student and the instructor
    alerts: tuple[str, ...] = ()  # what a person should look at, such as two candidates
