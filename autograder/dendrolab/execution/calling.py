"""Making one call to an answer, on the student's side, and reporting it as plain data."""

import dis
import errno
import inspect
import io
import linecache
import pickle
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice, takewhile
from pathlib import Path
from types import CodeType, FrameType, FunctionType
from typing import Any, NamedTuple

import numpy as np

from dendrolab.execution import unavailable, wire
from dendrolab.execution.timer import Overtime
from dendrolab.execution.tripwires import Tripwires
from dendrolab.notebook.records import CodeError
from dendrolab.quiet import quietly


class Request(NamedTuple):
    name: str
    args: tuple[Any, ...]
    is_function: bool
    call_wrapper: Callable[..., Any] | None = None
    forbidden: tuple[str, ...] = ()


class PureFunction:
    """Base class of a function argument that keeps no log and refuses no call.

    It is sent to where the answer runs, which saves a trip to the grader for each call of it.
    """


def is_callback(arg: Any) -> bool:
    """Whether this argument is a function that stays with the grader."""
    return callable(arg) and not isinstance(arg, PureFunction)


def key_of(*values: Any) -> bytes:
    """Bytes that differ for different values. Pickling an array is slow, so it is taken apart."""
    return pickle.dumps(
        [
            (b"array", each.dtype.str, each.shape, each.tobytes())
            if type(each) is np.ndarray and each.dtype.kind in "biuf"
            else each
            for each in values
        ]
    )


@dataclass
class Workspace:
    """A notebook's variables."""

    names: dict[str, Any]
    load_errors: dict[str, CodeError] = field(default_factory=dict)  # why a name is not defined
    wires: Tripwires = field(default_factory=Tripwires)

    def why_undefined(self, name: str | None) -> CodeError | None:
        """A `from library import *` that cannot run here may have been meant to define any name."""
        star = self.load_errors.get("*")
        fallback = star if star and star.verdict == "pending" else None
        return self.load_errors.get(name or "", fallback)

    def explain(self, error: BaseException) -> CodeError:
        """An undefined name is explained by the error in the statement that should define it."""
        earlier = self.why_undefined(error.name) if type(error) is NameError else None
        return earlier or report(error, self.names)


class Sink(io.TextIOBase):
    """Swallows a flood of output, and remembers that there was some."""

    used = False

    def write(self, text: str) -> int:
        self.used = True
        return len(text)


def answer(space: Workspace, request: Request) -> bytes:
    """Encoded: ["value", result, changed argument, printed] or ["failed", verdict, ...]."""
    streams = sys.stdout, sys.stderr
    sys.stdout, sys.stderr = Sink(), Sink()
    try:
        with quietly():
            return wire.encode(_reply(space, request))
    except wire.Garbled as error:
        return wire.encode(["failed", "wrong", f"The result cannot be read: {error}.", ""])
    except (Overtime, KeyboardInterrupt):
        raise
    except BaseException as error:
        return wire.encode(["failed", *space.explain(error)])
    finally:
        sys.stdout, sys.stderr = streams


def _reply(space: Workspace, request: Request) -> list[Any]:
    name = request.name
    target = space.names.get(name, ...)
    if target is ... or is_blank(target):
        if name in space.names:
            return ["failed", *space.load_errors.get(name, CodeError("missing", ""))]
        undefined = CodeError("missing", f"{name} is not defined. Has its cell been run?")
        return ["failed", *(space.why_undefined(name) or undefined)]
    if not request.is_function:
        return ["value", target, None, False]
    if not callable(target):
        kind = type(target).__name__
        return ["failed", "error", f"{name} should be a function, but is of type {kind}.", ""]

    wires = space.wires
    wires.arm(request.forbidden, space.names)
    while True:
        wires.tripped.clear()
        args = [copied(arg) for arg in request.args]
        try:
            result = request.call_wrapper(target, *args) if request.call_wrapper else target(*args)
            if isinstance(result, Iterator):  # a generator has not run yet
                result = list(islice(result, wire.MAX_ITEMS))
        except Exception:
            if set(wires.tripped).isdisjoint(request.forbidden):
                raise
        # A library that was first imported during the call went unwatched, so call again.
        if not wires.arm(request.forbidden, space.names) or any(map(callable, args)):
            break
    if used := [used for used in wires.tripped if used in request.forbidden]:
        # A private function's name would mean nothing to a student.
        what = used[0].partition(".")[0] if "._" in used[0] else used[0]
        line = _own_lines(wires.tripped[used[0]], space.names)[-1:]
        words = f"It calls {what}, which does this exercise's job."
        return ["failed", "delegated", "\n".join([*line, words]), ""]
    changed = [i for i, arg in enumerate(args) if not is_unchanged(arg, request.args[i])]
    argument = _argument_name(target, changed[0]) if changed else None
    return ["value", result, argument, getattr(sys.stdout, "used", False)]


