"""Whatever the input, the decoder, the reader and the planner end in a value or a clear refusal."""

import json
import random
import subprocess
import sys
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from builder import blank, solved
from dendrolab.errors import UserError
from dendrolab.execution import wire
from dendrolab.notebook.cells import Cell, read_cells
from dendrolab.notebook.plan import make_plan
from dendrolab.notebook.records import AnswerNames

pytestmark = pytest.mark.slow

quick = settings(
    max_examples=120,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
WANTED = AnswerNames(("f", "x"), ("f",))
PIECES = [
    *["\n", "\n", "\n    ", " ", "\t", "\f", "\0", "\\", "\xa0", "“", "#", ";", ":", "?", "!", "@"],
    *["(", ")", "[", "]", "{", "'", '"""', "```", ">>> ", "In [1]: ", "# In[1]:\n", "# %%\n"],
    *["%", "%%time", "%%writefile ", "%time ", "%run ", "get_ipython().run_cell_magic("],
    *["def f(n):", "class C:", "if x:", "else:", "return ", "x = ", "f(x)", "1", "...", "lambda: "],
    *["import ", "from . ", "np", "*", "global x", "del x", "await ", "yield", "check('f')"],
    *["raise NotImplementedError()", "BEGIN HIDDEN TESTS", "END HIDDEN TESTS"],
]
KEYS = ["$", "v", "cells", "source", "cell_type", "metadata", "id", "execution_count"]
WORDS = ["array", "set", "object", "<f8", "|b1", "O", "AAAAAAAAAAA=", "code"]
plain = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(WORDS) | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=8,
)
shapes = st.lists(st.integers(-2, 2) | st.integers() | plain, max_size=3) | plain
arrays = st.tuples(st.sampled_from(WORDS) | plain, shapes, st.sampled_from(["", *WORDS]) | plain)
tagged = st.fixed_dictionaries({"$": st.sampled_from(WORDS[:3]), "v": arrays | plain})


@quick
@given(st.binary() | (tagged | plain).map(lambda value: json.dumps(value).encode()))
def test_the_decoder_gives_plain_data_or_refuses(data):
    with suppress(wire.Garbled):
        value = wire.decode(data)
        kinds = type(None) | int | float | str | list | dict | set | np.ndarray | wire.Opaque
        assert isinstance(value, kinds)


@pytest.mark.parametrize(
    "data",
    [b"[" * 10**6, b'{"v":' * 10**5, b"[" * 30 + b"]" * 30, b"9" * 10**6, b"\xff"]
    + [
        b'{"$":"array","v":["<f8",%s,""]}' % s for s in (b"[0,10000000000]", b"[1e999]", b"[-1,-1]")
    ],
    ids=lambda data: repr(data[-12:]),
)
def test_the_decoder_refuses_what_is_too_deep_or_too_large(data):
    with pytest.raises(wire.Garbled):
        wire.decode(data)


@quick
@given(st.binary() | st.lists(plain).map(lambda cells: json.dumps({"cells": cells}).encode()))
def test_the_reader_gives_cells_or_names_the_file(data):
    try:
        cells = read_cells(data, "work.ipynb")
    except UserError as refusal:
        assert "work.ipynb" in str(refusal)
    else:
        assert all(cell.source.encode() is not None for cell in cells)


def _jumble(chance):
    return "".join(chance.choices(PIECES, k=chance.randrange(14)))


def test_the_planner_takes_any_text():
    chance = random.Random(0)
    for _ in range(600):
        kinds = chance.choices(["code", "code", "raw"], k=3)
        cells = [Cell(kind, _jumble(chance)) for kind in kinds]
        with suppress(UserError):
            cells += read_cells(_jumble(chance).encode(), "work.py")
        plan = make_plan(cells, cells[:1], WANTED, focus=chance.choice([None, "f", "x"]))
        assert all(step.code for step in plan.steps)


def test_no_text_in_another_cell_hides_an_answer():
    chance, answer = random.Random(1), "def f(n):\n    return n + 1"
    for _ in range(600):
        before, after = (Cell("code", _jumble(chance)) for _ in range(2))
        plan = make_plan([before, Cell("code", answer), after], (), WANTED)
        assert answer in [step.text for step in plan.steps], (before, after)


@pytest.mark.parametrize("name", ["01_by_hand", "02_naive", "05_mst"])
def test_no_lesson_cell_runs_for_a_model_answer(name):
    cells, released = (read_cells(n.text().encode(), name) for n in (solved(name), blank(name)))
    names = tuple(cell.label for cell in set(cells) - set(released))
    plan = make_plan(cells, released, AnswerNames(names, names))
    assert all(step.is_import or step.binds <= set(names) for step in plan.steps)
    assert not plan.has_extras and not plan.notes


# In its own process: a hang or a crash of Python's parser then fails this test alone.
LARGE = """
import sys
from dendrograder.intake.contents import ContentReader
from dendrolab.notebook.records import AnswerNames
from dendrolab.errors import UserError
from dendrolab.notebook.cells import Cell, read_cells
from dendrolab.notebook.libraries import imported
from dendrolab.notebook.plan import make_plan

for piece in sys.argv[1:]:
    print(repr(piece), flush=True)
    text = "import " + piece * (200_000 // len(piece)) + "!"
    imported(text)
    reader = ContentReader({"one": ["f"]}, None)
    reader._summary(read_cells(text.encode(), "work.py")[:9], "work.py")
    small = piece * (6_000 // len(piece))
    cells = [Cell("code", text), Cell("raw", text), Cell("code", f"x = {small}1")]
    make_plan(cells, (), AnswerNames(("x",), ()))
"""


def test_long_and_deep_text_ends():
    pieces = [" ", "\n", "a", "(", "-", "1+", "a.", "lambda:", '"""', "%time ", "? ", "\n ```"]
    subprocess.run([sys.executable, "-c", LARGE, *pieces], check=True, timeout=120)
