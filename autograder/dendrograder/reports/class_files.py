"""The files about the whole class, and the last words of a run."""

from collections import defaultdict
from collections.abc import Sequence

from dendrograder.authoring.settings import nearest
from dendrograder.classroom.course_summary import CourseSummary
from dendrograder.classroom.folder import Folder
from dendrograder.classroom.lateness import is_called
from dendrograder.classroom.outcome import Outcome, by_assignment
from dendrograder.classroom.spreadsheet import grades_csv
from dendrograder.classroom.store import Attempt
from dendrograder.reports.overview import Case, concerns, confinement
from dendrograder.reports.pages import class_page
from dendrograder.terminal import say

_MOST_LINES = 8  # of each kind, in the terminal


def check(folder: Folder) -> None:
    """Refuse now whatever would be refused after the grading."""
    folder.check_free(["grades.csv", "index.html"])


def write(folder: Folder, outcomes: Sequence[Outcome], notices: Sequence[str]) -> list[str]:
    """Returns the names of the class's files that are to stay."""
    files = {
        "grades.csv": [grades_csv(outcomes)],
        "index.html": class_page(outcomes, notices),
    }
    for assignment, group in by_assignment(outcomes).items():
        files[f"grades/{assignment}.csv"] = [grades_csv(group)]
    for name, pieces in files.items():
        folder.publish(name, pieces)
    return list(files)


def notices(
    course: CourseSummary,
    outcomes: Sequence[Outcome],
    left_out: Sequence[Attempt],
) -> list[str]:
    """Whatever was handed in or set, and had no effect."""
    said = []
    students = defaultdict(list)
    for attempt in left_out:
        students[attempt.assignment].append(attempt.student.key)
    for assignment, keys in students.items():
        said.append(f"{assignment} does not count, so it was not graded for {', '.join(keys)}.")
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
    for sentence in confinement(outcomes):
        say(sentence)
    say(f"Class report: {folder.path / 'index.html'}")


def _in_brief(case: Case) -> str:
    keys = list(dict.fromkeys(outcome.student.key for outcome in case.who))
    who = ", ".join(keys) if len(keys) <= 4 else f"{len(keys)} students"
    return ": ".join(filter(None, (case.exercise, who, case.text[-400:])))
