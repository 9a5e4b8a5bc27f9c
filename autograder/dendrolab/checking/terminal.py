"""`dendrolab check`: the visible checks on a saved notebook, which runs as the grader runs it."""

import re
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from dendrolab.checking import selfchecks
from dendrolab.checking.answers import Answers
from dendrolab.checking.diagnosis import passed, self_check, try_examples
from dendrolab.checking.findings import Finding, Verdict
from dendrolab.checking.line_search.pointing import with_faulty_line
from dendrolab.checking.remote_answers import Notebook, RemoteAnswers
from dendrolab.checking.retries import best_run
from dendrolab.checking.selfchecks import CheckFile
from dendrolab.checking.show import as_text
from dendrolab.errors import UserError
from dendrolab.execution import MEMORY_MB
from dendrolab.execution.processes import spawn
from dendrolab.execution.watchdog import Watchdog
from dendrolab.notebook.cells import Cell, read_cells
from dendrolab.notebook.libraries import unpermitted
from dendrolab.paths import shipped


def check_notebook(notebook: Path) -> int:
    if not notebook.is_file():
        raise UserError(f"{notebook} is not a file. Give the path of a saved notebook.")
    cells = read_cells(notebook.read_bytes(), notebook.name)
    folder = notebook.resolve().parent
    checks = _checks_of(cells, notebook)
    verdicts: list[Verdict] = []
    with closing(Watchdog(MEMORY_MB, folder=None)) as watchdog:
        # A lesson's own cells are never needed. Without a copy to compare, they count as scratch.
        released = shipped("assignments") / checks.assignment / f"{checks.assignment}.ipynb"
        given = read_cells(released.read_bytes(), released.name) if released.is_file() else ()
        work = Notebook(cells, given, lambda: spawn(folder, Path.home()), watchdog)
        with RemoteAnswers(work, checks.contracts) as answers:
            for exercise in checks.lines:
                finding = checked(checks, exercise, answers)
                verdicts.append(finding.verdict)
                text = as_text(finding)
                print(text + "\n" * ("\n" in text), flush=True)
    sources = (cell.source for cell in cells if cell.kind == "code")
    if warning := unpermitted(sources, [path.stem for path in folder.iterdir()]):
        print(warning)
    print(tally(verdicts))
    return int(not {"passed", "unjudged"}.issuperset(verdicts))


def tally(verdicts: Sequence[Verdict]) -> str:
    unjudged = verdicts.count("unjudged")
    rest = f" {unjudged} more cannot be checked before you hand in." if unjudged else ""
    return f"{verdicts.count('passed')} of {len(verdicts) - unjudged} checks pass.{rest}"


@dataclass(frozen=True)
class _CheckRun:
    verdicts: set[Verdict]

    @property
    def share(self) -> float:
        return float(not self.verdicts)

    def recurs(self, answers: Answers) -> bool:
        return False  # a check stops at its first failure, so running all of it costs no more


def checked(checks: CheckFile, exercise: str, answers: Answers) -> Finding:
    """The self-check, with the retries that the grader would give."""

    def run(answers: Answers) -> _CheckRun:
        check = checks[exercise]
        failures = (trial.failure for trial in try_examples(check, answers))
        failure = next(filter(None, failures), None) or check.failed_test(answers)
        return _CheckRun({failure.verdict} if failure else set())

    with best_run(answers, exercise, run) as (best, result):
        if not result.verdicts:
            return passed(checks[exercise])
        if result.verdicts != {"missing"}:
            best.close()  # so that the calls that follow are its first
        return with_faulty_line(self_check(checks, exercise, best), checks[exercise], best)


def _checks_of(cells: Sequence[Cell], notebook: Path) -> CheckFile:
    """The assignment whose exercises the notebook names most fully, whatever the file is called."""
    words = set(re.findall(r"\w+", "\n".join(cell.source for cell in cells)))

    def share(checks: CheckFile) -> tuple[float, bool]:
        named = len(words.intersection(checks.lines)) / len(checks.lines)
        return named, checks.assignment in notebook.name

    found = [selfchecks.read(path) for path in selfchecks.available(notebook.resolve().parent)]
    best = max((checks for checks in found if checks.lines), key=share, default=None)
    if best is None or not any(share(best)):
        raise UserError(
            f"{notebook.name} names no exercise that has a check. Keep the .checks file from "
            "the handout beside the notebook."
        )
    return best
