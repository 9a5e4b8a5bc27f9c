import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fake_course
from dendrograder.authoring.settings import LatePolicy, Settings
from dendrograder.digests import fingerprint
from dendrolab.errors import UserError
from fake_course import Instructor, work

CLASS = work("ada"), work("bo", sort="slip")


@pytest.fixture
def marked(desk):
    desk.grade(*CLASS)
    desk.type("ada", "essay", mark="1.5", comment="Très bien")
    desk.grade(*CLASS)
    return desk


def test_a_typed_mark_reaches_every_report_without_regrading(marked):
    assert marked.graders == []
    assert [marked.row("ada")[c] for c in ("essay", "total", "status")] == ["1.5", "5.5", "final"]
    assert [marked.row("bo")[c] for c in ("essay", "pending")] == ["pending", "2"]
    assert json.loads(marked.text("ada/one.json"))["tests"][2]["score"] == 1.5
    for name in ("ada/one.html", "ada/one.json", "marking.csv"):
        assert "Très bien" in marked.text(name)


def test_an_override_needs_a_reason_and_keeps_the_feedback(marked):
    marked.type("bo", "sort", mark="1")
    with pytest.raises(UserError, match=r"row 7 .*needs a reason"):
        marked.grade(*CLASS)
    marked.type("bo", "sort", comment="Unfair test")
    marked.grade(*CLASS)
    assert marked.row("bo")["total"] == "3"
    assert "in place of the automatic 0" in marked.text("bo/one.html")
    assert "UE5H" in marked.text("bo/one.html")


@pytest.mark.parametrize("mark", ["good", "2.5", "-1", "nan", "inf", "1/2", "02-Jan", "50%"])
def test_a_bad_mark_names_its_row_and_changes_nothing(marked, mark):
    marked.type("bo", "essay", mark=mark)
    files = marked.files()
    with pytest.raises(UserError, match=rf"row 3 \(bo, essay\).*{re.escape(mark)}"):
        marked.grade(*CLASS)
    assert marked.files() == files


@pytest.mark.parametrize("confirm", [{"check": ""}, {"mark": "1"}])
def test_a_changed_answer_keeps_its_mark_and_is_flagged_until_confirmed(marked, confirm):
    now = work("ada", essay="Because not."), CLASS[1]
    marked.grade(*now)
    marked.type("bo", "essay", mark="1")
    marked.grade(*now)
    assert marked.row("ada")["essay"] == "1.5"
    for name in ("marking.csv", "index.html"):
        assert "changed since" in marked.text(name).lower()
    marked.type("ada", "essay", **confirm)
    marked.grade(*now)
    assert "changed since" not in marked.text("marking.csv")


def test_a_change_before_the_mark_is_read_is_flagged(desk):
    desk.grade(*CLASS)
    desk.type("ada", "essay", mark="2")
    desk.type("bo", "essay", mark="2")
    desk.grade(work("ada", essay="New."), work("bo"))
    assert [bool(row["check"]) for row in desk.table("marking.csv")[:2]] == [True, False]


def test_new_points_flag_a_typed_mark(marked):
    marked.course.settings = Settings(points={"essay": 10.0})
    marked.grade(*CLASS)
    assert marked.table("marking.csv")[0]["check"]


def test_a_mark_outlives_its_submission(marked):
    marked.grade(CLASS[1])
    marked.type("bo", "essay", mark="1")
    marked.grade(CLASS[1])
    assert "Très bien" in marked.text("marking.csv")
    marked.grade(*CLASS)
    assert (marked.row("ada")["essay"], marked.row("ada")["notes"]) == ("1.5", "")


def test_a_synced_drives_second_copy_is_pointed_out(marked):
    (marked.out / "marking (conflicted copy).csv").write_text(marked.text("marking.csv"))
    marked.grade(*CLASS)
    assert "marking (conflicted copy).csv is not read" in marked.text("index.html")


def test_a_deleted_row_or_sheet_loses_nothing(marked):
    marked.save_sheet(marked.table("marking.csv")[1:])
    marked.grade(*CLASS)
    marked.sheet.unlink()
    marked.grade(*CLASS)
    assert marked.row("ada")["essay"] == marked.table("marking.csv")[0]["mark"] == "1.5"


