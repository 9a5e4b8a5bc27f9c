"""Which attempt counts, when a folder has been graded into more than once."""

import os
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from dendrograder.classroom.outcome import UNIDENTIFIED
from dendrograder.classroom.store import Attempt
from dendrograder.intake.submissions import Student, Submission


def as_attempts(submissions: Sequence[Submission], stored: Sequence[Attempt]) -> list[Attempt]:
    """Each submission, with its stored result if the same work has been seen before."""
    known = {attempt.identity: attempt for attempt in stored}
    run = 1 + max((attempt.run for attempt in stored), default=0)
    earlier = defaultdict(list)
    for attempt in stored:
        earlier[attempt.key].append(attempt)
    attempts = []
    for each in submissions:
        new = Attempt(
            each.student,
            each.assignment or UNIDENTIFIED,
            each.digest,
            each.origin,
            each.root,
            run,
            each.submitted_at,
            each.late,
            each.problem,
            each.notes,
            each.alerts,
            os.path.abspath(each.origin) if os.path.isfile(each.origin) else "",
        )
        if old := known.get(new.identity):
            new = replace(new, run=old.run, graded=old.graded, bulk=old.bulk)
            new = replace(new, stamp=old.stamp, confined=old.confined)
            if not (new.submitted_at or new.student.ids):  # a copy, without the platform's record
                new = replace(new, student=old.student, submitted_at=old.submitted_at)
                new = replace(new, late=old.late)
        elif _was_passed_over(new, earlier[new.key]):
            new = replace(new, run=0)
        attempts.append(new)
    return attempts


def _was_passed_over(new: Attempt, earlier: Sequence[Attempt]) -> bool:
    """A run on several PATHs keeps one candidate and only names the rest. Those are not new."""
    elsewhere = all(old.root != new.root for old in earlier)
    return elsewhere and any(f"not {new.origin}" in note for old in earlier for note in old.notes)


def vanished(stored: Sequence[Attempt], found: Sequence[Attempt]) -> list[Attempt]:
    """Stored attempts that are no longer under a PATH that is being graded again."""
    identities = {attempt.identity for attempt in found}
    chosen_from = {attempt.key: attempt.root for attempt in found}
    assignments = defaultdict(set)
    for attempt in found:
        assignments[attempt.root].add(attempt.assignment)

    def roots_over(attempt: Attempt) -> list[str]:
        root = Path(attempt.root)
        return [str(path) for path in (root, *root.parents) if str(path) in assignments]

    # A PATH that now holds only other assignments is next week's download under the same name.
    again = {
        root for old in stored for root in roots_over(old) if old.assignment in assignments[root]
    }

    def is_gone(old: Attempt, root: str) -> bool:
        deleted = bool(old.file) and not Path(old.file).exists()
        if chosen_from.get(old.key, root) != root:  # another PATH of this run had one too
            return deleted
        # An assignment that is absent altogether may only have been left out by --assignment.
        looked_for = old.assignment in assignments[root] or len(assignments[root]) > 1
        return looked_for or deleted

    files = {(attempt.student.key, attempt.digest) for attempt in found}

    def is_now_known(old: Attempt) -> bool:
        return not old.identified and (old.student.key, old.digest) in files

    return [
        old
        for old in stored
        if old.identity not in identities
        and (is_now_known(old) or any(r in again and is_gone(old, r) for r in roots_over(old)))
    ]


def choose(attempts: Iterable[Attempt]) -> list[tuple[Attempt, tuple[str, ...]]]:
    """For each student and assignment, the attempt that counts, and word of the others."""
    groups = defaultdict(list)
    for attempt in sorted(attempts, key=lambda attempt: (attempt.run, attempt.digest)):
        groups[attempt.key].append(attempt)
    chosen = []
    for _, group in sorted(groups.items()):
        best, *rivals = [attempt for attempt in group if not attempt.problem] or group
        for rival in rivals:
            if not _is_older(rival, best):
                best = rival
        chosen.append((best, tuple(_why(best, other) for other in group if other is not best)))
    return chosen


def with_ids(attempt: Attempt, students: Mapping[str, Student]) -> Attempt:
    """A file sent by email has no platform's ids, which the gradebook needs."""
    known = None if attempt.student.ids else students.get(attempt.student.key)
    return replace(attempt, student=known) if known else attempt


def _is_older(one: Attempt, other: Attempt) -> bool:
    """Whether the platform's record shows that `one` came first."""
    mine, theirs = one.submitted_at, other.submitted_at
    if mine and theirs and (mine.tzinfo is None) == (theirs.tzinfo is None):
        return mine < theirs
    return bool(one.student.ids) and other.late and not one.late


def _why(best: Attempt, other: Attempt) -> str:
    if other.problem and not best.problem:
        reason = f"which cannot be graded. {other.problem}"
    elif _is_older(other, best):
        reason = "which was handed in earlier."
    else:
        reason = "which reached this results folder earlier."
    return f"{best.origin} counts, and not {other.origin}, {reason}"