def _argument_name(function: Callable[..., Any], position: int) -> str:
    """What the student calls the argument at this position, for use in a sentence."""
    with suppress(TypeError, ValueError, IndexError):  # it has no signature, or takes *args
        parameter = list(inspect.signature(function).parameters.values())[position]
        if parameter.kind in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD):
            return f"`{parameter.name}`"
    return f"argument {position + 1}"


def copied(arg: Any) -> Any:
    if type(arg) is np.ndarray:
        return arg.copy()
    if callable(arg) and not is_callback(arg):
        return lambda *args, **kwargs: arg(*args, **kwargs)  # an answer may only call it
    return (
        arg if callable(arg) or type(arg) in (str, int, float) else pickle.loads(pickle.dumps(arg))
    )


def is_unchanged(now: Any, before: Any) -> bool:
    if hasattr(before, "tobytes"):
        return bool(now.shape == before.shape and now.tobytes() == before.tobytes())
    return now is before or callable(before) or repr(now) == repr(before)


def is_blank(target: Any) -> bool:
    """Whether a function's body is still nothing but the placeholder."""
    if not isinstance(target, FunctionType):
        return False
    code = target.__code__
    if len(code.co_code) > 64 or code.co_names != ("NotImplementedError",):
        return False
    loads = [op for op in dis.get_instructions(code) if op.opname.startswith(("LOAD", "RETURN_C"))]
    only_raises = [op.argval for op in loads if op.argval is not None] == ["NotImplementedError"]
    return only_raises and not _has_work_below(code)


def _has_work_below(code: CodeType) -> bool:
    """The compiler drops what follows a `raise`. A stub may itself end in `return result`."""
    last = max(number or 0 for *_, number in code.co_lines())
    lines = [
        line.partition("#")[0].rstrip() for line in linecache.getlines(code.co_filename)[last:]
    ]
    body = [line.strip() for line in takewhile(lambda line: line[:1] in " \t", lines) if line]
    return any(not re.fullmatch(r"return( \w+)?|pass", line) for line in body)


def report(error: BaseException, names: dict[str, Any]) -> CodeError:
    """The verdict on an exception, and its story with the student's own lines and none of ours."""
    lines = _own_lines(traceback.walk_tb(error.__traceback__), names)
    if lacking := unavailable.cause(error):
        return CodeError("pending", "\n".join([*lines[-1:], f"It needs {lacking}."]))
    words = str(error).replace(str(Path.cwd()), ".")[:400]
    last = f"{type(error).__name__}: {words}" if words else type(error).__name__
    if isinstance(error, RecursionError):  # the exact line and wording depend on the stack below
        lines, last = lines[:2], "RecursionError: maximum recursion depth exceeded"
    refused = isinstance(error, OSError) and error.errno == errno.ENOMEM
    is_full = refused or isinstance(error, MemoryError)
    message = "\n".join([*lines[-4:], last])
    built_in = next(kind for kind in type(error).__mro__ if kind.__module__ == "builtins")
    return CodeError("memory" if is_full else "error", message, built_in.__name__)


def _own_lines(stack: Iterable[tuple[FrameType, int]], names: dict[str, Any]) -> list[str]:
    """The student's lines in a stack, outermost first, each once."""
    lines: dict[tuple[str, int], str] = {}
    for frame, number in stack:
        file, inside = frame.f_code.co_filename, frame.f_code.co_name
        if (file, number) not in lines and (
            frame.f_globals is names or Path(file).parent == Path.cwd()
        ):
            where = f"{_place(file)}, line {number}" + (f", in {inside}" * (inside[0] != "<"))
            lines[file, number] = f"{where}\n    {linecache.getline(file, number).strip()[:200]}"
    return list(lines.values())


def _place(file: str) -> str:
    shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
    if shell and not hasattr(shell.compile, "format_code_name"):  # Colab's IPython 7
        return Path(file).name if Path(file).parent == Path.cwd() else "your cell"
    cell = shell.compile.format_code_name(file) if shell else None
    return " ".join(cell) if cell else Path(file).name
