"""`dendrolab start`: a folder of notebooks to work in, and JupyterLab open on it."""

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from dendrolab.errors import UserError
from dendrolab.paths import shipped


def start(folder: Path, open_lab: bool = True) -> None:
    notebooks = sorted(shipped("assignments").glob("*/*.ipynb"))
    if not notebooks:
        raise UserError("This copy of dendrolab has no notebooks. Open the one in your handout.")
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is a file. Name a folder for the notebooks.")
    for notebook in notebooks:
        target = folder / notebook.parent.name / notebook.name
        copied = copy_if_new(notebook, target)
        for file in filter(Path.is_file, notebook.parent.rglob("*")):  # its checks and its data
            copy_if_new(file, target.parent / file.relative_to(notebook.parent))
        print(f"{'Copied' if copied else 'Kept your'} {target}")
    if open_lab:
        _open_lab(folder.resolve())


def copy_if_new(source: Path, target: Path) -> bool:
    if os.path.lexists(target):
        return False
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)  # without its mode: an installed file may be read-only
    return True


def _open_lab(folder: Path) -> None:
    if find_spec("jupyterlab") is None:
        raise UserError("The notebooks are ready, but JupyterLab is not: pip install jupyterlab")
    command = [sys.executable, "-m", "jupyterlab"]
    if sys.platform == "win32":
        subprocess.run(command, cwd=folder, check=False)
    else:
        sys.stdout.flush()
        os.chdir(folder)
        os.execv(sys.executable, command)  # so that Ctrl-C is JupyterLab's to handle
