"""What lies outside a notebook's text: pictures, metadata, and the files beside it."""

import csv
import json
from zipfile import ZipFile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from dendrograder.authoring.catalog import open_course
from dendrograder.authoring.lesson_data import laid_over
from dendrograder.publish.gradescope import gradescope
from dendrograder.publish.handout import handout
from dendrograder.publish.release import release
from dendrolab.errors import UserError

pytestmark = pytest.mark.slow
SOLUTION, RELEASE = "solutions/09_words/09_words.ipynb", "assignments/09_words/09_words.ipynb"
SECRET, SHOWN = "U0VDUkVU", "U0hPV04h"
WRITTEN = """Explain this: ![](attachment:the%20task.png) <img src="attachment:a.png.png">

### BEGIN SOLUTION
![](attachment:a.png) <img src="attachment:b.png">
### END SOLUTION"""


@pytest.fixture
def root(tmp_path, add_words):
    add_words(tmp_path)
    return tmp_path


@pytest.fixture
def notebook(root):
    return nbformat.read(root / SOLUTION, 4)


@pytest.mark.parametrize("way", ["release", "handout", "nbgrader"])
def test_nothing_of_a_region_leaves_in_pictures_or_metadata(root, notebook, run, way):
    meta = {"schema_version": 3, "grade_id": "why", "points": 1}
    meta |= {"grade": True, "solution": True, "locked": False}
    pictures = dict.fromkeys(["a.png", "b.png", "deleted.png"], SECRET)
    pictures |= dict.fromkeys(["the task.png", "a.png.png"], SHOWN)
    attached = {name: {"image/png": data} for name, data in pictures.items()}
    notebook.cells.append(
        new_markdown_cell(WRITTEN, metadata={"nbgrader": meta}, attachments=attached)
    )
    notebook.cells[3].metadata.update(history=[SECRET], tags=["mine"])
    notebook.metadata["widgets"] = {"state": {"value": SECRET}}
    nbformat.write(notebook, root / SOLUTION)

    if way == "nbgrader":
        config = "from pathlib import Path\nfrom dendrograder.publish.nbgrader_setup import *\n"
        (root / "nbgrader_config.py").write_text(f"{config}configure(get_config(), Path.cwd())")
        run("nbgrader", "generate_assignment", "09_words", cwd=root)
        assert open_course(root).assignment("09_words").recorded_checks
    else:
        release(open_course(root))
    text = (root / RELEASE).read_text()
    if way == "handout":
        handout(open_course(root), "09_words", root / "words.zip")
        text = ZipFile(root / "words.zip").read("09_words/09_words.ipynb").decode()
    assert SECRET not in text
    assert text.count(SHOWN) == 2
    assert json.loads(text)["cells"][3]["metadata"]["tags"] == ["mine"]


def test_data_reaches_every_place_where_the_notebook_runs(root, notebook, run):
    notebook.cells.insert(2, new_code_cell('START = int(open("start.txt").read())'))
    answer = notebook.cells[4]
    step = 'int(open("data/steps/one.txt").read())'
    answer.source = answer.source.replace("length = 0", "length = START").replace(
        "+ 1", f"+ {step}"
    )
    nbformat.write(notebook, root / SOLUTION)
    folder = (root / SOLUTION).parent
    (folder / "data/steps").mkdir(parents=True)
    (folder / "data/steps/one.txt").write_text("1")
    (folder / "start.txt").write_text("0")

    release(open_course(root))
    course = open_course(root)
    handout(course, "09_words", root / "handout.zip")
    gradescope(course, "09_words", root / "autograder.zip")
    for name in ("start.txt", "data/steps/one.txt"):
        assert ((root / RELEASE).parent / name).is_file()
        assert f"09_words/{name}" in ZipFile(root / "handout.zip").namelist()
        assert f"course/solutions/09_words/{name}" in ZipFile(root / "autograder.zip").namelist()
    (root / "ada").mkdir()
    nbformat.write(notebook, root / "ada/09_words.ipynb")
    run("dendrograder", "grade", "ada", "--out", "marks", cwd=root)
    with (root / "marks/grades.csv").open(encoding="utf-8-sig") as file:
        assert [float(row["longest_run"]) for row in csv.DictReader(file)] == [4]

    (folder / "data/steps/one.txt").unlink()
    assert release(open_course(root), check=True) == 1
    release(open_course(root))
    assert not (root / "assignments/09_words/data/steps/one.txt").exists()


@pytest.mark.parametrize("name", ["answer.png", "notes.txt", "data/answers.py"])
def test_a_file_that_only_the_answer_names_is_not_data(root, notebook, name):
    notebook.cells[3].source = notebook.cells[3].source.replace("return best", "best  # answer.png")
    nbformat.write(notebook, root / SOLUTION)
    (root / SOLUTION).with_name("data").mkdir()
    ((root / SOLUTION).parent / name).touch()
    with pytest.raises(UserError, match="would reach students"):
        release(open_course(root))


def test_data_that_holds_an_answer_is_refused(root, notebook):
    (root / SOLUTION).with_name("data").mkdir()
    (root / "solutions/09_words/data/key.txt").write_text(notebook.cells[3].source)
    with pytest.raises(UserError, match=r"can be read in the released data/key\.txt"):
        release(open_course(root))


def test_the_lessons_data_replaces_what_stands_in_its_way():
    own = {"data": b"mine", "a.csv": b"mine", "b.csv/c": b"mine", "util.py": b"mine"}
    data = {"data/x.csv": b"ours", "a.csv": b"ours", "b.csv": b"ours"}
    assert laid_over(own, data) == {"util.py": b"mine", **data}
