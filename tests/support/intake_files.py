"""Made-up notebooks, folders and zips for the tests of finding submissions."""

import io
import json
import zipfile

from dendrograder import intake
from dendrograder.classroom.attempts import choose

COURSE = {"01_shapes": ["area", "volume", "why"], "02_sums": ["total", "mean"]}


def notebook(mark="", assignment="01_shapes", answered=2):
    """A notebook whose first cell tells it from others."""
    sources = [f"# {mark}"]
    for index, name in enumerate(COURSE[assignment][:2]):
        body = (
            "return x" if index < answered else "# YOUR CODE HERE\n    raise NotImplementedError()"
        )
        sources += [f'def {name}(x):\n    """Return it."""\n    {body}', f'check("{name}")']
    return with_cells(*sources)


def with_cells(*sources):
    return json.dumps({"cells": [{"cell_type": "code", "source": s} for s in sources]}).encode()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def write(root, files):
    for name, data in files.items():
        path = root / name
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            path.write_bytes(data)
    return root


def find(paths, assignments, **options):
    """The file that counts for each student and assignment, with every alert."""
    chosen = choose(intake.find(paths, assignments, **options), [str(path) for path in paths])
    return sorted(chosen, key=lambda row: row.student.key.casefold())


def found(root, files, **options):
    return find([write(root, files)], COURSE, **options)


def mark(submission):
    return submission.load().cells[0].source.removeprefix("# ") if submission.load else None


def marks(submissions):
    return [(submission.student.key, mark(submission)) for submission in submissions]
