"""Running a plan's statements, as forgivingly as a live kernel would."""

import builtins
import inspect
import linecache
import sys
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, redirect_stderr, redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any

from dendrolab.execution import fake_kernel
from dendrolab.execution.calling import Sink, Workspace
from dendrolab.execution.stand_ins import in_place_of
from dendrolab.execution.timer import Overtime
from dendrolab.notebook.libraries import PERMITTED, imported
from dendrolab.notebook.plan import Plan
from dendrolab.notebook.records import CodeError
from dendrolab.notebook.statements import Statement
from dendrolab.quiet import quietly

Functions = Mapping[str, Callable[..., Any]]
Guard = Callable[[int], AbstractContextManager[Any]]

_PASSES = 5  # over the statements, since cells may be out of order


class StepSkipped(Exception):
    """A guard raises this, with a verdict and a message, for a step that must not run."""


def load(
    plan: Plan, stand_ins: Functions, guard: Guard, names: dict[str, Any] | None = None
) -> tuple[Workspace, list[str]]:
    """The notebook's variables, and notes on what was repaired. Each step runs inside `guard`."""
    names = {"__name__": "__main__"} if names is None else names
    names.update(fake_kernel.kernel_names(), **stand_ins)
    loader = _Loader(plan, stand_ins, guard, names)
    with quietly(), redirect_stdout(Sink()), redirect_stderr(Sink()):
        loader.run_all()
    words = "The name {} is later reused. Its earlier meaning was kept."
    return loader.space, [words.format(name) for name in sorted(loader.reused)]


class _Loader:
    def __init__(self, plan: Plan, stand_ins: Functions, guard: Guard, names: dict[str, Any]):
        self.space = Workspace(names, dict(plan.load_errors))
        self.reused: set[str] = set()
        self._plan, self._guard, self._names = plan, guard, names
        self._folder = Path.cwd()
        self._right, self._stand_ins = stand_ins, dict(stand_ins)
        self._defined: dict[str, Any] = {}  # the functions that the notebook itself has written
        self._as_checked: dict[str, Any] = {}

    def run_all(self) -> None:
        plan, names = self._plan, self._names
        for place, cell in {step.place: step.cell for step in plan.steps}.items():
            linecache.cache[place] = (0, None, cell.split("\n"), place)
        waiting = list(enumerate(plan.steps))
        # Cells may be out of order: what lacked a name is tried again, with what builds on it.
        for turn in range(_PASSES):
            again: list[tuple[int, Statement]] = []
            pending: set[str] = set()
            known = len(names)
            for number, step in waiting:
                if not turn and plan.checkpoint and number == plan.checkpoint.step:
                    visible = {**vars(builtins), **names}
                    self._as_checked = {
                        n: visible[n] for n in plan.checkpoint.names if n in visible
                    }
                is_later = plan.checkpoint is not None and number >= plan.checkpoint.step
                if is_later and not step.alters.isdisjoint(self._as_checked):
                    continue
                touched = step.binds | step.alters | step.reads
                if isinstance(self._run(number, step), NameError) or (
                    not pending.isdisjoint(touched) and step not in plan.scratch
                ):
                    again.append((number, step))
                    pending |= step.binds | step.alters
            waiting = again if len(names) > known else []
        names.update(self._as_checked)
        for name in plan.functions:
            self._put_in_module_of(names.get(name))
            if name in self._defined and not callable(names.get(name)):
                names[name] = self._defined[name]

    def _run(self, number: int, step: Statement) -> BaseException | None:
        names, load_errors = self._names, self.space.load_errors
        watched = self._defined if "*" in step.binds else step.binds
        before = {name: names.get(name, vars(builtins).get(name)) for name in watched}
        known = set(names) if "*" in step.binds else set()
        error = self._execute(number, step)
        for name in step.binds:
            if error and not (step.inner and name in load_errors):
                load_errors[name] = _load_error(error, step, self.space)
            elif not error and name in names:
                load_errors.pop(name, None)
            if step.is_definition and not step.is_blank and not error and name in names:
                self._defined[name] = names[name]
        for name, old in before.items():
            if names.get(name, old) is not old and self._is_accidental_reuse(step, name, old):
                self.reused.add(name)
                # On a retry the new meaning stands, unless it is plainly not the one meant.
                plan = self._plan
                if not plan.checkpoint or name in (
                    plan.functions if step.is_import else plan.checkpoint.called
                ):
                    names[name] = old
        if "*" in step.binds and not self._plan.checkpoint:
            for name in vars(builtins).keys() & names.keys() - known:
                del names[name]  # NumPy's `min` for Python's, say. On a retry, it stands.
        self._put_stand_ins()
        return error

    def _put_stand_ins(self) -> None:
        for name, right in self._right.items():
            if (own := self._names.get(name)) is not self._stand_ins[name]:
                self._names[name] = self._stand_ins[name] = in_place_of(own, right)
                self._put_in_module_of(own)

    def _put_in_module_of(self, function: Any) -> None:
        """Answers that are kept in a file of the student's own call one another there."""
        home = getattr(function, "__globals__", {})
        if Path(home.get("__file__") or "/").parent == self._folder:
            home.update(self._stand_ins)

    def _is_accidental_reuse(self, step: Statement, name: str, old: Any) -> bool:
        """Such as `min = 3`, `silhouette = silhouette(D, labels)`, or a library's namesake."""
        if not step.is_import:
            return _is_function_or_module(old) and not _is_function_or_module(self._names[name])
        is_library = any(
            m in PERMITTED or m in sys.stdlib_module_names for m in imported(step.text)
        )
        return is_library and name in self._defined

    def _execute(self, number: int, step: Statement) -> BaseException | None:
        assert step.code
        try:
            with self._guard(number):
                try:
                    result = eval(step.code, self._names)
                finally:
                    self._run_around_missing_imports(step)
                if step.code.co_flags & inspect.CO_COROUTINE:  # a top-level await
                    import asyncio

                    result = asyncio.run(result)
                if step.output is not None:
                    fake_kernel.remember(self._names, step.output, result)
        except BaseException as error:
            return error
        return None

    def _run_around_missing_imports(self, block: Statement) -> None:
        """Define the names that a block would have defined, had all its imports been there."""
        if all(package in sys.modules for package in block.packages):
            return
        undefined = block.binds - self._names.keys()
        for step in block.inner:
            if step.code and not undefined.isdisjoint(step.binds | step.alters):
                try:
                    exec(step.code, self._names)
                except Exception as error:
                    why = self.space.explain(error)
                    self.space.load_errors.update(dict.fromkeys(step.binds, why))


def _load_error(error: BaseException, step: Statement, space: Workspace) -> CodeError:
    if isinstance(error, StepSkipped):
        return CodeError(error.args[0], f"{step.place}: {error.args[1]}")
    if isinstance(error, Overtime):
        return CodeError("timeout", f"{step.place} was still running at the time limit.")
    return space.explain(error)


def _is_function_or_module(value: Any) -> bool:
    return callable(value) or isinstance(value, ModuleType)
