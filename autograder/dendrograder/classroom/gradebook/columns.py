"""Which column of an export is an assignment's. Nothing is guessed."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from dendrograder.authoring.settings import Settings
from dendrograder.classroom.gradebook.exports import Column, Export
from dendrograder.classroom.gradebook.roster import Roster, plain_id
from dendrograder.intake.names import fold, words
from dendrograder.intake.submissions import Submission
from dendrolab.errors import UserError

_OTHER_WORK = {"quiz", "test", "exam", "midterm", "final", "practice", "survey"}


def choose_columns(
    export: Export, assignments: Collection[str], settings: Settings
) -> tuple[dict[str, Column], dict[str, str]]:
    """The column of each assignment that plainly has one, and why each of the others has none."""
    options = {
        name: _columns_for(export, name, settings.gradebook.get(name)) for name in assignments
    }
    claims = Counter(found[0] for found in options.values() if len(found) == 1)
    chosen, reasons = {}, {}
    for name, found in sorted(options.items()):
        if len(found) == 1 and claims[found[0]] == 1:
            try:
                chosen[name] = _with_maximum(found[0], name, settings)
            except UserError as error:
                reasons[name] = str(error)
            continue
        if found:
            fault = "several columns fit" if found[1:] else "another assignment fits its column too"
        elif name in settings.gradebook:
            fault = f"no column is called “{settings.gradebook[name]}”"
        else:
            fault = "no column has its name"
        reasons[name] = (
            f"{name} cannot be filled in: {fault}. Under [gradebook] in course.toml, write "
            f'{name} = "TITLE". The titles are {_titles(export, found or export.columns)}.'
        )
    return chosen, reasons


def worksheet_column(
    export: Export, file_name: str, found: Sequence[Submission], settings: Settings
) -> dict[str, Column]:
    """Moodle's worksheet is for one assignment. Its file's name or its participants tell which."""
    [column], roster = export.columns, Roster(export.people)
    handed_in = {each.assignment for each in found}
    downloaded = [each for each in found if "moodle" in each.student.ids]
    listed = {
        each.assignment
        for each in downloaded
        if roster.find(each.student).people
        and not _are_for_different_assignments(file_name, each.address.download)
    }
    from_elsewhere = handed_in - {each.assignment for each in downloaded}
    named = {name for name in handed_in if _normalised(name) in _normalised(file_name)}
    set_to_it = {
        name for name in handed_in if fold(settings.gradebook.get(name, "")) == fold(column.title)
    }
    for fitting in (named & (listed | from_elsewhere), listed, set_to_it & (listed or handed_in)):
        if len(fitting) == 1:
            return {name: _with_maximum(column, name, settings) for name in fitting}
    fault = "it fits several assignments" if listed else "it does not go with the download"
    raise UserError(
        f"{file_name} is not plainly the worksheet of {' or '.join(sorted(handed_in))}: {fault}. "
        "If it is the right one, then under [gradebook] in course.toml write "
        f'{min(listed or handed_in)} = "{column.title}".'
    )


def _are_for_different_assignments(worksheet: str, download: str) -> bool:
    """Compares the assignment numbers that Moodle puts at the end of both names.

    The participants cannot tell, since groups have the same numbers in every assignment.
    """
    ours = re.fullmatch(r"Grades-.+-(\d+)( ?\(\d+\))?\.csv", worksheet)
    theirs = re.search(r"-.+-(\d+)( ?\(\d+\))?(\.zip)?$", Path(download).name)
    return bool(ours and theirs and ours[1] != theirs[1])


def _with_maximum(column: Column, assignment: str, settings: Settings) -> Column:
    if maximum := column.maximum or settings.gradebook_max.get(assignment):
        return replace(column, maximum=maximum)
    raise UserError(
        f"{assignment} cannot be filled in: the export does not say what “{column.title}” is out "
        f"of. Under [gradebook_max] in course.toml, write {assignment} = 100, or whatever it is."
    )


def _columns_for(export: Export, assignment: str, title: str | None) -> list[Column]:
    """The columns with the `title` from course.toml, or else with the assignment's name."""
    if title is not None:
        header = export.table.header
        return [c for c in export.columns if fold(title) in (fold(c.title), fold(header[c.index]))]
    wanted = _normalised(assignment)
    exact = [column for column in export.columns if _normalised(column.title) == wanted]
    within = [column for column in export.columns if wanted in _normalised(column.title)]
    # "Quiz 1: by hand" holds the name 01_by_hand, and is other work on the same topic.
    return exact or [c for c in within if _OTHER_WORK.isdisjoint(words(c.title))]


def _titles(export: Export, columns: Sequence[Column]) -> str:
    titles = Counter(column.title for column in columns)
    shown = (c.title if titles[c.title] == 1 else export.table.header[c.index] for c in columns)
    return (
        ", ".join(f"“{title}”" for title in shown) or "none: add the assignment, then export again"
    )


def _normalised(text: str) -> str:
    """The same for "02_naive" and "2: Naive"."""
    return "".join(f" {plain_id(word)}" for word in words(text)) + " "
