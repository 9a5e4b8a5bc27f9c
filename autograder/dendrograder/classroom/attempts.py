"""Which of a student's files counts. It is decided here alone, and from the files' own facts."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple, TypeVar

from dendrograder.intake.names import stem, words
from dendrograder.intake.submissions import UNIDENTIFIED, Submission
from dendrograder.intake.times import sortable

S = TypeVar("S", bound=Submission)
_MOST_REMARKS = 5


class _Rank(NamedTuple):
    """The higher rank wins: the first field in which two files differ decides between them."""

    is_in_place: bool
    is_not_stray: bool
    is_readable: bool
    has_answers: bool
    is_not_truncated: bool
    is_not_backup: bool
    is_sent_by_hand: bool
    time: datetime
    is_late: bool
    path_position: int
    answered: int
    is_whole: bool
    is_notebook: bool
    says_final: bool
    has_own_name: bool


_ELSEWHERE = "the other was handed in for another assignment. To count it, grade it from late/"
_REASONS = {
    "is_in_place": _ELSEWHERE,
    "is_not_stray": _ELSEWHERE,
    "has_answers": "the other has no answers",
    "is_not_truncated": "the other is cut off, and answers fewer exercises",
    "is_not_backup": "the other is an automatic backup",
    "is_sent_by_hand": "it was put there by hand, and the other came from a platform",
    "time": "it is the latest attempt",
    "is_late": "it is the latest attempt",
    "path_position": "its PATH was given later",
    "answered": "it answers more exercises",
    "is_whole": "the other is cut off",
    "is_notebook": "it is the notebook itself",
    "says_final": "its name says that it is final",
    "has_own_name": "it has the assignment's own name",
    "": "nothing else tells them apart, and its name comes first",
}


def choose(submissions: Iterable[S], paths: Sequence[str] = ()) -> list[S]:
    """For each student and assignment, the file that counts.

    `paths` is the PATH arguments, earliest first. The chosen file's notes and alerts say which
    other files there were, and why they do not count.
    """
    groups = defaultdict(list)
    for submission in without_copies(submissions, paths):
        groups[submission.key].append(submission)
    chosen = {key: _best_of(group, paths) for key, group in sorted(groups.items())}
    # A file of no known assignment is dropped once the student's real work has come after it.
    for best in list(chosen.values()):
        unknown = chosen.get((best.student.key, UNIDENTIFIED))
        if unknown and not best.problem and _position(best, paths) >= _position(unknown, paths):
            del chosen[unknown.key]
    return list(chosen.values())


def choose_own(submissions: Sequence[Submission]) -> Submission:
    """The file that counts, among one student's for one assignment."""
    return choose(submissions)[0]


def without_copies(submissions: Iterable[S], paths: Sequence[str]) -> list[S]:
    """One file for each distinct piece of work.

    Of identical copies, the platform's is kept, so that sending the same file again by hand does
    not remove a late penalty.
    """

    def preference(each: S) -> tuple[object, ...]:
        rank = _rank(each, paths, 0)
        # A later download has the platform's current ids.
        position = rank.path_position if _has_record(each) else -rank.path_position
        return rank._replace(is_sent_by_hand=_has_record(each), path_position=position)

    copies = defaultdict(list)
    for submission in sorted(submissions, key=_name_order):
        copies[submission.identity].append(submission)
    return [max(group, key=preference) for _, group in sorted(copies.items())]


def superseded(stored: Iterable[S], found: Sequence[Submission], only: str | None) -> list[S]:
    """The stored submissions that are replaced by what their PATH holds now.

    Next week's download often has the same name as this week's. It is for another assignment, and
    so replaces nothing.
    """
    by_root = defaultdict(list)
    for each in found:
        by_root[each.root].append(each)
    checks = {root: _superseded_by(own, only) for root, own in by_root.items()}
    return [
        old
        for old in stored
        if any(checks[root](old) for root in _and_parents(old.root) if root in checks)
    ]


def _superseded_by(found: Sequence[Submission], only: str | None) -> Callable[[Submission], bool]:
    """A test of whether an earlier submission is replaced by `found`, all from one PATH."""
    held = [each for each in found if not each.is_stray]
    in_place = {each.key for each in held if each.is_in_place}
    students = {each.student.key for each in held}
    assignments = {each.assignment for each in held}
    purposes = {name for each in held for name in each.collected_for or [each.assignment]}
    files = {(each.identity, Path(each.origin).name) for each in found}

    def is_superseded(old: Submission) -> bool:
        is_present = old.student.key in students
        if old.key in in_place or (is_present and not old.identified):
            return True
        # Version 0.1, which stored no labels, took a stray file to be in place.
        if not (old.is_in_place and old.label) and (old.identity, Path(old.origin).name) in files:
            return True
        is_same_collection = not purposes.isdisjoint(old.collected_for or [old.assignment])
        was_looked_for = only in (None, old.assignment)
        return (
            is_same_collection and was_looked_for and (is_present or old.assignment in assignments)
        )

    return is_superseded


