"""From all that one student handed in, one submission for each assignment."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from dendrograder.intake import limits
from dendrograder.intake.candidates import Candidate, explain_choice, find_candidates
from dendrograder.intake.contents import Reader
from dendrograder.intake.helpers import File, Stored, gather, listed, load
from dendrograder.intake.names import stem
from dendrograder.intake.submissions import Student, Submission
from dendrograder.intake.times import order
from dendrograder.intake.tree import walk
from dendrograder.intake.uploads import Upload

_MOST_NOTES = 5


def submissions(student: Student, uploads: Sequence[Upload], reader: Reader) -> list[Submission]:
    uploads = sorted(uploads, key=lambda upload: order(upload.submitted_at), reverse=True)
    files: list[File] = []
    limit_notes: list[str] = []
    for upload in uploads:
        found, limit = walk(upload.entries)
        files += [File(path, node, upload) for path, node in found]
        if limit:
            limit_notes.append(f"Not everything was searched: the limit is {limit}.")

    if sum(file.node.kind == "notebook" for file in files) > limits.MAX_CANDIDATES:
        limit_notes.append(
            f"Not everything was searched: the limit is {limits.MAX_CANDIDATES} notebooks."
        )

    candidates: dict[str, list[Candidate]] = defaultdict(list)
    for candidate in find_candidates(files, reader):
        candidates[candidate.assignment].append(candidate)
    chosen = {name: max(group, key=lambda c: c.rank) for name, group in candidates.items()}

    # What is not graded is reported under the assignment that its name mentions, if any.
    failures: dict[str | None, list[tuple[File, str]]] = defaultdict(list)
    for file, message in _failures(files, candidates, chosen, reader):
        failures[reader.named(file.path)].append((file, message))

    rows = []
    found_for = sorted({*chosen, *filter(None, failures)})
    wanted: Sequence[str | None] = found_for if found_for and not reader.only else [reader.only]
    for assignment in wanted:
        own = failures.get(assignment, []) + (failures.get(None, []) if assignment else [])
        if assignment in chosen:
            row = _graded(student, chosen[assignment], candidates[assignment], files, reader)
            row = _with_failures(row, own)
        else:
            own += [(c.file, _other(c, assignment)) for c in chosen.values() if not own]
            own = own or [failure for group in failures.values() for failure in group]
            row = _ungraded(student, assignment, own, files, uploads[0])
        if limit_notes and row.problem:
            row = replace(row, problem=f"{row.problem} {limit_notes[0]}")
        elif limit_notes:
            row = replace(row, notes=(*row.notes, *limit_notes), alerts=(*row.alerts, *limit_notes))
        rows.append(row)
    return rows


def _failures(
    files: Sequence[File],
    candidates: dict[str, list[Candidate]],
    chosen: dict[str, Candidate],
    reader: Reader,
) -> Iterator[tuple[File, str]]:
    readable = {c.file: c for group in candidates.values() for c in group}
    for file in files:
        if candidate := readable.get(file):
            named = reader.named(file.path)
            if named and named not in chosen and chosen[candidate.assignment] is not candidate:
                yield file, _other(candidate, named)
        elif file.node.kind == "data":
            continue
        elif file.node.kind == "script":
            if not chosen and (problem := reader.contents(file.node).problem):
                yield file, problem
        elif not file.is_hidden or file.node.kind == "broken":
            problem = reader.contents(file.node).problem.replace(file.node.name, file.label, 1)
            yield file, problem or f"{file.label} holds none of the course's exercises."


def _other(candidate: Candidate, wanted: str | None) -> str:
    return (
        f"{candidate.file.label} is the wrong assignment: "
        f"it holds the exercises of {candidate.assignment}, not of {wanted}."
    )


def _graded(
    student: Student,
    best: Candidate,
    candidates: Sequence[Candidate],
    files: Sequence[File],
    reader: Reader,
) -> Submission:
    file, upload = best.file, best.file.upload
    assert file.node.place is not None
    helpers = gather(file, files, best.scripts)
    notes, alerts = [*upload.notes, *helpers.notes], [*upload.alerts, *best.alerts]
    remarks = list(explain_choice(best, candidates))[:_MOST_NOTES]
    if (named := reader.named(file.path)) and named != best.assignment:
        remarks.append(
            (
                f"{file.label} is named as {named}, but holds {best.assignment}. Graded as that.",
                True,
            )
        )
    if file.is_hidden:
        remarks.append(
            (f"The only usable copy was a backup, {file.label}, so that was graded.", True)
        )
    imports = reader.contents(file.node).imports
    for script in upload.nearby if upload.shares_folder else ():
        if stem(script.name) in imports:
            remarks.append(
                (
                    f"{script.name} lies among several students' files, so it was not used. "
                    "Put it in a folder with the notebook that imports it.",
                    True,
                )
            )
    notes += [text for text, _ in remarks]
    alerts += [text for text, is_alert in remarks if is_alert]
    return Submission(
        student,
        best.assignment,
        file.node.origin,
        upload.root,
        _digest(reader.contents(file.node).digest, helpers.digest),
        partial(load, Stored(file.node.place, file.node.size, file.node.name), helpers.stored),
        submitted_at=best.submitted_at,
        late=upload.late,
        notes=tuple(notes),
        alerts=tuple(alerts),
    )


def _with_failures(row: Submission, failures: Sequence[tuple[File, str]]) -> Submission:
    notes, alerts = list(row.notes), list(row.alerts)
    for file, message in failures[:_MOST_NOTES]:
        note = f"Not graded: {message.partition('. Hand in')[0].rstrip('.')}."
        notes.append(note)
        time = file.upload.submitted_at
        is_later = time is not None and order(time) > order(row.submitted_at)
        if is_later or (file.node.kind != "document" and "none of the course" not in message):
            alerts.append(note)
    return replace(row, notes=tuple(notes), alerts=tuple(alerts))


def _ungraded(
    student: Student,
    assignment: str | None,
    failures: Sequence[tuple[File, str]],
    files: Sequence[File],
    latest: Upload,
) -> Submission:
    if failures:
        problem = " ".join(message for _, message in failures[:_MOST_NOTES])
    elif files:
        problem = f"No notebook was handed in, only {listed([file.label for file in files])}."
    else:
        problem = "No file was handed in: the submission is empty."
    upload = failures[0][0].upload if failures else latest
    return Submission(
        student,
        assignment,
        failures[0][0].node.origin if failures else upload.origin,
        upload.root,
        _digest(problem),
        None,
        problem,
        upload.submitted_at,
        upload.late,
        upload.notes,
        upload.alerts,
    )


def _digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()
