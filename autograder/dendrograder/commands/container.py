"""Grading in Docker or Podman.

Only the grader runs there. The submissions are read and the reports are written out here, so the
container shares no folder with this machine, and never holds two students' work.
"""

import json
import pickle
import subprocess
import tempfile
from contextlib import suppress
from dataclasses import replace

import msgspec

from dendrograder.archive import as_bytes
from dendrograder.authoring.catalog import Course
from dendrograder.commands.in_container import MAX_MESSAGE_BYTES, GradeReply, GradeRequest
from dendrograder.grading.results import Graded
from dendrograder.intake.submissions import Work
from dendrograder.publish.bundle import course_entries
from dendrograder.sandbox.engines import Engine, last_lines
from dendrolab.errors import UserError
from dendrolab.execution import wire

_SECONDS_TO_END = 10


class ContainerGrader:
    """Stands in for `Grader`. Each worker has a container of its own."""

    def __init__(self, engine: Engine, image: str, course: Course, _confined: bool) -> None:
        self._engine, self._image, self._course = engine, image, course
        self._sent: set[str] = set()  # the assignments that the container has

    def __enter__(self) -> "ContainerGrader":
        self._errors = tempfile.TemporaryFile()
        self._client = self._engine.start(self._image, self._errors)
        try:
            self._exchange(None)
        except RuntimeError as error:
            self.__exit__()
            raise UserError(str(error)) from None
        return self

    def __exit__(self, *_error: object) -> None:
        """Closing its input ends the container."""
        with suppress(subprocess.TimeoutExpired):
            self._client.communicate(timeout=_SECONDS_TO_END)
        self._client.kill()
        self._errors.close()

    def grade(self, name: str, work: Work) -> Graded:
        files = {} if name in self._sent else course_entries(self._course.assignment(name))
        self._sent.add(name)
        data = self._exchange(GradeRequest(name, work, as_bytes(files)))
        reply = msgspec.convert(json.loads(data), GradeReply)
        if reply.graded is None:
            raise UserError(reply.refusal) if reply.refusal else RuntimeError(reply.fault)
        layers = f"a {self._engine.name} container", *reply.graded.confinement
        return replace(reply.graded, confinement=layers)

    def _exchange(self, request: GradeRequest | None) -> bytes:
        assert self._client.stdin and self._client.stdout
        try:
            if request:
                wire.send(self._client.stdin, pickle.dumps(request))
            return wire.receive(self._client.stdout, MAX_MESSAGE_BYTES)
        except (EOFError, OSError):
            self._errors.seek(0)
            said = last_lines(self._errors.read())
            raise RuntimeError(f"The {self._engine.name} container stopped. {said}") from None
