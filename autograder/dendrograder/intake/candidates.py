"""The files of one student that could be graded, and which of two is the better."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from dendrograder.intake import limits
from dendrograder.intake.contents import Reader, read_file
from dendrograder.intake.helpers import TIMESTAMP, File, imported
from dendrograder.intake.names import stem, words
from dendrograder.intake.times import order, parse_time
from dendrolab.errors import UserError

# Why one candidate wins, for each part of `Candidate.rank`.
_REASONS = (
    "the other has no answers",
    "the other is an automatic backup",
    "it is the latest attempt",
    "it answers more exercises",
    "it is the notebook itself",
    "its name says that it is final",
    "it has the assignment's own name",
    "nothing else tells them apart, and its name comes first",
)


@dataclass(frozen=True)
class Candidate:
    file: File
    assignment: str
    answered: int
    digest: str
    scripts: list[File]  # that it imports
    submitted_at: datetime | None
    alerts: tuple[str, ...]

    @property
    def rank(self) -> tuple[bool, bool, datetime, int, bool, bool, bool]:
        name = self.file.path[-1]
        return (
            self.answered > 0,
            not self.file.is_hidden,
            order(self.submitted_at),
            self.answered,
            self.file.node.kind == "notebook",
            "final" in words(name),
            stem(name).lower() == self.assignment.lower(),
        )


def find_candidates(files: Sequence[File], reader: Reader) -> Iterator[Candidate]:
    readable = [
        file
        for file in files
        if file.node.kind in ("notebook", "script") and not reader.contents(file.node).problem
    ]
    notebooks = [file for file in readable if file.node.kind == "notebook"]
    scripts = [f for f in readable if f.node.kind == "script" or not reader.is_work(f.node)]
    exports = [file for file in scripts if reader.is_work(file.node)]
    helpers: set[File] = set()
    for file in (notebooks + exports)[: limits.MAX_CANDIDATES]:
        if file in helpers:
            continue
        used = _scripts_of(file, scripts, reader)
        helpers.update(used)
        summaries = [reader.contents(each.node) for each in (file, *used)]
        told = (summary.assignment for summary in summaries)
        if assignment := next(filter(None, told), None) or reader.named(file.path):
            answered = {exercise for summary in summaries for exercise in summary.answered}
            count = len(answered.intersection(reader.assignments[assignment]))
            digest = "".join(summary.digest for summary in summaries)
            # The work is complete only once every script that it needs is in.
            time = max((each.upload.submitted_at for each in (file, *used)), key=order)
            stamp = _timestamp(file, files)
            time = time or parse_time(stamp or "")
            alerts = (
                (f"{TIMESTAMP} holds no readable time.",) if stamp is not None and not time else ()
            )
            yield Candidate(file, assignment, count, digest, used, time, alerts)


def _scripts_of(file: File, scripts: Sequence[File], reader: Reader) -> list[File]:
    upload = file.upload
    loose = () if upload.shares_folder else upload.nearby
    nearby = [File((node.name,), node, upload) for node in loose if node.kind == "script"]
    nearest = sorted(scripts, key=lambda s: (s.upload is not upload, s.path[:-1] != file.path[:-1]))
    found = imported(reader.contents(file.node), nearest + nearby, reader)
    return [script for script in found if script.node is not file.node]


def _timestamp(file: File, files: Sequence[File]) -> str | None:
    """nbgrader's record. One in a platform's download or a student's zip is the student's own."""
    if file.upload.student.ids:
        return None
    folder = file.path[:1] if file.path[1:] and not file.path[0].lower().endswith(".zip") else ()
    for stamp in files:
        is_record = stamp.upload is file.upload and stamp.path in (
            (TIMESTAMP,),
            (*folder, TIMESTAMP),
        )
        if is_record and stamp.node.place:
            try:
                return read_file(stamp.node.place, 100, TIMESTAMP).decode("utf-8-sig", "replace")
            except UserError:
                return ""
    return None


def explain_choice(best: Candidate, candidates: Sequence[Candidate]) -> Iterator[tuple[str, bool]]:
    """Why each other candidate was passed over, and whether a person should look."""
    others = [c for c in candidates if c.digest != best.digest and not c.file.is_hidden]
    for other in sorted(others, key=lambda c: c.rank, reverse=True):
        differs = (i for i, (a, b) in enumerate(zip(best.rank, other.rank, strict=True)) if a != b)
        reason = _REASONS[next(differs, -1)]
        elsewhere = other.file.upload.source != best.file.upload.source
        names = [_describe(c, elsewhere) for c in (best, other)]
        is_routine = not elsewhere and reason == "it is the latest attempt"
        count = "Two candidates" if len(others) == 1 else f"{len(others) + 1} candidates"
        yield f"{count}: graded {names[0]}, not {names[1]}, because {reason}.", not is_routine


def _describe(candidate: Candidate, in_full: bool) -> str:
    name = candidate.file.node.origin if in_full else candidate.file.label
    time = candidate.submitted_at
    return f"{name} of {time:%Y-%m-%d %H:%M}" if time else name
