"""Bringing marking.csv up to date, with everything that was typed into it."""

import codecs
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import chain, starmap

from dendrograder.classroom.folder import Folder, fingerprint
from dendrograder.classroom.outcome import Line, ManualMark, Outcome, number
from dendrograder.classroom.sheet import (
    COLUMNS,
    FRAGILE,
    LATE,
    SHEET,
    Key,
    Ledger,
    Sheet,
    contents,
    digest_of,
)
from dendrograder.classroom.spreadsheet import Quoted, as_csv
from dendrograder.classroom.store import encode
from dendrograder.terminal import count, say

_Row = tuple[Key, str, Line | None, str]  # with the student's name, and what the grader said


def write_sheet(folder: Folder, sheet: Sheet, outcomes: Sequence[Outcome]) -> dict[Key, int]:
    """Returns each row's number, or nothing if the sheet had to be left as it was."""
    rows = list(_rows(sheet.marks, outcomes))
    own = list(dict.fromkeys(name for typed in sheet.marks.values() for name in typed.extra))
    point = "," if sheet.separator == ";" else "."

    def cells(key: Key, name: str, line: Line | None, automatic: str) -> list[str]:
        typed = sheet.marks.get(key) or ManualMark()
        changed = line is not None and line.changed
        flags = "m" * (typed.mark is not None) + "c" * bool(typed.comment) + "x" * changed
        most = line.mark.max_score if line else 100 if key[2] == LATE else None
        return [
            Quoted(key[0]) if FRAGILE.fullmatch(key[0]) else key[0],
            *key[1:],
            *("" if n is None else number(n).replace(".", point) for n in (typed.mark, most)),
            typed.comment,
            automatic,
            "changed since it was marked" * changed,
            name,
            f"r{fingerprint(key)[:8]}-{line.basis if line else ''}-{flags}",
            *(typed.extra.get(column, "") for column in own),
        ]

    data = as_csv(chain([[*COLUMNS, *own]], starmap(cells, rows)), sheet.separator)
    if not data.isascii():
        data = codecs.BOM_UTF8 + data  # or Excel garbles it, and saves it garbled
    if sheet.edited and sheet.data:
        copy = folder.state / "sheets" / f"{datetime.now():%Y-%m-%d-%H%M%S-%f}.csv"
        folder.save(copy, sheet.data, durable=True)
    ledger = encode(Ledger(list(sheet.marks.items()), digest_of(data), sheet.separator))
    if ledger != contents(folder.state / "marks"):
        folder.save(folder.state / "marks", ledger, durable=True)
    if sheet.restored:
        say(f"Put back {count(sheet.restored, 'typed row')} that {SHEET} had lost.")

    path = folder.path / SHEET
    if sheet.has_changed(folder):
        say(f"{SHEET} was saved just now, and is left as it is. Run again to take it in.")
        return {}
    if data != sheet.data:
        try:
            folder.save(path.resolve(), data, durable=True)
        except PermissionError:  # Excel on Windows holds an open file
            say(f"{SHEET} was read, but could not be brought up to date. Close it, and run again.")
            return {}
    return {key: row for row, (key, *_) in enumerate(rows, 2)}


def _rows(marks: Mapping[Key, ManualMark], outcomes: Sequence[Outcome]) -> Iterator[_Row]:
    """Writing first, in the order of the marking page. Then automatic marks, then the rest."""
    written: list[tuple[tuple[str, int], _Row]] = []
    automatic: list[_Row] = []
    for outcome in outcomes:
        who, name = (outcome.student.key, outcome.assignment), outcome.student.name
        for place, line in enumerate(outcome.lines):
            score = "" if line.mark.score is None else f" ({number(line.mark.score)})"
            verdict = "to be read" if line.mark.finding.verdict == "manual" else None
            row = (*who, line.exercise), name, line, verdict or line.mark.finding.verdict + score
            if line.written:
                written.append(((outcome.assignment, place), row))
            else:
                automatic.append(row)
        if outcome.lateness.note or outcome.lateness.doubt or (*who, LATE) in marks:
            automatic.append(((*who, LATE), name, None, outcome.lateness.note))
    yield from (row for _, row in sorted(written, key=lambda entry: entry[0]))
    yield from automatic
    yield from ((key, "", None, "not in the reports") for key in unused(marks, outcomes))


def unused(marks: Collection[Key], outcomes: Sequence[Outcome]) -> list[Key]:
    """Typed rows whose submission or exercise has gone."""
    left = set(marks)
    for outcome in outcomes:
        for exercise in (*outcome.by_exercise, LATE):
            left.discard((outcome.student.key, outcome.assignment, exercise))
    return sorted(left)
