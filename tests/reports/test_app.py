"""The marking app, through its forms."""

import html
import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
from werkzeug.test import Client

from dendrograder.authoring.settings import LatePolicy, Settings
from dendrograder.intake.submissions import Student
from dendrograder.reports.app.server import Gate, create_app
from dendrograder.reports.app.workspace import MarkingWorkspace
from dendrograder.reports.refresh import refresh
from fake_course import work

QUESTION = "question/one/essay/"
CLASS = [work(key, essay=f"The essay of {n}.") for n, key in enumerate(["ada", "bo", "cy", "di"])]


class Marker:
    """A browser with no scripts."""

    def __init__(self, out, name):
        self.gate = Gate(create_app(MarkingWorkspace(out, name), None))
        self.client = Client(self.gate)

    def open(self, path=""):
        return self._shown(self.client.get(f"/{self.gate.token}/{path}", follow_redirects=True))

    def submit(self, fields, path=None):
        """As the page has them, but for `fields`."""
        found = re.findall(r"<input ([^>]*)>", self.page)
        inputs = [dict(re.findall(r'(\w+)(?:="([^"]*)")?', each)) for each in found]
        data = {}
        for each in inputs:
            if each.get("type") != "checkbox" or "checked" in each:
                data.setdefault(each["name"], []).append(html.unescape(each.get("value", "")))
        for name, text in re.findall(r'<textarea [^>]*name="([^"]*)"[^>]*>([^<]*)', self.page):
            data[name] = html.unescape(text)
        url = self.url if path is None else f"/{self.gate.token}/{path}"
        headers = {"Origin": "http://localhost"}
        reply = self.client.post(url, data=data | fields, headers=headers, follow_redirects=True)
        return self._shown(reply) if reply.status_code == 200 else html.unescape(reply.text)

    def items(self):
        return re.findall(r'name="(?:item|id)" value="(\w+)"', self.page)

    def tick(self, *numbers, **fields):
        return self.submit({"item": [self.items()[n - 1] for n in numbers], **fields})

    def undo(self):
        return self.submit({"save": re.search(r'name="save" value="(\w+)"', self.page)[1]}, "undo")

    def _shown(self, reply):
        assert reply.status_code == 200
        self.page, self.url = reply.text, reply.request.url
        return html.unescape(self.page)


@pytest.fixture
def ada(desk):
    desk.grade(*CLASS)
    marker = Marker(desk.out, "Ada")
    marker.open(QUESTION + "next")
    return marker


def essays(desk):
    refresh(desk.out)
    return sorted(row["essay"] for row in desk.table("grades.csv"))


def test_marks_reach_the_reports_with_no_regrade(desk, ada):
    assert "Saved 1 / 2" in ada.tick(1, comment="Say why.")
    assert 'value="Say why."' in ada.page
    ada.tick(1, 2)
    ada.tick(none="on")
    assert "That was your last answer" in ada.tick(points="0,25")
    assert essays(desk) == ["0", "0.25", "1", "2"]
    assert "essay: Say why." in desk.text("grades.csv")
    assert "Ada" in ada.open("history")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [({}, "press 0"), ({"points": "3"}, "above the maximum"), ({"points": "nan"}, "not a number")],
)
def test_a_mistake_saves_nothing(desk, ada, fields, cause):
    assert re.search(f"Not saved.*{cause}", ada.submit({"comment": "Lost?", **fields}))
    assert essays(desk) == ["pending"] * 4


