"""Landlock's first version, in Linux 5.13 to 5.18, refuses to move a file to another folder."""

import errno
import os
import pathlib
import shutil
from collections.abc import Callable
from typing import Any


def move_by_copying() -> None:
    """Make `os.rename` and `os.replace` do as `mv` does between disks, so that they still work."""
    for name in ("rename", "replace"):
        move = _with_copying(getattr(os, name))
        setattr(os, name, move)
        if accessor := getattr(pathlib, "_normal_accessor", None):  # Python 3.10 keeps its own
            setattr(accessor, name, move)


def _with_copying(rename: Callable[..., None]) -> Callable[..., None]:
    def move(src: str, dst: str, **folders: Any) -> None:
        try:
            rename(src, dst, **folders)
        except OSError as error:
            if error.errno != errno.EXDEV or folders:
                raise
            if os.path.isdir(src):
                shutil.copytree(src, dst)
                shutil.rmtree(src)
            else:
                shutil.copyfile(src, dst)
                os.remove(src)

    return move
