"""`call(name, *args)`: a student's answers as a test sees them, wherever they run."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from dendrolab.checking import slips
from dendrolab.checking.contract import Contract
from dendrolab.checking.failures import Changed, Failure, SkipExample, Wrong
from dendrolab.checking.findings import Verdict
from dendrolab.execution.calling import Request

Functions = Mapping[str, Callable[..., Any]]
Self = TypeVar("Self", bound="Answers")

# Speed earns nothing, so on more points than this a slow answer is excused, and not waited for.
LARGE = 40
TIMED = 12  # calls on more points than this are made singly, and show how slow an answer is
_MOST_GROWTH = 15.0  # of the time limit, with the number of points
_VERDICTS: tuple[Verdict, ...] = (
    "wrong",
    "error",
    "timeout",
    "memory",
    "missing",
    "delegated",
    "pending",
)
_SLIPS = {
    "memory": slips.MEMORY_HUNGRY,
    "timeout": slips.NEVER_FINISHES,
    "delegated": slips.LIBRARY_CALL,
    "pending": slips.CANNOT_RUN,
    "SyntaxError": slips.SYNTAX,
    "NameError": slips.UNDEFINED_NAME,
    "RecursionError": slips.ENDLESS_RECURSION,
}
# Only symptoms: a kind of input that explains them is a better name.
_SYMPTOMS = {
    "UnboundLocalError": slips.NEVER_SET,
    "IndexError": slips.OUT_OF_RANGE,
    "KeyError": slips.OUT_OF_RANGE,
    "OverflowError": slips.TOO_BIG,
    "ZeroDivisionError": slips.DIVIDES_BY_ZERO,
}


def failure(verdict: Verdict, message: str, kind: str = "", *, fatal: bool = False) -> Failure:
    slip = _SLIPS.get(verdict) or _SLIPS.get(kind)
    failed = Failure(verdict, message, slip or _SYMPTOMS.get(kind), fatal=fatal)
    failed.sure = slip is not None
    return failed


def clean(text: object) -> str:
    """Text from a student's process, made short, printable and the same on every run."""
    short = re.sub(r" at 0x[0-9a-fA-F]+", "", str(text)[:2000])
    return "".join(c if c.isprintable() or c == "\n" else " " for c in short)


class Answers(ABC):
    def __init__(self, contracts: Mapping[str, Contract], seconds: float) -> None:
        self.contracts = contracts
        self.seconds = seconds
        self._hung: set[str] = set()
        self._slow: set[str] = set()
        self._pace: dict[str, tuple[int, float]] = {}  # the largest call: its points and seconds

    @abstractmethod
    def _ask(self, request: Request, seconds: float) -> Any:
        """The decoded reply to one request. Function arguments are called back."""

    @abstractmethod
    def _spent(self, name: str) -> float:
        """A clock of CPU seconds, which runs while this answer does."""

    @abstractmethod
    def reopened(self, stand_ins: Functions | None = None) -> "Answers":
        """The same answers with no memory of any call, and with these in place of the student's."""

    @abstractmethod
    def uses(self, name: str) -> list[str]:
        """The earlier exercises on which this one depends."""

    @abstractmethod
    def close(self) -> None: ...

    def expect(self, name: str, calls: Iterable[tuple[Any, ...]]) -> None:  # noqa: B027
        """A hint: calls with these arguments come next, and may be made ahead."""

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def __call__(self, name: str, *args: Any) -> Any:
        contract = self.contracts.get(name) or Contract(name, by_hand=not args)
        size = size_of(args)
        if size > LARGE and name in self._slow:
            raise SkipExample
        excusable = size > LARGE and not self._is_quick(name, size)
        objections: list[Wrong] = []
        watched = tuple(_watched(arg, objections) if callable(arg) else arg for arg in args)
        request = Request(
            name, watched, not contract.by_hand, contract.call_wrapper, contract.forbidden
        )
        before = self._spent(name)
        try:
            reply = self._ask(request, self._limit(contract, 0 if excusable else size))
            if size > TIMED:
                pace = size, self._spent(name) - before
                self._pace[name] = max(pace, self._pace.get(name, pace))
            return _result(reply)
        except Failure as failed:
            if failed.verdict == "timeout" and excusable:
                self._slow.add(name)
                raise SkipExample from None
            if failed.verdict == "timeout":
                self._hung.add(name)
            raise
        finally:
            if objections:  # they stand even if the answer caught the error
                raise objections[0]

    def _is_quick(self, name: str, size: int) -> bool:
        """Whether even growth as n⁴ leaves ample time, so that only a hang could use it up."""
        points, seconds = self._pace.get(name, (1, math.inf))
        return seconds * (size / points) ** 4 < self.seconds * _MOST_GROWTH / 6

    def _limit(self, contract: Contract, size: int) -> float:
        """More time for more points, and less for an answer that has already hung once."""
        growth = min(max(1.0, (size / 10) ** 2), _MOST_GROWTH)
        return (
            self.seconds
            * contract.timeout_factor
            * growth
            / (4 if contract.id in self._hung else 1)
        )


def size_of(args: tuple[Any, ...]) -> int:
    return max([0] + [len(a) for a in args if type(a) is list or getattr(a, "ndim", 0) > 0])


def _watched(function: Callable[..., Any], objections: list[Wrong]) -> Callable[..., Any]:
    """A function argument may raise Wrong at a call that breaks the exercise's rules."""

    def callback(*args: Any, **kwargs: Any) -> Any:
        try:
            return function(*args, **kwargs)
        except Wrong as objection:
            objections.append(objection)
            raise ValueError(objection.message) from None

    return callback


def _result(reply: Any) -> Any:
    match reply:
        case ["value", None, _, printed]:
            slip = slips.PRINTS if printed is True else slips.RETURNS_NOTHING
            raise Wrong("The result is None.", slip)
        case ["value", value, None, _]:
            return value
        case ["value", value, int(position), _] if 0 <= position < 100:
            words = f"The result is right, but argument {position + 1} is different after the call."
            changed = Changed(words, slips.ARGUMENT_CHANGED, credit=0.75)
            changed.got = value
            raise changed
        case ["failed", str(verdict), str(message), str(kind)] if verdict in _VERDICTS:
            raise failure(_VERDICTS[_VERDICTS.index(verdict)], clean(message), kind)
    raise failure("error", "It interfered with the connection to the grader.", fatal=True)
