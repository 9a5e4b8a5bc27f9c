"""Divide a folder, zip or file among the students whose work it holds.

A folder's subfolders are students, and so are its loose files, by their names. The exceptions are
a folder that is one student's own, and a subfolder that is itself a class. Names decide which,
never the number of files. Where the names leave it open, the run stops and says what to do.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from dendrograder.intake import limits, platforms
from dendrograder.intake.contents import ContentReader
from dendrograder.intake.names import names_a_class, owner_in, stem, without_copy_marks, words
from dendrograder.intake.submissions import Student
from dendrograder.intake.tree import Node, from_disk, walk
from dendrograder.intake.uploads import Upload, entries_of
from dendrograder.terminal import listed
from dendrolab.errors import UserError

_NOBODY = ""  # the owner of `02_naive.ipynb` or `old/`: whoever owns the folder around it
_COURSE_FILES = {"index", "readme"}


@dataclass
class FolderLayout:
    reader: ContentReader
    skip: Collection[Path]
    is_one_of_many: bool  # of the PATH arguments, as after `grade class/*`

    def uploads(self, path: Path, origin: str) -> list[Upload]:
        """The uploads under one PATH argument."""
        node = from_disk(path, origin, self.skip)
        # One student's part of a download, unless a class's own name only looks like one.
        part = platforms.recognise([node])[0]
        if part and not platforms.recognise(node.children)[0] and not self._competing_names(node):
            return part
        around = (folder.name for folder in path.parents if self._owner(folder.name))
        folder_name = next(around, path.parent.name)
        if not node.is_container:
            return [self._single_file(node, path, self._owner(node.name) or folder_name)]
        if node.kind == "zip":
            name = self._owner(node.name) or folder_name
        else:
            name = folder_name if self._is_assignment(node) else node.name
        if self.is_one_of_many and names_a_class(node.name) and not (node.children or node.problem):
            return []  # such as late/, before anything is late
        return list(self._divide(node, name, node.kind == "zip", 0)) or [_as_one_upload(name, node)]

    def _single_file(self, node: Node, path: Path, name: str) -> Upload:
        upload = _as_one_upload(name, node)
        upload.nearby = [from_disk(p, str(p), ()) for p in sorted(path.parent.glob("*.py"))]
        if upload.nearby:
            owners = {self._owner(other.name) for other in path.parent.glob("*.ipynb")}
            upload.shares_folder = len(owners - {_NOBODY}) > 1
        return upload

    def _divide(self, node: Node, name: str, zipped: bool, depth: int) -> Iterator[Upload]:
        """The uploads in a folder or zip, and in any classes within it.

        `name` is the student's name if it all turns out to be one student's and no file names them.
        `zipped` says whether it is, or lies in, a zip.
        """
        uploads, rest = platforms.recognise(node.children)
        by_name = {child.name: child for child in rest}
        if "submitted" in by_name and by_name.keys() & {"source", "release", "nbgrader_config.py"}:
            rest = [by_name["submitted"]]  # a whole nbgrader course
        rest = [child for child in rest if self._is_listed(child)]
        is_sole = not uploads and sum(map(self._is_handed_in, rest)) == 1
        classes = [
            child
            for child in rest
            if depth < limits.MAX_FOLDER_DEPTH and self._is_class(child, is_sole, zipped)
        ]
        for child in classes:
            yield from self._divide(child, name, zipped or child.kind == "zip", depth + 1)
        if not (uploads or classes):
            if student := self._sole_student(node, rest, name, zipped):
                yield _as_one_upload(student, node)
                return
            self._refuse_possible_classes(rest)
        rest = [child for child in rest if child not in classes]
        uploads += [
            _as_one_upload(child.name, child) for child in rest if self._is_plain_folder(child)
        ]
        loose = [child for child in rest if not self._is_plain_folder(child)]
        for upload in (*uploads, *self._uploads_of_loose_files(loose, name, bool(uploads))):
            upload.source = node.origin
            yield upload

    def _uploads_of_loose_files(
        self, nodes: Sequence[Node], name: str, has_others: bool
    ) -> list[Upload]:
        """Groups files such as `ana_02_naive.ipynb` and `bo.zip` by the student that they name."""
        uploads: dict[str, Upload] = {}
        for node in filter(self._is_handed_in, nodes):
            owner = self._owner(node.name) or stem(node.name) or node.name
            owner = name if owner in self.reader.assignments else owner
            upload = uploads.setdefault(owner, Upload(Student(owner), node.origin, []))
            upload.entries.append((node.name, node))
        unowned = []
        for node in (node for node in nodes if not self._is_handed_in(node)):
            # `ana_helpers.py` is Ana's.
            cuts = [i for i, letter in enumerate(node.name) if letter in "_- ."]
            cut = next((i for i in reversed(cuts) if node.name[:i] in uploads), None)
            if cut is not None:
                names = {node.name, node.name[cut + 1 :]} - {""}
                uploads[node.name[:cut]].entries += [(each, node) for each in sorted(names)]
            elif node.kind == "script":
                unowned.append(node)
        for upload in uploads.values():
            upload.nearby, upload.shares_folder = unowned, has_others or len(uploads) > 1
        return list(uploads.values())

    def _sole_student(
        self, node: Node, children: Sequence[Node], name: str, zipped: bool
    ) -> str | None:
        """The student's name, if everything here is one student's."""
        owners = set().union(*self._owners_by_assignment(node).values())
        if len(owners) > 1:
            return None
        handed_in = list(filter(self._is_handed_in, children))
        folders = list(filter(self._is_plain_folder, handed_in))
        is_personal = bool(self._owner(node.name)) and not names_a_class(node.name)
        own = [c for c in handed_in if c not in folders and not self._owner(c.name)]
        if _NOBODY in owners and (zipped or any(map(self._has_work, own))):
            copies = self._numbered_copies(own)
            if not copies or (is_personal and self.is_one_of_many):
                return name
            if names_a_class(node.name):
                return None
            raise UserError(
                f"{node.origin} holds {listed(copies)}, which could be one student's versions or "
                "several students' work. For several students, name each file for its student. "
                "For one, give the file to grade, or the folder that holds theirs."
            )
        people = {self._owner(child.name) for child in handed_in} - {_NOBODY}
        if len(people) > 1 or (folders and not zipped and (owners or people)):
            return None
        if not people or (is_personal and (zipped or self.is_one_of_many)):
            return name
        return None if folders and zipped else people.pop()

    def _numbered_copies(self, nodes: Sequence[Node]) -> list[str]:
        """Files such as `x.ipynb` and `x (1).ipynb` whose answers differ.

        A browser numbers files like that both for one student's drafts and for a whole class.
        """
        versions: dict[str, dict[str, str]] = defaultdict(dict)
        for node in nodes:
            if node.kind == "notebook" and (contents := self.reader.contents(node)).answered:
                versions[without_copy_marks(node.name)][contents.digest] = node.name
        return next((list(names.values()) for names in versions.values() if len(names) > 1), [])

    def _is_class(self, node: Node, is_sole: bool, zipped: bool, depth: int = 0) -> bool:
        """Whether a folder or zip within a PATH is a class, and not one student's.

        `is_sole` says that nothing else was handed in beside it.
        """
        if not node.is_container or depth > limits.MAX_ZIP_DEPTH:
            return False
        is_packed = zipped or node.kind == "zip"
        is_labelled = names_a_class(node.name) or self._is_assignment(node)
        students = {upload.student.key for upload in platforms.recognise(node.children)[0]}
        if len(students) > 1 or (students and (is_labelled or is_packed)):
            return True
        # Zipping a folder puts one folder around everything.
        if not (is_labelled or (is_sole and is_packed)):
            return False
        owners = set().union(*self._owners_by_assignment(node).values())
        if self._competing_names(node) or (is_labelled and len(owners - {_NOBODY}) > 1):
            return True
        if _NOBODY in owners or not owners:
            return False
        if self._is_assignment(node) or all(map(names_a_class, words(stem(node.name)))):
            return True
        inner = [child for child in node.children if child.is_container]
        return len(inner) == 1 and self._is_class(inner[0], True, is_packed, depth + 1)

    def _refuse_possible_classes(self, children: Sequence[Node]) -> None:
        """Stops the run if every child holds one assignment under several names.

        Each could then be a class. If even one child is plainly a student's, the others are taken
        to be students too, who gave their versions odd names.
        """
        handed_in = [self._unwrapped(child) for child in children if self._is_handed_in(child)]
        if handed_in and all(c.is_container and self._competing_names(c) for c in handed_in):
            origin, names = handed_in[0].origin, listed(self._competing_names(handed_in[0]))
            raise UserError(
                f"{origin} holds work under the names {names}, which "
                "could be one student's versions or several students' work. If it is a class, give "
                "it as a PATH of its own. If it is one student's, keep only the version to grade."
            )

    def _unwrapped(self, node: Node) -> Node:
        """The node, or what lies inside it if it holds nothing but one folder."""
        while len(node.children) == 1 and node.children[0].kind == "folder":
            node = node.children[0]
        return node

    def _competing_names(self, node: Node) -> list[str]:
        """Personal names under which the same assignment lies here, if there are several."""
        own = set(words(stem(node.name)))  # `ana/ana_v2.ipynb` is nobody else's
        for owners in self._owners_by_assignment(node).values():
            others = sorted(name for name in owners if name and not own <= set(words(name)))
            if len(others) > 1:
                return others
        return []

    def _owners_by_assignment(self, node: Node) -> dict[str | None, set[str]]:
        """For each assignment, the students that the paths to its files name.

        `old/ana_02_naive.ipynb` names Ana, and `old/02_naive.ipynb` names `_NOBODY`.
        """
        files = [
            (path, file)
            for path, file in walk([(child.name, child) for child in node.children])[0]
            if not any(part.startswith(".") for part in path) and self.reader.is_work(file)
        ]
        beside = (file for path, file in files if len(path) == 1 and file.kind == "notebook")
        imports = {
            name
            for f in beside
            if not self._owner(f.name)
            for name in self.reader.contents(f).imports
        }
        owners = defaultdict(set)
        for path, file in files:
            if file.kind != "script" or stem(path[0]) not in imports:
                assignment = self.reader.named([file.name]) or self.reader.contents(file).assignment
                owners[assignment].add(next(filter(None, map(self._owner, path)), _NOBODY))
        return owners

    def _has_work(self, node: Node) -> bool:
        return any(self.reader.is_work(file) for _, file in walk([(node.name, node)])[0])

    def _is_handed_in(self, node: Node) -> bool:
        """Whether this was meant as somebody's work, readable or not."""
        if node.kind in ("script", "data"):
            return self.reader.is_work(node)
        return node.kind != "document" or stem(node.name).lower() not in _COURSE_FILES

    def _is_listed(self, node: Node) -> bool:
        """A hidden name is passed over, unless it may be a student's."""
        if not node.name.startswith(".") or node.kind == "broken":
            return True
        return node.name != ".ipynb_checkpoints" and self._has_work(node)

    def _is_plain_folder(self, node: Node) -> bool:
        return node.kind == "folder" and not self._is_assignment(node)

    def _is_assignment(self, node: Node) -> bool:
        """Whether the name is an assignment's alone: `02_naive`, but not `ana_02_naive`."""
        return bool(self.reader.named([node.name])) and not self._owner(node.name)

    def _owner(self, name: str) -> str:
        return owner_in(name, self.reader.assignments)


def _as_one_upload(name: str, node: Node) -> Upload:
    return Upload(Student(name), node.origin, entries_of(node))
