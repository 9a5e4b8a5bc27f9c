"""`dendrograder grade`."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from dendrograder import intake
from dendrograder.classroom.folder import Folder
from dendrograder.classroom.setup import course_for
from dendrograder.commands.class_run import grade_class
from dendrograder.commands.confining import run_confined
from dendrograder.intake.submissions import Submission
from dendrograder.machine import cores
from dendrolab.paths import shipped


def grade(
    course_root: Path | None,
    paths: Sequence[Path],
    out: Path,
    jobs: int | None,
    assignment: str | None,
    gradebook: Path | None,
    container: bool,
    unconfined: bool,
) -> int:
    course = course_for(Folder(out), course_root)
    submissions = intake.find(paths, course.exercise_ids, assignment, skip=[out])
    run = partial(
        grade_class,
        course,
        submissions,
        out,
        jobs=jobs or cores(),
        paths=[str(path.resolve()) for path in paths],
        only=assignment,
        gradebook=gradebook,
        # A changed test needs new stored inputs. Draw those here, and not in each worker.
        prepare=lambda name: course.assignment(name).suite.stored_examples,
    )
    is_trusted = partial(_are_our_examples, submissions)
    return run_confined(run, container=container, unconfined=unconfined, is_trusted=is_trusted)


def _are_our_examples(submissions: Sequence[Submission]) -> bool:
    """Whether all the files are the kit's example class. They are compared by content."""
    listed = shipped("examples") / "digests.txt"
    known = listed.read_text().split() if listed.is_file() else []
    return all(each.digest in known for each in submissions if each.load)
