"""How often the search points at the faulty line, and what it costs.

Usage: python benchmarks/pointers.py [--show] FILE.toml ...

A file holds `[[answers]]`, each with its `notebook`, `exercise`, `about`, `code`, and the `lines`
at which a pointer would be right. See examples/slips/.
"""

import argparse
import os
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import median
from typing import Any

import psutil
import tomli

sys.path.insert(0, str(Path(__file__).parents[1] / "examples"))

from builder import solved
from dendrograder.authoring.catalog import open_course
from dendrograder.grading.grader import Grader
from dendrograder.intake.submissions import Work
from dendrolab.checking.diagnosis import diagnose
from dendrolab.checking.line_search.pointing import with_faulty_line
from dendrolab.notebook.cells import read_cells


def cpu_seconds() -> float:
    """Of this process and all that it has started, whether they have ended or not."""
    processes = [psutil.Process(), *psutil.Process().children()]
    return sum(sum(process.cpu_times()[:4]) for process in processes)


def try_slip(grader: Grader, slip: dict[str, Any]) -> tuple[str, str, float, float]:
    """The outcome, what was pointed at, and the search's CPU and wall-clock seconds."""
    assignment = grader.course.assignment(slip["notebook"])
    notebook = solved(slip["notebook"]).write(slip["exercise"], slip["code"])
    check = assignment.self_check(slip["exercise"])
    with grader.answers(assignment, Work(read_cells(notebook.text().encode(), "a"))) as answers:
        finding = diagnose(check, answers)
        if finding is None:
            return "silent", "the self-check passes it", 0, 0
        answers.close()
        cpu, wall = cpu_seconds(), time.perf_counter()
        finding = with_faulty_line(finding, check, answers)
        cpu, wall = cpu_seconds() - cpu, time.perf_counter() - wall
    if finding.line is None:
        return "silent", "", cpu, wall
    outcome = "right" if finding.line_number in slip["lines"] else "wrong"
    return outcome, f"line {finding.line_number}: {finding.line}", cpu, wall


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--show", action="store_true", help="list the right pointers too")
    options = parser.parse_args()
    slips = [s for file in options.files for s in tomli.loads(file.read_text("utf-8"))["answers"]]
    os.environ.setdefault("DENDROGRADER_SEED", "1")
    outcomes: Counter[str] = Counter()
    times = []
    with Grader(open_course(Path(__file__).parents[1]), confined=True) as grader:
        for slip in slips:
            outcome, pointer, cpu, wall = try_slip(grader, slip)
            outcomes[outcome] += 1
            times.append((cpu, wall))
            if options.show or outcome != "right":
                about = f"{slip['exercise']}, {slip['about']}"
                print(f"{outcome:6} {cpu:4.2f} s  {about}. {pointer}", flush=True)
    counts = ", ".join(f"{outcomes[each]} {each}" for each in ("right", "wrong", "silent"))
    print(f"{len(slips)} slips: {counts}")
    for clock, seconds in zip(("CPU", "Wall-clock"), zip(*times, strict=True), strict=True):
        mean = sum(seconds) / len(seconds)
        print(
            f"{clock}: median {median(seconds):.2f} s, mean {mean:.2f} s, most {max(seconds):.2f} s"
        )


if __name__ == "__main__":
    main()
