"""`dendrograder audit`."""

from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table

from dendrograder.authoring.catalog import Course, open_course
from dendrograder.grading.audit import AuditResult, audit_exercise, audit_notebooks
from dendrograder.machine import cores

_HEADINGS = (
    "right\npassed",
    "blank\nis 0",
    "wrong\ncaught",
    "named",
    "small\ncall",
    "self-\ncheck",
)


def audit(course: Course, names: Sequence[str], jobs: int | None) -> int:
    assignments = course.chosen(names)
    tasks = [(course.root, a.name, i.id) for a in assignments for i in a.items if not i.written]
    for assignment in assignments:
        assignment.suite.drawn  # noqa: B018  (drawn once here, not in each worker)
    table = Table(
        "exercise", *_HEADINGS, box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True
    )
    for column in table.columns:
        column.no_wrap = True
    rows: list[AuditResult] = []
    console = Console(highlight=False, markup=False)
    with ProcessPoolExecutor(jobs or cores()) as pool:
        results = pool.map(_audit, tasks)
        with Console(stderr=True).status(f"Auditing {len(tasks)} exercises"):
            problems = audit_notebooks(assignments)
            for number, row in enumerate(results):
                if not number or tasks[number - 1][1] != tasks[number][1]:
                    table.add_row(tasks[number][1], style="bold")
                table.add_row(f"  {row.exercise}", *_cells([row]), style="red" * bool(row.problems))
                rows.append(row)
    table.add_row("all", *_cells(rows), style="bold")
    console.print(table)
    problems += [f"{row.exercise}: {problem}" for row in rows for problem in row.problems]
    for problem in problems:
        console.print(f"✗ {problem}", soft_wrap=True)
    if not problems:
        console.print("✓ Each solution notebook gets full marks, and each released one gets 0.")
        console.print("✓ The audit is clean.")
    return int(bool(problems))


_course = cache(open_course)


def _audit(task: tuple[Path | None, str, str]) -> AuditResult:
    root, name, exercise = task
    assignment = _course(root).assignment(name)
    suite = assignment.suite
    return audit_exercise(suite, suite.exercises[exercise], assignment.self_check(exercise))


def _cells(rows: Sequence[AuditResult]) -> list[str]:
    def share(part: str, whole: str) -> str:
        some, every = (sum(getattr(row, name) for row in rows) for name in (part, whole))
        return f"{some}/{every}" if len(rows) == 1 else f"{some}\n/{every}"

    return [
        share("passed", "variants"),
        "yes" if all(row.blank_is_zero for row in rows) else "NO",
        share("caught", "mistakes"),
        *(share(part, "caught") for part in ("named", "small", "self_caught")),
    ]
