"""Limits on a submission's process, enforced from outside, where it cannot lift them."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from dendrolab.execution.processes import Breach, Process

MAX_THREADS = 64
MAX_FILES = 2000
MAX_FOLDER_MB = 256
TOO_SLOW: Breach = ("timeout", "was still running at the time limit")
_TOO_MANY_THREADS: Breach = ("error", f"started over {MAX_THREADS} threads")
_TOO_MANY_FILES: Breach = ("error", f"wrote over {MAX_FOLDER_MB} MB or {MAX_FILES} files")
_TICK = 0.05
_SLEEP_RATE = 1 / 3  # waiting counts too, but more slowly than work


@dataclass(eq=False)
class Allowance:
    """Seconds of CPU time for one call or statement."""

    seconds: float
    extra: float = 0.0  # charged for sleeping, and for the grader's work on callbacks
    used: float = 0.0  # in all, once it is over


@dataclass
class _Turn:
    process: Process
    allowance: Allowance
    caller: int  # the thread that waits for the reply
    start: float  # on the process's CPU clock
    first_size: int = 0
    last_look: float = 0.0

    def used(self) -> float:
        return max(0.0, self.process.cpu_seconds() - self.start) + self.allowance.extra


class Watchdog:
    """Kills a process that passes a limit, and leaves the reason in its `breach`."""

    def __init__(self, memory_mb: int, folder: Path | None) -> None:
        self.too_large: Breach = ("memory", f"needed over {memory_mb} MB of memory")
        self._memory, self._folder = memory_mb * 2**20, folder
        self._own_meter = psutil.Process()
        self._turn: _Turn | None = None
        self._living: set[Process] = set()  # one that has replied may still be running
        self._lock, self._closed = threading.Lock(), threading.Event()
        threading.Thread(target=self._patrol, daemon=True).start()

    @contextmanager
    def watching(self, process: Process, allowance: Allowance) -> Iterator[None]:
        """Time is read at both ends, so no verdict depends on when the patrol gets a core."""
        turn = _Turn(process, allowance, threading.get_native_id(), process.cpu_seconds())
        with self._lock:
            self._turn = turn
            self._living.add(process)
        try:
            yield
        finally:
            with self._lock:  # no kill may land on the call after the one that earned it
                self._turn = None
                allowance.used = turn.used()
                if allowance.used > allowance.seconds:
                    process.breach = process.breach or TOO_SLOW

    @contextmanager
    def memory_capped(self) -> Iterator[None]:
        """Hold this very process to the limit, while it works on a student's arguments."""
        if sys.platform != "linux":
            yield
            return
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        most = self._own_meter.memory_info().data + self._memory
        resource.setrlimit(resource.RLIMIT_DATA, (most if soft < 0 else min(most, soft), hard))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))

    def close(self) -> None:
        self._closed.set()

    def _patrol(self) -> None:
        while not self._closed.wait(_TICK):
            with self._lock:
                self._living = {process for process in self._living if not process.ended}
                for process in self._living:
                    try:
                        process.breach = process.breach or self._breach(process)
                    except MemoryError:  # see memory_capped
                        continue
                    except psutil.Error:
                        process.kill()  # it has ended; something that it started may hold the line
                    if process.breach:
                        process.kill()

    def _breach(self, process: Process) -> Breach | None:
        size, turn = process.meter.memory_info().rss, self._turn
        if size > self._memory + 2**28:  # the libraries take some
            return self.too_large
        if process.meter.num_threads() > MAX_THREADS:
            return _TOO_MANY_THREADS
        if turn and self._folder and _is_overfull(self._folder, process.meter.pid):
            return _TOO_MANY_FILES
        if not turn or turn.process is not process:
            return None
        turn.first_size = turn.first_size or size
        if _is_asleep(turn):
            turn.allowance.extra += _TICK * _SLEEP_RATE
        if turn.used() <= turn.allowance.seconds:
            return None
        # Filling memory takes time, so the clock may be first to notice it.
        return self.too_large if size - turn.first_size > self._memory / 4 else TOO_SLOW


def _is_asleep(turn: _Turn) -> bool:
    """Waiting for a core on a busy machine is not sleep, nor is waiting for the grader."""
    if not psutil.LINUX:  # there is no telling, so only a stopped CPU clock shows sleep
        before, turn.last_look = turn.last_look, turn.process.cpu_seconds()
        return turn.last_look - before < _TICK / 20
    with suppress(OSError):
        theirs = list(Path(f"/proc/{turn.process.meter.pid}/task").iterdir())
        # The work passes to and fro, and might slip between two looks.
        threads = [*theirs, Path(f"/proc/self/task/{turn.caller}"), *theirs]
        states = ((each / "stat").read_bytes().rpartition(b") ")[2][:1] for each in threads)
        return not any(state in b"RD" for state in states)
    return False


def _is_overfull(top: Path, pid: int) -> bool:
    try:
        size = 0
        for count, each in enumerate(_file_sizes(top, pid), 1):
            size += each
            if count > MAX_FILES or size > MAX_FOLDER_MB * 2**20:
                return True
    except OSError as error:  # a folder that cannot be measured could hide any amount
        return not isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def _file_sizes(top: Path, pid: int) -> Iterator[int]:
    waiting = [str(top)]
    while waiting:
        with os.scandir(waiting.pop()) as entries:
            for entry in entries:
                yield entry.stat(follow_symlinks=False).st_size
                waiting += [entry.path] * entry.is_dir(follow_symlinks=False)
    with suppress(OSError):  # a temporary file is open, and in no folder
        for link in Path(f"/proc/{pid}/fd").iterdir():
            if not (status := link.stat()).st_nlink:
                yield status.st_size
