"""Which release made a course folder, and what each file held then. That shows what was edited."""

import codecs
import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from dendrograder import __version__
from dendrograder.authoring.seeds import STATE
from dendrograder.authoring.skipping import nbgrader_of, source_of
from dendrograder.digests import digest
from dendrolab.errors import UserError

MANIFEST_FILE = f"{STATE}/manifest.json"
_FIRST = Path(__file__).with_name("manifest-0.1.0.json")  # that release wrote none
_ONLY_IN_FIRST = ("hidden_tests/answers/slips.py", "hidden_tests/reference/naive.py")


@dataclass(frozen=True)
class Manifest:
    version: str
    files: dict[str, str]  # by relative path, the `content_digest` of what the kit put there

    def encoded(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self, order="sorted")) + b"\n"


def read_manifest(root: Path) -> Manifest | None:
    """None if `init` did not make the folder."""
    file = root / MANIFEST_FILE
    if not file.is_file():
        if not any((root / name).is_file() for name in _ONLY_IN_FIRST):
            return None
        file = _FIRST
    try:
        return msgspec.json.decode(file.read_bytes(), type=Manifest)
    except msgspec.DecodeError as error:
        raise UserError(f"{file} is damaged: {error}. Restore it from a copy.") from None


def upgrade_advice(root: Path | None) -> str:
    """A sentence for a folder that another release made, or else nothing."""
    manifest = root and read_manifest(root)
    if not manifest or manifest.version == __version__:
        return ""
    return (
        f"This course folder is from Dendrolab {manifest.version}, and {__version__} is "
        "installed. Run `dendrograder upgrade` in it."
    )


def content_digest(name: str, content: bytes) -> str:
    """The same after git has changed the line ends, or Jupyter has only run and saved the file."""
    content = content.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
    if name.endswith(".ipynb"):
        with suppress(ValueError, LookupError, TypeError):  # damaged, and so edited
            cells = [
                (source_of(cell), nbgrader_of(cell), cell.get("attachments") or None)
                for cell in json.loads(content)["cells"]
                if source_of(cell).strip()
            ]
            return digest(json.dumps(cells, sort_keys=True))
    return digest(content)
