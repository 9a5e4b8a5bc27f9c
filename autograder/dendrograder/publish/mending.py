"""Changing an instructor's Python file just enough to follow the names and files that moved."""

import ast
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

_RENAMED = json.loads((Path(__file__).parent / "templates" / "renamed.json").read_bytes())
_Edit = tuple[ast.stmt | ast.keyword, int | None, str]  # node, length (None: all of it), new text


def mended(source: bytes, path: str, moves: Mapping[str, str]) -> bytes:
    """`path` is where the file was in the course folder, and `moves` gives new paths."""
    tree = ast.parse(source)
    lines = source.removeprefix(b"\xef\xbb\xbf").splitlines(keepends=True)
    edits = sorted(_edits(tree, path, moves), key=lambda e: (e[0].lineno, e[0].col_offset))
    for node, length, text in reversed(edits):
        first, start = node.lineno - 1, node.col_offset
        last = first if length else (node.end_lineno or 0) - 1
        end = start + length if length else node.end_col_offset
        lines[first : last + 1] = [lines[first][:start] + text.encode() + lines[last][end:]]
    return b"".join(lines) if edits else source


def _edits(tree: ast.AST, path: str, moves: Mapping[str, str]) -> Iterator[_Edit]:
    for node in ast.walk(tree):
        match node:
            case ast.ImportFrom():
                imports = _imports(node, path, moves)
                if imports != [ast.unparse(node)]:
                    yield node, None, ("; " if node.col_offset else "\n").join(imports)
            case ast.Call(func=ast.Name(id="Exercise") | ast.Attribute(attr="Exercise")):
                for keyword in node.keywords:
                    if new := _RENAMED["exercise_keywords"].get(keyword.arg):
                        yield keyword, len(keyword.arg or ""), new


def _imports(node: ast.ImportFrom, path: str, moves: Mapping[str, str]) -> list[str]:
    """The statements that bind the same names as `node` did."""
    by_module = defaultdict(list)
    for alias in node.names:
        if node.level:
            module, name = _relative_module(node, alias.name, path, moves), alias.name
        else:
            module, name = _absolute(node.module or "", alias.name)
        local = alias.asname or alias.name
        by_module[module].append(f"{name} as {local}" if alias.asname or local != name else name)
    return [f"from {module} import {', '.join(names)}" for module, names in by_module.items()]


def _absolute(module: str, name: str) -> tuple[str, str]:
    if moved := _RENAMED["modules"].get(f"{module}.{name}"):
        module, _, name = moved.rpartition(".")
        return module, name
    module = _RENAMED["modules"].get(module, module)
    return module, _RENAMED["names"].get(f"{module}.{name}", name)


def _relative_module(node: ast.ImportFrom, name: str, path: str, moves: Mapping[str, str]) -> str:
    folders = PurePosixPath(path).parents
    module = folders[min(node.level, len(folders)) - 1].joinpath(*(node.module or "").split("."))
    if moved := moves.get(f"{module / name}.py"):  # the name is itself a module
        module = PurePosixPath(moved).parent
    elif moved := moves.get(f"{module}.py"):
        module = PurePosixPath(moved).with_suffix("")
    elif path not in moves:
        return "." * node.level + (node.module or "")
    above = PurePosixPath(moves.get(path, path)).parents
    level, top = next((n, up) for n, up in enumerate(above, 1) if module.is_relative_to(up))
    return "." * level + ".".join(module.relative_to(top).parts)
