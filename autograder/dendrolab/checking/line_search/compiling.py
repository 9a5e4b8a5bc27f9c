"""Compiling many edits at once, into code that counts its own steps.

Each edited node becomes `new if _edit_ == 7 else old`, so trying another edit is one assignment.
"""

import ast
from collections import defaultdict
from collections.abc import Mapping, Sequence
from types import CodeType
from typing import Any

from dendrolab.checking.line_search.edits import Edit, Replacement, is_tree
from dendrolab.notebook.later_syntax import LAZY_ANNOTATIONS

# The globals that compiled code expects.
EDIT, STEP, BOUNDED, REACH, SEEN = "_edit_", "_step_", "_bounded_", "_reach_", "_seen_"

Switches = Mapping[ast.AST, list[tuple[int, Replacement]]]

_AT: dict[str, Any] = {"lineno": 1, "col_offset": 0}
_LOAD = ast.Load()
_LOOPS = (ast.For, ast.While, ast.FunctionDef, ast.ListComp, ast.SetComp, ast.GeneratorExp)
_STEPS = {ast.Call: 3, ast.Subscript: 1, ast.BinOp: 1, ast.Compare: 1, ast.AugAssign: 1}


class Compiler:
    def __init__(self, statements: Sequence[ast.stmt]) -> None:
        self._module = ast.Module(list(statements), [])
        self._unedited: dict[ast.AST, Any] = {}
        self._weights: dict[ast.AST, int] = {}

    def with_edits(self, edits: Sequence[Edit]) -> CodeType:
        """Code that makes the edit whose position is in the global EDIT."""
        switches = defaultdict(list)
        for number, edit in enumerate(edits):
            for node, replacement in edit.changes:
                switches[node].append((number, replacement))
        return _compiled(self._copy(self._module, switches, {}))

    def with_probes(self, probed: Sequence[ast.expr]) -> CodeType:
        """Code that calls `SEEN(REACH(position), value)` for each of these expressions."""
        return _compiled(self._copy(self._module, {}, {node: at for at, node in enumerate(probed)}))

    def _plain(self, node: Any) -> Any:
        return self._copy(node, {}, {})

    def _copy(self, node: Any, switches: Switches, probes: Mapping[ast.AST, int]) -> Any:
        if type(node) is list:
            return [self._copy(each, switches, probes) for each in node]
        if not is_tree(node):
            return node
        is_plain = not (switches or probes)
        if is_plain and node in self._unedited:
            return self._unedited[node]
        new = type(node)(
            *[self._copy(getattr(node, f, None), switches, probes) for f in node._fields]
        )
        new.lineno, new.col_offset, new.end_lineno, new.end_col_offset = 1, 0, 1, 0
        self._limit(node, new)
        if is_plain:
            self._unedited[node] = new
        if node in probes:
            new = _call(SEEN, _call(REACH, ast.Constant(probes[node], **_AT)), new)
        for number, replacement in switches.get(node, ()):
            chosen: list[ast.expr] = [ast.Constant(number, **_AT)]
            test = ast.Compare(ast.Name(EDIT, _LOAD, **_AT), [ast.Eq()], chosen, **_AT)
            if isinstance(node, ast.stmt):
                new = ast.If(test, self._plain(replacement or [ast.Pass()]), [new], **_AT)
            else:
                new = ast.IfExp(test, self._plain(replacement), new, **_AT)
        return new

    def _limit(self, old: Any, new: Any) -> None:
        """Count each round and each call, and check each value that could grow without end."""
        kind = type(new)
        if kind in (ast.For, ast.While, ast.FunctionDef):
            new.body.insert(0, ast.Expr(self._step(old), **_AT))
        elif kind in (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp):
            new.generators[-1].ifs.insert(0, self._step(old))
        elif kind is ast.AugAssign:
            new.value = self._bounded(new.value, old.target)
        elif kind is ast.Assign and type(old.targets[0]) is ast.Subscript:
            new.value = self._bounded(new.value, old.targets[0].value)
        elif kind is ast.Assign and type(old.value) in _STEPS:
            new.value = self._bounded(new.value, None)
        elif kind is ast.Call and getattr(old.func, "attr", "") in ("append", "extend", "insert"):
            new.args = [self._bounded(arg, old.func.value) for arg in new.args]

    def _bounded(self, value: ast.expr, container: ast.expr | None) -> ast.expr:
        if isinstance(container, ast.Name):
            return _call(BOUNDED, value, ast.Name(container.id, _LOAD, **_AT))
        return _call(BOUNDED, value)

    def _step(self, loop: ast.AST) -> ast.expr:
        return _call(STEP, ast.Constant(1 + self._weight(loop), **_AT))

    def _weight(self, node: ast.AST) -> int:
        """Roughly the microseconds that this takes on small inputs, without its inner loops."""
        if node not in self._weights:
            inner = (each for each in ast.iter_child_nodes(node) if not isinstance(each, _LOOPS))
            self._weights[node] = _STEPS.get(type(node), 0) + sum(map(self._weight, inner))
        return self._weights[node]


def _call(name: str, *args: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(name, _LOAD, **_AT), list(args), [], **_AT)


def _compiled(module: ast.Module) -> CodeType:
    code: CodeType = compile(module, "<edited>", "exec", LAZY_ANNOTATIONS, dont_inherit=True)
    return code
