"""Starting and ending the process in which a submission runs."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE
from typing import IO, Any, Literal

import psutil

from dendrolab.execution import wire

Breach = tuple[Literal["error", "memory", "timeout"], str]  # a verdict, and what the process did

# Nothing else of the user's environment is passed on.
_INHERITED = ("SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME")
_ENVIRONMENT = {
    "PATH": os.defpath,
    "PYTHONHASHSEED": "0",  # the order of a set must not change a mark
    "PYTHONBREAKPOINT": "0",
    "PYTHONUTF8": "1",
    "PYTHONWARNINGS": "ignore",
    "MPLBACKEND": "Agg",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "JOBLIB_MULTIPROCESSING": "0",
    "HYPOTHESIS_NO_PLUGINS": "1",
}


class Process:
    """`reap` waits for it once it is killed, and gives its exit status."""

    def __init__(self, reader: IO[bytes], writer: IO[bytes], reap: Callable[[], int]) -> None:
        self.reader, self.writer, self._reap = reader, writer, reap
        self.breach: Breach | None = None
        self.ended = False
        try:
            _hello, pid = wire.decode(wire.receive(reader))
        except EOFError:
            raise RuntimeError(f"A process for answers did not start ({self._wait()}).") from None
        self.meter = psutil.Process(pid)

    def cpu_seconds(self) -> float:
        """Of all its threads, or 0 once it has gone."""
        if sys.platform == "linux":  # what clock_getcpuclockid gives: exact, and quick to read
            with suppress(OSError):
                return time.clock_gettime(~self.meter.pid << 3 | 2)
        with suppress(psutil.Error):
            return float(sum(self.meter.cpu_times()[:2]))
        return 0.0

    def has_threads(self) -> bool:
        with suppress(psutil.Error):  # elsewhere the system adds threads of its own
            return bool(psutil.LINUX) and self.meter.num_threads() > 1
        return False

    def kill(self) -> None:
        """With whatever it has started, which only an unconfined one can do."""
        with suppress(psutil.Error, OSError):
            if hasattr(os, "killpg"):
                os.killpg(self.meter.pid, signal.SIGKILL)
            else:
                for process in (*self.meter.children(recursive=True), self.meter):
                    process.kill()

    def end(self) -> int:
        self.ended = True
        self.kill()
        return self._wait()

    def _wait(self) -> int:
        for pipe in (self.reader, self.writer):
            with suppress(OSError):
                pipe.close()
        return self._reap()


def python(entry: str, folder: Path, home: Path, **options: Any) -> "subprocess.Popen[bytes]":
    """Run `module:function` in a new interpreter that finds the same libraries as this one."""
    module, function = entry.split(":")
    path = [place for place in sys.path if place and Path(place) != Path.cwd()]
    path.append(str(Path(__file__).parents[2]))  # a handout's `dendrolab` lies beside the notebook
    code = f"import sys; sys.path[:] = {path!r}; from {module} import {function}; {function}()"
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    environment |= _ENVIRONMENT | dict.fromkeys(("HOME", "USERPROFILE"), str(home))
    # Matplotlib would spend seconds on its list of fonts.
    environment["XDG_CACHE_HOME"] = os.environ.get("XDG_CACHE_HOME", os.path.expanduser("~/.cache"))
    command = [sys.executable, "-c", code]
    return subprocess.Popen(command, cwd=folder, env=environment, start_new_session=True, **options)


def spawn(folder: Path, home: Path) -> Process:
    """A process of its own, with no fork and no confinement."""
    started = python("dendrolab.execution.child:main", folder, home, stdin=PIPE, stdout=PIPE)
    assert started.stdin and started.stdout
    return Process(started.stdout, started.stdin, started.wait)
