"""What one student handed in at one time."""

from dataclasses import dataclass, field
from datetime import datetime

from dendrograder.intake.submissions import Student
from dendrograder.intake.tree import Node


@dataclass(eq=False)
class Upload:
    student: Student  # whose key is not yet safe as a folder name
    origin: str
    entries: list[tuple[str, Node]]  # files and folders, under the names that the student gave them
    submitted_at: datetime | None = None
    late: bool | None = None
    notes: tuple[str, ...] = ()
    alerts: tuple[str, ...] = ()
    platform: str = ""
    download_name: str = ""  # empty if each entry has its own
    root: str = ""  # the PATH argument
    source: str = ""  # the download or class folder
    # Scripts that lie beside a loose notebook. They are used only if it imports them.
    nearby: list[Node] = field(default_factory=list)
    shares_folder: bool = False  # with other students, so those scripts could be anyone's


@dataclass(frozen=True, eq=False)
class UploadedFile:
    path: tuple[str, ...]  # within the upload
    node: Node
    upload: Upload

    @property
    def label(self) -> str:
        return "/".join(self.path)

    @property
    def is_hidden(self) -> bool:
        return any(part.startswith(".") for part in self.path)


def entries_of(node: Node) -> list[tuple[str, Node]]:
    """The entries of an upload that is one folder, zip or file."""
    if node.kind == "folder" and (node.children or not node.problem):
        return [(child.name, child) for child in node.children]
    return [(node.name, node)]
