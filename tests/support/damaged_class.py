"""Made-up students with model-written damage, and the means to grade many of them in one run."""

import csv
import json
import subprocess
import sys
import zipfile
from dataclasses import dataclass, field

from builder import Notebook, solved

NAIVE = solved("02_naive")
IMPORTS = 1  # the position of the lesson's first code cell
FILE = "02_naive.ipynb"


@dataclass
class Case:
    work: object  # a notebook, or files by name: notebooks, text, bytes, or a zip's own files
    loses: dict = field(default_factory=dict)  # exercise: verdict. All others keep full marks.
    says: str = ""  # somewhere in the student's report


def hand_in(work, folder):
    files = {f"{work.name}.ipynb": work} if isinstance(work, Notebook) else work
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, dict):
            with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
                for inner, each in content.items():
                    archive.writestr(inner, _bytes(each))
        else:
            path.write_bytes(_bytes(content))


def _bytes(content):
    text = content.text() if isinstance(content, Notebook) else content
    return text.encode() if isinstance(text, str) else text


def prepare(folder, works, settings, *options):
    """Write a class and a course, and return the command that grades them into folder/out."""
    for student, work in works.items():
        hand_in(work, folder / "class" / student)
    (folder / "course.toml").write_text(settings)
    grade = [sys.executable, "-m", "dendrograder", "grade", folder / "class"]
    return [*grade, "--course", folder, "--out", folder / "out", *options]


class Marks:
    """What a run wrote."""

    def __init__(self, out):
        self.out = out
        with open(out / "grades.csv", encoding="utf-8-sig", newline="") as file:
            self.rows = {row["student"]: row for row in csv.DictReader(file)}

    def report(self, student):
        (path,) = (self.out / student).glob("*.json")
        return json.loads(path.read_bytes())

    def tests(self, student):
        return {test["extra_data"]["exercise"]: test for test in self.report(student)["tests"]}

    def losses(self, student):
        return {
            exercise: verdict
            for exercise, test in self.tests(student).items()
            if (verdict := test["extra_data"]["verdict"]) != "manual"
            and (verdict != "passed" or test["score"] != test["max_score"])
        }

    def words(self, student):
        report = self.report(student)
        return "\n".join(each["output"] for each in (report, *report["tests"]))

    def assert_as_expected(self, student, case):
        words = self.words(student)
        assert self.losses(student) == case.loses, words
        assert case.says in words, words
        assert "autograder" not in words and "site-packages" not in words, words


def grade(folder, works, settings, *options):
    done = subprocess.run(
        prepare(folder, works, settings, *options), capture_output=True, text=True, timeout=900
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return Marks(folder / "out")
