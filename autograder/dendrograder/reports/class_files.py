"""The files about the whole class, and the last words of a run."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from dendrograder.authoring.settings import nearest
from dendrograder.classroom.folder import Folder, fingerprint
from dendrograder.classroom.lateness import is_called
from dendrograder.classroom.outcome import Outcome
from dendrograder.classroom.sheet import Key
from dendrograder.classroom.sheet_writing import unused
from dendrograder.classroom.spreadsheet import grades_csv
from dendrograder.classroom.store import Attempt
from dendrograder.reports.overview import Case, concerns
from dendrograder.reports.pages import class_page, marking_page
from dendrograder.terminal import say
from dendrolab.errors import UserError

if TYPE_CHECKING:
    from dendrograder.authoring.catalog import Course

_MOST_LINES = 8  # of each kind, in the terminal


def check(folder: Folder, gradebook: Path | None) -> None:
    """Refuse now whatever would be refused after the grading."""
    folder.check_free(["grades.csv", "index.html", "marking.html"])
    if gradebook:
        from dendrograder.classroom.gradebook import read_export

        read_export(gradebook)
        folder.check_free([_filled(gradebook)])


def write(
    course: "Course",
    folder: Folder,
    outcomes: Sequence[Outcome],
    rows: Mapping[Key, int],
    notices: Sequence[str],
    gradebook: Path | None,
) -> list[str]:
    """Returns the names of the class's files that are to stay."""
    names = {outcome.assignment for outcome in outcomes}.intersection(course.exercise_ids)
    items = {item.id: item for name in names for item in course.assignment(name).items}
    files = {
        "grades.csv": [grades_csv(outcomes)],
        "index.html": class_page(outcomes, notices),
        "marking.html": marking_page(outcomes, items, rows),
    }
    for name, pieces in files.items():
        folder.publish(name, pieces)
    # A gradebook from an earlier run stays only while its marks are still right.
    books = [path.name for path in folder.path.glob("gradebook.*") if folder.owns(path.name)]
    for name in books:
        if folder.is_current(name, _tag(outcomes)) or (gradebook and name == _filled(gradebook)):
            files[name] = []
        else:
            say(f"Removing {name}, whose marks are out of date. Give --gradebook to make it again.")
    return list(files)


def fill_gradebook(
    folder: Folder, outcomes: Sequence[Outcome], export: Path, columns: Mapping[str, str] | None
) -> None:
    from dendrograder.classroom.gradebook import Total, fill

    totals = [
        Total(each.student, each.assignment, _final(each), each.maximum, bool(each.problem))
        for each in outcomes
        if each.lines
    ]
    name = _filled(export)
    try:
        filled, lines = fill(export, totals, columns)
    except UserError:
        if folder.owns(name) and not folder.is_current(name, _tag(outcomes)):
            folder.withdraw(name)
        raise
    folder.publish(name, [filled], _tag(outcomes))
    say(f"Gradebook: {folder.path / name}")
    for line in lines:
        say(f"  {line}")


def _final(outcome: Outcome) -> float | None:
    return None if outcome.pending else outcome.total


def _filled(export: Path) -> str:
    return f"gradebook{export.suffix or '.csv'}"


def _tag(outcomes: Sequence[Outcome]) -> str:
    return fingerprint([(each.stem, _final(each), each.maximum) for each in outcomes])


def notices(
    course: "Course",
    outcomes: Sequence[Outcome],
    marks: Collection[Key],
    left_out: Sequence[Attempt],
) -> list[str]:
    """Whatever was handed in, typed or set, and had no effect."""
    said = []
    students = defaultdict(list)
    for attempt in left_out:
        students[attempt.assignment].append(attempt.student.key)
    for assignment, keys in students.items():
        said.append(f"{assignment} does not count, so it was not graded for {', '.join(keys)}.")
    for key in unused(marks, outcomes):
        said.append(
            f"The typed row for {', '.join(key)} is kept, but has nothing to count towards."
        )
    for who, dates in course.settings.extensions.items():
        graded = [outcome.student for outcome in outcomes if outcome.assignment in dates]
        fits = sorted({each.student.key for each in outcomes if is_called(each.student, who)})
        if len(fits) > 1:
            said.append(f"The extension for {who} fits each of {', '.join(fits)}.")
        elif graded and not fits:
            guess = nearest(who, sorted({student.key for student in graded}))
            said.append(f"The extension for {who} fits nobody who has handed in. {guess}")
    return said


def summarise(folder: Folder, outcomes: Sequence[Outcome], notices: Sequence[str]) -> None:
    for concern in concerns(outcomes, notices):
        say(f"{concern.title}:")
        for case in concern.cases[:_MOST_LINES]:
            say(f"  {_in_brief(case)}")
        if more := concern.cases[_MOST_LINES:]:
            say(f"  and {len(more)} more")
    say(f"Class report: {folder.path / 'index.html'}")


def _in_brief(case: Case) -> str:
    keys = list(dict.fromkeys(outcome.student.key for outcome in case.who))
    who = ", ".join(keys) if len(keys) <= 4 else f"{len(keys)} students"
    return ": ".join(filter(None, (case.exercise, who, case.text[-400:])))
