"""One notebook's hidden tests, with their examples and the self-checks made from them."""

import importlib
import importlib.util
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

from dendrograder.authoring import example_store as drawing
from dendrograder.authoring import stamps
from dendrograder.authoring.catalog import BUILT_IN_TESTS
from dendrograder.exercises import Exercise, Part, Recorder, Written
from dendrolab.checking import naming, stored
from dendrolab.checking.contract import unjudged
from dendrolab.checking.diagnosis import try_examples
from dendrolab.checking.failures import Failure
from dendrolab.checking.local_answers import LocalAnswers
from dendrolab.checking.selfchecks import CheckFile, Example, SelfCheck
from dendrolab.errors import UserError
from dendrolab.execution import SECONDS
from dendrolab.judges.values import as_is


class _Seen(BaseException):
    """Stops a test at its first call."""


class Suite:
    """What `folder/test_NAME.py` declares."""

    def __init__(self, folder: Path, name: str, seed: int = 0, store: Path | None = None) -> None:
        self.name, self.seed = name, seed
        # The kit keeps each lesson's test file in that lesson's own folder.
        at_top = folder / f"test_{name}.py"
        self.file = at_top if at_top.is_file() else next(folder.glob(f"*/{at_top.name}"), at_top)
        self._folder = folder
        if not self.file.is_file():
            raise UserError(f"{name} has no hidden tests: {self.file} is missing.")
        self._store = (store or folder) / "drawn" / f"{name}.jsonl"
        self.module = _import(folder, self.file)
        declared = list(vars(self.module).values())
        self.exercises = {item.id: item for item in declared if isinstance(item, Exercise)}
        self.written = {item.id: item for item in declared if isinstance(item, Written)}
        self.contracts = {id: exercise.contract for id, exercise in self.exercises.items()}
        # Values for the variables that students set for themselves, to go with the references.
        self.personal: dict[str, Any] = getattr(self.module, "PERSONAL", {})
        made_from = stamps.sources(self.module, [folder, stamps.JUDGES])
        self.stamp = stamps.of_files([*made_from, Path(naming.__file__), Path(stored.__file__)])
        self._openings: dict[tuple[str, str], list[tuple[Any, ...]]] = {}
        self._checks: dict[str, SelfCheck] = {}

    @cached_property
    def drawn(self) -> drawing.Drawn:
        # Narrower than our own stamp, so that a new mistake or hint does not change the inputs.
        files = [self.file, *self._folder.glob("strategies.py")]
        stamp = stamps.of_files(files)
        return drawing.examples(list(self.exercises.values()), self.seed, stamp, self._store)

    def examples(self, exercise: Exercise, part: Part) -> list[Any]:
        visible, hidden = self.drawn[exercise.id, part.title]
        return visible + hidden

    def opening_calls(self, exercise: Exercise, part: Part) -> list[tuple[Any, ...]]:
        """The arguments of the first call that the test makes on each example."""
        if (key := (exercise.id, part.title)) not in self._openings:
            seen: list[tuple[Any, ...]] = []

            def peek(name: str, *args: Any) -> None:
                seen.extend([args] * (name == exercise.id))
                raise _Seen

            for drawn in self.examples(exercise, part):
                with suppress(_Seen):
                    part.run(peek, drawn)
            self._openings[key] = seen
        return self._openings[key]

    def answers(self, exercise: Exercise, answer: Any, seconds: float = SECONDS) -> LocalAnswers:
        """The references, with `answer` in place of this exercise's."""
        names = {id: each.reference for id, each in self.exercises.items()}
        return LocalAnswers(
            self.contracts, {**names, **self.personal, exercise.id: answer}, (), seconds
        )

    def self_check(self, exercise: Exercise) -> SelfCheck:
        if exercise.id not in self._checks:
            self._checks[exercise.id] = self._recorded(exercise)
        return self._checks[exercise.id]

    def _recorded(self, exercise: Exercise) -> SelfCheck:
        """Record the calls that the tests verify, and what each known mistake makes of them."""
        examples = list({stored.dumps(e.args): e for e in self._visible(exercise)}.values())
        if not examples:  # the tests use asserts of their own, which cannot be recorded
            part = exercise.parts[0]
            calls = self.opening_calls(exercise, part)[
                : len(self.drawn[exercise.id, part.title][0])
            ]
            examples = [Example(part.title, args, None, exercise.size(*args)) for args in calls]
            return SelfCheck(replace(exercise.contract, judge=unjudged), examples, [], [])
        plain = SelfCheck(exercise.contract, examples, [], [])
        mistakes = []
        # Where the judge measures or reads more than a result, results alone name nothing.
        for mistake in (
            ()
            if exercise.contract.personal or exercise.contract.call_wrapper
            else exercise.mistakes
        ):
            with self.answers(exercise, mistake.answer, seconds=0.5) as answers:
                trials = try_examples(plain, answers, thorough=True)
            outcomes = [naming.outcome(exercise.contract, trial) for trial in trials]
            if len(trials) == len(examples) and any(outcomes):
                mistakes.append((mistake.slip, ",".join(outcomes)))
        traits = [
            (slip, "".join(str(int(has(*example.args))) for example in examples))
            for slip, has in exercise.traits
        ]
        return SelfCheck(exercise.contract, examples, mistakes, traits)

    def _visible(self, exercise: Exercise) -> Iterator[Example]:
        with self.answers(exercise, exercise.reference, seconds=30) as reference:
            for part in exercise.parts:
                recorder = Recorder(reference)
                try:
                    for drawn in self.drawn[exercise.id, part.title][0]:
                        part.run(recorder, drawn)
                except Failure as failure:
                    words = f"The reference for {exercise.id} fails its own test, {part.title}"
                    raise UserError(f"{words}: {failure.message or failure.verdict}") from None
                for args in recorder.seen:
                    expected = None if exercise.contract.by_hand else exercise.expected(args)
                    yield Example(part.title, args, expected, exercise.size(*args))

    def check_file(self, order: list[str]) -> CheckFile:
        checks = {id: for_students(self.self_check(self.exercises[id])) for id in order}
        return CheckFile(self.name, self.stamp, {id: stored.dumps(c) for id, c in checks.items()})


def for_students(check: SelfCheck) -> SelfCheck:
    """A judge in a test file is as secret as the test. Without it, a check can only find errors."""
    contract = check.contract
    if getattr(contract.judge, "__module__", "").startswith("dendrolab."):
        return check
    examples = [replace(example, expected=None) for example in check.examples]
    return SelfCheck(replace(contract, judge=unjudged, form=as_is), examples, [], [])


def _import(folder: Path, file: Path) -> ModuleType:
    """Import a test file as part of its folder, so that it can use `from . import reference`."""
    package = "dendrograder.course"
    if folder != BUILT_IN_TESTS:
        package = f"course_{stamps.digest(str(folder))}"
        if package not in sys.modules:
            spec = importlib.machinery.ModuleSpec(package, None, is_package=True)
            spec.submodule_search_locations = [str(folder)]
            sys.modules[package] = importlib.util.module_from_spec(spec)
    parts = file.relative_to(folder).with_suffix("").parts
    return importlib.import_module(".".join([package, *parts]))
