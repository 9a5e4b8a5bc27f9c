"""The files that go with a notebook, and loading them all when it is graded."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from dendrograder.intake import limits
from dendrograder.intake.contents import Contents, Reader, read_file
from dendrograder.intake.storage import Place
from dendrograder.intake.submissions import Work
from dendrograder.intake.tree import Node
from dendrograder.intake.uploads import Upload
from dendrolab.errors import UserError
from dendrolab.notebook.cells import read_cells

TIMESTAMP = "timestamp.txt"
_OURS = {TIMESTAMP, "dendrolab.py", "dendrograder.py"}


@dataclass(frozen=True, eq=False)
class File:
    path: tuple[str, ...]  # within the upload
    node: Node
    upload: Upload

    @property
    def label(self) -> str:
        return "/".join(self.path)

    @property
    def is_hidden(self) -> bool:
        return any(part.startswith(".") for part in self.path)


class Stored(NamedTuple):
    place: Place
    size: int
    name: str


@dataclass
class Helpers:
    stored: list[Stored] = field(default_factory=list)
    digest: str = ""
    notes: list[str] = field(default_factory=list)


def load(notebook: Stored, helpers: Sequence[Stored]) -> Work:
    cells = read_cells(read_file(*notebook), notebook.name)
    return Work(cells, {helper.name: read_file(*helper) for helper in helpers})


def imported(start: Contents, files: Sequence[File], reader: Reader) -> list[File]:
    """What a file imports or runs, directly or not. The first file of a name wins."""
    scripts = {f.path[-1]: f for f in reversed(files) if not f.is_hidden}
    found: list[File] = []
    names = sorted(start.imports)
    for name in names:
        if script := scripts.pop(f"{name}.py", None) or scripts.pop(f"{name}.ipynb", None):
            found.append(script)
            names += sorted(reader.contents(script.node).imports)
    return found


def gather(notebook: File, files: Sequence[File], scripts: Sequence[File]) -> Helpers:
    helpers = Helpers()
    digest = hashlib.sha256()
    total = 0
    left_out = []
    for name, node in dict(_beside(notebook, files, scripts)).items():
        if node.place is None or node is notebook.node or name in _OURS:
            continue
        is_full = len(helpers.stored) >= limits.MAX_HELPER_FILES
        if is_full or total + node.size > limits.MAX_HELPER_BYTES:
            left_out.append(name)
            continue
        total += node.size
        try:
            data = read_file(node.place, node.size, name)
        except UserError as refusal:
            helpers.notes.append(str(refusal))
            continue
        digest.update(f"{name}\0{len(data)}\0".encode())
        digest.update(data)
        helpers.stored.append(Stored(node.place, node.size, name))
    if left_out:
        helpers.notes.append(
            f"Left out {listed(left_out)}: the limit for files beside a notebook is "
            f"{limits.MAX_HELPER_FILES} files and {limits.MAX_HELPER_BYTES // limits.MB} MB."
        )
    helpers.digest = digest.hexdigest()
    return helpers


def listed(names: Sequence[str], most: int = 5) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if names[most:] else "")


def _beside(
    notebook: File, files: Sequence[File], scripts: Sequence[File]
) -> Iterator[tuple[str, Node]]:
    """By path from the notebook's folder, and in the order in which they are worth keeping."""
    folder = tuple(part for part in notebook.path[:-1] if part != ".ipynb_checkpoints")
    below = {
        "/".join(file.path[len(folder) :]): file.node
        for file in files
        if file.upload is notebook.upload
        and file.path[: len(folder)] == folder
        and file.node.kind in ("script", "data")
        and not any(part.startswith(".") for part in file.path[len(folder) :])
    }
    included = set(below.values())
    # A script that was uploaded apart from its notebook, or in a folder of its own.
    yield from ((s.path[-1], s.node) for s in scripts if s.node not in included)
    yield from sorted(below.items(), key=lambda item: (item[1].kind != "script", item[1].size))
