import os
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from dendrograder.archive import write_zip
from dendrograder.authoring.catalog import open_course
from dendrograder.publish.handout import handout
from dendrolab.errors import UserError

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
NAME = "05_mst"


@pytest.fixture(scope="module")
def packed(tmp_path_factory):
    out = tmp_path_factory.mktemp("handout") / "mst.zip"
    handout(open_course(ROOT), NAME, out)
    return out


def test_it_holds_what_a_student_needs_and_no_more(packed):
    names = {name.removeprefix(f"{NAME}/") for name in ZipFile(packed).namelist()}
    top = {name.partition("/")[0] for name in names}
    assert top == {f"{NAME}.ipynb", f"{NAME}.checks", "START_HERE.md", "dendrolab"}
    data = {name.rpartition("/")[2] for name in names if "/datasets/" in name}
    assert data == {"airports.csv", "README.md"}
    assert "dendrolab/player/player.css" in names
    assert not [name for name in names if name.endswith(".pyc") or "/assignments/" in name]
    assert ZipFile(packed).read(f"{NAME}/dendrolab/LICENSE") == (ROOT / "LICENSE").read_bytes()


def test_it_is_the_same_every_time(packed, tmp_path):
    handout(open_course(ROOT), NAME, tmp_path / packed.name)
    assert (tmp_path / packed.name).read_bytes() == packed.read_bytes()


def test_it_works_unpacked_without_the_instructors_libraries(packed, tmp_path):
    ZipFile(packed).extractall(tmp_path)
    absent = ["dendrograder", "nbgrader", "pytest", "rich", "msgspec", "chardet", "py_landlock"]
    cells = [
        f"import sys; sys.modules.update(dict.fromkeys({absent}))",
        "import dendrolab; print(dendrolab.__file__)",
        "from dendrolab import check, data, play; data.airports(); play([0, 1, 5])",
        "def components(n, pairs): return [0] * n",
        "check('components')",
    ]
    notebook = new_notebook(cells=[new_code_cell(source) for source in cells])
    NotebookClient(notebook).execute(cwd=tmp_path / NAME)
    assert notebook.cells[1].outputs[0].text.startswith(str(tmp_path))
    assert notebook.cells[-1].outputs[0].data["text/plain"].startswith("✗ components")


def test_settings_alone_set_a_handouts_points(tmp_path):
    (tmp_path / "course.toml").write_text("[points]\nline_merges = 7")
    handout(open_course(tmp_path), "01_by_hand", tmp_path / "one.zip")
    text = ZipFile(tmp_path / "one.zip").read("01_by_hand/01_by_hand.ipynb").decode()
    assert any("`line_merges` (7 points)" in c.source for c in nbformat.reads(text, 4).cells)


def test_a_zip_keeps_modes_and_is_never_left_half_written(tmp_path):
    out = tmp_path / "out.zip"
    write_zip(out, {"run": b"x", "text": b"y"}, ["run"])
    assert [info.external_attr >> 16 & 0o777 for info in ZipFile(out).infolist()] == [0o755, 0o644]
    before = out.read_bytes()
    with pytest.raises(FileNotFoundError):
        write_zip(out, {"gone": tmp_path / "gone"})
    assert out.read_bytes() == before
    assert os.listdir(tmp_path) == ["out.zip"]
    with pytest.raises(UserError, match=r"\.zip file"):
        write_zip(tmp_path / "notebook.ipynb", {})
