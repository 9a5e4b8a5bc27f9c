"""Shutting a submission's process in, before any of its code runs."""

import ctypes
import os
import re
import signal
import struct
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import psutil

from dendrograder.sandbox.probe import Probe
from dendrolab.errors import UserError

# The layers of confinement, as reports name them.
LANDLOCK, SECCOMP, OWN_USER = "Landlock", "seccomp", "a separate user"
STUDENT_USER = "dendrolab-student"  # on Gradescope and in a container
MAX_FILE_MB = 64
_MAX_OPEN_FILES = 128
_MAX_PROCESSES = 64
_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 22, 38
_SECCOMP_FILTER, _CAPABILITY_VERSION = 2, 0x20080522


class Unconfinable(UserError):
    """Student code cannot be shut in on this machine. The message names the cause."""


@dataclass(frozen=True)
class Policy:
    confined: bool
    memory_mb: int
    secrets: tuple[Path, ...] = ()  # closed even if they lie among the libraries
    # Run as this user, whom file modes keep out. Landlock and seccomp are then used if present.
    user: str | None = None


class Confinement:
    """Prepared once, so that each process has little to do."""

    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        self._files: Any = None
        self._calls = b""
        if not policy.confined:
            return
        if sys.platform != "linux":
            raise unconfinable("that needs Linux")
        self._probe = Probe(policy.secrets)
        with self._unless_optional("Landlock is not available"):
            from dendrograder.sandbox.files import AllowList

            self._files = AllowList(policy.secrets)
        with self._unless_optional("libseccomp is not installed"):
            from dendrograder.sandbox.system_calls import allow_list

            self._calls = allow_list()

    def enter(self, scratch: Path) -> list[str]:
        """Shut this process in for good, and return the layers that now hold it."""
        os.chdir(scratch)
        os.environ.pop("XDG_CACHE_HOME", None)
        os.environ.update(dict.fromkeys(("HOME", "TMPDIR", "TEMP"), str(scratch)))
        tempfile.tempdir = None
        sys.dont_write_bytecode = True
        layers = self._enter_on_linux(scratch) if sys.platform == "linux" else []
        if self._policy.confined:
            self._prove(layers)
        for name in [name for name in sys.modules if name.partition(".")[0] == "dendrograder"]:
            del sys.modules[name]
        return layers

    def _enter_on_linux(self, scratch: Path) -> list[str]:
        import pwd
        import resource

        layers = []
        held = psutil.Process().memory_info().data
        limits = {
            resource.RLIMIT_DATA: held + self._policy.memory_mb * 2**20,
            resource.RLIMIT_FSIZE: MAX_FILE_MB * 2**20,
            resource.RLIMIT_NOFILE: _MAX_OPEN_FILES,
            resource.RLIMIT_CORE: 0,
        }
        with suppress(OSError):  # if the machine runs out of memory, end this and not the grader
            Path("/proc/self/oom_score_adj").write_text("1000")
        _prctl(_PR_SET_NO_NEW_PRIVS, 1)
        account = pwd.getpwnam(self._policy.user) if self._policy.user else None
        if self._files:
            with self._unless_optional("Landlock failed"):
                self._files.enforce(scratch)
                layers.append(LANDLOCK)
        if account:
            os.setgroups([])
            os.setgid(account.pw_gid)
            os.setuid(account.pw_uid)
            layers.append(OWN_USER)
        elif self._policy.confined:
            header, none = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION, 0), (ctypes.c_uint32 * 6)()
            if _libc().capset(header, none):
                raise unconfinable("root's capabilities cannot be dropped")
        _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if self._calls:
            with self._unless_optional("seccomp is not available"):
                _load_filter(self._calls)
                layers.append(SECCOMP)
        if account and SECCOMP not in layers:
            limits[resource.RLIMIT_NPROC] = _MAX_PROCESSES
        for kind, most in limits.items():
            ceiling = resource.getrlimit(kind)[1]
            resource.setrlimit(kind, (most if ceiling < 0 else min(most, ceiling),) * 2)
        return layers

    def _prove(self, layers: list[str]) -> None:
        if act := self._probe.leak(system_calls=SECCOMP in layers):
            raise unconfinable(f"a trial process could still {act}")
        if library := self._probe.unreadable_library():
            raise unconfinable(f"a trial process could not read {library}. {remedy(library)}")

    @contextmanager
    def _unless_optional(self, why: str) -> Iterator[None]:
        """A failure here stops the run, unless a separate user keeps student code out anyway."""
        try:
            yield
        except Exception as error:
            if not self._policy.user:
                raise unconfinable(f"{why} ({error})") from None


def unconfinable(why: str) -> Unconfinable:
    return Unconfinable(f"Student code cannot be confined here: {why}.")


def remedy(library: Path) -> str:
    if re.match("/mnt/[a-z]/", str(library)):
        return (
            "Under WSL, Landlock does not work on Windows drives. Clone and install the kit in "
            "your Linux home folder (cd ~); submissions and results may stay where they are"
        )
    return "Install the kit and its Python on a local disk, as the user who grades"


@cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None, use_errno=True)


def _prctl(option: int, first: int, second: Any = None) -> None:
    if _libc().prctl(option, ctypes.c_ulong(first), second, None, None):
        raise OSError(os.strerror(ctypes.get_errno()))


def _load_filter(code: bytes) -> None:
    """libseccomp's own `load` would compile it again in every process."""
    buffer = ctypes.create_string_buffer(code)
    program = struct.pack("HP", len(code) // 8, ctypes.addressof(buffer))
    _prctl(_PR_SET_SECCOMP, _SECCOMP_FILTER, program)
