"""What the reports need to know of a course. A results folder keeps a copy, and so stands alone."""

from collections.abc import Collection
from dataclasses import dataclass

from dendrograder.authoring.catalog import Course, Item
from dendrograder.authoring.settings import Settings


@dataclass(frozen=True)
class AssignmentSummary:
    name: str
    title: str
    stamp: str  # of its tests
    items: tuple[Item, ...]


@dataclass(frozen=True)
class CourseSummary:
    settings: Settings
    assignments: dict[str, AssignmentSummary]  # those that count and were handed in


def summarise(course: Course, handed_in: Collection[str]) -> CourseSummary:
    """This loads each assignment's tests, which forked workers then inherit."""
    assignments = [
        course.assignment(name)
        for name in course.exercise_ids
        if name in handed_in and course.settings.counts(name)
    ]
    return CourseSummary(
        course.settings,
        {a.name: AssignmentSummary(a.name, a.title, a.stamp, a.items) for a in assignments},
    )
