"""Proof that confinement holds: a process tries what is forbidden, before any student code runs."""

import os
import socket
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

import numpy

import dendrolab

_LIBRARIES = [Path(module.__file__ or "") for module in (os, numpy, dendrolab)]


class Probe:
    """Made before confinement, in the sandbox's home folder, and run after it."""

    def __init__(self, secrets: Collection[Path]) -> None:
        self._home = Path.cwd()
        # This stands for the instructor's own files, and for classmates' work.
        private = self._home / "private"
        private.touch(0o600)
        self._closed = [private, Path(__file__), *filter(None, map(_a_file_in, secrets))]

    def leak(self, system_calls: bool) -> str | None:
        """Something forbidden that this process can do, if there is anything."""
        attempts: dict[str, Callable[[], object]] = {
            **{f"read {path}": partial(_read, path) for path in self._closed},
            "write outside its own folder": lambda: (self._home / "written").write_bytes(b""),
        }
        if system_calls:
            attempts["open a network socket"] = lambda: socket.socket().close()
            attempts["start a process"] = lambda: os.waitpid(os.fork() or os._exit(0), 0)
        return next((act for act, attempt in attempts.items() if _succeeds(attempt)), None)

    def unreadable_library(self) -> Path | None:
        """If there is one, honest imports would fail."""
        return next((path for path in _LIBRARIES if not _succeeds(partial(_read, path))), None)


def _a_file_in(place: Path) -> Path | None:
    return place if place.is_file() else next(filter(Path.is_file, place.rglob("*")), None)


def _read(path: Path) -> None:
    os.close(os.open(path, os.O_RDONLY))


def _succeeds(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except OSError:
        return False
    return True
