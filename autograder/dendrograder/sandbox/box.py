"""The grader's side of the sandbox: processes for a submission, each in a new scratch folder."""

import os
import pickle
import shutil
import socket
import sys
import tempfile
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import PIPE
from typing import IO, Any

from dendrograder.sandbox.confinement import Policy, Unconfinable
from dendrograder.sandbox.folders import wipe, write_files
from dendrolab.execution import wire
from dendrolab.execution.processes import Process, python

_WARM = "dendrograder.sandbox.warm"
_Started = tuple[IO[bytes], IO[bytes], Callable[[], int]]


class Sandbox:
    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        self._home = Path(tempfile.mkdtemp(prefix="dendrograder-"))
        self._home.chmod(0o711 if policy.user else 0o700)
        self._modules: list[str] = []
        self.layers: tuple[str, ...] = ()  # of confinement, which held the latest process
        # On macOS, system libraries do not survive a fork.
        self._kind = _Forker if sys.platform == "linux" and hasattr(os, "fork") else _Spawner
        self._starter: _Forker | _Spawner = self._kind(policy, self._home)

    def close(self) -> None:
        self._starter.close()
        wipe(self._home)

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """Holds the folders of one submission's processes."""
        folder = Path(tempfile.mkdtemp(dir=self._home))
        shutil.copymode(self._home, folder)
        try:
            yield folder
        finally:
            wipe(folder)
            if self._kind is _Spawner:  # each of its processes would pay for them
                self._modules.clear()

    def preload(self, modules: Collection[str]) -> bool:
        """Have later processes start with these modules loaded. Was any of them new?"""
        new = [module for module in dict.fromkeys(modules) if module not in self._modules]
        self._modules += new
        return bool(new)

    def launch(self, scratch: Path, files: Mapping[str, bytes]) -> Process:
        """What an earlier process did to its files can cost this one nothing."""
        if self._starter.helper.poll() is not None:
            self._starter.close()
            self._starter = self._kind(self._policy, self._home)
        folder = Path(tempfile.mkdtemp(dir=scratch))
        write_files(folder, files)
        if self._policy.user:
            for path in (*folder.rglob("*"), folder):
                shutil.chown(path, self._policy.user)
        reader, writer, wait = self._starter.start(folder, self._modules)

        def reap() -> int:
            try:
                return wait()
            finally:
                wipe(folder)

        with suppress(EOFError):  # Process reports one that did not start
            kind, detail = wire.decode(wire.receive(reader))
            if kind == "refused":
                reader.close()
                writer.close()
                reap()
                raise Unconfinable(detail)
            self.layers = tuple(detail)
        return Process(reader, writer, reap)

    def probe(self) -> tuple[str, ...]:
        """The layers of confinement that hold here, found with no student code."""
        with self.scratch() as folder:
            self.launch(folder, {}).end()
        return self.layers


class _Forker:
    """Has a warm parent fork each process."""

    def __init__(self, policy: Policy, home: Path) -> None:
        self._channel, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        with theirs:
            self.helper = python(f"{_WARM}:main", home, home, stdin=theirs)
            self._channel.send(pickle.dumps(policy))

    def close(self) -> None:
        with suppress(OSError):
            self._channel.shutdown(socket.SHUT_RDWR)
        self._channel.close()
        self.helper.wait()

    def start(self, folder: Path, modules: list[str]) -> _Started:
        (their_reader, ours_out), (ours_in, their_writer) = os.pipe(), os.pipe()
        reader, writer = os.fdopen(ours_in, "rb"), os.fdopen(ours_out, "wb")
        try:
            pid = self._order("fork", (folder, modules), their_reader, their_writer)
        finally:
            os.close(their_reader)
            os.close(their_writer)
        return reader, writer, lambda: self._order("reap", pid)

    def _order(self, order: str, detail: Any, *pipes: int) -> int:
        with suppress(OSError, EOFError):
            socket.send_fds(self._channel, [pickle.dumps((order, detail))], pipes)
            return int(pickle.loads(self._channel.recv(64)))
        self.helper.kill()
        self.helper.wait()
        raise RuntimeError("The process that starts each submission's process has ended.")


class _Spawner:
    """Starts each process from nothing. A janitor tidies up if the grader is killed."""

    def __init__(self, policy: Policy, home: Path) -> None:
        self._policy, self._home = policy, home
        self.helper = python("dendrograder.sandbox.janitor:main", home, home, stdin=PIPE, bufsize=0)

    def close(self) -> None:
        self.helper.communicate()

    def start(self, folder: Path, modules: list[str]) -> _Started:
        started = python(f"{_WARM}:once", self._home, self._home, stdin=PIPE, stdout=PIPE)
        assert started.stdin and started.stdout and self.helper.stdin
        self.helper.stdin.write(b"%d\n" % started.pid)
        wire.send(started.stdin, pickle.dumps((self._policy, folder, modules)))
        return started.stdout, started.stdin, started.wait
