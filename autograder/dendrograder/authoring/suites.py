"""One notebook's hidden tests, with their examples and the self-checks made from them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from types import FunctionType
from typing import Any

from dendrograder.authoring import example_store, hidden_tests, stamps
from dendrograder.authoring.sharing import shared
from dendrograder.digests import digest
from dendrograder.exercises import Exercise, Mix, Part, Step, Written
from dendrolab.checking import naming, selfchecks, stored
from dendrolab.checking.contract import unjudged
from dendrolab.checking.diagnosis import try_examples
from dendrolab.checking.failures import Failure, SkipExample
from dendrolab.checking.findings import Slip
from dendrolab.checking.local_answers import LocalAnswers
from dendrolab.checking.plain_tests import Recorder
from dendrolab.checking.selfchecks import CheckFile, Example, SelfCheck
from dendrolab.checking.shared_code import SharedFunction, SharedTest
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
        self.module = hidden_tests.load(folder, self.file)
        declared = list(vars(self.module).values())
        marked = [e for e in declared if isinstance(e, Exercise) and not isinstance(e, Step)]
        self.exercises = {exercise.id: exercise for exercise in marked}
        self.steps = {step.id: step for exercise in marked for step in exercise.steps}
        if both := self.steps.keys() & self.exercises.keys():
            raise UserError(f"{self.file} has both a step and an exercise called {min(both)}.")
        self.written = {item.id: item for item in declared if isinstance(item, Written)}
        self.contracts = {id: exercise.contract for id, exercise in self.exercises.items()}
        # Values for the variables that students set for themselves, to go with the references.
        self.personal: dict[str, Any] = getattr(self.module, "PERSONAL", {})
        formats = stamps.of_files([Path(naming.__file__), Path(stored.__file__)])
        # A strategy or a reference may read the lesson's data. Git may change its line ends.
        self._data = [content.replace(b"\r\n", b"\n") for content in (data or {}).values()]
        self.stamp = digest(stamps.of_tests(self.file, folder), formats, *self._data)
        self._examples: dict[tuple[str, str], list[Any]] = {}
        self._calls: dict[tuple[str, str], list[tuple[Any, ...]]] = {}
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

    def later_calls(self, exercise: Exercise, part: Part) -> Iterator[tuple[Any, ...]]:
        """The arguments of the calls that the test is likely to make after its first example."""
        if (key := (exercise.id, part.title)) not in self._calls:
            later = self.examples(exercise, part)[1:]
            self._calls[key] = [a for drawn in later for a in exercise.likely_calls(part, drawn)]
        yield from self._calls[key]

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
        contract = exercise.contract
        runs = [
            (part, run) for part in exercise.parts for run in self._run_on_reference(exercise, part)
        ]
        calls = [(part, args) for part, run in runs for args in run.verified]
        if not calls:  # the tests have only asserts, so these calls can show no more than an error
            contract = replace(contract, judge=unjudged)
            calls = [(p, args) for p, run in runs for id, args in run.returned if id == exercise.id]
        blind = contract.by_hand or contract.judge is unjudged
        examples = [
            Example(
                part.title, args, None if blind else exercise.expected(args), exercise.size(*args)
            )
            for part, args in {_identity(args): (part, args) for part, args in calls}.values()
        ]
        tests = [self._shared_test(exercise, part) for part in exercise.parts if part.share]
        check = SelfCheck(contract, examples, [], [], tests)
        if contract.judge is unjudged:
            return check
        traits = [
            (slip, "".join(str(int(has(*example.args))) for example in examples))
            for slip, has in exercise.traits
        ]
        return replace(check, mistakes=list(self._fingerprints(exercise, check)), traits=traits)

    def _run_on_reference(self, exercise: Exercise, part: Part) -> list[Recorder]:
        """Run a test on the reference, with each visible example."""
        runs, where = [], f'the test "{part.title}" of {exercise.id}'
        with self.answers(exercise, exercise.reference, seconds=30) as reference:
            for drawn in self.visible(exercise, part):
                try:
                    runs.append(part.run(reference, drawn))
                except SkipExample:
                    continue
                except Failure as failure:
                    why = failure.message or failure.verdict
                    raise UserError(f"The reference fails {where}: {why}") from None
                except Exception as error:
                    frames = hidden_tests.own_traceback(error, self._folder)
                    raise UserError(f"There is an error in {where}.\n{frames}") from None
        if not any(run.last for run in runs):
            raise UserError(
                f"Any answer would pass {where}: it skips every example, or never uses `call`."
            )
        return runs

    def _fingerprints(self, exercise: Exercise, check: SelfCheck) -> Iterator[tuple[Slip, str]]:
        """What each known mistake gives on the self-check's examples, by which it is recognised."""
        if exercise.contract.personal or exercise.contract.call_wrapper:
            return  # the judge measures or reads more than a result, so results alone name nothing
        for mistake in exercise.mistakes:
            with self.answers(exercise, mistake.answer, seconds=0.5) as answers:
                trials = try_examples(check, answers, thorough=True)
            outcomes = [naming.outcome(exercise.contract, trial) for trial in trials]
            if len(trials) == len(check.examples) and any(outcomes):
                yield mistake.slip, ",".join(outcomes)

    def _shared_test(self, exercise: Exercise, part: Part) -> SharedTest:
        examples = list(map(part.arguments, self.visible(exercise, part)))
        return SharedTest(part.title, self._shared(part.test), examples, part.options)

    def _shared(self, function: Callable[..., Any]) -> SharedFunction:
        exercises = self.with_steps(list(self.exercises))
        return shared(function, [a for each in exercises for a in (each.reference, *each.variants)])

    def for_students(self, exercise: Exercise, check: SelfCheck) -> SelfCheck:
        """The self-check without a test file's own judge, unless the exercise shares that judge."""
        contract = check.contract
        if _is_the_kits(contract.judge):
            return check
        if exercise.share_judge:
            form = contract.form if _is_the_kits(contract.form) else self._shared(contract.form)
            judge = self._shared(contract.judge)
            return replace(check, contract=replace(contract, judge=judge, form=form))
        examples = [replace(example, expected=None) for example in check.examples]
        return SelfCheck(
            replace(contract, judge=unjudged, form=as_is), examples, [], [], check.tests
        )

    def with_steps(self, ids: Sequence[str]) -> list[Exercise]:
        """These exercises, and then their steps."""
        exercises = [self.exercises[id] for id in ids]
        return [*exercises, *(step for exercise in exercises for step in exercise.steps)]

    def check_file(self, order: list[str]) -> CheckFile:
        def line(exercise: Exercise) -> str:
            return selfchecks.encoded(self.for_students(exercise, self.self_check(exercise)))

        lines = {id: line(self.exercises[id]) for id in order}
        steps = {step.id: line(step) for step in self.with_steps(order)[len(order) :]}
        return CheckFile(self.name, self.stamp, lines, steps)


def _identity(args: tuple[Any, ...]) -> str:
    """The same for equal calls. A test's own function cannot be stored, but can still be marked."""
    return stored.dumps([repr(arg) if isinstance(arg, FunctionType) else arg for arg in args])


def _is_the_kits(function: Callable[..., Any]) -> bool:
    return getattr(function, "__module__", "").startswith("dendrolab.")
