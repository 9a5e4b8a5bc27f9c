"""Gradescope's Export Submissions, whose folders are named only in a YAML file."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import IO

from dendrograder.intake import limits
from dendrograder.intake.storage import Unreadable, open_place
from dendrograder.intake.submissions import Student
from dendrograder.intake.times import parse_time
from dendrograder.intake.tree import Node
from dendrograder.intake.uploads import Upload, entries_of
from dendrolab.errors import UserError

METADATA = "submission_metadata.yml"


def gradescope_uploads(nodes: Sequence[Node]) -> Iterator[tuple[Node, Upload]]:
    metadata = next((node for node in nodes if node.name == METADATA), None)
    folders = {node.name: node for node in nodes if re.fullmatch(r"submission_\d+", node.name)}
    if metadata is None or not folders:
        return
    times, submitters = _read_metadata(metadata)
    for name in sorted({*folders, *submitters}):
        node = folders.get(name, metadata)
        students = [_student(fields, name) for fields in submitters.get(name, {}).values()]
        alerts = () if students else (f"{METADATA} does not say whose {name} is.",)
        group = ", ".join(student.name for student in students)
        notes = (f"Handed in as a group: {group}.",) if len(students) > 1 else ()
        time = parse_time(times.get(name, ""))
        for student in students or [Student(name)]:
            entries = entries_of(node) if name in folders else []
            yield node, Upload(student, node.origin, entries, time, notes=notes, alerts=alerts)


def _student(fields: dict[str, str], folder: str) -> Student:
    name = fields.get("name", "")
    ids = {kind: fields[kind] for kind in ("sid", "email") if fields.get(kind)}
    return Student(ids.get("email") or f"{name}_{ids.get('sid', folder)}", name, ids)


def _read_metadata(node: Node) -> tuple[dict[str, str], dict[str, dict[str, dict[str, str]]]]:
    """Each submission's time, and the fields of each of its submitters."""
    import yaml

    times = {}
    submitters: dict[str, dict[str, dict[str, str]]] = defaultdict(lambda: defaultdict(dict))
    try:
        if node.place is None or (node.place.members and node.size > limits.MAX_INNER_ZIP_BYTES):
            raise Unreadable(node.problem or "is too large to read inside a zip. Unpack it first")
        with open_place(node.place) as file:
            for path, value in _scalars(file):
                match path:
                    case [folder, "created_at"]:
                        times[folder] = value
                    case [folder, "submitters", index, field]:
                        submitters[folder][index][field] = value
    except (yaml.YAMLError, OSError):
        raise UserError(f"{node.origin} is damaged. Export the submissions again.") from None
    except Unreadable as error:
        raise UserError(f"{node.origin} {error}.") from None
    return times, submitters


def _scalars(file: IO[bytes]) -> Iterator[tuple[list[str], str]]:
    """Each value with its path, streamed: the file also holds every result of every attempt."""
    import yaml

    path: list[str] = []
    levels: list[tuple[bool, int]] = []  # whether it is a mapping, and how many items it has had
    for event in yaml.parse(file, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
        if isinstance(event, yaml.CollectionEndEvent):
            del path[-1], levels[-1]
        elif isinstance(event, yaml.NodeEvent) and levels:
            is_mapping, count = levels[-1]
            levels[-1] = is_mapping, count + 1
            value = event.value if isinstance(event, yaml.ScalarEvent) else ""
            if not is_mapping:
                path[-1] = str(count)
            elif count % 2 == 0:
                path[-1] = value.lstrip(":")
            elif value not in ("", "~", "null"):
                yield path, value
        if isinstance(event, yaml.CollectionStartEvent):
            path.append("")
            levels.append((isinstance(event, yaml.MappingStartEvent), 0))
