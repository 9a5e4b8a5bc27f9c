"""Find the submissions in whatever an instructor was given. Nothing is extracted or changed.

`tree` shows folders and zips alike, `layout` and `platforms` divide them into each student's
uploads, and `choosing` grades the best of the `candidates`, by what `contents` says of each.
"""

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from dendrograder.intake.choosing import submissions
from dendrograder.intake.contents import Reader
from dendrograder.intake.layout import Layout
from dendrograder.intake.names import fold, safe_keys
from dendrograder.intake.submissions import Student, Submission
from dendrograder.intake.tree import from_disk
from dendrograder.intake.uploads import Upload, contents_of
from dendrolab.errors import UserError

__all__ = ["find", "find_one"]


def find(
    paths: Sequence[Path],
    assignments: Mapping[str, Collection[str]],
    only: str | None = None,
    skip: Collection[Path] = (),
) -> list[Submission]:
    """One submission for each student and assignment, sorted.

    `assignments` maps each name to its exercise ids. With `only`, every student has exactly one
    submission, for that assignment. `skip` holds the output folder, which is not searched.
    """
    if only is not None and only not in assignments:
        raise UserError(f"There is no assignment {only}. Choose from {', '.join(assignments)}.")
    roots = {_existing(path): str(path) for path in paths}
    skipped = {path.resolve() for path in skip}
    reader = Reader(assignments, only)
    layout = Layout(reader, skipped, is_one_of_many=len(roots) > 1)
    uploads: dict[str, list[Upload]] = defaultdict(list)
    for root, origin in roots.items():
        if len(roots) == 1 and root.is_dir() and not from_disk(root, origin, skipped).children:
            raise UserError(f"{origin} holds no submissions: it is empty or cannot be read.")
        for upload in layout.uploads(root, origin):
            upload.root = str(root)
            uploads[upload.student.key].append(upload)

    keys = safe_keys(uploads, skipped)
    lookalikes = Counter(map(fold, uploads))
    rows = []
    for name, own in uploads.items():
        student = own[0].student
        student = replace(student, key=keys[name], name=student.name or name)
        alerts = []
        if lookalikes[fold(name)] > 1:
            alerts.append(f"Another name differs from {name} only in case. They were kept apart.")
        for row in submissions(student, own, reader):
            rows.append(replace(row, alerts=(*row.alerts, *alerts)))

    # If the whole class handed in one assignment, that is what an unreadable file was meant to be.
    told = {row.assignment for row in rows} - {None}
    if len(told) == 1:
        rows = [replace(row, assignment=next(iter(told))) for row in rows]
    return sorted(rows, key=lambda row: (fold(row.student.key), row.student.key, row.assignment))


def find_one(path: Path, assignments: Mapping[str, Collection[str]], assignment: str) -> Submission:
    """The submission in a folder, zip or file that is known to be one student's."""
    root = _existing(path)
    node = from_disk(root, str(path), ())
    student = Student("student")
    upload = Upload(student, node.origin, contents_of(node), root=str(root))
    return submissions(student, [upload], Reader(assignments, assignment))[0]


def _existing(path: Path) -> Path:
    if not os.path.exists(path):
        raise UserError(f"{path} does not exist.")
    return path.resolve()
