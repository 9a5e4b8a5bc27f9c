"""A handout as one notebook: made, run where the kit is not installed, handed in and graded."""

import base64
import csv
import io
import re
import shutil
from zipfile import ZipFile

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from dendrograder.publish.init import init
from dendrolab.notebook.cells import read_cells

pytestmark = pytest.mark.slow

# As on a student's machine, where neither package is installed.
NO_KIT = """
import sys
sys.path[:] = [place for place in sys.path if not place.endswith("autograder")]
sys.modules.update(dict.fromkeys(["dendrograder", "nbgrader", "hypothesis", "msgspec", "rich"]))
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory, add_words, run):
    """The how-to's lesson with a data file, and its handout in words.ipynb."""
    root = tmp_path_factory.mktemp("course")
    init(root)
    add_words(root)
    (solution,) = root.glob("solutions/*_words/*.ipynb")
    (solution.parent / "data").mkdir()
    (solution.parent / "data/words.txt").write_text("oak")
    run("dendrograder", "release", solution.stem, cwd=root)
    run("dendrograder", "handout", solution.stem, "--out", "words.ipynb", cwd=root)
    return root, solution


def answered(handout, solution):
    notebook = nbformat.read(handout, 4)
    for cell, model in zip(notebook.cells[1:], nbformat.read(solution, 4).cells, strict=True):
        if cell.metadata.get("nbgrader", {}).get("solution"):
            cell.source = re.sub(r".*### (BEGIN|END) SOLUTION\n?", "", model.source)
    return notebook


def shown(notebook, folder, *more):
    """All that it prints, in a kernel without the kit."""
    notebook = nbformat.from_dict(notebook)
    notebook.cells = [new_code_cell(NO_KIT), *notebook.cells, *map(new_code_cell, more)]
    NotebookClient(notebook).execute(cwd=folder)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    return "\n".join(each.get("text") or each.data["text/plain"] for each in outputs)


def test_it_runs_from_an_empty_folder(course, tmp_path):
    root, solution = course
    more = [
        "import dendrolab; print('in', dendrolab.__file__); dendrolab.play([0, 1, 5])",
        "print(open('data/words.txt').read())",
    ]
    text = shown(answered(root / "words.ipynb", solution), tmp_path, *more)
    assert "✓ longest_run" in text and "oak" in text and re.search(r"in .*/dendrolab-\w+/", text)
    assert [path.name for path in tmp_path.iterdir()] == ["data"]


def test_an_error_is_explained_under_the_ipython_that_colab_has(course, tmp_path):
    more = [
        "from IPython.core.compilerop import CachingCompiler; del CachingCompiler.format_code_name",
        "def longest_run(*args):\n    return 1 / 0",
        "check('longest_run')",
    ]
    text = shown(answered(course[0] / "words.ipynb", course[1]), tmp_path, *more)
    assert "your cell, line 2, in longest_run" in text and "ZeroDivisionError" in text


def test_it_is_valid_and_folded_and_holds_what_the_zip_holds(course, run):
    root, solution = course
    notebook = nbformat.read(root / "words.ipynb", 4)
    nbformat.validate(notebook)
    assert notebook.cells[0].metadata.jupyter.source_hidden
    packed = re.search(r'_set_up\("(.*?)"', notebook.cells[0].source)[1]
    run("dendrograder", "handout", solution.stem, "--out", "words.zip", cwd=root)
    ours, zipped = ZipFile(io.BytesIO(base64.b64decode(packed))), ZipFile(root / "words.zip")
    only_zipped = [f"{solution.stem}/{name}" for name in ("START_HERE.md", solution.name)]
    assert sorted(map(ours.read, ours.namelist())) == sorted(
        zipped.read(name) for name in zipped.namelist() if name not in only_zipped
    )


def test_the_grader_reads_only_what_a_student_added_to_the_first_cell(course):
    notebook = nbformat.read(course[0] / "words.ipynb", 4)
    notebook.cells[0].source += "\nimport math"
    script = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    for name, text in {"a.ipynb": nbformat.writes(notebook), "a.py": script}.items():
        read = "\n".join(cell.source for cell in read_cells(text.encode(), name))
        assert "_set_up" not in read and "import math" in read


def test_it_never_replaces_a_notebook_with_work_in_it(course, run):
    root, solution = course
    before = solution.read_bytes()
    said = run("dendrograder", "handout", solution.stem, "--out", solution, cwd=root, status=2)
    assert "may hold work" in said and solution.read_bytes() == before


def test_what_the_exchange_delivers_runs_and_both_graders_mark_it(course, run, tmp_path):
    root, solution = course
    name, home = solution.stem, tmp_path / "home"
    for folder in (home, tmp_path / "exchange"):
        folder.mkdir()
    exchange = [f"--Exchange.root={tmp_path}/exchange", "--course=c"]
    exchange.append(f"--Exchange.cache={tmp_path}/cache")
    run("nbgrader", "generate_assignment", name, "--force", cwd=root)
    run("nbgrader", "release_assignment", name, *exchange, cwd=root)
    run("nbgrader", "fetch_assignment", name, *exchange, cwd=home)

    fetched = home / name / solution.name
    notebook = answered(fetched, solution)
    assert "✓ longest_run" in shown(notebook, fetched.parent)
    nbformat.write(notebook, fetched)
    run("nbgrader", "submit", name, *exchange, cwd=home)
    run("nbgrader", "collect", name, *exchange, cwd=root)
    shutil.rmtree(home)

    run("nbgrader", "autograde", name, cwd=root)
    run("nbgrader", "generate_feedback", name, cwd=root)
    run("nbgrader", "export", "--to", "nbgrader.csv", cwd=root)
    run("dendrograder", "grade", "submitted", "--out", "marks", cwd=root)
    (theirs,), (ours,) = (
        csv.DictReader((root / file).read_text("utf-8-sig").splitlines())
        for file in ("nbgrader.csv", "marks/grades.csv")
    )
    assert float(theirs["score"]) == float(ours["longest_run"]) > 0
    (feedback,) = root.glob("feedback/*/*/*.html")
    assert "_set_up" not in feedback.read_text("utf-8")
