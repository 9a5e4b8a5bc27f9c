"""`call(name, *args)`: a student's answers as a test sees them, wherever they run."""

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from dendrolab.checking import slips
from dendrolab.checking.contract import Contract
from dendrolab.checking.error_slips import slip_of
from dendrolab.checking.failures import Changed, Failure, SkipExample, Wrong
from dendrolab.checking.findings import Verdict
from dendrolab.checking.time_limits import CallTimes, size_of
from dendrolab.execution.calling import Request, is_callback

Functions = Mapping[str, Callable[..., Any]]
Self = TypeVar("Self", bound="Answers")

# Each call to a stand-in is a trip to the grader, which must not make an answer seem slow.
_STAND_IN_TIME_FACTOR = 5
_VERDICTS: tuple[Verdict, ...] = (
    "wrong",
    "error",
    "timeout",
    "memory",
    "missing",
    "delegated",
    "pending",
)


def failure(verdict: Verdict, message: str, kind: str = "", *, fatal: bool = False) -> Failure:
    slip, is_cause = slip_of(verdict, kind, message)
    failed = Failure(verdict, message, slip, fatal=fatal)
    failed.sure, failed.exception = is_cause, kind
    return failed


def clean(text: object) -> str:
    """Text from a student's process, made short, printable and the same on every run."""
    short = re.sub(r" at 0x[0-9a-fA-F]+", "", str(text)[:2000])
    return "".join(c if c.isprintable() or c == "\n" else " " for c in short)


@dataclass(frozen=True)
class Setup:
    """How the notebook is loaded. By default, only the statements that the answers need are run."""

    # Run all the student's code, as it stood when this answer was checked.
    focus: str | None = None
    # Right functions, in place of the student's own of these names.
    stand_ins: Functions = field(default_factory=dict)


class Answers(ABC):
    def __init__(self, contracts: Mapping[str, Contract], seconds: float) -> None:
        self.contracts = contracts
        self.seconds = seconds
        self.setup = Setup()
        self.is_used = False  # an answer has run here, and may have left something behind
        self.values: dict[str, Any] = {}  # each by-hand answer and variable, as it was last read
        self._times: dict[str, CallTimes] = defaultdict(CallTimes)

    @abstractmethod
    def _ask(self, request: Request, seconds: float) -> tuple[Any, float | None]:
        """The decoded reply to one request, and the seconds that it took if it was timed alone."""

    @abstractmethod
    def _copy(self) -> "Answers":
        """The same notebook, not yet loaded."""

    @abstractmethod
    def _reload(self) -> None:
        """Have the next call find the notebook as it was before any call."""

    @abstractmethod
    def uses(self, name: str) -> list[str]:
        """The earlier exercises on which this one depends."""

    @abstractmethod
    def close(self) -> None: ...

    @property
    def has_extras(self) -> bool:
        """Whether some of the student's code was set aside."""
        return False

    def expect(self, name: str, calls: Iterable[tuple[Any, ...]]) -> None:  # noqa: B027
        """A hint: calls with these arguments come next, and may be made ahead."""

    def close_if_busy(self) -> None:  # noqa: B027
        """A thread that an answer has left running must not use up the next one's time."""

    def reopened(self, setup: Setup | None = None) -> "Answers":
        """The same answers, loaded afresh with this setup. Their times so far still count."""
        other = self._copy()
        other.setup, other._times = setup or self.setup, self._times
        other._reload()
        return other

    def sizes_left_out(self, name: str) -> tuple[int, ...]:
        """The sizes of the inputs that this answer has been too slow for."""
        return tuple(self._times[name].left_out)

    def start_again(self, name: str) -> None:
        """Prepare for another whole run of this answer, in which nothing is held against it."""
        self._times[name] = self._times[name].for_a_retry()
        self._reload()

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def __call__(self, name: str, *args: Any) -> Any:
        contract = self.contracts.get(name) or Contract(name, by_hand=not args)
        if contract.isolated and self.is_used:
            self._reload()
        objections: list[Wrong] = []
        watched = tuple(_watched(arg, objections) if is_callback(arg) else arg for arg in args)
        request = Request(
            name, watched, not contract.by_hand, contract.call_wrapper, contract.forbidden
        )
        try:
            result = _result(self._timed(request, contract))
        finally:
            if objections:  # they stand even if the answer caught the error
                raise objections[0]
        if contract.by_hand:
            self.values[name] = result
        return result

    def run_on(
        self, name: str, function: Callable[..., Any], args: tuple[Any, ...], seconds: float
    ) -> Any:
        """`function(answer, *args)`, worked out where the answer lives. It counts for no mark."""
        return _result(self._ask(Request(name, args, True, function), seconds)[0])

    def _timed(self, request: Request, contract: Contract) -> Any:
        times, size = self._times[request.name], size_of(request.args)
        if times.are_used_up(self.seconds):
            words = f"Its calls had taken {times.total:.0f} seconds, and the tests were not over."
            raise failure("pending", words)
        factor = contract.timeout_factor * (_STAND_IN_TIME_FACTOR if self.setup.stand_ins else 1)
        limit = times.limit(size, self.seconds * factor)
        try:
            reply, seconds = self._ask(request, limit.seconds)
        except Failure as failed:
            if failed.verdict == "timeout":
                times.overran(size, limit)
                if limit.may_skip:
                    raise SkipExample from None
            raise
        if seconds is not None:
            times.finished(size, seconds)
        return reply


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
        case ["value", value, str(argument), _]:
            words = f"The result is right, but {clean(argument[:80])} is different after the call."
            changed = Changed(words, slips.ARGUMENT_CHANGED, credit=0.75)
            changed.got = value
            raise changed
        case ["failed", str(verdict), str(message), str(kind)] if verdict in _VERDICTS:
            raise failure(_VERDICTS[_VERDICTS.index(verdict)], clean(message), kind)
    raise failure("error", "It interfered with the connection to the grader.", fatal=True)
