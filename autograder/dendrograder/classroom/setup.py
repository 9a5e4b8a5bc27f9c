"""What a results folder was graded with, so that a run from anywhere gives the same marks."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path

from dendrograder.authoring.catalog import Course, open_course
from dendrograder.classroom import store
from dendrograder.classroom.folder import Folder
from dendrograder.classroom.gradebook.exports import Column
from dendrograder.terminal import say
from dendrolab.errors import UserError


@dataclass(frozen=True)
class FolderSetup:
    course: str = ""  # its folder; empty for the kit's own
    seed: int | None = None
    paths: tuple[str, ...] = ()  # every PATH that was graded, earliest first
    export: str = ""  # our copy of the latest --gradebook file, in the state folder
    columns: dict[str, Column] = field(default_factory=dict)  # each assignment's, in that export

    def with_course(self, folder: Folder, course: Course) -> "FolderSetup":
        root, out = course.root, folder.path.resolve()
        # Results that lie inside their course stay with it when it is moved or copied.
        where = os.path.relpath(root, out) if root and out.is_relative_to(root) else root or ""
        return replace(self, course=str(where), seed=course.seed)


def load_setup(folder: Folder) -> FolderSetup:
    if setup := store.load(folder, "setup", FolderSetup):
        return setup
    if (folder.state / "setup").exists():
        raise UserError(
            f"{folder.state / 'setup'} is damaged. Delete it, then grade every PATH again, with "
            "--course and --gradebook if you used them."
        )
    # Version 0.1 numbered its runs instead.
    runs = {a.root: a.run for a in sorted(store.load_attempts(folder), key=lambda a: a.run)}
    return FolderSetup(paths=tuple(sorted(runs, key=runs.__getitem__)))


def course_for(folder: Folder, given: Path | None) -> Course:
    """The course that is given, else the folder's own, else the one that we are in."""
    setup = load_setup(folder)
    if setup.course and not given:
        given = (folder.path.resolve() / setup.course).resolve()
        if not given.is_dir():
            raise UserError(
                f"{folder.path} was graded with the course in {given}, which is no longer there. "
                "Say where it is now with --course."
            )
        if not Path.cwd().is_relative_to(given):
            say(f"Using the course in {given}, as before. --course chooses another.")
    course = open_course(given, setup.seed)
    if setup.paths and setup.seed is None and not course.root:
        say(
            f"{folder.path} does not record its course, so the kit's own is used. "
            "If you have a course folder, run again with --course."
        )
    return course