def test_two_markers_can_save_their_own_copies_in_turn(desk):
    desk.grade(*CLASS)
    blank = desk.sheet.read_bytes()
    for student in ("ada", "bo"):
        desk.sheet.write_bytes(blank)
        desk.type(student, "essay", mark="1")
        desk.grade(*CLASS)
    assert [row["essay"] for row in desk.table("grades.csv")] == ["1", "1"]


def test_emptying_a_cell_takes_the_mark_back(marked):
    marked.type("ada", "essay", mark="")
    marked.grade(*CLASS)
    assert marked.row("ada")["essay"] == "pending"


def test_a_sheet_saved_during_the_run_is_taken_in(marked, monkeypatch):
    marked.trouble()
    monkeypatch.setattr(fake_course, "_misbehave", lambda _: marked.type("bo", "essay", mark="2"))
    marked.grade(*CLASS, work("cy"))
    assert json.loads(marked.text("bo/one.json"))["score"] == 4
    assert marked.table("marking.csv")[1]["mark"] == "2"


def test_the_sheet_alone_carries_marks_to_a_new_folder(marked, tmp_path_factory):
    new = Instructor(tmp_path_factory.mktemp("new"))
    new.out.mkdir()
    new.sheet.write_bytes(marked.sheet.read_bytes())
    new.grade(*CLASS)
    assert new.files() | {"marking.csv": b""} == marked.files() | {"marking.csv": b""}
    assert new.table("marking.csv")[0]["mark"] == "1.5"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_what_a_spreadsheet_does_to_the_sheet(desk, encoding):
    submissions = [work(key) for key in ("007", "7", "0042", "12345678901234567", "1-2", "mar1")]
    desk.grade(*submissions)
    rows = desk.table("marking.csv")
    for row, mark in zip(rows, range(6), strict=False):
        row["mark"] = f"1,{mark}"
    assert [row["student"][0] for row in rows[:6]] == list("00''7'")
    desk.save_sheet(
        [row | {"student": row["student"].lstrip("0"), "marker": "Zoé"} for row in rows[::-1]],
        encoding,
        delimiter=";",
    )
    desk.grade(*submissions)
    desk.grade(*submissions)
    marks = [row["essay"] for row in desk.table("grades.csv")]
    assert marks == ["1", "1.1", "1.2", "1.3", "1.4", "1.5"]
    assert ";marker" in desk.text("marking.csv")


def test_rows_added_by_hand(desk):
    submissions = work("007"), work("bo")
    desk.grade(*submissions)
    header = "student,assignment,exercise,mark,comment\n"
    desk.sheet.write_text(f"{header}7,one,essay,1,\nbob,one,essay,1,\n007,one,essay,2,\n")
    with pytest.raises(
        UserError, match=r'(?s)row 3.*Did you mean "bo".*row 4.*row 2 marks the same'
    ):
        desk.grade(*submissions)
    desk.sheet.write_text(f"{header}7,one,essay,1,\nBo,one,Essay,2,\n")
    desk.grade(work("007", essay="New."), work("bo"))
    assert [row["essay"] for row in desk.table("grades.csv")] == ["1", "2"]
    assert [bool(row["check"]) for row in desk.table("marking.csv")[:2]] == [True, False]


def test_the_sheet_settles_a_late_penalty_that_cannot_be_worked_out(desk):
    desk.course.settings = Settings(late=LatePolicy(10))
    desk.grade(work("ada", late=True))
    assert desk.row("ada")["total"] == "4"
    desk.type("ada", "late_percent", mark="50", comment="Five days")
    desk.grade(work("ada", late=True))
    assert desk.row("ada")["total"] == "2"


@settings(derandomize=True, deadline=None, max_examples=25, database=None)
@given(st.text(st.sampled_from("=+-@'\",; \nab1é"), min_size=1).map(str.strip))
def test_a_comment_survives_any_number_of_saves(tmp_path_factory, comment):
    desk = Instructor(tmp_path_factory.mktemp("sheet"))
    desk.grade(*CLASS)
    desk.type("ada", "essay", mark="1", comment=comment)
    desk.grade(*CLASS)
    first = desk.table("marking.csv")[0], desk.text("ada/one.json")
    desk.type("bo", "essay", mark="1")
    desk.grade(*CLASS)
    assert (desk.table("marking.csv")[0], desk.text("ada/one.json")) == first
    assert not first[0]["comment"].startswith(tuple("=+-@"))


