"""Which names a syntax tree defines, changes, reads and imports."""

import ast
from collections.abc import Iterable, Iterator
from types import CodeType

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_SCOPES = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def outside_functions(top: ast.AST) -> Iterator[ast.AST]:
    """Like `ast.walk`, but it enters no function, class or comprehension."""
    waiting = [top]
    while waiting:
        yield (node := waiting.pop())
        if not isinstance(node, DEFINITIONS + _SCOPES):
            waiting += ast.iter_child_nodes(node)


def names_bound(node: ast.AST) -> list[str]:
    if isinstance(node, DEFINITIONS):
        return [node.name]
    if isinstance(node, ast.alias):
        return [node.asname or node.name.partition(".")[0]]
    return [node.id] if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) else []


def name_altered(node: ast.AST) -> str | None:
    """The variable whose object this node may write into, as `D[i] = 0` and `rows.sort()` do."""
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


def global_names(top: CodeType) -> frozenset[str]:
    """With the names of attributes, which a code object does not keep apart."""
    names: set[str] = set()
    waiting = [top]
    while waiting:
        code = waiting.pop()
        names |= set(code.co_names).difference(code.co_varnames, code.co_cellvars, code.co_freevars)
        waiting += [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    return frozenset(names)


def packages_imported(nodes: Iterable[ast.AST]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.partition(".")[0]
