"""The ways in which a call to an answer can fail."""

from collections.abc import Callable
from typing import Any

from dendrolab.checking.findings import Slip, Verdict


class Failure(AssertionError):
    """An answer did not hold up. An AssertionError, so that pytest shows it as a failed test."""

    def __init__(
        self, verdict: Verdict, message: str, slip: Slip | None = None, *, fatal: bool = False
    ) -> None:
        super().__init__(message)
        self.verdict = verdict
        self.message = message
        self.slip = slip
        self.fatal = fatal or verdict not in ("wrong", "error")  # more calls would teach nothing
        self.sure = True
        self.exception = ""  # the built-in class of what the answer raised, such as "ValueError"
        self.credit = 0.0
        self.numbers: tuple[float, float] | None = None
        self.picture: Callable[[], bytes] | None = None
        # Filled in by whoever made the call.
        self.inputs: tuple[Any, ...] | None = None
        self.got: Any = None
        self.drawn: Any = None  # the example of the test


class Wrong(Failure):
    """The answer returned, but not what the mathematics requires.

    `slip` names the property that was broken. With `sure=False` it is only a symptom, and is
    used when nothing finer can be said. `credit` is the share of the part that this result
    still earns. `numbers` is the first wrong number and the right one: over several calls they
    show a square, a factor or rounding. `picture` draws a PNG, and is called at most once.
    """

    def __init__(
        self,
        message: str,
        slip: Slip | None = None,
        *,
        sure: bool = True,
        credit: float = 0.0,
        numbers: tuple[float, float] | None = None,
        picture: Callable[[], bytes] | None = None,
    ) -> None:
        super().__init__("wrong", message, slip)
        self.sure, self.credit, self.numbers, self.picture = sure, credit, numbers, picture


class Changed(Wrong):
    """The answer wrote into an argument. `got` is what it returned, still to be judged."""


class SkipExample(Exception):
    """This example is left out: it tells nothing about this answer."""
