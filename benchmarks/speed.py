"""Dendrograder against stock nbgrader and Otter, on the same notebooks and hidden tests.

Usage: python benchmarks/speed.py [--seed N] [PART ...]
With no PART it runs them all, which takes about an hour. Otter's part needs otter-grader.
"""

import argparse
import csv
import os
import shutil
import statistics
import tempfile
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

import nbformat
from dateutil.parser import isoparse
from nbclient import NotebookClient

from classes import Run, hand_in, notebooks, solved, timed
from dendrograder.authoring.catalog import open_course
from dendrograder.machine import cores

NAME = "02_naive"
EXAMPLE_CLASS = Path(__file__).resolve().parents[1] / "examples" / "class"


def ours(course: Path, jobs: int, *, memory: bool = False) -> Run:
    shutil.rmtree(course / "marks", ignore_errors=True)
    command = "dendrograder", "grade", "submitted", "--out", "marks", "--jobs", jobs
    return timed(*command, cwd=course, memory=memory)


def nbgrader(course: Path, *steps: str) -> float:
    """All assignments in one command, so that it starts only once. Releasing is not timed."""
    timed("nbgrader", "generate_assignment", "*", "--force", cwd=course)
    return sum(timed("nbgrader", step, "*", "--force", cwd=course).seconds for step in steps)


def compare(course: Path, theirs: float, rival: str) -> None:
    print(f"  {rival}: {theirs:.1f} s")
    for jobs in dict.fromkeys([1, cores()]):
        run = ours(course, jobs)
        print(
            f"  dendrograder --jobs {jobs}: {run.seconds:.2f} s ({run.cpu_seconds:.0f} CPU s), "
            f"{theirs / run.seconds:.1f} times faster"
        )


def same_marks(course: Path) -> None:
    timed("nbgrader", "export", "--to", "theirs.csv", cwd=course)
    theirs, mine = (
        list(csv.DictReader((course / name).read_text(encoding="utf-8-sig").splitlines()))
        for name in ("theirs.csv", "marks/grades.csv")
    )
    scores = {(row["student_id"], row["assignment"]): float(row["score"]) for row in theirs}
    pairs = {r["student"]: (scores[r["student"], r["assignment"]], float(r["total"])) for r in mine}
    differing = {who: pair for who, pair in pairs.items() if abs(pair[0] - pair[1]) > 0.005}
    print(f"  the same total for {len(mine) - len(differing)} of {len(mine)}", differing or "")


def twelve(course: Path, seed: int) -> None:
    """A class of 12, start-up included"""
    hand_in(course / "submitted", notebooks(12, seed))
    compare(course, nbgrader(course, "autograde"), "nbgrader autograde")
    same_marks(course)


def hundred(course: Path, seed: int) -> None:
    """A class of 100, with feedback"""
    hand_in(course / "submitted", notebooks(100, seed))
    theirs = nbgrader(course, "autograde", "generate_feedback")
    compare(course, theirs, "nbgrader autograde and generate_feedback")
    same_marks(course)


def cold(course: Path, seed: int) -> None:
    """One submission from cold, with the code in the Gradescope zip"""
    run = (
        "import sys, pathlib; sys.path[:0] = 'source/public', 'source/private'; "
        "from dendrograder.commands.on_gradescope import run; "
        "sys.exit(run(pathlib.Path.cwd(), sys.argv[1], user=None))"
    )
    made = notebooks(len(open_course(course).exercise_ids), seed)  # one of each
    hand_in(course / "submitted", made)
    timed("nbgrader", "generate_assignment", "*", "--force", cwd=course)
    for notebook in made:
        name, top = notebook.name, course / "gradescope" / notebook.name
        timed("dendrograder", "gradescope", name, "--out", top / "a.zip", cwd=course)
        ZipFile(top / "a.zip").extractall(top / "source")
        timed("python", "-m", "compileall", "-q", "source", cwd=top)  # as setup.sh does
        notebook.save(top / "submission")
        (top / "results").mkdir()
        mine = timed("python", "-c", run, name, cwd=top).seconds
        theirs = timed("nbgrader", "autograde", name, cwd=course).seconds
        print(f"  {name}: {theirs:.1f} s against {mine:.2f} s, {theirs / mine:.1f} times faster")


def checks(course: Path, seed: int) -> None:
    """`check` in a running notebook, right or wrong"""
    seconds = []
    for notebook in notebooks(24, seed):
        cells = [
            nbformat.v4.new_code_cell(notebook.source(at))
            for at, cell in enumerate(notebook.cells)
            if cell["cell_type"] == "code"
        ]
        folder = {"metadata": {"path": course / "assignments" / notebook.name}}
        done = NotebookClient(nbformat.v4.new_notebook(cells=cells), resources=folder).execute()
        for cell in done.cells:
            if cell.source.startswith("check("):
                stamps = cell.metadata.execution
                began, ended = (stamps[key] for key in ("iopub.execute_input", "iopub.status.idle"))
                seconds.append(((isoparse(ended) - isoparse(began)).total_seconds(), cell.source))
    times = [each for each, _ in seconds]
    quick = sum(each < 0.2 for each in times)
    print(f"  {len(times)} checks: median {statistics.median(times):.3f} s, {quick} under 0.2 s")
    print("  slowest:", ", ".join(f"{call} {each:.2f} s" for each, call in sorted(seconds)[:-4:-1]))


