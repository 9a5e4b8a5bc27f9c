"""The plain data that goes into planning a notebook, and comes out of running it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple


@dataclass(frozen=True)
class AnswerNames:
    """The names that a notebook is asked to define."""

    exercises: tuple[str, ...]  # in the lesson's order
    functions: tuple[str, ...]  # the exercises that are functions; the others are values
    personal: tuple[str, ...] = ()  # variables that each student sets, such as STUDENT_ID


class CodeError(NamedTuple):
    """Why a name could not be defined, or why a call did not return."""

    verdict: Literal["error", "timeout", "memory", "missing", "pending"]
    message: str
    kind: str = ""  # the name of the exception's class, such as "SyntaxError"
