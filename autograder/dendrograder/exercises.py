"""How a test file declares an exercise, its hidden tests, and the answers that prove them."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from hashlib import blake2b
from itertools import product
from typing import Any, TypeVar

from hypothesis.strategies import SearchStrategy

from dendrolab.checking.contract import Call, Contract, verify
from dendrolab.checking.failures import Failure, SkipExample
from dendrolab.checking.findings import Slip
from dendrolab.checking.plain_tests import Recorder, run_test
from dendrolab.execution.calling import copied, is_callback, key_of
from dendrolab.judges import values

Test = TypeVar("Test", bound=Callable[..., None])
Share = tuple[int, SearchStrategy[Any]]
_CREDIT_AT_EXTREMES = 0.9
_REMEMBERED = 5000  # results, for each exercise


class Mix:
    """So many examples from each of several strategies, so that no kind is left to chance.

    A share is `(count, strategy)`. It is drawn for the self-check, and again, unseen, for marks.
    `hidden` shares are too slow for the self-check, and count for marks only.
    """

    def __init__(self, *shares: Share, hidden: Sequence[Share] = ()) -> None:
        self.shares, self.hidden = shares, hidden

    def each(self, change: Callable[[SearchStrategy[Any]], SearchStrategy[Any]]) -> "Mix":
        shares, hidden = ([(n, change(s)) for n, s in part] for part in (self.shares, self.hidden))
        return Mix(*shares, hidden=hidden)

    def map(self, function: Callable[[Any], Any]) -> "Mix":
        return self.each(lambda strategy: strategy.map(function))

    def flatmap(self, function: Callable[[Any], SearchStrategy[Any]]) -> "Mix":
        return self.each(lambda strategy: strategy.flatmap(function))


@dataclass(frozen=True)
class Part:
    """One test, for one choice of its options: a named share of an exercise's marks."""

    title: str
    test: Callable[..., None]
    draws: Mix | list[Any] | None
    options: dict[str, Any]
    weight: float
    gate: bool
    exercise: str
    share: bool  # the self-check runs it too

    def arguments(self, drawn: Any) -> tuple[Any, ...]:
        """What the test takes after `call`."""
        return () if self.draws is None else (drawn,)

    def run(self, call: Call, drawn: Any) -> Recorder:
        """Run the test on one example. Raises Failure or SkipExample if it does not pass."""

        def test(recorder: Recorder) -> None:
            self.test(recorder, *self.arguments(drawn), **self.options)

        return run_test(test, call, self.exercise, self.title)


@dataclass(frozen=True)
class Mistake:
    """A wrong answer, and the name that feedback should give to it."""

    slip: Slip
    answer: Any


@dataclass(frozen=True)
class Written:
    id: str
    rubric: Sequence[str] = ()


class _Called(BaseException):
    """Stops a test at its first call. Its `args` are those of that call."""


class _Unjudged:
    """A `call` that notes its arguments, and returns the reference's result with no judging."""

    def __init__(self, exercise: "Exercise") -> None:
        self._exercise = exercise
        self.calls: list[tuple[Any, ...]] = []

    def __call__(self, name: str, *args: Any) -> Any:
        if name != self._exercise.id or any(map(is_callback, args)):
            raise SkipExample
        self.calls.append(args)
        return copied(self._exercise.expected(args))


def _first_length(*args: Any) -> int | None:
    return (
        len(args[0]) if args and hasattr(args[0], "__len__") and type(args[0]) is not str else None
    )


