"""DIR/return/NAME.zip: each student's feedback, under the name that their platform expects.

Platforms route a file by the ids in its name. Those are taken from the download and never worked
out, since a wrong id would hand one student's feedback to another.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from dendrograder.archive import zipped
from dendrograder.classroom.folder import Folder
from dendrograder.classroom.outcome import Outcome
from dendrograder.classroom.store import Attempt
from dendrograder.digests import fingerprint
from dendrograder.intake.submissions import ReturnAddress
from dendrograder.reports.returning.text import as_lines, is_ready

_Entry = tuple[str, Callable[[], bytes]]  # a name in the zip, and how to get its contents


@dataclass(frozen=True)
class ReturnZip:
    name: str  # within the results folder
    platform: str  # empty if each file must be sent by hand
    download: str  # only for Moodle, where two assignments may use the same numbers
    students: list[str]


def write(
    folder: Folder, assignment: str, work: Sequence[tuple[Attempt, Outcome]]
) -> list[ReturnZip]:
    """The students' own files must be up to date. The largest zip comes first."""
    claims = Counter(attempt.address for attempt, _ in work)
    groups: dict[tuple[str, str], list[tuple[Outcome, _Entry | None]]] = defaultdict(list)
    for attempt, outcome in work:
        is_own = claims[attempt.address] == 1
        entry = _platform_entry(folder, attempt.address, outcome) if is_own else None
        platform = attempt.address.platform
        download = attempt.address.download if platform == "moodle" else ""
        groups[(platform, download) if entry else ("", "")].append((outcome, entry))

    zips = []
    in_order = sorted(groups.items(), key=lambda item: (not item[0][0], -len(item[1]), item[0]))
    for number, ((platform, download), group) in enumerate(in_order, 1):
        suffix = "" if number == 1 else f"-{number}" if platform else "-by-hand"
        name = f"return/{assignment}{suffix}.zip"
        ready = [(outcome, entry) for outcome, entry in group if is_ready(outcome)]
        entries = [entry or _plain_entry(folder, outcome) for outcome, entry in ready]
        if ready:
            tags = [folder.tag_of(f"{outcome.stem}.html") for outcome, _ in ready]
            tag = fingerprint(tags, [entry_name for entry_name, _ in entries])
            if not folder.is_current(name, tag):
                archive = zipped({entry_name: read() for entry_name, read in entries}, quick=True)
                folder.publish(name, [archive], tag)
            zips.append(ReturnZip(name, platform, download, [o.student.key for o, _ in ready]))
    return zips


def _plain_entry(folder: Folder, outcome: Outcome) -> _Entry:
    page = folder.path / f"{outcome.stem}.html"
    return f"{outcome.student.key}_{outcome.assignment}.html", page.read_bytes


def _platform_entry(folder: Folder, address: ReturnAddress, outcome: Outcome) -> _Entry | None:
    name, page = address.name, folder.path / f"{outcome.stem}.html"
    if not name or "/" in name:
        return None
    if address.platform == "canvas":
        return _canvas_entry(name, page, outcome)
    # Moodle skips the students who are in no group, whose folder has no number.
    is_numbered = re.search(r"_\d+_assignsubmission_file$", name)
    if address.platform == "brightspace" or is_numbered:
        return f"{name}/{outcome.assignment}-feedback.html", page.read_bytes
    return None


def _canvas_entry(name: str, page: Path, outcome: Outcome) -> _Entry | None:
    """Canvas shows the file under the name of the student's own, so it must be of that type."""
    # It takes the first two numbers for the ids, so a group's name must not bring one.
    group, user, rest = name.partition(f"_{outcome.student.ids.get('canvas')}_")
    if user and any(map(str.isdigit, group.split("_"))):
        name = f"group{user}{rest}"
    notebook, suffix = page.with_suffix(".ipynb"), Path(name).suffix.lower()
    if suffix == ".zip":
        return name, partial(zipped, {page.name: page, notebook.name: notebook}, quick=True)
    if suffix == ".py":
        return name, "".join(f"# {line}\n" for line in as_lines(outcome)).encode
    if suffix in (".html", ".htm") and rest not in ("text.html", "link.html"):  # those are no files
        return name, page.read_bytes
    return (name, notebook.read_bytes) if ".ipynb" in name.lower() else None