def test_an_older_copy_undoes_nothing(marked):
    older = marked.table("marking.csv")
    marked.save_sheet([row | {"second marker": ""} for row in older])
    marked.type("ada", "essay", mark="2", comment="On appeal", **{"second marker": "Zoé"})
    marked.grade(*CLASS)
    marked.save_sheet(older)
    marked.type("bo", "essay", mark="1")
    marked.grade(*CLASS)
    ada, bo = marked.table("marking.csv")[:2]
    assert (ada["mark"], ada["comment"], ada["second marker"]) == ("2", "On appeal", "Zoé")
    assert (bo["mark"], ada["check"]) == ("1", "")


@pytest.mark.parametrize(
    ("student", "cells"), [("ada", {"mark": "2"}), ("bo", {"mark": "2", "comment": "Good"})]
)
def test_an_older_copy_that_is_saved_with_nothing_typed_undoes_nothing(marked, student, cells):
    older = marked.table("marking.csv")
    marked.type(student, "essay", **cells)
    marked.grade(*CLASS)
    marked.save_sheet(older)
    marked.grade(*CLASS)
    assert marked.row(student)["essay"] == "2"


def test_a_copy_that_was_read_once_says_nothing_new(desk):
    desk.grade(*CLASS)
    blank = desk.sheet.read_bytes()
    desk.type("ada", "essay", mark="1")
    typed = desk.sheet.read_bytes()
    desk.grade(*CLASS)
    desk.sheet.write_bytes(blank)
    desk.grade(*CLASS)
    assert desk.row("ada")["essay"] == "1"
    assert "older copy, without 1 newer mark" in desk.text("index.html")
    desk.type("ada", "essay", mark="2")
    desk.grade(*CLASS)
    desk.sheet.write_bytes(typed)
    desk.grade(*CLASS)
    assert desk.row("ada")["essay"] == "2"


def test_a_comment_and_a_mark_from_two_copies_merge(marked):
    older = marked.table("marking.csv")
    for cells in ({"mark": "2"}, {"comment": "Better"}):
        marked.save_sheet(older)
        marked.type("ada", "essay", **cells)
        marked.grade(*CLASS)
    row = marked.table("marking.csv")[0]
    assert (row["mark"], row["comment"], row["check"]) == ("2", "Better", "")


@pytest.mark.parametrize("others", [0, 1])
def test_emptying_a_mark_in_a_sheet_that_stayed_open_takes_it_back(desk, others):
    desk.grade(*CLASS)
    rows = desk.table("marking.csv")
    rows[1]["mark"] = "2" * others
    for mark in ("1", "", "1", ""):
        rows[0]["mark"] = mark
        desk.save_sheet(rows)
        desk.grade(*CLASS)
        assert desk.row("ada")["essay"] == (mark or "pending")
        assert desk.row("ada")["notes"] == ""
    assert "no mark in place of 1 for ada" in desk.text("index.html")


def test_revising_a_mark_in_a_sheet_that_stayed_open(desk):
    desk.grade(*CLASS)
    rows = desk.table("marking.csv")
    rows[1]["mark"] = "2"
    for mark in ("1", "2", "1"):
        rows[0]["mark"] = mark
        desk.save_sheet(rows)
        desk.grade(*CLASS)
        assert desk.row("ada")["essay"] == mark


def test_two_marks_for_one_answer_wait_for_a_person(desk):
    submissions = [work(f"s{n}") for n in range(6)]
    desk.grade(*submissions)
    blank = desk.table("marking.csv")
    for marks in ("111111", "221111"):
        desk.save_sheet([row | {"mark": mark} for row, mark in zip(blank, marks, strict=False)])
        desk.grade(*submissions)
    assert [row["essay"] for row in desk.table("grades.csv")] == ["pending"] * 2 + ["1"] * 4
    for name in ("grades.csv", "marking.csv", "index.html"):
        assert "conflict between 1 (marking.csv) and 2 (marking.csv)" in desk.text(name)
    assert "conflict" not in desk.text("s0/one.html") + desk.text("s0/one.json")
    desk.type("s0", "essay", mark="1")
    desk.grade(*submissions)
    assert (desk.row("s0")["essay"], desk.row("s0")["notes"]) == ("1", "")


