"""Short digests of code, which tell when something made from it is out of date."""

import inspect
import re
from collections.abc import Collection, Iterable
from functools import cache
from hashlib import sha256
from pathlib import Path
from types import ModuleType

import dendrolab

_ENGINE = Path(__file__).parents[1]
_KIT = Path(dendrolab.__file__).parent
JUDGES = _KIT / "judges"
_RELATIVE_IMPORT = re.compile(r"^from (\.[\w.]*)", re.M)


def digest(*texts: str) -> str:
    return sha256("\0".join(texts).encode()).hexdigest()[:16]


def of_files(files: Iterable[Path]) -> str:
    """The same wherever the files lie, and whatever their line ends."""
    texts = (file.read_text(encoding="utf-8") for file in files)
    return digest(*sorted(_RELATIVE_IMPORT.sub("from", text) for text in texts))


def lifted(test: Path) -> str:
    """The text of a lesson's test file, with its imports as they read from one folder up."""

    def one_up(found: re.Match[str]) -> str:
        module = (
            found[1][1:]
            if found[1].startswith("..")
            else f".{test.parent.name}{found[1]}".rstrip(".")
        )
        return f"from {module}"

    return _RELATIVE_IMPORT.sub(one_up, test.read_text(encoding="utf-8"))


@cache
def engine_stamp() -> str:
    folders = [_ENGINE, *(_ENGINE / name for name in ("authoring", "grading", "sandbox"))]
    folders += [_KIT / name for name in ("notebook", "execution", "checking")]
    return of_files(file for folder in folders for file in folder.glob("*.py"))


def sources(module: ModuleType, folders: Collection[Path]) -> set[Path]:
    """The files within `folders` on which a module depends, its own among them."""
    found: set[Path] = set()
    waiting, seen = [module], {module}
    while waiting:
        current = waiting.pop()
        file = Path(getattr(current, "__file__", None) or "")
        # A package's attributes depend on what else happens to have been imported.
        if file.name != "__init__.py" and any(map(file.is_relative_to, folders)):
            found.add(file)
            used = {inspect.getmodule(value) for value in vars(current).values()}
            waiting += [each for each in used - seen if each]
            seen.update(waiting)
    return found
