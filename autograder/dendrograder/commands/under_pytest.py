"""The hidden tests as pytest runs them: on the stored examples, then under live Hypothesis."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import pytest

from dendrograder import intake
from dendrograder.authoring.catalog import open_course
from dendrograder.exercises import Exercise, Part
from dendrograder.grading.audit import run_live
from dendrograder.grading.grader import Grader, mark_exercise
from dendrograder.grading.runs import try_part
from dendrolab.checking.diagnosis import describe
from dendrolab.checking.failures import Failure
from dendrolab.checking.show import as_text
from dendrolab.errors import UserError


class HiddenTests(ExitStack):
    """A plugin that collects one test for each part of each exercise, and nothing else."""

    def __init__(self, file: Path, confined: bool) -> None:
        super().__init__()
        course = open_course()
        submission, *others = intake.find([file], course.exercise_ids)
        if others or not (submission.load and submission.assignment):
            raise UserError(submission.problem or f"{file} holds more than one submission.")
        self._assignment = course.assignment(submission.assignment)
        grader = self.enter_context(Grader(course, confined))
        self._answers = self.enter_context(grader.answers(self._assignment, submission.load()))
        self._mark = cache(partial(mark_exercise, self._assignment, answers=self._answers))

    def pytest_collection(self, session: pytest.Session) -> bool:
        file = pytest.Module.from_parent(session, path=self._assignment.suite.file)
        session.items = list(self._tests(file))
        config = session.config
        config.hook.pytest_collection_modifyitems(
            session=session, config=config, items=session.items
        )
        config.hook.pytest_collection_finish(session=session)
        session.testscollected = len(session.items)
        return True

    def _tests(self, file: pytest.Module) -> Iterator[pytest.Item]:
        for item in self._assignment.items:
            if exercise := self._assignment.suite.exercises.get(item.id):
                for part in exercise.parts:
                    name = f"{part.test.__name__}[{exercise.id}: {part.title}]"
                    test = partial(self._run, exercise, part)
                    yield pytest.Function.from_parent(file, name=name, callobj=test)

    def _is_earned_all_the_same(self, exercise: Exercise, part: Part) -> bool:
        """The grader excuses a failure whose cause lies outside the answer, so we do too."""
        (item,) = [item for item in self._assignment.items if item.id == exercise.id]
        mark = self._mark(replace(item, points=100))
        earned = [each.score == each.max_score for each in mark.parts if each.title == part.title]
        return mark.score == mark.max_score or earned == [True]

    def _run(self, exercise: Exercise, part: Part) -> None:
        with self._answers.reopened() as answers:
            failure = try_part(self._assignment.suite, exercise, part, answers)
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
