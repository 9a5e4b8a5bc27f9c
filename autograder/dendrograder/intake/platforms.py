"""Who each file in a learning platform's download belongs to, and when it was handed in."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from statistics import median

from dendrograder.intake.gradescope import gradescope_uploads
from dendrograder.intake.storage import read_start
from dendrograder.intake.submissions import Student
from dendrograder.intake.times import parse_time
from dendrograder.intake.tree import Node
from dendrograder.intake.uploads import Upload, entries_of

_CANVAS = re.compile(
    r"(?:(?P<name>[^\sA-Z]*?)_)??(?P<late>LATE_)?(?P<id>anon_[A-Za-z0-9]+|[1-9]\d*)_"
    r"(?:(?P<attachment>[1-9]\d{2,})_(?P<file>.+)|(?P<entry>(?:text|link)\.html))"
)
_CANVAS_RENAMING = re.compile(r"-(\d+|[0-9a-f-]{36})(?=\.\w+$)")
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
_BLACKBOARD = re.compile(r"(?P<who>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))")
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ ?- (?P<name>.+?) ?- (?P<time>(?:(?! - ).){0,20}\d{4}.{0,20}?)"
    r"(?: - (?P<file>.+))?"
)

_Claim = tuple[Node, Upload]  # an entry of the download, and the upload that it belongs to


def recognise(nodes: Sequence[Node]) -> tuple[list[Upload], list[Node]]:
    """The uploads among a folder's entries, and whatever else is there."""
    readers = {
        "gradescope": gradescope_uploads,
        "moodle": _moodle,
        "blackboard": _blackboard,
        "brightspace": _brightspace,
        "canvas": _canvas,
    }
    rest = list(nodes)
    uploads: dict[tuple[str, datetime | None, bool | None], Upload] = {}
    for platform, read_names in readers.items():
        claimed = set()
        for node, upload in read_names(rest):
            claimed.add(node)
            upload.platform = platform
            key = (upload.student.key, upload.submitted_at, upload.late)
            if uploads.setdefault(key, upload) is not upload:
                uploads[key].entries += upload.entries
        rest = [node for node in rest if node not in claimed]
    return list(uploads.values()), rest


def _matches(pattern: re.Pattern[str], nodes: Sequence[Node]) -> list[tuple[Node, re.Match[str]]]:
    found = ((node, pattern.fullmatch(node.name)) for node in nodes)
    return [(node, match) for node, match in found if match]


def _entries(node: Node, name: str | None) -> list[tuple[str, Node]]:
    return [(name, node)] if name else entries_of(node)


def _canvas(nodes: Sequence[Node]) -> Iterator[_Claim]:
    # Canvas makes no folders, so one with such a name is a student's own, or an unpacked zip.
    zips = {node.name.removesuffix(".zip") for node in nodes if node.kind == "zip"}
    files = [node for node in nodes if node.kind != "folder" or node.name in zips]
    matches = _canvas_matches([node.name for node in files])
    for node in (node for node in files if node.name in matches):
        match = matches[node.name]
        student = _canvas_student(match)
        file = match["file"] or match["entry"]
        # Canvas numbers a name that it has seen before, which would break `import helpers`.
        if node.kind in ("script", "data"):
            file = _CANVAS_RENAMING.sub("", file)
        yield node, Upload(student, node.origin, [(file, node)], late=bool(match["late"]))


def canvas_students(names: Sequence[str]) -> dict[str, Student]:
    """The student behind each name of one download. Names that are not Canvas's are left out."""
    return {name: _canvas_student(match) for name, match in _canvas_matches(names).items()}


def _canvas_student(match: re.Match[str]) -> Student:
    name = match.string[: match.start("late" if match["late"] else "id")].removesuffix("_")
    return Student(f"{name}_{match['id']}".lstrip("_"), name, {"canvas": match["id"]})


