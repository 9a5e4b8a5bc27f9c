"""Rules on the source as a whole. import-linter checks the layers: see pyproject.toml."""

import ast
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from dendrolab.notebook.libraries import PERMITTED

SOURCE = Path(__file__).parents[1] / "autograder"
FILES = {".".join(p.relative_to(SOURCE).with_suffix("").parts): p for p in SOURCE.rglob("*.py")}


def imports(prefix):
    """(module, what it imports) for every import in this package, in functions too."""
    found = set()
    for module, path in FILES.items():
        if module.startswith(prefix):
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


def test_no_two_classes_share_a_name():
    trees = [ast.parse(path.read_text(encoding="utf-8")) for path in FILES.values()]
    names = Counter(n.name for tree in trees for n in ast.walk(tree) if isinstance(n, ast.ClassDef))
    assert not [name for name, count in names.items() if count > 1]


@pytest.mark.slow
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
