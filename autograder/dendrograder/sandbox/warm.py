"""The parent of every submission's process. It is warm, and has seen no test and no work."""

import gc
import inspect
import os
import pickle
import signal
import socket
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NoReturn

import numpy.random  # noqa: F401

from dendrograder.sandbox.confinement import Confinement, Policy, Unconfinable
from dendrograder.sandbox.folders import wipe
from dendrolab.execution import child

MESSAGE_BYTES = 2**16


def once() -> NoReturn:
    """Where there is no fork, each submission's process starts from nothing."""
    line = child.own_streams()
    policy, scratch, modules = line.hear()
    _load(modules)
    _become_child(line, _prepared(policy), scratch)


def main() -> None:
    channel = socket.socket(fileno=os.dup(0))
    children: set[int] = set()
    try:
        with suppress(ConnectionError, EOFError):
            _obey(channel, children)
    finally:  # the grader has finished, or has been killed
        for pid in children:
            _reap(pid)
        wipe(Path.cwd())
    os._exit(0)


def _obey(channel: socket.socket, children: set[int]) -> None:
    confinement = _prepared(pickle.loads(channel.recv(MESSAGE_BYTES)))
    while True:
        message, pipes, _, _ = socket.recv_fds(channel, MESSAGE_BYTES, 2)
        order, detail = pickle.loads(message)  # EOFError when the grader has gone
        if order == "reap":
            children.discard(detail)
            channel.send(pickle.dumps(_reap(detail)))
            continue
        scratch, modules = detail
        _load(modules)
        gc.freeze()  # or each child's collector would copy every page
        if pid := os.fork():
            children.add(pid)
            for pipe in pipes:
                os.close(pipe)
            channel.send(pickle.dumps(pid))
        else:
            try:
                channel.close()
                os.setsid()
                os.dup2(pipes[0], 0)
                os.dup2(pipes[1], 1)
                for pipe in pipes:
                    os.close(pipe)
                _become_child(child.own_streams(), confinement, scratch)
            finally:
                os._exit(1)


def _load(modules: list[str]) -> None:
    if not (new := [module for module in modules if module not in sys.modules]):
        return
    gc.disable()  # importing makes many objects, and almost no garbage
    for module in new:
        with suppress(Exception):  # the student's own import will say what is wrong
            import_module(module)
    gc.enable()
    # Fills inspect's table of modules, which Hypothesis would build in each process.
    inspect.getmodule(None, os.devnull)


def _prepared(policy: Policy) -> Confinement | Unconfinable:
    try:
        return Confinement(policy)
    except Unconfinable as refusal:
        return refusal


def _become_child(
    line: child.Channel, confinement: Confinement | Unconfinable, scratch: Path
) -> NoReturn:
    try:
        if isinstance(confinement, Unconfinable):
            raise confinement
        line.say("confined", confinement.enter(scratch))
    except Unconfinable as refusal:
        line.say("refused", str(refusal))
        sys.exit(1)
    child.serve(line)


def _reap(pid: int) -> int:
    for kill in (os.killpg, os.kill):
        with suppress(OSError):
            kill(pid, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
