"""Grading in a container, with a stand-in for the engine. in_podman.py has the real thing."""

import json
import os
import signal
import sys

import pytest

from no_confinement import NO_LANDLOCK, NOT_LINUX, wait_until

pytestmark = pytest.mark.slow

# It logs each command, and runs the image's code as an ordinary process.
ENGINE = """#!{python}
import json, os, shutil, sys
from pathlib import Path
home, words = Path(__file__).parent, sys.argv[1:]
with (home / "log").open("a") as log:
    print(json.dumps(words), file=log)
if (home / f"{{words[0]}}.fails").exists():
    sys.exit("the engine's own words")
if words[0] == "image":
    sys.exit(not (home / "image").exists())
if words[0] == "build":
    shutil.copytree(words[-1], home / "image")
if words[0] == "run":
    os.environ["PYTHONPATH"] = f"{{home}}/image/public:{{home}}/image/private"
    os.environ["TMPDIR"] = str(home)
    code = "from dendrograder.commands.in_container import *; serve(Path(sys.argv[1]), None)"
    os.execv(sys.executable, [sys.executable, "-c", code, f"{{home}}/course{{os.getpid()}}"])
"""


def with_engine(lab, name="podman", fails=None):
    """The environment in which this is the only engine, or with no name, in which there is none."""
    lab.engine = lab.root / "engine"
    lab.engine.mkdir()
    if name:
        (lab.engine / name).write_text(ENGINE.format(python=sys.executable))
        (lab.engine / name).chmod(0o755)
    if fails:
        (lab.engine / f"{fails}.fails").touch()
    return {"PATH": str(lab.engine)}


def commands(lab, verb):
    log = map(json.loads, (lab.engine / "log").read_text().splitlines())
    return [words for words in log if words[0] == verb]


def test_it_gives_the_same_marks_and_builds_its_image_once(new_lab):
    lab = new_lab()
    env = with_engine(lab)
    lab.hand_in("a", "return -1")
    lab.grade("--container", env=env)
    assert "Building the image" in lab.said and lab.verdicts("a") == ["wrong", "passed", "passed"]
    assert "a Podman container" in (lab.out / "index.html").read_text()
    assert not list((lab.engine / "image").rglob("*lab.ipynb"))

    lab.hand_in("b", "return -1")
    lab.grade(env=env)
    assert lab.tests("b") == lab.tests("a") and len(commands(lab, "run")) == 1

    lab.hand_in("c", "import helpers", files={"helpers.py": ""})
    lab.grade("--container", env=env)
    assert lab.verdicts("c") == ["passed"] * 3 and len(commands(lab, "build")) == 1
    assert all("--network=none" in words for words in commands(lab, "run"))


def test_another_system_turns_to_the_engine_unasked(new_lab):
    lab = new_lab()
    lab.hand_in("a", f"open('{lab.root}/ran', 'w')")
    lab.grade(before=NOT_LINUX, env=with_engine(lab, "docker"))
    assert "Grading in Docker" in lab.said
    assert lab.verdicts("a") == ["error", "passed", "passed"]


@pytest.mark.parametrize(
    ("engine", "fails", "words"),
    [
        (None, None, "sudo apt install podman"),
        ("docker", "ps", "does not answer: the engine's own words\nStart it"),
        ("docker", "build", "could not build"),
        ("docker", "run", "container stopped. the engine's own words"),
    ],
)
def test_with_no_working_engine_nothing_runs_and_the_cause_is_named(new_lab, engine, fails, words):
    lab = new_lab()
    lab.hand_in("a", f"open('{lab.root}/ran', 'w')")
    lab.grade(before=NO_LANDLOCK, env=with_engine(lab, engine, fails), status=2)
    assert words in lab.said and "Traceback" not in lab.said
    assert not (lab.root / "ran").exists() and not (lab.out / "grades.csv").exists()


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_ends_its_container(new_lab, how):
    lab = new_lab(seconds=600)
    lab.hand_in("a", "open('running', 'w'); time.sleep(999)")
    grader = lab.start("--container", env=with_engine(lab))
    lab.release()
    wait_until(lambda: any(lab.engine.glob("dendrograder-*/*/*/running")))
    os.killpg(grader.pid, how)
    assert grader.wait(60) == (130 if how == signal.SIGINT else -how)
    wait_until(lambda: not any(lab.engine.glob("dendrograder-*")))
