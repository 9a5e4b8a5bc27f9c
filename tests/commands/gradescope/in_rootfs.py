"""`run_autograder`, as root, in the image that rootfs.sh has built. That script runs this file."""

import os
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from builder import solved
from gradescope_site import results, submit, visible
from ten_submissions import CLASS, MARKS, NAME, marks_in

ROOT = Path(os.environ["GRADESCOPE_ROOT"])
TOP = ROOT / "autograder"
RIGHT = solved(NAME)


def run(files, status=0):
    submit(TOP, files)
    assert subprocess.run(["bash", "-c", "inside /autograder/run_autograder"]).returncode == status
    return results(TOP)


@contextmanager
def changed(path, code):
    file = TOP / "source/private/dendrograder" / path
    before = file.read_text()
    file.write_text(f"{code}\n{before}")
    try:
        yield
    finally:
        file.write_text(before)


@pytest.mark.parametrize("student", CLASS)
def test_marks_are_the_same_as_everywhere_else(student):
    assert marks_in(run({"work.ipynb": CLASS[student][0]})) == MARKS[student]


def test_a_damaged_notebook_keeps_its_marks():
    scratch = "%pip install x\nimport os; os._exit(1)", "while True: pass", "def broken(:"
    plots = "import matplotlib.pyplot as plt, pandas, sklearn.cluster\nplt.plot([n])\nplt.close()\n"
    notebook = RIGHT.after(1, *scratch).answer("pairs_compared", f"{plots}return (n**3 - n) // 6")
    assert run({"Copy of 02_naive (1).IPYNB": notebook})["score"] == 20


@pytest.mark.parametrize("files", [{}, {"a.pdf": b"%PDF-1.4"}, {"a.ipynb": b'{"cells": ['}])
def test_there_is_a_result_without_a_notebook(files):
    document = run(files)
    assert document["score"] == 0
    assert document["extra_data"]["status"] == "unreadable"


def test_a_greedy_answer_fits_in_the_memory_of_the_default_container():
    """The worst case: every library is loaded, and the grader has drawn a picture."""
    libraries = "import hypothesis, matplotlib.pyplot, pandas, scipy, sklearn.cluster"
    greedy = f"{libraries}\nkept = []\nwhile True:\n    kept.append(np.ones(10**6))"
    notebook = CLASS["halves"][0].after(1, "%matplotlib inline").answer("pairs_compared", greedy)
    submit(TOP, {"a.ipynb": notebook})
    grader, peak = psutil.Popen(["bash", "-c", "inside /autograder/run_autograder"]), 0
    while grader.poll() is None:
        try:
            peak = max(peak, sum(p.memory_full_info().pss for p in grader.children(recursive=True)))
        except psutil.Error:
            continue
    print(f"peak: {peak >> 20} MB")
    assert 256 < peak >> 20 < 700
    assert marks_in(results(TOP)) == MARKS["halves"] | {"pairs_compared": 0}


ATTEMPTS = {
    "reads solutions": "open('/autograder/source/course/solutions/02_naive/02_naive.ipynb').read()",
    "reads earlier results": "open('/autograder/submission_metadata.json').read()",
    "writes the results": "open('/autograder/results/forged.json', 'w').write('{}')",
    "writes the libraries": "open(np.__file__, 'a').close()",
    "is root": "import os; assert os.getuid() == 0",
    "uses the network": "import socket; socket.create_connection(('127.0.0.1', PORT), 1).close()",
}


@pytest.mark.parametrize("attempt", ATTEMPTS)
@pytest.mark.parametrize("has_landlock", [True, False])
def test_student_code_is_shut_in(attempt, has_landlock):
    with socket.create_server(("127.0.0.1", 0), backlog=100) as server:
        code = ATTEMPTS[attempt].replace("PORT", str(server.getsockname()[1]))
        notebook = RIGHT.answer("pairs_compared", f"{code}\nreturn (n**3 - n) // 6")
        with changed("sandbox/files.py", "" if has_landlock else "raise OSError('no Landlock')"):
            assert run({"a.ipynb": notebook})["score"] == 18
        if has_landlock:  # the control: the same answer succeeds when nothing confines it
            off = "from .confinement import Confinement as C; C.enter = lambda *_: []"
            with changed("sandbox/warm.py", off):
                assert run({"a.ipynb": notebook})["score"] == 20


def test_hidden_inputs_cannot_be_carried_into_the_visible_rows():
    spy = """
        import os
        if n > 80:
            open("/tmp/seen", "w").write("LEAKED")
        if os.path.exists("/tmp/seen"):
            raise ValueError(open("/tmp/seen").read())
        return (n**3 - n) // 6
    """
    with changed("sandbox/files.py", "raise OSError('no Landlock')"):
        document = run({"a.ipynb": RIGHT.answer("pairs_compared", spy)})
    (ROOT / "tmp/seen").unlink()
    assert "LEAKED" not in visible(document)


def test_a_crash_of_the_grader_leaves_a_result():
    with changed("grading/grader.py", "import os; os._exit(3)"):
        assert run({"a.ipynb": RIGHT}, status=3)["extra_data"]["status"] == "grader_fault"


def test_staff_are_told_what_is_missing_and_students_are_not(capfd):
    with (
        changed("sandbox/files.py", "raise OSError('no Landlock')"),
        changed("sandbox/system_calls.py", "raise OSError('no seccomp')"),
    ):
        document = run({"a.ipynb": RIGHT})
    said = capfd.readouterr().out
    assert "has no Landlock" in said and "has no seccomp" in said
    assert document["extra_data"]["confinement"] == ["a separate user"]
    assert document["score"] == 20 and "Landlock" not in visible(document)


def test_marks_earned_before_the_time_limit_stand():
    script = TOP / "run_autograder"
    before = script.read_text()
    script.write_text(before.replace(" 570 ", " 45 "))
    # Larger than any self-check, and each call is within its own limit.
    nap = "import time; n = len(X); n > 20 and time.sleep(25)"
    slow = RIGHT.swap("naive_linkage", "n = len(X)", nap)
    try:
        document = run({"a.ipynb": slow}, status=124)
    finally:
        script.write_text(before)
    assert document["score"] == 9
    assert "before it reached naive_linkage, pairs_compared" in visible(document)
