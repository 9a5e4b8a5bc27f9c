"""The number of cores, and writing files so that none is ever left half written."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def write_file(path: Path, data: bytes, *, durable: bool = False) -> None:
    """Replace `path` only once all of `data` is written. A durable file outlasts a power cut."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_all(files: Mapping[Path, bytes | None]) -> None:
    """Write each file, or delete it if its content is None."""
    for path, content in files.items():
        if content is None:
            path.unlink(missing_ok=True)
        else:
            write_file(path, content)
