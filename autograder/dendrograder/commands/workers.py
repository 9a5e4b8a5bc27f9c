"""Grading submissions in several processes.

The standard pools will not do: when a worker dies, one hangs and the other gives up every job.
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Collection, Generator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any

from dendrograder.classroom.store import Attempt
from dendrograder.commands.jobs import JobRunner
from dendrolab.errors import UserError

START_METHOD = "fork" if sys.platform == "linux" else "spawn"
_SECONDS_TO_TIDY = 3


def grade_all(
    jobs: Sequence[Attempt], new_runner: Callable[[], JobRunner], workers: int
) -> Generator[Attempt, None, None]:
    """Yields each attempt with its result as it is finished. A worker that dies is replaced."""
    with new_runner() as runner:
        if workers < 2:
            yield from map(runner.grade, jobs)
            return
        waiting = list(jobs)
        busy: dict[Connection, tuple[BaseProcess, Attempt]] = {}
        processes = []

        def send_next(pipe: Connection, process: BaseProcess, last: str = "") -> None:
            begun = {job.assignment for _, job in busy.values()}
            job = take_next(waiting, last, begun) if waiting else None  # None ends the worker
            if job:
                busy[pipe] = process, job
            with suppress(OSError):  # it has died, which the loop below will find
                pipe.send(job)

        try:
            while waiting or busy:
                while waiting and len(busy) < workers:
                    pipe, process = _start(new_runner)
                    processes.append(process)
                    send_next(pipe, process)
                # A dead worker's own child may hold its pipe open, hence the time limit.
                ready = wait(list(busy), timeout=1)
                for pipe in [p for p, (who, _) in busy.items() if p in ready or not who.is_alive()]:
                    process, job = busy.pop(pipe)
                    reply = _receive(pipe)
                    if isinstance(reply, Exception):
                        raise reply
                    if reply:
                        send_next(pipe, process, job.assignment)
                        yield reply
                        continue
                    pipe.close()
                    processes.remove(process)
                    _wait_or_kill([process])
                    cause = f"The process that was grading this ended (status {process.exitcode})."
                    yield runner.record_fault(job, cause)
        except BaseException:
            for process in processes:
                process.terminate()
            raise
        finally:
            _wait_or_kill(processes)


def take_next(waiting: list[Attempt], last: str, begun: Collection[str]) -> Attempt:
    """A job of the worker's `last` assignment, or else of one that no other worker has `begun`.

    A worker's first job of each assignment loads libraries and works out the reference's results.
    """
    costs = [(job.assignment != last, job.assignment in begun) for job in waiting]
    return waiting.pop(costs.index(min(costs)))


def _start(new_runner: Callable[[], JobRunner]) -> tuple[Connection, BaseProcess]:
    context: Any = multiprocessing.get_context(START_METHOD)
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs, new_runner))
    process.start()
    theirs.close()
    return ours, process


def _receive(pipe: Connection) -> Attempt | Exception | None:
    """The worker's reply, or None if it has died."""
    try:
        return pipe.recv() if pipe.poll() else None
    except (EOFError, OSError):
        return None


def _wait_or_kill(processes: Sequence[BaseProcess]) -> None:
    deadline = time.monotonic() + _SECONDS_TO_TIDY
    for process in processes:
        process.join(max(0, deadline - time.monotonic()))
        process.kill()
        process.join()


def _serve(pipe: Connection, new_runner: Callable[[], JobRunner]) -> None:
    """A worker's main loop: grade each attempt that arrives, and send it back."""
    # Ctrl-C is the parent's to handle. Its SIGTERM unwinds the worker, which closes the sandbox.
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(KeyboardInterrupt, EOFError, ConnectionError), new_runner() as runner:
        while job := pipe.recv():
            try:
                reply: Attempt | Exception = runner.grade(job)
            except (UserError, OSError) as error:
                reply = error
            pipe.send(reply)


def _end_with_parent() -> None:
    if sys.platform != "win32":  # a signal that landed on this thread would not wake the main one
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM})
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(_SECONDS_TO_TIDY)
        os._exit(1)
