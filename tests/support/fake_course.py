"""A course whose grader reads its verdicts from the work, for testing batches and reports.

Work is a JSON object: {"add": 2, "sort": "slip", "essay": "Because."}.
"""

import csv
import hashlib
import json
import os
import signal
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from dendrograder import intake
from dendrograder.authoring.settings import Settings
from dendrograder.commands.class_run import grade_class
from dendrograder.grading.results import Graded, Mark
from dendrograder.intake.submissions import UNIDENTIFIED, Student, Submission, Work
from dendrolab.checking.findings import Finding
from dendrolab.notebook.cells import Cell

EXERCISES = {"one": ("add", "sort", "essay"), "two": ("join",)}
RIGHT = {"add": 2, "sort": 2, "essay": "Because.", "join": 2}


@dataclass(frozen=True)
class Item:
    id: str
    points: float
    written: bool
    question: str = "Why is it *so*?"
    model_answer: str = "The MODEL answer <script>alert(1)</script>"
    rubric: tuple = ("The RUBRIC point", "Another point")


@dataclass(frozen=True)
class Assignment:
    name: str
    title: str
    stamp: str
    items: tuple


@dataclass
class Course:
    root: Path
    settings: Settings = field(default_factory=Settings)
    stamp: str = "first"
    seed: int = 1
    exercise_ids: dict = field(default_factory=lambda: EXERCISES)

    def assignment(self, name):
        items = tuple(
            Item(id, self.settings.points.get(id, 2.0), id == "essay")
            for id in self.exercise_ids[name]
            if self.settings.counts(name, id)
        )
        return Assignment(name, f"Lesson {name}", f"{self.stamp}{items}", items)


@dataclass
class Grader:
    course: Course

    def grade(self, name, work):
        source = work.cells[0].source
        answers = json.loads(source)
        with (self.course.root / "log").open("a") as log:
            log.write(f"{os.getpid()}\n")
        if (self.course.root / "trouble").exists():
            _misbehave(answers.get("trouble"))
        items = self.course.assignment(name).items
        marks = tuple(_mark(item, answers.get(item.id)) for item in items)
        return Graded(marks, personal=answers.get("personal", {}), code=source)


def _misbehave(how):
    if how == "die":
        os.kill(os.getpid(), signal.SIGKILL)
    if how == "raise":
        raise ZeroDivisionError("our bug")
    if how == "interrupt":
        raise KeyboardInterrupt
    if how == "hang":
        time.sleep(60)


def _mark(item, answer):
    if answer is None:
        return Mark(Finding(item.id, "missing", "not started"), 0, item.points)
    if item.written:
        return Mark(Finding(item.id, "manual", "awaits a marker"), None, item.points, (), answer)
    if answer == "pending":
        finding = Finding(item.id, "pending", "cannot run here", "It needs numba.")
        return Mark(finding, None, item.points)
    if isinstance(answer, str):
        finding = Finding(item.id, "wrong", answer, answer, "", "slip", "f(1)", 1, "UE5H")
        return Mark(finding, 0, item.points)
    return Mark(Finding(item.id, "passed", "right"), answer, item.points)


@contextmanager
def open_grader(course, confined):
    yield Grader(course)


def _load(source):
    return Work((Cell("code", source),))


def work(key, assignment="one", root="/class", at=None, late=None, ids=None, **answers):
    source = json.dumps(RIGHT | {"by": key} | answers)
    digest = hashlib.sha256(source.encode()).hexdigest()
    origin = f"{root}/{key}/{assignment}.ipynb"
    student = Student(key, ids=ids or {})
    return Submission(
        student, assignment, digest, origin, root, partial(_load, source), None, at, late
    )


def notebook(assignment="one", **answers):
    """A file that intake can read, for tests that start from folders and zips."""
    code = "\n".join(f"{name} = 1" for name in EXERCISES[assignment])
    cells = [{"cell_type": "code", "source": text} for text in (json.dumps(RIGHT | answers), code)]
    return json.dumps({"cells": cells}).encode()


def broken(key, assignment="one", root="/class"):
    name = assignment or UNIDENTIFIED
    return Submission(Student(key), name, "pdf", f"{key}.pdf", root, None, "It is a PDF.")


class Instructor:
    """An instructor with one results folder."""

    def __init__(self, root):
        self.course = Course(root)
        self.out = root / "out"
        self.sheet = self.out / "marking.csv"

    def grade_paths(self, *names, only=None, **options):
        paths = [self.course.root / name for name in names]
        found = intake.find(paths, self.course.exercise_ids, only)
        return self.grade(*found, paths=list(map(str, paths)), only=only, **options)

    def grade(self, *submissions, jobs=1, confined=True, **options):
        options.setdefault("paths", [each.root for each in submissions])
        (self.course.root / "log").write_text("")
        return grade_class(
            self.course,
            submissions,
            self.out,
            jobs=jobs,
            confined=confined,
            open_grader=open_grader,
            **options,
        )

    def trouble(self, on=True):
        path = self.course.root / "trouble"
        path.touch() if on else path.unlink()

    @property
    def graders(self):
        """The process that graded each submission of the last run."""
        return (self.course.root / "log").read_text().split()

    def text(self, name):
        return (self.out / name).read_text(encoding="utf-8")

    def table(self, name):
        with (self.out / name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def row(self, student, assignment="one"):
        rows = self.table("grades.csv")
        return next(r for r in rows if (r["student"], r["assignment"]) == (student, assignment))

    def files(self):
        paths = (path for path in self.out.rglob("*") if path.is_file())
        return {
            path.relative_to(self.out).as_posix(): path.read_bytes()
            for path in paths
            if not {".dendrograder", "marking"} & set(path.relative_to(self.out).parts)
        }

    def save_sheet(self, rows, encoding="utf-8", **dialect):
        with self.sheet.open("w", encoding=encoding, newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]), **dialect)
            writer.writeheader()
            writer.writerows(rows)

    def type(self, student, exercise, **cells):
        rows = self.table("marking.csv")
        next(r for r in rows if (r["student"], r["exercise"]) == (student, exercise)).update(cells)
        self.save_sheet(rows)
