"""Zip files that are the same, byte for byte, whenever their contents are."""

import io
import stat
from collections.abc import Collection, Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from dendrograder.machine import write_file
from dendrolab.errors import UserError


def write_zip(
    out: Path, entries: Mapping[str, bytes | Path], executable: Collection[str] = ()
) -> None:
    """Write each entry under its name. `out` is replaced only by a finished zip."""
    if out.suffix.lower() != ".zip" or out.is_dir():
        raise UserError(f"--out must name a .zip file, and {out} does not.")
    write_file(out, zipped(entries, executable))


def zipped(
    entries: Mapping[str, bytes | Path], executable: Collection[str] = (), *, quick: bool = False
) -> bytes:
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for name, data in sorted(as_bytes(entries).items()):
            info = ZipInfo(name, date_time=(2020, 1, 1, 0, 0, 0))
            info.create_system = 3  # Unix, so that the modes count
            info.external_attr = (stat.S_IFREG | (0o755 if name in executable else 0o644)) << 16
            archive.writestr(info, data, ZIP_DEFLATED, compresslevel=1 if quick else None)
    return file.getvalue()


def as_bytes(entries: Mapping[str, bytes | Path]) -> dict[str, bytes]:
    return {
        name: content.read_bytes() if isinstance(content, Path) else content
        for name, content in entries.items()
    }


def files_in(folder: Path, prefix: str) -> dict[str, Path]:
    """Entries for everything in `folder`, but for caches and hidden files."""
    inside = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {
        f"{prefix}/{path.as_posix()}": folder / path
        for path in inside
        if not any(part.startswith(".") or part == "__pycache__" for part in path.parts)
    }
