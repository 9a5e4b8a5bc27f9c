import shutil

import pytest

from dendrograder.authoring.settings import LatePolicy, Settings
from dendrograder.reports.refresh import refresh
from dendrolab.errors import UserError
from fake_course import work


def test_a_typed_mark_reaches_every_file_from_the_results_folder_alone(desk, tmp_path):
    export = tmp_path / "canvas.csv"
    export.write_text("Student,ID,Section,one (7)\nPoints Possible,,,6\nAda,1,A,\nBo,2,A,\n")
    desk.course.settings = Settings(late=LatePolicy(50, 50))
    desk.grade(work("ada", late=True), work("bo"), gradebook=export)
    desk.type("ada", "essay", mark="1", comment="Say why.")
    export.unlink()
    desk.out = shutil.move(desk.out, tmp_path / "moved")
    untouched = (desk.out / "bo/one.html").stat().st_ino
    assert [outcome.total for outcome in refresh(desk.out).outcomes] == [2.5, 4]
    assert desk.row("ada")["total"] == desk.table("gradebook.csv")[1]["one (7)"] == "2.5"
    assert "Say why." in desk.text("ada/one.html")
    assert (desk.out / "bo/one.html").stat().st_ino == untouched


def test_a_folder_with_no_results_is_refused(tmp_path):
    with pytest.raises(UserError, match="holds no results"):
        refresh(tmp_path)
