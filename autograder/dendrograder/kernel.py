"""The hidden tests inside a notebook's own kernel, which is where stock nbgrader runs them."""

import os
import sys
import traceback
from functools import cache, partial
from pathlib import Path

from dendrograder.authoring.catalog import Assignment, declared_items, open_course
from dendrograder.authoring.settings import nearest
from dendrograder.grading import scoring
from dendrograder.grading.results import Mark
from dendrolab.checking import in_notebook as notebook
from dendrolab.errors import UserError
from dendrolab.quiet import unless_quiet

_HOME = Path.cwd()
_course = cache(open_course)
_failed: set[str] = set()  # the exercises whose latest check lost marks


@unless_quiet
def check(exercise: str) -> float | None:
    """Mark an answer, show the finding, and return the score for nbgrader to read."""
    exercise = getattr(exercise, "__name__", exercise)
    if notebook.is_unmarked(exercise) and not _is_autograded(exercise):
        return notebook.check(exercise)
    try:
        assignment = _assignment_of(exercise)
        points = _points(assignment, exercise)
        mark = _marked(assignment, exercise, points)
    except KeyboardInterrupt:  # nbgrader's time limit; a traceback would quote the hidden test
        raise notebook.CheckFailed(f"{exercise}: stopped before the tests had finished") from None
    except Exception:
        if not _autograding():
            raise
        # An error would become the student's zero. A score above the cell's points makes
        # nbgrader fail this submission aloud.
        print(f"The grader failed on {exercise}:", traceback.format_exc(), file=sys.__stderr__)
        return float("inf")
    notebook.show(mark.finding)
    return float(min(mark.score or 0, points))


def _marked(assignment: Assignment, id: str, points: float) -> Mark:
    suite, seconds = assignment.suite, assignment.course.settings.limits.seconds
    with notebook.live_answers(suite.contracts, seconds) as answers:
        check = partial(assignment.self_check, id)
        mark = scoring.mark(suite, id, points, answers, check, _failed)
    (_failed.discard if mark.finding.verdict == "passed" else _failed.add)(id)
    return mark


def _is_autograded(exercise: str) -> bool:
    return any(exercise in _course().assignment(name).checked for name in _course().exercise_ids)


def _assignment_of(exercise: str) -> Assignment:
    """nbgrader runs a notebook in a folder that is named after its assignment."""
    course = _course()
    names = [name for name, ids in course.exercise_ids.items() if exercise in ids]
    if not names:
        known = [id for ids in course.exercise_ids.values() for id in ids]
        raise UserError(
            f"No saved notebook has a cell check_{exercise}. {nearest(exercise, known)}"
        )
    return course.assignment(_HOME.name if _HOME.name in names else names[0])


def _points(assignment: Assignment, exercise: str) -> float:
    # When autograding, nbgrader has just put its database's points into this copy.
    copy = _HOME / assignment.solution.name
    items = declared_items(copy) if _autograding() and copy.is_file() else assignment.items
    return next((item.points for item in items if item.id == exercise), 0.0)


def _autograding() -> bool:
    return os.environ.get("NBGRADER_EXECUTION") == "autograde"
