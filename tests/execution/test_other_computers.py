"""Code that ran in a student's kernel runs here, or is `pending`. A mistake stays an error."""

import json
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow


def f(body, above=""):
    return f"import numpy as np\n{above}\ndef f():\n    {body}"


TRY = "try:\n    import absent, math\n    SIX = 6\nexcept ImportError:\n    "
# Each of these returns 6.
RUNS = {
    "f_string": f('return int(f"{"".join(["6"])}")'),
    "numpy_1_names": f("return min(np.Inf, np.infty, np.product([2, 3]), np.float_(7))"),
    "numpy_1_import": f("return min(Inf, 6)", "from numpy import Inf"),
    "numpy_1_star": f("return 6 if infty > 0 else 0", "from numpy import *"),
    "numpy_1_copy": f("return np.array([6], dtype=int, copy=False)[0]"),
    "numpy_1_method": f("return np.array([1, 7]).ptp() + np.ptp([0]) + np.in1d(1, [2])[0]"),
    "array_of_one": f("return int(np.where(np.arange(9) == 6)[0])"),
    "numpy_2_names": f("return np.concat([[np.linalg.vector_norm([6])], [np.pow(2, 3)]])[0]"),
    "stdlib": f("return math.sumprod(*itertools.batched([2, 3], 1))", "import itertools, math"),
    "max_heap": f("h = [1]; heapq.heappush_max(h, 6); return heapq.heappop_max(h)", "import heapq"),
    "typing": f("return override(lambda: 6)()", "from typing import Self, override"),
    "try": f("return math.floor(SIX)", TRY + "pass"),
    "try_that_fails": f("return math.floor(SIX)", TRY + "import absent"),
    "try_with_a_fallback": f("return SIX + 1", TRY + "SIX = 5"),
    "if": f("return math.floor(6)", "if True:\n    import absent\n    import math"),
    "njit": f("return sum(prange(4))", "from numba import njit, prange\n@njit(cache=True)"),
    "signature": f("return nb.int64(6)", "import numba as nb\n@nb.jit(nb.f8(nb.f8[:, :]))"),
    "numba_inside": f("from numba.typed import List; return List([6])[0]"),
    "own_file": f("return six()", "from mine import six"),
    "run": f("return six()", "%run mine.py"),
    "run_in_an_export": f("return six()", "get_ipython().run_line_magic('run', '-i mine.py')"),
}
FAILS = {
    "library": (f("return nx.six", "import absent as nx"), "pending", "absent"),
    "library_inside": (f("import absent.part"), "pending", "absent"),
    "library_in_try": (f("return absent.six", TRY + "pass"), "pending", "absent"),
    "library_by_star": (f("return six", "from absent import *"), "pending", "absent"),
    "library_further_up": (f("return SIX", "import absent\nSIX = absent.six"), "pending", "absent"),
    "decorator": (f("return 6", "import absent\n@absent.jit"), "pending", "absent"),
    "numba_cuda": (f("return cuda", "from numba import cuda"), "pending", "numba.cuda"),
    "numpy_1_only": (f("return np.asscalar(np.ones(1))"), "pending", "NumPy"),
    "numpy_1_only_imported": (f("from numpy import asscalar"), "pending", "asscalar"),
    "misspelt_module": (f("return n.pi", "import nunpy as n"), "error", "nunpy"),
    "misspelt_stdlib": (f("import maths"), "error", "maths"),
    "misspelt_part": (f("import scipy.spacial"), "error", "spacial"),
    "misspelt_name": (f("return np.infinty"), "error", "infinty"),
    "many_numbers": (f("return int(np.arange(2))"), "error", "TypeError"),
    "untouched": (f("raise NotImplementedError()", "from absent import *"), "missing", ""),
}
RUNNER = """
import contextlib, json, sys
from dendrolab.execution import fake_kernel, own_files
from dendrolab.execution.calling import Request, answer
from dendrolab.execution.loading import load
from dendrolab.notebook.cells import Cell
from dendrolab.notebook.plan import make_plan
from dendrolab.notebook.records import AnswerNames

fake_kernel.unattended()
sys.path.insert(0, "")
for source in json.load(sys.stdin):
    cells = own_files.with_code_run([Cell("code", source)])
    plan = make_plan(cells, (), AnswerNames(("f",), ("f",)))
    space, _ = load(plan, {}, contextlib.nullcontext)
    print(answer(space, Request("f", (), True)).decode())
"""


@pytest.fixture(scope="module")
def replies(tmp_path_factory):
    folder = tmp_path_factory.mktemp("work")
    (folder / "mine.py").write_text('def six():\n    return int(f"{"6"}")\n')
    sources = RUNS | {name: case[0] for name, case in FAILS.items()}
    command, text = [sys.executable, "-c", RUNNER], json.dumps(list(sources.values()))
    done = subprocess.run(command, input=text, cwd=folder, capture_output=True, text=True)
    assert not done.stderr
    return dict(zip(sources, map(json.loads, done.stdout.splitlines()), strict=True))


@pytest.mark.parametrize("case", RUNS)
def test_it_is_marked_on_its_merits(replies, case):
    assert replies[case][:2] == ["value", 6]


@pytest.mark.parametrize("case", FAILS)
def test_the_verdict_tells_what_we_lack_from_a_mistake(replies, case):
    _, verdict, words = FAILS[case]
    assert replies[case][:2] == ["failed", verdict]
    assert words in replies[case][2]
