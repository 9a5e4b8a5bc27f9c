"""Edits within one expression: another variable, number, operator, function or argument."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import combinations, permutations
from typing import Any

from dendrolab.checking.line_search.confusions import (
    ARRAYS,
    COMPARISONS,
    ITERATIONS,
    KEYWORDS,
    NUMBERS,
    OPERATORS,
    WRAPPERS,
    attributes,
    confused_with,
)
from dendrolab.checking.line_search.edits import (
    COMMON,
    LIKELY,
    POSSIBLE,
    RARE,
    Edit,
    Outline,
    SlipKind,
    changed,
    fill,
    name,
    reorderings,
    substituted,
)

Variant = tuple[int, SlipKind, Any]  # its rank, its kind, and the new node


def expression_edits(outline: Outline) -> Iterator[Edit]:
    """Each edit alone, and then the same edit at several places, since a slip is often repeated."""
    alike: dict[Any, list[Edit]] = defaultdict(list)
    for node in (each for each in outline.expressions if each in outline.reached):
        kept, role = set(ast.walk(node)), (type(node), type(outline.parents[node]))
        for rank, kind, new in _variants(node, outline):
            yield (edit := Edit(rank, kind, node.lineno, [(node, new)]))
            if rank < RARE and kind != "variable":
                alike[node.lineno, role, _shape(new, kept)].append(edit)
    yield from _crossed_lookups(outline)
    for first, *others in alike.values():
        if others:
            changes = [change for edit in (first, *others) for change in edit.changes]
            yield first._replace(rank=first.rank + 1, changes=changes)


def _crossed_lookups(outline: Outline) -> Iterator[Edit]:
    """`size[b] * x + size[a] * y`, for `size[a] * x + size[b] * y`."""
    lookups = [e for e in outline.expressions if type(e) is ast.Subscript and e in outline.reached]
    for one, other in combinations(lookups, 2):
        if one.lineno == other.lineno and ast.dump(one.value) == ast.dump(other.value):
            yield Edit(LIKELY, "order", one.lineno, [(one, other), (other, one)])


def _shape(new: Any, kept: set[ast.AST]) -> Any:
    """What an edit adds to the nodes that it keeps. It is the same wherever that edit is made."""
    if type(new) is list:
        return tuple(_shape(each, kept) for each in new)
    if not isinstance(new, ast.AST):
        return new
    if new in kept:
        return None
    return type(new), *(_shape(getattr(new, field, None), kept) for field in new._fields)


def _variants(node: ast.expr, outline: Outline) -> Iterator[Variant]:
    match node:
        case ast.Name():
            yield from _name(node, outline)
        case ast.Constant():
            yield from _constant(node, outline)
        case ast.BinOp():
            yield from _arithmetic(node)
        case ast.Compare():
            yield from _comparison(node, outline)
        case ast.BoolOp(op, values):
            opposite = ast.Or() if isinstance(op, ast.And) else ast.And()
            yield COMMON, "comparison", changed(node, op=opposite)
            yield from ((LIKELY, "comparison", value) for value in values)
            yield LIKELY, "order", changed(node, values=values[::-1])
            if isinstance(values[0], ast.Compare):  # x == "a" or "b"
                whole = [values[0], *(changed(values[0], comparators=[v]) for v in values[1:])]
                yield COMMON, "comparison", changed(node, values=whole)
            text = "x & y" if isinstance(op, ast.And) else "x | y"
            yield LIKELY, "operator", fill(text, x=values[0], y=values[-1])
        case ast.UnaryOp(_, operand):
            yield COMMON, "operator", operand
        case ast.IfExp(_, body, orelse):
            yield COMMON, "branch", changed(node, body=orelse, orelse=body)
        case ast.Attribute(value, attr):
            for other in confused_with(attr):
                yield COMMON, "function", changed(node, attr=other)
            if not outline.kinds[node] and outline.kinds[value]:
                for other in get_close_matches(attr, attributes()):
                    yield COMMON, "function", changed(node, attr=other)
            if attr == "size":
                yield LIKELY, "function", fill("len(x)", x=value)
            if attr == "T":
                yield LIKELY, "arguments", value
            if attr == "inf":
                yield from ((COMMON, "number", fill(text, x=node)) for text in ("-x", "0.0"))
            if outline.kinds[node] == {"function"} and not _is_called(node, outline):
                yield COMMON, "function", fill("x()", x=node)
        case ast.Call():
            yield from _call(node, outline)
        case ast.Subscript():
            yield from _subscript(node, outline)
        case ast.Slice(lower, upper):
            for text in ("None", "1", "-1"):
                yield LIKELY, "number", changed(node, lower=fill(text))
                yield LIKELY, "number", changed(node, upper=fill(text))
            yield LIKELY, "number", changed(node, lower=upper, upper=lower)
        case ast.Tuple(items) | ast.List(items) | ast.Set(items) if len(items) <= 5:
            yield from ((COMMON, "order", changed(node, elts=new)) for new in reorderings(items))
            if len(items) == 1:
                for more in _variables(node, outline, outline.kinds[items[0]]):
                    yield POSSIBLE, "formula", changed(node, elts=[*items, more])
                yield LIKELY, "type", items[0]
            if len(items) == 2 and isinstance(node, ast.List):
                yield LIKELY, "type", fill("x + y", x=items[0], y=items[1])
        case ast.ListComp() | ast.GeneratorExp() | ast.SetComp() | ast.DictComp():
            yield from _comprehension(node, outline)
    if not isinstance(node, ast.Constant | ast.Slice | ast.Tuple):
        yield from _wrapped(node, outline)
        yield from _replaced(node, outline)


def _name(node: ast.Name, outline: Outline) -> Iterator[Variant]:
    for other in confused_with(node.id) if node.id not in outline.variables[node] else ():
        yield COMMON, "function", name(other)
    is_known = bool(outline.kinds[node])
    for other in get_close_matches(node.id, outline.globals) if not is_known else ():
        yield COMMON, "variable", name(other)
    if outline.kinds[node] & {"function", "module"} and node.id not in outline.variables[node]:
        return
    for other in [*outline.variables[node], *(outline.helpers if not is_known else ())]:
        if other != node.id:
            is_likely = other in outline.unread or outline.is_alike(node, other)
            yield COMMON if is_likely else RARE, "variable", name(other)


def _constant(node: ast.Constant, outline: Outline) -> Iterator[Variant]:
    value: Any = node.value
    others: list[Any] = []
    if type(value) is bool:
        others = [not value]
    elif type(value) in (int, float):
        others = [value + 1, value - 1, -value, 0, 1, -1, 2, 3, 0.5, float("inf"), float("-inf")]
        if type(value) is int:
            yield COMMON, "type", ast.Constant(float(value))
    elif type(value) is str:
        texts = (each.value for each in outline.expressions if type(each) is ast.Constant)
        others = [*(text for text in texts if type(text) is str), *outline.texts, "inf", "-inf"]
    for other in dict.fromkeys(others):
        if other != value:
            is_near = type(value) is not int or abs(other - value) in (1, float("inf"))
            yield COMMON if is_near else LIKELY, _kind_of_constant(value), ast.Constant(other)
    kinds = NUMBERS if type(value) in (int, float) else outline.kinds[node]
    for other in _variables(node, outline, kinds):
        yield LIKELY, "variable", other
        if outline.kinds[other.id] == {"int"} and type(value) is int:
            yield POSSIBLE, "number", fill("x + 1", x=other)
    if isinstance(outline.parents[node], ast.stmt | ast.BinOp | ast.Compare):
        yield from _replaced(node, outline)


def _kind_of_constant(value: Any) -> SlipKind:
    size = abs(value) if type(value) in (int, float) else 1
    return "infinity" if size > 900 else "tolerance" if 0 < size < 0.01 else "number"


def _comparison(node: ast.Compare, outline: Outline) -> Iterator[Variant]:
    for at, op in enumerate(node.ops):
        groups = (group for group in COMPARISONS if type(op) in group)
        for other in next(groups):
            if other is not type(op):
                ops = [*node.ops[:at], other(), *node.ops[at + 1 :]]
                yield COMMON, "comparison", changed(node, ops=ops)
    # Half of the test was left out.
    left, right = node.left, node.comparators[0]
    for also in _variables(node, outline, {"int"}):
        if isinstance(node.ops[0], ast.Eq | ast.NotEq) and "int" in outline.kinds[left]:
            text = "x in (y, z)" if isinstance(node.ops[0], ast.Eq) else "x not in (y, z)"
            yield POSSIBLE, "comparison", fill(text, x=left, y=right, z=also)
    for pair in outline.pairs if isinstance(outline.parents[node], ast.If) else ():
        yield POSSIBLE, "comparison", fill("x and y != z", x=node, y=name(pair[0]), z=name(pair[1]))


def _comprehension(node: Any, outline: Outline) -> Iterator[Variant]:
    *outer, last = node.generators

    def with_last(**fields: Any) -> Any:
        return changed(node, generators=[*outer, changed(last, **fields)])

    if last.ifs:
        yield LIKELY, "comparison", with_last(ifs=[])
    if isinstance(last.target, ast.Tuple):
        for items in reorderings(last.target.elts):
            yield COMMON, "order", with_last(target=changed(last.target, elts=items))
    elif isinstance(last.target, ast.Name):
        lookups = [each for each in outline.lookups if outline.is_alike(each, last.target.id)]
        for other in [*_variables(node, outline, {"int"}), *lookups]:
            test = fill("x != y", x=name(last.target.id), y=other)
            yield POSSIBLE, "comparison", with_last(ifs=[*last.ifs, test])


def _arithmetic(node: ast.BinOp) -> Iterator[Variant]:
    left, op, right = node.left, node.op, node.right
    for at, other in enumerate(OPERATORS.get(type(op), ())):
        yield LIKELY if at else COMMON, "operator", changed(node, op=other())
    if isinstance(op, ast.Mult | ast.BitXor) and getattr(right, "value", None) in (2, 0.5):
        yield COMMON, "operator", changed(node, op=ast.Pow())
    is_off_by_one = getattr(right, "value", None) == 1
    yield (COMMON, "number", left) if is_off_by_one else (LIKELY, "formula", left)
    yield LIKELY, "formula", right
    if not isinstance(op, ast.Mult | ast.Pow):
        yield LIKELY, "order", changed(node, left=right, right=left)
    if isinstance(left, ast.BinOp):  # (a + b) * c for a + (b * c)
        yield COMMON, "brackets", changed(left, right=changed(node, left=left.right))
    if isinstance(right, ast.BinOp):
        yield COMMON, "brackets", changed(right, left=changed(node, right=right.left))
    if isinstance(left, ast.Call) and left.args:  # f(a) ** 2 for f(a ** 2)
        inside = [changed(node, left=left.args[0]), *left.args[1:]]
        yield LIKELY, "brackets", changed(left, args=inside)
    if isinstance(left, ast.Call) and isinstance(left.func, ast.Attribute):  # a.sum() ** 2
        method = changed(left.func, value=changed(node, left=left.func.value))
        yield LIKELY, "brackets", changed(left, func=method)
    if isinstance(left, ast.Subscript):
        yield LIKELY, "brackets", changed(left, slice=changed(node, left=left.slice))


def _call(node: ast.Call, outline: Outline) -> Iterator[Variant]:
    args, keywords = node.args, node.keywords
    called = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
    yield from ((COMMON, "order", changed(node, args=new)) for new in reorderings(args))
    for at, arg in enumerate(args):
        if len(args) > 1:
            yield LIKELY, "arguments", changed(node, args=[*args[:at], *args[at + 1 :]])
        if not isinstance(arg, ast.Starred) and (not at or called in ("min", "max")):
            yield LIKELY, "function", arg
    if isinstance(node.func, ast.Attribute) and outline.kinds[node.func.value] != {"module"}:
        yield LIKELY, "function", node.func.value
    for keyword in keywords:
        rest = [each for each in keywords if each is not keyword]
        yield COMMON, "arguments", changed(node, keywords=rest)
    for options, functions in KEYWORDS.items():
        for option in options.split() if called in functions.split() else ():
            added = fill(f"f({option.replace('(e)', ' e')})").keywords
            if added[0].arg not in [each.arg for each in keywords]:
                slip: SlipKind = "type" if added[0].arg == "dtype" else "arguments"
                yield COMMON, slip, changed(node, keywords=[*keywords, *added])
    if len(args) > 1:  # np.zeros(n, n)
        yield LIKELY, "brackets", changed(node, args=[ast.Tuple(args[:2], ast.Load()), *args[2:]])
        yield LIKELY, "brackets", changed(node, args=[ast.List(args, ast.Load())])
    if args and isinstance(args[0], ast.BinOp):  # f(a ** 2) for f(a) ** 2
        outside = changed(args[0], left=changed(node, args=[args[0].left, *args[1:]]))
        yield LIKELY, "brackets", outside
    if called in ("range", "enumerate", "arange", "pop") and len(args) < 3:
        variables = _variables(node, outline, {"int"})
        starts = [fill("0"), fill("1"), fill("-1"), *variables]
        for start in [*starts, *(fill("x + 1", x=each) for each in variables)]:
            new = [start, *args] if "range" in called and len(args) == 1 else [*args, start]
            yield LIKELY, "number", changed(node, args=new)
    if not outline.kinds[node] and outline.kinds[node.func] - {"function"}:  # nothing to call
        yield COMMON, "brackets", fill("t[x]", t=node.func, x=args[0]) if args else node.func
    if called == "pop" and args and isinstance(node.func, ast.Attribute):
        yield LIKELY, "lookup", fill("t[x]", t=node.func.value, x=args[0])
    if called == "extend" and args and isinstance(node.func, ast.Attribute):
        yield LIKELY, "effect", fill("t + x", t=node.func.value, x=args[0])
    if called in ("argmin", "argmax"):
        for matrix in _variables(node, outline, {"matrix"}):
            yield LIKELY, "lookup", fill("_np_.unravel_index(x, y.shape)", x=node, y=matrix)


def _subscript(node: ast.Subscript, outline: Outline) -> Iterator[Variant]:
    value, index = node.value, node.slice
    if not isinstance(index, ast.Slice | ast.Tuple):
        yield LIKELY, "lookup", index
    yield POSSIBLE, "lookup", value
    if outline.kinds[value] == {"function"}:
        yield COMMON, "brackets", ast.Call(value, getattr(index, "elts", [index]), [])
    if not isinstance(index, ast.Slice | ast.Tuple):
        yield POSSIBLE, "lookup", fill("t.pop(x)", t=value, x=index)
        for helper in outline.helpers:
            yield LIKELY, "lookup", fill("f(x)", f=name(helper), x=index)
    if isinstance(index, ast.BinOp):
        yield LIKELY, "brackets", changed(index, left=changed(node, slice=index.left))
    match node:
        case ast.Subscript(ast.Subscript(table, x), y) | ast.Subscript(table, ast.Tuple([x, y])):
            yield COMMON, "lookup", fill("t[_np_.ix_(x, y)]", t=table, x=x, y=y)
            yield LIKELY, "lookup", fill("t[y, x]", t=table, x=x, y=y)
        case _ if outline.kinds[value] == {"matrix"}:
            yield LIKELY, "lookup", fill("t[:, x]", t=value, x=index)


def _wrapped(node: ast.expr, outline: Outline) -> Iterator[Variant]:
    kinds, parent = outline.kinds[node], outline.parents[node]
    # A missing step is more often round a whole value than round one name within it.
    is_inner = isinstance(node, ast.Name) and isinstance(parent, ast.Subscript | ast.Attribute)
    is_owner = is_inner and getattr(parent, "value", None) is node
    if kinds & ARRAYS and not is_owner:
        rank = COMMON if isinstance(parent, ast.Assign | ast.For) else POSSIBLE
        yield rank, "copy", fill("_copy_(x)", x=node)
        yield rank + 1, "type", fill("_np_.array(x, dtype=float)", x=node)
    if isinstance(parent, ast.For) and node is parent.iter:
        yield COMMON, "copy", fill("list(x)", x=node)
        yield from ((LIKELY, "lookup", fill(text, x=node)) for text in ITERATIONS)
    for rank, slip, suits, templates in WRAPPERS:
        if kinds & suits and not is_owner:
            for template in templates.split("; "):
                yield rank, slip, fill(template, x=node)
    if "int" in kinds:
        for helper in outline.helpers:
            yield LIKELY, "lookup", fill("f(x)", f=name(helper), x=node)
        for table in _variables(node, outline, {"sequence", "dict"}):
            yield POSSIBLE, "lookup", fill("t[x]", t=table, x=node)
        is_whole = isinstance(parent, ast.stmt | ast.Call)
        for other in _variables(node, outline, {"int"}):
            for text in ("x + y", "x - y", "y - x"):
                yield POSSIBLE if is_whole else RARE, "formula", fill(text, x=node, y=other)
    if isinstance(parent, ast.If | ast.UnaryOp | ast.BoolOp) and "bool" not in kinds:
        yield LIKELY, "comparison", fill("x is not None", x=node)
    is_result = isinstance(parent, ast.Assign | ast.AugAssign | ast.Return)
    if ("float" in kinds and not isinstance(node, ast.Name)) or (is_result and kinds):
        lengths = (fill("len(x)", x=each) for each in _variables(node, outline, ARRAYS))
        for other in [*_variables(node, outline, NUMBERS), *lengths]:
            yield RARE, "formula", fill("x / y", x=node, y=other)
            yield RARE, "formula", fill("x * y", x=node, y=other)


def _replaced(node: ast.expr, outline: Outline) -> Iterator[Variant]:
    """A whole expression for a variable, or for another expression of the same function."""
    kinds = outline.kinds[node]
    if kinds & {"function", "module"}:
        return
    if not isinstance(node, ast.Name | ast.Constant):
        for other in _variables(node, outline, kinds):
            yield LIKELY if other.id in outline.unread else POSSIBLE, "variable", other
    if "int" in kinds:
        for sized in _variables(node, outline, {"sequence", "matrix", "dict"}):
            yield POSSIBLE, "variable", fill("len(x)", x=sized)
    for borrowed in outline.lookups:
        if borrowed is not node and kinds & outline.kinds[borrowed]:
            is_increment = isinstance(outline.parents[node], ast.AugAssign)
            rank = POSSIBLE if isinstance(node, ast.Constant) else RARE
            yield rank - is_increment, "variable", borrowed
    if isinstance(outline.parents[node], ast.stmt) or isinstance(node, ast.BinOp):
        yield from ((LIKELY, "variable", new) for new in renamed(node, outline))


def renamed(node: ast.AST, outline: Outline) -> Iterator[Any]:
    """Copies in which two variables change places, or one that recurs is replaced throughout."""
    used = [each.id for each in ast.walk(node) if isinstance(each, ast.Name)]
    variables = outline.variables[node]
    for pair, other_pair in permutations(outline.pairs, 2):
        if set(pair) <= set(used) and set(other_pair) <= set(variables) - set(pair):
            yield substituted(node, dict(zip(pair, map(name, other_pair), strict=True)))
    for one in dict.fromkeys(each for each in used if each in variables):
        for other in variables:
            if one != other and outline.kinds[one] & outline.kinds[other]:
                if other in used and one < other:
                    yield substituted(node, {one: name(other), other: name(one)})
                elif other not in used and used.count(one) > 1:
                    yield substituted(node, {one: name(other)})


def _variables(node: ast.AST, outline: Outline, kinds: set[str]) -> list[ast.Name]:
    """Those in sight that may hold one of these kinds of value."""
    return [
        name(each)
        for each in outline.variables[node]
        if kinds & outline.kinds[each] or each in outline.unread
    ]


def _is_called(node: ast.expr, outline: Outline) -> bool:
    return getattr(outline.parents[node], "func", None) is node
