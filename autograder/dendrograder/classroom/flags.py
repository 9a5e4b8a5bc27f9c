"""Work that a person should look at: copies, and ids that are not the student's.

A flag is for the instructor alone, and never changes a mark.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from dendrograder.digests import digest
from dendrograder.grading.results import WHOLE_NOTEBOOK, Graded
from dendrograder.intake.submissions import Student

if TYPE_CHECKING:
    from dendrograder.classroom.store import Attempt

FlagKind = Literal["model_answer", "classmate", "shared_id", "model_id", "foreign_id"]
_Work = tuple["Attempt", Graded]
_MOST_NAMED = 3  # classmates in one note


@dataclass(frozen=True)
class Flag:
    kind: FlagKind
    assignment: str
    students: tuple[str, ...]  # their keys, sorted; several for "classmate" and "shared_id"
    text: str  # a sentence that names no student
    exercises: tuple[str, ...] = ()  # the answers that match; none means all the code

    @cached_property
    def id(self) -> str:
        """The same in every run, for as long as the same is said of the same students."""
        return digest(self.kind, self.assignment, *self.students, self.text)

    def note(self, student: str) -> str:
        """What to say in one of these students' rows."""
        others = [key for key in self.students[: _MOST_NAMED + 1] if key != student][:_MOST_NAMED]
        more = len(self.students) - 1 - len(others)
        listed = ", ".join(others) + f" and {more} more" * bool(more)
        return f"{self.text} Compare with {listed}." if others else self.text


def find_flags(attempts: Iterable["Attempt"]) -> list[Flag]:
    """Given the attempt that counts for each student and assignment. Takes linear time."""
    by_assignment: dict[str, list[_Work]] = defaultdict(list)
    for attempt in sorted(attempts, key=lambda attempt: attempt.key):
        if attempt.graded and not attempt.problem:
            by_assignment[attempt.assignment].append((attempt, attempt.graded))
    return [
        flag
        for assignment, works in sorted(by_assignment.items())
        for find in (_model_answers, _classmates, _ids)
        for flag in find(assignment, works)
    ]


def by_student(flags: Iterable[Flag]) -> dict[tuple[str, str], tuple[Flag, ...]]:
    """The flags of each (student, assignment). Any other key gives none."""
    found: dict[tuple[str, str], tuple[Flag, ...]] = defaultdict(tuple)
    for flag in flags:
        for student in flag.students:
            found[student, flag.assignment] += (flag,)
    return found


def _model_answers(assignment: str, works: Sequence[_Work]) -> Iterator[Flag]:
    for attempt, graded in works:
        if names := [name for name in graded.from_model if name in graded.signatures]:
            yield _copy("model_answer", assignment, (attempt.student.key,), names, "the model's")


def _classmates(assignment: str, works: Sequence[_Work]) -> Iterator[Flag]:
    holders = defaultdict(list)
    for attempt, graded in works:
        for name, signature in graded.signatures.items():
            if name not in graded.from_model:
                holders[name, signature].append(attempt)
    shared = defaultdict(list)
    for (name, _), attempts in holders.items():
        if _are_separate(attempts):
            shared[_keys(attempts)].append(name)
    for students, names in shared.items():
        yield _copy("classmate", assignment, students, names, "a classmate's")


def _copy(
    kind: FlagKind, assignment: str, students: tuple[str, ...], names: Sequence[str], whose: str
) -> Flag:
    listed = ", ".join(name for name in names if name != WHOLE_NOTEBOOK)
    what, exercises = listed, tuple(names)
    if WHOLE_NOTEBOOK in names:
        what, exercises = "all the code" + f", and in full {listed}" * bool(listed), ()
    text = f"The same as {whose}, but for names, comments and layout: {what}."
    return Flag(kind, assignment, students, text, exercises)


def _ids(assignment: str, works: Sequence[_Work]) -> Iterator[Flag]:
    holders: dict[str, dict[str, list[Attempt]]] = defaultdict(lambda: defaultdict(list))
    for attempt, graded in works:
        for name, value in graded.personal.items():
            if name in graded.from_model:
                text = f"{name} is {value}, which is the model answer's."
                yield Flag("model_id", assignment, (attempt.student.key,), text)
            elif value.strip():
                holders[name][value.strip()].append(attempt)

    for name, by_value in holders.items():
        strangers = []
        for value, attempts in by_value.items():
            if _are_separate(attempts):
                text = f"{name} is {value}, which a classmate uses too."
                yield Flag("shared_id", assignment, _keys(attempts), text)
            elif not any(_belongs_to(attempt.student, value) for attempt in attempts):
                strangers.append((value, attempts))
        # Many downloads do not hold the id that students were told to type.
        if 2 * len(strangers) < sum(not _are_separate(each) for each in by_value.values()):
            for value, attempts in strangers:
                text = f"{name} is {value}. Most of the class typed their own id, and this is not."
                yield Flag("foreign_id", assignment, _keys(attempts), text)


def _keys(attempts: Iterable["Attempt"]) -> tuple[str, ...]:
    return tuple(attempt.student.key for attempt in attempts)


def _are_separate(attempts: Iterable["Attempt"]) -> bool:
    """The members of a group hand in one piece of work."""
    return len({a.student.ids.get("group") or (a.root, a.origin) for a in attempts}) > 1


def _belongs_to(student: Student, value: str) -> bool:
    known = (student.key, student.name, *student.ids.values())
    return any(_spellings(value) & _spellings(text, in_parts=True) for text in known)


def _spellings(text: str, in_parts: bool = False) -> set[str]:
    """Forms that ignore case, accents, punctuation, an email's domain and the s0 of s0123456."""
    plain = unicodedata.normalize("NFKD", text.partition("@")[0]).casefold()
    words = re.findall(r"[^\W_]+", "".join(c for c in plain if not unicodedata.combining(c)))
    forms = {"".join(words), "".join(sorted(words)), *(words if in_parts else ())}
    forms.update(
        number.lstrip("0") for form in list(forms) for number in re.findall(r"\d{5,}", form)
    )
    return forms - {""}
