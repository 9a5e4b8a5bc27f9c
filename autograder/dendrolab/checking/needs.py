"""`needs`: a cell of the lesson that uses a student's answers, whatever state they are in."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from functools import wraps
from typing import Any

import numpy as np

from dendrolab.checking import guards
from dendrolab.checking.shell import close_figures, open_figures, substituted, variables
from dendrolab.execution import wire
from dendrolab.execution.calling import is_blank, report
from dendrolab.execution.timer import Overtime
from dendrolab.quiet import is_quiet

_SECONDS = 60  # for one call: a picture's input is large, and a right answer may be slow


@contextmanager
def needs(*exercises: str) -> Iterator[None]:
    """Run a block that uses these answers. If it cannot run yet, say which one is awaited.

    The block sees each answer as its check does: as plain numbers, lists and arrays.
    """
    figures = open_figures()
    answers = {name: variables().get(name, ...) for name in exercises}
    blank = [name for name, answer in answers.items() if _unanswered(answer)]
    stand_ins = {
        name: _as_checked(name, answer) if callable(answer) else _plain_value(answer)
        for name, answer in answers.items()
        if name not in blank and not is_quiet()
    }
    try:
        with substituted(variables(), stand_ins):
            yield
    except (KeyboardInterrupt, Overtime):
        raise
    except BaseException as error:
        close_figures(keep=figures)
        if isinstance(error, guards.Stopped):
            guards.guard(error.name)
            print(f"✗ This cell could not finish: {error}")
        elif blank or isinstance(error, NotImplementedError):
            print(f"○ This cell needs {' and '.join(blank or exercises)}. Run it again afterwards.")
        else:
            unrun = isinstance(error, NameError)
            question = "Have the cells above been run?" if unrun else "Does the check pass?"
            print(f"✗ This cell could not use {' and '.join(exercises)}. {question}")
            print(report(error, variables()).message)


def _unanswered(value: Any) -> bool:
    return value is ... or is_blank(value) or (isinstance(value, str) and not value.strip())


def _as_checked(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    seconds = guards.SECONDS_AFTER_A_HANG if isinstance(function, guards.Guarded) else _SECONDS

    @wraps(function, updated=())
    def call(*args: Any, **kwargs: Any) -> Any:
        if is_quiet():  # one answer calls another, and expects what that one really returns
            return function(*args, **kwargs)
        copies = [arg if callable(arg) else deepcopy(arg) for arg in args]
        with guards.limited(name, seconds):
            return _plain(function(*copies, **kwargs))

    return call


def _plain(result: Any) -> Any:
    plain = wire.decode(wire.encode(result))
    # The checks accept an array of one number for that number.
    return plain.item() if isinstance(plain, np.ndarray) and plain.size == 1 else plain


def _plain_value(answer: Any) -> Any:
    with suppress(Exception):  # the block will fail on it too, and can say so
        return _plain(answer)
    return answer
