"""Filling a scratch folder, and removing it whatever has been done to it."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from uuid import uuid4


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def wipe(top: Path) -> None:
    """`shutil.rmtree` fails on folders that are closed or nested thousands deep."""
    waiting = [top]
    with suppress(OSError):
        while waiting:
            folder = waiting.pop()
            for entry in list(os.scandir(folder)):
                if entry.is_dir(follow_symlinks=False):
                    os.chmod(entry.path, 0o700)
                    waiting.append(Path(entry.path).rename(top / uuid4().hex))
                else:
                    os.unlink(entry.path)
            if folder != top:
                folder.rmdir()
        top.rmdir()
