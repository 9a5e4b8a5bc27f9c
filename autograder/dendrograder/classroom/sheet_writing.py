"""marking.csv as it should now read."""

import codecs
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, starmap

from dendrograder.classroom.journal import Journal
from dendrograder.classroom.outcome import LATE, Key, Line, ManualMark, Outcome, number
from dendrograder.classroom.sheet_reading import UNSAVED_HEADER
from dendrograder.classroom.sheet_rows import COLUMNS, FRAGILE, Ref
from dendrograder.classroom.spreadsheet import Quoted, as_csv
from dendrograder.classroom.typed_marks import text_of

_Row = tuple[Key, str, Line | None, str]  # with the student's name, and what the grader said


def sheet_bytes(
    journal: Journal,
    marks: Mapping[Key, ManualMark],
    outcomes: Sequence[Outcome],
    separator: str,
    added_columns: Sequence[str],
) -> bytes:
    filled = [subject for subject in journal.subjects("column") if journal.values(subject)]
    columns = list(dict.fromkeys([*added_columns, *(subject[4] for subject in filled)]))
    point = "," if separator == ";" else "."
    untyped = ManualMark()

    def cells(key: Key, name: str, line: Line | None, automatic: str) -> list[str]:
        typed = marks.get(key, untyped)
        changed = line is not None and line.changed
        most = line.mark.max_score if line else 100 if key[2] == LATE else None
        mark = typed.mark if typed.mark is None or most is None else min(typed.mark, most)
        extra = [("column", *key, column) for column in columns]
        subjects = filter(journal.history.__contains__, [("mark", *key), ("comment", *key), *extra])
        versions = tuple(chain.from_iterable(map(journal.versions, subjects)))
        return [
            _kept_as_text(key[0]),
            *key[1:],
            *("" if n is None else number(n).replace(".", point) for n in (mark, most)),
            _kept_as_text(typed.comment),
            automatic,
            typed.dispute or "changed since it was marked" * changed,
            name,
            Ref(line.answer_hash if line else "", "x" * changed, mark, versions).text(key),
            *(text_of(journal, subject) for subject in extra),
        ]

    rows = _rows({*marks, *((s[1], s[2], s[3]) for s in filled)}, outcomes)
    data = as_csv(chain([[*COLUMNS, *columns]], starmap(cells, rows)), separator)
    header = UNSAVED_HEADER.format(separator).encode()
    data = data.replace(header.replace(b'"', b""), header, 1)
    return data if data.isascii() else codecs.BOM_UTF8 + data  # or Excel garbles it


def _kept_as_text(cell: str) -> str:
    return Quoted(cell) if FRAGILE.fullmatch(cell) else cell


def _rows(typed: Collection[Key], outcomes: Sequence[Outcome]) -> Iterator[_Row]:
    """What only a person can mark comes first, by question. Then automatic marks, then the rest."""
    by_hand: list[tuple[tuple[str, int], _Row]] = []
    automatic: list[_Row] = []
    for outcome in outcomes:
        who, name = (outcome.student.key, outcome.assignment), outcome.student.name
        for place, line in enumerate(outcome.lines):
            row = (*who, line.exercise), name, line, _grader_says(line)
            if line.written or line.cannot_run:
                by_hand.append(((outcome.assignment, place), row))
            else:
                automatic.append(row)
        if outcome.lateness.note or outcome.lateness.doubt or (*who, LATE) in typed:
            automatic.append(((*who, LATE), name, None, outcome.lateness.note))
    yield from (row for _, row in sorted(by_hand, key=lambda entry: entry[0]))
    yield from automatic
    yield from ((key, "", None, "not in the reports") for key in unused(typed, outcomes))


def _grader_says(line: Line) -> str:
    verdict, score = line.mark.finding.verdict, line.mark.score
    if line.cannot_run:
        return f"{verdict}: {line.cannot_run}"
    if verdict == "manual":
        return "to be read"
    return verdict if score is None else f"{verdict} ({number(score)})"


def unused(typed: Collection[Key], outcomes: Sequence[Outcome]) -> list[Key]:
    """Typed rows whose submission or exercise has gone."""
    left = set(typed)
    for outcome in outcomes:
        for exercise in (*outcome.by_exercise, LATE):
            left.discard((outcome.student.key, outcome.assignment, exercise))
    return sorted(left)
