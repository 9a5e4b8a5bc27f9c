"""Code for Python 3.11 to 3.14 means the same once it is rewritten for 3.10."""

import ast

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dendrolab.notebook.cells import Cell
from dendrolab.notebook.later_syntax import rewritten
from dendrolab.notebook.plan import make_plan
from dendrolab.notebook.records import AnswerNames

NAMES = {"names": ["a", "b"], "d": {"k": 1.5}, "x": 3, "pair": (0, 1), "grid": {(0, 1): 7}}


@pytest.mark.parametrize(
    ("code", "value"),
    [
        ('f"{", ".join(names)}"', "a, b"),
        ('f"{"\\n".join(names)}!"', "a\nb!"),
        ('f"{d["k"]:.{x}f} {{x}}"', "1.500 {x}"),
        ('f"{d["k"] = } {d["k"]=:.0f} {"a"!r:>4}"', 'd["k"] = 1.5 d["k"]=2  \'a\''),
        ('f"{f"{f"{x}"}"}"', "3"),
        ('f"{x # a comment, with a "\n + 1}"', "4"),
        ('("{a}"  # why\n f"{d["k"]}" "}").upper()', "{A}1.5}"),
        ('rf"\\d{"+"}\\{x}"', "\\d+\\3"),
        ('f"\\N{DEGREE SIGN}{"C" if x != 2 and x >= 1 else"F"}"', "°C"),
        ('f"{ {"a": 1}["a"] }{x,}"', "1(3,)"),
        ("grid[*pair] + grid[0, *pair[1:]]", 14),
    ],
)
def test_an_expression_keeps_its_value_and_its_lines(code, value):
    older = rewritten(code)
    assert eval(older, dict(NAMES)) == value
    assert older.count("\n") == code.count("\n")


TEXT = st.sampled_from(["a", " ", "{{", "}}", "\\n", "\\\\", "'", "#", ":", "!", "=", "["])
FIELD = st.builds(
    "{{{}{}{}}}".format,
    st.sampled_from(["x", " x + 1 ", "d['k']", "x >= 2", "names[1:]", "'}'", "(lambda: 1)()"]),
    st.sampled_from(["!s", "!r", "=!s", " = !a"]),
    st.sampled_from(["", ":>9", ":{x}", ":*^{x}.{x}", ":=<7"]),
)
STRING = st.builds(
    lambda prefix, quote, pieces: prefix + quote + "".join(pieces) + quote,
    st.sampled_from(["f", "F", "rf", "", "r"]),
    st.sampled_from(['"', '"""']),
    st.lists(TEXT | FIELD, min_size=1, max_size=5),
)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(STRING, min_size=1, max_size=3).map(" ".join))
def test_strings_that_this_python_reads_keep_their_values(code):
    older = rewritten(code)
    assert not any(isinstance(node, ast.JoinedStr) for node in ast.walk(ast.parse(older)))
    assert eval(older, dict(NAMES)) == eval(code, dict(NAMES))


def plan_of(code):
    return make_plan([Cell("code", code)], (), AnswerNames(("f",), ("f",)))


@pytest.mark.parametrize(
    "code",
    [
        "def f[T: (int, float) = int](x: T) -> list[T]:\n    return x",
        "type Row[T] = list[Later]\nclass Box[T]:\n    pass\ndef f(x: Row):\n    return Box, Row",
        "def f(x):\n    try:\n        return x\n    except KeyError, np.AxisError:\n        pass",
        'def f(x):\n    !ls\n    print(f"{", ".join(x)}")\n    return x',
        'def f(x):\n    return f"{\nx\n}"',
    ],
)
def test_later_statements_are_run(code):
    plan = plan_of(code)
    assert not plan.load_errors and not plan.notes
    assert "f" in plan.steps[-1].binds


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ('return t"{x}"', "pending"),
        ('return t"{x}" +', "error"),
        ('return f"{", ".join(x)"', "error"),
        ('return f"{}"', "error"),
        ("return x[*]", "error"),
    ],
)
def test_what_cannot_be_rewritten_waits_for_a_person_unless_it_is_wrong_everywhere(line, verdict):
    error = plan_of(f"def f(x):\n    {line}").load_errors.get("f")
    if error is None and verdict == "pending":
        pytest.skip("this Python reads it")
    assert error.verdict == verdict
    assert "cell 1, line 2" in error.message