def test_a_disputed_late_penalty_holds_the_total_back(desk):
    desk.grade(work("ada", late=True, essay=None))
    blank = desk.table("marking.csv")
    for percent in ("10", "50"):
        desk.save_sheet(blank)
        desk.type("ada", "late_percent", mark=percent, comment=f"{percent} it is")
        desk.grade(work("ada", late=True, essay=None))
    assert (desk.row("ada")["status"], desk.row("ada")["pending"]) == ("pending", "6")
    assert desk.table("marking.csv")[-1]["comment"] == "10 it is\n50 it is"


def test_the_sheet_restores_a_deleted_journal(marked):
    shutil.rmtree(marked.out / "marking")
    marked.grade(*CLASS)
    assert marked.row("ada")["essay"] == "1.5"


def test_names_match_under_any_unicode_form(desk):
    for name in ("Zoe\u0308", "bo", "bo "):
        (desk.course.root / "class" / name).mkdir(parents=True)
        (desk.course.root / "class" / name / "one.ipynb").write_bytes(fake_course.notebook())
    desk.grade_paths("class")
    header = "student,assignment,exercise,mark,comment,ref\n"
    old_ref = f"r{fingerprint(('bo ', 'one', 'essay'))[:8]}--"  # as version 0.1 wrote it
    rows = f"ZOE\u0308,one,essay,0.5,,\nbo,one,essay,1,,\nbo ,one,essay,2,,{old_ref}\n"
    desk.sheet.write_text(header + rows, encoding="utf-8")
    desk.grade_paths("class")
    marks = {row["student"][:3]: row["essay"] for row in desk.table("grades.csv")}
    assert (marks.pop("Zo\xeb"), marks.pop("bo"), *marks.values()) == ("0.5", "1", "2")


def test_code_that_cannot_run_is_listed_with_its_cause_and_needs_no_reason(desk):
    ada = work("ada", sort="pending", essay=None)
    desk.grade(ada)
    assert (desk.row("ada")["sort"], desk.row("ada")["status"]) == ("pending", "pending")
    for name in ("grades.csv", "marking.csv", "index.html"):
        assert "It needs numba." in desk.text(name)
    for name in ("index.html", "ada/one.html", "ada/one.json"):
        assert "writing" not in desk.text(name).split("</style>")[-1]
    desk.type("ada", "sort", mark="2")
    desk.grade(ada)
    assert [desk.row("ada")[column] for column in ("total", "notes")] == ["4", ""]


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_a_round_trip_through_libreoffice(desk, tmp_path):
    keys = ["007", "1-2", "12345678901234567", "Zoe\u0308", "李"]
    comments = ["=1+1", "1/2", 'Two\nlines, "quoted"', "007", "-1 for style"]
    desk.grade(*map(work, keys))
    for row, comment in zip(desk.table("marking.csv"), comments, strict=False):
        desk.type(row["student"], "essay", mark="1.5", comment=comment)
    desk.grade(*map(work, keys))
    before = desk.files()
    command = ["soffice", f"-env:UserInstallation={tmp_path.as_uri()}/profile", "--headless"]
    utf8 = "Text - txt - csv (StarCalc):44,34,76"
    command += [f"--infilter={utf8}", "--convert-to", f"csv:{utf8}"]
    subprocess.run([*command, "--outdir", tmp_path, desk.sheet], check=True, timeout=300)
    assert (tmp_path / "marking.csv").read_bytes() != before["marking.csv"]
    shutil.copy(tmp_path / "marking.csv", desk.sheet)
    desk.grade(*map(work, keys))
    assert desk.files() == before


def test_the_typed_marks_of_version_0_1_come_over(desk):
    """That version wrote these files. Its sheet was then edited, and ed's rows were deleted."""
    old = Path(__file__).with_name("version_0_1")
    (desk.out / ".dendrograder").mkdir(parents=True)
    shutil.copy(old / "marks.json", desk.out / ".dendrograder" / "marks")
    submissions = [work("bo", sort="slip", late=True), *map(work, ["ada", "cy", "di", "ed"])]
    for sheet in ("marking.csv", "older.csv"):
        shutil.copy(old / sheet, desk.sheet)
        desk.grade(*submissions)
        grades = desk.table("grades.csv")
        assert [row["essay"] for row in grades] == ["1.5", "0.5", "2", "pending", "2"]
        assert (desk.row("bo")["sort"], desk.row("bo")["total"]) == ("1", "1.75")
        ada = desk.table("marking.csv")[0]
        assert (ada["comment"], ada["by"]) == ("Très bien", "Zoé")
        assert not any(row["check"] for row in desk.table("marking.csv"))
