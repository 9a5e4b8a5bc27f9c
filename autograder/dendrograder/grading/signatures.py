"""Digests of a submission's answers, equal when the answers differ only in names and layout.

Short right answers coincide, so only long answers and the code as a whole get a signature.
The code is parsed and never run.
"""

import ast
import builtins
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from dendrograder.authoring.catalog import Assignment
from dendrograder.digests import digest
from dendrograder.grading.results import WHOLE_NOTEBOOK, Graded
from dendrolab.notebook.cells import read_cells
from dendrolab.notebook.parsing import Parsed, parse
from dendrolab.personal import canonical_id

# Sizes of code count syntax nodes, about 8 to a line. benchmarks/flags.py measures false alarms.
LONG_ANSWER = 80
LONG_NOTEBOOK = 120
LONG_WRITING = 25  # words
MAX_CHARACTERS = 50_000  # of one submission's code; the rest is not compared

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_BUILT_IN = frozenset(vars(builtins))
# Data that is typed in, such as a by-hand answer, is the same for everyone who gets it right.
_DATA = {"Constant", "List", "Tuple", "Set", "Dict", "UnaryOp", "USub"}
_ONLY_DATA = 2  # the size of `name = ...`
_FENCED = re.compile(r"^```\w*\n(.*?)^```", re.M | re.S)


@dataclass(frozen=True)
class _Shape:
    digest: str
    size: int  # of the part that the student wrote


def with_signatures(graded: Graded, assignment: Assignment, files: Mapping[str, bytes]) -> Graded:
    """Adds the signatures, and which of them are the model answer's. `files` were handed in too."""
    exercises = [item.id for item in assignment.items if not item.written]
    model = _model(assignment)
    shapes = _shapes([*_answer_modules(files, exercises), graded.code], assignment)
    own = {name: shape.digest for name, shape in shapes.items() if shape.size > _ONLY_DATA}
    signatures = {name: own[name] for name in own if shapes[name].size >= LONG_ANSWER}
    from_model = [name for name in signatures if own[name] == model.get(name)]
    if sum(shapes[name].size for name in own) >= LONG_NOTEBOOK and len(own) > 1:
        signatures[WHOLE_NOTEBOOK] = digest(repr(own))
        if own.items() <= model.items():
            from_model.append(WHOLE_NOTEBOOK)

    for item, mark in zip(assignment.items, graded.marks, strict=True):
        if len(words := _words(mark.writing)) >= LONG_WRITING:
            signatures[item.id] = digest(*words)
            if words == _words(item.model_answer):
                from_model.append(item.id)
    for name, value in assignment.suite.personal.items():
        if graded.personal.get(name) == canonical_id(value):
            from_model.append(name)
    return replace(graded, signatures=signatures, from_model=tuple(from_model))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold())


def _answer_modules(files: Mapping[str, bytes], exercises: Collection[str]) -> Iterator[str]:
    for name, data in files.items():
        text = data[:MAX_CHARACTERS].decode("utf-8-sig", "replace") if name.endswith(".py") else ""
        if any(f"def {exercise}(" in text for exercise in exercises):
            yield text


@cache
def _model(assignment: Assignment) -> dict[str, str]:
    """The digest of each model answer."""
    cells = read_cells(assignment.solution.read_bytes(), assignment.solution.name)
    code = [c.source for c in cells if c.kind == "code" and "BEGIN SOLUTION" in c.source]
    return {name: shape.digest for name, shape in _shapes(code, assignment).items()}


@cache
def _outlines(assignment: Assignment) -> dict[str, list[list[str]]]:
    """The tokens of what students are given for each function: starter code, and code in hints."""
    stubs = [c.source for c in assignment.released_cells if "NotImplementedError" in c.source]
    found = {name: [list(_tokens(node))] for name, node in _definitions(stubs).items()}
    for name, hints in assignment.hints.items():
        for code in _FENCED.findall("\n".join(hints)):
            nodes = [piece.node for piece in parse(code) if isinstance(piece, Parsed)]
            found.setdefault(name, []).append(list(_tokens(ast.Module(nodes, [])))[1:])
    return found


