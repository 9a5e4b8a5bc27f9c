"""One run of `dendrograder grade`, from start to finish."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from dendrograder.classroom import store
from dendrograder.classroom.attempts import as_attempts, choose, vanished, with_ids
from dendrograder.classroom.changes import tell_changes
from dendrograder.classroom.flags import by_student, find_flags
from dendrograder.classroom.folder import Folder
from dendrograder.classroom.outcome import ManualMark, Outcome
from dendrograder.classroom.report_inputs import ReportInputs, anchored, standings
from dendrograder.classroom.sheet import Key, Rules, read_sheet
from dendrograder.classroom.sheet_writing import write_sheet
from dendrograder.classroom.store import Attempt
from dendrograder.commands.jobs import Job, JobRunner, OpenGrader, files_of, tag_of
from dendrograder.commands.workers import do_all
from dendrograder.intake.submissions import Submission, Work
from dendrograder.reports import class_files
from dendrograder.terminal import count, say, with_progress
from dendrolab.errors import UserError

if TYPE_CHECKING:
    from dendrograder.authoring.catalog import Course

# Starting workers pays only above this much work, counted in submissions to grade.
_WORTH_A_POOL = 3
_COST_OF_REPORTS = 0.02


def grade_class(
    course: "Course",
    submissions: Sequence[Submission],
    out: Path,
    *,
    jobs: int,
    confined: bool,
    gradebook: Path | None = None,
    columns: Mapping[str, str] | None = None,
    open_grader: OpenGrader | None = None,
    prepare: Callable[[str], object] = lambda _assignment: None,
) -> int:
    """Grade what is new, bring every file in `out` up to date, and return the exit status.

    `columns` names the gradebook's column for an assignment. `prepare` is called once for each
    assignment that has work to grade, before any worker starts.
    """
    if open_grader is None:
        from dendrograder.grading.grader import Grader

        open_grader = Grader
    folder = Folder(out)
    _check_apart(submissions, out)
    class_files.check(folder, gradebook)
    try:
        with folder.locked():
            desk = partial(JobRunner, course, folder, confined, open_grader)
            outcomes = _run(course, submissions, folder, desk, prepare, jobs, confined, gradebook)
            if gradebook:
                class_files.fill_gradebook(folder, outcomes, gradebook, columns)
    except OSError as error:
        raise UserError(
            f"Cannot write to {out}: {error}. Earlier results are whole, and the same command "
            "will carry on from here."
        ) from None
    return int(any(line.fault for outcome in outcomes for line in outcome.lines))


def _run(
    course: "Course",
    submissions: Sequence[Submission],
    folder: Folder,
    desk: Callable[[], JobRunner],
    prepare: Callable[[str], object],
    workers: int,
    confined: bool,
    gradebook: Path | None,
) -> list[Outcome]:
    stored = store.load_attempts(folder)
    found = as_attempts(submissions, stored)
    gone = vanished(stored, found)
    before = {attempt.identity: attempt for attempt in stored}
    attempts = before | {attempt.identity: attempt for attempt in found}
    for attempt in gone:
        del attempts[attempt.identity]
    loads = {a.identity: each.load for a, each in zip(found, submissions, strict=True) if each.load}
    chosen = choose(a for a in attempts.values() if _counts(course, a))

    # A mistake in the sheet stops the run here, before any time is spent.
    rules = _rules(course, [*stored, *found])
    sheet = read_sheet(folder, rules)
    seen = [attempt for attempt, _ in choose(stored)]

    def work_through(
        marks: Mapping[Key, ManualMark], loads: Mapping[Key, Callable[[], Work]]
    ) -> int:
        current = [(attempts[attempt.identity], rivals) for attempt, rivals in chosen]
        planned = (
            _plan(course, folder, standing, loads.get(standing.attempt.identity), confined)
            for standing in standings(current, anchored(marks, seen))
        )
        jobs = [job for job in planned if job]
        for name in sorted({job.standing.attempt.assignment for job in jobs if job.load}):
            prepare(name)
        to_grade = sum(job.load is not None for job in jobs)
        effort = to_grade + _COST_OF_REPORTS * len(jobs)
        pool = min(workers, int(effort)) if effort >= _WORTH_A_POOL else 1
        with closing(do_all(jobs, desk, pool)) as done:
            for attempt in with_progress(done, len(jobs) if effort >= 2 else 0):
                attempts[attempt.identity] = attempt
        return to_grade

    for attempt in found:  # where and when it was handed in can change while the work does not
        if attempt != before.get(attempt.identity):
            whole = store.load_whole(folder, attempt)
            attempts[attempt.identity] = store.save_attempt(folder, attempt, whole)
    graded = work_through(sheet.marks, loads)
    if sheet.has_changed(folder):  # someone went on marking in the meantime
        sheet = read_sheet(folder, rules)
        work_through(sheet.marks, {})

    students = {each.student.key: each.student for each in attempts.values() if each.student.ids}
    chosen = [(with_ids(attempts[each.identity], students), rivals) for each, rivals in chosen]
    marks = anchored(anchored(sheet.marks, seen), (attempt for attempt, _ in chosen))
    pairs = [(standing.attempt, standing.outcome(course)) for standing in standings(chosen, marks)]
    flags = by_student(find_flags(attempt for attempt, _ in pairs))
    outcomes = [replace(outcome, flags=flags[attempt.key]) for attempt, outcome in pairs]
    rows = write_sheet(folder, replace(sheet, marks=marks), outcomes)
    left_out = [attempt for attempt in found if not _counts(course, attempt)]
    notices = class_files.notices(course, outcomes, marks, left_out)
    names = class_files.write(course, folder, outcomes, rows, notices, gradebook)
    folder.withdraw_all_but({*names, *(name for pair in pairs for name in files_of(*pair))})
    for attempt in gone:
        store.forget(folder, attempt)

    kept = f", and kept {count(len(pairs) - graded, 'result')}" * bool(stored)
    say(f"Graded {count(graded, 'submission')}{kept}.")
    tell_changes(folder, pairs)
    class_files.summarise(folder, outcomes, notices)
    return outcomes


def _plan(
    course: "Course",
    folder: Folder,
    standing: ReportInputs,
    load: Callable[[], Work] | None,
    confined: bool,
) -> Job | None:
    """What is still to do for one submission, if anything."""
    attempt = standing.attempt
    outcome = standing.outcome(course)
    names = files_of(attempt, outcome)
    folder.check_free(names)
    if load and (outcome.outdated or attempt.faulty or attempt.confined != confined):
        return Job(standing, load)
    tag = tag_of(attempt, outcome)
    if all(folder.is_current(name, tag) for name in names):
        return None
    return Job(standing, None if store.load_whole(folder, attempt) else load)


def _counts(course: "Course", attempt: Attempt) -> bool:
    return not attempt.identified or course.settings.counts(attempt.assignment)


def _rules(course: "Course", attempts: Sequence[Attempt]) -> Rules:
    """This loads each assignment, which forked workers then inherit."""
    names = {attempt.assignment for attempt in attempts if _counts(course, attempt)}
    items = {name: course.assignment(name).items for name in course.exercise_ids if name in names}
    return Rules(
        {attempt.student.key for attempt in attempts},
        {name: {item.id: item.points for item in group} for name, group in items.items()},
        {item.id for group in items.values() for item in group if item.written},
    )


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
