"""Short digests of code, which tell when something made from it is out of date."""

import ast
import os
import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import islice
from pathlib import Path

import dendrolab
from dendrograder.digests import digest

ENGINE = Path(__file__).parents[1]
BUILT_IN_TESTS = ENGINE / "course"
_KIT = Path(dendrolab.__file__).parent
_PACKAGES = {package.name: package.parent for package in (ENGINE, _KIT)}
# What a test can import that belongs to the subject, and not to the engine.
_SUBJECT = (BUILT_IN_TESTS, _KIT / "judges", _KIT / "data.py")
_RELATIVE_IMPORT = re.compile(r"^from (\.[\w.]*)", re.M)
_Import = ast.Import | ast.ImportFrom


def of_files(files: Iterable[Path]) -> str:
    """The same wherever the files lie, and whatever their line ends."""
    texts = (file.read_text(encoding="utf-8-sig") for file in files)
    return digest(*sorted(_RELATIVE_IMPORT.sub("from", text) for text in texts))


@cache
def engine_stamp() -> str:
    """Changes with any of the code that decides a mark or its feedback."""
    folders = [ENGINE, *(ENGINE / name for name in ("authoring", "grading", "sandbox"))]
    folders += [_KIT / name for name in ("notebook", "execution", "checking")]
    folders.append(_KIT / "checking" / "line_search")
    return of_files(file for folder in folders for file in folder.glob("*.py"))


def of_tests(test: Path, folder: Path) -> str:
    """Changes with the test file, and with anything of the course's that it imports."""
    return of_files(with_imports([test], folder))


def of_strategies(test: Path, folder: Path, data: Iterable[bytes] = ()) -> str:
    """Like `of_tests`, but blind to the tests' bodies and to an Exercise's keywords.

    Drawing takes seconds, and a new assert, judge or known mistake does not change the inputs.
    """
    text = test.read_text(encoding="utf-8-sig")
    statements = ast.parse(text).body
    code = [node for statement in statements for node in _outside_tests(statement)]
    used = {name.id for node in code for name in ast.walk(node) if isinstance(name, ast.Name)}
    imports = [node for node in statements if isinstance(node, _Import)]
    imports += [each for node in code for each in _imports_under(node)]
    files = [file for node in imports for file in _imported(node, test, used | {"*"})]
    lines = text.split("\n")
    shown = [line for node in code for line in lines[node.lineno - 1 : node.end_lineno]]
    return digest(*shown, of_files(with_imports(files, folder)), *data)


def _outside_tests(statement: ast.stmt) -> Iterable[ast.stmt | ast.expr]:
    match statement:
        case ast.Import() | ast.ImportFrom():
            return []
        case ast.FunctionDef(name=name, decorator_list=decorators) if name.startswith("test_"):
            return decorators
        case ast.Assign(value=ast.Call(func=ast.Name(id="Exercise" | "Written"), args=args)):
            return args
    return [statement]


def with_imports(files: Iterable[Path], folder: Path) -> set[Path]:
    """Those of `files` that are the course's, and all that they import in turn."""
    found: set[Path] = set()
    waiting = set(files)
    while waiting:
        file = waiting.pop()
        if file not in found and not {folder, *_SUBJECT}.isdisjoint([file, *file.parents]):
            found.add(file)
            for node in _imports_in(file.read_bytes()):
                waiting.update(_imported(node, file))
    return found


@cache
def _imports_in(source: bytes) -> list[_Import]:
    return list(_imports_under(ast.parse(source)))


def _imports_under(node: ast.AST) -> Iterator[_Import]:
    if isinstance(node, _Import):
        yield node
    elif not isinstance(node, ast.expr):  # most of a tree, and no import can be there
        for child in ast.iter_child_nodes(node):
            yield from _imports_under(child)


def _imported(node: _Import, file: Path, used: Collection[str] | None = None) -> Iterator[Path]:
    """The files behind an import in `file`, or only those behind the `used` names."""
    module, level = (node.module, node.level) if isinstance(node, ast.ImportFrom) else (None, 0)
    for alias in node.names:
        parts = ".".join(filter(None, [module, alias.name])).split(".")
        top = file.parents[level - 1] if level else _PACKAGES.get(parts[0])
        bound = alias.asname or alias.name.partition(".")[0]
        if top and (used is None or bound in used):
            # The last part is a module, or else a name in one.
            stems = (os.path.join(top, *parts), os.path.join(top, *parts[:-1]))
            files = (stem + end for stem in stems for end in (".py", "/__init__.py"))
            yield from map(Path, islice(filter(os.path.isfile, files), 1))
