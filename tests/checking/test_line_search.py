"""The search for the faulty line, on an exercise that has nothing to do with clustering."""

import linecache
import subprocess
import sys
from textwrap import dedent

import numpy as np
import pytest

from builder import solved
from dendrolab.checking import stored
from dendrolab.checking.contract import Contract, unjudged
from dendrolab.checking.findings import Finding
from dendrolab.checking.line_search.search import search
from dendrolab.checking.line_search.trials import Task
from dendrolab.checking.selfchecks import Example
from dendrolab.checking.show import as_html, as_text

RIGHT = """\
def gap(a, b):
    return abs(a - b)

def widest(values):
    ordered = sorted(values)
    best, at = 0, 1
    while at < len(ordered):
        width = gap(ordered[at - 1], ordered[at])
        if width > best:
            best = width
        at += 1
    return best
"""
LISTS = [[4, 1], [1, 9, 2], [7, 0, 6], [5, 3, 3, 20], [-8, 2, 1, 4], [9, 30, 11, 0, 31]]
EXAMPLES = [Example("", (each,), int(np.diff(sorted(each)).max()), len(each)) for each in LISTS]
CONTRACT = Contract("widest")


def pointer(source, others=(), contract=CONTRACT, accepts=None):
    linecache.cache["cell 1"] = (0, None, source.split("\n"), "cell 1")
    names = {"np": np}
    exec(compile(source, "cell 1", "exec"), names)
    return search(names["widest"], stored.dumps(Task(contract, EXAMPLES, list(others))), accepts)


@pytest.mark.parametrize(
    ("right", "wrong", "line", "kind"),
    [
        ("best = width", "best = at", 10, "variable"),
        ("best, at = 0, 1", "best, at = 0, 2", 6, "number"),
        ("abs(a - b)", "abs(a + b)", 2, "operator"),
        ("width > best", "width < best", 9, "comparison"),
        ("sorted(values)", "list(values)", 5, "function"),
        ("best = width", "best == width", 10, "effect"),
        ("ordered[at])", "orderd[at])", 8, "variable"),
        ("    return best", "        return best", 12, "indentation"),
        ("        at += 1", "            at += 1", 11, "indentation"),  # it never ends
        ("        at += 1\n", "", 10, "missing"),
        ("sorted(values)", "values; ordered.sort()", 5, "copy"),
    ],
)
def test_it_finds_the_line_and_the_kind_of_slip(right, wrong, line, kind):
    source = RIGHT.replace(right, wrong)
    assert pointer(source)[2:] == [line, source.split("\n")[line - 1].strip(), kind]


@pytest.mark.parametrize(
    "source",
    [
        RIGHT,
        "def widest(values):\n    return max(values) - min(values)",  # another idea altogether
        RIGHT.replace("a - b", "a + b").replace("width > best", "width < best"),
        RIGHT.replace("abs(a - b)", "abs(a + b) if open else 0"),  # an edit could touch a file
    ],
)
def test_it_is_silent_when_no_one_edit_is_a_cure(source):
    assert pointer(source) == []


def test_another_exercise_is_not_edited():
    source = RIGHT.replace("abs(a - b)", "abs(a * b)")
    assert pointer(source)[1] == "gap"
    assert pointer(source, others=["gap"]) == []


@pytest.mark.parametrize(
    "growth", ["values += values", "values.extend(values)", "n *= n", "values.append([values] * 2)"]
)
def test_a_value_that_grows_without_end_is_stopped(growth):
    source = f"""
        def widest(values):
            n = 2
            while True:
                try:
                    {growth}
                except Exception:
                    pass
    """
    assert pointer(dedent(source)) == []


def test_a_judge_elsewhere_can_decide():
    def accepts(position, got):
        return got == EXAMPLES[position].expected

    source = RIGHT.replace("width > best", "width < best")
    assert pointer(source, (), Contract("widest", judge=unjudged), accepts)[2] == 9


def test_the_line_is_shown_as_text():
    finding = Finding(
        "f",
        "wrong",
        "no",
        line="if a <b>c:",
        line_number=7,
        line_place="f.py",
        line_question="Why?",
    )
    assert as_text(finding).endswith("Look at line 7 of f.py:\n      if a <b>c:\n  Why?")
    assert "if a &lt;b&gt;c:" in as_html(finding)


SLIP = (
    "total = 0\nfor k in range(n + 1):\n    calls.add(k)\n    total += k * (k - 1) // 2\nreturn k"
)
IN_A_KERNEL = """
import sys
from IPython.core.interactiveshell import InteractiveShell

shell = InteractiveShell.instance()
for cell in sys.argv[1:]:
    shell.run_cell(cell, store_history=True)
"""


@pytest.mark.slow
def test_a_notebook_is_shown_the_line_and_is_left_as_it_was(tmp_path):
    answer = solved("02_naive").answer("pairs_compared", SLIP).source("pairs_compared")
    cells = [
        "from dendrolab import check\ncalls = set()",
        answer,
        'check("pairs_compared")',
        "print(f'smallest: {min(calls)}, result: {pairs_compared(3)}')",
    ]
    command = [sys.executable, "-c", IN_A_KERNEL, *cells]
    shown = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    number = answer.split("\n").index("    return k") + 1
    assert f"line {number} of the cell that defines pairs_compared:\n      return k\n" in shown
    assert "return total" not in shown
    assert "smallest: 0, result: 3" in shown
