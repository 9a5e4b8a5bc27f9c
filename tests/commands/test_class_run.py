import json
from dataclasses import replace
from datetime import datetime

import pytest

from dendrograder.authoring.settings import LatePolicy, Settings
from fake_course import Instructor, broken, work

MONDAY, TUESDAY = datetime(2027, 2, 1, 12), datetime(2027, 2, 2, 12)


def test_a_rerun_grades_nothing_and_changes_nothing(desk, capsys):
    submissions = work("ada"), work("bo", sort="slip"), broken("cy")
    assert desk.grade(*submissions) == 0
    files, inode = desk.files(), (desk.out / "ada/one.html").stat().st_ino
    desk.grade(*submissions)
    assert desk.graders == []
    assert desk.files() == files
    assert (desk.out / "ada/one.html").stat().st_ino == inode
    assert "moved" not in capsys.readouterr().out


def test_one_change_costs_one_grading_and_is_explained(desk, capsys):
    others = [work(f"s{i}") for i in range(5)]
    desk.grade(work("ada", sort="slip"), *others)
    desk.grade(work("ada"), *others, jobs=4)
    assert len(desk.graders) == 1
    assert "ada, one: 2/6 -> 4/6, as the submission changed; sort 0 -> 2" in capsys.readouterr().out


@pytest.mark.slow
def test_a_regraded_folder_equals_a_fresh_one(desk, tmp_path_factory):
    desk.grade(work("ada", sort="slip"), work("bo"), work("cy"), work("di", add="slip"))
    now = work("ada"), broken("cy"), work("di", add="slip")
    desk.grade(*now)
    fresh = Instructor(tmp_path_factory.mktemp("fresh"))
    fresh.grade(*now, jobs=2)
    assert desk.files() == fresh.files()
    assert not (desk.out / "bo").exists()


def test_new_tests_and_new_confinement_regrade(desk):
    desk.grade(work("ada"), confined=False)
    assert "--unconfined" in desk.text("index.html")
    desk.grade(work("ada"))
    assert len(desk.graders) == 1
    assert "--unconfined" not in desk.text("index.html")
    desk.course.stamp = "fixed"
    desk.grade(work("ada"))
    assert len(desk.graders) == 1


def test_a_late_submission_keeps_the_rest_and_is_not_displaced(desk):
    everyone = work("ada", sort="slip"), work("bo")
    desk.grade(*everyone)
    desk.grade(work("ada", root="/late"), work("cy", root="/late"))
    assert [row["total"] for row in desk.table("grades.csv")] == ["4", "4", "4"]
    desk.grade(*everyone)
    desk.grade(*(replace(each, root="/downloaded-again") for each in everyone))
    assert desk.row("ada")["sort"] == "2"
    assert "graded /late/ada/one.ipynb, not /class" in desk.text("index.html")


def test_withdrawing_the_newer_attempt_brings_back_the_older(desk):
    desk.grade(work("ada", sort="slip"))
    desk.grade(work("ada", root="/late"), work("bo", root="/late"))
    desk.grade(work("bo", root="/late"))
    assert desk.row("ada")["sort"] == "0"
    assert "UE5H" in desk.text("ada/one.html")


@pytest.mark.parametrize(
    ("newer", "older"),
    [({"at": TUESDAY}, {"at": MONDAY}), ({"late": True}, {"ids": {"canvas": "7"}})],
)
def test_the_platforms_record_outranks_the_order_of_grading(desk, newer, older):
    desk.grade(work("ada", root="/new", **newer))
    desk.grade(work("ada", root="/old", sort="slip", **older))
    assert desk.row("ada")["sort"] == "2"


def test_an_unreadable_file_does_not_displace_graded_work(desk):
    desk.grade(work("ada"))
    desk.grade(broken("ada", root="/late"))
    assert desk.row("ada")["total"] == "4"
    assert "It is a PDF." in desk.text("index.html")


