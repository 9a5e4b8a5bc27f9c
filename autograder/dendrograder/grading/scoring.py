"""From a student's answer to its mark and its finding. Every runner ends up here."""

from collections.abc import Callable, Collection, Sequence, Sized
from contextlib import suppress
from dataclasses import replace
from functools import partial
from inspect import signature
from typing import Any

import numpy as np

from dendrograder.authoring.suites import Suite
from dendrograder.exercises import Exercise
from dendrograder.grading.feedback import explain
from dendrograder.grading.results import Mark, PartMark
from dendrograder.grading.runs import ExerciseRun, run_tests
from dendrolab.checking.answers import Answers, Functions
from dendrolab.checking.findings import Finding
from dendrolab.checking.line_search.pointing import with_faulty_line
from dendrolab.checking.retries import best_run
from dendrolab.checking.selfchecks import SelfCheck
from dendrolab.errors import UserError
from dendrolab.execution.stand_ins import InOwnForm
from dendrolab.personal import canonical_id

_STAND_IN_SIZE = 1000


def mark(
    suite: Suite,
    name: str,
    points: float,
    answers: Answers,
    check: Callable[[], SelfCheck],
    failed_earlier: Collection[str] = (),
) -> Mark:
    """Mark one exercise. `check` and `failed_earlier` shape the feedback, and never the score."""
    exercise = suite.exercises[name]
    tests, stand_ins = partial(run_tests, suite, exercise), partial(_stand_ins, suite)
    with best_run(answers, name, tests, stand_ins, failed_earlier) as (best, run):
        ids = _ids_judged(exercise, best)
        if cause := next((f.message for _, f in run.failed if f.verdict == "pending"), None):
            headline = "the grader cannot run it here, so a person will mark it"
            return Mark(Finding(name, "pending", headline, cause), None, points)
        finding = explain(check, exercise, run, best)
        if finding.counterexample:
            with suppress(UserError):  # tests that can make no self-check still give a mark
                finding = with_faulty_line(finding, check(), best)
    notes = [*finding.notes, *(_retry_notes(best, failed_earlier) if best is not answers else ())]
    too_slow_from = min(run.left_out, default=None)
    if too_slow_from:
        notes.append(f"It is slow, so some inputs of size {too_slow_from} and up were left out.")
    return Mark(
        replace(finding, notes=tuple(notes)),
        round(points * run.share, 2),
        points,
        _parts(exercise, run, points),
        personal=ids,
        too_slow_from=too_slow_from,
    )


def _ids_judged(exercise: Exercise, answers: Answers) -> dict[str, str]:
    """The very values that the judge was given, since a notebook can set them again later."""
    ids = {}
    for name in answers.values.keys() & exercise.contract.personal:
        with suppress(UserError):  # the exercise's own feedback explains
            ids[name] = canonical_id(answers.values[name])[:200]
    return ids


def _parts(exercise: Exercise, run: ExerciseRun, points: float) -> tuple[PartMark, ...]:
    return tuple(
        PartMark(
            part.title, round(points * run.earned(part), 2), round(points * run.worth(part), 2)
        )
        for part in exercise.parts
        if not part.gate
    )


def _retry_notes(answers: Answers, failed_earlier: Collection[str]) -> list[str]:
    setup, notes = answers.setup, []
    if setup.focus:
        notes.append(
            "It was marked on a second try, with all your code as it stood when it was checked."
        )
    if faulty := " and ".join(name for name in setup.stand_ins if name in failed_earlier):
        notes.append(
            f"It calls your {faulty}, which did not pass. It was marked with a right "
            f"{faulty} instead, so that one mistake does not cost marks twice."
        )
    elif setup.stand_ins:
        names = " and ".join(setup.stand_ins)
        notes.append(
            f"It does not work with your own {names}, so it was marked with the course's. "
            "Does it expect another kind of result, such as an array where yours gives lists?"
        )
    return notes or ["It was marked on a second try, away from your other answers."]


def _stand_ins(suite: Suite, names: Sequence[str]) -> list[Functions]:
    """The references as they are, and then with results in the student's own kind of container."""
    return [
        {name: _guarded(suite.exercises[name], in_own_form) for name in names}
        for in_own_form in (False, True)
    ]


def _guarded(exercise: Exercise, in_own_form: bool) -> Callable[..., Any]:
    """The reference, guarded: its arguments come from a student's process."""
    count = len(signature(exercise.reference).parameters)

    def right(*args: Any, **kwargs: Any) -> Any:
        for arg in (*args, *kwargs.values()):
            size = abs(arg) if type(arg) is int else len(arg) if isinstance(arg, Sized) else 0
            if size > _STAND_IN_SIZE:
                raise ValueError(f"an argument of {exercise.id} is too large")
        with np.errstate(all="ignore"):
            result = exercise.reference(*args[:count], **kwargs)  # theirs may take more
        return InOwnForm(result) if in_own_form else result

    return right
