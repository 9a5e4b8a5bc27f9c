"""Every top-level statement of a notebook, with the names that it defines and reads."""

import ast
import re
import warnings
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from types import CodeType

from dendrolab.notebook.cells import Cell
from dendrolab.notebook.later_syntax import LAZY_ANNOTATIONS
from dendrolab.notebook.parsing import (
    CONTINUES,
    UNREADABLE,
    Broken,
    Parsed,
    defined_in,
    parse,
    single_imports,
)
from dendrolab.notebook.records import CodeError

Placed = tuple[str, Cell]  # a cell, and what a report calls it

_FLAGS = LAZY_ANNOTATIONS | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_SCOPES = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_MOST_PIECES = 8  # into which one cell was split


@dataclass(frozen=True, eq=False)
class Statement:
    place: str  # "cell 12"; also its file name in tracebacks
    cell: str  # the text of that cell
    text: str
    code: CodeType | None
    binds: frozenset[str]
    alters: frozenset[str] = frozenset()  # objects that it writes into
    reads: frozenset[str] = frozenset()
    calls: frozenset[str] = frozenset()  # the names that it reads in order to call them
    effects: frozenset[str] = frozenset()  # the globals that it changes when it is called
    is_import: bool = False
    is_definition: bool = False
    is_blank: bool = False  # a placeholder, as released
    is_mended: bool = False
    output: int | None = None  # the last expression of a cell gives `_` and `Out[output]`
    error: CodeError | None = None
    # For a block such as `try:` that imports something: the packages, and its statements one by
    # one, to be run instead if a package is missing.
    packages: frozenset[str] = frozenset()
    inner: tuple["Statement", ...] = ()


def of_code(cells: Iterable[Placed], answers: Collection[str] = ()) -> list[Statement]:
    joined: list[Placed] = []
    pieces = 0
    for place, cell in cells:
        before = joined[-1][1].source if joined else ""
        if before and pieces < _MOST_PIECES and _continues(before, cell.source, answers):
            joined[-1] = joined[-1][0], replace(cell, source=f"{before}\n{cell.source}")
            pieces += 1
        elif cell.source.strip():
            joined.append((place, cell))
            pieces = 1
    return [statement for place, cell in joined for statement in _statements(place, cell)]


def seems_to_define(source: str) -> frozenset[str]:
    return defined_in("\n".join(line.lstrip() for line in source.split("\n")))


def _continues(before: str, source: str, answers: Collection[str]) -> bool:
    """Whether a cell is the second half of one that was split inside a statement."""
    first = next(
        (line for line in source.split("\n") if line.strip() and line.lstrip()[0] != "#"), ""
    )
    is_open = sum(map(before.count, "([{")) > sum(map(before.count, ")]}"))
    is_inner = first and CONTINUES.match(first)
    if not (is_inner or is_open or before.count('"""') % 2):
        return False
    alone = parse(before)
    if not alone or not defined_in(first.lstrip()).isdisjoint(answers):
        return False
    last = alone[-1]
    if isinstance(last, Parsed) and (_returns(last.node) or not hasattr(last.node, "body")):
        return False
    together = parse(f"{before}\n{source}")
    errors = [sum(isinstance(piece, Broken) for piece in pieces) for pieces in (together, alone)]
    if not is_inner:
        return errors[0] < errors[1]
    return len(together) < len(alone) + len(parse(source)) and errors[0] <= errors[1]


def _returns(node: ast.stmt) -> bool:
    return isinstance(node, ast.FunctionDef) and isinstance(node.body[-1], ast.Return)


def _statements(place: str, cell: Cell) -> list[Statement]:
    lines = cell.source.split("\n")
    found: list[Statement] = []
    unfinished = None  # the position of a function that may have lost its last lines
    pieces = parse(cell.source)
    for piece in pieces:
        statement = _statement(place, cell, lines, piece, is_last=piece is pieces[-1])
        if isinstance(piece, Parsed) and isinstance(piece.node, _DEFINITIONS):
            is_ended = _returns(piece.node) or _is_placeholder(piece.node.body[-1])
            unfinished = (
                len(found) if isinstance(piece.node, ast.FunctionDef) and not is_ended else None
            )
        elif statement.text.startswith(("def ", "class ", "@")):
            unfinished = None
        elif unfinished is not None and statement.error and _has_return(statement.text):
            # A line has lost its indentation, and cut the function above it short.
            statement = replace(statement, binds=found.pop(unfinished).binds)
            unfinished = None
        found.append(statement)
    return found


def _has_return(text: str) -> bool:
    return bool(re.search(r"(^|:)[ \t]*return\b", text, re.M))


