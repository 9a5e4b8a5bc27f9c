"""Everything that markers have entered, as a history that only grows.

Each change names the versions that its author saw and replaced. Merging two histories is then
their union, and two versions that nothing has replaced are a conflict for a person.

The history is every `marking/*.jsonl` in the results folder, with one save on each line. A journal
writes to one new file, named after its marker, so that no two programs ever share a file.
"""

import json
import os
import re
import secrets
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timezone
from pathlib import Path
from typing import NamedTuple

import msgspec

from dendrolab.errors import UserError

# ("mark" or "comment", student, assignment, exercise), ("column", the same three, its title),
# ("rubric", assignment, exercise, item), ("team", assignment, exercise) or ("flag", its id)
Subject = tuple[str, ...]


class Score(msgspec.Struct, frozen=True, tag=True):
    points: float | None  # None: the sum of the rubric items
    items: tuple[str, ...] = ()
    answer_hash: str = ""  # of the answer that the marker was looking at


class RubricItem(msgspec.Struct, frozen=True, tag=True):
    text: str
    points: float
    place: int
    public: bool = False  # students who have it may read it


Value = Score | RubricItem | str | tuple[str, ...] | None  # None: taken back


class Edit(NamedTuple):
    subject: Subject
    value: Value
    replaces: tuple[str, ...] = ()
    id: str = ""  # given only where every copy of the folder must record the same change


class Change(msgspec.Struct, frozen=True):
    id: str
    subject: Subject
    value: Value
    replaces: tuple[str, ...]
    by: str
    at: datetime
    save: str  # shared by the changes that were made together


class Journal:
    def __init__(self, results: Path, marker: str) -> None:
        self.folder, self.marker = results / "marking", marker
        self.changes: dict[str, Change] = {}
        self.saves: dict[str, list[Change]] = defaultdict(list)
        self.history: dict[Subject, list[Change]] = {}
        self.damaged: dict[Path, list[int]] = {}  # the numbers of lines that could not be read
        self._replaced: set[str] = set()
        self._sizes: dict[Path, int] = {}
        self._file = self._new_file()
        self._written = bytearray()
        self.reload()

    def reload(self) -> bool:
        """Take in what others have saved, and say whether there was any."""
        before = len(self.changes)
        for path in sorted(self.folder.glob("[!.]*.jsonl")):
            if path.stat().st_size != self._sizes.get(path):
                self._read(path)
        return len(self.changes) > before

    def latest(self, subject: Subject) -> list[Change]:
        """The versions that nothing has replaced, oldest first."""
        found = [each for each in self.history.get(subject, ()) if each.id not in self._replaced]
        return sorted(found, key=lambda change: (change.at, change.id)) if found[1:] else found

    def versions(self, subject: Subject) -> tuple[str, ...]:
        """What an edit by someone who sees today's state replaces."""
        return tuple(change.id for change in self.latest(subject))

    def values(self, subject: Subject) -> list[Value]:
        """Several are a conflict. Taking a value back never removes one that was not seen."""
        return list(dict.fromkeys(c.value for c in self.latest(subject) if c.value is not None))

    def subjects(self, *prefix: str) -> list[Subject]:
        return [subject for subject in self.history if subject[: len(prefix)] == prefix]

    def save(self, edits: Iterable[Edit]) -> list[Change]:
        """Record all of the edits or none. They are on the disk when this returns."""
        save, now = _new_id(), datetime.now(timezone.utc)
        changes = [
            Change(id or _new_id(), subject, value, replaces, self.marker, now, save)
            for subject, value, replaces, id in edits
            if id not in self.changes
        ]
        if changes:
            self._append(json.dumps(msgspec.to_builtins(changes)).encode() + b"\n")
            self._add(changes)
        return changes

    def undo(self, save: str) -> list[Change]:
        """Put back what one save replaced, as a new save."""
        edits = []
        for change in self.saves.get(save, ()):
            standing = [c.id for c in self.latest(change.subject) if c.value == change.value]
            if not standing:
                raise UserError(
                    f"{self.latest(change.subject)[-1].by} has changed this since, "
                    "so it was not undone."
                )
            earlier = [self.changes[id].value for id in change.replaces if id in self.changes]
            edits += [Edit(change.subject, value, tuple(standing)) for value in earlier or [None]]
        return self.save(edits)

    def _new_file(self) -> Path:
        name = re.sub(r"\W+", "-", self.marker)[:40]
        return self.folder / f"{name}.{datetime.now():%Y-%m-%d}.{_new_id()[:6]}.jsonl"

    def _append(self, line: bytes) -> None:
        data = line
        if len(self._written) != (self._file.stat().st_size if self._file.exists() else 0):
            # An older copy was put over our file, or a write failed. Start again with everything.
            self._file, data = self._new_file(), bytes(self._written) + line
        self.folder.mkdir(exist_ok=True)
        is_new = not self._file.exists()
        with self._file.open("ab") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if is_new:
            _sync_folders([self.folder, self.folder.parent])
        self._written += line
        self._sizes[self._file] = len(self._written)

    def _read(self, path: Path) -> None:
        data = path.read_bytes()
        self._sizes[path], self.damaged[path] = len(data), []
        for number, line in enumerate(data.splitlines(), 1):
            try:
                self._add(msgspec.convert(json.loads(line.strip() or b"[]"), list[Change]))
            except (ValueError, msgspec.ValidationError):
                self.damaged[path].append(number)

    def _add(self, changes: Sequence[Change]) -> None:
        for change in changes:
            if change.id not in self.changes:
                self.changes[change.id] = change
                self.saves[change.save].append(change)
                self.history.setdefault(change.subject, []).append(change)
                self._replaced.update(change.replaces)


def _new_id() -> str:
    return secrets.token_hex(6)


def _sync_folders(folders: Collection[Path]) -> None:
    """A new file outlasts a power cut only once its folder does. Windows has no such step."""
    for folder in folders if os.name == "posix" else ():
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
