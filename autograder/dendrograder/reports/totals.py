"""The class's totals: how they are spread, and each student's across the term."""

import statistics
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from dendrograder.classroom.outcome import Outcome

_BINS = 10


@dataclass(frozen=True)
class Histogram:
    maximum: float
    counts: list[int]  # for each tenth of the maximum; the last includes full marks
    median: float
    mean: float
    lowest: float
    highest: float
    pending: int  # totals that may still rise


def histogram(outcomes: Sequence[Outcome]) -> Histogram | None:
    """Of one assignment. Work with nothing to grade is left out, since it says nothing of it."""
    graded = [o for o in outcomes if o.total is not None and o.maximum and not o.problem]
    if not graded:
        return None
    totals, counts = [o.total or 0.0 for o in graded], [0] * _BINS
    for total, outcome in zip(totals, graded, strict=True):
        counts[min(int(round(_BINS * total / outcome.maximum, 6)), _BINS - 1)] += 1
    return Histogram(
        max(outcome.maximum for outcome in graded),
        counts,
        round(statistics.median(totals), 2),
        round(statistics.fmean(totals), 2),
        min(totals),
        max(totals),
        sum(bool(outcome.pending) for outcome in graded),
    )


@dataclass(frozen=True)
class Term:
    outcomes: dict[str, Outcome]  # by assignment
    total: float
    maximum: float  # of every assignment that the class has handed in


def terms(outcomes: Sequence[Outcome]) -> list[Term]:
    """One for each student."""
    points: dict[str, float] = defaultdict(float)
    by_student: dict[str, dict[str, Outcome]] = defaultdict(dict)
    for outcome in outcomes:
        points[outcome.assignment] = max(points[outcome.assignment], outcome.maximum)
        by_student[outcome.student.key][outcome.assignment] = outcome
    return [
        Term(own, sum(outcome.total or 0 for outcome in own.values()), sum(points.values()))
        for own in by_student.values()
    ]
