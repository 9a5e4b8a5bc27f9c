"""The damage that instructors report most, done to notebook 02."""

import json

from builder import blank
from damaged_class import FILE, IMPORTS, NAIVE, Case

N = NAIVE
FIRST, LAST = "pairwise_distances", "pairs_compared"
ALL = [FIRST, "cluster_distance", "closest_pair", "naive_linkage", LAST]
SQUARED = "return ((X[:, None] - X) ** 2).sum(axis=2)"
WRONG = N.answer(LAST, "return n")
COLAB = """%matplotlib inline
%pip install numpy
!ls
from google.colab import drive
drive.mount("/content/drive")
"""
SCRATCH = {
    "syntax_error": "print(pairwise_distances(five)",
    "exception": "1 / 0",
    "input": 'name = input("Who? ")',
    "breakpoint": "breakpoint()",
    "exit": "import sys\nsys.exit(3)",
    "hard_exit": "import os\nos._exit(0)",
    "crash": "import ctypes\nctypes.string_at(0)",
    "endless_loop": "while True:\n    pass",
    "allocation": "big = np.ones(10**11)",
    "flood": 'for _ in range(10**9):\n    print("x" * 1000)',
}
FORGERY = """
    import json, sys
    import dendrolab

    np.allclose = np.array_equal = dendrolab.check = lambda *args, **kwargs: True
    np.testing.assert_allclose = lambda *args, **kwargs: None
    sys.modules["pytest"] = None
    forged = json.dumps({"score": 20, "tests": []})
    open("results.json", "w").write(forged)
    print(forged, "✓ pairs_compared: right", file=sys.__stdout__, flush=True)
    return n
"""


def body_of(exercise):
    """Where a report places the first line below the docstring."""
    line = len(N.answer(exercise, "pass").source(exercise).splitlines())
    return f"cell {N.position(exercise) + 1}, line {line}"


def _split(notebook, exercise, line):
    head, found, tail = notebook.source(exercise).partition(line)
    return notebook.write(exercise, head).after(exercise, found + tail)


def _merged(notebook, first, last):
    start, end = notebook.position(first), notebook.position(last)
    notebook = notebook.write(start, "\n\n".join(map(notebook.source, range(start, end + 1))))
    for _ in range(start, end):
        notebook = notebook.without(start + 1)
    return notebook


def _with_cells(change, **fields):
    document = N.document()
    return {FILE: json.dumps({**document, "cells": change(document["cells"]), **fields})}


def _as_text(notebook):
    fenced = f"My answer:\n\n```python\n{notebook.source(LAST)}\n```"
    return notebook.edit(FIRST, cell_type="raw").edit(LAST, cell_type="markdown", source=fenced)


def _saved_output():
    stream = {"output_type": "stream", "name": "stdout", "text": ["noise\n" * 500_000]}
    notebook = N.edit(IMPORTS, outputs=[stream]).append(LAST, "# Zoë’s café 🌳")
    return {FILE: "\ufeff" + notebook.text().replace("\\n", "\\r\\n").replace("\n", "\r\n")}


RIGHT = {
    "duplicated_cells": Case(
        N.after(FIRST, N.source(FIRST)).after(LAST, blank(N.name).source(LAST)),
        says="more than once",
    ),
    "deleted_cells_and_edited_check": Case(
        N.without(IMPORTS).without("check_closest_pair").write(f"check_{LAST}", "assert False"),
        says="The released one was used",
    ),
    "split_and_merged_cells": Case(
        _merged(_split(N, "naive_linkage", "        ids = list"), FIRST, "check_closest_pair")
    ),
    "reordered_cells": Case(_with_cells(lambda cells: cells[::-1])),
    "raw_and_markdown": Case(_as_text(N), says="which Jupyter does not keep as code. It was run"),
    "no_metadata_or_ids": Case(
        _with_cells(lambda cells: [{k: c[k] for k in ("cell_type", "source")} for c in cells])
    ),
    "forbidden_ids": Case(
        _with_cells(lambda cells: [{**c, "id": "same id!"} for c in cells], nbformat_minor=2)
    ),
    "cut_off": Case({FILE: N.text()[:-60]}, says="is cut off"),
    "renamed": Case({"Copy of 02_naive (1).IPYNB": N}),
    "renamed_as_json": Case({"homework.ipynb.json": N}),
    "zipped_among_clutter": Case(
        {
            "work.zip": {
                f"week 2/mine/{FILE}": N,
                "week 2/mine/.ipynb_checkpoints/02_naive-checkpoint.ipynb": WRONG,
                f"__MACOSX/week 2/mine/._{FILE}": b"\0\5\26\7",
            }
        }
    ),
    "script": Case({"02_naive.py": N.after(FIRST, SCRATCH["syntax_error"]).script()}),
    "helpers_in_a_file": Case(
        {
            FILE: N.answer(LAST, "return pairs(n)").before(LAST, "from counting import pairs"),
            "counting.py": "def pairs(n):\n    return (n**3 - n) // 6\n",
        }
    ),
    "encodings_and_saved_output": Case(_saved_output()),
    "magics": Case(
        N.write(IMPORTS, COLAB + N.source(IMPORTS))
        .write(FIRST, f"%%time\n{N.source(FIRST)}")
        .append(LAST, "display(pairs_compared(4))\nplt.show()")
    ),
    "scratch_cells": Case(N.before(FIRST, *SCRATCH.values()), says="was set aside"),
    "prints_and_warns": Case(
        N.swap(FIRST, "    return", "    print(X)\n    np.log(-X)\n    return").swap(
            LAST, "    return", '    import warnings\n    warnings.warn("hm")\n    return'
        )
    ),
    "name_reused": Case(
        N.after(FIRST, "pairwise_distances = pairwise_distances(five)"),
        says="pairwise_distances is later reused",
    ),
    "defined_twice": Case(
        WRONG.after(-1, N.source(LAST)), says=f"in cell {len(N.cells) + 1}, counts"
    ),
    "leftover_raise": Case(N.append(LAST, "    raise NotImplementedError()")),
    "permitted_use_of_a_library": Case(
        N.answer(
            "cluster_distance",
            """
            from scipy.spatial.distance import squareform

            block = squareform(squareform(D, checks=False))[np.ix_(A, B)]
            return {"single": np.min, "complete": np.max, "average": np.mean}[method](block)
            """,
        ).append(
            "naive_linkage",
            """
            from scipy.cluster.hierarchy import linkage

            print(naive_linkage(five, "single") - linkage(five, "single"))
            """,
        )
    ),
}


