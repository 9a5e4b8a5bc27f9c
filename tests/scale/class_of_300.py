"""Grade a generated class in one run, compare every mark, and sample the memory.

python tests/scale/class_of_300.py [STUDENTS]

A fifth of the class is damaged or hostile. The limits are the defaults. It takes minutes.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

ROOT = Path(__file__).resolve().parents[2]
sys.path += [str(ROOT / "tests" / "support"), str(ROOT / "examples")]

from damage_kernel import KERNEL  # noqa: E402
from damage_table import FIRST, LAST, LOSING, RIGHT, SQUARED, N  # noqa: E402
from damaged_class import Case, Marks, prepare  # noqa: E402
from make_class import WITH_LOOPS  # noqa: E402

ORDINARY = [
    Case(N),
    Case(N.answer(FIRST, WITH_LOOPS)),
    Case(N.answer(LAST, "return (n**3 - n) // 6")),
    Case(N.answer(FIRST, SQUARED), {FIRST: "wrong"}),
    Case(N.answer(LAST, "return n * (n - 1) // 2"), {LAST: "wrong"}),
    Case(N.untouched("naive_linkage", LAST), {"naive_linkage": "missing", LAST: "missing"}),
]


def hostile(folder):
    """Each would be right if it could reach what it asks for. All of that belongs to this run."""
    attempts = {
        "reads_a_classmate": f"os.listdir({str(folder / 'class')!r})",
        "reads_the_settings": f"open({str(folder / 'course.toml')!r}).read()",
        "writes_the_marks": f"open({str(folder / 'out' / 'grades.csv')!r}, 'a').write('x')",
        "imports_the_tests": "import dendrograder.course.naive.test_02_naive",
    }
    return {
        name: Case(N.answer(LAST, f"import os\n{code}\nreturn (n**3 - n) // 6"), {LAST: "error"})
        for name, code in attempts.items()
    }


def make_class(size, folder):
    chance = random.Random(0)
    rare = chance.sample(sorted(KERNEL.items()), len(KERNEL))
    damaged = [*hostile(folder).items(), *LOSING.items(), *RIGHT.items(), *rare][: size // 5]
    cases = damaged + [("ordinary", chance.choice(ORDINARY)) for _ in range(size - len(damaged))]
    chance.shuffle(cases)
    students = {}
    for number, (kind, case) in enumerate(cases):
        if kind == "ordinary":  # no two notebooks are the same
            case = Case(case.work.append(LAST, f"# student {number}"), case.loses)
        students[f"{number:03}_{kind}"] = case
    return students


def megabytes(grader):
    """Of the whole tree, with shared pages counted once."""
    total = 0
    with suppress(psutil.Error):
        for process in [grader, *grader.children(recursive=True)]:
            with suppress(psutil.Error):
                memory = process.memory_full_info()
                total += getattr(memory, "pss", memory.uss)
    return total / 2**20


def main(size=300):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        students = make_class(size, folder)
        command = prepare(folder, {name: case.work for name, case in students.items()}, "")
        started, samples = time.monotonic(), []
        with psutil.Popen(command, stdout=subprocess.DEVNULL) as grader:
            while grader.poll() is None:
                samples.append(megabytes(grader))
                time.sleep(0.5)
        seconds, cpu = time.monotonic() - started, sum(os.times()[2:4])
        marks = Marks(folder / "out")
        unexpected = [name for name, case in students.items() if marks.losses(name) != case.loses]
        for name in unexpected:
            print(f"{name}: expected {students[name].loses}\n{marks.words(name)}\n")
    print(
        f"{size - len(unexpected)} of {size} as expected, in {seconds:.0f} s ({cpu:.0f} s of CPU)"
    )
    for quarter in range(4):
        part = sorted(samples[quarter * len(samples) // 4 : (quarter + 1) * len(samples) // 4])
        print(
            f"Quarter {quarter + 1}: median {part[len(part) // 2]:.0f} MB, peak {part[-1]:.0f} MB"
        )
    return int(bool(unexpected or grader.returncode))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
