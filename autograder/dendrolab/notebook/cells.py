"""A notebook or an exported script as a list of cells."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field

from dendrolab.errors import UserError
from dendrolab.notebook.scripts import looks_like_script, split_script

MAX_NOTEBOOK_BYTES = 100 * 2**20  # with its saved output
MAX_JSON_VALUES = 5_000_000  # each takes up to 100 bytes of memory, however short it is on disk
MAX_SOURCE_CHARACTERS = 5_000_000  # code and text, without output
MAX_CELLS = 20_000

_CONFLICT_MARK = re.compile(r"^(?:<{7}|={7}|>{7}).*", re.M)
_BINARY_KINDS = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip archive or an Office document",
    b"\xd0\xcf\x11\xe0": "an Office document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"Rar!": "a RAR archive",
    b"7z\xbc\xaf": "a 7-Zip archive",
    b"\x1f\x8b": "a gzip archive",
    b"{\\rtf": "a rich text document",
    b"version https://git-lfs": "a Git LFS pointer",
}


@dataclass(frozen=True)
class Cell:
    kind: str  # "code", "markdown" or "raw"
    source: str  # with "\n" line ends
    label: str = ""  # nbgrader's grade_id, else the cell's id: a hint, never a need
    count: int = field(default=0, repr=False, compare=False)  # the n of `Out[n]`


def read_cells(data: bytes, filename: str) -> tuple[Cell, ...]:
    """The cells of a notebook or script, or a UserError that says what the file is instead."""
    if len(data) > MAX_NOTEBOOK_BYTES:
        raise too_large(filename)
    for signature, kind in _BINARY_KINDS.items():
        if data.startswith(signature):
            raise _not_a_notebook(filename, kind)
    text = data.decode(json.detect_encoding(data), errors="replace")
    start = re.search(r"[^\s\0\ufeff]", text)
    if start is None:
        raise UserError(f"{filename} is empty. Save the notebook, then hand it in again.")
    if start[0] == "<":
        raise _not_a_notebook(filename, "a web page (an HTML export)")
    if start[0] == "{":
        cells = _without_conflicts(text[start.start() :], filename)
    elif "\0" not in text and (filename.lower().endswith(".py") or looks_like_script(text)):
        _limit(len(text), MAX_SOURCE_CHARACTERS, "characters of code and text", filename)
        pieces = split_script(_text(text).lstrip("\ufeff"))
        cells = [Cell(kind, _text(source)) for kind, source in pieces]
    else:
        raise _not_a_notebook(filename, "binary data" if "\0" in text else "plain text")
    _limit(len(cells), MAX_CELLS, "cells", filename)
    size = sum(len(cell.source) for cell in cells)
    _limit(size, MAX_SOURCE_CHARACTERS, "characters of code and text", filename)
    return tuple(cells)


def too_large(filename: str) -> UserError:
    return UserError(
        f"{filename} is too large: the limit is {MAX_NOTEBOOK_BYTES // 2**20} MB. "
        "Clear its output, save it, then hand it in again."
    )


def _not_a_notebook(filename: str, kind: str) -> UserError:
    return UserError(f"{filename} is {kind}, not a notebook. Hand in the .ipynb file itself.")


def _limit(count: int, limit: int, what: str, filename: str) -> None:
    if count > limit:
        raise UserError(f"{filename} is too large: the limit is {limit:,} {what}.")


def _without_conflicts(text: str, filename: str) -> list[Cell]:
    """Git often leaves a conflict in the outputs or the counts alone, and then either side does."""
    if "\n<<<<<<<" in text:
        pieces = _CONFLICT_MARK.split(text)
        sides = ("".join(p for at, p in enumerate(pieces) if at % 3 != drop) for drop in (2, 1))
        with suppress(UserError):
            ours, theirs = (_notebook_cells(_parse(side, filename), filename) for side in sides)
            if ours == theirs:
                return ours
    return _notebook_cells(_parse(text, filename), filename)


def _parse(text: str, filename: str) -> dict[str, object]:
    _limit(sum(map(text.count, ",[{")), MAX_JSON_VALUES, "JSON values", filename)
    # No number matters here, and int() refuses very long ones.
    decoder = json.JSONDecoder(strict=False, parse_int=float)
    try:
        notebook: dict[str, object] = decoder.raw_decode(text)[0]
    except RecursionError:
        raise UserError(f"{filename} is too deeply nested to be a notebook.") from None
    except json.JSONDecodeError as error:
        if text.startswith("<<<<<<<", error.pos):
            fault = f"has an unresolved Git conflict at line {error.lineno}. Resolve it"
        elif error.msg.startswith("Unterminated") or "}" not in text[error.pos :]:
            fault = "is cut off: it was not saved or uploaded to its end. Save it"
        else:
            fault = f"is damaged: it is not valid JSON at line {error.lineno}. Find a sound copy"
        raise UserError(f"{filename} {fault}, then hand it in again.") from None
    return notebook


def _notebook_cells(notebook: dict[str, object], filename: str) -> list[Cell]:
    cells = notebook.get("cells")
    if not isinstance(cells, list):
        if "worksheets" in notebook:
            raise UserError(f"{filename} is in notebook format 3. Open it in Jupyter and save it.")
        raise _not_a_notebook(filename, "JSON with no cells")
    _limit(len(cells), MAX_CELLS, "cells", filename)
    return [_cell(cell) for cell in cells if isinstance(cell, dict)]


def _cell(cell: dict[str, object]) -> Cell:
    kind = _field(cell, "cell_type") or "code"
    label = (
        _field(cell, "metadata", "nbgrader", "grade_id")
        or _field(cell, "id")
        or _field(cell, "metadata", "id")  # where Colab keeps it
    )
    kind = kind if kind in ("code", "markdown") else "raw"
    count = cell.get("execution_count")
    number = int(count) if isinstance(count, float) and 0 < count < 10**9 else 0
    return Cell(kind, _field(cell, "source"), label, number)


def _field(value: object, *keys: str) -> str:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    lines = value if isinstance(value, list) else [value]
    return _text("".join(line for line in lines if isinstance(line, str)))


def _text(text: str) -> str:
    # JSON can spell half a surrogate pair, which no report could then be encoded with.
    return re.sub(r"\r\r?\n|\r", "\n", text).encode(errors="replace").decode()