def test_a_full_disk_is_not_called_saved(ada, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    assert re.search("Not saved.*No space", ada.tick(1))


def test_a_rubric_change_reaches_every_answer_and_an_old_sheet_does_not_undo_it(desk, ada):
    ada.tick(1)
    ada.tick(1, 2)
    assert essays(desk)[:2] == ["1", "2"]
    assert not any(b"RUBRIC" in data for data in desk.files().values())
    old_sheet = desk.table("marking.csv")
    ada.open(QUESTION)
    first = ada.items()[0]
    ada.submit({f"points {first}": "0.5", f"text {first}": "Gave a reason", f"public {first}": ""})
    desk.save_sheet(old_sheet)
    assert essays(desk)[:2] == ["0.5", "1.5"]
    assert sum("Gave a reason" in desk.text(f"{each.student.key}/one.html") for each in CLASS) == 2
    ada.undo()
    assert essays(desk)[:2] == ["1", "2"]


def test_items_can_be_added_and_removed_and_a_mark_stays_in_range(desk, ada):
    ada.open(QUESTION)
    assert "needs points" in ada.submit({"text new": "Rude"})
    ada.submit({"text new": "Rude", "points new": "-2", f"remove {ada.items()[0]}": ""})
    page = ada.open(QUESTION + "next")
    assert "RUBRIC" not in page
    assert "Saved 0 / 2" in ada.tick(1, 2)


def test_identical_answers_are_marked_once_and_a_late_twin_is_offered_that_mark(desk):
    twins = [work("ada", essay="So  it is."), work("bo", essay="So it\nis.")]
    desk.grade(*twins)
    marker = Marker(desk.out, "Ada")
    assert "2 students gave this same answer" in marker.open(QUESTION + "next")
    assert "last answer" in marker.tick(1)
    desk.grade(*twins, work("cy", essay="So it is."))
    marker.open(QUESTION + "next")
    marker.submit({})
    assert essays(desk) == ["1", "1", "1"]


def test_the_order_is_shuffled_and_outlasts_a_late_arrival(desk):
    def order():
        return re.findall(r"Essay (\d+)", Marker(desk.out, "Ada").open(QUESTION))

    submissions = [work(f"s{n}", essay=f"Essay {n}") for n in range(9)]
    desk.grade(*submissions[:-1])
    first = order()
    desk.grade(*submissions)
    assert sorted(first) != first == [n for n in order() if n != "8"]


def test_a_team_splits_a_question_and_a_copy_sent_back_merges(desk, ada, tmp_path):
    ada.open(QUESTION)
    ada.submit({"team": "ada, Bo"})
    shutil.copytree(desk.out, tmp_path / "copy")
    bo = Marker(tmp_path / "copy", "bo")
    for marker, numbers in ((ada, [1]), (bo, [1, 2])):
        marker.open(QUESTION + "next")
        marker.tick(*numbers)
        assert "Your share is done" in marker.tick(*numbers)
    shutil.copytree(tmp_path / "copy", desk.out, dirs_exist_ok=True)
    assert "Bo 2/2" in ada.open()
    assert essays(desk) == ["1", "1", "2", "2"]


def test_two_marks_for_one_answer_are_shown_until_someone_settles_them(desk, ada):
    bo = Marker(desk.out, "Bo")
    bo.open(QUESTION + "next")
    ada.tick(1)
    assert "conflict between 1 (Ada) and 2 (Bo)" in bo.tick(1, 2)
    assert "1 in conflict" in ada.open()
    assert essays(desk) == ["pending"] * 4
    bo.tick(points="1.5")
    assert essays(desk)[0] == "1.5"


def test_two_prices_for_one_item_hold_back_the_marks_that_have_it(desk, ada):
    ada.tick(1)
    markers = {"0.5": ada, "1.5": Marker(desk.out, "Bo")}
    for marker in markers.values():
        marker.open(QUESTION)
    for points, marker in markers.items():
        page = marker.submit({f"points {marker.items()[0]}": points})
    assert "changed this in different ways" in page
    assert essays(desk) == ["pending"] * 4
    marker.submit({})
    assert essays(desk)[0] == "1.5"


def test_a_mark_from_the_sheet_shows_in_the_app(desk):
    desk.grade(*CLASS)
    desk.type("ada", "essay", mark="1")
    assert "1 of 4 marked" in Marker(desk.out, "Ada").open()


def test_an_answer_that_was_handed_in_again_is_not_marked_unseen(desk, ada):
    desk.grade(*(work(each.student.key, essay=f"New {each.digest}") for each in CLASS))
    assert "Not saved" in ada.tick(1)


def test_undo_goes_back_through_my_own_saves(desk, ada):
    ada.tick(1)
    ada.tick(1, 2)
    assert "Undid essay: 2 rubric items" in ada.undo()
    assert essays(desk)[:2] == ["1", "pending"]
    assert "Answer 1" in ada.undo()
    assert essays(desk) == ["pending"] * 4


def test_an_appeal(desk):
    desk.course.settings = Settings(late=LatePolicy(100))
    emile = work("e1", sort="upside down", essay=None, late=True)
    desk.grade(replace(emile, student=Student("e1", "Émile Zola")), CLASS[0])
    marker = Marker(desk.out, "Ada")
    page = marker.open("students?name=zola+emile")
    assert "upside down" in page
    assert "That costs 100%" in page
    assert "needs a reason" in marker.submit({"mark sort": "1"})
    late = {"mark late_percent": "0", "comment late_percent": "Ill"}
    marker.submit({"mark sort": "1", "comment sort": "Nearly", **late})
    refresh(desk.out)
    assert desk.row("e1")["total"] == "3"
    assert "sort is overridden, from 0." in desk.row("e1")["notes"]
    assert "0 → 1. <bdi>Nearly" in desk.text("index.html")
    marker.submit({"mark sort": ""})
    refresh(desk.out)
    assert desk.row("e1")["total"] == "2"


def test_code_that_cannot_run_is_a_question_with_its_cause(desk):
    desk.grade(work("ada", sort="pending"))
    marker = Marker(desk.out, "Ada")
    assert "code that cannot run here" in marker.open()
    assert "It needs numba." in marker.open("question/one/sort/next")
    marker.tick(points="2")
    refresh(desk.out)
    assert desk.row("ada")["sort"] == "2"


def test_a_flagged_pair_is_shown_and_can_be_dismissed(desk):
    desk.grade(*(work(key, personal={"ID": "17"}) for key in ("ada", "bo")))
    marker = Marker(desk.out, "Ada")
    page = marker.open(re.search(r"flag/\w+", marker.open())[0])
    assert page.count('<pre class="code">') == 2
    assert "Dismissed by Ada" in marker.submit({"reason": "Twins"})
    refresh(desk.out)
    assert "ID is 17" not in desk.text("index.html") + desk.text("grades.csv")
    marker.undo()
    refresh(desk.out)
    assert "ID is 17" in desk.text("grades.csv")


def test_only_the_apps_own_pages_are_answered(ada):
    home, client = f"/{ada.gate.token}/", ada.client
    refused = [
        client.get("/"),
        client.get("/é/"),
        client.get("/static/app.js"),
        client.get(home, headers={"Host": "example.invalid"}),
        client.get(home, headers={"Origin": "http://example.invalid"}),
        client.post(home + "update"),
        client.post(home + "update", headers={"Origin": "http://localhost:1"}),
    ]
    assert {reply.status_code for reply in refused} == {403}
    assert "script-src 'self';" in client.get(home).headers["Content-Security-Policy"]
    launch = f"/{ada.gate.launch_token}/"
    assert [client.get(launch).status_code for _ in range(2)] == [302, 403]


@pytest.mark.parametrize(
    "name", ["../log", "marking.csv", ".dendrograder/course", "a%00", "x" * 300]
)
def test_only_reports_are_served(ada, name):
    assert ada.client.get(f"/{ada.gate.token}/report/{name}").status_code == 404
    assert "Class report" in ada.open("report/index.html")


@pytest.mark.slow
def test_marking_needs_nothing_that_runs_code():
    code = "import sys, dendrograder.commands.mark; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"dendrograder.sandbox", "resource", "numpy", "hypothesis"} & set(loaded)
