"""pytest on a hidden test file, and the command line's small commands."""

from importlib.metadata import version
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[2]


def test_pytest_runs_a_test_file_on_the_solution(tmp_path, add_words, run):
    add_words(tmp_path)
    file = "hidden_tests/test_09_words.py"
    assert "1 passed" in run("pytest", f"{file}::test_any_word", cwd=tmp_path)
    solution = tmp_path / "solutions/09_words/09_words.ipynb"
    solution.write_text(solution.read_text().replace("return best", "return best + 1"))
    said = run("dendrograder", "pytest", tmp_path / file, cwd=tmp_path.parent, status=1)
    assert "longest_run(" in said
    assert "passed" not in said


def test_pytest_runs_the_kits_own_test_file(run):
    file = ROOT / "autograder/dendrograder/course/by_hand/test_01_by_hand.py"
    assert "3 passed" in run("pytest", file, "-k", "dendrogram_reading", cwd=ROOT)


def test_version(run):
    assert run("dendrograder", "--version", cwd=ROOT) == f"dendrograder {version('dendrolab')}\n"
