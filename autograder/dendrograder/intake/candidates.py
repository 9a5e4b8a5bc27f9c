"""Every file of one student's that could be graded, and every one that cannot, with the reason."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from dendrograder.digests import full_digest
from dendrograder.intake import limits
from dendrograder.intake.companions import TIMESTAMP, companions_of, imported_scripts, load
from dendrograder.intake.contents import ContentReader, damage_of
from dendrograder.intake.names import stem
from dendrograder.intake.storage import read_start
from dendrograder.intake.submissions import UNIDENTIFIED, ReturnAddress, Submission
from dendrograder.intake.times import parse_time, sortable
from dendrograder.intake.tree import walk
from dendrograder.intake.uploads import Upload, UploadedFile
from dendrograder.terminal import listed

_MAX_PROBLEMS = 20  # files that cannot be graded, for one student


def list_candidates(
    uploads: Sequence[Upload], reader: ContentReader
) -> list[tuple[Upload, Submission]]:
    """All of one student's candidates. There is at least one, even if they handed in nothing."""
    uploads = sorted(uploads, key=lambda upload: sortable(upload.submitted_at), reverse=True)
    files: list[UploadedFile] = []
    limit = ""
    for upload in uploads:
        found, reached = walk(upload.entries)
        files += [UploadedFile(path, node, upload) for path, node in found]
        limit = limit or reached
    if sum(file.node.kind == "notebook" for file in files) > limits.MAX_CANDIDATES:
        limit = limit or f"{limits.MAX_CANDIDATES} notebooks"

    readable = dict(_gradable_files(files, reader))
    wanted = {
        file: each for file, each in readable.items() if reader.only in (None, each.assignment)
    }
    problems = list(_ungradable_files(files, readable, reader))[:_MAX_PROBLEMS]
    candidates = [(file.upload, each) for file, each in (*wanted.items(), *problems)]
    if not candidates:
        problem = "No file was handed in: the submission is empty."
        if files:
            problem = f"No notebook was handed in, only {listed([file.label for file in files])}."
        whole = _new_submission(uploads[0], None, reader.only or UNIDENTIFIED, problem)
        candidates = [(uploads[0], replace(whole, problem=problem))]
    return [(upload, _with_limit_note(each, limit)) for upload, each in candidates]


def _gradable_files(
    files: Sequence[UploadedFile], reader: ContentReader
) -> Iterator[tuple[UploadedFile, Submission]]:
    """Each notebook or exported script that is for an assignment, but not those it imports."""
    readable = [
        file
        for file in files
        if file.node.kind in ("notebook", "script") and reader.contents(file.node).is_readable
    ]
    notebooks = [file for file in readable if file.node.kind == "notebook"]
    scripts = [f for f in readable if f.node.kind == "script" or not reader.is_work(f.node)]
    exports = [file for file in scripts if reader.is_work(file.node)]
    helpers: set[UploadedFile] = set()
    for file in (notebooks + exports)[: limits.MAX_CANDIDATES]:
        if file not in helpers:
            used = imported_scripts(file, scripts, reader)
            helpers.update(used)
            held = (reader.contents(each.node).assignment for each in (file, *used))
            if assignment := next(filter(None, held), None) or reader.named(file.path):
                yield file, _gradable_submission(file, assignment, used, files, reader)


def _gradable_submission(
    file: UploadedFile,
    assignment: str,
    scripts: Sequence[UploadedFile],
    files: Sequence[UploadedFile],
    reader: ContentReader,
) -> Submission:
    assert file.node.place is not None
    upload, contents = file.upload, reader.contents(file.node)
    companions, companions_digest, notes = companions_of(file, files, scripts)
    answered = {name for each in (file, *scripts) for name in reader.contents(each.node).answered}
    answered.intersection_update(reader.assignments[assignment])
    # The work is complete only once every script that it needs is in.
    time = max((each.upload.submitted_at for each in (file, *scripts)), key=sortable)
    stamp = _timestamp(file, files)
    time = time or parse_time(stamp or "")
    remarks = list(_remarks(file, assignment, reader))
    unread = [f"{TIMESTAMP} holds no readable time."] if stamp is not None and not time else []
    collected_in = reader.named(file.path[:-1][:1]) if stamp is not None else None
    return replace(
        _new_submission(file.upload, file, assignment, f"{contents.digest}\0{companions_digest}"),
        load=partial(load, file.node.place, file.node.name, companions),
        submitted_at=time,
        notes=(*upload.notes, *notes, *remarks),
        alerts=(*upload.alerts, *unread, *remarks),
        is_stray=collected_in not in (None, assignment),  # nbgrader has a folder for each
        answered=len(answered),
        is_blank=not answered,
        is_backup=file.is_hidden,
        is_cut_off=contents.is_cut_off,
        is_script=file.node.kind != "notebook",
    )


