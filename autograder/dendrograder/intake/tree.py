"""Folders and zips as one kind of tree, listed only as far as it is looked at."""

import os
import re
import stat
import zipfile
from collections import deque
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from dendrograder.intake import limits
from dendrograder.intake.storage import Place, Unreadable, ZipMember, list_zip, read
from dendrolab.notebook.cells import MAX_NOTEBOOK_BYTES

_CLUTTER = re.compile(
    r"__MACOSX|__pycache__|node_modules|site-packages|Thumbs\.db|desktop\.ini|\._.*|~\$.*"
    r"|\.(DS_Store|git|venv|hypothesis|virtual_documents|\w+_cache|Trash.*)|.*Zone\.Identifier",
    re.I,
)
# What a person might hand in by mistake, in place of a notebook.
_DOCUMENT = re.compile(r"\.(pdf|html?|docx?|odt|rtf|pages|rar|7z|tar|t?gz|url|webloc|lnk)$", re.I)
_LINK = "is a link or a special file, which is never followed"


@dataclass(eq=False)
class Node:
    name: str
    origin: str  # as a person would look for it
    place: Place | None = None  # None for a folder, and for what must not be read
    problem: str = ""  # completes a sentence that starts with the name
    lister: Callable[[], list["Node"]] | None = field(default=None, repr=False)  # for a folder

    @property
    def size(self) -> int:
        return self.place.size if self.place else 0

    @cached_property
    def kind(self) -> str:
        """folder, zip, notebook, script, document, data or broken. Content counts before name."""
        if self.lister:
            return "folder"
        if self.place is None:
            return "broken"
        try:
            head = read(self.place, 512)
        except Unreadable as error:
            self.problem = str(error)
            return "broken"
        name = self.name.lower()
        if re.match(rb'(\xef\xbb\xbf)?\s*\{\s*"(cells"\s*:\s*\[\s*[{\]]|nbformat)', head):
            return "notebook"
        is_packed = head.startswith(b"PK\x03\x04")
        if name.endswith(".zip") or (is_packed and (".ipynb" in name or "." not in name)):
            return "zip"
        if _DOCUMENT.search(name):
            return "document"
        if ".ipynb" in name:
            return "notebook"
        return "script" if name.endswith((".py", ".py.txt")) else "data"

    @property
    def is_container(self) -> bool:
        return self.kind in ("folder", "zip")

    @cached_property
    def listing(self) -> list["Node"]:
        """Everything inside. If that cannot be known, nothing, and `problem` says why."""
        try:
            if self.lister:
                return self.lister()
            if self.place and self.kind == "zip":
                return _zip_children(self, self.place)
        except OSError as error:
            self.problem = f"cannot be read ({error.strerror})"
        except Unreadable as error:
            self.problem = str(error)
        return []

    @cached_property
    def children(self) -> list["Node"]:
        return sorted((c for c in self.listing if not _is_clutter(c)), key=lambda c: c.name)


Files = list[tuple[tuple[str, ...], Node]]  # each with its path


def from_disk(path: Path, origin: str, skip: Collection[Path]) -> Node:
    node = Node(_printable(path.name), _printable(origin))
    try:
        status = path.lstat()
    except OSError as error:
        node.problem = f"cannot be read ({error.strerror})"
        return node
    if stat.S_ISDIR(status.st_mode):
        node.lister = lambda: [
            from_disk(child, os.path.join(origin, child.name), skip)
            for child in path.iterdir()
            if child not in skip
        ]
    elif stat.S_ISREG(status.st_mode):
        node.place = Place(str(path), status.st_size)
    else:
        node.problem = _LINK
    return node


def walk(entries: Sequence[tuple[str, Node]]) -> tuple[Files, str]:
    """One student's files, shallowest first, and the limit that ended the search, if any."""
    queue: deque[tuple[tuple[str, ...], Node]] = deque(((name,), node) for name, node in entries)
    files: Files = []
    listed = searched = 0
    stopped = ""
    while queue:
        path, node = queue.popleft()
        listed += 1
        if listed > limits.MAX_ENTRIES:
            return files, f"{limits.MAX_ENTRIES:,} files and folders"
        searched += _search_cost(node)
        if searched > limits.MAX_SEARCHED_BYTES:
            return files, f"{limits.MAX_SEARCHED_BYTES // limits.MB} MB of notebooks and zips"
        if len(path) > limits.MAX_FOLDER_DEPTH:
            stopped = f"{limits.MAX_FOLDER_DEPTH} levels of folders"
        elif node.children:
            queue.extend(((*path, child.name), child) for child in node.children)
        elif node.problem or not node.is_container:
            files.append((path, node))
    return files, stopped


def _search_cost(node: Node) -> int:
    """How many bytes a search reads of it. What is over its own limit is not read at all."""
    if node.kind == "zip":
        is_inner = node.place is not None and bool(node.place.members)
        return node.size if is_inner and node.size <= limits.MAX_INNER_ZIP_BYTES else 0
    return node.size if node.kind != "data" and node.size <= MAX_NOTEBOOK_BYTES else 0


def _is_clutter(node: Node) -> bool:
    if _CLUTTER.fullmatch(node.name):
        return True
    inside = {child.name for child in node.listing} if node.lister else set()
    if any(name.lower().endswith(".ipynb") for name in inside):
        return False
    return (
        (node.name.startswith("dendrolab") and "__init__.py" in inside)  # handed back
        or not inside.isdisjoint({"pyvenv.cfg", "conda-meta"})
        or inside >= {"index.html", "grades.csv", "code"}  # the reports of an earlier run
    )


def _zip_children(archive: Node, place: Place) -> list[Node]:
    folders: dict[tuple[str, ...], list[Node]] = {(): []}

    def folder(path: tuple[str, ...]) -> list[Node]:
        if path not in folders:
            inside = folders[path] = []
            origin = "/".join((archive.origin, *path))
            folder(path[:-1]).append(Node(path[-1], origin, lister=lambda: inside))
        return folders[path]

    for entry in list_zip(place):
        name = _entry_name(entry)[: limits.MAX_PATH_CHARACTERS]
        path = tuple(part for part in name.split("/") if part not in ("", "."))
        problem = ""
        if ".." in path or re.match(r"/.|[A-Za-z]:/", name):
            problem = "has a path that leads outside its zip"
            keep = path.index("..") if ".." in path and name[0] != "/" else 0
            path = (*path[: min(keep, limits.MAX_FOLDER_DEPTH)], name)
        elif len(path) > limits.MAX_FOLDER_DEPTH:
            problem = f"is nested too deeply: the limit is {limits.MAX_FOLDER_DEPTH} folders"
            path = (*path[:3], path[-1])
        elif name.endswith("/") or not path:
            folder(path)
            continue
        elif stat.S_ISLNK(entry.external_attr >> 16):
            problem = _LINK
        elif entry.flag_bits & 1:
            problem = "is locked with a password"
        member = ZipMember(
            entry.header_offset,
            entry.compress_type,
            entry.compress_size,
            entry.file_size,
            entry.CRC,
        )
        inner = None if problem else Place(place.path, entry.file_size, (*place.members, member))
        node = Node(path[-1], f"{archive.origin}/{name}", inner, problem)
        folder(path[:-1]).append(node)
    return folders[()]


def _entry_name(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & 0x800:  # macOS writes UTF-8 without saying so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return _printable(name.replace("\\", "/"))


def _printable(name: str) -> str:
    text = name.encode(errors="surrogateescape").decode(errors="backslashreplace")
    return re.sub(r"[\0-\x1f\x7f]", lambda match: f"%{ord(match[0]):02X}", text)