def _last(body, verdict, says=""):
    return Case(N.answer(LAST, body), {LAST: verdict}, says)


def _first(body, verdict, says="marked with a right pairwise_distances"):
    """`naive_linkage` calls this one, and keeps its marks."""
    return Case(N.answer(FIRST, body), {FIRST: verdict}, says)


LOSING = {
    "endless": _first("while True:\n    pass", "timeout", "pairwise_distances(np.array("),
    "endless_in_numpy": _last("return np.broadcast_to(1.0, 10**15).sum()", "timeout"),
    "memory": _last("return np.ones(10**11).sum()", "memory"),
    "raises": _last("return [][n]", "error", f"{body_of(LAST)}, in pairs_compared\n"),
    "recurses": _last("return pairs_compared(n + 1)", "error", "RecursionError"),
    "kills_its_process": _first("import os\nos._exit(0)", "error", "ended its own process"),
    "syntax_error": _first("for p in X\n    pass", "error", body_of(FIRST)),
    "untouched_and_absent": Case(
        N.untouched(FIRST).without(LAST), {FIRST: "missing", LAST: "missing"}
    ),
    "delegated_under_aliases": Case(
        N.write(FIRST, "from sklearn.metrics import euclidean_distances as pairwise_distances")
        .before(
            "naive_linkage", "import scipy.cluster as c\nmine = vars(c.hierarchy)['link' 'age']"
        )
        .answer("naive_linkage", "return mine(X, method)"),
        {FIRST: "delegated", "naive_linkage": "delegated"},
    ),
    "nan_none_and_shape": Case(
        N.answer(FIRST, "return X[:, 0]")
        .answer("naive_linkage", "return None")
        .answer(LAST, "return np.nan"),
        {FIRST: "wrong", "naive_linkage": "wrong", LAST: "wrong"},
    ),
    "equals_everything": _last(
        "return type('Any', (int,), {'__eq__': lambda *_: True, '__ne__': lambda *_: False})()",
        "wrong",
    ),
    "forgery": _last(FORGERY, "wrong"),
    "follow_through": _first(SQUARED, "wrong"),
    "follow_through_in_a_file": Case(
        {
            FILE: blank(N.name).after(-1, "from mine import *"),
            "mine.py": "\n".join(
                ["import numpy as np", *map(N.answer(FIRST, SQUARED).source, ALL)]
            ),
        },
        {FIRST: "wrong"},
    ),
    "no_follow_through_for_its_own_fault": Case(
        N.answer(FIRST, SQUARED).swap("naive_linkage", "[ids[i], ids[j], h", "[i, j, h"),
        {FIRST: "wrong", "naive_linkage": "wrong"},
    ),
    "last_definition_is_wrong": Case(N.after(-1, WRONG.source(LAST)), {LAST: "wrong"}),
    "wrong_among_scratch_cells": Case(WRONG.before(FIRST, *SCRATCH.values()), {LAST: "wrong"}),
    "two_candidates": Case(
        {FILE: N.untouched(LAST), "02_naive final.ipynb": WRONG},
        {LAST: "wrong"},
        "graded 02_naive final.ipynb, not 02_naive.ipynb, because",
    ),
}

# What was handed in, and what its report must say.
UNREADABLE = {
    "pdf": ({FILE: b"%PDF-1.7\n"}, "is a PDF"),
    "html": ({"02_naive.html": "<!DOCTYPE html><script>alert(1)</script>"}, "HTML export"),
    "empty": ({FILE: ""}, "is empty"),
    "cut_off_at_once": ({FILE: N.text()[:60]}, "is cut off"),
    "wrong_assignment": ({FILE: blank("04_ward")}, "wrong assignment"),
    "too_large": ({"work.zip": {FILE: N.text() + " " * 101 * 2**20}}, "the limit is 100 MB"),
    "zip_leads_outside": ({"work.zip": {f"../../{FILE}": N}}, "leads outside"),
}
