"""What works in a live kernel and not in a script, and what else a cell can do to a process."""

import json

from damage_table import FIRST, LAST, SQUARED, N, body_of
from damaged_class import FILE, IMPORTS, Case

FORMULA = "(n**3 - n) // 6"
HELPER = f"def count(n):\n    return {FORMULA}"
COUNTS = N.answer(LAST, "return count(n)")
DIVIDES = N.answer(LAST, "return (n**3 - n) // six")
BRANCHES = N.answer(LAST, f"if n == 2:\n    return 1\nelse:\n    return {FORMULA}")
HARM = (
    "import os, sys, warnings",
    'np.seterr(all="raise")\nwarnings.simplefilter("error")\nsys.setrecursionlimit(40)',
    "np.sqrt = None\nimport builtins\nbuiltins.sum = None",
    'os.chdir("/")\nsys.stdout.close()\nsys.modules.clear()\nglobals().clear()',
    "os.closerange(0, 100)",
)
SPOILT = "def count(n):\n    return n"
DOUBLED = f"""
def {FIRST}(points, loud=True):
    return 2 * np.linalg.norm(np.array(points)[:, None] - points, axis=2)
"""
SECOND_TRY = "marked on a second try"


def _whole_cell(change):
    return N.write(LAST, change(BRANCHES.source(LAST)))


def _through(call):
    """A right answer that gets its 6 from a wrong earlier one."""
    return N.write(FIRST, DOUBLED).answer(LAST, f"return (n**3 - n) // {call}[0, 1]")


def _shown(count, source):
    return DIVIDES.before(LAST, "2 * 3", source).edit(N.position(LAST), execution_count=count)


