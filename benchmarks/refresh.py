"""CPU time to list a large Canvas download, and to bring its reports up to date after one mark.

    python benchmarks/refresh.py [STUDENTS]

One notebook is really graded, and every student gets that result.
"""

import csv
import io
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

sys.path.insert(0, str(Path(__file__).parents[1] / "examples"))

from builder import solved
from dendrograder import intake
from dendrograder.authoring.catalog import open_course
from dendrograder.commands.class_run import grade_class
from dendrograder.grading.grader import Grader
from dendrograder.reports.refresh import refresh

NAME = "02_naive"


@contextmanager
def timed(what: str) -> Iterator[None]:
    start = time.process_time()
    with redirect_stdout(io.StringIO()):
        yield
    print(f"{what}: {time.process_time() - start:.1f} s")


def write_class(folder: Path, students: int) -> None:
    notebook = solved(NAME).answer("pairs_compared", "return n")
    rows = [f"Student,ID,Section,{NAME} (7)", "Points Possible,,,20"]
    with zipfile.ZipFile(folder / "submissions.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for id in range(40_000, 40_000 + students):
            own = notebook.append("pairs_compared", f"# {id}")
            archive.writestr(f"student_{id}_99{id}_{NAME}.ipynb", own.text())
            rows.append(f"Student {id},{id},A,")
    (folder / "export.csv").write_text("\n".join(rows))


def override_one_mark(sheet: Path) -> None:
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    rows[0].update(mark="0", comment="On appeal.")
    with sheet.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def main(folder: Path, students: int) -> None:
    write_class(folder, students)
    course, out, download = open_course(), folder / "marks", folder / "submissions.zip"
    with timed(f"List {students} submissions"):
        found = intake.find([download], course.exercise_ids)
    with Grader(course, confined=False) as grader:
        graded = replace(grader.grade(NAME, found[0].load()), signatures={})
    with timed("Store the results, and write every file"):
        grade_class(
            course,
            found,
            out,
            jobs=1,
            confined=True,
            paths=[str(download)],
            gradebook=folder / "export.csv",
            open_grader=lambda *_: nullcontext(SimpleNamespace(grade=lambda *_: graded)),
        )
    with timed("Refresh, with nothing changed"):
        refresh(out)
    override_one_mark(out / "marking.csv")
    with timed("Refresh, after one mark in marking.csv"):
        refresh(out)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 1000)
