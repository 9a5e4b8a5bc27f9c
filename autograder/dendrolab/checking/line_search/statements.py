"""Edits of whole statements: another target or keyword, and lines moved, dropped or added."""

import ast
from collections.abc import Iterator
from itertools import permutations
from typing import Any, TypeGuard

from dendrolab.checking.line_search.confusions import NUMBERS
from dendrolab.checking.line_search.edits import (
    COMMON,
    LIKELY,
    POSSIBLE,
    RARE,
    Edit,
    Outline,
    changed,
    fill,
    name,
    reorderings,
    substituted,
)
from dendrolab.checking.line_search.expressions import Variant, renamed

_LOOPS = (ast.For, ast.While)
_BLOCKS = (*_LOOPS, ast.If)
_FIXED = (ast.FunctionDef, ast.ClassDef, ast.Global, ast.Nonlocal)


def statement_edits(outline: Outline) -> Iterator[Edit]:
    for node in outline.parents:
        if isinstance(node, ast.stmt) and not isinstance(node, _FIXED):
            if _is_reached(node, outline):
                for rank, kind, new in _variants(node, outline):
                    yield Edit(rank, kind, node.lineno, [(node, new)])
                yield from _additions(node, outline)
            yield from _joined_branches(node, outline)
            yield from _own_names(node, outline)
            yield from _moves(node, outline)


def _is_reached(node: ast.stmt, outline: Outline) -> bool:
    inner = [each for each in ast.walk(node) if isinstance(each, ast.expr)]
    return not inner or not outline.reached.isdisjoint(inner)


def _variants(node: ast.stmt, outline: Outline) -> Iterator[Variant]:
    yield LIKELY if not isinstance(node, _BLOCKS) else POSSIBLE, "extra", []
    match node:
        case ast.Assign(targets, value):
            for at, target in enumerate(targets):
                for rank, kind, new in _targets(target, outline):
                    yield (
                        rank,
                        kind,
                        [changed(node, targets=[*targets[:at], new, *targets[at + 1 :]])],
                    )
            if len(targets) > 1:  # a = b = []
                yield LIKELY, "copy", [changed(node, targets=[each]) for each in targets]
            elif isinstance(targets[0], ast.Name | ast.Subscript | ast.Attribute):
                yield COMMON, "effect", [ast.AugAssign(targets[0], ast.Add(), value)]
                if type(value) is type(targets[0]):
                    yield (
                        COMMON,
                        "effect",
                        [_assignment(value, changed(targets[0], ctx=ast.Load()))],
                    )
                if outline.kinds[value] == {"NoneType"}:  # x = x.sort()
                    yield COMMON, "effect", [ast.Expr(value)]
                for best in ("min(x, y)", "max(x, y)"):
                    kept = fill(best, x=changed(targets[0], ctx=ast.Load()), y=value)
                    yield POSSIBLE, "effect", [changed(node, value=kept)]
        case ast.AugAssign(target, op, value):
            yield COMMON, "effect", [ast.Assign([target], value)]
            afresh = ast.BinOp(changed(target, ctx=ast.Load()), op, value)
            yield COMMON, "copy", [ast.Assign([target], afresh)]
            for other in (ast.Add, ast.Sub, ast.Mult, ast.Div):
                if not isinstance(op, other):
                    yield COMMON, "operator", [changed(node, op=other())]
            for rank, kind, new in _targets(target, outline):
                yield rank, kind, [changed(node, target=new)]
        case ast.Delete(targets):
            yield COMMON, "order", [changed(node, targets=targets[::-1])]
            for at, target in enumerate(targets):
                for rank, kind, new in _targets(target, outline):
                    yield (
                        rank,
                        kind,
                        [changed(node, targets=[*targets[:at], new, *targets[at + 1 :]])],
                    )
        case ast.Expr(ast.Compare(ast.Name() | ast.Subscript() as left, [ast.Eq()], [right])):
            yield COMMON, "effect", [_assignment(left, right)]
        case ast.Expr(value):
            yield COMMON, "effect", [ast.Return(value)]
            for each in ast.walk(value):  # a result that is thrown away
                if isinstance(each, ast.Name) and each.id in outline.variables[node]:
                    yield COMMON, "effect", [_assignment(each, value)]
        case ast.For(target):
            for rank, kind, new in _targets(target, outline):
                yield rank, kind, [changed(node, target=new)]
        case ast.While(test, body) if not _jumps(body):
            yield LIKELY, "branch", [ast.If(test, body, [])]
        case ast.If(test, body, []):
            if not _jumps(body):
                yield COMMON, "branch", [ast.While(test, body, [])]
            yield POSSIBLE, "branch", body
        case ast.If(_, body, orelse):
            yield LIKELY, "branch", [changed(node, body=orelse, orelse=body)]
        case ast.Break():
            yield COMMON, "branch", [ast.Continue()]
        case ast.Continue() | ast.Return() if _in_loop(node, outline):
            yield COMMON, "branch", [ast.Break()]
            yield COMMON, "branch", [ast.Continue()]
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Delete):
        yield from ((LIKELY, "variable", [new]) for new in renamed(node, outline))


