"""Results folders that version 0.1.0 made."""

import csv
import zipfile
from pathlib import Path

import pytest

from dendrograder.commands.grade import grade
from dendrograder.reports.refresh import refresh

TOTALS = {
    "Zo\u00eb": "15",
    "di_-1c97dd46": "12",
    "kimcy_13": "0",
    "leeana_11": "19.5",
    "roybo_12": "15.3",
}


def unpacked(name, folder):
    with zipfile.ZipFile(Path(__file__).parent / "version_0_1" / name) as archive:
        archive.extractall(folder)
    return folder


@pytest.fixture
def term(tmp_path):
    """From a Canvas download and a folder of late work."""
    return unpacked("term.zip", tmp_path)


@pytest.fixture
def team(tmp_path):
    """From Canvas's team_7_41234_9876543_01_by_hand.ipynb, with a mark typed for "team_7"."""
    return unpacked("team.zip", tmp_path)


def grade_again(term):
    paths = [term / "submissions.zip"]
    grade(term, paths, term / "marks", 1, None, None, container=False, unconfined=True)


def rows(term):
    with (term / "marks/grades.csv").open(encoding="utf-8-sig") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def test_it_opens_with_every_mark(term):
    refresh(term / "marks", term)
    assert {key: row["total"] for key, row in rows(term).items()} == TOTALS
    assert rows(term)["leeana_11"]["status"] == "outdated"
    assert "Say why." in (term / "marks/leeana_11/01_by_hand.html").read_text("utf-8")
    assert (term / "marks/Zo\u00eb/01_by_hand.html").exists()
    assert not list(term.rglob("*.edited-*"))


@pytest.mark.slow
def test_grading_into_it_keeps_typed_marks_and_late_work(term, capsys):
    grade_again(term)
    assert {key: row["total"] for key, row in rows(term).items()} == TOTALS
    assert "changed after" not in rows(term)["roybo_12"]["notes"]
    assert rows(term)["roybo_12"]["status"] == "pending"
    assert "Marks that moved" not in capsys.readouterr().out


def totals(term):
    return {key: row["total"] for key, row in rows(term).items()}


def test_typed_marks_follow_a_student_to_a_new_key(team):
    assert refresh(team / "marks", team).notices == []
    assert totals(team) == {"team_7_41234": "16.5"}
    assert "Say why." in (team / "marks/team_7_41234/01_by_hand.html").read_text("utf-8")


@pytest.mark.parametrize("opened_before", [False, True])
def test_a_mark_typed_under_the_old_key_is_taken_in(team, opened_before):
    sheet = team / "marks/marking.csv"
    edited = sheet.read_text("utf-8").replace("line_merges,,3,,", "line_merges,1,3,Close.,")
    if opened_before:
        refresh(team / "marks", team)
    else:
        edited = edited.replace(",1.5,", ",2,")
    sheet.write_text(edited, "utf-8")
    assert refresh(team / "marks", team).notices == []
    assert totals(team) == {"team_7_41234": "17.5" if opened_before else "18"}


@pytest.mark.slow
def test_grading_the_same_download_again_keeps_the_marks_under_the_new_key(team, capsys):
    grade_again(team)
    row = rows(team)["team_7_41234"]
    assert (len(rows(team)), row["first_merge_argument"]) == (1, "1.5")
    assert "changed after" not in row["notes"]
    assert "removed" not in capsys.readouterr().out
