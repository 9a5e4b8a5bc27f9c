"""`dendrograder grade`."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from dendrograder import intake
from dendrograder.authoring.catalog import Course
from dendrograder.classroom.folder import Folder
from dendrograder.classroom.outcome import UNIDENTIFIED
from dendrograder.classroom.store import load_attempts
from dendrograder.commands.class_run import grade_class
from dendrograder.intake.submissions import Submission
from dendrograder.machine import cores
from dendrograder.terminal import say
from dendrolab.errors import UserError
from dendrolab.execution.processes import Unconfinable
from dendrolab.paths import shipped

_Identity = tuple[str, str, str]  # student, assignment, digest


def grade(
    course: Course,
    paths: Sequence[Path],
    out: Path,
    jobs: int | None,
    assignment: str | None,
    gradebook: Path | None,
    unconfined: bool,
) -> int:
    find = partial(intake.find, assignments=course.exercise_ids, only=assignment, skip=[out])
    submissions = find(paths)
    if len(paths) > 1:
        for path, identities in _missed(submissions, paths, out).items():
            with suppress(UserError):  # it is empty now
                submissions = _joined(submissions, find([path]), identities)
    run = partial(
        grade_class,
        course,
        submissions,
        out,
        jobs=jobs or cores(),
        gradebook=gradebook,
        # A new seed or a changed test needs new inputs. Draw them here, and not in each worker.
        prepare=lambda name: course.assignment(name).suite.drawn,
    )
    try:
        return run(confined=not unconfined)
    except Unconfinable:
        if not _are_our_examples(submissions):
            raise
    say("Nothing can confine code here. The example class is the kit's own, so it runs unconfined.")
    return run(confined=False)


def _missed(
    submissions: Sequence[Submission], paths: Sequence[Path], out: Path
) -> dict[Path, set[_Identity]]:
    """Earlier work from each PATH that a search of them all together did not return.

    That search keeps one file for each student, which may not be the attempt that counts in `out`.
    """
    found = set(map(_identity, submissions))
    given = {str(path.resolve()): path for path in paths}
    missed = defaultdict(set)
    with suppress(OSError):  # the run itself explains a folder that cannot be used
        for attempt in load_attempts(Folder(out)):
            if attempt.root in given and attempt.identity not in found:
                missed[given[attempt.root]].add(attempt.identity)
    return missed


def _joined(
    submissions: Sequence[Submission], others: Sequence[Submission], wanted: set[_Identity]
) -> list[Submission]:
    again = [each for each in others if _identity(each) in wanted]
    # Only the rest of its own PATH tells which assignment an unreadable file was meant for.
    told = {(each.student.key, UNIDENTIFIED, each.digest) for each in again}
    return [*(each for each in submissions if _identity(each) not in told), *again]


def _identity(submission: Submission) -> _Identity:
    return submission.student.key, submission.assignment or UNIDENTIFIED, submission.digest


def _are_our_examples(submissions: Sequence[Submission]) -> bool:
    """By content, so that a student's file put among them does not count."""
    listed = shipped("examples") / "digests.txt"
    known = listed.read_text().split() if listed.is_file() else []
    return all(each.digest in known for each in submissions if each.load)
