"""Everything that markers have entered, as a history that only grows.

Each change names the versions that its author saw and replaced. Merging two histories is then
their union, and two versions that nothing has replaced are a conflict for a person.

Each save is a small file of its own in `marking/MARKER/`, written once and never changed. So no
two programs share a file, and copying one results folder over another can only add saves.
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

from dendrograder.machine import write_file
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


class JournalEdit(NamedTuple):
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
    undoes: str = ""  # an earlier save


class Journal:
    def __init__(self, results: Path, marker: str) -> None:
        self.folder, self.marker = results / "marking", marker
        self.changes: dict[str, Change] = {}
        self.saves: dict[str, list[Change]] = defaultdict(list)
        self.history: dict[Subject, list[Change]] = {}
        self.damaged: list[Path] = []  # or still on their way to a shared drive
        self._by_kind: dict[str, dict[Subject, None]] = defaultdict(dict)
        self._replaced: set[str] = set()
        self._read: set[str] = set()
        self.reload()

    def reload(self) -> None:
        """Take in what others have saved."""
        self.damaged = []
        for parent, _, names in os.walk(self.folder):
            for name in sorted(set(names) - self._read):
                if name.endswith(".json") and not name.startswith("."):
                    self._read_file(Path(parent, name))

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

    def subjects(self, kind: str, *rest: str) -> list[Subject]:
        return [subject for subject in self._by_kind[kind] if subject[1 : 1 + len(rest)] == rest]

    def save(self, edits: Iterable[JournalEdit], *, by: str = "", undoes: str = "") -> list[Change]:
        """Record all of the edits or none. They are on the disk when this returns."""
        save, now = _new_id(), datetime.now(timezone.utc)
        changes = [
            Change(id or _new_id(), subject, value, replaces, by or self.marker, now, save, undoes)
            for subject, value, replaces, id in edits
            if id not in self.changes
        ]
        if changes:
            self._write(changes)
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
            edits += [
                JournalEdit(change.subject, value, tuple(standing)) for value in earlier or [None]
            ]
        return self.save(edits, undoes=save)

    def _write(self, changes: Sequence[Change]) -> None:
        own = self.folder / re.sub(r"\W+", "-", self.marker)[:40]
        path = own / f"{changes[0].at:%Y-%m-%d-%H%M%S}-{changes[0].save}.json"
        parents = [own] if own.exists() else [own, self.folder, self.folder.parent]
        write_file(path, json.dumps(msgspec.to_builtins(changes)).encode(), durable=True)
        _sync_folders(parents)
        self._read.add(path.name)

    def _read_file(self, path: Path) -> None:
        try:
            self._add(msgspec.convert(json.loads(path.read_bytes()), list[Change]))
            self._read.add(path.name)
        except (ValueError, msgspec.ValidationError):
            self.damaged.append(path)

    def _add(self, changes: Sequence[Change]) -> None:
        for change in changes:
            if change.id not in self.changes:
                self.changes[change.id] = change
                self.saves[change.save].append(change)
                self.history.setdefault(change.subject, []).append(change)
                self._by_kind[change.subject[0]][change.subject] = None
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
