"""Fill in a copy of the instructor's own gradebook export, ready to import."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from dendrograder.classroom.gradebook.exports import Column, Export, Person, read_export
from dendrograder.classroom.gradebook.matching import Roster, choose_columns
from dendrograder.classroom.gradebook.totals import Total
from dendrograder.classroom.tables import to_number

__all__ = ["Total", "fill", "read_export"]

# Any other text, such as Canvas's EX for excused, is somebody's decision.
_NO_MARK_YET = re.compile(r"-?|(needs (grading|marking)|in progress|ready to post).*", re.I)
_ABSENT, _PENDING = "no submission, so left as it was", "mark pending, so left as it was"
_MOST_NAMES = 12


def fill(
    export: Path, totals: Sequence[Total], columns: Mapping[str, str] | None = None
) -> tuple[bytes, list[str]]:
    """The export with the marks in it, and lines for a person to read.

    An assignment goes in the column that `columns` names for it; else in the one whose title
    holds its name ("Lab 2: Naive" for 02_naive); else in the file's only column of points.
    """
    book = read_export(export)
    roster = Roster(book.people)
    counts: Counter[str] = Counter()
    for total in totals:
        counts[total.assignment] += bool(
            roster.team(total.student) or roster.candidates(total.student)
        )
    chosen, lines = choose_columns(book, counts, columns or {})
    changes: dict[tuple[int, int], str] = {}
    for assignment, column in chosen.items():
        own = [total for total in totals if total.assignment == assignment]
        marks, remarks = _marks(book, roster, column, own)
        changes |= {(number, column.index): text for number, text in marks.items()}
        lines.append(
            f"{assignment}: filled in {len(marks)} of {len(book.people)} rows of “{column.title}”."
        )
        lines += [f"{assignment}: {remark}" for remark in remarks]
    return book.table.edited(changes), lines


def _marks(
    book: Export, roster: Roster, column: Column, totals: Sequence[Total]
) -> tuple[dict[int, str], list[str]]:
    claims, unsure, remarks = _claims(roster, totals)
    if column.maximum and (others := {t.max_score for t in totals} - {column.maximum, 0}):
        remarks.insert(
            0,
            f"the column is out of {column.maximum:g}, not {max(others):g}, so marks were scaled.",
        )
    marks = {}
    lists: dict[str, list[str]] = defaultdict(list)
    for person in book.people:
        found, old = claims[person.row.number], person.row.cells[column.index]
        found = [total for total in found if not total.unreadable] or found
        if len(found) > 1:
            keys = " and ".join(total.student.key for total in found)
            remarks.append(f"{keys} all fit {person}, so it was not filled in.")
        elif to_number(old) is None and not _NO_MARK_YET.fullmatch(old):
            lists["excused or marked with text, so left alone"].append(f"{person}: {old}")
        elif not found:
            if person.row.number not in unsure:
                lists[_ABSENT].append(str(person))
        elif person.is_locked:
            lists["locked, so left alone"].append(str(person))
        elif (score := _scaled(found[0], column)) is None:
            lists[_PENDING].append(str(person))
        elif score != to_number(old):
            text = f"{score:.2f}".rstrip("0").rstrip(".").replace(".", book.decimal_mark)
            marks[person.row.number] = text
            if to_number(old) is not None:
                lists["earlier mark replaced"].append(f"{person}: {old} by {text}")
        else:
            marks[person.row.number] = old
        if person.row.number in marks and found[0].unreadable:
            lists["nothing could be graded"].append(f"{person}: {marks[person.row.number]}")
    for title in (_ABSENT, _PENDING):  # either may be most of the class
        if more := lists.get(title, [])[_MOST_NAMES:]:
            lists[title][_MOST_NAMES:] = [f"and {len(more)} more"]
    return marks, remarks + [f"{title}: {'; '.join(names)}." for title, names in lists.items()]


def _claims(
    roster: Roster, totals: Sequence[Total]
) -> tuple[dict[int, list[Total]], set[int], list[str]]:
    """The totals for each row, the rows that are in doubt, and why."""
    claims: dict[int, list[Total]] = defaultdict(list)
    unsure: set[int] = set()
    remarks = []
    for total in totals:
        key = total.student.key
        team: list[Person] = roster.team(total.student)
        found = team or roster.candidates(total.student)
        if not found:
            remarks.append(f"{key} handed in work, but is not in the gradebook.")
        elif team or len(found) == 1:
            for person in found:
                claims[person.row.number].append(total)
        else:
            unsure.update(person.row.number for person in found)
            remarks.append(f"{key} could be {' or '.join(map(str, found))}, so was not filled in.")
    return claims, unsure, remarks


def _scaled(total: Total, column: Column) -> float | None:
    if total.score is None:
        return None
    scale = column.maximum / total.max_score if column.maximum and total.max_score else 1
    return round(total.score * scale, 2)
