"""Code that a student keeps in files beside the notebook, which is in the current folder."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from dendrolab.errors import UserError
from dendrolab.notebook.cells import Cell, read_cells

# These forms of `%run` share the notebook's variables, as if the file's code stood in the cell.
_RUN = re.compile(r"^%run +(?:-i +(\S+)|(\S+\.ipynb\S*)) *$", re.M)


def modules() -> list[str]:
    return [path.read_text("utf-8", "replace") for path in sorted(Path.cwd().glob("*.py"))]


def with_code_run(cells: Iterable[Cell]) -> list[Cell]:
    return [replace(cell, source=_RUN.sub(_code_run, cell.source)) for cell in cells]


def _code_run(magic: re.Match[str]) -> str:
    file = Path((magic[1] or magic[2]).strip("'\""))
    with suppress(OSError, ValueError, UserError):
        cells = read_cells((file if file.is_file() else Path(file.name)).read_bytes(), file.name)
        return "\n".join(cell.source for cell in cells if cell.kind == "code")
    return magic[0]


def folders() -> list[Path]:
    """Those that hold scripts and are no package: `%cd` or `os.chdir` may have led there."""
    found = {script.parent for script in Path.cwd().glob("[!.]*/*.py")}
    return sorted(folder for folder in found if not (folder / "__init__.py").exists())