def _statement(
    place: str,
    cell: Cell,
    lines: list[str],
    piece: Parsed | Broken,
    *,
    is_last: bool = False,
    is_inner: bool = False,
) -> Statement:
    def broken(why: Broken) -> Statement:
        line = lines[min(why.at, len(lines)) - 1].strip()[:200]
        where = f"{place}, line {why.at}\n    {line}"
        error = CodeError("error", f"{where}\nSyntaxError: {why.words}", "SyntaxError")
        if why.later_syntax:
            cause = f"It uses {why.later_syntax}, and the Python here is older."
            error = CodeError("pending", f"{where}\n{cause}")
        return Statement(place, cell.source, why.text, None, why.names, error=error)

    if isinstance(piece, Broken):
        return broken(piece)
    node = piece.node
    start = min([node.lineno, *(d.lineno for d in getattr(node, "decorator_list", []))])
    text = "\n".join(lines[start - 1 : node.end_lineno])
    outer, inner = list(_outside_functions(node)), list(ast.walk(node))
    binds = frozenset(name for each in outer for name in _bound(each))
    is_blank = _is_blank(node)
    if not is_blank:
        _drop_leftover_placeholder(node)
    for each in inner:
        _allow_older_numpy(each)
    shown = node.value if is_last and isinstance(node, ast.Expr) else None
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.Expression(shown) if shown else ast.Module([node], [])
            code = compile(tree, place, "eval" if shown else "exec", _FLAGS, dont_inherit=True)
    except UNREADABLE as error:
        at = getattr(error, "lineno", None) or node.lineno
        return broken(Broken(binds, at, getattr(error, "msg", "it is nested too deeply"), text))
    reads = _global_names(code) & {each.id for each in inner if isinstance(each, ast.Name)}
    declared = {name for each in inner if isinstance(each, ast.Global) for name in each.names}
    packages = frozenset(_packages(outer)) if hasattr(node, "body") else frozenset()
    parts = _unwrapped(node) if packages and not is_inner else []
    return Statement(
        place,
        cell.source,
        text,
        code,
        binds,
        alters=frozenset(filter(None, map(_altered, outer))),
        reads=reads,
        calls=reads & {getattr(each.func, "id", "") for each in inner if type(each) is ast.Call},
        effects=reads & {*declared, *filter(None, map(_altered, inner))},
        is_import=isinstance(node, ast.Import | ast.ImportFrom),
        is_definition=isinstance(node, _DEFINITIONS),
        is_blank=is_blank,
        is_mended=piece.is_mended,
        output=cell.count if shown else None,
        packages=packages,
        inner=tuple(_statement(place, cell, lines, Parsed(part), is_inner=True) for part in parts),
    )


def _packages(nodes: Iterable[ast.AST]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.partition(".")[0]


def _unwrapped(node: ast.stmt) -> list[ast.stmt]:
    """The statements that a block runs when nothing in it fails."""
    match node:
        case ast.Try(body=body, orelse=rest):
            return [part for each in [*body, *rest] for part in _unwrapped(each)]
        case ast.With(body=body):
            return [part for each in body for part in _unwrapped(each)]
        case ast.If(test, body, orelse):
            skip: list[ast.stmt] = [ast.copy_location(ast.Pass(), node)]
            branches = [
                *(ast.If(test, [part], []) for each in body for part in _unwrapped(each)),
                *(ast.If(test, skip, [part]) for each in orelse for part in _unwrapped(each)),
            ]
            return [ast.copy_location(branch, node) for branch in branches]
    return single_imports(node)


def _allow_older_numpy(node: ast.AST) -> None:
    """Route the calls that a later NumPy refuses through helpers, which `fake_kernel` supplies."""

    def helper(name: str, *args: ast.expr) -> ast.expr:
        call = ast.Call(ast.Name(name, ast.Load()), list(args), [])
        return ast.fix_missing_locations(ast.copy_location(call, node))

    match node:
        case ast.Call(ast.Name("int" | "float"), [value]) if type(value) is not ast.Starred:
            node.args = [helper("_as_scalar", value)]
        case ast.Call(ast.Attribute(owner, "ptp" | "itemset" | "tostring" as method)):
            node.func = helper("_array_method", owner, ast.Constant(method))


def _outside_functions(top: ast.AST) -> Iterator[ast.AST]:
    waiting = [top]
    while waiting:
        yield (node := waiting.pop())
        if not isinstance(node, _DEFINITIONS + _SCOPES):
            waiting += ast.iter_child_nodes(node)


def _bound(node: ast.AST) -> list[str]:
    if isinstance(node, _DEFINITIONS):
        return [node.name]
    if isinstance(node, ast.alias):
        return [node.asname or node.name.partition(".")[0]]
    return [node.id] if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) else []


def _altered(node: ast.AST) -> str | None:
    match node:
        case ast.Expr(ast.Call(ast.Attribute() as function, [first, *_])) if (
            _root(function) == "np"
        ):
            return _root(first)  # np.fill_diagonal(D, 0)
        case ast.Expr(ast.Call(ast.Attribute() as method)):
            return _root(method)
        case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
            return _root(node)
    return None


def _root(node: ast.AST) -> str | None:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else None


def _global_names(top: CodeType) -> frozenset[str]:
    """With the names of attributes, which a code object does not keep apart."""
    names: set[str] = set()
    waiting = [top]
    while waiting:
        code = waiting.pop()
        names |= set(code.co_names).difference(code.co_varnames, code.co_cellvars, code.co_freevars)
        waiting += [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    return frozenset(names)


def _is_blank(node: ast.stmt) -> bool:
    match node:
        case ast.Assign(value=ast.Constant(value)) | ast.AnnAssign(value=ast.Constant(value)):
            return value is ... or value == ""
        case ast.FunctionDef(body=body):
            return all(_is_placeholder(line) or _does_nothing(line) for line in body)
    return False


def _drop_leftover_placeholder(node: ast.stmt) -> None:
    """A function that has no result to return would run on into the released `raise`."""
    if isinstance(node, ast.FunctionDef) and _is_placeholder(node.body[-1]):
        own = (each for line in node.body for each in _outside_functions(line))
        if not any(isinstance(each, ast.Return) and each.value for each in own):
            node.body.pop()


def _is_placeholder(node: ast.stmt) -> bool:
    match node:
        case ast.Raise(ast.Name(name) | ast.Call(ast.Name(name))):
            return name == "NotImplementedError"
    return False


def _does_nothing(node: ast.stmt) -> bool:
    return isinstance(node, ast.Pass) or (
        isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    )
