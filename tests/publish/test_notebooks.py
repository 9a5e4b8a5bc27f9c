"""Every notebook, blank and solved, in a real Jupyter kernel."""

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from builder import solved

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
NAMES = sorted(path.stem for path in ROOT.glob("solutions/*/*.ipynb"))
# Every picture is drawn, but once and small.
THUMBNAILS = "import matplotlib; matplotlib.rcParams['savefig.dpi'] = 25"


@pytest.fixture(scope="module")
def execute():
    """One kernel, emptied before each notebook: starting one costs as much as most notebooks."""
    # A kernel flushes on a timer, so a printed line may come in pieces unless they are joined.
    client = NotebookClient(new_notebook(), timeout=600, coalesce_streams=True)

    def execute(cells, folder=ROOT / "assignments/02_naive"):
        setup = f"import os; os.chdir({str(folder)!r}); get_ipython().reset()"
        client.nb = new_notebook(cells=[new_code_cell(setup), *cells])
        for index, cell in enumerate(client.nb.cells):
            client.execute_cell(cell, index)
        return client.nb.cells[1:]

    with client.setup_kernel(cwd=ROOT):
        execute([new_code_cell(THUMBNAILS)])
        yield execute


def printed(cells, stream):
    return [o.text for cell in cells for o in cell.get("outputs", []) if o.get("name") == stream]


def undescribed(cells):
    """Pictures that have no text alternative."""
    pictures = [
        o.data for c in cells for o in c.get("outputs", []) if "image/png" in o.get("data", {})
    ]
    assert pictures
    return [
        p["text/plain"]
        for p in pictures
        if not re.search(r' alt="[^"]{40}', p.get("text/html", ""))
    ]


def checks(cells):
    found = [
        c for c in cells if c.cell_type == "code" and c.metadata.get("nbgrader", {}).get("grade")
    ]
    assert found
    return found


@pytest.mark.parametrize("name", NAMES)
def test_a_blank_notebook_runs_to_its_end(execute, name):
    folder = ROOT / "assignments" / name
    cells = execute(nbformat.read(folder / f"{name}.ipynb", 4).cells, folder)
    for cell in checks(cells):
        (output,) = cell.outputs
        assert output.data["text/plain"].split("\n")[0].endswith(": not started")
    for cell in cells:
        if cell.source.startswith("with needs"):
            assert [o.get("text", "")[:17] for o in cell.outputs] == ["○ This cell needs"]
    assert not printed(cells, "stderr")


@pytest.mark.parametrize("name", NAMES)
def test_a_solution_gets_full_marks(execute, name):
    folder = ROOT / "solutions" / name
    cells = execute(nbformat.read(folder / f"{name}.ipynb", 4).cells, folder)
    for cell in checks(cells):
        finding, score = (output.data["text/plain"] for output in cell.outputs)
        assert float(score) == cell.metadata.nbgrader.points, finding
    assert not [text for text in printed(cells, "stdout") if "This cell" in text]
    assert not printed(cells, "stderr")
    assert not undescribed(cells)


@pytest.mark.parametrize("body", ["while True: print('again')", "exit()"])
def test_run_all_reaches_the_end_though_another_answer_calls_a_broken_one(execute, body):
    notebook = solved("06_cutting").answer("cut_k", body)
    wanted = ["imports", "cut_k", "check_cut_k", "blobs", "penguins", "standardize"]
    wanted += ["penguin_labels", "check_penguin_labels"]
    cells = [cell for cell in nbformat.reads(notebook.text(), 4).cells if cell.id in wanted]
    cells = execute([*cells, new_code_cell("print('the end')")], ROOT / "assignments/06_cutting")
    assert printed(cells, "stdout")[-1] == "the end\n"
    assert len("".join(printed(cells, "stdout"))) < 3000


def test_a_check_shows_one_finding_whatever_the_answer_shows(execute):
    answer = """
import warnings, matplotlib.pyplot as plt
from dendrolab import check
def pairs_compared(n):
    print(n); display(n); warnings.warn(str(n)); plt.gca()
    return n
"""
    _, cell = execute([new_code_cell(answer), new_code_cell("check('pairs_compared')")])
    (output,) = cell.outputs
    assert output.data["text/plain"].startswith("✗ pairs_compared")


def test_needs_tells_a_broken_answer_from_a_missing_one(execute):
    answer = "from dendrolab import needs\ndef pairs_compared(n):\n    return n / 0"
    use = "with needs('pairs_compared'):\n    pairs_compared(3)"
    text = "".join(printed(execute([new_code_cell(answer), new_code_cell(use)]), "stdout"))
    assert "could not use pairs_compared" in text
    assert "return n / 0" in text


def test_a_warning_about_an_import_ends_with_the_import(execute):
    answer = "from dendrolab import check\ndef pairs_compared(n): return n"
    sources = [
        f"import yaml\n{answer}",
        "check('pairs_compared')",
        answer,
        "check('pairs_compared')",
    ]
    cells = execute([new_code_cell(source) for source in sources])
    assert "may not have yaml" in printed(cells[:2], "stdout")[0]
    assert not printed(cells[2:], "stdout")
