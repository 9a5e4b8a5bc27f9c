"""A course of three tiny exercises, graded by the real command in a process of its own."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from textwrap import dedent, indent

import psutil
import pytest

HIDDEN_TESTS = """
import os, signal
import psutil
from dendrograder.exercises import Exercise

first = Exercise("first", lambda n: n)
second = Exercise("second", lambda n: n)
third = Exercise("third", lambda f, n: f(n), size=lambda f, n: 1)

@first.test("echo", list(range(CALLS)))
def test_first(call, n):
    result = call("first", n)
    if result == "break the test":
        raise KeyError("a slip in the hidden test")
    if result == "end the warm parent":
        (parent,) = psutil.Process().children()
        parent.kill()
    assert str(result).strip() == str(n)

@second.test("echo", [1, 2])
def test_second(call, n):
    second.verify(call, n)

def repeat(thing, times=1):
    return sum(k for k in range(times)) if thing == "sum" else thing * times

@third.test("callback", [1])
def test_third(call, n):
    assert call("third", repeat, n) == n
"""
RIGHT = {"first": "return n", "second": "return n", "third": "return f(n)"}
IMPORTS = "import os, sys, time, threading, socket, signal\nimport numpy as np"


def notebook(*sources, metadata=None):
    cells = [{"cell_type": "code", "source": dedent(s), "metadata": {}} for s in sources]
    for cell, nbgrader in zip(cells, metadata or (), strict=False):
        cell["metadata"]["nbgrader"] = nbgrader
    return json.dumps({"cells": cells, "nbformat": 4, "nbformat_minor": 4, "metadata": {}})


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


class Lab(ExitStack):
    """Everything lies under `root`, the grader's temporary folder included."""

    def __init__(self, root, seconds=2, memory_mb=1024, calls=1):
        super().__init__()
        self.root, self.out, self.temp = root, root / "out", root / "temp"
        self.temp.mkdir()
        self.course = course = root / "course"
        write(course / "course.toml", f"[limits]\nseconds = {seconds}\nmemory_mb = {memory_mb}\n")
        write(course / "hidden_tests/test_lab.py", HIDDEN_TESTS.replace("CALLS", str(calls)))
        checks = [{"grade": True, "grade_id": f"check_{name}", "points": 1} for name in RIGHT]
        write(course / "solutions/lab/lab.ipynb", notebook("", "", "", metadata=checks))
        write(course / "assignments/lab/lab.ipynb", notebook(IMPORTS))

    def hand_in(self, student, body="pass", *cells, files=None, **bodies):
        """`first` runs `body`, and is right if that neither raises nor returns."""
        bodies = RIGHT | {"first": f"{dedent(body)}\nreturn n"} | bodies
        answers = [
            f"def {name}({'f, ' * (name == 'third')}n):\n{indent(dedent(text), '    ')}"
            for name, text in bodies.items()
        ]
        for name, text in (files or {}).items():
            write(self.root / "class" / student / name, text)
        return write(
            self.root / "class" / student / "lab.ipynb", notebook(IMPORTS, *cells, *answers)
        )

    def start(self, *options, before="", python=sys.executable, paths=None, env=None):
        """The grader waits for `finish` or `release`. `before` is code to run in it first."""
        code = f"import os, sys; input()\n{before}\nfrom dendrograder.commands.cli import main\n"
        # A test run that was started in the background would pass on an ignored Ctrl-C.
        code += "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        paths = paths or [self.root / "class", "--course", self.course]
        command = [python, "-c", code + "sys.exit(main())", "grade", *paths, "--out", self.out]
        self.grader = subprocess.Popen(
            [*command, "--jobs", "1", *options],
            cwd=self.root,
            env=os.environ | {"TMPDIR": str(self.temp), "INSTRUCTOR_TOKEN": "s3cret"} | (env or {}),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )
        self.enter_context(self.grader)
        self.callback(self.grader.kill)
        return self.grader

    def release(self):
        self.grader.stdin.write("\n")
        self.grader.stdin.flush()

    def finish(self):
        self.said = self.grader.communicate("\n", timeout=300)[0]
        return self.grader.returncode

    def grade(self, *options, status=0, **how):
        self.start(*options, **how)
        assert self.finish() == status, self.said
        return self

    def tests(self, student):
        return json.loads((self.out / student / "lab.json").read_text())["tests"]

    def verdicts(self, student):
        return [test["extra_data"]["verdict"] for test in self.tests(student)]

    def words(self, student):
        return "\n".join(test["output"] for test in self.tests(student))

    def strays(self):
        """Living processes that stand in this grader's temporary folder."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if Path(process.cwd()).is_relative_to(self.temp):
                    found.append(process)
        return found


@pytest.fixture(scope="module")
def new_lab(tmp_path_factory):
    if sys.platform != "linux":
        pytest.skip("confinement needs Linux")
    with ExitStack() as stack:
        yield lambda **limits: stack.enter_context(Lab(tmp_path_factory.mktemp("lab"), **limits))
