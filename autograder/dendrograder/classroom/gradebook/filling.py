"""Put the marks into a copy of an export, ready to import."""

import re
from collections import defaultdict
from collections.abc import Sequence

from dendrograder.classroom.gradebook.exports import Column, Export, Person
from dendrograder.classroom.gradebook.roster import Roster
from dendrograder.classroom.outcome import Outcome
from dendrograder.classroom.tables import to_number

# Any other text, such as Canvas's EX for excused, is somebody's decision.
_NO_MARK_YET = re.compile(r"-?|(needs (grading|marking)|in progress|ready to post).*", re.I)
_ABSENT, _PENDING = "no submission, so left as it was", "mark pending, so left as it was"
_MOST_NAMES = 12

FilledRow = tuple[Person, Outcome, str]  # with the mark as it is written


def marks_for(
    export: Export, column: Column, outcomes: Sequence[Outcome]
) -> tuple[list[FilledRow], list[str]]:
    """One assignment's marks, and remarks for a person to read."""
    claims, unsure, remarks = _claims(Roster(export.people), outcomes)
    if others := {outcome.maximum for outcome in outcomes} - {column.maximum, 0}:
        scaled = f"the column is out of {column.maximum:g}, not {max(others):g}"
        remarks.insert(0, f"{scaled}, so marks were scaled.")
    filled = []
    lists: dict[str, list[str]] = defaultdict(list)
    for person in export.people:
        found, old = claims[person.row.number], person.row.cells[column.index]
        found = [outcome for outcome in found if not outcome.problem] or found
        if len(found) > 1:
            keys = " and ".join(outcome.student.key for outcome in found)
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
        else:
            text = f"{score:.2f}".rstrip("0").rstrip(".").replace(".", export.decimal_mark)
            text = old if score == to_number(old) else text
            filled.append((person, found[0], text))
            if to_number(old) not in (None, score):
                lists["earlier mark replaced"].append(f"{person}: {old} by {text}")
            if found[0].problem:
                lists["nothing could be graded"].append(f"{person}: {text}")
    for title in (_ABSENT, _PENDING):  # either may be most of the class
        if more := lists.get(title, [])[_MOST_NAMES:]:
            lists[title][_MOST_NAMES:] = [f"and {len(more)} more"]
    return filled, remarks + [f"{title}: {'; '.join(names)}." for title, names in lists.items()]


def _claims(
    roster: Roster, outcomes: Sequence[Outcome]
) -> tuple[dict[int, list[Outcome]], set[int], list[str]]:
    """The outcomes for each row, the rows that are in doubt, and why."""
    claims: dict[int, list[Outcome]] = defaultdict(list)
    unsure: set[int] = set()
    remarks = []
    for outcome in outcomes:
        key, (people, is_certain) = outcome.student.key, roster.find(outcome.student)
        if not people:
            remarks.append(f"{key} handed in work, but is not in the gradebook.")
        elif is_certain:
            for person in people:
                claims[person.row.number].append(outcome)
        else:
            unsure.update(person.row.number for person in people)
            remarks.append(f"{key} could be {' or '.join(map(str, people))}, so was not filled in.")
    return claims, unsure, remarks


def _scaled(outcome: Outcome, column: Column) -> float | None:
    if outcome.pending or outcome.total is None:
        return None
    scale = column.maximum / outcome.maximum if column.maximum and outcome.maximum else 1
    return round(outcome.total * scale, 2)
