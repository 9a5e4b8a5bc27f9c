"""The grader inside a container. `container` sends it a course and each piece of work.

It runs as root, and student code as a user whom file modes keep out, with or without Landlock.
"""

import json
import os
import pickle
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue
from typing import IO, NoReturn

import msgspec

from dendrograder.authoring.catalog import open_course
from dendrograder.grading.grader import Grader
from dendrograder.grading.results import Graded, cause_of
from dendrograder.intake.submissions import Work
from dendrograder.sandbox.confinement import SECCOMP, STUDENT_USER, unconfinable
from dendrograder.sandbox.folders import write_files
from dendrolab.errors import UserError
from dendrolab.execution import wire

MAX_MESSAGE_BYTES = 2**31
# What one student left in these, the next could read.
_SHARED_FOLDERS = ("/tmp", "/var/tmp", "/run/lock", "/dev/shm", "/dev/mqueue")


@dataclass(frozen=True)
class GradeRequest:
    assignment: str
    work: Work
    course_files: dict[str, bytes]  # those that this container does not have yet


@dataclass(frozen=True)
class GradeReply:
    graded: Graded | None = None
    refusal: str = ""  # a UserError, which stops the run
    fault: str = ""  # any other error, which is this submission's alone


def serve(course_folder: Path, user: str | None) -> NoReturn:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a hidden test may print
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(sys.stdin.buffer, requests), daemon=True).start()
    wire.send(replies, b"ready")
    grader = None
    while True:
        request: GradeRequest = pickle.loads(requests.get())
        try:
            write_files(course_folder, request.course_files)
            grader = grader or _proven_grader(course_folder, user)
            reply = GradeReply(grader.grade(request.assignment, request.work))
        except UserError as refusal:
            reply = GradeReply(refusal=str(refusal))
        except Exception as error:
            reply = GradeReply(fault=cause_of(error))
        wire.send(replies, json.dumps(msgspec.to_builtins(reply)).encode())


def _listen(pipe: IO[bytes], requests: SimpleQueue[bytes]) -> NoReturn:
    """However the other side ends, the pipe closes. The container then ends with this process."""
    with suppress(EOFError):
        while True:
            requests.put(wire.receive(pipe, MAX_MESSAGE_BYTES))
    os._exit(0)


def _proven_grader(course_folder: Path, user: str | None) -> Grader:
    grader = Grader(open_course(course_folder), confined=True, user=user)
    # Without it, one student's process could stay behind and read the next one's work.
    if SECCOMP not in grader.sandbox.probe():
        raise unconfinable("the container has no seccomp")
    return grader


def main() -> NoReturn:
    for folder in filter(os.path.isdir, _SHARED_FOLDERS):
        os.chmod(folder, 0o711)
    serve(Path("/grader/course"), STUDENT_USER)


if __name__ == "__main__":
    main()