KERNEL = {
    "underscore": Case(_shown(5, "six = _"), says=SECOND_TRY),
    "out": Case(_shown(7, "six = (Out[7] + _7) // 2")),
    "get_ipython": Case(
        N.answer(LAST, f"get_ipython().system('ls')\nx = %time {FORMULA}\n!ls\nreturn x")
    ),
    "global_set_in_a_function": Case(
        DIVIDES.before(LAST, "six = 0", "def set_up():\n    global six\n    six = 6", *HARM).after(
            LAST, "set_up()"
        )
    ),
    "global_set_by_exec": Case(DIVIDES.before(LAST, 'exec("six = 6")', "import os\nos._exit(0)")),
    "answer_made_by_exec": Case(N.write(LAST, f"exec('{LAST} = lambda n: {FORMULA}')")),
    "argument_filled_in": Case(
        N.answer(LAST, "return (n**3 - n) // box[0]").before(
            LAST, "box = []\ndef fill(b):\n    b.append(6)\nfill(box)"
        )
    ),
    "decorators": Case(
        N.write(
            LAST,
            f"""
            from functools import lru_cache

            RULES = {{}}

            def register(function):
                RULES[function.__name__] = function

            @register
            def cubic(n: Undefined):
                return {FORMULA}

            @lru_cache
            def pairs_compared(n):
                return RULES["cubic"](n)
            """,
        )
    ),
    "deleted_names": Case(COUNTS.before(LAST, HELPER).after(-1, "del count, np, pairs_compared")),
    "star_import_used": Case(
        N.answer(LAST, "return comb(n + 1, 3)").after(0, "from math import *")
    ),
    "star_import_shadows": Case(
        N.answer(LAST, "return average(n) + max(0, -1) + min(x for x in [0])")
        .before(LAST, HELPER.replace("count", "average"))
        .after(-1, "from numpy import *")
    ),
    "library_namesake_imported_to_compare": Case(
        N.after(-1, "from scipy.spatial.distance import pdist as pairwise_distances"),
        says="Its earlier meaning was kept",
    ),
    "library_namesake_of_an_earlier_helper": Case(
        N.answer(LAST, "return comb(n + 1, 3)")
        .before(LAST, "from math import comb")
        .answer(FIRST, "return np.sqrt(comb(X))")
        .before(FIRST, f"def comb(X):\n    {SQUARED}"),
        says=SECOND_TRY,
    ),
    "if_main": Case(
        DIVIDES.append(LAST, 'if __name__ == "__main__":\n    six = 6').append(
            FIRST, 'if __name__ == "__main__":\n    input()'
        )
    ),
    "helper_defined_later": Case(
        N.answer(LAST, "return alias(n)").before(LAST, "alias = count").after(-1, HELPER)
    ),
    "helper_corrected_later": Case(
        COUNTS.before(LAST, "def count(n):\n    return n").after(-1, HELPER)
    ),
    "helper_name_reused_later": Case(COUNTS.before(LAST, HELPER).after(-1, SPOILT)),
    "helper_name_reused_for_a_loop": Case(
        COUNTS.before(LAST, HELPER).after(-1, "def count(n):\n    while True: pass"),
        says=SECOND_TRY,
    ),
    "helper_spoilt_and_checked_again": Case(
        COUNTS.before(LAST, HELPER).after(-1, SPOILT, f"check('{LAST}')"), {LAST: "wrong"}
    ),
    "redefined_under_timeit": Case(N.after(-1, f"%%timeit\ndef {LAST}(n):\n    return n")),
    "defined_under_timeit": Case(_whole_cell(lambda source: f"%%timeit\n{source}")),
    "prompt_before_an_assignment": Case(N.write(LAST, f"In [3]: {LAST} = lambda n: {FORMULA}")),
    "pylab": Case(
        N.answer(LAST, f"return max([{FORMULA}], key=abs)")
        .answer(FIRST, "return sqrt(sum((X[:, None] - X) ** 2, axis=2))")
        .after(IMPORTS, "%pylab inline")
    ),
    "helper_in_another_folder": Case(
        {FILE: COUNTS.before(LAST, "%cd lib\nfrom mine import count"), "lib/mine.py": HELPER}
    ),
    "run_with_the_notebooks_names": Case(
        {FILE: N.write(LAST, "%run -i a.py"), "a.py": f"def {LAST}(n): return np.int64({FORMULA})"}
    ),
    "run_another_notebook": Case(
        {
            FILE: COUNTS.before(LAST, "%run tools.ipynb"),
            "tools.ipynb": json.dumps({"cells": [{"cell_type": "code", "source": HELPER}]}),
        }
    ),
    "old_version_kept_as_text": Case(
        N.answer(LAST, "return (").after(-1, N.source(LAST)).edit(-1, cell_type="raw"),
        {LAST: "error"},
    ),
    "new_version_cannot_be_read": Case(
        N.after(-1, f"def {LAST}(n)\n    return n"), says=f"other version of {LAST} was marked"
    ),
    "misspelt_name": Case(
        N.write(LAST, f"def pairsCompared(n):\n    return {FORMULA}"),
        {LAST: "missing"},
        "You define pairsCompared",
    ),
    "conflict_in_an_answer": Case(
        N.write(LAST, f'def {LAST}(n):\n    ""\n<<<<<<< a\n=======\n>>>>>>> b\n    return 1'),
        {LAST: "error"},
        "Python cannot read it",
    ),
    "conflict_in_a_count": Case(
        {FILE: N.text().replace('"cells":', '\n<<<<<<< a\n"n": 1,\n=======\n>>>>>>> b\n"cells":')}
    ),
    **{
        f"follow_through_{name}": Case(work, {FIRST: "wrong"}, "cost marks twice")
        for name, work in {
            "own_parameters": _through(
                "pairwise_distances(points=np.array([[0.], [6.]]), loud=False)"
            ),
            "on_a_second_try": _through("pairwise_distances(np.array([[0.0], [six]]))")
            .before(LAST, "six = 6")
            .after(-1, "six = 1"),
            "own_container": N.write(
                FIRST, DOUBLED.replace("return 2", "return (2").rstrip() + ").tolist()"
            ).answer(LAST, f"return (n**3 - n) // {FIRST}(np.array([[0.0], [6.0]]))[0].pop()"),
            "in_a_module": {
                FILE: _through("mine.pairwise_distances(np.array([[0.0], [6.0]]))").write(
                    FIRST, f"import mine\n{FIRST} = mine.{FIRST}"
                ),
                "mine.py": f"import numpy as np\n{DOUBLED}",
            },
        }.items()
    },
    "one_name_for_two_helpers": Case(
        COUNTS.before(LAST, HELPER)
        .answer(FIRST, "return np.sqrt(count(X))")
        .before(FIRST, f"def count(X):\n    {SQUARED}")
    ),
    "variable_reused_later": Case(DIVIDES.before(LAST, "six = 6").after(-1, "six = 'six'")),
    "table_emptied_later": Case(
        N.answer(LAST, "return (n**3 - n) // box[0]")
        .before(LAST, "box = [6]")
        .after(-1, "box.pop()")
    ),
    "variable_reused_by_the_lesson": Case(
        N.answer(LAST, "return (n**3 - n) // size").before(FIRST, "size = 6")
    ),
    "lesson_variable_used_above": Case(
        N.answer(LAST, "return (n**3 - n) // (2 * len(methods))").after(IMPORTS, "methods = [0]")
    ),
    "helper_name_given_to_a_library": Case(
        N.answer(FIRST, "return gaps(X, X)")
        .before(FIRST, "def gaps(X, Y):\n    return np.linalg.norm(X[:, None] - Y, axis=2)")
        .after(-1, "import scipy.spatial\ngaps = scipy.spatial.distance.cdist")
    ),
    "wrong_with_a_hidden_dependency": Case(
        DIVIDES.before(LAST, 'exec("six = 5")'), {LAST: "wrong"}
    ),
    "np_and_builtins_rebound": Case(
        N.swap(FIRST, "axis=2", "axis=abs(2)")
        .before(FIRST, "sum = abs = 0\nrange = [1, 2]")
        .after(-1, "import math as np")
    ),
    "builtin_as_a_constant": Case(
        N.answer(LAST, "return (n**3 - n) // max").before(LAST, "max = 6")
    ),
    "top_level_await": Case(
        DIVIDES.before(LAST, "async def get():\n    return 6\n\nsix = await get()")
    ),
    "capture_below_a_comment": Case(_whole_cell(lambda text: f"# mine\n%%capture out\n{text}")),
    "unknown_cell_magic": Case(_whole_cell(lambda text: f"%%memit\n{text}")),
    "switched_off_cell": Case(N.after(-1, "%%script false\ndef pairs_compared(n):\n    return n")),
    "run": Case({FILE: COUNTS.before(LAST, "%run -i ./tools.py"), "tools.py": HELPER}),
    "writefile": Case(
        COUNTS.before(
            LAST,
            "%%writefile tools.py\nsix = 6",
            f"%%writefile -a tools.py\n{HELPER.replace('6', 'six')}",
            "from tools import count",
        )
    ),
    "helpers_in_a_subfolder": Case(
        {
            FILE: COUNTS.before(
                LAST, 'import sys\nsys.path.append("lib")\nfrom tools import count'
            ),
            "lib/tools.py": HELPER,
        }
    ),
    "optional_imports": Case(
        N.write(IMPORTS, "pip install seaborn\nimport not_installed, numpy as np")
        .before(
            LAST, "try:\n    from fast import njit\nexcept ImportError:\n    njit = lambda f: f"
        )
        .swap(LAST, "def ", "@njit\ndef ")
    ),
    "progress_bar_and_breakpoint": Case(
        N.before(LAST, "from tqdm.auto import tqdm").answer(
            LAST,
            "breakpoint()\nreturn sum(k * (k - 1) // 2 for k in tqdm(range(n + 1), leave=False))",
        )
    ),
    "missing_library": Case(
        N.before(LAST, "from not_installed import count").answer(LAST, "return count(n)"),
        {LAST: "pending"},
        "It needs not_installed",
    ),
    "word_processor": Case(
        N.answer(LAST, "return (n**3 − n) // int(“6”)").swap(LAST, "    ", "\xa0" * 4),
        says="were read as plain ones",
    ),
    "tabs_among_spaces": Case(BRANCHES.swap(LAST, "\n    else", "\n\telse")),
    "indented_cell": Case(_whole_cell(lambda text: "    " + text.replace("\n", "\n    "))),
    "pasted_prompts": Case(N.write(LAST, f">>> def pairs_compared(n):\n...     return {FORMULA}")),
    "demo_and_assert_in_the_cell": Case(
        N.append(LAST, "assert pairs_compared(3) == 5\nprint(pairs_compared(10**12))")
    ),
    "broken_demo_below_branches": Case(BRANCHES.append(LAST, "print(pairs_compared(3)")),
    "broken_lines_above": Case(_whole_cell(lambda text: f'x = [1,\n"""never closed\n{text}')),
    "whole_notebook_in_one_cell": Case(
        N.write(LAST, "\n\n".join(map(N.source, range(len(N.cells))))).without(FIRST)
    ),
    "split_in_a_docstring": Case(
        N.write(LAST, 'def pairs_compared(n):\n    """How').after(
            LAST, '    many."""\n    m = n', f"    return {FORMULA}"
        )
    ),
    "split_in_a_list": Case(
        N.answer(LAST, "return (n**3 - n) // len(box)").before(LAST, "box = [1, 2, 3,", "4, 5, 6]")
    ),
    "leftover_raise_in_a_helper": Case(
        DIVIDES.swap(LAST, "    return", "    set_up()\n    return").before(
            LAST, "def set_up():\n    global six\n    six = 6\n    raise NotImplementedError()"
        )
    ),
    "raise_above_the_answer": Case(
        N.swap(LAST, "    return", "    raise NotImplementedError()\n    return"),
        {LAST: "error"},
        body_of(LAST),
    ),
    "broken_answer_in_a_raw_cell": Case(
        N.swap(LAST, "int:", "int").edit(LAST, cell_type="raw"), {LAST: "error"}, "SyntaxError"
    ),
    "lost_indentation": Case(
        N.write(LAST, f"def pairs_compared(n):\n    m = n\nk = {FORMULA}\n    return k"),
        {LAST: "error"},
        "line 4",
    ),
    "broken_answer_beside_a_blank_copy": Case(
        N.untouched(LAST).after(LAST, "def pairs_compared(n)\n    return n"),
        {LAST: "error"},
        "SyntaxError",
    ),
    "old_draft_in_a_raw_cell": Case(
        N.write(LAST, f"def pairwise_distances(X):\n    return X\n{N.source(LAST)}").edit(
            LAST, cell_type="raw"
        )
    ),
    "lesson_cell_deleted": Case(
        N.answer(LAST, "return (n**3 - n) // (len(five) + 1)").without(3), says="The released one"
    ),
    "megabytes_of_pasted_data": Case(N.after(FIRST, f"rows = {[1.5] * 600_000}"), says="too much"),
    "harm_to_the_process": Case(N.before(FIRST, *HARM)),
    "harm_by_an_earlier_answer": Case(
        N.swap(
            FIRST, "    return", "    import builtins\n    builtins.sum = max\n    return"
        ).after(FIRST, "pairwise_distances(five)"),
        says=SECOND_TRY,
    ),
    "files_spoilt_by_a_scratch_cell": Case(
        {
            FILE: COUNTS.answer(FIRST, SQUARED).before(
                LAST, "from tools import count", 'import os\nos.remove("tools.py")'
            ),
            "tools.py": HELPER,
        },
        {FIRST: "wrong"},
    ),
    "folder_filled_by_a_scratch_cell": Case(
        N.answer(FIRST, SQUARED).before(LAST, 'for k in range(10**6):\n    open(f"f{k}", "w")'),
        {FIRST: "wrong"},
    ),
}
