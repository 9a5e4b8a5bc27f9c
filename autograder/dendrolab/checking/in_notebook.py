"""`check` and `needs`, as a running notebook uses them."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from dataclasses import replace
from difflib import get_close_matches
from itertools import takewhile
from pathlib import Path
from typing import Any

from dendrolab.checking import selfchecks
from dendrolab.checking.contract import Contract
from dendrolab.checking.diagnosis import self_check
from dendrolab.checking.findings import Finding
from dendrolab.checking.local_answers import LocalAnswers
from dendrolab.checking.show import as_html, as_text
from dendrolab.errors import UserError
from dendrolab.execution import SECONDS
from dendrolab.execution.calling import is_blank, report
from dendrolab.execution.timer import Overtime, time_limit
from dendrolab.notebook.libraries import unpermitted
from dendrolab.quiet import unless_quiet

_UNATTENDED_SECONDS = 20


class CheckFailed(AssertionError):
    def _render_traceback_(self) -> list[str]:
        return [str(self)]  # IPython shows this in place of our frames


@unless_quiet
def check(exercise: str = "") -> None:
    """Try your answer to this exercise on some examples, and explain the first thing wrong."""
    try:
        name, checks = look_up("check", exercise)
    except UserError as error:
        if os.environ.get("NBGRADER_EXECUTION"):  # where a cell with no error earns its points
            raise CheckFailed(str(error)) from None
        print(f"✗ {error}")
        return
    if name in checks.written:
        show(Finding(name, "manual", "a person marks this written answer, so it has no check"))
        return
    finding = _checked(checks, name)
    show(finding)
    if warning := unpermitted(_since_last_check(), [path.stem for path in Path.cwd().iterdir()]):
        print(warning)
    if (
        finding.verdict != "passed"
        and name in checks.lines
        and os.environ.get("NBGRADER_EXECUTION")
    ):
        raise CheckFailed(f"{name}: {finding.headline}")


def _checked(checks: selfchecks.CheckFile, name: str) -> Finding:
    # A failure is traced to the earlier answers that it uses. An exercise may use any step, and
    # a step any exercise.
    lines = checks.lines | checks.steps if name in checks.steps else checks.steps | checks.lines
    checks = replace(checks, lines=lines)
    with live_answers(checks.contracts) as answers:
        finding = self_check(checks, name, answers)
    if finding.verdict == "missing" and name in checks.hints:
        call = f'hint("{name}")'
        call = call if "hint" in variables() else f"from dendrolab import hint; {call}"
        return replace(finding, notes=(*finding.notes, f"For a hint, run {call} in a new cell."))
    return finding


@contextmanager
def needs(*exercises: str) -> Iterator[None]:
    """Run a block that uses these answers. If it cannot run yet, say which one is awaited."""
    figures = _figures()
    # Under nbgrader nobody is there to interrupt an endless loop.
    unattended = os.environ.get("NBGRADER_EXECUTION")
    try:
        with time_limit(_UNATTENDED_SECONDS) if unattended else nullcontext():
            yield
    except Overtime:
        _close_figures(keep=figures)
        print(f"✗ This cell was stopped, because {' and '.join(exercises)} took too long.")
    except Exception as error:
        _close_figures(keep=figures)
        values = {name: variables().get(name, ...) for name in exercises}
        blank = [name for name, value in values.items() if _unanswered(value)]
        if blank or isinstance(error, NotImplementedError):
            print(f"○ This cell needs {' and '.join(blank or exercises)}. Run it again afterwards.")
        else:
            unrun = isinstance(error, NameError)
            question = "Have the cells above been run?" if unrun else "Does the check pass?"
            print(f"✗ This cell could not use {' and '.join(exercises)}. {question}")
            print(report(error, variables())[1])


def _unanswered(value: Any) -> bool:
    return value is ... or is_blank(value) or (isinstance(value, str) and not value.strip())


def look_up(function: str, exercise: object) -> tuple[str, selfchecks.CheckFile]:
    """The exercise that a student means, and the file that knows it. `function` was called."""
    name = getattr(exercise, "__name__", exercise)
    known: list[str] = []
    for path in selfchecks.available(Path.cwd()):
        checks = selfchecks.read(path)
        known += [*checks.lines, *checks.steps, *checks.written]
        if isinstance(name, str) and name in known:
            return name, checks
    if not known:
        raise UserError(
            f"{function}() needs the .checks file that came with this notebook, in {Path.cwd()}."
        )
    if isinstance(name, str) and name:
        nearest = "".join(f' Did you mean "{near}"?' for near in get_close_matches(name, known, 1))
        raise UserError(f'There is no {function} for "{name}".{nearest}')
    meant = next((each for each in known if variables().get(each, known) is exercise), known[0])
    raise UserError(f'{function}() takes an exercise\'s name in quotes: {function}("{meant}").')


def is_unmarked(exercise: str) -> bool:
    """Whether it is a step or a written answer, for which there are no hidden tests."""
    with suppress(UserError):
        name, checks = look_up("check", exercise)
        return name not in checks.lines
    return False


@contextmanager
def live_answers(
    contracts: Mapping[str, Contract], seconds: float = SECONDS
) -> Iterator[LocalAnswers]:
    """The notebook's answers. What they draw or display, on each of many calls, is dropped."""
    with ExitStack() as stack:
        if _shell():
            from IPython.utils.capture import capture_output

            stack.enter_context(capture_output())
        stack.callback(_close_figures, keep=_figures())
        yield stack.enter_context(LocalAnswers(contracts, variables(), _history(), seconds))


def _figures() -> set[int]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return set(pyplot.get_fignums()) if pyplot else set()


def _close_figures(keep: set[int]) -> None:
    for number in _figures() - keep:
        sys.modules["matplotlib.pyplot"].close(number)


def show(finding: Finding) -> None:
    publish({"text/plain": as_text(finding), "text/html": as_html(finding)})


def publish(formats: dict[str, str]) -> None:
    """Show one thing, given as text for each MIME type."""
    if _shell() is None:
        print(formats["text/plain"])
    else:
        from IPython.display import publish_display_data

        publish_display_data(formats)  # type: ignore[no-untyped-call]


def _shell() -> Any:
    return getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()


def variables() -> dict[str, Any]:
    names: dict[str, Any] = _shell().user_ns if _shell() else vars(sys.modules["__main__"])
    return names


def _history() -> list[str]:
    return list(_shell().history_manager.input_hist_raw) if _shell() else []


def _since_last_check() -> list[str]:
    """The latest cells only, so that a warning stops once its import is removed."""
    history = _history()
    return [*history[-1:], *takewhile(lambda cell: "check(" not in cell, reversed(history[:-1]))]
