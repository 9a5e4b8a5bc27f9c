"""One notebook's hidden tests, with their examples and the self-checks made from them."""

import importlib
import importlib.util
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

from dendrograder.authoring import example_store, stamps
from dendrograder.exercises import Exercise, Mix, Part, Recorder, Step, Written
from dendrolab.checking import naming, selfchecks, stored
from dendrolab.checking.contract import unjudged
from dendrolab.checking.diagnosis import try_examples
from dendrolab.checking.failures import Failure
from dendrolab.checking.local_answers import LocalAnswers
from dendrolab.checking.selfchecks import CheckFile, Example, SelfCheck
from dendrolab.errors import UserError
from dendrolab.execution import SECONDS
from dendrolab.judges.values import as_is


class Suite:
    """What `folder/test_NAME.py` declares."""

    def __init__(
        self, folder: Path, name: str, seed: int = 0, data: Mapping[str, bytes] | None = None
    ) -> None:
        self.name, self.seed = name, seed
        # The kit keeps each lesson's test file in that lesson's own folder.
        at_top = folder / f"test_{name}.py"
        self.file = at_top if at_top.is_file() else next(folder.glob(f"*/{at_top.name}"), at_top)
        self._folder = folder
        if not self.file.is_file():
            raise UserError(f"{name} has no hidden tests: {self.file} is missing.")
        self.module = _import(folder, self.file)
        declared = list(vars(self.module).values())
        marked = [e for e in declared if isinstance(e, Exercise) and not isinstance(e, Step)]
        self.exercises = {exercise.id: exercise for exercise in marked}
        self.steps = {step.id: step for exercise in marked for step in exercise.steps}
        self.written = {item.id: item for item in declared if isinstance(item, Written)}
        self.contracts = {id: exercise.contract for id, exercise in self.exercises.items()}
        # Values for the variables that students set for themselves, to go with the references.
        self.personal: dict[str, Any] = getattr(self.module, "PERSONAL", {})
        formats = stamps.of_files([Path(naming.__file__), Path(stored.__file__)])
        # A strategy or a reference may read the lesson's data. Git may change its line ends.
        self._data = [content.replace(b"\r\n", b"\n") for content in (data or {}).values()]
        self.stamp = stamps.digest(stamps.of_tests(self.file, folder), formats, *self._data)
        self._examples: dict[tuple[str, str], list[Any]] = {}
        self._openings: dict[tuple[str, str], list[tuple[Any, ...]]] = {}
        self._checks: dict[str, SelfCheck] = {}

    @cached_property
    def stored_examples(self) -> example_store.Stored:
        stamp = stamps.of_strategies(self.file, self._folder, self._data)
        file = self._folder / "drawn" / f"{self.name}.jsonl"
        return example_store.stored_examples(list(self.exercises.values()), stamp, file)

    @cached_property
    def drawn(self) -> list[list[Any]]:
        """Every part's examples. Asking for them before workers fork draws them only once."""
        return [self.examples(each, p) for each in self.exercises.values() for p in each.parts]

    def visible(self, exercise: Exercise, part: Part) -> list[Any]:
        """The examples that the self-check may show."""
        if not isinstance(part.draws, Mix):
            return list(part.draws or [None])
        return list(map(stored.loads, self.stored_examples[exercise.id, part.title, "visible"]))

    def examples(self, exercise: Exercise, part: Part) -> list[Any]:
        """The examples that count for marks: visible, then public, then private."""
        if (key := (exercise.id, part.title)) not in self._examples:
            visible, public = (self.stored_examples[(*key, kind)] for kind in ("visible", "public"))
            private = example_store.private_examples(exercise, part, self.seed, visible + public)
            hidden = map(stored.loads, public + private)
            self._examples[key] = [*self.visible(exercise, part), *hidden]
        return self._examples[key]

    def opening_calls(self, exercise: Exercise, part: Part) -> list[tuple[Any, ...]]:
        """The arguments of the first call that the test makes on each example."""
        if (key := (exercise.id, part.title)) not in self._openings:
            calls = (exercise.opening_call(part, drawn) for drawn in self.examples(exercise, part))
            self._openings[key] = [args for args in calls if args is not None]
        return self._openings[key]

    def answers(self, exercise: Exercise, answer: Any, seconds: float = SECONDS) -> LocalAnswers:
        """The references, with `answer` in place of this exercise's."""
        names = {id: each.reference for id, each in self.exercises.items()}
        contracts = {**self.contracts, exercise.id: exercise.contract}
        return LocalAnswers(contracts, {**names, **self.personal, exercise.id: answer}, (), seconds)

    def self_check(self, exercise: Exercise) -> SelfCheck:
        if exercise.id not in self._checks:
            self._checks[exercise.id] = self._recorded(exercise)
        return self._checks[exercise.id]

    def _recorded(self, exercise: Exercise) -> SelfCheck:
        """Record the calls that the tests verify, and what each known mistake makes of them."""
        examples = list({stored.dumps(e.args): e for e in self._visible(exercise)}.values())
        if not examples:  # the tests use asserts of their own, which cannot be recorded
            part = exercise.parts[0]
            first = (exercise.opening_call(part, drawn) for drawn in self.visible(exercise, part))
            calls = [args for args in first if args is not None]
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
                    for drawn in self.visible(exercise, part):
                        part.run(recorder, drawn)
                except Failure as failure:
                    words = f"The reference for {exercise.id} fails its own test, {part.title}"
                    raise UserError(f"{words}: {failure.message or failure.verdict}") from None
                for args in recorder.seen:
                    expected = None if exercise.contract.by_hand else exercise.expected(args)
                    yield Example(part.title, args, expected, exercise.size(*args))

    def with_steps(self, ids: Sequence[str]) -> list[Exercise]:
        """These exercises, and then their steps."""
        exercises = [self.exercises[id] for id in ids]
        return [*exercises, *(step for exercise in exercises for step in exercise.steps)]

    def check_file(self, order: list[str]) -> CheckFile:
        def line(exercise: Exercise) -> str:
            return selfchecks.encoded(for_students(self.self_check(exercise)))

        lines = {id: line(self.exercises[id]) for id in order}
        steps = {step.id: line(step) for step in self.with_steps(order)[len(order) :]}
        return CheckFile(self.name, self.stamp, lines, steps)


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
    if folder != stamps.BUILT_IN_TESTS:
        package = f"course_{stamps.digest(str(folder))}"
        if package not in sys.modules:
            spec = importlib.machinery.ModuleSpec(package, None, is_package=True)
            spec.submodule_search_locations = [str(folder)]
            sys.modules[package] = importlib.util.module_from_spec(spec)
    parts = file.relative_to(folder).with_suffix("").parts
    return importlib.import_module(".".join([package, *parts]))
