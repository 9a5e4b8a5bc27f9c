"""Shutting a submission's process in, before any of its code runs."""

import ctypes
import os
import signal
import struct
import sys
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy
import psutil

import dendrolab
from dendrolab.errors import UserError

MAX_FILE_MB = 64
_MAX_OPEN_FILES = 128
_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 22, 38
_SECCOMP_FILTER, _CAPABILITY_VERSION = 2, 0x20080522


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
        if policy.confined and sys.platform != "linux":
            raise _cannot("that needs Linux (on Windows use WSL, and on macOS a container)")
        if policy.confined:
            self._attempt(self._prepare_files, "Landlock is not available")
            self._attempt(self._prepare_calls, "libseccomp is not installed")

    def _prepare_files(self) -> None:
        from dendrograder.sandbox.files import AllowList

        self._files = AllowList(self._policy.secrets)

    def _prepare_calls(self) -> None:
        from dendrograder.sandbox.system_calls import allow_list

        self._calls = allow_list()

    def _attempt(self, step: Any, why: str) -> None:
        try:
            step()
        except Exception as error:
            if not self._policy.user:
                raise _cannot(f"{why} ({error})") from None

    def enter(self, scratch: Path) -> None:
        os.chdir(scratch)
        os.environ.pop("XDG_CACHE_HOME", None)
        os.environ.update(dict.fromkeys(("HOME", "TMPDIR", "TEMP"), str(scratch)))
        tempfile.tempdir = None
        sys.dont_write_bytecode = True
        if sys.platform == "linux":
            self._enter_on_linux(scratch)
        for name in [name for name in sys.modules if name.partition(".")[0] == "dendrograder"]:
            del sys.modules[name]

    def _enter_on_linux(self, scratch: Path) -> None:
        import pwd
        import resource

        held = psutil.Process().memory_info().data
        limits = {
            resource.RLIMIT_DATA: held + self._policy.memory_mb * 2**20,
            resource.RLIMIT_FSIZE: MAX_FILE_MB * 2**20,
            resource.RLIMIT_CORE: 0,
        }
        _prctl(_PR_SET_NO_NEW_PRIVS, 1)
        account = pwd.getpwnam(self._policy.user) if self._policy.user else None
        if self._files:
            self._attempt(lambda: self._files.enforce(scratch), "Landlock failed")
        if account:
            os.setgroups([])
            os.setgid(account.pw_gid)
            os.setuid(account.pw_uid)
            limits[resource.RLIMIT_NPROC] = 64
        elif self._policy.confined:
            header, none = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION, 0), (ctypes.c_uint32 * 6)()
            if _libc().capset(header, none):
                raise _cannot("root's capabilities cannot be dropped")
            self._attempt(_read_libraries, "it could not read its libraries")
        for kind, most in {**limits, resource.RLIMIT_NOFILE: _MAX_OPEN_FILES}.items():
            ceiling = resource.getrlimit(kind)[1]
            resource.setrlimit(kind, (most if ceiling < 0 else min(most, ceiling),) * 2)
        _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if self._calls:
            self._attempt(lambda: _load_filter(self._calls), "seccomp is not available")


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


def _read_libraries() -> None:
    """Or honest imports would fail, as when root runs a Python in another user's closed home."""
    for module in (os, numpy, dendrolab):
        os.close(os.open(module.__file__ or os.devnull, os.O_RDONLY))


def _cannot(why: str) -> UserError:
    return UserError(
        f"Student code cannot be confined here: {why}. To grade anyway, with your files and the "
        "network open to it, add --unconfined."
    )
