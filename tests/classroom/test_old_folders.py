"""A results folder that version 0.1.0 made, from a Canvas download and a folder of late work."""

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


@pytest.fixture
def term(tmp_path):
    with zipfile.ZipFile(Path(__file__).parent / "version_0_1/term.zip") as archive:
        archive.extractall(tmp_path)
    return tmp_path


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
    grade(
        term,
        [term / "submissions.zip"],
        term / "marks",
        1,
        None,
        None,
        container=False,
        unconfined=True,
    )
    assert {key: row["total"] for key, row in rows(term).items()} == TOTALS
    assert "changed after" not in rows(term)["roybo_12"]["notes"]
    assert rows(term)["roybo_12"]["status"] == "pending"
    assert "Marks that moved" not in capsys.readouterr().out
