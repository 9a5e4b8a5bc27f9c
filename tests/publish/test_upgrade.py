"""`dendrograder upgrade`, on a folder that `init` of 0.1.0 made.

To keep the archive small, it lacks the examples and self-checks of lessons 02 to 08.
"""

import importlib.util
import json
import tarfile
from pathlib import Path

import nbformat
import pytest

from dendrograder.authoring.catalog import open_course
from dendrograder.commands.cli import main
from dendrograder.publish import init as init_module
from dendrograder.publish import upgrade as upgrade_module
from dendrograder.publish import upgrade_plan
from dendrograder.publish.init import course_files, init, manifest_of
from dendrograder.publish.mending import mended
from dendrograder.publish.upgrade import upgrade
from dendrolab.errors import UserError

pytestmark = pytest.mark.slow
ARCHIVE = Path(__file__).parent / "data" / "course-0.1.0.tar.xz"
NAIVE, NAIVE_TESTS = "solutions/02_naive/02_naive.ipynb", "hidden_tests/test_02_naive.py"


@pytest.fixture
def root(tmp_path):
    with tarfile.open(ARCHIVE) as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            (tmp_path / member.name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / member.name).write_bytes(archive.extractfile(member).read())
    return tmp_path


@pytest.fixture
def no_release(monkeypatch):
    monkeypatch.setattr(upgrade_module, "release", lambda course: 0)


@pytest.fixture
def files(contents):
    return lambda root: {n: c for n, c in contents(root).items() if not n.startswith(".dendro")}


def append(path, text):
    path.write_bytes(path.read_bytes() + text.encode())


def edit_notebook(path):
    notebook = nbformat.read(path, 4)
    notebook.cells[0].source += "\n\nDue on Friday."
    nbformat.write(notebook, path)


def test_an_unedited_folder_becomes_a_new_one(root, files, no_release, capsys):
    test = root / NAIVE_TESTS
    test.write_bytes(test.read_bytes().replace(b"\n", b"\r\n"))  # as git on Windows leaves it
    notebook = nbformat.read(root / NAIVE, 4)
    notebook.cells[1].execution_count = 1  # as Jupyter leaves it
    nbformat.write(notebook, root / NAIVE)
    assert upgrade(root) == 0
    assert "Kept" not in capsys.readouterr().out
    assert manifest_of(files(root)) == manifest_of(course_files())
    assert not (root / "hidden_tests/answers").exists()
    assert upgrade(root, check=True) == 0


def test_check_changes_nothing_and_undo_puts_everything_back(root, contents, files, no_release):
    append(root / "hidden_tests/strategies.py", "MINE = 1\n")
    before = contents(root)
    assert upgrade(root, check=True) == 1
    assert contents(root) == before
    upgrade(root)
    (root / "hidden_tests/later.py").write_text("LATER = 1")
    upgrade(root, undo=True)
    assert files(root) == before | {"hidden_tests/later.py": b"LATER = 1"}
    with pytest.raises(UserError, match="no upgrade to undo"):
        upgrade(root, undo=True)


def test_an_edited_notebook_is_kept_and_gets_the_new_tests(root, files, no_release, capsys):
    edit_notebook(root / NAIVE)
    mine = files(root)[NAIVE]
    upgrade(root)
    assert f"{NAIVE}: you edited it" in capsys.readouterr().out
    assert files(root)[NAIVE] == mine
    assert files(root)[NAIVE_TESTS] == course_files()[NAIVE_TESTS]


def test_an_edited_helper_stays_in_force_and_every_old_test_still_loads(root, no_release, capsys):
    append(root / "hidden_tests/strategies.py", "MINE = 1\n")
    append(root / "hidden_tests/test_01_by_hand.py", "MINE = 1\n")
    names = list(open_course(root).exercise_ids)
    upgrade(root)
    assert "it uses hidden_tests/strategies.py, which you edited" in capsys.readouterr().out
    course = open_course(root)
    assert all(course.assignment(name).items for name in names)
    assert course.assignment("02_naive").suite.module.strategies.MINE == 1
    assert course.assignment("07_faster").suite.contracts["slink"].timeout_factor == 8
    assert upgrade(root, check=True) == 0


def test_old_self_checks_still_open(root, run):
    solution = root / "solutions/01_by_hand/01_by_hand.ipynb"
    assert "7 of 7 checks pass" in run("dendrolab", "check", solution, cwd=solution.parent)