class Exercise:
    """An autograded exercise. `reference` is a right function, or a right value if it is by hand.

    `variants` are right answers in other styles, and `mistakes` are wrong ones. `traits` are
    kinds of input, each a Slip with a predicate on the arguments; one is named when an answer
    fails on that kind alone. `size(*args)` counts the points in a call. `hints` are Markdown
    texts, which `hint` shows in turn. `steps` lead up to the exercise. A failure on a call for
    which `extreme(*args)` is true costs only a tenth of its part. With `share_judge`, students
    get the judge's code, and the self-check runs it. Other keywords go to the Contract.
    """

    def __init__(
        self,
        id: str,
        reference: Any,
        *,
        variants: Sequence[Any] = (),
        mistakes: Sequence[Mistake] = (),
        traits: Sequence[tuple[Slip, Callable[..., bool]]] = (),
        size: Callable[..., int | None] = _first_length,
        hints: Sequence[str] = (),
        steps: Sequence["Step"] = (),
        extreme: Callable[..., bool] = lambda *_args: False,
        share_judge: bool = False,
        **contract: Any,
    ) -> None:
        by_hand = not callable(reference)
        contract.setdefault("judge", values.same_by_hand if by_hand else values.same)
        self.id, self.reference, self.size = id, reference, size
        self.variants, self.mistakes, self.traits = variants, mistakes, traits
        self.hints = [inspect.cleandoc(h) for h in ([hints] if isinstance(hints, str) else hints)]
        self.steps = steps
        self.contract = Contract(id, by_hand=by_hand, **contract)
        self.extreme, self.share_judge = extreme, share_judge
        self.parts: list[Part] = []
        self._expected: dict[bytes, Any] = {}
        self._accepted: set[bytes] = set()
        self._judged_once = replace(self.contract, judge=self._judge_once)

    def test(
        self,
        title: str,
        draws: Mix | SearchStrategy[Any] | list[Any] | None = None,
        *,
        weight: float = 1.0,
        gate: bool = False,
        share: bool = False,
        **options: Sequence[Any],
    ) -> Callable[[Test], Test]:
        """Declare `test(call, drawn, **options)` as one part for each choice of the options.

        `draws` is a strategy, a Mix, or a list of fixed cases. A `gate` earns nothing itself,
        and nothing is earned without it. With `share`, students get the test's code, and the
        self-check runs it.
        """
        mix = Mix((25, draws)) if isinstance(draws, SearchStrategy) else draws

        def declare(test: Test) -> Test:
            for chosen in _choices(options):
                named, worth = title.format(**chosen), 0 if gate else weight
                self.parts.append(Part(named, test, mix, chosen, worth, gate, self.id, share))
            return test

        return declare

    def opening_call(self, part: Part, drawn: Any) -> tuple[Any, ...] | None:
        """The arguments of the test's first call on an example, if that call is to this answer."""

        def stop(name: str, *args: Any) -> None:
            raise _Called(name, *args)

        try:
            part.run(stop, drawn)
        except _Called as called:
            return called.args[1:] if called.args[0] == self.id else None
        except Exception:  # running the test will show what is wrong
            pass
        return None

    def likely_calls(self, part: Part, drawn: Any) -> list[tuple[Any, ...]]:
        """The arguments of the test's calls on an example, if the answer is like the reference."""
        reference = _Unjudged(self)
        with suppress(Exception):  # running the test will show what is wrong
            part.run(reference, drawn)
        return reference.calls

    def verify(self, call: Call, *args: Any) -> Any:
        """Call the answer, and judge its result. Return the result, or raise a Failure."""
        if isinstance(call, Recorder):
            call.verified.append(args)
            call.last, call = (self.id, args), call.call
        if isinstance(call, _Unjudged):
            return call(self.id, *args)
        plain = not (self.contract.by_hand or any(map(is_callback, args)))
        contract = self._judged_once if plain else self.contract
        try:
            return verify(contract, call, args, self.expected(args))
        except Failure as failure:
            if self.extreme(*args):
                failure.credit = max(failure.credit, _CREDIT_AT_EXTREMES)
            raise

    def _judge_once(self, got: Any, expected: Any, *args: Any) -> None:
        """Most of a class gives the very same right result, which need not be judged again."""
        key = blake2b(key_of(got, *args), digest_size=16).digest()
        if key not in self._accepted:
            self.contract.judge(got, expected, *args)
            if len(self._accepted) < _REMEMBERED:
                self._accepted.add(key)

    def expected(self, args: tuple[Any, ...]) -> Any:
        """The reference's result, worked out once for a whole class."""
        if self.contract.by_hand:
            return self.reference
        if self.contract.call_wrapper:
            return None  # what is measured belongs to the run; the judge does without
        key = key_of(*args)
        if key not in self._expected:
            if len(self._expected) > _REMEMBERED:
                self._expected.clear()
            self._expected[key] = self.reference(*deepcopy(args))
        return self._expected[key]


class Step(Exercise):
    """A small function with a self-check and no marks. Each example is a tuple of arguments."""

    def __init__(
        self, id: str, reference: Any, examples: Iterable[tuple[Any, ...]], **options: Any
    ) -> None:
        super().__init__(id, reference, **options)
        self.test("examples", list(examples))(lambda call, args: self.verify(call, *args))

    def expected(self, args: tuple[Any, ...]) -> Any:
        return self.reference(*deepcopy(args))  # needed once, so it is not remembered


def _choices(options: dict[str, Sequence[Any]]) -> Iterator[dict[str, Any]]:
    for chosen in product(*options.values()):
        yield dict(zip(options, chosen, strict=True))
