"""The scripts and data that go with a notebook."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence

from dendrograder.intake import limits
from dendrograder.intake.contents import ContentReader, read_own_cells
from dendrograder.intake.storage import Place, read_whole
from dendrograder.intake.submissions import Work
from dendrograder.intake.tree import Node
from dendrograder.intake.uploads import UploadedFile
from dendrograder.terminal import listed
from dendrolab.errors import UserError

TIMESTAMP = "timestamp.txt"
_RESERVED_NAMES = {TIMESTAMP, "dendrolab.py", "dendrograder.py"}


def load(notebook: Place, name: str, companions: Mapping[str, Place]) -> Work:
    files = {path: read_whole(place, path) for path, place in companions.items()}
    return Work(read_own_cells(notebook, name), files)


def imported_scripts(
    file: UploadedFile, scripts: Sequence[UploadedFile], reader: ContentReader
) -> list[UploadedFile]:
    """What a file imports or runs, directly or not. Of two with one name, the nearer is taken."""
    upload = file.upload
    loose = [] if upload.shares_folder else upload.nearby
    nearest = sorted(scripts, key=lambda s: (s.upload is not upload, s.path[:-1] != file.path[:-1]))
    nearest += [UploadedFile((node.name,), node, upload) for node in loose if node.kind == "script"]
    by_name = {script.path[-1]: script for script in reversed(nearest) if not script.is_hidden}
    found = []
    names = sorted(reader.contents(file.node).imports)
    for name in names:
        if script := by_name.pop(f"{name}.py", None) or by_name.pop(f"{name}.ipynb", None):
            found.append(script)
            names += sorted(reader.contents(script.node).imports)
    return [script for script in found if script.node is not file.node]


def companions_of(
    notebook: UploadedFile, files: Sequence[UploadedFile], scripts: Sequence[UploadedFile]
) -> tuple[dict[str, Place], str, list[str]]:
    """The scripts and data to put beside a notebook when it is graded.

    Returns them by their path from the notebook, a digest of them all, and notes on any that were
    left out.
    """
    companions: dict[str, Place] = {}
    digest = hashlib.sha256()
    total = 0
    notes, left_out = [], []
    for name, node in dict(_beside(notebook, files, scripts)).items():
        if node.place is None or node is notebook.node or name in _RESERVED_NAMES:
            continue
        is_full = len(companions) >= limits.MAX_HELPER_FILES
        if is_full or total + node.size > limits.MAX_HELPER_BYTES:
            left_out.append(name)
            continue
        total += node.size
        try:
            data = read_whole(node.place, name)
        except UserError as error:
            notes.append(str(error))
            continue
        digest.update(f"{name}\0{len(data)}\0".encode())
        digest.update(data)
        companions[name] = node.place
    if left_out:
        notes.append(
            f"Left out {listed(left_out)}: the limit for files beside a notebook is "
            f"{limits.MAX_HELPER_FILES} files and {limits.MAX_HELPER_BYTES // limits.MB} MB."
        )
    return companions, digest.hexdigest(), notes


def _beside(
    notebook: UploadedFile, files: Sequence[UploadedFile], scripts: Sequence[UploadedFile]
) -> Iterator[tuple[str, Node]]:
    """Each possible companion by its path from the notebook: scripts first, then small files."""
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
