"""The zip's own code, run from where it is unpacked. rootfs.sh adds setup.sh and the other user."""

import os
import shutil
import subprocess
import sys
from zipfile import ZipFile

import pytest

from builder import solved
from dendrograder.commands.cli import main
from gradescope_site import results, submit, visible
from ten_submissions import CLASS, MARKS, NAME, marks_in

pytestmark = pytest.mark.slow

RUN = """
import sys
from importlib.metadata import packages_distributions
from pathlib import Path
pins = Path(sys.argv[1], "source/requirements.txt").read_text().replace("-", "_").splitlines()
pinned = {pin.partition("==")[0] for pin in pins} | {"dendrolab"}
for module, packages in packages_distributions().items():  # only those are installed there
    if pinned.isdisjoint(package.lower().replace("-", "_") for package in packages):
        sys.modules.setdefault(module, None)
from dendrograder.commands import in_container, on_gradescope
assert on_gradescope.__file__.startswith(sys.argv[1])
sys.exit(on_gradescope.run(Path(sys.argv[1]), sys.argv[2], user=None))
"""


def unpacked(top, name, settings=""):
    (top / "course.toml").write_text(f"{settings}\n[limits]\nseconds = 0.5\n")
    assert main(["gradescope", name, "--out", str(top / "a.zip"), "--course", str(top)]) == 0
    ZipFile(top / "a.zip").extractall(top / "source")

    def run(files, status=0, **metadata):
        submit(top, files, **metadata)
        path = os.pathsep.join(str(top / "source" / side) for side in ("public", "private"))
        command = [sys.executable, "-c", RUN, str(top), name]
        assert subprocess.run(command, env={"PYTHONPATH": path}).returncode == status
        return results(top)

    run.top = top
    return run


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    late = "[late]\npercent_per_day = 10"
    return unpacked(tmp_path_factory.mktemp("autograder"), NAME, late)


def test_the_zip_has_its_scripts_at_the_top_and_no_answer_on_the_public_side(site):
    with ZipFile(site.top / "a.zip") as archive:
        for script in ("setup.sh", "run_autograder"):
            assert archive.getinfo(script).external_attr >> 16 & 0o777 == 0o755
            assert archive.read(script).startswith(b"#!")
            assert b"\r" not in archive.read(script)
            assert b"@NAME@" not in archive.read(script)
        pins = archive.read("requirements.txt").decode().splitlines()[1:]
        assert pins and all("==" in pin for pin in pins)
        public = [name for name in archive.namelist() if name.startswith("public/")]
        assert not [name for name in public if name.endswith(".ipynb") or "test_" in name]


@pytest.mark.parametrize("student", CLASS)
def test_marks_are_the_same_as_everywhere_else(site, student):
    document = site({"Copy of work (1).ipynb": CLASS[student][0]})
    assert marks_in(document) == MARKS[student]
    assert document["score"] == pytest.approx(sum(MARKS[student].values()))


def test_checks_show_at_once_with_pictures_and_scores_wait(site):
    document = site({"mine.ipynb": CLASS["halves"][0]})
    assert {row["visibility"] for row in document["tests"] if "score" in row} == {"after_due_date"}
    shown = visible(document)
    assert "Read mine.ipynb. It passes 4 of 5 self-checks." in shown
    assert "data:image/png;base64," in shown
    assert "6.3" not in shown


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({}, "no file"),
        ({"<b>work.pdf": b"%PDF-1.4"}, "&lt;b&gt;work.pdf"),
        ({"04_ward.ipynb": solved("04_ward")}, "04_ward"),
    ],
)
def test_nothing_to_grade_is_said_at_once(site, files, words):
    document = site(files)
    assert document["score"] == 0
    assert words.lower() in document["output"].lower()


def test_of_several_files_the_notebook_for_this_assignment_is_graded(site):
    files = {"a.ipynb": solved("04_ward"), "b.ipynb": solved(NAME), "notes.pdf": b"%PDF"}
    assert site(files)["score"] == 20


def test_lateness_follows_the_students_own_deadline(site):
    files, at = {"a.ipynb": solved(NAME)}, "2027-02-03T12:00:00.000000-08:00"
    assert site(files, at=at)["score"] == 16
    assert site(files, at=at, own_due="2027-02-04T00:00:00.000000-08:00")["score"] == 20


def test_writing_is_left_to_a_marker_and_settings_are_honoured(tmp_path):
    settings = '[points]\nmy_merges = 10\n[gradescope]\nvisibility = "visible"'
    document = unpacked(tmp_path, "01_by_hand", settings)({"a.ipynb": solved("01_by_hand")})
    assert document["score"] == 25 == sum(row.get("max_score", 0) for row in document["tests"])
    assert {row["visibility"] for row in document["tests"]} == {"visible"}
    assert "every cluster is a single point" in visible(document)


def test_a_fault_of_ours_is_said_to_be_ours(tmp_path):
    site = unpacked(tmp_path, NAME)
    with (tmp_path / "source/private/dendrograder/grading/scoring.py").open("a") as engine:
        engine.write("\nmark = None\n")
    document = site({"a.ipynb": solved(NAME)}, status=1)
    assert document["extra_data"]["status"] == "grader_fault"
    assert "not your fault" in document["output"]


def test_marks_stand_when_the_run_is_killed_and_the_rest_say_so(tmp_path):
    site = unpacked(tmp_path, NAME)
    stop = """
import os
unstopped = mark
def mark(suite, name, *rest):
    return os.kill(os.getpid(), 15) if name == "naive_linkage" else unstopped(suite, name, *rest)
"""
    with (tmp_path / "source/private/dendrograder/grading/scoring.py").open("a") as engine:
        engine.write(stop)
    document = site({"a.ipynb": solved(NAME)}, status=-15)
    rows = {row["name"]: row["score"] for row in document["tests"] if "score" in row}
    assert rows["naive_linkage (not reached)"] == rows["pairs_compared (not reached)"] == 0
    assert document["score"] == sum(rows.values()) == 9
    assert "before it reached naive_linkage, pairs_compared" in visible(document)


def test_code_that_cannot_run_here_is_no_silent_zero(site, capfd):
    work = solved(NAME).answer("pairs_compared", "import sympy\nreturn sympy.binomial(n + 1, 3)")
    document = site({"a.ipynb": work})
    assert document["extra_data"]["status"] == "pending"
    assert "pairs_compared (to be marked by hand)" in [row["name"] for row in document["tests"]]
    assert "pairs_compared needs a library" in document["output"]
    said = capfd.readouterr().out
    assert "To be marked by hand" in said and "confined by Landlock, seccomp" in said


def test_setup_refuses_a_python_that_the_pins_do_not_fit(site, tmp_path):
    newer = "import sys; sys.version_info = (3, 14); exec(sys.argv[2])"
    (tmp_path / "python3").write_text(f'#!/bin/sh\nexec {sys.executable} -c "{newer}" "$@"\n')
    (tmp_path / "python3").chmod(0o755)
    command = [shutil.which("bash"), site.top / "source/setup.sh"]
    done = subprocess.run(command, env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert done.returncode == 1 and "needs Python 3.10 to 3.13" in done.stderr
