"""Stock nbgrader's own commands, on a small class."""

import csv
import re
import sqlite3

import nbformat
import pytest

from dendrograder.publish.init import init

pytestmark = pytest.mark.slow

NAME = "02_naive"
SETTINGS = 'skip = ["pairs_compared"]\n[points]\nnaive_linkage = 10\n'
WARNS = ("    n = len(X)", "    import warnings; warnings.warn(method); n = len(X)")
MEDIAN = ("sum(between) / len(between)", "np.median(between)")
NO_SIZES = ("height, len(members[new_id])]", "height, 2]")
DELEGATES = (
    "np.sqrt((differences**2).sum(axis=2))",
    "__import__('scipy.spatial').spatial.distance.cdist(X, X)",
)
CLASS = {"right": [WARNS], "one_slip": [MEDIAN], "two_slips": [DELEGATES, NO_SIZES]}


def hand_in(root, student, name, changes):
    """The released notebook, with the model answers typed in and then changed."""
    notebook = nbformat.read(root / f"assignments/{name}/{name}.ipynb", 4)
    solution = nbformat.read(root / f"solutions/{name}/{name}.ipynb", 4)
    models = {cell.id: cell.source for cell in solution.cells}
    for cell in notebook.cells:
        if cell.metadata.get("nbgrader", {}).get("solution"):
            cell.source = re.sub(r".*### (BEGIN|END) SOLUTION\n?", "", models[cell.id])
    for old, new in changes:
        (cell,) = [cell for cell in notebook.cells if old in cell.source]
        cell.source = cell.source.replace(old, new)
    # The pictures take most of the time, and test_notebooks.py draws them.
    notebook.cells = [c for c in notebook.cells if not re.search(r"draw\.|play\(|plt\.", c.source)]
    folder = root / "submitted" / student / name
    folder.mkdir(parents=True)
    nbformat.write(notebook, folder / f"{name}.ipynb")


def rows(path):
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def graded(tmp_path_factory, run):
    root = tmp_path_factory.mktemp("course")
    init(root)
    (root / "course.toml").write_text(SETTINGS)
    run("dendrograder", "release", NAME, cwd=root)
    run("nbgrader", "generate_assignment", NAME, "--force", cwd=root)
    for student, changes in CLASS.items():
        hand_in(root, student, NAME, changes)
    run("nbgrader", "autograde", NAME, cwd=root)
    return root


def test_nbgrader_releases_what_we_release(graded, run):
    run("dendrograder", "release", NAME, "--check", cwd=graded)


def test_the_marks_are_ours(graded, run):
    run("nbgrader", "export", "--to", "nbgrader.csv", cwd=graded)
    run("dendrograder", "grade", "submitted", "--out", "marks", "--jobs", "1", cwd=graded)
    theirs = {row["student_id"]: float(row["score"]) for row in rows(graded / "nbgrader.csv")}
    ours = {row["student"]: float(row["total"]) for row in rows(graded / "marks/grades.csv")}
    assert theirs == pytest.approx(ours)
    assert theirs["right"] == 19
    assert theirs["one_slip"] == 18  # one linkage of three, and charged once
    assert 0 < theirs["two_slips"] < 16


def test_feedback_has_our_words_and_no_hidden_test(graded, run):
    run("nbgrader", "generate_feedback", NAME, "--student", "one_slip", cwd=graded)
    page = (graded / f"feedback/one_slip/{NAME}/{NAME}.html").read_text()
    assert "It calls your cluster_distance, which did not pass" in page
    assert "dendrograder" not in page
    assert "HIDDEN" not in page


@pytest.fixture
def words(tmp_path, add_words, run):
    init(tmp_path)
    add_words(tmp_path)
    run("dendrograder", "release", "09_words", cwd=tmp_path)
    return tmp_path


def test_validate_passes_a_solution_and_fails_a_blank(words, run):
    notebooks = [f"{folder}/09_words/09_words.ipynb" for folder in ("solutions", "assignments")]
    solved, blank = run("nbgrader", "validate", *notebooks, cwd=words).split("VALIDATION FAILED")
    assert "Success" in solved
    assert "longest_run: not started" in blank


def test_a_fault_in_a_test_stops_nbgrader_and_is_nobodys_zero(words, run):
    run("nbgrader", "generate_assignment", "09_words", "--force", cwd=words)
    hand_in(words, "ada", "09_words", [])
    with (words / "hidden_tests/test_09_words.py").open("a") as file:
        file.write('longest_run.test("broken")(lambda call: {}["a slip of the instructor"])\n')
    assert "a slip of the instructor" in run(
        "nbgrader", "autograde", "09_words", cwd=words, status=1
    )
    with sqlite3.connect(words / "gradebook.db") as database:
        assert not database.execute("select * from grade where auto_score is not null").fetchall()
