"""A results folder remembers its course and its seed."""

import shutil

import pytest

from dendrograder.classroom import store
from dendrograder.classroom.folder import Folder
from dendrograder.classroom.setup import FolderSetup, course_for
from dendrolab.errors import UserError


@pytest.fixture(autouse=True)
def elsewhere(tmp_path_factory, monkeypatch):
    monkeypatch.delenv("DENDROGRADER_SEED")
    monkeypatch.chdir(tmp_path_factory.mktemp("elsewhere"))


def graded(out, root=None):
    folder = Folder(out)
    course = course_for(folder, root)
    with folder.locked():
        store.save(folder, "setup", FolderSetup().with_course(folder, course))
    return course


def course_at(path, points):
    path.mkdir(exist_ok=True)
    (path / "course.toml").write_text(f"points.naive_linkage = {points}")
    return path


def test_a_new_folder_gets_a_seed_of_its_own_and_keeps_it(tmp_path):
    first, other = graded(tmp_path / "a"), graded(tmp_path / "b")
    assert graded(tmp_path / "a").seed == first.seed != other.seed


def test_the_course_is_found_again_from_inside_another(tmp_path, monkeypatch):
    first = graded(tmp_path / "out", course_at(tmp_path / "mine", 30))
    monkeypatch.chdir(course_at(tmp_path / "other", 1))
    again = graded(tmp_path / "out")
    assert (again.settings.points, again.seed) == ({"naive_linkage": 30}, first.seed)
    assert graded(tmp_path / "out", tmp_path / "other").settings.points == {"naive_linkage": 1}


def test_results_move_with_the_course_around_them(tmp_path):
    graded(tmp_path / "old/marks", course_at(tmp_path / "old", 30))
    shutil.copytree(tmp_path / "old", tmp_path / "new")
    assert graded(tmp_path / "new/marks").root == tmp_path / "new"


def test_a_course_that_has_gone_is_never_replaced_by_the_defaults(tmp_path):
    graded(tmp_path / "out", course_at(tmp_path / "mine", 30))
    shutil.rmtree(tmp_path / "mine")
    with pytest.raises(UserError, match="--course"):
        graded(tmp_path / "out")