def _shapes(sources: Iterable[str], assignment: Assignment) -> dict[str, _Shape]:
    """The shape of each answer, together with the student's helpers that it uses."""
    exercises, outlines = [item.id for item in assignment.items], _outlines(assignment)
    statements = _definitions(sources)
    members = {name for node in statements.values() for name in _members(node)}
    tokens = {name: list(_tokens(node, members)) for name, node in statements.items()}
    sizes = {name: _own_size(tokens[name], outlines.get(name, ())) for name in statements}
    helpers = set(statements).difference(exercises)
    uses = {name: _free_names(node) & helpers for name, node in statements.items()}

    shapes = {}
    for exercise in filter(statements.__contains__, exercises):
        found, waiting = {exercise}, [exercise]
        while waiting:
            waiting += (new := uses[waiting.pop()] - found)
            found |= new
        texts = sorted(" ".join(tokens[name]) for name in found)
        shapes[exercise] = _Shape(digest(*texts), sum(sizes[name] for name in found))
    return shapes


def _own_size(tokens: Sequence[str], outlines: Iterable[Sequence[str]]) -> int:
    """Students who fill in the same outline agree without copying, so it does not count."""

    def size(tokens: Sequence[str]) -> int:
        return sum(token[0].isupper() and token not in _DATA for token in tokens)

    def is_filled_in(outline: Sequence[str]) -> bool:
        rest = iter(tokens)
        return all(token in rest for token in outline if token != "Name" and token[0] not in "#.")

    return size(tokens) - max(map(size, filter(is_filled_in, outlines)), default=0)


def _definitions(sources: Iterable[str]) -> dict[str, ast.stmt]:
    """The last top-level statement that defines each name."""
    found: dict[str, ast.stmt] = {}
    room = MAX_CHARACTERS
    for source in sources:
        for piece in parse(source[: max(room, 0)]):
            match piece:
                case Parsed(ast.FunctionDef(name) | ast.ClassDef(name) as node):
                    found[name] = node
                case Parsed(ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)) as value):
                    found[name] = value
        room -= len(source)
    return found


def _free_names(top: ast.stmt) -> set[str]:
    names = [node for node in ast.walk(top) if isinstance(node, ast.Name)]
    local = {node.id for node in names if not isinstance(node.ctx, ast.Load)}
    local |= {node.arg for node in ast.walk(top) if isinstance(node, ast.arg)}
    return {node.id for node in names} - local


def _members(top: ast.stmt) -> Iterator[str]:
    """The attributes and methods whose names the student chose."""
    for node in ast.walk(top):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            yield node.attr
        elif isinstance(node, ast.ClassDef):
            yield from (each.name for each in node.body if isinstance(each, _DEFINITIONS))


def _tokens(top: ast.AST, members: Collection[str] = ()) -> Iterator[str]:
    """The syntax tree as words: each node's kind, with a detail in brackets, and "." at its end.

    A variable is given by the order in which it first appears.
    Without recursion, since submitted code may be nested to any depth.
    """
    waiting: list[ast.AST | None] = [top]
    variables: dict[str, int] = {}
    while waiting:
        node = waiting.pop()
        if node is None:
            yield "."
            continue
        if isinstance(node, ast.AnnAssign) and node.value:
            node = ast.Assign([node.target], node.value)
        yield type(node).__name__
        match node:
            case ast.Constant(int() | float() as number) if number < 1e15:
                yield f"({float(number)})"
            case ast.Constant(str(text)):
                yield f"({text!a})"
            case ast.Attribute(attr=name) if name not in members:
                yield f"({name})"
            case ast.Call(ast.Name(name)) if name in _BUILT_IN:
                yield f"({name})"
            case ast.Name(name) | ast.arg(name):
                yield f"#{variables.setdefault(name, len(variables))}"
        hints = getattr(node, "annotation", None), getattr(node, "returns", None)
        children = [c for c in ast.iter_child_nodes(node) if c not in hints and not _is_idle(c)]
        waiting += [None, *reversed(children)]


def _is_idle(node: ast.AST) -> bool:
    """Whether adding or removing it leaves an answer the same answer."""
    match node:
        case ast.expr_context() | ast.Pass() | ast.Import() | ast.ImportFrom():
            return True
        case ast.Expr(ast.Constant() | ast.Name() | ast.Call(ast.Name("print"))):
            return True
        case ast.AnnAssign(value=None):
            return True
        case ast.Raise(ast.Name(name) | ast.Call(ast.Name(name))):
            return name == "NotImplementedError"
    return False
