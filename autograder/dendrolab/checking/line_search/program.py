"""The student's code behind one answer, as syntax trees."""

import ast
import inspect
import linecache
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

from dendrolab.notebook.parsing import Parsed, parse


@dataclass(frozen=True)
class Definition:
    """A top-level function, class or constant."""

    name: str
    file: str
    node: ast.stmt
    is_editable: bool  # another exercise's answer is not: it has a check of its own


@dataclass(frozen=True)
class Program:
    definitions: list[Definition]  # each after those that it uses
    names: dict[str, Any]  # the notebook's variables
    libraries: set[str]  # that it names, and `open` if it names that


def program_of(answer: Any, other_exercises: Collection[str]) -> Program | None:
    """The answer and the helpers that it names, or None if its source cannot be found."""
    function = inspect.unwrap(answer)
    if not isinstance(function, FunctionType):
        return None
    names = function.__globals__
    found: list[Definition] = []
    libraries: set[str] = set()
    seen: set[str] = set()

    def visit(name: str, near: str, is_editable: bool) -> None:
        if name == "open":
            libraries.add(name)
        if name in seen or name not in names:
            return
        seen.add(name)
        value = names[name]
        code = next(_own_code(value, names), None)
        if code is None and (isinstance(value, ModuleType) or callable(value)):
            module = getattr(value, "__module__", None) or getattr(value, "__name__", "")
            libraries.add(module.partition(".")[0])
        file = code.co_filename if code else near
        if node := _statement(name, file, code):
            is_editable = is_editable and name not in other_exercises
            for inner in ast.walk(node):
                if isinstance(inner, ast.Name):
                    visit(inner.id, file, is_editable)
                elif isinstance(inner, ast.Import | ast.ImportFrom):
                    module = getattr(inner, "module", None) or inner.names[0].name
                    libraries.add(module.partition(".")[0])
            found.append(Definition(name, file, node, is_editable))

    name = next((name for name, value in names.items() if value is answer), "")
    visit(name, "", True)
    return Program(found, names, libraries) if found and found[-1].name == name else None


def _own_code(value: Any, names: dict[str, Any]) -> Iterator[CodeType]:
    """The code of a function, or of a class's methods, if it was written in the notebook."""
    for each in vars(value).values() if isinstance(value, type) else [value]:
        function = inspect.unwrap(each) if callable(each) else None
        is_own = isinstance(function, FunctionType) and function.__globals__ is names
        if function and is_own and linecache.getlines(function.__code__.co_filename):
            yield function.__code__


def _statement(name: str, file: str, code: CodeType | None) -> ast.stmt | None:
    """A constant counts only if one plain assignment, in the same cell, is all that makes it."""
    statements = _parsed("".join(line.rstrip("\n") + "\n" for line in linecache.getlines(file)))
    if code:
        return next(
            (
                node
                for node in statements
                if _defines(node, name) and code.co_firstlineno <= (node.end_lineno or 0)
            ),
            None,
        )
    mentions = [
        node
        for node in statements
        if not isinstance(node, ast.FunctionDef | ast.ClassDef)
        and any(isinstance(each, ast.Name) and each.id == name for each in ast.walk(node))
    ]
    return mentions[0] if len(mentions) == 1 and _defines(mentions[0], name) else None


def _defines(node: ast.stmt, name: str) -> bool:
    match node:
        case ast.FunctionDef(defined) | ast.ClassDef(defined) | ast.Assign([ast.Name(defined)]):
            return defined == name
    return False


@cache
def _parsed(source: str) -> list[ast.stmt]:
    return [piece.node for piece in parse(source) if isinstance(piece, Parsed)]