def _targets(target: ast.expr, outline: Outline) -> Iterator[Variant]:
    """Other things to assign to. The names within a subscript are edited as expressions."""
    match target:
        case ast.Name(own):
            for other in outline.variables[target]:
                if other != own and outline.is_alike(own, other):
                    yield (
                        COMMON if own in outline.unread else LIKELY,
                        "variable",
                        changed(target, id=other),
                    )
        case ast.Tuple(items):
            yield from ((COMMON, "order", changed(target, elts=new)) for new in reorderings(items))
            for at, item in enumerate(items):
                for rank, kind, new in _targets(item, outline):
                    yield rank, kind, changed(target, elts=[*items[:at], new, *items[at + 1 :]])
        case ast.Subscript(ast.Subscript(table, x), y) | ast.Subscript(table, ast.Tuple([x, y])):
            for text in ("t[_np_.ix_(x, y)]", "t[y, x]", "t[x, y]"):
                yield LIKELY, "lookup", changed(fill(text, t=table, x=x, y=y), ctx=target.ctx)


def _joined_branches(node: ast.stmt, outline: Outline) -> Iterator[Edit]:
    """`if` for `elif` and the reverse, and an `else` too many or too few."""
    if not isinstance(node, ast.If):
        return
    if node.orelse:
        apart = [changed(node, orelse=[]), *node.orelse]
        is_elif = node.orelse[0].col_offset == node.col_offset
        line = node.orelse[0].lineno - (not is_elif)
        yield Edit(COMMON, "branch", line, [(node, apart)])
    else:
        block = _block(node, outline)
        for after in block[block.index(node) + 1 :][:1]:
            changes = [(node, [changed(node, orelse=[after])]), (after, [])]
            yield Edit(
                COMMON if isinstance(after, ast.If) else LIKELY, "branch", after.lineno, changes
            )


def _own_names(node: ast.stmt, outline: Outline) -> Iterator[Edit]:
    """A name of its own for a variable that overwrites another one."""
    target = node.targets[0] if isinstance(node, ast.Assign) else getattr(node, "target", None)
    if target is None or isinstance(node, ast.AugAssign):
        return
    block = _block(node, outline)
    for stored in (each for each in ast.walk(target) if _is_stored(each)):
        fresh: dict[str, ast.expr] = {stored.id: name(f"{stored.id}_")}
        others = (each for each in outline.parents if each is not stored and _is_stored(each))
        if not (stored.id in outline.parameters or any(each.id == stored.id for each in others)):
            continue
        changes: list[tuple[ast.stmt, list[ast.stmt]]]
        if isinstance(node, ast.For):
            changes = [(node, [changed(substituted(node, fresh), iter=node.iter)])]
        else:
            changes = [(each, [substituted(each, fresh)]) for each in block[block.index(node) :]]
            changes[0] = node, [changed(node, targets=[substituted(target, fresh)])]
        yield Edit(LIKELY, "overwrite", node.lineno, changes)


