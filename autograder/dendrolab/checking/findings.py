"""What there is to say about one answer."""

from dataclasses import dataclass
from typing import Literal

Verdict = Literal[
    "passed",
    "wrong",
    "error",
    "timeout",
    "memory",
    "missing",
    "delegated",
    "manual",
    "unjudged",  # a self-check that found no error, and cannot tell right from wrong
    "pending",  # the code cannot run here, so a person must mark it
    "grader_fault",
]


@dataclass(frozen=True)
class Slip:
    """A mistake by name, with a question that leads to the cure."""

    id: str
    title: str
    hint: str


@dataclass(frozen=True)
class Finding:
    exercise: str
    verdict: Verdict
    headline: str  # one line: "average linkage weights the two halves equally"
    message: str = ""  # the first wrong step in words, or the error with its cell and line
    hint: str = ""
    mistake: str | None = None  # the id of the Slip whose title is the headline
    counterexample: str | None = None
    counterexample_points: int | None = None
    picture: str | None = None  # a PNG in base 64
    notes: tuple[str, ...] = ()
    # The student's line at which a small edit makes every example pass, if one was found.
    line: str | None = None
    line_number: int | None = None
    line_place: str = ""  # "the cell that defines slink"
    line_question: str = ""
