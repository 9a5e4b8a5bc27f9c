import json
from dataclasses import replace

import pytest

from dendrograder.classroom.outcome import Line, Outcome
from dendrograder.grading.results import Mark
from dendrograder.intake.submissions import Student
from dendrograder.reports.results_json import results
from dendrolab.checking.findings import Finding
from fake_course import broken, work

MARKUP = "<script>alert(1)</script>"


def test_the_json_has_the_fixed_fields(desk):
    desk.grade(work("ada", sort="half a pair: \ud800"))
    document = json.loads(desk.text("ada/one.json"))
    assert document["score"] == 2
    assert document["tests"][1]["extra_data"] == {
        "exercise": "sort",
        "verdict": "wrong",
        "mistake": "slip",
        "counterexample": "f(1)",
        "counterexample_points": 1,
        "line": None,
    }
    assert "Pending" in document["tests"][2]["output"]
    assert "half a pair" in desk.text("code/one/ada.py")


@pytest.mark.parametrize(("size", "shown"), [(1000, True), (100_000, False)])
def test_gradescope_gets_the_pictures_that_fit(size, shown):
    mark = Mark(Finding("add", "wrong", MARKUP, picture="A" * size), 0, 1)
    outcome = Outcome(Student("ada"), "one", (Line(mark),), notes=(MARKUP,))
    document = results(outcome, html=True, visibility="hidden")
    assert ("<img" in document["tests"][0]["output"]) == shown
    assert document["tests"][0]["visibility"] == "hidden"
    assert MARKUP not in json.dumps(document)


def test_an_unreadable_file_gets_a_row_and_a_report(desk):
    assert desk.grade(broken("ada"), broken("bo", None)) == 0
    tests = json.loads(desk.text("ada/one.json"))["tests"]
    assert [(t["extra_data"]["verdict"], t["score"]) for t in tests] == [("missing", 0)] * 3
    assert desk.row("ada")["status"] == desk.row("bo", "unidentified")["status"] == "unreadable"
    assert "It is a PDF." in desk.text("bo/unidentified.html")


def test_no_report_shows_the_model_answer(desk):
    desk.grade(work("ada"))
    for secret in (b"MODEL", b"RUBRIC"):
        assert [name for name, data in desk.files().items() if secret in data] == []


def test_students_text_stays_text(desk, capsys):
    submission = work("=1+1", sort=MARKUP, essay=MARKUP)
    student = Student("=1+1", f"@{MARKUP}")
    desk.grade(replace(submission, student=student, notes=(MARKUP,), alerts=("\x1b[2J",)))
    assert "\x1b" not in capsys.readouterr().out
    for name in ("index.html", "=1+1/one.html"):
        assert MARKUP not in desk.text(name)
        assert "&lt;script&gt;" in desk.text(name)
    for name in ("grades.csv", "marking.csv"):
        assert not any(cell.startswith(("=", "@")) for r in desk.table(name) for cell in r.values())
    desk.type("'=1+1", "essay", mark="1")
    desk.grade(submission)
    assert desk.row("'=1+1")["essay"] == "1"


def test_a_personal_value_is_flagged_only_when_two_students_share_it(desk):
    ids = {"ada": "17", "bo": "17", "cy": "18", "di": "", "ed": ""}
    again = work("cy", "two", personal={"ID": "18"})
    desk.grade(again, *(work(key, personal={"ID": id}) for key, id in ids.items()))
    assert desk.text("index.html").count("ID is") == desk.text("index.html").count("ID is 17") == 1
