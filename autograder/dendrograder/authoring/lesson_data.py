"""A lesson's data: the files beside its notebook that are meant for students."""

import re
from collections.abc import Iterable, Mapping
from fnmatch import fnmatch
from pathlib import Path

# What nbgrader is told not to copy.
IGNORED = (".*", "*.pyc", "__pycache__", "Thumbs.db", "desktop.ini")
DATA_FOLDER = "data"
MAX_FILES, MAX_MB = 500, 50
_CODE = (".py", ".ipynb")
_REGION = re.compile(r"BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME).*?END \1", re.S)


def files_beside(notebook: Path) -> dict[str, Path]:
    """Everything in the notebook's folder but itself and its self-checks, by relative path."""
    ours = notebook, notebook.with_suffix(".checks")
    paths = sorted(p for p in notebook.parent.rglob("*") if p.is_file() and p not in ours)
    names = {path.relative_to(notebook.parent).as_posix(): path for path in paths}
    return {
        name: path
        for name, path in names.items()
        if not any(fnmatch(part, pattern) for part in name.split("/") for pattern in IGNORED)
    }


def laid_over(own: Mapping[str, bytes], data: Mapping[str, bytes]) -> dict[str, bytes]:
    """A student's files with the lesson's data, which replaces whatever stands in its way."""

    def clashes(name: str) -> bool:
        return any(name.startswith(f"{path}/") or path.startswith(f"{name}/") for path in data)

    return {**{name: content for name, content in own.items() if not clashes(name)}, **data}


def is_code(path: Path) -> bool:
    return path.suffix.lower() in _CODE


def data_files(solution: Path, sources: Iterable[str]) -> dict[str, Path]:
    """Files in data/, and those that the cells name where students can read it. Never code.

    Any other file may be a marker's notes or a picture of an answer.
    """
    public = "\n".join(_REGION.sub("", source) for source in sources)

    def is_named(path: Path) -> bool:
        return bool(path.suffix and re.search(rf"(?<![\w.-]){re.escape(path.name)}(?!\w)", public))

    return {
        name: path
        for name, path in files_beside(solution).items()
        if not is_code(path) and (name.startswith(f"{DATA_FOLDER}/") or is_named(path))
    }