def _canvas_matches(names: Sequence[str]) -> dict[str, re.Match[str]]:
    matches = list(filter(None, map(_CANVAS.fullmatch, names)))
    # Attachments of one download have ids of about the same length.
    lengths = [len(m["attachment"]) for m in matches if m["attachment"] and not _other_reading(m)]
    usual = median(lengths) if lengths else None
    return {match.string: _likelier_reading(match, usual) for match in matches}


def _other_reading(match: re.Match[str]) -> re.Match[str] | None:
    """The other way to read `team_7_41234_9876543_x`: the first number is part of the name."""
    other = _CANVAS.fullmatch(match.string, match.end("id") + 1)
    is_possible = other and other["attachment"] and other.start("id") == match.start("attachment")
    return other if is_possible and match["id"].isdigit() else None


def _likelier_reading(match: re.Match[str], usual_length: float | None) -> re.Match[str]:
    """`usual_length` is how many digits the download's other attachment ids have."""
    other = _other_reading(match)
    if other is None:
        return match
    if usual_length and len(match["attachment"]) != len(other["attachment"]):
        return min(match, other, key=lambda each: abs(len(each["attachment"]) - usual_length))
    is_like_a_group = int(match["id"]) < 1000 and int(other["attachment"]) > int(other["id"])
    return other if is_like_a_group else match


def _moodle(nodes: Sequence[Node]) -> Iterator[_Claim]:
    for node, match in _matches(_MOODLE, nodes):
        name, number = match["name"], match["id"] or ""
        student = Student(f"{name}_{number}".rstrip("_"), name, {"moodle": number})
        folder = f"{node.name.partition('_assignsubmission_')[0]}_assignsubmission_file"
        entries = _entries(node, match["file"])
        yield node, Upload(student, node.origin, entries, download_name=folder)


def _brightspace(nodes: Sequence[Node]) -> Iterator[_Claim]:
    for node, match in _matches(_BRIGHTSPACE, nodes):
        name, number = match["name"], match["id"]
        student = Student(f"{name}_{number}", name, {"brightspace": number})
        # "604 PM" is 6:04, and the colon cannot be part of a file's name.
        clock = re.sub(r"(?<=\s)(\d\d?)[_.]?(\d\d)(?=\s*([AP]M)?$)", r"\1:\2", match["time"])
        time = parse_time(clock)
        alerts = () if time else (f"The time “{match['time']}” could not be read.",)
        entries, folder = _entries(node, match["file"]), node.name[: match.end("time")]
        yield node, Upload(student, node.origin, entries, time, alerts=alerts, download_name=folder)


def _blackboard(nodes: Sequence[Node]) -> Iterator[_Claim]:
    matches = _matches(_BLACKBOARD, nodes)
    # Both the title and the username may hold underscores. A receipt settles where they meet.
    students: dict[str, Student] = {}
    for node, match in matches:
        first_line = "" if match["file"] else read_start(node.place, 500).partition("\n")[0]
        receipt = re.match(r".*?: *(.*) \((.+)\)\s*$", first_line)
        if receipt and match["who"].endswith("_" + receipt[2]):
            students[match["who"]] = Student(receipt[2], receipt[1], {"username": receipt[2]})
    titles = {who.removesuffix(student.key) for who, student in students.items()}
    titles = titles or _shared_titles({match["who"] for _, match in matches})
    for node, match in matches:
        who = match["who"]
        title = max(filter(who.startswith, titles), key=len, default=who[: who.rfind("_") + 1])
        username = who.removeprefix(title)
        student = students.get(who) or Student(username, "", {"username": username})
        time = parse_time("{}-{}-{} {}:{}:{}".format(*match["time"].split("-")))
        entries = [(match["file"], node)] if match["file"] else []
        yield node, Upload(student, node.origin, entries, time)


def _shared_titles(prefixes: set[str]) -> set[str]:
    """The assignment titles that names such as `Lab_1_ana` and `Lab_1_bo` begin with."""
    groups = defaultdict(list)
    for prefix in prefixes:
        groups[prefix.partition("_")[0]].append(prefix)
    shared = (os.path.commonprefix(group) for group in groups.values())  # noqa: RUF071
    return {start[: start.rfind("_") + 1] for start in shared}
