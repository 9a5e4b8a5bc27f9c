"""Cells that use an answer reach their end, whatever the answer does."""

import pytest

from dendrolab.checking import guards, needs
from dendrolab.checking.findings import Finding
from dendrolab.checking.in_notebook import show
from lessons import Script

USE = 'with needs("f"):\n    print(f(data))'


@pytest.fixture
def script(monkeypatch):
    monkeypatch.setattr(needs, "_SECONDS", 0.2)
    monkeypatch.setattr(guards, "SECONDS_AFTER_A_HANG", 0.05)
    script = Script()
    script.run("import sys, numpy as np\nfrom dendrolab import needs\ndata = [3, 1, 2]")
    return script


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ("while True: pass", "f was stopped after 0.2 seconds"),
        ("while True: print('again'); print('again', file=sys.stderr)", "f was stopped"),
        ("sys.exit(3)", "SystemExit: 3"),
        ("raise BaseException('odd')", "BaseException: odd"),
        ("return input('Go on?')", "EOFError"),
        ("return f(x)", "RecursionError"),
        ("raise NotImplementedError()", "○ This cell needs f"),
    ],
)
def test_a_broken_answer_gets_a_few_lines(script, body, says):
    script.run(f"def f(x):\n    {body}")
    shown = script.run(USE)
    assert says in shown
    assert len(shown) < 400


def test_an_interrupt_still_stops_the_cell(script):
    with pytest.raises(KeyboardInterrupt):
        script.run(f"def f(x): raise KeyboardInterrupt\n{USE}")


def test_the_cell_gets_plain_data_and_keeps_its_own(script):
    script.run("def f(x):\n    print('debug'); x.sort()\n    return map(np.int8, x)\noriginal = f")
    assert script.run(USE) == "[1, 2, 3]\n"
    assert script.run("print(data, f is original)") == "[3, 1, 2] True\n"


def test_one_answer_gets_what_another_really_returns(script):
    script.run("def g(): return (1, 2)\ndef f(x): return {g(): 5}[1, 2]")
    assert script.run('with needs("f", "g"):\n    print(f(0), g())') == "5 [1, 2]\n"


def test_an_assignment_in_the_block_is_kept(script):
    assert script.run('v = (1,)\nwith needs("v"):\n    v = 2\nprint(v)') == "2\n"


def test_after_a_check_has_timed_out_any_cell_is_protected(script):
    script.run("def f(x):\n    while x: print('again')\n    return 'done'\noriginal = f")
    script.names.update(show=show, Finding=Finding)
    script.run('show(Finding("f", "timeout", ""))')
    assert script.run("print(f(0))") == "done\n"
    shown = script.run("try: f(1)\nexcept BaseException as error: print(error)")
    assert shown.startswith("again\nagain\n") and len(shown) < 2100
    assert "stopped after 0.05 seconds" in shown and "0.05 seconds" in script.run(USE)
    script.run('show(Finding("f", "passed", ""))\nassert f is original')
