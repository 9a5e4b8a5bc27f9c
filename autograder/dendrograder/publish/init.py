"""`dendrograder init`: a copy of the course for an instructor to edit."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from dendrograder import __version__
from dendrograder.archive import files_in
from dendrograder.authoring.catalog import OWN_TESTS, SETTINGS_FILE
from dendrograder.authoring.manifest import MANIFEST_FILE, Manifest, content_digest, upgrade_advice
from dendrograder.authoring.seeds import folder_seed
from dendrograder.authoring.stamps import BUILT_IN_TESTS
from dendrograder.machine import write_file
from dendrolab.errors import UserError
from dendrolab.paths import shipped

_TEMPLATES = Path(__file__).parent / "templates"
TOP_FILES = {
    SETTINGS_FILE: _TEMPLATES / SETTINGS_FILE,
    "nbgrader_config.py": _TEMPLATES / "nbgrader_config.txt",
    ".gitattributes": _TEMPLATES / "gitattributes.txt",
    ".gitignore": _TEMPLATES / "gitignore.txt",
}


def init(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is a file. Name a folder for the course.")
    if advice := upgrade_advice(folder):
        raise UserError(advice)
    files = course_files()
    kept = [name for name, content in files.items() if not _write_new(folder / name, content)]
    _write_new(folder / MANIFEST_FILE, manifest_of(files).encoded())
    folder_seed(folder)
    print(f"{folder} is a course folder. It holds the answers, so keep it from students.")
    if kept:
        print(f"Files that were already there, and were left as they were: {len(kept)}.")
    print(f"Edit {SETTINGS_FILE}, solutions/ and {OWN_TESTS}/, then run `dendrograder release`.")


def course_files() -> dict[str, bytes]:
    """The contents of a new course folder, by relative path."""
    files = {
        **TOP_FILES,
        **files_in(shipped("solutions", BUILT_IN_TESTS.parent), "solutions"),
        **files_in(shipped("assignments"), "assignments"),
        **files_in(BUILT_IN_TESTS, OWN_TESTS),
    }
    contents = {name: file.read_bytes() for name, file in files.items()}
    # An instructor finds every test file at hidden_tests/test_NAME.py, ours among them.
    for test in BUILT_IN_TESTS.glob("*/test_*.py"):
        del contents[f"{OWN_TESTS}/{test.parent.name}/{test.name}"]
        contents[f"{OWN_TESTS}/{test.name}"] = _moved_up_a_folder(test).encode()
    return contents


def is_generated(name: str) -> bool:
    """Whether `release` makes this file of a course folder."""
    return name.startswith(("assignments/", f"{OWN_TESTS}/drawn/")) or name.endswith(".checks")


def manifest_of(files: Mapping[str, bytes]) -> Manifest:
    names = (name for name in files if not is_generated(name))
    return Manifest(__version__, {name: content_digest(name, files[name]) for name in names})


def _moved_up_a_folder(test: Path) -> str:
    """The text of a lesson's test file, with its imports as they read from one folder up."""

    def one_up(found: re.Match[str]) -> str:
        dots, module = found.groups()
        parts = [test.parent.name, module] if dots == "." else [module]
        return f"from .{'.'.join(filter(None, parts))}"

    return re.sub(r"(?m)^from (\.+)([\w.]*)", one_up, test.read_text(encoding="utf-8"))


def _write_new(path: Path, content: bytes) -> bool:
    if os.path.lexists(path):
        return False
    write_file(path, content)
    return True
