"""What was typed into marking.csv: each cell that differs from the version it was copied from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from dendrograder.classroom.journal import Change, Journal, JournalEdit, Score, Subject, Value
from dendrograder.classroom.outcome import Key, number
from dendrograder.classroom.sheet_rows import COLUMNS, NEEDED, Ref, Rules, cell_text, parse_mark
from dendrograder.classroom.spreadsheet import from_text
from dendrograder.classroom.tables import Row, read_table, tidy, to_number
from dendrograder.classroom.typed_marks import joined
from dendrolab.errors import UserError

# We quote this header for no need, and a spreadsheet that saves the file does not keep to that.
UNSAVED_HEADER = 'name{}"ref"'
_MOST_ERRORS = 20


@dataclass(frozen=True)
class TypedCell:
    text: str  # tells two saves of the cell apart; a mark is spelled in one way
    edit: JournalEdit
    ref: str
    is_new: bool  # it differs from what we wrote there


@dataclass(frozen=True)
class SavedSheet:
    cells: dict[Subject, TypedCell] = field(default_factory=dict)
    separator: str = ","
    columns: tuple[str, ...] = ()  # that people added
    was_resaved: bool = False  # by a spreadsheet, and not just copied


def read_sheet(
    path: Path, journal: Journal, rules: Rules, ledger: Mapping[Key, Sequence[JournalEdit]]
) -> SavedSheet:
    """`ledger` is empty, but for the first run in a folder that version 0.1 made."""
    table = read_table(path, NEEDED)
    known = {table.column(name) for name in COLUMNS}
    columns: dict[str, int] = {}
    for index, title in enumerate(table.header):
        if index not in known and (title or any(row.cells[index] for row in table.rows)):
            title = from_text(title) or "column"
            columns[f"{title} {index + 1}" if title in (*columns, "column") else title] = index

    cells: dict[Subject, TypedCell] = {}
    typed_in: dict[Subject, int] = {}
    errors = []
    for row in table.rows:
        extra = {title: from_text(row.cells[index]) for title, index in columns.items()}
        if not (row["ref"] or row["mark"] or row["comment"] or any(extra.values())):
            continue
        try:
            key, ref = rules.identify(row)
            if key in ledger and not ref.versions:
                ref = _upgraded(ref, ledger[key])
            for subject, cell in _cells(row, extra, key, ref, journal, rules).items():
                if subject in typed_in and cell.is_new and cell.text != cells[subject].text:
                    raise UserError(f"row {typed_in[subject]} marks the same answer differently.")
                if subject not in typed_in:
                    cells[subject] = cell
                if cell.is_new:
                    typed_in.setdefault(subject, row.number)
        except UserError as error:
            if row["mark"] or row["comment"] or any(extra.values()):
                where = f"row {row.number} ({row['student']}, {row['exercise']})"
                errors.append(f"{path}, {where}: {error}")
    if errors:
        more = [f"There are {len(errors) - _MOST_ERRORS} more."] * (len(errors) > _MOST_ERRORS)
        advice = "Correct the sheet, save it as CSV UTF-8, and run again."
        raise UserError("\n".join([*errors[:_MOST_ERRORS], *more, advice]))
    was_resaved = UNSAVED_HEADER.format(table.separator) not in table.records[0]
    return SavedSheet(cells, table.separator, tuple(columns), was_resaved)


def _cells(
    row: Row, extra: Mapping[str, str], key: Key, ref: Ref, journal: Journal, rules: Rules
) -> dict[Subject, TypedCell]:
    # A sheet that came from another folder names versions that we lack. Its cells are all new.
    seen = [journal.changes[id] for id in ref.versions if id in journal.changes]

    def base(subject: Subject) -> list[Change]:
        return [change for change in seen if change.subject == subject]

    def cell(subject: Subject, text: str, value: Value, is_new: bool) -> TypedCell:
        edit = JournalEdit(subject, value, tuple(change.id for change in base(subject)))
        return TypedCell(text, edit, row["ref"], is_new)

    cells, comment = {}, cell_text(row["comment"])
    texts = {("comment", *key): comment} | {("column", *key, t): text for t, text in extra.items()}
    for subject, text in texts.items():
        shown = tidy(joined(change.value for change in base(subject)))
        cells[subject] = cell(subject, text, text or None, not _is_copy(text, shown))

    subject, mark = ("mark", *key), parse_mark(row["mark"])
    is_new = mark != (ref.mark if base(subject) else None)
    confirmed = "x" in ref.flags and "check" in row.columns and not row["check"]
    if mark is not None and (mark != ref.mark or (cells[("comment", *key)].is_new and not comment)):
        rules.check(key, mark, comment)
    score = None if mark is None else Score(mark, (), ref.answer_hash)
    earlier = [change.value for change in base(subject) if isinstance(change.value, Score)]
    if score and earlier and not is_new:  # keep its rubric items
        score = Score(earlier[-1].points, earlier[-1].items, ref.answer_hash)
    elif score and "x" in ref.flags and mark == ref.mark and not confirmed:
        score = Score(mark, (), "unknown")
    text = "" if mark is None else number(mark) + " confirmed" * confirmed
    return cells | {subject: cell(subject, text, score, is_new or (confirmed and bool(score)))}


def _is_copy(text: str, shown: str) -> bool:
    """What a spreadsheet does is no edit: 1.50 becomes 1.5, and a letter that it lacks "?"."""
    if to_number(shown) is not None:
        return to_number(text) == to_number(shown)
    return len(text) == len(shown) and all(
        new == old or (new == "?" and not old.isascii())
        for new, old in zip(text, shown, strict=True)
    )


def _upgraded(ref: Ref, ledger: Sequence[JournalEdit]) -> Ref:
    """The sheet that version 0.1 left names no versions. Its filled cells held the ledger's."""
    had = {"mark": "m" in ref.flags, "comment": "c" in ref.flags, "column": True}
    edits = [edit for edit in ledger if had[edit.subject[0]]]
    mark = next((edit.value.points for edit in edits if isinstance(edit.value, Score)), None)
    return replace(ref, mark=mark, versions=tuple(edit.id for edit in edits))
