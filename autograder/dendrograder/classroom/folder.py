"""The results folder. Every write is atomic, and only files that we wrote are ever replaced.

Each report has a receipt under .dendrograder/written: the hashes of what we put at that path
and, once the write is complete, a tag for what it was made from.
"""

import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from dendrograder.digests import full_digest
from dendrograder.machine import write_file
from dendrograder.terminal import say
from dendrolab.errors import UserError


@dataclass(frozen=True)
class Folder:
    path: Path

    @property
    def state(self) -> Path:
        return self.path / ".dendrograder"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """One run at a time. The system frees the lock however its holder ends."""
        self.state.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.state / "lock")
        try:
            held = lock.acquire(timeout=0)
        except Timeout:
            say(f"Waiting for another run that is writing to {self.path}.")
            held = lock.acquire()
        with held:
            yield

    def owns(self, name: str) -> bool:
        return self._receipt(name).exists()

    def check_free(self, names: Iterable[str]) -> None:
        """Refuses if any of these paths holds something that we did not write."""
        for name in names:
            if os.path.lexists(self.path / name) and not self.owns(name):
                raise UserError(
                    f"{self.path / name} is in the way, and dendrograder did not write it. "
                    "Move it, or choose another folder for --out."
                )

    def is_current(self, name: str, tag: str) -> bool:
        """Whether the report is there, and was published with this tag."""
        try:
            return self._receipt_words(name)[-1:] == [f"{tag}:{(self.path / name).stat().st_size}"]
        except FileNotFoundError:
            return False

    def tag_of(self, name: str) -> str:
        """Changes whenever the file does."""
        return self._receipt_words(name)[-1]

    def publish(self, name: str, pieces: Iterable[bytes], tag: str = "") -> None:
        """Writes a report. `tag` stands for what it was made from, for `is_current` to compare."""
        self.check_free([name])
        data = b"".join(pieces)
        old, new = self._set_aside_if_edited(name), full_digest(data)
        write_file(self._receipt(name), f"{old} {new}".encode())
        if old != new:
            write_file(self.path / name, data)
        with self._receipt(name).open("a") as receipt:
            receipt.write(f" {tag}:{len(data)}")

    def withdraw_all_but(self, names: Collection[str]) -> None:
        """Deletes every report of ours that is not named."""
        written = self.state / "written"
        for parent, _, files in os.walk(written):
            for file in files:
                name = Path(parent, file).relative_to(written).as_posix().removesuffix(".sha")
                if name not in names and file.endswith(".sha"):
                    self._withdraw(name)

    def _withdraw(self, name: str) -> None:
        if self._set_aside_if_edited(name):
            (self.path / name).unlink()
        self._receipt(name).unlink()
        for parent in list(Path(name).parents)[:-1]:
            with suppress(OSError):  # something else is in it
                (self.path / parent).rmdir()

    def _set_aside_if_edited(self, name: str) -> str:
        """Renames a report that a person edited. Returns the hash of what is left, or ""."""
        path = self.path / name
        if not path.exists():
            return ""
        found = full_digest(path.read_bytes())
        if found in self._receipt_words(name):
            return found
        spares = (path.with_name(f"{path.stem}.edited-{n}{path.suffix}") for n in count(1))
        spare = next(spare for spare in spares if not os.path.lexists(spare))
        path.rename(spare)
        say(f"{name} had been edited, so it is kept as {spare.name}. Marks go in marking.csv.")
        return ""

    def _receipt(self, name: str) -> Path:
        return self.state / "written" / f"{name}.sha"

    def _receipt_words(self, name: str) -> list[str]:
        return self._receipt(name).read_text("ascii", errors="replace").split()
