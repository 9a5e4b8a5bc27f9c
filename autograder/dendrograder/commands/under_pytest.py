"""The hidden tests as pytest runs them: on the grader's examples, then under live Hypothesis."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import pytest

from dendrograder import intake
from dendrograder.authoring.catalog import Assignment, course_root, open_course
from dendrograder.classroom.attempts import choose
from dendrograder.exercises import Exercise, Part
from dendrograder.grading.audit import run_live
from dendrograder.grading.grader import Grader, mark_exercise
from dendrograder.grading.runs import try_part
from dendrograder.intake.submissions import Work
from dendrograder.sandbox.confinement import Unconfinable
from dendrolab.checking.diagnosis import describe
from dendrolab.checking.failures import Failure
from dendrolab.checking.show import as_text
from dendrolab.errors import UserError
from dendrolab.notebook.cells import read_cells


class HiddenTestFile(pytest.File):
    """One test for each part of each exercise, run on the answers in `work`."""

    def __init__(self, assignment: Assignment, work: Work, confined: bool, **node: Any) -> None:
        super().__init__(**node)
        self._assignment, self._work, self._confined = assignment, work, confined
        self._open = ExitStack()

    def collect(self) -> Iterator[pytest.Item]:
        try:
            items, exercises = self._assignment.items, self._assignment.suite.exercises
        except UserError as refusal:
            raise self.CollectError(str(refusal)) from None
        for exercise in (exercises[item.id] for item in items if not item.written):
            for part in exercise.parts:
                name = f"{part.test.__name__}[{exercise.id}: {part.title}]"
                test = partial(self._run, exercise, part)
                yield pytest.Function.from_parent(self, name=name, callobj=test)

    def setup(self) -> None:
        try:
            grader = self._open.enter_context(Grader(self._assignment.course, self._confined))
            self._answers = self._open.enter_context(grader.answers(self._assignment, self._work))
        except UserError as refusal:
            pytest.exit(str(refusal), pytest.ExitCode.USAGE_ERROR)
        self._mark = cache(partial(mark_exercise, self._assignment, answers=self._answers))

    def teardown(self) -> None:
        self._open.close()

    def _is_earned_all_the_same(self, exercise: Exercise, part: Part) -> bool:
        """The grader excuses a failure whose cause lies outside the answer, so we do too."""
        (item,) = [item for item in self._assignment.items if item.id == exercise.id]
        mark = self._mark(replace(item, points=100))
        earned = [each.score == each.max_score for each in mark.parts if each.title == part.title]
        return mark.score == mark.max_score or earned == [True]

    def _run(self, exercise: Exercise, part: Part) -> None:
        with self._answers.reopened() as answers:
            try:
                failure = try_part(self._assignment.suite, exercise, part, answers)
            except Unconfinable as refusal:
                advice = "If you trust this notebook, add --unconfined."
                pytest.exit(f"{refusal} {advice}", pytest.ExitCode.USAGE_ERROR)
            if failure and self._is_earned_all_the_same(exercise, part):
                return
            try:
                if not (failure and failure.fatal):
                    run_live(part, answers)
            except Failure as shrunk:
                failure = shrunk
        if failure:
            finding = describe(exercise.contract, failure, failure.slip, None)
            pytest.fail(as_text(finding), pytrace=False)


class _Unreleased(Assignment):
    """Tests are tried before the first release, when no cell counts as given to students."""

    released_cells = ()


def solution_tests(file: Path, parent: pytest.Collector) -> HiddenTestFile | None:
    """None if `file` is no lesson's test file, and so is pytest's to run."""
    course, name = open_course(course_root(file.parent)), file.stem.removeprefix("test_")
    if name not in course.exercise_ids or not file.resolve().is_relative_to(course.tests):
        return None
    assignment = course.assignment(name)
    if not assignment.release.is_file():
        assignment = _Unreleased(course, name)
    work = Work(read_cells(assignment.solution.read_bytes(), assignment.solution.name))
    # The notebook is the instructor's own, so it needs no confinement.
    return HiddenTestFile.from_parent(
        parent, path=file, assignment=assignment, work=work, confined=False
    )


class SubmissionTests:
    """The plugin for `--submission`. It collects that assignment's tests, and nothing else."""

    def __init__(self, file: Path, confined: bool) -> None:
        course = open_course()
        submission, *others = choose(intake.find([file], course.exercise_ids))
        if others or not submission.load:
            raise UserError(submission.problem or f"{file} holds more than one submission.")
        assignment = course.assignment(submission.assignment)
        self._file = partial(
            HiddenTestFile.from_parent,
            path=assignment.suite.file,
            assignment=assignment,
            work=submission.load(),
            confined=confined,
        )

    def pytest_collection(self, session: pytest.Session) -> bool:
        session.items = list(session.genitems(self._file(session)))
        config = session.config
        config.hook.pytest_collection_modifyitems(
            session=session, config=config, items=session.items
        )
        config.hook.pytest_collection_finish(session=session)
        session.testscollected = len(session.items)
        return True