def test_another_assignment_from_the_same_path_keeps_the_first(desk):
    desk.grade(work("ada"))
    desk.grade(work("ada", "two"))
    desk.grade(work("ada", "two"))
    assert [row["assignment"] for row in desk.table("grades.csv")] == ["one", "two"]


def test_a_kept_result_from_earlier_tests_is_flagged(desk):
    desk.grade(work("ada", root="/late"))
    desk.course.stamp = "fixed"
    desk.grade(work("bo"))
    assert desk.row("ada")["status"] == "outdated"
    assert "Grade /late again" in desk.text("index.html")
    assert "tests have changed" in desk.text("ada/one.html")


def test_an_interrupted_run_resumes_and_still_tells_what_moved(desk, capsys):
    desk.grade(work("ada", add=1), work("bo", add=1))
    before = desk.text("grades.csv")
    desk.trouble()
    again = work("ada"), work("bo", trouble="interrupt")
    with pytest.raises(KeyboardInterrupt):
        desk.grade(*again)
    assert desk.text("grades.csv") == before
    desk.trouble(False)
    desk.grade(*again)
    assert len(desk.graders) == 1
    assert "ada, one: 3/6 -> 4/6" in capsys.readouterr().out


@pytest.mark.parametrize("keep", [0, 50, -10])
def test_damaged_stored_results_are_worked_out_again(desk, keep):
    desk.grade(work("ada", sort="slip"))
    files = desk.files()
    (record,) = desk.out.rglob("*.record")
    record.write_bytes(record.read_bytes()[:keep])
    (desk.out / "ada/one.html").unlink()
    desk.grade(work("ada", sort="slip"))
    assert desk.files() == files


def test_a_late_policy_applies_without_regrading(desk, capsys):
    submissions = work("ada", at=TUESDAY), work("bo", at=MONDAY)
    desk.grade(*submissions)
    extensions = {"adda": {"one": TUESDAY}}
    desk.course.settings = Settings(due={"one": MONDAY}, late=LatePolicy(25), extensions=extensions)
    desk.grade(*submissions)
    assert desk.graders == []
    assert (desk.row("ada")["total"], desk.row("bo")["total"]) == ("3", "4")
    assert json.loads(desk.text("ada/one.json"))["score"] == 3
    printed = capsys.readouterr().out
    assert "the late penalty changed" in printed
    assert 'Did you mean "ada"?' in printed


def test_a_copy_of_late_work_is_still_late(desk):
    desk.course.settings = Settings(due={"one": MONDAY}, late=LatePolicy(25))
    desk.grade(work("ada", at=TUESDAY))
    desk.grade(work("ada", root="/copy"))
    assert desk.row("ada")["late_penalty"] == "1"


def test_a_notebook_that_does_not_count_is_left_out_with_a_word(desk, capsys):
    desk.course.settings = Settings(notebooks=("two",))
    desk.grade(work("ada"), work("bo", "two"))
    assert [row["student"] for row in desk.table("grades.csv")] == ["bo"]
    assert "one does not count, so it was not graded for ada" in capsys.readouterr().out


def test_the_gradebook_gets_final_marks_only_and_is_never_stale(desk, tmp_path):
    export = tmp_path / "canvas.csv"
    export.write_text("Student,ID,Section,one (7)\nPoints Possible,,,6\nAda,1,A,\nBo,2,A,\n")
    submissions = work("Ada"), work("Bo")
    desk.grade(*submissions)
    desk.type("Ada", "essay", mark="1.5")
    desk.grade(*submissions, gradebook=export)
    desk.grade(*submissions)
    assert [row["one (7)"] for row in desk.table("gradebook.csv")[1:]] == ["5.5", ""]
    desk.type("Ada", "essay", mark="1")
    desk.grade(*submissions)
    assert [row["one (7)"] for row in desk.table("gradebook.csv")[1:]] == ["5", ""]


def test_a_file_is_no_longer_unidentified_once_its_assignment_is_known(desk):
    desk.grade(broken("ada", assignment=None))
    desk.grade(broken("ada", assignment="one"))
    assert [row["assignment"] for row in desk.table("grades.csv")] == ["one"]
