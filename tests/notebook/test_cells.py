import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dendrolab.errors import UserError
from dendrolab.notebook import cells as module
from dendrolab.notebook.cells import Cell, is_cut_off, read_cells

ANSWER = 'def area(r):\n    """Two paragraphs.\n\nOf text."""\n\n# why\n\n    return 3 * r * r'
NOTEBOOK = json.dumps(
    {
        "cells": [
            {"cell_type": "markdown", "source": ["Café 🌳\r\n", "two"], "id": "intro"},
            {
                "cell_type": "code",
                "id": "x",
                "source": ANSWER,
                "metadata": {"nbgrader": {"grade_id": "area"}},
                "outputs": [{"text": "y" * 1000}],
            },
            {"cell_type": "raw", "source": None, "metadata": [], "id": 7},
        ]
    },
    indent=1,
    ensure_ascii=False,
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize("name", ["a.ipynb", "a.py", "a"])
def test_a_notebook_is_read_whatever_its_name_and_encoding(encoding, name):
    assert read_cells(NOTEBOOK.replace("\n", "\r\n").encode(encoding), name) == (
        Cell("markdown", "Café 🌳\ntwo", "intro"),
        Cell("code", ANSWER, "area"),
        Cell("raw", ""),
    )


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"\0" * 64, "empty"),
        (b"%PDF-1.7", "a PDF"),
        (b"\n<!DOCTYPE html>\ndef area(r): pass", "HTML export"),
        (b'{"cells": ' + b"[" * 100_000, "deeply nested"),
        (b'{"a": 1}', "no cells"),
        pytest.param(b'{"worksheets": [7]}', "format 3", marks=pytest.mark.slow),
        (b'{"cells": [\n<<<<<<< HEAD\n]}', "Git conflict at line 2"),
        (b'{"cells": [oops]}', "not valid JSON at line 1"),
        (b"see my email", "plain text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_says_what_the_file_is(data, words):
    with pytest.raises(UserError, match=rf"hw\.ipynb .*{words}"):
        read_cells(data, "hw.ipynb")


@pytest.mark.parametrize("sort_keys", [False, True])
def test_a_notebook_cut_anywhere_keeps_its_whole_cells_and_no_part_of_one(sort_keys):
    sources = ["one = 1\ntwo = 'é'", "text = '\"source\": ['\nthree = 3", "four = 4"]
    cells = [{"source": s.splitlines(True), "outputs": [{"text": "y"}]} for s in sources]
    data = json.dumps({"cells": cells, "z": {}}, sort_keys=sort_keys, ensure_ascii=False).encode()
    written = [json.dumps(cell["source"], ensure_ascii=False).encode() for cell in cells]
    for end in range(1, len(data)):
        whole = [s for s, text in zip(sources, written, strict=True) if text in data[:end]]
        if whole:
            read = read_cells(data[:end], "hw.ipynb")
            assert is_cut_off(read) and [cell.source for cell in read[:-1]] == whole
        else:
            with pytest.raises(UserError, match="cut off"):
                read_cells(data[:end], "hw.ipynb")


@pytest.mark.slow  # nbformat takes seconds to import
@pytest.mark.parametrize("cut", [None, -30])
def test_format_3_is_read(cut):
    cells = [
        {"cell_type": "heading", "level": 1, "source": ["Title"]},
        {"cell_type": "code", "input": ANSWER.splitlines(True), "outputs": [{"odd": 1}]},
    ]
    text = json.dumps({"worksheets": [{"cells": cells}], "nbformat": 3, "nbformat_minor": 0})
    read = read_cells(text[:cut].encode(), "hw.ipynb")
    assert read[:2] == (Cell("markdown", "# Title"), Cell("code", ANSWER))


@pytest.mark.parametrize(
    "limit", ["MAX_NOTEBOOK_BYTES", "MAX_JSON_VALUES", "MAX_SOURCE_CHARACTERS", "MAX_CELLS"]
)
def test_limits(limit, monkeypatch):
    monkeypatch.setattr(module, limit, 2)
    with pytest.raises(UserError, match="too large"):
        read_cells(NOTEBOOK.encode(), "hw.ipynb")


TIMED = "%%time\ndef slow():\n    return 'it'"
EXPORTS = {
    "nbconvert": f"#!/usr/bin/env python\n\n# In[1]:\n\n\nprint((\n\n\n# In[ ]:\n\n\n{ANSWER}\n\n\n"
    "# ### Why\n# \n# Because.\n\n# In[3]:\n\n\n"
    "get_ipython().run_cell_magic('time', '', \"def slow():\\n    return 'it'\\n\")\n",
    "colab": '# -*- coding: utf-8 -*-\n"""hw.ipynb\n\nIt\'s generated.\n"""\n\nprint((\n\n'
    f'{ANSWER}\n\n"""### Why\n\nBecause."""\n\n'
    "# Commented out IPython magic to ensure Python compatibility.\n"
    "# %%time\n# def slow():\n#     return 'it'\n",
    "percent": f"# %%\nprint((\n\n# %% tags=[]\n{ANSWER}\n\n# %% [markdown]\n# ### Why\n#\n"
    f"# Because.\n\n# %%\n{TIMED}\n",
    "light": f"print((\n\n{ANSWER}\n\n\n# ### Why\n#\n# Because.\n\n{TIMED}\n",
}


@pytest.mark.parametrize("exporter", EXPORTS)
def test_an_export_is_split_back_into_its_cells(exporter):
    cells = read_cells(EXPORTS[exporter].replace("\n", "\r\n").encode("utf-8-sig"), "hw.py")
    assert cells[-4:] == (
        Cell("code", "print(("),
        Cell("code", ANSWER),
        Cell("markdown", "### Why\n\nBecause."),
        Cell("code", TIMED),
    )


@pytest.mark.parametrize(
    "statement",
    [
        "if a:\n    b\n\nelse:\n    c",
        "@cache\n\ndef f():\n    pass",
        "rows = [\n\n[0, 1],  # first\n\n[1, 0]\n\n]",
        "total = (a +\n\nb)",
        "text = '''a\n\nb'''",
    ],
)
def test_a_statement_of_a_plain_script_stays_whole(statement):
    assert Cell("code", statement) in read_cells(f"x = 1\n\n{statement}\n\ny = 2".encode(), "a.py")


KEYS = st.sampled_from(["cells", "source", "cell_type", "metadata", "nbgrader", "grade_id", "id"])
VALUES = st.recursive(
    st.none() | st.floats() | st.sampled_from(["code", "\ud800", "\r"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=10,
)
TOKENS = ["# %%", "# In[1]:", "\n", "\n\n", '"""', "'", "#", " ", "x", "(", "\\", "\r", "@", "\f"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.binary()
    | st.lists(VALUES, max_size=3).map(lambda cells: json.dumps({"cells": cells}).encode())
    | st.lists(st.sampled_from(TOKENS)).map(lambda tokens: "".join(tokens).encode()),
    st.sampled_from(["a.ipynb", "a.py"]),
)
def test_any_bytes_end_in_cells_or_a_refusal(data, name):
    with contextlib.suppress(UserError):
        for cell in read_cells(data, name):
            assert cell.kind in ("code", "markdown", "raw")
            assert b"\r" not in (cell.source + cell.label).encode()
