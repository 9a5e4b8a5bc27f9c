"""Short digests of code, which tell when something made from it is out of date."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from hashlib import sha256
from pathlib import Path

import dendrolab

ENGINE = Path(__file__).parents[1]
BUILT_IN_TESTS = ENGINE / "course"
_KIT = Path(dendrolab.__file__).parent
# What a test can import that belongs to the subject, and not to the engine.
_SUBJECT = (BUILT_IN_TESTS, _KIT / "judges", _KIT / "data.py")
_RELATIVE_IMPORT = re.compile(r"^from (\.[\w.]*)", re.M)
_Import = ast.Import | ast.ImportFrom


def digest(*parts: str | bytes) -> str:
    data = (p if isinstance(p, bytes) else p.encode(errors="backslashreplace") for p in parts)
    return sha256(b"\0".join(data)).hexdigest()[:16]


def of_files(files: Iterable[Path]) -> str:
    """The same wherever the files lie, and whatever their line ends."""
    texts = (file.read_text(encoding="utf-8-sig") for file in files)
    return digest(*sorted(_RELATIVE_IMPORT.sub("from", text) for text in texts))


@cache
def engine_stamp() -> str:
    folders = [ENGINE, *(ENGINE / name for name in ("authoring", "grading", "sandbox"))]
    folders += [_KIT / name for name in ("notebook", "execution", "checking")]
    return of_files(file for folder in folders for file in folder.glob("*.py"))


def of_tests(test: Path, folder: Path) -> str:
    """Changes with the test file, and with anything of the course's that it imports."""
    return of_files(_with_imports([test], folder))


def of_strategies(test: Path, folder: Path, data: Iterable[bytes] = ()) -> str:
    """Like `of_tests`, but blind to the tests' bodies and to an Exercise's keywords.

    Drawing takes seconds, and a new assert, judge or known mistake does not change the inputs.
    """
    text = test.read_text(encoding="utf-8-sig")
    statements = ast.parse(text).body
    code = [node for statement in statements for node in _outside_tests(statement)]
    used = {name.id for node in code for name in ast.walk(node) if isinstance(name, ast.Name)}
    imports = [node for node in statements if isinstance(node, _Import)]
    imports += [each for node in code for each in ast.walk(node) if isinstance(each, _Import)]
    files = [file for node in imports for file in _imported(node, test, used | {"*"})]
    lines = text.split("\n")
    shown = [line for node in code for line in lines[node.lineno - 1 : node.end_lineno]]
    return digest(*shown, of_files(_with_imports(files, folder)), *data)


def _outside_tests(statement: ast.stmt) -> Iterable[ast.stmt | ast.expr]:
    match statement:
        case ast.Import() | ast.ImportFrom():
            return []
        case ast.FunctionDef(name=name, decorator_list=decorators) if name.startswith("test_"):
            return decorators
        case ast.Assign(value=ast.Call(func=ast.Name(id="Exercise" | "Written"), args=args)):
            return args
    return [statement]


def _with_imports(files: Iterable[Path], folder: Path) -> set[Path]:
    """Those of `files` that are the course's, and all that they import in turn."""
    found: set[Path] = set()
    waiting = list(files)
    while waiting:
        file = waiting.pop()
        if file not in found and any(map(file.is_relative_to, (folder, *_SUBJECT))):
            found.add(file)
            for node in _imports_in(file.read_bytes()):
                waiting += _imported(node, file)
    return found


@cache
def _imports_in(source: bytes) -> list[_Import]:
    return [node for node in ast.walk(ast.parse(source)) if isinstance(node, _Import)]


def _imported(node: _Import, file: Path, used: Collection[str] | None = None) -> Iterator[Path]:
    """The files behind an import in `file`, or only those behind the `used` names."""
    for alias in node.names:
        if used is not None and (alias.asname or alias.name.partition(".")[0]) not in used:
            continue
        module = [node.module] if isinstance(node, ast.ImportFrom) and node.module else []
        parts = ".".join([*module, alias.name]).split(".")
        if isinstance(node, ast.ImportFrom) and node.level:
            top = file.parents[node.level - 1]
        else:
            top = (ENGINE if parts[0] == ENGINE.name else _KIT).parent
        # The last part is a module, or else a name in one.
        paths = (top.joinpath(*parts), top.joinpath(*parts[:-1]))
        files = (each for path in paths for each in (Path(f"{path}.py"), path / "__init__.py"))
        yield from [each for each in files if each.is_file()][:1]
