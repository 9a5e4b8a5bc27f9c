"""List the submissions in whatever an instructor was given. Nothing is extracted or chosen.

`tree` shows folders and zips alike, `layout` and `platforms` divide them into each student's
uploads, and `candidates` lists the files in those, by what `contents` says of each.
"""

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from dendrograder.intake.candidates import list_candidates
from dendrograder.intake.contents import ContentReader
from dendrograder.intake.layout import FolderLayout
from dendrograder.intake.names import composed, fold, safe_keys, words
from dendrograder.intake.submissions import Student, Submission
from dendrograder.intake.tree import from_disk
from dendrograder.intake.uploads import Upload, entries_of
from dendrolab.errors import UserError

__all__ = ["find", "find_own"]


def find(
    paths: Sequence[Path],
    assignments: Mapping[str, Collection[str]],
    only: str | None = None,
    skip: Collection[Path] = (),
) -> list[Submission]:
    """Every student's candidate files.

    `assignments` maps each name to its exercise ids. With `only`, every file is taken as meant for
    that assignment. `skip` holds the output folder, which is not searched.
    """
    if only is not None and only not in assignments:
        raise UserError(f"There is no assignment {only}. Choose from {', '.join(assignments)}.")
    roots = {_existing(path): str(path) for path in paths}
    skipped = {path.resolve() for path in skip}
    reader = ContentReader(assignments, only)
    layout = FolderLayout(reader, skipped, is_one_of_many=len(roots) > 1)
    uploads: dict[str, list[Upload]] = defaultdict(list)
    for root, origin in roots.items():
        if len(roots) == 1 and root.is_dir() and not from_disk(root, origin, skipped).children:
            raise UserError(f"{origin} holds no submissions: it is empty or cannot be read.")
        for upload in layout.uploads(root, origin):
            upload.root, upload.source = str(root), os.path.abspath(upload.source or root.parent)
            uploads[composed(upload.student.key)].append(upload)

    keys = safe_keys(uploads, skipped)
    lookalikes = Counter(fold(name).strip() for name in uploads)
    by_source: dict[str, list[Submission]] = defaultdict(list)
    for name, own in uploads.items():
        for upload in own:
            student = upload.student
            upload.student = Student(keys[name], composed(student.name or name), student.ids)
            if lookalikes[fold(name).strip()] > 1:
                alike = f"Another name differs from “{name}” only in case or spaces."
                upload.alerts += (f"{alike} They were kept apart.",)
        for upload, submission in list_candidates(own, reader):
            by_source[upload.source].append(submission)
    return [
        submission
        for source, found in by_source.items()
        for submission in _with_collected_for(found, Path(source).name, reader)
    ]


def find_own(
    path: Path, assignments: Mapping[str, Collection[str]], assignment: str | None
) -> list[Submission]:
    """The candidates in a folder, zip or file that is known to be one student's."""
    root = _existing(path)
    node = from_disk(root, str(path), ())
    upload = Upload(Student("student"), node.origin, entries_of(node), root=str(root))
    return [each for _, each in list_candidates([upload], ContentReader(assignments, assignment))]


def _with_collected_for(
    found: Sequence[Submission], source_name: str, reader: ContentReader
) -> Iterator[Submission]:
    """Works out which assignments a download or folder was collected for, from all its files.

    A file for any other assignment may be marked as a stray. An unidentified file is taken to be
    for what the same student, or else the rest of the class, handed in.
    """
    held: dict[str, set[str]] = defaultdict(set)
    for each in found:
        if not each.problem:
            held[each.student.key].add(each.assignment)
    named = reader.only or reader.named([source_name])
    main = _main_assignments(held) | ({named} if named else set())
    # Late work may be for any assignment.
    purpose = () if "late" in words(source_name) and not named else tuple(sorted(main))
    for each in found:
        assignments = {each.assignment}
        if not each.identified:
            assignments = held.get(each.student.key) or (main if len(main) == 1 else assignments)
        is_only_for_main = bool(held) and bool(named or each.address.platform)
        for name in sorted(assignments):
            is_stray = each.is_stray or (is_only_for_main and name not in main)
            yield replace(each, assignment=name, collected_for=purpose, is_stray=is_stray)


def _main_assignments(held: Mapping[str, Collection[str]]) -> set[str]:
    """The assignments that over half of the students handed in, and the single commonest one."""
    counts = Counter(assignment for own in held.values() for assignment in own)
    return {
        name
        for name, count in counts.items()
        if 2 * count > len(held) or all(count > counts[other] for other in counts if other != name)
    }


def _existing(path: Path) -> Path:
    if not os.path.exists(path):
        raise UserError(f"{path} does not exist.")
    return path.resolve()
