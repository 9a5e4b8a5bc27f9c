"""Running edited code on the examples. Its work is counted in steps, never by the clock."""

import ast
import pickle
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field
from functools import partial
from types import CodeType, FrameType
from typing import Any

import numpy as np

from dendrolab.checking.contract import Contract, fresh_arguments
from dendrolab.checking.failures import Wrong
from dendrolab.checking.line_search import compiling
from dendrolab.checking.line_search.edits import Outline
from dendrolab.checking.line_search.program import Program
from dendrolab.checking.selfchecks import Example
from dendrolab.execution import wire
from dendrolab.execution.calling import copied, is_unchanged

# A step is roughly a microsecond's work.
BUDGET = 1_000_000
_STEPS_TO_COMPILE, _STEPS_TO_CALL, _STEPS_TO_JUDGE, _STEPS_TO_CALL_BACK = 40, 30, 150, 20
_SLOW_LIBRARIES, _SLOWER = {"pandas", "sklearn"}, 20  # a call into these counts so many times over
_FAILURES_OBSERVED = 3
_LARGEST_VALUE = 5000  # items in a list, or bits in a number

# accepts(position of the example, result): asks a judge that this process may not have.
Accepts = Callable[[int, Any], bool]


@dataclass(frozen=True)
class Task:
    contract: Contract
    examples: list[Example]  # the self-check's, smallest first
    other_exercises: list[str]


class OutOfSteps(BaseException):
    """Not an Exception, so that the student's `except Exception` does not catch it."""


@dataclass(eq=False)
class _Case:
    """An example, with what has been learnt about it."""

    position: int
    example: Example
    limit: int  # steps
    verdicts: dict[tuple[bytes, int], bool] = field(default_factory=dict)  # by what it did


class _Probes:
    """What a run evaluates."""

    def __init__(self, nodes: list[ast.expr]) -> None:
        self.nodes = nodes
        self.reached: set[ast.expr] = set()
        self._seen: dict[tuple[ast.expr, type], Any] = {}
        self._frames: dict[ast.expr, FrameType] = {}

    def reach(self, position: int) -> ast.expr:
        self.reached.add(node := self.nodes[position])
        self._frames[node] = sys._getframe(1)
        return node

    def see(self, node: ast.expr, value: Any) -> Any:
        self._seen[node, type(value)] = value
        return value

    def values(self, outline: Outline) -> Iterator[tuple[ast.expr | str, Any]]:
        """Of this definition's expressions, and of its variables as its calls ended."""
        yield from ((n, value) for (n, _), value in self._seen.items() if n in outline.parents)
        for frame in {frame for node, frame in self._frames.items() if node in outline.parents}:
            yield from frame.f_locals.items() if frame.f_code.co_name != "<module>" else ()


class Trials:
    def __init__(self, program: Program, task: Task, accepts: Accepts | None) -> None:
        self.steps = self._limit = 0
        self._answer, self._contract = program.definitions[-1].name, task.contract
        self._accepts = accepts
        self._weight = _SLOWER if program.libraries & _SLOW_LIBRARIES else 1
        self._cases = [
            _Case(position, example, 4 * _usual_steps(example))
            for position, example in enumerate(task.examples)
        ]
        self._names = {**program.names, "_np_": np, "_copy_": copy, "print": lambda *_, **__: None}
        self._names |= {compiling.STEP: self._step, compiling.BOUNDED: _bounded}

    def observe(self, compiler: compiling.Compiler, outlines: list[Outline]) -> bool:
        """Find a few failing examples, and note in the outlines what they run. Are there any?"""
        probes = _Probes([node for outline in outlines for node in outline.expressions])
        self._names |= {compiling.REACH: probes.reach, compiling.SEEN: probes.see}
        plain, probing = compiler.with_edits([]), compiler.with_probes(probes.nodes)
        failing: list[_Case] = []
        suspects = set(probes.nodes)
        for case in self._cases:
            if len(failing) == _FAILURES_OBSERVED or self.steps > BUDGET // (10 if failing else 2):
                break
            if self._load(plain, 0) and not self._is_right(case):
                failing.append(case)
                probes.reached.clear()
                before = self.steps
                if self._load(probing, 0):
                    self._is_right(case)
                suspects &= probes.reached
                # Most edits leave an endless loop endless, so it must be cut short.
                used = self.steps - before if self.steps <= self._limit else 0
                case.limit = max(_usual_steps(case.example), 3 * used // self._weight)
        for outline in outlines:
            outline.note_run(suspects, probes.values(outline))
        self._cases = [*failing, *(case for case in self._cases if case not in failing)]
        return bool(failing)

    def passes(self, code: CodeType, edit: int) -> bool:
        self.steps += _STEPS_TO_COMPILE
        if not self._load(code, edit):
            return False
        for at, case in enumerate(self._cases):
            if not self._is_right(case):
                if at > 1:  # what stopped this edit may stop the next one
                    self._cases.insert(1, self._cases.pop(at))
                return False
        return True

    def _load(self, code: CodeType, edit: int) -> bool:
        self._names[compiling.EDIT] = edit
        self._limit = self.steps + BUDGET // 100
        with suppress(Exception, OutOfSteps):
            exec(code, self._names)
            return True
        return False

    def _is_right(self, case: _Case) -> bool:
        self.steps += _STEPS_TO_CALL
        self._limit = self.steps + case.limit * self._weight
        args = fresh_arguments(case.example.args)
        try:
            result, calls = self._call(args)
            if (result, calls) not in case.verdicts:
                case.verdicts[result, calls] = False
                case.verdicts[result, calls] = self._judge(case, wire.decode(result), args)
            return case.verdicts[result, calls]
        except (Exception, OutOfSteps, SystemExit):
            return False

    def _call(self, args: Sequence[Any]) -> tuple[bytes, int]:
        """The result, and a hash of its calls to function arguments, which a judge may look at."""
        calls: list[bytes] = []

        def logged(function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
            self._step(_STEPS_TO_CALL_BACK)
            calls.append(pickle.dumps(args))
            return function(*args, **kwargs)

        own = [partial(logged, arg) if callable(arg) else copied(arg) for arg in args]
        answer, wrapper = self._names[self._answer], self._contract.call_wrapper
        result = wire.encode(wrapper(answer, *own) if wrapper else answer(*own))
        if not all(callable(a) or is_unchanged(a, b) for a, b in zip(own, args, strict=True)):
            raise Wrong("It changes its argument.")
        return result, hash(tuple(calls))

    def _judge(self, case: _Case, got: Any, args: Sequence[Any]) -> bool:
        self.steps += _STEPS_TO_JUDGE
        if self._accepts:
            return self._accepts(case.position, got)
        self._contract.judge(got, case.example.expected, *args)
        return got is not None

    def _step(self, steps: int) -> bool:
        self.steps += steps * self._weight
        if self.steps > self._limit:
            raise OutOfSteps
        return True


def _usual_steps(example: Example) -> int:
    """Ample for cubic work on an input of this size."""
    return 400 + 25 * min(example.size or 5, 17) ** 3


def _bounded(value: Any, container: Any = ...) -> Any:
    """Stop a value that doubles every round, and a list that holds itself: NumPy hangs on that."""
    kind, size = type(value), 0
    if kind in (list, tuple, str):
        size = len(value)
        if type(container) is list and id(container) in (id(value), *map(id, value[:8])):
            raise OutOfSteps
    elif kind is int:
        size = value.bit_length()
    elif kind is np.ndarray:
        size = value.size // 10
    if size > _LARGEST_VALUE:
        raise OutOfSteps
    return value
