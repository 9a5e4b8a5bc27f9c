"""Which attempt counts, from folders and zips to grades.csv."""

import shutil
from datetime import datetime
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dendrograder.authoring.settings import LatePolicy, Settings
from dendrograder.classroom.attempts import in_order
from dendrolab.errors import UserError
from fake_course import Instructor, notebook
from intake_files import write, zipped

PDF = b"%PDF-1.4"
EXPORT = """Student,ID,SIS Login ID,Section,one (7),two (8)
Points Possible,,,,6,2
"Lee, Ada",11,alee,A,{},
"Roy, Bo",12,broy,A,,
"Kim, Cy",13,ckim,A,,
"""


def one(add):
    return notebook(add=add, essay=None)


def canvas(**files):
    ids = {"ada": 11, "bo": 12, "cy": 13}
    return zipped({f"{who}_{ids[who]}_900{ids[who]}_x.ipynb": data for who, data in files.items()})


def totals(desk):
    return {(row["student"], row["assignment"]): row["total"] for row in desk.table("grades.csv")}


def export(tmp_path, mark=""):
    return write(tmp_path, {"export.csv": EXPORT.format(mark).encode()}) / "export.csv"


WEEK_1 = canvas(ada=one(0), bo=one(1), cy=one(1))
WEEK_2 = canvas(ada=one(2), bo=notebook("two"), cy=notebook("two"))


@pytest.mark.parametrize("name", ["week2.zip", "week1.zip"])
def test_a_stray_file_replaces_nothing(desk, tmp_path, name):
    write(tmp_path, {"week1.zip": WEEK_1})
    desk.grade_paths("week1.zip")
    before = totals(desk)
    write(tmp_path, {name: WEEK_2})
    for _ in range(2):
        desk.grade_paths(name)
        assert totals(desk) == before | {("bo_12", "two"): "2", ("cy_13", "two"): "2"}
        assert "handed in for another assignment" in desk.row("ada_11")["notes"]


@pytest.mark.parametrize(("name", "mark"), [("week2", "0"), ("week1", "0"), ("late", "2")])
def test_in_a_plain_folder_only_late_work_replaces_another_assignment(desk, tmp_path, name, mark):
    write(tmp_path / "week1", {"ada/x.ipynb": one(0), "bo/x.ipynb": one(1), "cy/x.ipynb": one(1)})
    desk.grade_paths("week1")
    two = notebook("two")
    write(tmp_path / name, {"ada/x.ipynb": one(2), "bo/x.ipynb": two, "cy/x.ipynb": two})
    for _ in range(2):
        desk.grade_paths(name)
        assert (desk.row("ada")["add"], len(totals(desk))) == (mark, 5)


def test_a_stray_file_stays_out_of_the_gradebook(desk, tmp_path):
    write(tmp_path, {"week2.zip": WEEK_2})
    desk.grade_paths("week2.zip", gradebook=export(tmp_path, "2"))
    assert [(r["one (7)"], r["two (8)"]) for r in desk.table("gradebook.csv")[1:3]] == [
        ("2", ""),
        ("", "2"),
    ]
    assert "stays out of the gradebook" in desk.row("ada_11")["notes"]


def test_a_stray_file_in_nbgraders_folders_replaces_nothing(desk, tmp_path):
    files = {"one/one.ipynb": one(0), "one/timestamp.txt": b"2027-02-01 10:00 UTC"}
    files |= {"two/one.ipynb": one(2), "two/timestamp.txt": b"2027-02-08 10:00 UTC"}
    write(tmp_path / "submitted/ada", files)
    desk.grade_paths("submitted")
    assert desk.row("ada")["add"] == "0"


