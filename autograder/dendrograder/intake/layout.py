"""Divide a folder, zip or file among the students whose work it holds.

A folder's subfolders are students, and so are its loose files, by their names. The exceptions are
a folder that is one student's own, and a subfolder that is itself a class.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from dendrograder.intake import limits, platforms
from dendrograder.intake.contents import Reader
from dendrograder.intake.names import names_a_crowd, owner_in, stem
from dendrograder.intake.submissions import Student
from dendrograder.intake.tree import Node, from_disk, search_cost, walk
from dendrograder.intake.uploads import Upload, contents_of

_NOBODY = ""  # the owner of `02_naive.ipynb` or `old/`: whoever owns the folder around it
_MANY = 5  # more copies under personal names than one student keeps
_COURSE_FILES = {"index", "readme"}


@dataclass
class Layout:
    reader: Reader
    skip: Collection[Path]
    is_one_of_many: bool  # of the PATH arguments, as after `grade class/*`
    _owners_of: dict[Node, frozenset[str]] = field(default_factory=dict)

    def uploads(self, path: Path, origin: str) -> list[Upload]:
        node = from_disk(path, origin, self.skip)
        # One student's part of a download, unless a class's own name only looks like one.
        uploads = platforms.recognise(_holding(node))[0]
        if uploads and not platforms.recognise(node)[0] and len(self._owners(node)) < 2:
            return uploads
        around = (self._owner(p.name) and p.name for p in path.parents)
        folder_name = next(filter(None, around), path.parent.name)
        if not node.is_container:
            return self._single_file(node, path, folder_name)
        if node.kind == "zip":
            name = self._owner(node.name) or folder_name
        else:
            name = folder_name if self._is_assignment(node) else node.name
        return list(self._divide(node, name, node.kind == "zip", 0)) or [_whole(name, node)]

    def _single_file(self, node: Node, path: Path, folder_name: str) -> list[Upload]:
        upload = _whole(self._owner(node.name) or folder_name, node)
        scripts = [path.with_name(f"{name}.py") for name in self._imports([node], path.parent)]
        upload.nearby = [from_disk(script, str(script), ()) for script in scripts]
        if scripts:
            owners = {self._owner(other.name) for other in path.parent.glob("*.ipynb")}
            upload.shares_folder = len(owners - {_NOBODY}) > 1
        return [upload]

    def _imports(self, nodes: list[Node], folder: Path) -> list[str]:
        """The scripts in a folder that these files import, directly or through each other."""
        found: list[str] = []
        for node in nodes:
            for name in sorted(self.reader.contents(node).imports.difference(found)):
                script = folder / f"{name}.py"
                if len(name) < 100 and script.is_file():
                    found.append(name)
                    nodes.append(from_disk(script, str(script), ()))
        return found

    def _divide(self, node: Node, name: str, zipped: bool, depth: int) -> Iterator[Upload]:
        uploads, rest = platforms.recognise(node)
        by_name = {child.name: child for child in rest}
        if "submitted" in by_name and by_name.keys() & {"source", "release", "nbgrader_config.py"}:
            rest = [by_name["submitted"]]  # a whole nbgrader course
        elif not uploads and (student := self._sole_student(node, name, zipped)):
            yield _whole(student, node)
            return
        is_sole = sum(child.is_container for child in rest) == 1 and not uploads
        loose = []
        for child in rest:
            if child.name.startswith(".") and not self._is_hidden_student(child):
                continue
            if depth < limits.MAX_FOLDER_DEPTH and self._is_class(child, is_sole, zipped):
                inside = zipped or child.kind == "zip"
                yield from self._divide(child, name, inside, depth + 1)
            elif child.kind == "folder" and not self._is_assignment(child):
                uploads.append(_whole(child.name, child))
            else:
                loose.append(child)
        for upload in (*uploads, *self._loose(loose, name, bool(uploads))):
            upload.source = node.origin
            yield upload

    def _loose(self, nodes: Sequence[Node], name: str, has_others: bool) -> list[Upload]:
        uploads: dict[str, Upload] = {}
        extras = []
        for node in nodes:
            if not self._is_handed_in(node):
                extras.append(node)
                continue
            owner = self._owner(node.name) or stem(node.name) or node.name
            owner = name if owner in self.reader.assignments else owner
            upload = uploads.setdefault(owner, Upload(Student(owner), node.origin, []))
            upload.entries.append((node.name, node))
        strays = []
        for node in extras:  # `ana_helpers.py` is Ana's
            cuts = [i for i, letter in enumerate(node.name) if letter in "_- ."]
            cut = next((i for i in reversed(cuts) if node.name[:i] in uploads), None)
            if cut is not None:
                names = {node.name, node.name[cut + 1 :]} - {""}
                uploads[node.name[:cut]].entries += [(each, node) for each in sorted(names)]
            elif node.kind == "script":
                strays.append(node)
        for upload in uploads.values():
            upload.nearby, upload.shares_folder = strays, has_others or len(uploads) > 1
        return list(uploads.values())

    def _sole_student(self, node: Node, name: str, zipped: bool) -> str | None:
        """The student's name, if everything here is one student's."""
        owners = self._owners(node)
        handed_in = [c for c in node.children if c.name[0] != "." and self._is_handed_in(c)]
        if len(owners) > 1 or any(
            self._is_class(c, len(handed_in) == 1, zipped) for c in handed_in
        ):
            return None
        folders = {c for c in handed_in if c.kind == "folder" and not self._is_assignment(c)}
        own = [
            c
            for c in handed_in
            if c not in folders and not self._owner(c.name) and self._has_work(c)
        ]
        if own or (zipped and _NOBODY in owners):
            # A browser numbers a whole class's files as it downloads them.
            copies = Counter(self.reader.named([c.name]) for c in own if c.kind == "notebook")
            return None if max(copies.values(), default=0) > _MANY else name
        people = {self._owner(child.name) for child in handed_in} - {_NOBODY}
        if len(people) > 1 or (
            not zipped and any(self._owner(c.name) or self._has_work(c) for c in folders)
        ):
            return None
        is_personal = self._owner(node.name) and not names_a_crowd(node.name)
        if not people or (is_personal and (zipped or self.is_one_of_many)):
            return name
        return None if folders and zipped else people.pop()

    def _is_class(self, node: Node, is_sole: bool, zipped: bool, depth: int = 0) -> bool:
        if not node.is_container or depth > limits.MAX_ZIP_DEPTH:
            return False
        is_labelled = names_a_crowd(node.name) or self._is_assignment(node)
        students = {upload.student.key for upload in platforms.recognise(node)[0]}
        if len(students) >= (1 if is_labelled or zipped or node.kind == "zip" else 2):
            return True
        if not (is_sole or is_labelled) and walk(contents_of(node))[1]:
            return False  # one student's, and over a limit: look no further
        owners = self._owners(node)
        count = len(owners - {_NOBODY})
        if count and stem(node.name).lower() in ("submitted", "submissions"):
            return True
        if not is_labelled and count <= self._assignments_held(node):
            count = min(count, 1)  # Lab1_Smith, Lab2_Smith and so on are not several students
        if count >= _MANY and (is_sole or is_labelled):
            return True
        if _NOBODY in owners:
            return False
        if self._is_assignment(node):
            return count >= 1
        if is_labelled or (is_sole and (zipped or node.kind == "zip")):
            needed = 2
        else:
            needed = 3 if is_sole or node.kind == "zip" else _MANY
        inner = [child for child in node.children if child.is_container]
        is_wrapper = (is_sole or is_labelled) and len(inner) == 1
        return count >= needed or (is_wrapper and self._is_class(inner[0], True, zipped, depth + 1))

    def _owners(self, node: Node, depth: int = 0) -> frozenset[str]:
        """The names under which work lies here, looking through impersonal folders."""
        if node in self._owners_of:
            return self._owners_of[node]
        owners: set[str] = set()
        own = [c for c in node.children if c.kind == "notebook" and not self._owner(c.name)]
        helpers = {f"{name}.py" for c in own[:_MANY] for name in self.reader.contents(c).imports}
        wasted = 0  # bytes read without finding work: each part of a zip bomb has its own limit
        for child in node.children:
            if len(owners) > _MANY or wasted > 2 * limits.MAX_SEARCHED_BYTES:
                break
            if child.name.startswith(".") or child.name in helpers:
                continue
            owner = self._owner(child.name)
            if child.is_container and not owner and depth < limits.MAX_ZIP_DEPTH:
                owners |= self._owners(child, depth + 1)
            elif self._has_work(child) and (owner or child.kind != "script" or not owners):
                owners.add(owner)
            else:
                wasted += sum(map(search_cost, (file for _, file in walk(contents_of(child))[0])))
        return self._owners_of.setdefault(node, frozenset(owners))

    def _assignments_held(self, node: Node) -> int:
        notebooks = [c for c in node.children if c.kind == "notebook"][: 2 * _MANY]
        return len({self.reader.contents(c).assignment for c in notebooks} - {None})

    def _has_work(self, node: Node) -> bool:
        return any(self.reader.is_work(file) for _, file in walk([(node.name, node)])[0])

    def _is_handed_in(self, node: Node) -> bool:
        """Whether this was meant as somebody's work, readable or not."""
        if node.kind in ("script", "data"):
            return self.reader.is_work(node)
        return node.kind != "document" or stem(node.name).lower() not in _COURSE_FILES

    def _is_hidden_student(self, node: Node) -> bool:
        if node.kind == "broken":
            return True
        return node.name != ".ipynb_checkpoints" and self._has_work(node)

    def _is_assignment(self, node: Node) -> bool:
        return bool(self.reader.named([node.name])) and not self._owner(node.name)

    def _owner(self, name: str) -> str:
        return owner_in(name, self.reader.assignments)


def _whole(name: str, node: Node) -> Upload:
    return Upload(Student(name), node.origin, contents_of(node), source=node.origin)


def _holding(node: Node) -> Node:
    return Node("", "", lister=lambda: [node])
