"""Calls to an answer in a live notebook that cannot hang it, flood it or close its kernel."""

import builtins
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from functools import update_wrapper
from typing import Any, NoReturn

from dendrolab.checking.shell import close_figures, open_figures, shell, substituted, variables
from dendrolab.execution.timer import Overtime, time_limit
from dendrolab.quiet import is_quiet, quietly

SECONDS_AFTER_A_HANG = 3
_MOST_PRINTED = 2000  # characters


class Stopped(BaseException):
    """Not an Exception, so that a loop with `except Exception` does not call the answer again."""

    def __init__(self, name: str, seconds: float) -> None:
        super().__init__(
            f"{name} was stopped after {seconds:g} seconds. It is very slow, or a loop never ends."
        )
        self.name = name

    def _render_traceback_(self) -> list[str]:
        return [str(self)]  # IPython shows this in place of our frames


class _FirstLines(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: _MOST_PRINTED - self.tell()])
        return len(text)


def _no_input(*_prompt: object) -> NoReturn:
    raise EOFError("input() has nobody to ask here. Use the function's arguments.")


@contextmanager
def contained() -> Iterator[io.StringIO]:
    """Drop what is drawn or displayed, and refuse `input()` and `exit()`.

    Yields the start of what is printed.
    """
    with ExitStack() as stack:
        if shell():
            from IPython.utils.capture import capture_output

            stack.enter_context(capture_output(stdout=False, stderr=False))
            stack.enter_context(substituted(vars(shell()), {"ask_exit": sys.exit}))
        stack.enter_context(substituted(vars(builtins), {"input": _no_input}))
        stack.callback(close_figures, keep=open_figures())
        printed = _FirstLines()
        with redirect_stdout(printed), redirect_stderr(printed):
            yield printed


@contextmanager
def limited(name: str, seconds: float, *, echo: bool = False) -> Iterator[None]:
    """Surrounds one call to the answer `name`. `echo` shows the start of what it prints."""
    printed = io.StringIO()
    try:
        with contained() as printed, quietly(), time_limit(seconds):
            yield
    except Overtime:
        raise Stopped(name, seconds) from None
    finally:
        if echo:
            print(printed.getvalue(), end="…\n" * (printed.tell() == _MOST_PRINTED))


class Guarded:
    """Takes the place of an answer that may stop Run All, until it is defined or checked again."""

    def __init__(self, name: str, function: Callable[..., Any]) -> None:
        update_wrapper(self, function)
        self.name, self.function = name, function

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if is_quiet():  # a check or another guard is keeping the time
            return self.function(*args, **kwargs)
        with limited(self.name, SECONDS_AFTER_A_HANG, echo=True):
            return self.function(*args, **kwargs)


def guard(name: str) -> None:
    """From now on, give this answer only a short time wherever the notebook calls it."""
    answer = variables().get(name)
    if callable(answer) and not isinstance(answer, Guarded):
        variables()[name] = Guarded(name, answer)


def could_halt_the_kernel(name: str) -> bool:
    code = getattr(variables().get(name), "__code__", None)
    return code is not None and not {"exit", "quit", "input"}.isdisjoint(code.co_names)


def unguard(name: str) -> None:
    if isinstance(answer := variables().get(name), Guarded):
        variables()[name] = answer.function
