"""One run of `dendrograder grade`, from start to finish."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from dendrograder.authoring.catalog import Course
from dendrograder.classroom import store
from dendrograder.classroom.attempts import as_attempts, choose, vanished
from dendrograder.classroom.changes import tell_changes
from dendrograder.classroom.class_results import ClassResults
from dendrograder.classroom.course_summary import summarise
from dendrograder.classroom.folder import Folder
from dendrograder.classroom.gradebook import read_export
from dendrograder.classroom.marking import Marking
from dendrograder.classroom.store import Attempt
from dendrograder.commands.jobs import Job, JobRunner, OpenGrader
from dendrograder.commands.workers import do_all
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
    gradebook: Path | None = None,
    open_grader: OpenGrader | None = None,
    prepare: Callable[[str], object] = lambda _assignment: None,
) -> int:
    """Grade what is new, bring every file in `out` up to date, and return the exit status.

    `prepare` is called once for each assignment that has work to grade, before any worker starts.
    """
    if open_grader is None:
        from dendrograder.grading.grader import Grader

        open_grader = Grader
    folder = Folder(out)
    _check_apart(submissions, out)
    class_files.check(folder)
    if gradebook:
        read_export(gradebook)
        folder.check_free([gradebook_file.file_name(gradebook)])
    try:
        with folder.locked():
            runner = partial(JobRunner, course, folder, confined, open_grader)
            return _run(course, submissions, folder, runner, prepare, jobs, confined, gradebook)
    except OSError as error:
        raise UserError(
            f"Cannot write to {out}: {error}. Earlier results are whole, and the same command "
            "will carry on from here."
        ) from None


def _run(
    course: Course,
    submissions: Sequence[Submission],
    folder: Folder,
    runner: Callable[[], JobRunner],
    prepare: Callable[[str], object],
    workers: int,
    confined: bool,
    gradebook: Path | None,
) -> int:
    stored = store.load_attempts(folder)
    found = as_attempts(submissions, stored)
    gone = vanished(stored, found)
    before = {attempt.identity: attempt for attempt in stored}
    attempts = before | {attempt.identity: attempt for attempt in found}
    for attempt in gone:
        del attempts[attempt.identity]
    loads = {a.identity: each.load for a, each in zip(found, submissions, strict=True) if each.load}
    summary = summarise(course, {attempt.assignment for attempt in (*stored, *found)})
    counted = [attempt for attempt, _ in ClassResults(summary, list(attempts.values())).counted]

    # A mistake in the sheet or a file in the way stops the run here, before any time is spent.
    seen = [attempt for attempt, _ in choose(stored)]
    Marking(folder, ClassResults(summary, [*stored, *found]), seen)
    folder.check_free(name for attempt in counted for name in student_files.file_names(attempt))

    def needs_grading(attempt: Attempt) -> bool:
        stamp = summary.assignment(attempt.assignment).stamp
        is_current = (attempt.stamp, attempt.confined) == (stamp, confined) and not attempt.faulty
        return not (is_current and store.load_whole(folder, attempt))

    jobs = [
        Job(attempts[each.identity], loads[each.identity])
        for each in counted
        if each.identity in loads and needs_grading(each)
    ]
    for attempt in found:  # where and when it was handed in can change while the work does not
        if attempt != before.get(attempt.identity):
            whole = store.load_whole(folder, attempt)
            attempts[attempt.identity] = store.save_attempt(folder, attempt, whole)
    store.save(folder, "course", summary)
    if gradebook:
        gradebook_file.remember(folder, gradebook)
    for name in sorted({job.attempt.assignment for job in jobs}):
        prepare(name)
    pool = min(workers, len(jobs)) if len(jobs) >= _WORTH_A_POOL else 1
    with closing(do_all(jobs, runner, pool)) as done:
        for attempt in with_progress(done, len(jobs)):
            attempts[attempt.identity] = attempt

    results = ClassResults(summary, list(attempts.values()))
    written = write_reports(folder, results, seen)
    for attempt in gone:
        store.forget(folder, attempt)

    outcomes = written.outcomes
    kept = f", and kept {count(len(outcomes) - len(jobs), 'result')}" * bool(stored)
    say(f"Graded {count(len(jobs), 'submission')}{kept}.")
    tell_changes(folder, [(a, o) for (a, _), o in zip(results.counted, outcomes, strict=True)])
    class_files.summarise(folder, outcomes, written.notices)
    for line in written.uploads:
        say(line)
    return int(any(line.fault for outcome in outcomes for line in outcome.lines))


def _check_apart(submissions: Sequence[Submission], out: Path) -> None:
    """No report may land among the submissions."""
    ours = {"code", ".dendrograder", *(each.student.key for each in submissions)}
    for root in {Path(each.root) for each in submissions}:
        if root.is_relative_to(out.resolve()):
            inside = root.relative_to(out.resolve()).parts
            if not inside or inside[0] in ours:
                raise UserError(
                    f"The reports would be written among the submissions in {root}. "
                    "Give --out a folder of its own."
                )
