"""The grader is stopped, fails, or finds itself where it cannot confine anything."""

import csv
import json
import os
import re
import signal
from pathlib import Path

import psutil
import pytest

import dendrolab
from dendrograder.sandbox import confinement
from dendrolab.paths import shipped
from no_confinement import (
    FIRST_LANDLOCK,
    NO_LANDLOCK,
    NO_LIBSECCOMP,
    NOT_LINUX,
    everywhere,
    wait_until,
)

ROOT = Path(__file__).parents[2]
NO_FORK = "del os.fork"
pytestmark = pytest.mark.slow

# Confinement that seems to start, and does not hold. Only the probe can tell.
NO_RULES = everywhere("import py_landlock; py_landlock.restrict_self = lambda *_: None")
NO_FILTER = everywhere(
    "import pyseccomp as s; make = s.SyscallFilter; s.SyscallFilter = lambda _: make(s.ALLOW)\n"
    "s.ERRNO = lambda _: s.ALLOW"
)
RULES_NOT_HELD = everywhere("import py_landlock; py_landlock.add_rule = lambda *_: None")


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize(
    ("how", "jobs", "before"),
    [
        (signal.SIGINT, 2, ""),
        (signal.SIGTERM, 1, ""),
        (signal.SIGKILL, 2, ""),
        (signal.SIGKILL, 1, NO_FORK),
    ],
)
def test_a_stopped_run_leaves_nothing_behind(new_lab, how, jobs, before):
    lab = new_lab(seconds=600)
    lab.hand_in("a")
    for student in "bcd":
        lab.hand_in(student, "open('running', 'w'); time.sleep(999)")
    grader = lab.start("--jobs", str(jobs), before=before)
    lab.release()
    wait_until(lambda: sum("running" in files for _, _, files in os.walk(lab.temp)) == jobs)
    family = psutil.Process(grader.pid).children(recursive=True)
    # A terminal sends Ctrl-C to the whole group.
    (os.killpg if how == signal.SIGINT else os.kill)(grader.pid, how)
    assert grader.wait(60) == (130 if how == signal.SIGINT else -how)
    wait_until(lambda: not any(map(is_alive, family)))
    assert "Traceback" not in grader.stdout.read()
    assert not list(lab.temp.iterdir())
    for student in "bcd":
        lab.hand_in(student)
    assert "Graded 3 submissions, and kept 1 result" in lab.grade().said
    assert lab.verdicts("a") == ["passed"] * 3


def test_a_fault_is_no_zero_and_the_class_goes_on(new_lab):
    lab = new_lab()
    lab.hand_in("a", "return 'break the test'")
    lab.hand_in("b", "return 'end the warm parent'")
    lab.hand_in("c")
    lab.grade(status=1)
    with (lab.out / "grades.csv").open(encoding="utf-8-sig") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    for student in "ab":
        assert lab.verdicts(student) == ["grader_fault", "passed", "passed"], lab.words(student)
        assert (rows[student]["first"], rows[student]["total"]) == ("grader_fault", "")
    assert rows["c"]["total"] == "3"
    assert not lab.strays() and not list(lab.temp.iterdir())


@pytest.mark.parametrize(
    ("before", "cause"),
    [
        (NO_LANDLOCK, "Landlock"),
        (NO_LIBSECCOMP, "libseccomp"),
        (NOT_LINUX, "needs Linux"),
        (NO_RULES, "could still read"),
        (NO_FILTER, "could still open a network socket"),
        (RULES_NOT_HELD, "local disk"),
    ],
    ids=["no_landlock", "no_libseccomp", "not_linux", "no_rules", "no_filter", "rules_not_held"],
)
def test_it_refuses_where_nothing_can_confine(new_lab, before, cause):
    lab = new_lab()
    lab.hand_in("a", f"open('{lab.root}/ran', 'w')")
    lab.grade(before=before, status=2, env={"PATH": ""})  # and no Docker or Podman
    assert "--unconfined" in lab.said and cause in lab.said and "Traceback" not in lab.said
    assert not (lab.root / "ran").exists() and not (lab.out / "grades.csv").exists()
    assert not list(lab.temp.iterdir())


def test_files_can_be_moved_under_the_first_landlock(new_lab):
    lab = new_lab()
    moves = """
        from pathlib import Path
        os.makedirs('a/b'); Path('a/b/file').write_text('kept')
        os.rename('a/b', 'c'); Path('c/file').replace('file')
        assert Path('file').read_text() == 'kept' and os.listdir('a') == os.listdir('c') == []
    """
    lab.hand_in("a", moves)
    assert lab.grade(before=FIRST_LANDLOCK).verdicts("a") == ["passed"] * 3, lab.words("a")


def test_a_kit_on_a_windows_drive_is_told_to_move():
    assert "Linux home folder" in confinement.remedy(Path("/mnt/c/Users/me/kit/numpy.py"))


def test_unconfined_keeps_the_limits_on_another_system(new_lab):
    lab = new_lab(seconds=0.3)
    lab.hand_in("a", "time.sleep(999)")
    lab.grade("--unconfined", before=NOT_LINUX)
    assert lab.verdicts("a") == ["timeout", "passed", "passed"]
    assert "unconfined" in (lab.out / "index.html").read_text()


@pytest.mark.skipif(not shipped("examples").is_dir(), reason="this installation has no examples")
def test_the_example_class_is_graded_where_nothing_can_confine(new_lab):
    lab = new_lab()
    example = min((ROOT / "examples/class").glob("*/02_naive.ipynb"))
    lab.grade(before=NO_LANDLOCK, paths=[example])
    assert "unconfined" in lab.said
    (report,) = lab.out.glob("*/02_naive.json")
    assert json.loads(report.read_text())["score"] > 0


def test_the_students_side_imports_nothing_that_only_some_systems_have():
    modules = "resource|fcntl|pwd|grp|termios|pty|py_landlock|pyseccomp|dendrograder"
    at_top_level = re.compile(rf"^(import|from) ({modules})\b", re.M)
    sources = list(Path(dendrolab.__file__).parent.rglob("*.py"))
    assert sources and not [
        path for path in sources if at_top_level.search(path.read_text("utf-8"))
    ]