def _is_stored(node: ast.AST) -> TypeGuard[ast.Name]:
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)


def _moves(node: ast.stmt, outline: Outline) -> Iterator[Edit]:
    """To each other place in the same function. One level in or out is the most likely."""
    block, parent = _block(node, outline), outline.parents[node]
    at = block.index(node)

    def move(rank: int, anchor: ast.stmt, is_after: bool) -> Iterator[Edit]:
        if _jumps([node]) and not _in_loop(anchor, outline):
            return
        kind: Any = "place" if outline.parents[anchor] is parent else "indentation"
        if anchor in outline.ancestors(node):
            rest = _without(anchor, node)
            changes = [(anchor, [rest, node] if is_after else [node, rest])]
            kind = kind if is_after and node is block[-1] else "place"
        else:
            changes = [(node, []), (anchor, [anchor, node] if is_after else [node, anchor])]
            kind = kind if is_after and anchor.lineno < node.lineno else "place"
        yield Edit(rank, kind, node.lineno, changes)

    for index, sibling in enumerate(block):
        if sibling is not node:
            # Of two neighbours that change places, name the simple statement, or else the second.
            is_near = index == at - 1 or (index == at + 1 and isinstance(sibling, _BLOCKS))
            rank = COMMON if is_near and not isinstance(node, _BLOCKS) else LIKELY
            yield from move(rank, sibling, index > at)
            for inner in _inside(sibling, outline) if isinstance(sibling, _BLOCKS) else ():
                own_block = _block(inner, outline)
                is_top = outline.parents[inner] is sibling
                if inner is own_block[0]:
                    yield from move(COMMON if is_top and index > at else POSSIBLE, inner, False)
                is_end = inner is own_block[-1] and index == at - 1
                yield from move(COMMON if is_end else RARE, inner, True)
    for depth, outer in enumerate(outline.ancestors(node)):
        if not isinstance(outer, _BLOCKS):
            break
        yield from move(LIKELY if depth else COMMON, outer, False)
        yield from move(LIKELY if depth else COMMON, outer, True)
    if isinstance(parent, _BLOCKS) and 0 < at < len(block) - 1 and not _jumps(block[at:]):
        rest = parent  # this line and all below it are indented too far
        for each in block[at:]:
            rest = _without(rest, each)
        yield Edit(LIKELY, "indentation", node.lineno, [(parent, [rest, *block[at:]])])
    if at and isinstance(above := block[at - 1], _BLOCKS) and not above.orelse:
        for end in range(at + 2, min(at + 4, len(block)) + 1):  # or not far enough
            longer = changed(above, body=[*above.body, *block[at:end]])
            changes = [(above, [longer]), *((each, []) for each in block[at:end])]
            yield Edit(LIKELY, "indentation", node.lineno, changes)


def _additions(node: ast.stmt, outline: Outline) -> Iterator[Edit]:
    """A line that was left out below this one."""

    def then(rank: int, new: ast.stmt) -> Edit:
        line = node.end_lineno if isinstance(node, _BLOCKS) else None
        return Edit(rank, "missing", line or node.lineno, [(node, [node, new])])

    if not isinstance(node, (*_BLOCKS, ast.Return)):
        for twin in renamed(node, outline):  # the same for the other of a pair
            yield then(POSSIBLE, twin)
        used = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
        whole_numbers = [each for each in outline.variables[node] if "int" in outline.kinds[each]]
        for one, other in permutations(whole_numbers, 2):
            if one in used and other not in used and not isinstance(node, ast.Assign):
                yield then(RARE, substituted(node, {one: name(other)}))
    match node.targets[0] if isinstance(node, ast.Assign) else None:
        case (ast.Subscript(t, ast.Tuple([x, y])) | ast.Subscript(ast.Subscript(t, x), y)) as entry:
            mirror = fill("t[y, x]" if "matrix" in outline.kinds[t] else "t[y][x]", t=t, x=x, y=y)
            yield then(LIKELY, _assignment(mirror, changed(entry, ctx=ast.Load())))
    for each in outline.variables[node] if isinstance(node, ast.Continue) else ():
        if "sequence" in outline.kinds[each]:  # the round is left with nothing recorded for it
            recorded = ast.Expr(fill("t.append(0)", t=name(each)))
            yield Edit(POSSIBLE, "missing", node.lineno, [(node, [recorded, node])])
    parent = outline.parents[node]
    if node is not _block(node, outline)[-1] or isinstance(node, ast.Return):
        return
    variables = outline.variables[node]
    if isinstance(parent, ast.FunctionDef):
        yield from (then(LIKELY, ast.Return(name(each))) for each in variables)
    elif _in_loop(node, outline):
        yield then(POSSIBLE, ast.Break())
        yield then(POSSIBLE, ast.Continue())
        yield from (then(POSSIBLE, update) for update in _forgotten_updates(node, outline))


