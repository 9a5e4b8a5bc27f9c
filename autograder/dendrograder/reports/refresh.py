"""Bring every file in a results folder up to date with its stored results and typed marks.

This grades nothing and runs no student code, so it works on any system.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from dendrograder.classroom.class_results import ClassResults, open_results
from dendrograder.classroom.flags import by_student, find_flags
from dendrograder.classroom.folder import Folder
from dendrograder.classroom.marking import Marking
from dendrograder.classroom.outcome import Outcome
from dendrograder.classroom.store import Attempt
from dendrograder.reports import class_files, gradebook_file, student_files
from dendrograder.reports.returning import zips
from dendrograder.reports.returning.steps import steps
from dendrograder.reports.returning.text import is_ready


@dataclass(frozen=True)
class Refreshed:
    outcomes: list[Outcome]  # in the order of `ClassResults.counted`
    notices: list[str]  # whatever was handed in, typed or set, and had no effect
    uploads: list[str]  # lines on the gradebook and the feedback to return


def refresh(out: Path, course_root: Path | None = None) -> Refreshed:
    """Takes the folder's lock, and so waits for any run of `grade`."""
    folder = Folder(out)
    with folder.locked():
        results = open_results(folder, course_root)
        return write_reports(folder, results, results.counted)


def write_reports(
    folder: Folder, results: ClassResults, seen: Sequence[Attempt], focus: Collection[str] = ()
) -> Refreshed:
    """The caller holds the lock. `seen` is the attempts that markers have been looking at.

    The steps for returning feedback are given for the assignments in `focus`, or else for all.
    """
    course, counted = results.course, results.counted
    marking = Marking(folder, results, seen)
    outcomes = results.outcomes(marking.marks)
    for attempt, outcome in zip(counted, outcomes, strict=True):
        student_files.write(folder, attempt, outcome)
    flags = by_student(flag for flag in find_flags(counted) if flag.id not in marking.dismissed)
    outcomes = [replace(o, flags=flags[o.student.key, o.assignment]) for o in outcomes]
    notices = marking.write_sheet(outcomes)
    notices += class_files.notices(course, outcomes, results.left_out)
    names = class_files.write(folder, outcomes, notices)
    in_place = [pair for pair in zip(counted, outcomes, strict=True) if not pair[0].is_stray]
    returned, uploads = _write_uploads(folder, results, in_place, focus)
    own = (name for attempt in counted for name in student_files.file_names(attempt).values())
    folder.withdraw_all_but({*names, *returned, *own})
    return Refreshed(outcomes, notices, uploads)


def _write_uploads(
    folder: Folder,
    results: ClassResults,
    work: Sequence[tuple[Attempt, Outcome]],
    focus: Collection[str],
) -> tuple[list[str], list[str]]:
    """The gradebook and the zips of feedback. Returns their names, and what to do with them."""
    names, lines = [], []
    if book := gradebook_file.write(folder, results.setup, [outcome for _, outcome in work]):
        names.append(book.name)
        lines += [f"Gradebook: {folder.path / book.name}", *(f"  {each}" for each in book.remarks)]
    for assignment in results.course.assignments:
        own = [pair for pair in work if pair[0].assignment == assignment]
        archives = zips.write(folder, assignment, own)
        names += [archive.name for archive in archives]
        if own and (assignment in focus or not focus):
            waiting = sum(not is_ready(outcome) for _, outcome in own)
            lines += steps(folder.path, assignment, archives, waiting, book)
    return names, lines