@pytest.mark.parametrize("first", ["download.zip", "class"])
@pytest.mark.slow
def test_the_same_paths_give_the_same_marks_after_any_history(tmp_path, first):
    files = {"download.zip": canvas(ada=one(0), bo=PDF, cy=one(1))}
    files |= {
        "class/ada_11/one.ipynb": one(0),
        "class/bo_12/x.pdf": PDF,
        "class/cy_13/one.ipynb": one(1),
    }
    write(tmp_path, files | {"late/ada_11/one.ipynb": one(2), "late/di/two.ipynb": notebook("two")})
    histories = [(), *permutations([[first], ["late"], ["late", first]], 2)]
    desk = Instructor(tmp_path)
    for history in histories:
        for paths in (*history, [first, "late"]):
            desk.grade_paths(*paths)
        assert totals(desk) == {
            ("ada_11", "one"): "4",
            ("bo_12", "one"): "0",
            ("cy_13", "one"): "3",
            ("di", "two"): "2",
        }
        shutil.rmtree(desk.out)


PATHS = st.lists(st.sampled_from("abcde"), unique=True)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(PATHS, PATHS)
def test_paths_keep_the_order_in_which_they_are_given(known, now):
    paths = in_order(known, now)
    assert sorted(paths) == sorted({*known, *now})
    assert [path for path in paths if path in now] == now
    assert [path for path in paths if path not in now] == [p for p in known if p not in now]


@pytest.mark.parametrize("name", ["bo_12", "broy", "12"])
def test_a_replacement_settles_an_unreadable_file(desk, tmp_path, name):
    write(tmp_path, {"download.zip": canvas(ada=one(0), bo=PDF), f"late/{name}/one.ipynb": one(2)})
    desk.grade_paths("download.zip", gradebook=export(tmp_path))
    assert "Nothing to grade" in desk.text("index.html")
    desk.grade_paths("late")
    assert "Nothing to grade" not in desk.text("index.html")
    assert desk.table("gradebook.csv")[2]["one (7)"] == "4"


def test_a_replacement_settles_a_file_of_no_known_assignment(desk, tmp_path):
    write(tmp_path, {"download.zip": canvas(bo=PDF), "late/bo_12/one.ipynb": one(2)})
    desk.grade_paths("download.zip")
    desk.grade_paths("late")
    assert totals(desk) == {("bo_12", "one"): "4"}


def test_a_file_that_has_gone_takes_its_report_along(desk, tmp_path):
    write(
        tmp_path / "class",
        {"ada/x.ipynb": one(1), "ada/y.ipynb": notebook("two"), "bo/x.ipynb": one(1)},
    )
    desk.grade_paths("class")
    desk.grade_paths("class", only="one")
    assert "ada/two.html" in desk.files()
    (tmp_path / "class/ada/y.ipynb").unlink()
    desk.grade_paths("class")
    assert set(totals(desk)) == {("ada", "one"), ("bo", "one")}
    assert "ada/two.html" not in desk.files()


def test_a_folder_that_is_emptied_and_used_again_keeps_last_week(desk, tmp_path):
    write(tmp_path / "class", {"ada/x.ipynb": one(1), "bo/x.ipynb": one(1)})
    desk.grade_paths("class")
    write(tmp_path / "class", {"ada/x.ipynb": notebook("two"), "bo/x.ipynb": notebook("two")})
    for _ in range(2):
        desk.grade_paths("class")
        assert len(totals(desk)) == 4


def test_an_export_with_no_column_for_the_work_stops_the_run(desk, tmp_path):
    write(
        tmp_path,
        {"week1.zip": WEEK_1, "e.csv": b"Student,ID,Midterm (7)\nPoints Possible,,6\nAda,11,5\n"},
    )
    with pytest.raises(UserError, match=r"\[gradebook\]"):
        desk.grade_paths("week1.zip", gradebook=tmp_path / "e.csv")
    assert desk.files() == {}


def test_an_extension_may_be_under_a_login_that_only_the_export_has(desk, tmp_path):
    extension = {"alee": {"one": datetime(2027, 3, 1)}}
    desk.course.settings = Settings(late=LatePolicy(50, 50), extensions=extension)
    write(
        tmp_path,
        {"d.zip": zipped({"ada_LATE_11_9001_x.ipynb": one(2), "bo_LATE_12_9002_x.ipynb": one(2)})},
    )
    for options in ({"gradebook": export(tmp_path)}, {}):
        desk.grade_paths("d.zip", **options)
        assert list(totals(desk).values()) == ["4", "2"]
        assert "fits nobody" not in desk.text("index.html")


