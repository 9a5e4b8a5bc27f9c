"""Doing jobs in several processes.

The standard pools will not do: when a worker dies, one hangs and the other gives up every job.
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any

from dendrograder.classroom.store import Attempt
from dendrograder.commands.jobs import JobRunner
from dendrolab.errors import UserError

START_METHOD = "fork" if sys.platform == "linux" else "spawn"
_SECONDS_TO_TIDY = 3


def do_all(
    jobs: Sequence[Attempt], runner: Callable[[], JobRunner], workers: int
) -> Generator[Attempt, None, None]:
    with runner() as own:
        if workers < 2:
            yield from map(own.do, jobs)
            return
        waiting = deque(jobs)
        busy: dict[Connection, tuple[Any, Attempt]] = {}
        processes = []

        def hand(pipe: Connection, process: Any) -> None:
            job = waiting.popleft() if waiting else None
            if job:
                busy[pipe] = process, job
            with suppress(OSError):  # it has died, which the loop below will find
                pipe.send(job)

        try:
            while waiting or busy:
                while waiting and len(busy) < workers:
                    pipe, process = _start(runner)
                    processes.append(process)
                    hand(pipe, process)
                # A dead worker's own child may hold its pipe open, hence the time limit.
                ready = wait(list(busy), timeout=1)
                for pipe in [p for p, (who, _) in busy.items() if p in ready or not who.is_alive()]:
                    process, job = busy.pop(pipe)
                    reply = _receive(pipe)
                    if isinstance(reply, Exception):
                        raise reply
                    if reply:
                        hand(pipe, process)
                        yield reply
                        continue
                    pipe.close()
                    _end([processes.pop(processes.index(process))])
                    cause = f"The process that was grading this ended (status {process.exitcode})."
                    yield own.fail(job, cause)
        except BaseException:
            for process in processes:
                process.terminate()
            raise
        finally:
            _end(processes)


def _start(runner: Callable[[], JobRunner]) -> tuple[Connection, Any]:
    context: Any = multiprocessing.get_context(START_METHOD)
    ours, theirs = context.Pipe()
    process = context.Process(target=_work, args=(theirs, runner))
    process.start()
    theirs.close()
    return ours, process


def _receive(pipe: Connection) -> Attempt | Exception | None:
    try:
        return pipe.recv() if pipe.poll() else None
    except (EOFError, OSError):
        return None


def _end(processes: Sequence[Any]) -> None:
    deadline = time.monotonic() + _SECONDS_TO_TIDY
    for process in processes:
        process.join(max(0, deadline - time.monotonic()))
        process.kill()
        process.join()


def _work(pipe: Connection, runner: Callable[[], JobRunner]) -> None:
    # Ctrl-C is the parent's to handle. Its SIGTERM unwinds the worker, which closes the sandbox.
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(KeyboardInterrupt, EOFError, ConnectionError), runner() as own:
        while job := pipe.recv():
            try:
                reply: Attempt | Exception = own.do(job)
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