def in_order(known: Sequence[str], given: Sequence[str]) -> tuple[str, ...]:
    """Every PATH, earliest first: the known ones, rearranged so that `given` keeps its order."""
    given = list(dict.fromkeys(given))
    returning = (path for path in given if path in known)
    paths = [next(returning) if path in given else path for path in known]
    position = len(paths)
    for path in reversed(given):
        if path in paths:
            position = paths.index(path)
        else:
            paths.insert(position, path)
    return tuple(paths)


def _best_of(group: Sequence[S], paths: Sequence[str]) -> S:
    """The highest-ranked of one student's files, with a remark on each of the others."""
    most = max(each.answered for each in group)
    by_name = sorted(group, key=_name_order)
    best, *others = sorted(by_name, key=lambda each: _rank(each, paths, most), reverse=True)
    others = [other for other in others if not other.is_backup][:_MOST_REMARKS]
    if best.problem:  # nothing can be graded, so say what is wrong with each file
        beside = [other for other in others if other.problem and other.root == best.root]
        others = [other for other in others if other not in beside]
        best = replace(best, problem=" ".join(each.problem or "" for each in (best, *beside)))
    notes, alerts = [], [_stray_alert(best)] if best.is_stray else []
    gradable = 1 + sum(not other.problem for other in others)
    candidates = "Two candidates" if gradable == 2 else f"{gradable} candidates"
    for other in others:
        # The student hears only of files that they handed in together.
        is_beside = other.root == best.root and other.is_in_place == best.is_in_place
        if not other.problem:
            field = _first_difference(_rank(best, paths, most), _rank(other, paths, most))
            one, another = (_described(each, in_full=not is_beside) for each in (best, other))
            remark = f"{candidates}: graded {one}, not {another}, because {_REASONS[field]}."
            is_routine = field == "time"  # an ordinary resubmission needs no alert
        elif is_beside:
            remark = f"Not graded: {f'{other.label}.' if other.is_incidental else other.problem}"
            is_later = sortable(other.submitted_at) > sortable(best.submitted_at)
            is_routine = other.is_incidental and not is_later
        else:
            remark = f"{best.origin} counts, and not {other.origin}. {other.problem}"
        if is_beside:
            notes.append(remark)
        if not (is_beside and is_routine):
            alerts.append(remark)
    return replace(best, notes=(*best.notes, *notes), alerts=(*best.alerts, *alerts))


def _rank(each: Submission, paths: Sequence[str], most_answered: int) -> _Rank:
    name = each.label.rpartition("/")[2]
    return _Rank(
        is_in_place=each.is_in_place,
        is_not_stray=not each.is_stray,
        is_readable=not each.problem,
        has_answers=not each.is_blank,
        is_not_truncated=not (each.is_cut_off and each.answered < most_answered),
        is_not_backup=not each.is_backup,
        is_sent_by_hand=not _has_record(each),
        time=sortable(each.submitted_at),
        is_late=bool(each.late),
        path_position=_position(each, paths),
        answered=each.answered,
        is_whole=not each.is_cut_off,
        is_notebook=not (each.is_script or each.is_incidental),
        says_final="final" in words(name),
        has_own_name=stem(name).lower() == each.assignment.lower(),
    )


def _first_difference(one: _Rank, other: _Rank) -> str:
    return next((name for name, a, b in zip(one._fields, one, other, strict=True) if a != b), "")


def _has_record(each: Submission) -> bool:
    """Whether it came from a platform or from nbgrader, and was not sent by hand."""
    return bool(each.student.ids or each.submitted_at or each.late)


def _position(each: Submission, paths: Sequence[str]) -> int:
    return paths.index(each.root) if each.root in paths else -1


def _name_order(each: Submission) -> tuple[int, str, str]:
    return each.label.count("/"), each.label, each.digest


def _and_parents(root: str) -> list[str]:
    return [root, *map(str, Path(root).parents)]


def _described(each: Submission, in_full: bool) -> str:
    name = each.origin if in_full else each.label or each.origin
    return f"{name} of {each.submitted_at:%Y-%m-%d %H:%M}" if each.submitted_at else name


def _stray_alert(stray: Submission) -> str:
    return (
        f"This {stray.assignment} was handed in for another assignment, so it stays out of the "
        f"gradebook and is not returned. To count it, put it in late/{stray.student.key}/ and "
        "grade late."
    )
