"""Code that a student keeps in files beside the notebook, which is in the current folder."""

import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from importlib.machinery import FileFinder, SourceFileLoader
from importlib.util import decode_source
from pathlib import Path
from typing import Any

from dendrolab.errors import UserError
from dendrolab.notebook import later_syntax
from dendrolab.notebook.cells import Cell, read_cells

# `%run FILE`, as it is typed and as an exported script spells it.
_RUN = re.compile(
    r"""^(?:%run +|get_ipython\(\)\.run_line_magic\('run', ')(?:-\w+ +)*"""
    r"""(?:"([^"\n]+)"|'([^'\n]+)'|([^\s'"]+)).*""",
    re.M,
)


def modules() -> list[str]:
    return [path.read_text("utf-8", "replace") for path in sorted(Path.cwd().glob("*.py"))]


def with_code_run(cells: Iterable[Cell]) -> list[Cell]:
    """The cells, with each `%run` replaced by the code of its file."""
    return [replace(cell, source=_RUN.sub(_code_run, cell.source)) for cell in cells]


def _code_run(magic: re.Match[str]) -> str:
    file = Path(magic[1] or magic[2] or magic[3])
    for path in (file, Path(file.name), Path(f"{file}.py")):
        with suppress(OSError, ValueError, UserError):
            cells = read_cells(path.read_bytes(), path.name)
            return "\n".join(cell.source for cell in cells if cell.kind == "code")
    return f"from {file.stem} import *"  # which finds it in another folder, or says what is missing


def folders() -> list[Path]:
    """Those that hold scripts and are no package: `%cd` or `os.chdir` may have led there."""
    found = {script.parent for script in Path.cwd().glob("[!.]*/*.py")}
    return sorted(folder for folder in found if not (folder / "__init__.py").exists())


def accept_later_syntax() -> None:
    """Let these files be imported even if they were written for a later Python."""
    for folder in map(str, [Path.cwd(), *folders()]):
        sys.path_importer_cache[folder] = FileFinder(folder, (_LaterSyntaxLoader, [".py"]))


class _LaterSyntaxLoader(SourceFileLoader):
    def source_to_code(self, data: Any, path: Any, **_options: Any) -> Any:  # type: ignore[override]
        try:
            return compile(data, path, "exec", dont_inherit=True)
        except SyntaxError:
            older = later_syntax.rewritten(decode_source(data))
            return compile(older, path, "exec", later_syntax.LAZY_ANNOTATIONS, dont_inherit=True)
