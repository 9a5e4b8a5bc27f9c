"""Who handed in what."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

from dendrolab.notebook.cells import Cell

UNIDENTIFIED = "unidentified"  # stands for the assignment when nothing tells which it is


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
class ReturnAddress:
    """Where a file lay in a platform's download, which is where its feedback goes back."""

    platform: str = ""  # "canvas", "moodle", "blackboard", "brightspace" or "gradescope"
    download: str = ""  # its path
    name: str = ""  # of the student's file or folder in it


@dataclass(frozen=True)
class Submission:
    """One file that a student handed in. `classroom.attempts` decides whether it counts."""

    student: Student
    assignment: str
    digest: str  # changes exactly when the work does
    origin: str  # the file, as a person would look for it
    root: str  # the resolved PATH argument under which it was found
    # Picklable, and reads only when called, so that memory stays flat. None if there is a problem.
    load: Callable[[], Work] | None = field(default=None, compare=False)
    problem: str | None = None  # why it cannot be graded
    submitted_at: datetime | None = None  # the platform's record; naive if it gives no zone
    late: bool | None = None  # what the platform says, perhaps with no time
    notes: tuple[str, ...] = ()  # for the student and the instructor
    alerts: tuple[str, ...] = ()  # for the instructor alone

    label: str = ""  # its path within what the student uploaded
    address: ReturnAddress = ReturnAddress()
    collected_for: tuple[str, ...] = ()  # the assignments that its download or folder is mainly for
    is_stray: bool = False  # it was handed in for another assignment than the one it holds

    # What `classroom.attempts` ranks a student's files by.
    answered: int = 0  # how many exercises
    is_blank: bool = False
    is_backup: bool = False
    is_cut_off: bool = False
    is_script: bool = False
    is_incidental: bool = False  # such as a PDF or a scratch notebook, which is no damaged work

    @property
    def key(self) -> tuple[str, str]:
        return self.student.key, self.assignment

    @property
    def identity(self) -> tuple[str, str, str]:
        """The same for two copies of one piece of work, wherever they were found."""
        return *self.key, self.digest

    @property
    def is_in_place(self) -> bool:
        """Whether it holds the assignment that its download or folder was collected for."""
        return not self.is_stray and self.assignment in (self.collected_for or [self.assignment])

    @property
    def identified(self) -> bool:
        return self.assignment != UNIDENTIFIED
