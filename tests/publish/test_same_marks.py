"""Ten submissions get the same marks under every runner but Gradescope's, which has its own."""

import json
import re
import sqlite3
import subprocess
import sys
from dataclasses import replace

import pytest

from dendrograder.publish.init import init
from ten_submissions import CLASS, FULL, MARKS, NAME, marks_in

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    init(root)
    (root / "course.toml").write_text("[limits]\nseconds = 0.5\n")
    for student, (notebook, _) in CLASS.items():
        # The lesson's pictures would take most of nbgrader's time.
        kept = [
            c for c in notebook.cells if not re.search(r"draw\.|play\(|plt\.", "".join(c["source"]))
        ]
        replace(notebook, cells=tuple(kept)).save(root / "submitted" / student / NAME)
    return root


def test_on_the_command_line(course, run):
    run("dendrograder", "grade", "submitted", "--out", "marks", cwd=course)
    files = {student: course / "marks" / student / f"{NAME}.json" for student in CLASS}
    assert {who: marks_in(json.loads(file.read_bytes())) for who, file in files.items()} == MARKS


def test_under_nbgrader(course, run):
    run("nbgrader", "generate_assignment", NAME, "--force", cwd=course)
    run("nbgrader", "autograde", NAME, cwd=course)
    rows = sqlite3.connect(course / "gradebook.db").execute(
        """SELECT work.student_id, cell.name, grade.auto_score FROM grade
        JOIN base_cell cell ON cell.id = grade.cell_id
        JOIN submitted_notebook notebook ON notebook.id = grade.notebook_id
        JOIN submitted_assignment work ON work.id = notebook.assignment_id"""
    )
    marks = {student: {} for student in CLASS}
    for student, cell, score in rows:
        marks[student][cell.removeprefix("check_")] = score
    assert marks == MARKS


@pytest.mark.parametrize("student", CLASS)
def test_under_pytest_just_the_exercises_that_lose_marks_fail(course, student):
    command = [
        sys.executable,
        "-m",
        "pytest",
        "--submission",
        f"submitted/{student}/{NAME}/{NAME}.ipynb",
    ]
    result = subprocess.run(command, cwd=course, capture_output=True, text=True)
    failed = set(re.findall(r"^FAILED .*\[(\w+):", result.stdout, re.M))
    assert failed == {
        exercise for exercise, mark in MARKS[student].items() if mark < FULL[exercise]
    }
    assert result.returncode == bool(failed)
