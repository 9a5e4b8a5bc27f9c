"""How quickly the marking app opens, and shows the next answer, in Chromium.

Usage: python benchmarks/marking_app.py [STUDENTS]
The class is made up, and so are its automatic marks. Half of it is marked before the timing.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from dendrograder.classroom.journal import Journal, JournalEdit, Score

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
from fake_course import Instructor, work

ESSAY = r"Each cluster is **one point**, so $\min_{a,b} \|a-b\| = \max_{a,b} \|a-b\|$. " * 5
NEXT_ANSWER = """async () => {
  const press = (key) =>
    document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
  press("a");
  const start = performance.now();
  press("Enter");
  do await new Promise(requestAnimationFrame); while (document.body.hasAttribute("aria-busy"));
  return performance.now() - start;
}"""


def make_class(root: Path, students: int) -> Path:
    instructor = Instructor(root)
    instructor.grade(*(work(f"s{n}", essay=f"{ESSAY}{n}") for n in range(students)))
    journal = Journal(instructor.out, "bo")
    for n in range(students // 2):
        key = f"s{n}", "one", "essay"
        mark, comment = ("mark", *key), ("comment", *key)
        journal.save([JournalEdit(mark, Score(1.0)), JournalEdit(comment, f"Remark {n % 30}")])
    return instructor.out


def main(students: int) -> None:
    with tempfile.TemporaryDirectory() as root, sync_playwright() as playwright:
        out = make_class(Path(root), students)
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        command = ["dendrograder", "mark", out, "--no-browser", "--no-reports"]
        start = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                server.stdout.readline()
                address = server.stdout.readline().strip()
                page.goto(address)
                opened, opening = time.perf_counter() - start, cpu_seconds(server.pid)
                page.goto(f"{address}question/one/essay/next")
                before, count = cpu_seconds(server.pid), min(40, students // 2 - 1)
                waits = [page.evaluate(NEXT_ANSWER) for _ in range(count)]
                each = (cpu_seconds(server.pid) - before) / count
            finally:
                server.terminate()
    print(f"{students} students: open in {opened:.2f} s ({opening:.2f} s of the server's CPU)")
    print(f"Next answer: median {statistics.median(waits):.0f} ms ({1000 * each:.0f} ms of CPU)")


def cpu_seconds(pid: int) -> float:
    return sum(psutil.Process(pid).cpu_times()[:2])


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