def rerun(course: Path, seed: int) -> None:
    """A rerun of 100 with one change"""
    hand_in(course / "submitted", notebooks(100, seed))
    ours(course, cores())
    changed = solved(NAME).save(course / "submitted" / "s0001" / NAME)
    again = timed("dendrograder", "grade", "submitted", "--out", "marks", cwd=course).seconds
    one = timed("dendrograder", "grade", changed, "--out", "one", cwd=course).seconds
    print(f"  {again:.2f} s, {again / one:.1f} times the {one:.2f} s of grading that one alone")


def thousand(course: Path, seed: int) -> None:
    """A class of 1,000 against one of 100"""
    runs = []
    for size in (100, 1000):
        hand_in(course / "submitted", notebooks(size, seed))
        runs.append(ours(course, cores(), memory=True))
        print(f"  {size}: {runs[-1].seconds:.1f} s, {runs[-1].peak_mb} MB")
    small, large = runs
    time, memory = large.seconds / small.seconds, large.peak_mb / small.peak_mb
    print(f"  {time:.1f} times the time, {memory:.2f} times the memory")


def otter(course: Path, seed: int) -> None:
    """4 of 02_naive under `otter run`, with the same hidden tests"""
    folder = course / "otter"
    (folder / "tests").mkdir(parents=True)
    for item in open_course(course).assignment(NAME).items:
        (folder / "tests" / f"{item.id}.py").write_text(
            f"from otter.test_files import test_case\nOK_FORMAT = False\nname = {item.id!r}\n"
            f"@test_case(points={item.points})\ndef test():\n"
            "    from dendrograder.kernel import check\n"
            f"    assert check({item.id!r}) == {item.points}\n"
        )
    timed("otter", "generate", cwd=folder)
    made, theirs = notebooks(4, seed, only=NAME), 0.0
    hand_in(course / "submitted", made)
    for notebook in made:
        for exercise in open_course(course).exercise_ids[NAME]:  # Otter's tests take their place
            notebook = notebook.without(f"check_{exercise}")
        # Otter has no time limit, and on a slow answer the lesson's timing plot takes minutes.
        cells = tuple(c for c in notebook.cells if "perf_counter" not in "".join(c["source"]))
        notebook = replace(notebook, cells=cells)
        theirs += timed("otter", "run", notebook.save(folder), cwd=folder).seconds
    compare(course, theirs, "otter run")


def commands(course: Path, seed: int) -> None:
    """The other commands"""
    hanging = solved(NAME).answer("naive_linkage", "while True:\n    pass").after(1, "while 1: 0")
    hand_in(course / "endless", [hanging] * 12)
    play = "import numpy, dendrolab.player as p; p.save('p.html', numpy.random.rand(200, 2))"
    for command in [
        ("python", "-c", "import dendrolab"),
        ("dendrograder", "--help"),
        ("dendrolab", "check", solved(NAME).save(course / "mine")),
        ("dendrograder", "release"),
        ("dendrograder", "handout", NAME, "--out", "handout.zip"),
        ("dendrograder", "gradescope", NAME, "--out", "autograder.zip"),
        ("dendrograder", "handout", NAME, "--out", "handout.ipynb"),
        ("dendrograder", "quiz", "--versions", 200, "--out", "quiz"),
        ("dendrolab", "practice", "--out", "practice.html"),
        ("dendrograder", "upgrade", "--check"),
        ("dendrograder", "grade", EXAMPLE_CLASS, "--out", "example"),
        ("dendrograder", "grade", "endless", "--out", "marks"),
        ("python", "-c", play),
    ]:
        words = " ".join(map(str, command)).replace(f"{course}/", "")
        print(f"  {timed(*command, cwd=course).seconds:6.2f} s  {words}", flush=True)


def release(course: Path, seed: int) -> None:
    """`release` of three notebooks with a new seed"""
    chosen = ["01_by_hand", "02_naive", "05_mst"]
    (course / "course.toml").write_text(f"seed = {2**31 + seed}\nnotebooks = {chosen}\n")
    run = timed("dendrograder", "release", cwd=course)
    print(f"  {run.seconds:.1f} s, {run.cpu_seconds:.1f} CPU s")


def main() -> None:
    every = (twelve, hundred, cold, checks, rerun, thousand, otter, commands, release)
    parts = {part.__name__: part for part in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--seed", type=int, default=0, help="chooses the class")
    options = parser.parse_args()
    os.environ.setdefault("DENDROGRADER_SEED", "1")
    for name in options.parts or parts:
        with tempfile.TemporaryDirectory() as scratch:
            course = Path(scratch)
            timed("dendrograder", "init", ".", cwd=course)
            print(parts[name].__doc__, flush=True)
            parts[name](course, options.seed)


if __name__ == "__main__":
    main()
