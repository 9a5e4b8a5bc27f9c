"""Adding a saved marking.csv to the journal.

A typed cell replaces only the versions that its row was copied from, so an older copy undoes
nothing. But a sheet that stayed open while `grade` ran is an older copy too, and there a cell that
was typed and then emptied must be taken back. We know that sheet by the earlier typing it holds.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from dendrograder.classroom.journal import Journal, JournalEdit, Score, Subject, Value
from dendrograder.classroom.sheet_reading import SavedSheet, TypedCell
from dendrograder.classroom.sheet_rows import SHEET
from dendrograder.digests import fingerprint
from dendrograder.terminal import count

_MOST_REVISED = 0.1  # two markers of the same answers differ on more of them than this


@dataclass(frozen=True)
class ReadCell:
    """A cell that had been typed into, in the last sheet that was read."""

    subject: Subject
    ref: str
    text: str
    version: str


def merge(
    journal: Journal, sheet: SavedSheet, last_read: Sequence[ReadCell]
) -> tuple[list[ReadCell], list[str]]:
    """Returns what to remember of this sheet, and notices for a person."""
    cells = sheet.cells
    earlier = {
        old.subject: old
        for old in last_read
        if old.subject in cells and cells[old.subject].ref == old.ref
    }
    revised = [subject for subject, old in earlier.items() if cells[subject].text != old.text]
    has_columns = all(old.subject[4] in sheet.columns for old in last_read if old.subject[4:])
    is_open = has_columns and _stayed_open(sheet, earlier, revised)
    notices = [_revision(earlier[s], cells[s]) for s in revised if is_open and s[0] == "mark"]
    outdated = set() if is_open else {subject for subject in revised if not cells[subject].is_new}

    versions: dict[Subject, str] = {}
    edits = []
    for subject, cell in cells.items():
        if is_open and (old := earlier.get(subject)):
            versions[subject] = old.version
            if cell.text != old.text:
                replaces = (*cell.edit.replaces, old.version, anchored_id(old.version))
                edits.append(cell.edit._replace(replaces=replaces))
        elif cell.is_new:
            if version := _already_read(journal, cell.edit):
                versions[subject] = version
                if subject not in earlier and version not in journal.versions(subject):
                    outdated.add(subject)
            else:
                edits.append(cell.edit)
    versions |= {change.subject: change.id for change in journal.save(edits)}
    read = [ReadCell(s, cells[s].ref, cells[s].text, version) for s, version in versions.items()]
    if lacking := sum(subject[0] == "mark" for subject in outdated):
        notices.append(
            f"{SHEET} was an older copy, without {count(lacking, 'newer mark')}. Nothing was "
            "undone. To change one of those, close the sheet and open it again."
        )
    return read, notices


def anchored_id(version: str) -> str:
    """The id of the change that ties a mark added by hand to an answer."""
    return fingerprint(version)[:12]


def _stayed_open(
    sheet: SavedSheet, earlier: Mapping[Subject, ReadCell], revised: Sequence[Subject]
) -> bool:
    """Whether this is the last sheet saved again, and not another copy of the same original."""

    def rows(subjects: Sequence[Subject]) -> int:
        return len({subject[1:4] for subject in subjects})

    if rows(revised) > max(1, _MOST_REVISED * rows(list(earlier))):
        return False
    filled = {subject for subject, old in earlier.items() if old.text}
    if not filled or filled.difference(revised):
        return True
    # Nothing is left of the one row that was typed. Nobody opens an old copy only to save it.
    emptied_mark = all(s[0] == "mark" and not sheet.cells[s].text for s in revised)
    return emptied_mark and sheet.was_resaved and not any(c.is_new for c in sheet.cells.values())


def _already_read(journal: Journal, edit: JournalEdit) -> str | None:
    """The same typing over the same versions, even if someone has replaced it since."""
    for change in reversed(journal.history.get(edit.subject, [])):
        if _same(change.value, edit.value) and set(edit.replaces) <= set(change.replaces):
            return change.id
    return None


def _same(old: Value, new: Value) -> bool:
    if isinstance(old, Score) and isinstance(new, Score) and not new.answer_hash:
        return old.points == new.points  # a row added by hand does not say which answer it is for
    return old == new


def _revision(old: ReadCell, new: TypedCell) -> str:
    return (
        f"{SHEET} was saved again with {new.text or 'no mark'} in place of "
        f"{old.text or 'no mark'} for {', '.join(old.subject[1:])}."
    )
