"""The rules on who may import what."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

from dendrolab.notebook.libraries import PERMITTED

SOURCE = Path(__file__).parents[1] / "autograder"
FILES = {".".join(p.relative_to(SOURCE).with_suffix("").parts): p for p in SOURCE.rglob("*.py")}
SUBJECT = ("dendrograder.course", "dendrolab.judges", "dendrolab.draw", "dendrolab.player")
NEUTRAL = "dendrolab.judges.values"  # compares numbers, whatever they mean


def imports(prefixes, but=()):
    """(module, what it imports) for every import in these packages, in functions too."""
    found = set()
    for module, path in FILES.items():
        if module.startswith(prefixes) and not module.startswith(but):
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if isinstance(node, ast.Import):
                    found |= {(module, alias.name) for alias in node.names}
                elif isinstance(node, ast.ImportFrom) and not node.level:
                    found |= {(module, f"{node.module}.{alias.name}") for alias in node.names}
    assert found
    return found


def test_the_students_side_needs_only_what_a_handout_has():
    brought_along = {"IPython", "psutil", "PIL"}  # by Jupyter and Matplotlib
    optional = {"jiter", "nbformat"}  # for damaged or very old files; without them, an error
    allowed = {"dendrolab", *optional, *PERMITTED, *brought_along, *sys.stdlib_module_names}
    assert not {pair for pair in imports("dendrolab") if pair[1].split(".")[0] not in allowed}


def test_the_engine_knows_nothing_of_clustering():
    engine = imports(
        ("dendrograder", "dendrolab.notebook", "dendrolab.execution", "dendrolab.checking"),
        but=SUBJECT,
    )
    subject = (*SUBJECT, "dendrolab.data", "scipy", "sklearn")
    assert not {p for p in engine if p[1].startswith(subject) and not p[1].startswith(NEUTRAL)}


def test_a_submissions_process_loads_nothing_secret():
    ours = {name for _, name in imports("dendrograder.sandbox") if name.startswith("dendrograder")}
    assert all(name.startswith("dendrograder.sandbox") for name in ours)


@pytest.mark.parametrize(
    ("modules", "absent"),
    [
        ("dendrolab, dendrolab.cli, dendrograder.commands.cli", {"numpy"}),
        (
            "dendrograder.commands.grade, dendrograder.commands.on_gradescope",
            {"nbgrader", "nbformat", "jupyter_client", "IPython", "matplotlib", "pytest"},
        ),
    ],
)
def test_slow_imports_wait_until_they_are_needed(modules, absent):
    code = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not absent & set(loaded.stdout.split())
