"""The process in which a submission runs. It is sent pickles, and sends back only plain data."""

import builtins
import copyreg
import inspect
import marshal
import os
import pickle
import random
import re
import sys
import threading
import traceback
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from time import process_time
from types import CodeType, ModuleType
from typing import IO, Any, NoReturn

import numpy as np

from dendrolab.execution import fake_kernel, own_files, wire
from dendrolab.execution.calling import Request, answer
from dendrolab.execution.loading import StepSkipped, load
from dendrolab.execution.stand_ins import remembering
from dendrolab.execution.tripwires import Tripwires
from dendrolab.notebook.cells import Cell
from dendrolab.notebook.libraries import PERMITTED, imported, worth_preloading
from dendrolab.notebook.plan import Plan, make_plan
from dendrolab.notebook.records import AnswerNames
from dendrolab.notebook.statements import Statement

OUT_OF_MEMORY = 77  # an exit status: there may be no room left to say it in words
_RECURSION_LIMIT = 3000  # as in a Jupyter kernel
_BATCH_SECONDS = 0.05
_TRUSTED = 2**31
_INNER_IMPORT = re.compile(rf"^[ \t]+((?:from|import) (?:{'|'.join(PERMITTED)})\b[\w., ]*)", re.M)


@dataclass(frozen=True)
class Script:
    """What to run."""

    cells: tuple[Cell, ...]
    released: tuple[Cell, ...]
    wanted: AnswerNames
    focus: str | None = None  # the answer that is given a second try
    stand_ins: tuple[str, ...] = ()  # functions that the other side answers for
    skipped: Mapping[int, tuple[str, str]] = field(default_factory=dict)  # step: verdict, message
    forbidden: tuple[str, ...] = ()  # the library functions to watch, for any exercise
    plan: str = ""  # as an earlier process packed it, before any of the student's code had run


@dataclass(frozen=True)
class Callback:
    """Stands for an argument that is a function."""

    position: int


class Channel:
    def __init__(self, reader: IO[bytes], writer: IO[bytes]) -> None:
        self.reader, self.writer = reader, writer
        self._turn = threading.Lock()

    def say(self, *message: Any) -> None:
        wire.send(self.writer, wire.encode(message))

    def hear(self) -> Any:
        return pickle.loads(wire.receive(self.reader, _TRUSTED))

    def proxy(self, key: int | str) -> Callable[..., Any]:
        def function(*args: Any, **kwargs: Any) -> Any:
            with self._turn:
                self.say("callback", key, args, kwargs)
                error, value = self.hear()
            if error:
                raise getattr(builtins, error, RuntimeError)(value)
            return value

        return function


def own_streams() -> Channel:
    """Take standard input and output for the channel, so that nothing printed can reach it."""
    channel = Channel(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nothing, stream)
    return channel


def serve(channel: Channel) -> NoReturn:
    leave, status = os._exit, 1
    if hasattr(os, "register_at_fork"):  # a copy of this process must not answer for it
        os.register_at_fork(after_in_child=lambda: (channel.reader.close(), channel.writer.close()))
    try:
        channel.say("hello", os.getpid())
        script: Script = channel.hear()
        plan = _announced_plan(channel, script)
        channel.hear()  # the other side may prefer to start again, with more libraries loaded
        _serve(channel, script, plan)
    except MemoryError:
        status = OUT_OF_MEMORY
    finally:
        leave(status)


def _announced_plan(channel: Channel, script: Script) -> Plan:
    sys.setrecursionlimit(_RECURSION_LIMIT)
    try:
        modules = own_files.modules()
        if script.plan:
            plan: Plan = pickle.loads(b64decode(script.plan))
        else:
            cells = own_files.with_code_run(script.cells)
            plan = make_plan(
                cells, script.released, script.wanted, focus=script.focus, modules=modules
            )
        sources = [*modules, *(step.text for step in plan.steps)]
        libraries = worth_preloading("\n".join(sources))
        kinds = [_kind(plan, step) for step in plan.steps]
        code = plan.own_code[: wire.MAX_BYTES // 16]
        channel.say(
            "plan",
            libraries,
            kinds,
            plan.uses,
            plan.notes,
            code,
            plan.has_extras,
            "" if script.plan else _packed(plan),
        )
    except MemoryError:
        raise
    except Exception:
        channel.say("fault", traceback.format_exc())
        raise
    return plan


def _packed(plan: Plan) -> str:
    """Planning takes longer than all else in starting a process, so later ones are spared it."""
    copyreg.pickle(CodeType, lambda code: (marshal.loads, (marshal.dumps(code),)))
    packed = b64encode(pickle.dumps(plan)).decode()
    return packed if len(packed) < wire.MAX_BYTES // 2 else ""


def _kind(plan: Plan, step: Statement) -> str:
    if step.is_import and imported(step.text) & {*PERMITTED, "dendrolab"}:
        return "library"
    return "scratch" if step in plan.scratch else "needed"


def _serve(channel: Channel, script: Script, plan: Plan) -> None:
    @contextmanager
    def guard(number: int) -> Iterator[None]:
        if number in script.skipped:
            raise StepSkipped(*script.skipped[number])
        channel.say("step", number)
        try:
            yield
        except MemoryError:
            os._exit(OUT_OF_MEMORY)  # what it took may still be held, so start again without it

    # A library that an answer imports for itself must not use up the time of its first call.
    for text in _INNER_IMPORT.findall("\n".join(step.text for step in plan.steps)):
        with suppress(BaseException):
            exec(text, {})
    sys.argv = [""]
    fake_kernel.unattended()
    sys.path.insert(0, os.getcwd())
    sys.path += map(str, own_files.folders())
    random.seed(0)
    np.random.seed(0)
    # The notebook is the main module, as dataclasses and pickle expect.
    sys.modules["__main__"] = ModuleType("__main__")
    names = vars(sys.modules["__main__"])
    # Or inspect would search every module for each frame, whenever a Hypothesis test fails.
    inspect.modulesbyfile.update({step.place: "__main__" for step in plan.steps})
    stand_ins = {name: remembering(channel.proxy(name)) for name in script.stand_ins}
    wires = Tripwires()
    wires.arm(script.forbidden, names)  # before the notebook can take an alias of compiled code
    space, notes = load(plan, stand_ins, guard, names)
    space.wires = wires
    channel.say("ready", notes)

    def reply(request: Request) -> bytes:
        args = [channel.proxy(a.position) if isinstance(a, Callback) else a for a in request.args]
        data = answer(space, request._replace(args=tuple(args)))
        if (pyplot := sys.modules.get("matplotlib.pyplot")) and pyplot.get_fignums():
            pyplot.close("all")  # as a kernel does after each cell
        return data

    def replies(requests: list[Request]) -> Iterator[bytes]:
        """To the first few only, if they are slow: together they must not look like a hang."""
        until = process_time() + _BATCH_SECONDS
        for request in requests:
            yield reply(request)
            if process_time() > until:
                return

    while True:
        asked: Request | list[Request] = channel.hear()
        data = b"[%b]" % b",".join(replies(asked)) if isinstance(asked, list) else reply(asked)
        wire.send(channel.writer, data)


def main() -> NoReturn:
    serve(own_streams())
