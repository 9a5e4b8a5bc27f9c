"""Every top-level statement of a notebook, with the names that it defines and reads."""

import ast
import re
import warnings
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from types import CodeType

from dendrolab.notebook.cells import Cell
from dendrolab.notebook.later_syntax import LAZY_ANNOTATIONS
from dendrolab.notebook.names import (
    DEFINITIONS,
    global_names,
    name_altered,
    names_bound,
    outside_functions,
    packages_imported,
)
from dendrolab.notebook.parsing import (
    CONTINUES,
    PARSE_ERRORS,
    Parsed,
    Unparsable,
    defined_in,
    parse,
    single_imports,
)
from dendrolab.notebook.records import CodeError

NamedCell = tuple[str, Cell]  # a cell, and what a report calls it

_FLAGS = LAZY_ANNOTATIONS | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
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
    has_odd_characters: bool = False
    output: int | None = None  # the last expression of a cell gives `_` and `Out[output]`
    error: CodeError | None = None
    # For a block such as `try:` that imports something: the packages, and its statements one by
    # one, to be run instead if a package is missing.
    packages: frozenset[str] = frozenset()
    inner: tuple["Statement", ...] = ()


def statements_in(cells: Iterable[NamedCell], answers: Collection[str] = ()) -> list[Statement]:
    joined: list[NamedCell] = []
    pieces = 0
    for place, cell in cells:
        before = joined[-1][1].source if joined else ""
        if before and pieces < _MOST_PIECES and _continues_cell_above(before, cell.source, answers):
            joined[-1] = joined[-1][0], replace(cell, source=f"{before}\n{cell.source}")
            pieces += 1
        elif cell.source.strip():
            joined.append((place, cell))
            pieces = 1
    return [statement for place, cell in joined for statement in _statements(place, cell)]


def seems_to_define(source: str) -> frozenset[str]:
    return defined_in("\n".join(line.lstrip() for line in source.split("\n")))


def _continues_cell_above(before: str, source: str, answers: Collection[str]) -> bool:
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
    if isinstance(last, Parsed) and (_ends_in_return(last.node) or not hasattr(last.node, "body")):
        return False
    together = parse(f"{before}\n{source}")
    errors = [
        sum(isinstance(piece, Unparsable) for piece in pieces) for pieces in (together, alone)
    ]
    if not is_inner:
        return errors[0] < errors[1]
    return len(together) < len(alone) + len(parse(source)) and errors[0] <= errors[1]


def _ends_in_return(node: ast.stmt) -> bool:
    return isinstance(node, ast.FunctionDef) and isinstance(node.body[-1], ast.Return)


def _statements(place: str, cell: Cell) -> list[Statement]:
    lines = cell.source.split("\n")
    found: list[Statement] = []
    unfinished = None  # the position of a function that may have lost its last lines
    pieces = parse(cell.source)
    for piece in pieces:
        statement = _statement(place, cell, lines, piece, is_last=piece is pieces[-1])
        if isinstance(piece, Parsed) and isinstance(piece.node, DEFINITIONS):
            is_ended = _ends_in_return(piece.node) or _is_placeholder(piece.node.body[-1])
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
    piece: Parsed | Unparsable,
    *,
    is_last: bool = False,
    is_inner: bool = False,
) -> Statement:
    def broken(why: Unparsable) -> Statement:
        line = lines[min(why.line, len(lines)) - 1].strip()[:200]
        where = f"{place}, line {why.line}\n    {line}"
        error = CodeError("error", f"{where}\nSyntaxError: {why.message}", "SyntaxError")
        if why.later_syntax:
            cause = f"It uses {why.later_syntax}, and the Python here is older."
            error = CodeError("pending", f"{where}\n{cause}")
        return Statement(place, cell.source, why.text, None, why.names, error=error)

    if isinstance(piece, Unparsable):
        return broken(piece)
    node = piece.node
    start = min([node.lineno, *(d.lineno for d in getattr(node, "decorator_list", []))])
    text = "\n".join(lines[start - 1 : node.end_lineno])
    outer, inner = list(outside_functions(node)), list(ast.walk(node))
    binds = frozenset(name for each in outer for name in names_bound(each))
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
    except PARSE_ERRORS as error:
        at = getattr(error, "lineno", None) or node.lineno
        return broken(Unparsable(binds, at, getattr(error, "msg", "it is nested too deeply"), text))
    reads = global_names(code) & {each.id for each in inner if isinstance(each, ast.Name)}
    declared = {name for each in inner if isinstance(each, ast.Global) for name in each.names}
    packages = frozenset(packages_imported(outer)) if hasattr(node, "body") else frozenset()
    parts = _unwrapped(node) if packages and not is_inner else []
    return Statement(
        place,
        cell.source,
        text,
        code,
        binds,
        alters=frozenset(filter(None, map(name_altered, outer))),
        reads=reads,
        calls=reads & {getattr(each.func, "id", "") for each in inner if type(each) is ast.Call},
        effects=reads & {*declared, *filter(None, map(name_altered, inner))},
        is_import=isinstance(node, ast.Import | ast.ImportFrom),
        is_definition=isinstance(node, DEFINITIONS),
        is_blank=is_blank,
        has_odd_characters=piece.has_odd_characters,
        output=cell.count if shown else None,
        packages=packages,
        inner=tuple(_statement(place, cell, lines, Parsed(part), is_inner=True) for part in parts),
    )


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
        case ast.Call(ast.Attribute(attr="array") as function, _, options):
            # In NumPy 1, copy=False meant "only if need be", which is what asarray does.
            node.keywords = [each for each in options if ast.unparse(each) != "copy=False"]
            function.attr = "array" if node.keywords == options else "asarray"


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
        own = (each for line in node.body for each in outside_functions(line))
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