def test_a_deleted_lesson_stays_deleted(root, files, no_release):
    for name in [NAIVE, NAIVE_TESTS, "assignments/02_naive/02_naive.ipynb"]:
        (root / name).unlink()
    upgrade(root)
    assert not [name for name in files(root) if "02_naive" in name and "earlier" not in name]


def test_a_later_release_adds_a_lesson_and_moves_only_what_it_changes(
    tmp_path, files, monkeypatch, no_release
):
    init(tmp_path)
    append(tmp_path / NAIVE_TESTS, "# mine\n")
    later = course_files() | {"solutions/10_new/10_new.ipynb": b'{"cells": []}'}
    later["hidden_tests/test_10_new.py"] = b""
    later["hidden_tests/libraries.py"] += b"# new\n"
    monkeypatch.setattr(upgrade_plan, "course_files", lambda: later)
    for module in (init_module, upgrade_plan, upgrade_module):
        monkeypatch.setattr(module, "__version__", "9.0")
    upgrade(tmp_path)
    now = files(tmp_path)
    assert {name for name in later if now[name] != later[name]} == {NAIVE_TESTS}
    assert [name.rpartition("/")[2] for name in now.keys() - later.keys()] == ["libraries.py"]
    assert open_course(tmp_path).assignment("02_naive").items


@pytest.mark.parametrize("command", [["audit", "02_naive"], ["release", "02_naive"], ["init", "."]])
def test_other_commands_name_upgrade(root, command, monkeypatch, capsys):
    monkeypatch.chdir(root)
    assert main(command)
    assert "dendrograder upgrade" in capsys.readouterr().err


def test_a_file_that_is_not_python_stops_it_before_anything_changes(root, contents):
    append(root / NAIVE_TESTS, "def (")
    before = contents(root)
    with pytest.raises(UserError, match=r"test_02_naive\.py"):
        upgrade(root)
    assert contents(root) == before


def test_an_instructors_own_lesson_is_graded_as_before(root, add_words, run):
    add_words(root)
    tests = root / "hidden_tests/test_09_words.py"
    old_names = "from . import libraries\nfrom .reference.naive import pairs_compared\n"
    tests.write_text(old_names + tests.read_text().replace("mistakes=", "patience=2, mistakes="))
    (root / "course.toml").write_text(
        'notebooks = ["01_by_hand", "09_words"]\npoints.my_merges = 7'
    )
    said = run("dendrograder", "upgrade", cwd=root)
    assert "test_09_words.py: it is your own; mended" in said
    assert (
        "`my_merges` (7 points)" in (root / "assignments/01_by_hand/01_by_hand.ipynb").read_text()
    )
    assert "up to date" in run("dendrograder", "release", "--check", cwd=root)
    run("dendrograder", "grade", "solutions/09_words", "--out", "marks", cwd=root)
    (report,) = (root / "marks").glob("*/09_words.json")
    assert json.loads(report.read_text())["score"] == 4


MOVES = {f"hidden_tests/{name}.py": f"hidden_tests/old/{name}.py" for name in ("a", "sub/b")}


@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        ("test", "from . import a, mine  # é", "from .old import a\nfrom . import mine  # é"),
        (
            "test",
            "from .sub.b import (\n  x as y,\n)\nz = 1",
            "from .old.sub.b import x as y\nz = 1",
        ),
        ("test", "if 1:\n  from . import a, m", "if 1:\n  from .old import a; from . import m"),
        ("test", "from .mine import (x,  # why\n y)", "from .mine import (x,  # why\n y)"),
        ("sub/b", "from .. import a, mine", "from .. import a\nfrom ... import mine"),
        (
            "test",
            "Exercise('é', f, points = len, around=g)",
            "Exercise('é', f, size = len, call_wrapper=g)",
        ),
        ("test", "draw(points=1)", "draw(points=1)"),
        (
            "test",
            "from dendrolab.checking.failures import Untried",
            "from dendrolab.checking.failures import SkipExample as Untried",
        ),
        (
            "test",
            "from dendrograder.course.reference import naive",
            "from dendrograder.course.naive import reference as naive",
        ),
    ],
)
def test_mending_changes_only_what_moved(path, before, after):
    assert mended(before.encode(), f"hidden_tests/{path}.py", MOVES).decode() == after


def test_every_renamed_module_exists():
    table = Path(upgrade_module.__file__).parent / "templates" / "renamed.json"
    modules = json.loads(table.read_text())["modules"].values()
    assert all(map(importlib.util.find_spec, modules))