def _remarks(file: UploadedFile, assignment: str, reader: ContentReader) -> Iterator[str]:
    """What both the student and the instructor should know, if this is the file that is graded."""
    if (named := reader.named(file.path)) and named != assignment:
        yield f"{file.label} is named as {named}, but holds {assignment}. Graded as that."
    if file.is_hidden:
        yield f"The only usable copy was a backup, {file.label}, so that was graded."
    for script in file.upload.nearby if file.upload.shares_folder else ():
        if stem(script.name) in reader.contents(file.node).imports:
            yield (
                f"{script.name} lies among several students' files, so it was not used. "
                "Put it in a folder with the notebook that imports it."
            )


def _ungradable_files(
    files: Sequence[UploadedFile], readable: dict[UploadedFile, Submission], reader: ContentReader
) -> Iterator[tuple[UploadedFile, Submission]]:
    """Each file that is damaged, of the wrong kind, or holds another assignment than it should."""
    rightly_named = {
        s.assignment for f, s in readable.items() if reader.named(f.path) == s.assignment
    }
    for file in files:
        if file in readable:
            held = readable[file].assignment
            # A misnamed file is the student's work, unless a rightly named one holds the same.
            is_spare = bool(reader.only) or held in rightly_named
            found = _wrong_assignment(file, held, reader) if is_spare else None
        else:
            found = _unreadable(file, reader, has_gradable=bool(readable))
        if found:
            yield file, found


def _wrong_assignment(file: UploadedFile, held: str, reader: ContentReader) -> Submission | None:
    named = reader.named(file.path)
    meant = reader.only or named
    if not meant or meant == held:
        return None
    problem = f"{file.label} is the wrong assignment: it holds the exercises of {held}, "
    return _with_problem(file, reader, f"{problem}not of {meant}.", is_incidental=named != meant)


def _unreadable(file: UploadedFile, reader: ContentReader, has_gradable: bool) -> Submission | None:
    """None for data, backups and helper scripts, which were never meant to be graded."""
    kind = file.node.kind
    if kind == "data" or (file.is_hidden and kind != "broken"):
        return None
    damage = "" if reader.contents(file.node).is_readable else damage_of(file.node, file.label)
    if kind == "script" and (has_gradable or not damage):
        return None
    problem = damage or f"{file.label} holds none of the course's exercises."
    return _with_problem(file, reader, problem, is_incidental=kind == "document" or not damage)


def _with_problem(
    file: UploadedFile, reader: ContentReader, problem: str, is_incidental: bool
) -> Submission:
    assignment = reader.only or reader.named(file.path) or UNIDENTIFIED
    found = _new_submission(file.upload, file, assignment, problem)
    return replace(found, problem=problem, is_incidental=is_incidental)


def _new_submission(
    upload: Upload, file: UploadedFile | None, assignment: str, content: str
) -> Submission:
    """What every candidate of an upload has in common. `content` becomes its digest."""
    name = upload.download_name or (dict(upload.entries)[file.path[0]].name if file else "")
    return Submission(
        upload.student,
        assignment,
        full_digest(content.encode()),
        file.node.origin if file else upload.origin,
        upload.root,
        submitted_at=upload.submitted_at,
        late=upload.late,
        notes=upload.notes,
        alerts=upload.alerts,
        label=file.label if file else "",
        address=ReturnAddress(upload.platform, upload.source, name)
        if upload.platform
        else ReturnAddress(),
    )


def _with_limit_note(submission: Submission, limit: str) -> Submission:
    if not limit:
        return submission
    note = f"Not everything was searched: the limit is {limit}."
    if submission.problem:
        return replace(submission, problem=f"{submission.problem} {note}")
    return replace(submission, notes=(*submission.notes, note), alerts=(*submission.alerts, note))


def _timestamp(file: UploadedFile, files: Sequence[UploadedFile]) -> str | None:
    """The text of nbgrader's timestamp.txt for this file, or None if there is none.

    One in a platform's download or in a student's zip does not count: the student could have
    written it.
    """
    if file.upload.platform:
        return None
    folder = file.path[:1] if file.path[1:] and not file.path[0].lower().endswith(".zip") else ()
    for stamp in files:
        if stamp.upload is file.upload and stamp.path in ((TIMESTAMP,), (*folder, TIMESTAMP)):
            return read_start(stamp.node.place, 100)
    return None
