"""`check`, as a running notebook uses it."""

import os
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from difflib import get_close_matches
from itertools import takewhile
from pathlib import Path

from dendrolab.checking import guards, selfchecks
from dendrolab.checking.contract import Contract
from dendrolab.checking.diagnosis import self_check
from dendrolab.checking.findings import Finding
from dendrolab.checking.local_answers import LocalAnswers
from dendrolab.checking.naming import Trial
from dendrolab.checking.shell import Slot, publish, shell, substituted, variables
from dendrolab.checking.show import as_html, as_text, pointer_alone
from dendrolab.errors import UserError
from dendrolab.execution import SECONDS
from dendrolab.notebook.libraries import unpermitted
from dendrolab.notebook.setup_cell import without_setup
from dendrolab.quiet import unless_quiet

_SECONDS_TO_FIRST_WORD = 0.7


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
    slot = Slot()
    finding = _checked(checks, name, slot)
    show(finding, slot)
    _show_faulty_line(finding, checks)
    if warning := unpermitted(_since_last_check(), [path.stem for path in Path.cwd().iterdir()]):
        print(warning)
    if (
        finding.verdict not in ("passed", "unjudged")
        and name in checks.lines
        and os.environ.get("NBGRADER_EXECUTION")
    ):
        raise CheckFailed(f"{name}: {finding.headline}")


def _show_faulty_line(finding: Finding, checks: selfchecks.CheckFile) -> None:
    if finding.counterexample and _history():
        from dendrolab.checking.line_search.pointing import with_faulty_line_in_history

        checks = replace(checks, lines=checks.steps | checks.lines)
        finding = with_faulty_line_in_history(finding, checks, _history())
        if finding.line is not None:
            publish(pointer_alone(finding))


def _checked(checks: selfchecks.CheckFile, name: str, slot: Slot) -> Finding:
    # A failure is traced to the earlier answers that it uses. An exercise may use any step, and
    # a step any exercise.
    lines = checks.lines | checks.steps if name in checks.steps else checks.steps | checks.lines
    checks = replace(checks, lines=lines)
    due = time.monotonic() + _SECONDS_TO_FIRST_WORD

    def progress(trials: Sequence[Trial]) -> None:
        """A slow answer still gets every example, but the student is not left waiting."""
        count, total = len(trials), len(checks[name].examples)
        if time.monotonic() > due and count < total and not slot.is_filled:
            wrong = any(trial.failure for trial in trials)
            words = "not right yet" if wrong else f"right on the first {count} of {total} examples"
            slot.show({"text/plain": f"… {name}: {words}. The others are still running."})

    with live_answers(checks.contracts) as answers:
        finding = self_check(checks, name, answers, progress)
    if finding.verdict == "missing" and name in checks.hints:
        call = f'hint("{name}")'
        call = call if "hint" in variables() else f"from dendrolab import hint; {call}"
        return replace(finding, notes=(*finding.notes, f"For a hint, run {call} in a new cell."))
    return finding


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
    hung = {name: variables().get(name) for name in contracts}
    bare = {name: each.function for name, each in hung.items() if isinstance(each, guards.Guarded)}
    with (
        guards.contained(),
        substituted(variables(), bare),
        LocalAnswers(contracts, variables(), _history(), seconds) as answers,
    ):
        yield answers


def show(finding: Finding, slot: Slot | None = None) -> None:
    """Show a check's verdict. An answer that hung must not hang the cells below as well."""
    guards.unguard(name := finding.exercise)
    if finding.verdict in ("timeout", "memory") or guards.could_halt_the_kernel(name):
        guards.guard(name)
    (slot or Slot()).show({"text/plain": as_text(finding), "text/html": as_html(finding)})


def _history() -> list[str]:
    return list(map(without_setup, shell().history_manager.input_hist_raw)) if shell() else []


def _since_last_check() -> list[str]:
    """The latest cells only, so that a warning stops once its import is removed."""
    history = _history()
    return [*history[-1:], *takewhile(lambda cell: "check(" not in cell, reversed(history[:-1]))]
