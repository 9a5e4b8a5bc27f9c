"""Docker and Podman, which take the same commands."""

import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT
from typing import IO

from dendrograder.sandbox.folders import write_files
from dendrolab.errors import UserError

_NAMES = ("Docker", "Podman")
_SECONDS_TO_ANSWER = 60
_LINES_SHOWN = 12


class NoEngine(UserError):
    """The message says why each engine that is installed cannot be used. It is empty if none is."""


@dataclass(frozen=True)
class Engine:
    name: str
    program: str

    def has(self, image: str) -> bool:
        return not self._do("image", "inspect", image).returncode

    def build(self, image: str, files: Mapping[str, bytes]) -> None:
        """`files` holds a Dockerfile and what it copies."""
        with tempfile.TemporaryDirectory(prefix="dendrograder-") as folder:
            write_files(Path(folder), files)
            done = self._do("build", "--tag", image, folder)
        if done.returncode:
            raise UserError(
                f"{self.name} could not build the image, for which it needs the network. "
                f"It said:\n{last_lines(done.stdout)}"
            )

    def start(self, image: str, errors: IO[bytes]) -> "subprocess.Popen[bytes]":
        """A container with no network and none of this machine's files. It has only its pipes."""
        options = ["--rm", "--interactive", "--network=none", "--pull=never", "--log-driver=none"]
        command = [self.program, "run", *options, image]
        # Ctrl-C must not end the client, which would leave its container behind.
        return subprocess.Popen(
            command, stdin=PIPE, stdout=PIPE, stderr=errors, start_new_session=True
        )

    def fault(self) -> str | None:
        """Why it cannot be used. Docker's client is often there when its engine is not running."""
        try:
            done = self._do("ps", "--quiet", timeout=_SECONDS_TO_ANSWER)
        except (subprocess.TimeoutExpired, OSError) as error:
            return str(error)
        return (last_lines(done.stdout) or "it failed") if done.returncode else None

    def _do(self, *words: str, timeout: int | None = None) -> "subprocess.CompletedProcess[bytes]":
        command = [self.program, *words]
        return subprocess.run(command, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT, timeout=timeout)


def find_engine() -> Engine:
    """The first that is installed and answers."""
    faults = []
    for name in _NAMES:
        if program := shutil.which(name.lower()):
            engine = Engine(name, program)
            if not (fault := engine.fault()):
                return engine
            faults.append(f"{name} is installed, but does not answer: {fault}")
    raise NoEngine("\n".join(faults))


def last_lines(output: bytes) -> str:
    return "\n".join(output.decode(errors="replace").strip().splitlines()[-_LINES_SHOWN:])
