"""What a gradebook is filled in from."""

from dataclasses import dataclass

from dendrograder.intake.submissions import Student


@dataclass(frozen=True)
class Total:
    student: Student
    assignment: str
    score: float | None  # None while a mark is pending
    max_score: float
    unreadable: bool = False  # there was nothing to grade
