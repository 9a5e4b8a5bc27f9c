"""What students take for what, and what they forget."""

import ast
import math
from functools import cache

import numpy as np

from dendrolab.checking.line_search.edits import LIKELY, POSSIBLE, RARE, SlipKind

NUMBERS, ARRAYS = {"int", "float"}, {"sequence", "matrix"}
OPERATORS: dict[type[ast.AST], list[type[ast.AST]]] = {  # the most likely first
    ast.Add: [ast.Sub, ast.Mult, ast.BitOr],
    ast.Sub: [ast.Add, ast.Div, ast.Mult],
    ast.Mult: [ast.Add, ast.Div, ast.MatMult, ast.Sub],
    ast.Div: [ast.FloorDiv, ast.Mult, ast.Sub],
    ast.FloorDiv: [ast.Div, ast.Mod, ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.BitOr: [ast.BitAnd, ast.Add],
    ast.BitAnd: [ast.BitOr],
}
COMPARISONS = [
    [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq],
    [ast.In, ast.NotIn],
    [ast.Is, ast.IsNot, ast.Eq, ast.NotEq],
]
# Functions and methods that are taken for one another.
_CONFUSED = """
    min max sum mean argmin argmax, min max sum len, mean median average sum, minimum maximum,
    min minimum, max maximum, nanmin nanmax min max, amin amax, any all, sort argsort,
    sorted list set reversed, sort reverse, append extend, add update, std var, append add,
    remove pop, add remove discard, zeros ones empty arange, zeros_like ones_like, triu tril,
    triu_indices tril_indices, floor ceil round, int float round abs, sqrt square abs,
    array asarray, keys values items, union intersection difference, vstack hstack, sum cumsum,
    dot outer multiply, pop popleft, shape size, range enumerate, copy deepcopy, add subtract,
    isinf isnan isfinite, combinations permutations product, inf nan, argmin argsort, norm sum,
    unique sort, cumsum diff, where nonzero argwhere flatnonzero, corrcoef cov
"""
KEYWORDS = {  # arguments that are forgotten, and the functions that take them
    "axis=0 axis=1 axis=-1": "sum mean min max argmin argmax std var norm any all sort delete "
    "concatenate append average median diff cumsum argsort",
    "keepdims=True": "sum mean min max std var norm",
    "ddof=1": "std var",
    "dtype=float dtype=int": "zeros ones empty full array asarray arange zeros_like full_like "
    "empty_like ones_like",
    "reverse=True key=lambda(e):e[-1] key=lambda(e):e[0] key=lambda(e):e[1]": "sorted sort min max",
    "key=len": "min max",
    "k=1 k=-1": "triu tril triu_indices tril_indices triu_indices_from",
    "start=1": "enumerate",
    "side='right'": "searchsorted",
}
# What is forgotten round a value: the rank, the slip, the values it suits, and the templates.
WRAPPERS: list[tuple[int, SlipKind, set[str], str]] = [
    (LIKELY, "number", {"int"}, "x + 1; x - 1"),
    (LIKELY, "type", {"float"}, "int(x)"),
    (LIKELY, "formula", {"float"}, "abs(x); x ** 0.5; x ** 2"),
    (POSSIBLE, "formula", {"float"}, "-x; 2 * x; x / 2; max(x, 0.0); 1 - x"),
    (POSSIBLE, "formula", ARRAYS, "abs(x); x ** 0.5; x ** 2"),
    (POSSIBLE, "formula", {"sequence"}, "_np_.sum(x); len(x)"),
    (POSSIBLE, "order", {"sequence"}, "sorted(x); x[::-1]"),
    (POSSIBLE, "number", {"sequence"}, "x[1:]; x[:-1]"),
    (POSSIBLE, "type", {"sequence"}, "_np_.array(x); x[:, None]; set(x); x[0]; [x]"),
    (POSSIBLE, "arguments", {"matrix"}, "x.T"),
    (POSSIBLE, "copy", {"dict"}, "x.copy()"),
    (LIKELY, "comparison", {"bool"}, "not x"),
    (RARE, "formula", ARRAYS, "_np_.maximum(x, 0); -x; 2 * x; x / 2; 1 - x; x + x.T; x.sum()"),
    (RARE, "formula", {"int"}, "-x; 2 * x; x // 2; x ** 2; abs(x)"),
    (RARE, "type", {"int"}, "[x]; range(x)"),
    (RARE, "type", ARRAYS, "x.astype(int); ~x"),
    (RARE, "number", {"sequence"}, "x + 1; x - 1"),
]
# Other ways to loop over x.
ITERATIONS = ("x.items()", "x.values()", "range(len(x))", "enumerate(x)", "range(x)")


@cache
def attributes() -> list[str]:
    return sorted(
        {each for owner in (np, np.ndarray, math, list, dict, set) for each in dir(owner)}
    )


@cache
def confused_with(function: str) -> list[str]:
    groups = [group.split() for group in _CONFUSED.split(",")]
    others = (other for group in groups if function in group for other in group)
    return [other for other in dict.fromkeys(others) if other != function]
