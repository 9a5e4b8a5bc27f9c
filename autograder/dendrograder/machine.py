"""The number of cores, and writing files so that none is ever left half written."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """A file to write, which takes the place of `path` only once it is whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_all(files: Mapping[Path, bytes | None]) -> None:
    """Write each file, or delete it if its content is None."""
    for path, content in files.items():
        if content is None:
            path.unlink(missing_ok=True)
        else:
            with drafted(path) as draft:
                draft.write_bytes(content)