WORKSHEET = """Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission),\
Last modified (grade),Feedback comments
Participant {0}1,Ada,Submitted for grading - 2 days late -  - ,,6.00,\
"Wednesday, 3 February 2027, 11:49 AM",-,
Participant {0}2,Bo,Draft (not submitted) - Not marked -  - ,,6.00,\
"Monday, 1 February 2027, 9:00 AM",-,Good
Participant {0}3,Cy,"Submitted for grading - Extension granted until: \
Friday, 5 February 2027, 9:00 AM -  - ",,6.00,\
"Wednesday, 3 February 2027, 11:49 AM",-,
"""


def moodle(tmp_path, week, work):
    names = [f"{who}_{week}{n}" for n, who in enumerate(["Ada", "Bo", "Cy"], 1)]
    files = {f"{name}_assignsubmission_file/x.ipynb": work for name in names}
    write(tmp_path, {f"{week}.zip": zipped(files), f"{week}.csv": WORKSHEET.format(week).encode()})
    return tmp_path / f"{week}.csv"


def test_moodles_worksheet_gives_times_and_drafts_for_the_rest_of_term(desk, tmp_path):
    desk.course.settings = Settings(due={"one": datetime(2027, 2, 1, 23, 59)}, late=LatePolicy(25))
    first, second = moodle(tmp_path, 1, one(2)), moodle(tmp_path, 2, notebook("two"))
    desk.grade_paths("1.zip")
    assert "late policy could not be applied" in desk.row("Ada_11")["notes"]
    assert "worksheet" in desk.row("Ada_11")["notes"]
    for path, sheet in (("1.zip", first), ("2.zip", second), ("1.zip", None)):
        desk.grade_paths(path, gradebook=sheet)
        assert [desk.row(key)["total"] for key in ("Ada_11", "Bo_12", "Cy_13")] == ["2", "4", "4"]
        assert ["draft" in desk.row(key)["notes"] for key in ("Ada_11", "Bo_12")] == [False, True]
        assert "could not be applied" not in desk.row("Bo_12")["notes"]


def test_another_assignments_worksheet_is_refused(desk, tmp_path):
    first, _ = moodle(tmp_path, 1, one(2)), moodle(tmp_path, 2, notebook("two"))
    desk.grade_paths("1.zip")
    with pytest.raises(UserError, match="not plainly the worksheet of two"):
        desk.grade_paths("2.zip", gradebook=first)


def test_a_groups_worksheet_is_told_from_another_by_its_name(desk, tmp_path):
    sheet = b"Identifier,Full name,Group,Grade,Maximum grade\nParticipant 5,Ada,Oak,,6\n"
    files = {"C1-Lab-7.zip": zipped({"Oak_1_assignsubmission_file/x.ipynb": one(2)})}
    write(tmp_path, files | {"Grades-C1-Lab-7 (1).csv": sheet, "Grades-C1-Essay-8.csv": sheet})
    with pytest.raises(UserError, match="does not go with the download"):
        desk.grade_paths("C1-Lab-7.zip", gradebook=tmp_path / "Grades-C1-Essay-8.csv")
    desk.grade_paths("C1-Lab-7.zip", gradebook=tmp_path / "Grades-C1-Lab-7 (1).csv")
    assert desk.table("gradebook.csv")[0]["Grade"] == "4"


@pytest.mark.parametrize(
    ("name", "due", "words"),
    [
        ("ada/one.ipynb", {"one": datetime(2027, 2, 1)}, "nothing records when"),
        ("HW_ada_attempt_2027-03-01-09-00-00_one.ipynb", {}, "no date under [due]"),
    ],
)
def test_a_late_policy_that_cannot_be_applied_says_so(desk, tmp_path, name, due, words):
    desk.course.settings = Settings(due=due, late=LatePolicy(25))
    write(tmp_path / "class", {name: one(2)})
    desk.grade_paths("class")
    assert words in desk.row("ada")["notes"]
