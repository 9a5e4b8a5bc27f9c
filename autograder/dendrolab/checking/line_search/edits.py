"""What an edit is, what is known of the code that it changes, and tools for making one."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, pairwise
from numbers import Integral, Real
from typing import Any, Literal, NamedTuple, TypeGuard

import numpy as np

Replacement = ast.expr | list[ast.stmt]
SlipKind = Literal[
    "variable",
    "overwrite",
    "number",
    "infinity",
    "tolerance",
    "operator",
    "comparison",
    "brackets",
    "function",
    "arguments",
    "order",
    "formula",
    "type",
    "copy",
    "lookup",
    "effect",
    "branch",
    "place",
    "indentation",
    "extra",
    "missing",
]
# How often students make the slip that an edit undoes. Edits are tried in this order.
COMMON, LIKELY, POSSIBLE, RARE = range(4)

_FUNCTIONS = (ast.FunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_OPAQUE = (ast.JoinedStr, ast.pattern, ast.Raise, ast.arg, ast.Import, ast.ImportFrom)


class Edit(NamedTuple):
    rank: int
    kind: SlipKind
    line: int
    changes: Sequence[tuple[ast.AST, Replacement]]


class Outline:
    """One definition's nodes and variables, and the kinds of value that a failing run gave them."""

    def __init__(self, top: ast.stmt, globals: Sequence[str]) -> None:
        self.globals = globals
        self.texts: list[str] = []  # the strings that it was given
        self.parents: dict[ast.AST, ast.AST] = {}
        self.variables: dict[ast.AST, list[str]] = {}  # those that each node can see
        self.reached: set[ast.AST] = set()
        self.kinds: dict[ast.AST | str, set[str]] = defaultdict(set)  # by node, and by variable
        self._add(top, [])
        self.expressions = [node for node in self.variables if _is_value(node)]
        read = {node.id for node in self.expressions if isinstance(node, ast.Name)}
        self.unread = {name for names in self.variables.values() for name in names} - read - {"_"}
        lookups = (node for node in self.expressions if isinstance(node, ast.Subscript))
        self.lookups = list({ast.dump(node): node for node in lookups}.values())
        self.pairs = list(dict.fromkeys(_pairs(top)))  # of variables, such as i and j
        self.parameters = {each.arg for each in ast.walk(top) if isinstance(each, ast.arg)}
        self.helpers = [n.name for n in self.variables if isinstance(n, ast.FunctionDef)][1:]

    def _add(self, node: ast.AST, visible: list[str]) -> None:
        if isinstance(node, _FUNCTIONS + _COMPREHENSIONS):
            visible = list(dict.fromkeys([*visible, *_assigned(node)]))
        self.variables[node] = visible
        for child in ast.iter_child_nodes(node):
            if is_tree(child) and not isinstance(child, _OPAQUE) and not _is_idle(child):
                self.parents[child] = node
                self._add(child, visible)

    def note_run(
        self, reached: set[ast.expr], values: Iterable[tuple[ast.expr | str, Any]]
    ) -> None:
        """Note what failing runs reached, and the values of expressions and of variables."""
        for key, value in values:
            self.kinds[key].add(kind := kind_of(value))
            if isinstance(key, ast.Name):
                self.kinds[key.id].add(kind)
                self.texts += [value] if type(value) is str else []
        # An error stops a line half-way, but its other half may have the same slip.
        lines = {node.lineno for node in self.expressions if node in reached}
        self.reached = {node for node in self.expressions if node.lineno in lines}
        for node in self.expressions:
            if isinstance(node, ast.Name) and not self.kinds[node]:
                self.kinds[node] = self.kinds[node.id]

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            yield (node := self.parents[node])

    def is_alike(self, one: ast.AST | str, other: ast.AST | str) -> bool:
        """Whether they hold the same kind of value, as far as is known."""
        mine, theirs = self.kinds[one], self.kinds[other]
        return not mine or not theirs or not mine.isdisjoint(theirs)


def kind_of(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return "matrix" if value.ndim > 1 else "sequence"
    if isinstance(value, bool | np.bool_):
        return "bool"
    if isinstance(value, Real):
        return "int" if isinstance(value, Integral) else "float"
    if isinstance(value, list | tuple | range | set):
        return "sequence"
    return "function" if callable(value) else type(value).__name__


def is_tree(value: Any) -> bool:
    """Whether it is a node, other than an operator or a context, of which there is one of each."""
    return bool(getattr(value, "_fields", None)) or isinstance(value, ast.stmt)


def _is_idle(node: ast.AST) -> bool:
    """A docstring or a `print`."""
    match node:
        case ast.Expr(ast.Constant() | ast.Call(ast.Name("print" | "display"))):
            return True
    return False


def _is_value(node: ast.AST) -> TypeGuard[ast.expr]:
    is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    return isinstance(node, ast.expr) and is_read and not isinstance(node, ast.Starred)


def _pairs(top: ast.AST) -> Iterator[tuple[str, str]]:
    for node in ast.walk(top):
        match node:
            case ast.Tuple(items, ast.Store()):
                names = [each.id for each in items if isinstance(each, ast.Name)]
                yield from pairwise(names)
            case ast.For(ast.Name(outer), body=[ast.For(ast.Name(inner)), *_]):
                yield outer, inner


def _assigned(scope: ast.AST) -> Iterator[str]:
    for child in ast.iter_child_nodes(scope):
        if isinstance(child, ast.arg):
            yield child.arg
        elif isinstance(child, ast.Name) and isinstance(child.ctx, ast.Store):
            yield child.id
        elif not isinstance(child, _FUNCTIONS + _COMPREHENSIONS):
            yield from _assigned(child)


def changed(node: Any, **fields: Any) -> Any:
    """A copy of a node with other fields. Its children are shared."""
    new = ast.AST.__new__(type(node))
    new.__dict__.update(node.__dict__, **fields)
    return new


def substituted(node: Any, names: dict[str, ast.expr]) -> Any:
    """A copy with these expressions in place of these names."""
    if type(node) is list:
        return [substituted(each, names) for each in node]
    if type(node) is ast.Name:
        new = names.get(node.id, node)
        return changed(new, ctx=node.ctx) if type(node.ctx) is not ast.Load else new
    if not is_tree(node):
        return node
    return changed(node, **{f: substituted(getattr(node, f, None), names) for f in node._fields})


def fill(template: str, **holes: ast.expr) -> Any:
    """`fill("abs(x)", x=node)`"""
    return substituted(_template(template), holes)


@cache
def _template(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


def name(text: str) -> ast.Name:
    return ast.Name(text, ast.Load())


def reorderings(items: Sequence[ast.expr]) -> Iterator[list[ast.expr]]:
    """Each way to let two of them change places."""
    for first, second in combinations(range(len(items)), 2):
        result = list(items)
        result[first], result[second] = result[second], result[first]
        yield result
