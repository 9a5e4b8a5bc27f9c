import errno
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from dendrograder.commands import workers
from dendrograder.reports import student_files
from dendrolab.errors import UserError
from fake_course import work

RUN = """
import pathlib, sys
from fake_course import Instructor, work
Instructor(pathlib.Path(sys.argv[1])).grade(*(work(f"s{i}",
    trouble="hang") for i in range(6)), jobs=2)
"""


def start(desk):
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1] / "support")}
    command = [sys.executable, "-c", RUN, desk.course.root]
    return subprocess.Popen(command, env=environment, start_new_session=True)


def wait_until(condition):
    deadline = time.monotonic() + 40
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(pid):
    try:
        return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("method", sorted({workers.START_METHOD, "spawn"}))
@pytest.mark.slow
def test_a_dead_worker_is_a_fault_for_one_student_only(desk, monkeypatch, method):
    monkeypatch.setattr(workers, "START_METHOD", method)
    desk.trouble()
    submissions = work("ada", trouble="die"), *(work(f"s{i}") for i in range(4))
    assert desk.grade(*submissions, jobs=2) == 1
    assert str(os.getpid()) not in desk.graders
    assert not any(map(is_running, desk.graders))
    assert [row["total"] for row in desk.table("grades.csv")] == ["", "4", "4", "4", "4"]
    desk.trouble(False)
    assert desk.grade(*submissions, jobs=2) == 0
    assert desk.graders == [str(os.getpid())]


def test_a_fault_is_never_a_zero(desk):
    desk.trouble()
    assert desk.grade(work("ada", trouble="raise"), work("bo")) == 1
    assert [desk.row("ada")[c] for c in ("add", "total")] == ["grader_fault", ""]
    document = json.loads(desk.text("ada/one.json"))
    assert "score" not in document
    assert [test["score"] for test in document["tests"]] == [None] * 3
    assert "our bug" in desk.text("index.html")
    assert desk.row("bo")["total"] == "4"


@pytest.mark.parametrize("how", ["kill", "ctrl-c"])
@pytest.mark.slow
def test_workers_end_with_the_run(desk, how):
    desk.grade(work("s0"))
    files = desk.files()
    desk.trouble()
    run = start(desk)
    try:
        wait_until(lambda: len(set(desk.graders) - {str(os.getpid())}) == 2)
        run.kill() if how == "kill" else os.killpg(run.pid, signal.SIGINT)
        wait_until(lambda: not any(map(is_running, set(desk.graders) - {str(os.getpid())})))
    finally:
        run.kill()
        run.wait()
    assert desk.files() == files
    assert desk.grade(work("s0")) == 0


@pytest.mark.slow
def test_two_runs_take_turns(desk, capfd):
    assert [run.wait(60) for run in (start(desk), start(desk))] == [0, 0]
    assert len(desk.table("grades.csv")) == 6
    printed = capfd.readouterr().out
    assert printed.count("Graded 6") == printed.count("Graded 0") == 1


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.slow
def test_a_full_disk_leaves_earlier_files_whole(desk, monkeypatch, jobs):
    desk.grade(*(work(key) for key in "abc"))
    files = desk.files()

    def half_a_page(outcome):
        yield b"<html>"
        raise OSError(errno.ENOSPC, "No space left on device")

    changed = [work(key, add=1) for key in "abc"]
    with monkeypatch.context() as patch:
        patch.setattr(student_files, "student_page", half_a_page)
        with pytest.raises(UserError, match="No space left"):
            desk.grade(*changed, jobs=jobs)
    assert desk.files() == files
    desk.grade(*changed)
    assert json.loads(desk.text("a/one.json"))["score"] == 3


@pytest.mark.parametrize("name", ["index.html", "ada/one.json", "code/one/ada.py", "marking.csv"])
def test_a_file_that_is_not_ours_is_never_overwritten(desk, name):
    (desk.out / name).parent.mkdir(parents=True)
    (desk.out / name).write_text("mine")
    with pytest.raises(UserError, match=name):
        desk.grade(work("ada"))
    assert desk.files() == {name: b"mine"}


def test_edits_and_added_files_are_kept(desk):
    desk.grade(work("ada"), work("bo"))
    for name in ("grades.csv", "bo/one.html", "bo/notes.txt"):
        (desk.out / name).write_text("mine")
    desk.grade(work("ada"))
    mine = {name for name, data in desk.files().items() if data == b"mine"}
    assert mine == {"grades.edited-1.csv", "bo/one.edited-1.html", "bo/notes.txt"}
    assert len(desk.table("grades.csv")) == 1


@pytest.mark.parametrize("inside", ["", "ada", "code"])
def test_reports_never_land_among_the_submissions(desk, inside):
    with pytest.raises(UserError, match="among the submissions"):
        desk.grade(work("ada", root=str(desk.out / inside)))
    assert not desk.out.exists()


def test_a_worker_keeps_to_its_assignment_and_then_to_one_that_nobody_has_begun():
    waiting = [SimpleNamespace(assignment=name) for name in "abcac"]
    taken = [workers.take_next(waiting, last, begun={"a"}).assignment for last in "ccbba"]
    assert taken == list("ccbaa")
