"""Version 0.1 kept typed marks in one file, .dendrograder/marks. This brings them over."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from dendrograder.classroom.journal import JournalEdit, Score, Subject, Value
from dendrograder.classroom.old_keys import OldKeys
from dendrograder.classroom.outcome import Key
from dendrograder.digests import fingerprint


def read_ledger(path: Path, keys: OldKeys) -> dict[Key, list[JournalEdit]]:
    try:
        rows = json.loads(path.read_bytes())["value"]["marks"]
    except (FileNotFoundError, ValueError):
        return {}  # the sheet holds the same marks
    ledger = {}
    for (student, assignment, exercise), typed in rows:
        key = keys.new_key(student, assignment), assignment, exercise
        ledger[key] = list(_edits(key, typed))
    return ledger


def _edits(key: Key, typed: dict[str, Any]) -> Iterator[JournalEdit]:
    """Their ids follow from their contents, so two copies of one old folder merge cleanly."""
    values: dict[Subject, Value] = {("comment", *key): typed["comment"]}
    values |= {("column", *key, title): text for title, text in typed["extra"].items()}
    if typed["mark"] is not None:
        values[("mark", *key)] = Score(float(typed["mark"]), (), typed["basis"])
    for subject, value in values.items():
        if value:
            yield JournalEdit(subject, value, (), fingerprint(subject, value)[:12])
