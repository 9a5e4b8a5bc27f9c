"""Version 0.1 gave some students another key than they get now. Their work and marks follow them.

It kept outer spaces and decomposed accents, which no spreadsheet gives back. It also read Canvas's
`team_7_41234_9876543_x.ipynb` as the work of "team" with the id 7, not "team_7" with the id 41234.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from dendrograder.intake.names import composed, safe_keys
from dendrograder.intake.platforms import canvas_students
from dendrograder.intake.submissions import Student, Submission


@dataclass(frozen=True)
class OldKeys:
    misread: dict[str, dict[str, Student]] = field(default_factory=dict)  # by assignment, old key

    def new_key(self, key: str, assignment: str) -> str:
        return self.new_student(Student(key), assignment).key

    def new_student(self, old: Student, assignment: str) -> Student:
        student = self.misread.get(assignment, {}).get(old.key, old)
        key = composed(student.key)
        if student.key == key.strip():
            return student
        return replace(student, key=safe_keys([key], ())[key])


def find_old_keys(stored: Sequence[Submission]) -> OldKeys:
    """Reads the names in each download again. `stored` is in the order in which it was graded."""
    downloads = defaultdict(list)
    for each in stored:
        downloads[each.root, each.assignment].append(_name_in_download(each))
    students = {download: canvas_students(names) for download, names in downloads.items()}

    misread: dict[str, dict[str, Student]] = defaultdict(dict)
    for each in {each.key: each for each in stored}.values():  # marks were typed for the latest
        student = students[each.root, each.assignment].get(_name_in_download(each))
        if student and student.key != each.student.key:
            misread[each.assignment][each.student.key] = student
    return OldKeys(dict(misread))


def _name_in_download(each: Submission) -> str:
    """The name that Canvas gave the file or its zip. Empty if it did not come from Canvas."""
    names = Path(each.origin).parts if "canvas" in each.student.ids else ()
    return next((name for name in names if name.startswith(f"{each.student.key}_")), "")