def _forgotten_updates(last: ast.stmt, outline: Outline) -> Iterator[ast.stmt]:
    """For the variables and containers that a loop reads, and never brings up to date."""
    loop = next(each for each in outline.ancestors(last) if isinstance(each, _LOOPS))
    inner = list(ast.walk(loop))
    read = {each.id for each in inner if isinstance(each, ast.Name)}
    updated = sorted({each.id for each in inner if _is_stored(each)})
    indices = [name(each) for each in updated if "int" in outline.kinds[each]]
    text = ast.unparse(loop)
    for stale in (each for each in outline.variables[last] if each in read - set(updated)):
        kinds, table = outline.kinds[stale], name(stale)
        if "int" in kinds:
            yield from (_assignment(table, fill(new, x=table)) for new in ("x + 1", "x - 1"))
        for fresh in updated:
            if outline.is_alike(stale, fresh) or kinds | outline.kinds[fresh] == NUMBERS:
                yield _assignment(table, name(fresh))
            for method in ("append", "remove") if "sequence" in kinds else ():
                if f"{stale}.{method}(" not in text:
                    yield ast.Expr(fill(f"t.{method}(x)", t=table, x=name(fresh)))
        if kinds & {"sequence", "dict"}:
            for i, j in permutations(indices, 2):
                for new in ("j", "t[i] + t[j]", "False"):
                    yield _assignment(fill("t[i]", t=table, i=i), fill(new, t=table, i=i, j=j))


def _assignment(target: ast.expr, value: ast.expr) -> ast.stmt:
    return ast.Assign([changed(target, ctx=ast.Store())], value)


def _block(node: ast.stmt, outline: Outline) -> list[ast.stmt]:
    parent = outline.parents[node]
    blocks = (getattr(parent, field, []) for field in ("body", "orelse", "finalbody"))
    return next([each for each in b if each in outline.parents] for b in blocks if node in b)


def _inside(block: ast.stmt, outline: Outline) -> list[ast.stmt]:
    inner = (each for each in ast.walk(block) if isinstance(each, ast.stmt))
    return [each for each in inner if each is not block and each in outline.parents]


def _without(block: Any, node: ast.stmt) -> Any:
    if not isinstance(block, _BLOCKS):
        return block
    body, orelse = (
        [_without(each, node) for each in part if each is not node]
        for part in (block.body, block.orelse)
    )
    return changed(block, body=body or [ast.Pass()], orelse=orelse)


def _jumps(statements: list[ast.stmt]) -> bool:
    """Whether they hold a `break` or `continue` that needs a loop round them."""
    return any(
        isinstance(each, ast.Break | ast.Continue)
        or (isinstance(each, ast.If) and _jumps([*each.body, *each.orelse]))
        for each in statements
    )


def _in_loop(node: ast.AST, outline: Outline) -> bool:
    enclosing = (each for each in outline.ancestors(node) if not isinstance(each, ast.If))
    return isinstance(next(enclosing, None), _LOOPS)
