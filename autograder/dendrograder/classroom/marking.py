"""The typed marks, as a run of `grade` needs them: take the sheet in, and later write it out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from dendrograder.classroom import store
from dendrograder.classroom.class_results import ClassResults
from dendrograder.classroom.folder import Folder
from dendrograder.classroom.journal import Journal, JournalEdit, Score
from dendrograder.classroom.old_keys import OldKeys
from dendrograder.classroom.old_ledger import read_ledger
from dendrograder.classroom.outcome import Key, Outcome, answer_hash
from dendrograder.classroom.sheet_merging import ReadCell, anchored_id, merge
from dendrograder.classroom.sheet_reading import SavedSheet, read_sheet
from dendrograder.classroom.sheet_rows import SHEET, Rules
from dendrograder.classroom.sheet_writing import sheet_bytes, unused
from dendrograder.classroom.store import Attempt
from dendrograder.classroom.typed_marks import dismissed_flags, typed_marks
from dendrograder.digests import full_digest
from dendrograder.grading.results import Mark
from dendrograder.machine import write_file
from dendrograder.terminal import say


@dataclass(frozen=True)
class _SheetState:
    digest: str = ""  # of a sheet that has nothing to add to the journal
    changes: int = 0  # how many the journal then had: with fewer, the sheet may hold the rest
    separator: str = ","
    columns: tuple[str, ...] = ()
    last_read: Sequence[ReadCell] = ()
    notices: Sequence[str] = ()  # on that sheet: they stand until another is saved


class Marking:
    """Use it while the folder is locked. A mistake in the sheet is a UserError that names its row.

    `seen` is the attempts that counted before this run, which markers have been looking at.
    """

    def __init__(self, folder: Folder, results: ClassResults, seen: Sequence[Attempt]) -> None:
        self._folder, self._path = folder, folder.path / SHEET
        self._journal = journal = Journal(folder.path, SHEET)
        state = store.load(folder, "sheet", _SheetState)
        old_keys = store.load_old_keys(folder)
        ledger = {} if state else read_ledger(folder.state / "marks", old_keys)
        journal.save(edit for edits in ledger.values() for edit in edits)
        self._state = state or _SheetState()
        self._data = data = _contents(self._path)
        is_same = data is not None and full_digest(data) == self._state.digest
        is_known = is_same and len(journal.changes) >= self._state.changes
        if data is not None and not is_known:
            rules = _rules(results, journal, old_keys)
            self._take_in(data, read_sheet(self._path, journal, rules, ledger))
        self._anchor(seen)
        self._anchor(results.counted)
        self.marks = typed_marks(journal)
        self.dismissed = dismissed_flags(journal)

    def write_sheet(self, outcomes: Sequence[Outcome]) -> list[str]:
        """Returns notices for a person."""
        state = self._state
        data = sheet_bytes(self._journal, self.marks, outcomes, state.separator, state.columns)
        if _contents(self._path) != self._data:
            say(f"{SHEET} was saved just now, and is left as it is. Run again to take it in.")
        elif data != self._data:
            try:
                write_file(self._path.resolve(), data, durable=True)
                self._remember(digest=full_digest(data))
            except PermissionError:  # Excel on Windows holds an open file
                say(f"{SHEET} was read, but could not be rewritten. Close it, and run again.")
        return [*state.notices, *self._journal_notices(outcomes)]

    def _take_in(self, data: bytes, sheet: SavedSheet) -> None:
        journal, folder = self._journal, self._folder
        copy = folder.state / "sheets" / f"{datetime.now():%Y-%m-%d-%H%M%S-%f}.csv"
        write_file(copy, data, durable=True)
        last_read = [cell for cell in self._state.last_read if cell.version in journal.changes]
        read, notices = merge(journal, sheet, last_read)
        self._state = _SheetState("", 0, sheet.separator, sheet.columns, read, notices)
        self._remember(digest=full_digest(data))

    def _remember(self, digest: str) -> None:
        self._state = replace(self._state, digest=digest, changes=len(self._journal.changes))
        store.save(self._folder, "sheet", self._state)

    def _anchor(self, attempts: Iterable[Attempt]) -> None:
        """A row added by hand does not say which answer it is about, so take it to be these."""
        edits = []
        for key, attempt, mark in _answers(attempts):
            for change in self._journal.latest(("mark", *key)):
                if isinstance(old := change.value, Score) and not old.answer_hash:
                    score = Score(old.points, old.items, answer_hash(attempt.digest, mark))
                    id = anchored_id(change.id)
                    edits.append(
                        JournalEdit(change.subject, score, (*change.replaces, change.id), id)
                    )
        self._journal.save(edits)

    def _journal_notices(self, outcomes: Sequence[Outcome]) -> Iterator[str]:
        journal = self._journal
        for key in unused(self.marks, outcomes):
            yield f"The typed row for {', '.join(key)} is kept, but has nothing to count towards."
        for subject in journal.history:
            if subject[0] in ("comment", "column") and len(journal.values(subject)) > 1:
                where = ", ".join(subject[1:])
                yield f"Conflict: two texts were typed for {where}. Both stand until one is edited."
        # A synced drive keeps both sides of a clash, as "marking (conflicted copy).csv".
        for path in sorted(self._folder.path.glob("marking?*.csv")):
            yield f"{path.name} is not read. To take its marks in, save it over {SHEET}."
        for path in journal.damaged:
            yield f"{path} is damaged, so the marks in it were left out."


def take_in_sheet(folder: Folder, results: ClassResults) -> None:
    """For the marking app. It waits for the folder only if the sheet has been saved since."""
    state = store.load(folder, "sheet", _SheetState)
    if not state or state.digest != full_digest(_contents(folder.path / SHEET) or b""):
        with folder.locked():
            Marking(folder, results, results.counted)


def _answers(attempts: Iterable[Attempt]) -> Iterator[tuple[Key, Attempt, Mark]]:
    for attempt in attempts:
        for mark in attempt.graded.marks if attempt.graded else ():
            yield (*attempt.key, mark.finding.exercise), attempt, mark


def _rules(results: ClassResults, journal: Journal, old_keys: OldKeys) -> Rules:
    items = {name: assignment.items for name, assignment in results.course.assignments.items()}
    marked = {subject[1] for subject in journal.subjects("mark")}
    return Rules(
        {attempt.student.key for attempt in results.attempts} | marked,
        {name: {item.id: item.points for item in group} for name, group in items.items()},
        {item.id for group in items.values() for item in group if item.written},
        {key for key, _, mark in _answers(results.attempts) if mark.finding.verdict == "pending"},
        old_keys,
    )


def _contents(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None
