"""One run of `dendrograder grade`, from start to finish."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from dendrograder.authoring.catalog import Course
from dendrograder.classroom import store
from dendrograder.classroom.attempts import in_order, superseded, without_copies
from dendrograder.classroom.changes import print_changes
from dendrograder.classroom.class_results import ClassResults
from dendrograder.classroom.course_summary import summarise
from dendrograder.classroom.folder import Folder
from dendrograder.classroom.gradebook.applying import apply_export
from dendrograder.classroom.marking import Marking
from dendrograder.classroom.setup import load_setup
from dendrograder.classroom.store import Attempt
from dendrograder.commands.jobs import JobRunner, OpenGrader
from dendrograder.commands.workers import grade_all
from dendrograder.intake.names import REPORT_NAMES
from dendrograder.intake.submissions import Submission
from dendrograder.reports import class_files, gradebook_file, student_files
from dendrograder.reports.refresh import write_reports
from dendrograder.terminal import count, say, with_progress
from dendrolab.errors import UserError

_WORTH_A_POOL = 3  # submissions to grade: for fewer, starting workers takes longer than it saves


def grade_class(
    course: Course,
    submissions: Sequence[Submission],
    out: Path,
    *,
    jobs: int,
    confined: bool,
    paths: Sequence[str],
    only: str | None = None,
    gradebook: Path | None = None,
    open_grader: OpenGrader | None = None,
    prepare: Callable[[str], object] = lambda _assignment: None,
) -> int:
    """Grade what is new, bring every file in `out` up to date, and return the exit status.

    `paths` is the resolved PATH arguments, and `only` is --assignment. `prepare` is called once for
    each assignment that has work to grade, before any worker starts.
    """
    if open_grader is None:
        from dendrograder.grading.grader import Grader

        open_grader = Grader
    folder = Folder(out)
    _check_apart(submissions, out)
    class_files.check(folder)
    folder.check_free([gradebook_file.file_name(gradebook)] if gradebook else [])
    try:
        with folder.locked():
            stored, setup = store.load_attempts(folder), load_setup(folder)
            summary = summarise(course, {each.assignment for each in (*stored, *submissions)})
            before = ClassResults(summary, stored, setup)
            setup = replace(setup, paths=in_order(setup.paths, paths)).with_course(folder, course)
            attempts = _merged(stored, submissions, setup.paths, only)
            setup, attempts = apply_export(
                folder, setup, gradebook, course.settings, attempts, submissions
            )
            results = ClassResults(summary, attempts, setup)
            _check_and_save(folder, before, results)

            to_grade = _to_grade(folder, results, confined)
            for name in sorted({attempt.assignment for attempt in to_grade}):
                prepare(name)
            new_runner = partial(JobRunner, course, folder, confined, open_grader)
            workers = min(jobs, len(to_grade)) if len(to_grade) >= _WORTH_A_POOL else 1
            with closing(grade_all(to_grade, new_runner, workers)) as done:
                graded = {each.identity: each for each in with_progress(done, len(to_grade))}
            attempts = [graded.get(attempt.identity, attempt) for attempt in attempts]
            focus = {each.assignment for each in submissions if not each.is_stray}
            return _finish(folder, before, replace(results, attempts=attempts), len(graded), focus)
    except OSError as error:
        raise UserError(
            f"Cannot write to {out}: {error}. Earlier results are whole, and the same command "
            "will carry on from here."
        ) from None


def _merged(
    stored: Sequence[Attempt], found: Sequence[Submission], paths: Sequence[str], only: str | None
) -> list[Attempt]:
    """The attempts found now, and the stored ones that they do not supersede.

    Work that has been graded before keeps its result.
    """
    gone = {attempt.identity for attempt in superseded(stored, found, only)}
    known = {attempt.identity: attempt for attempt in stored}
    loads = {each.identity: each.load for each in found}
    attempts = [Attempt(**vars(each)) for each in found]
    attempts += [attempt for attempt in stored if attempt.identity not in gone]
    return [
        replace(each, load=loads.get(each.identity)).with_result_of(known.get(each.identity, each))
        for each in without_copies(attempts, paths)
    ]


def _check_and_save(folder: Folder, before: ClassResults, results: ClassResults) -> None:
    """A mistake in the sheet or a file in the way stops the run here, before any time is spent."""
    everything = replace(results, attempts=[*before.attempts, *results.attempts])
    Marking(folder, everything, before.counted)
    folder.check_free(
        name for a in results.counted for name in student_files.file_names(a).values()
    )

    store.save(folder, "setup", results.setup)
    store.save(folder, "course", results.course)
    stored = {attempt.identity: attempt for attempt in before.attempts}
    for attempt in results.attempts:
        if attempt != stored.pop(attempt.identity, None):
            store.save_attempt(folder, attempt)
    for attempt in stored.values():
        store.forget(folder, attempt)


def _to_grade(folder: Folder, results: ClassResults, confined: bool) -> list[Attempt]:
    """The counted attempts that can be read now and have no up-to-date result."""

    def is_current(attempt: Attempt) -> bool:
        stamp = results.course.assignments[attempt.assignment].stamp
        is_same = (attempt.stamp, attempt.confined) == (stamp, confined)
        return is_same and not attempt.faulty and store.load_whole(folder, attempt) is not None

    counted = {attempt.identity for attempt in results.counted}
    return [a for a in results.attempts if a.identity in counted and a.load and not is_current(a)]


def _finish(
    folder: Folder, before: ClassResults, results: ClassResults, graded: int, focus: set[str]
) -> int:
    """Writes the reports, prints the summary, and returns the exit status."""
    written = write_reports(folder, results, before.counted, focus)
    outcomes = written.outcomes
    kept = f", and kept {count(len(outcomes) - graded, 'result')}" if before.attempts else ""
    say(f"Graded {count(graded, 'submission')}{kept}.")
    print_changes(folder, results.counted, outcomes)
    class_files.summarise(folder, outcomes, written.notices)
    for line in written.uploads:
        say(line)
    return int(any(line.fault for outcome in outcomes for line in outcome.lines))


def _check_apart(submissions: Sequence[Submission], out: Path) -> None:
    """No report may land among the submissions."""
    ours = {".dendrograder", *REPORT_NAMES, *(each.student.key for each in submissions)}
    for root in {Path(each.root) for each in submissions}:
        if root.is_relative_to(out.resolve()):
            inside = root.relative_to(out.resolve()).parts
            if not inside or inside[0] in ours:
                raise UserError(
                    f"The reports would be written among the submissions in {root}. "
                    "Give --out a folder of its own."
                )
