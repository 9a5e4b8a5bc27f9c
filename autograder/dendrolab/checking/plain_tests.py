"""Running a test that is written as for pytest, so that it ends only in our own outcomes."""

import builtins
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any

from dendrolab.checking.failures import Changed, Failure, SkipExample, Wrong


@contextmanager
def own_outcomes(default_message: str) -> Iterator[None]:
    """Turn a failed assert, and pytest's and Hypothesis's outcomes, into Wrong or SkipExample."""
    try:
        yield
    except Failure:
        raise
    except AssertionError as error:
        raise Wrong(str(error).partition("\nassert ")[0].strip() or default_message) from None
    except _loaded("pytest", "fail.Exception") as error:
        raise Wrong(str(error) or default_message) from None
    except _loaded("pytest", "skip.Exception") + _loaded(
        "hypothesis.errors", "UnsatisfiedAssumption"
    ):
        raise SkipExample from None


def _loaded(module: str, name: str) -> tuple[type[BaseException], ...]:
    """An exception of a library that is slow to import. If it is not loaded, nothing raised it."""
    return (attrgetter(name)(sys.modules[module]),) if module in sys.modules else ()


@dataclass
class Recorder:
    """The `call` that a test gets. It behaves as the answer itself would, and notes each call."""

    call: Callable[..., Any]
    verified: list[tuple[Any, ...]] = field(default_factory=list)  # the arguments of `verify`
    returned: list[tuple[str, tuple[Any, ...]]] = field(default_factory=list)  # name, arguments
    last: tuple[str, tuple[Any, ...]] | None = None
    raised: dict[BaseException, Failure] = field(default_factory=dict)
    unexcused: Failure | None = None  # fails the test even if the test goes on to pass

    def __call__(self, name: str, *args: Any) -> Any:
        self.last = name, args
        try:
            result = self.call(name, *args)
        except Failure as failure:
            failure.inputs = args
            if isinstance(failure, Changed):  # the result is still to be judged
                self.unexcused = self.unexcused or failure
                return failure.got
            if failure.verdict == "error" and not failure.fatal:
                raise self._as_raised(failure) from None
            self.unexcused = failure
            raise
        self.returned.append((name, args))
        return result

    def _as_raised(self, failure: Failure) -> BaseException:
        """The built-in exception that the answer raised, for `pytest.raises` to catch."""
        kind = getattr(builtins, failure.exception, None)
        try:
            error = kind(failure.message) if kind and issubclass(kind, Exception) else failure
        except TypeError:  # it takes other arguments
            return failure
        self.raised[error] = failure
        return error


def run_test(
    test: Callable[[Recorder], object], call: Callable[..., Any], exercise: str, title: str
) -> Recorder:
    """Raises only Failure or SkipExample, unless the test itself has a fault."""
    recorder = Recorder(call)
    try:
        with own_outcomes(f"It fails on: {title}."), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Using `(assume|reject)` outside")
            try:
                test(recorder)
            except Exception as error:
                raise recorder.raised.get(error, error) from None
    except Failure as failure:
        if failure.inputs is None and recorder.last and recorder.last[0] == exercise:
            failure.inputs = recorder.last[1]
        raise
    if recorder.unexcused:
        raise recorder.unexcused
    return recorder
