"""`dendrolab start`, `dendrograder init`, and the how-to from start to finish."""

import csv
import json
import re
import shlex
from pathlib import Path
from zipfile import ZipFile

import pytest

from dendrograder.authoring.catalog import open_course
from dendrograder.publish.init import init
from dendrolab.errors import UserError
from dendrolab.starting import start

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]


def test_start_copies_the_assignments_and_keeps_work(tmp_path, contents):
    start(tmp_path, open_lab=False)
    released = contents(ROOT / "assignments")
    assert contents(tmp_path) == released
    (tmp_path / "02_naive/02_naive.ipynb").write_text("my work")
    (tmp_path / "04_ward/04_ward.ipynb").unlink()
    start(tmp_path, open_lab=False)
    assert contents(tmp_path) == released | {"02_naive/02_naive.ipynb": b"my work"}


@pytest.mark.parametrize("command", [start, init])
def test_a_file_is_no_folder(tmp_path, command):
    (tmp_path / "file").touch()
    with pytest.raises(UserError, match="is a file"):
        command(tmp_path / "file")


def test_init_keeps_what_is_there(tmp_path):
    (tmp_path / "course.toml").write_text("seed = 5")
    init(tmp_path)
    course = open_course(tmp_path)
    assert course.settings.seed == 5
    assert course.tests == tmp_path / "hidden_tests"
    assert course.assignment("02_naive").suite.stamp == (
        open_course(ROOT).assignment("02_naive").suite.stamp
    )
    config = "nbgrader_config.py"
    assert (tmp_path / config).read_text() == (ROOT / config).read_text()


def test_every_example_setting_is_valid(tmp_path):
    init(tmp_path)
    settings = tmp_path / "course.toml"
    settings.write_text(re.sub(r"(?m)^# ", "", settings.read_text()))
    assert open_course(tmp_path).settings.points == {"naive_linkage": 10}


def test_the_how_to(tmp_path, how_to, add_words, run):
    def follow(step, folder):
        for line in step[0][1].splitlines():
            words = shlex.split(line)
            if words[0] == "cd":
                folder /= words[1]
            else:
                run(*words, cwd=folder)
        return folder

    root = follow(how_to[0], tmp_path)
    add_words(root)
    follow(how_to[3], root)

    assert "09_words/09_words.checks" in ZipFile(root / "words.zip").namelist()
    packed = ZipFile(root / "words-autograder.zip").namelist()
    assert any(name.endswith("test_09_words.py") for name in packed)
    with (root / "trial/grades.csv").open(encoding="utf-8-sig") as file:
        assert [float(row["longest_run"]) for row in csv.DictReader(file)] == [4]


SECRET_TESTS = {
    "judge": """
def judge(got, expected, word):
    if got != expected:
        raise Wrong("My own words.")
longest_run = Exercise("longest_run", reference, judge=judge)
longest_run.test("all", ["aab", "abab"])(lambda call, word: longest_run.verify(call, word))
""",
    "assert": """
longest_run = Exercise("longest_run", reference)
@longest_run.test("all", ["aab", "abab"])
def test_all(call, word):
    assert call("longest_run", word) == reference(word), "My own words."
""",
}


@pytest.mark.parametrize("kind", SECRET_TESTS)
def test_a_secret_test_gives_marks_and_its_check_claims_no_more_than_it_knows(
    tmp_path, add_words, run, kind
):
    add_words(tmp_path)
    file = tmp_path / "hidden_tests/test_09_words.py"
    start = file.read_text().partition("longest_run = ")[0]
    file.write_text(f"from dendrolab.checking.failures import Wrong\n{start}{SECRET_TESTS[kind]}")
    run("dendrograder", "release", cwd=tmp_path)
    blank = tmp_path / "assignments/09_words/09_words.ipynb"
    assert "not started" in run("dendrolab", "check", blank, cwd=tmp_path, status=1)

    blank.write_text(blank.read_text().replace("raise NotImplementedError()", "return 2"))
    assert "marked after you hand in" in run("dendrolab", "check", blank, cwd=tmp_path)
    run("dendrograder", "grade", blank, "--out", "marks", cwd=tmp_path)
    (report,) = (tmp_path / "marks").glob("*/09_words.json")
    assert "My own words." in report.read_text()


def test_the_faulty_line_is_found_in_an_exercise_with_a_secret_judge(tmp_path, add_words, run):
    add_words(tmp_path)
    file = tmp_path / "hidden_tests/test_09_words.py"
    start = file.read_text().partition("longest_run = ")[0]
    tests = SECRET_TESTS["judge"].replace('"abab"', '"abab", "abbbc", "aabaa", "b"')
    file.write_text(f"from dendrolab.checking.failures import Wrong\n{start}{tests}")
    run("dendrograder", "release", cwd=tmp_path)
    work = tmp_path / "09_words.ipynb"
    solution = (tmp_path / "solutions/09_words/09_words.ipynb").read_text()
    work.write_text(solution.replace("max(best, length)", "min(best, length)"))
    run("dendrograder", "grade", work, "--out", "marks", cwd=tmp_path)
    (report,) = (tmp_path / "marks").glob("*/09_words.json")
    (test,) = json.loads(report.read_text())["tests"]
    assert test["extra_data"]["line"] == "best = min(best, length)"
    assert "Look at line" in test["output"] and "max(" not in test["output"]
