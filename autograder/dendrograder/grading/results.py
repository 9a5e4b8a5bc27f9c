"""What grading one submission produces. Every report is a view of these records."""

import traceback
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from dendrolab.checking.findings import Finding

if TYPE_CHECKING:
    from dendrograder.authoring.catalog import Item

WHOLE_NOTEBOOK = "*"


@dataclass(frozen=True)
class PartMark:
    title: str
    score: float
    max_score: float


@dataclass(frozen=True)
class Mark:
    finding: Finding
    score: float | None  # None for writing that awaits a marker, and for a fault of the grader
    max_score: float
    parts: tuple[PartMark, ...] = ()
    writing: str = ""  # the student's text, for a written answer
    personal: dict[str, str] = field(default_factory=dict)  # such as the STUDENT_ID that was judged
    too_slow_from: int | None = None  # the size of the smallest input that was left out
    attachments: dict[str, str] = field(default_factory=dict)  # a data URL for each pasted picture


@dataclass(frozen=True)
class Graded:
    marks: tuple[Mark, ...]  # one for each exercise that counts, in notebook order
    notes: tuple[str, ...] = ()  # what was done about damage
    # Values that no two students should share, such as {"STUDENT_ID": "20260017"}.
    personal: dict[str, str] = field(default_factory=dict)
    code: str = ""  # the student's own part of the answers, for similarity checkers
    # Digests by which copies are found: one for each long answer, and one for WHOLE_NOTEBOOK.
    signatures: dict[str, str] = field(default_factory=dict)
    from_model: tuple[str, ...] = ()  # the signatures and personal values that are the model's
    confinement: tuple[str, ...] = ()  # what held the code, such as ("Landlock", "seccomp")


def nothing_to_grade(item: "Item") -> Mark:
    return Mark(Finding(item.id, "missing", "there was nothing to grade"), 0.0, item.points)


def fault(
    item: "Item", cause: str, headline: str = "the grader failed, so this has no mark yet"
) -> Mark:
    return Mark(Finding(item.id, "grader_fault", headline, cause), None, item.points)


def cause_of(error: Exception) -> str:
    """With no traceback, which would show the student a hidden test."""
    return "".join(traceback.format_exception_only(error)).strip()
