"""A notebook or an exported script as a list of cells."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from dendrolab.errors import UserError
from dendrolab.notebook.scripts import looks_like_script, split_script
from dendrolab.notebook.setup_cell import without_setup

MAX_NOTEBOOK_BYTES = 100 * 2**20  # with its saved output
MAX_JSON_VALUES = 5_000_000  # each takes up to 100 bytes of memory, however short it is on disk
MAX_SOURCE_CHARACTERS = 5_000_000  # code and text, without output
MAX_CELLS = 20_000

_CONFLICT_MARK = re.compile(r"^(?:<{7}|={7}|>{7}).*", re.M)
_SOURCE_KEY = re.compile(r'"(?:source|input)"\s*:\s*')  # in a string, the quotes would be escaped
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
    attachments: tuple[tuple[str, str], ...] = field(default=(), repr=False)  # name, data URL


_CUT = Cell("raw", "", "the file is cut off here")  # stands after the last whole cell


def is_cut_off(cells: Sequence[Cell]) -> bool:
    """Whether these cells are only the beginning of a notebook."""
    return _CUT in cells[-1:]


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
        pieces = split_script(without_setup(_text(text)).lstrip("\ufeff"))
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
            ours, theirs = (_notebook_cells(side, filename) for side in sides)
            if ours == theirs:
                return ours
    return _notebook_cells(text, filename)


def _notebook_cells(text: str, filename: str) -> list[Cell]:
    _limit(sum(map(text.count, ",[{")), MAX_JSON_VALUES, "JSON values", filename)
    # No number matters here, and int() refuses very long ones.
    decoder = json.JSONDecoder(strict=False, parse_int=float)
    try:
        return _cells_in(decoder.raw_decode(text)[0], filename)
    except RecursionError:
        raise UserError(f"{filename} is too deeply nested to be a notebook.") from None
    except json.JSONDecodeError as error:
        if text.startswith("<<<<<<<", error.pos):
            fault = f"has an unresolved Git conflict at line {error.lineno}. Resolve it"
        elif cells := _whole_cells(text, filename):
            return [*cells, _CUT]
        elif error.msg.startswith("Unterminated") or "}" not in text[error.pos :]:
            fault = "is cut off: it was not saved or uploaded to its end. Save it"
        else:
            fault = f"is damaged: it is not valid JSON at line {error.lineno}. Find a sound copy"
        raise UserError(f"{filename} {fault}, then hand it in again.") from None


def _whole_cells(text: str, filename: str) -> list[Cell]:
    """The cells before the cut, if the file is the beginning of a notebook and nothing else."""
    text = text.rstrip("\0")  # what an interrupted write leaves
    try:
        from jiter import from_json  # a handout may lack it

        cells = _cells_in(from_json(text.encode(), partial_mode=True), filename)
    except (ImportError, ValueError, UserError):
        return []
    # The parser closes whatever was open, so the last source may be only its first lines.
    try:
        json.JSONDecoder().raw_decode(text, max(key.end() for key in _SOURCE_KEY.finditer(text)))
    except ValueError:
        return cells[:-1]
    return cells if cells and cells[-1].source else cells[:-1]


def _cells_in(notebook: dict[str, Any], filename: str) -> list[Cell]:
    if "worksheets" in notebook and "cells" not in notebook:
        notebook = _from_format_3(notebook, filename)
    cells = notebook.get("cells")
    if not isinstance(cells, list):
        raise _not_a_notebook(filename, "JSON with no cells")
    _limit(len(cells), MAX_CELLS, "cells", filename)
    return [_cell(cell) for cell in cells if isinstance(cell, dict)]


def _from_format_3(notebook: dict[str, Any], filename: str) -> dict[str, Any]:
    try:
        from nbformat import from_dict
        from nbformat.v4.convert import upgrade_cell

        # Cell by cell and without outputs, so that nothing but the text has to be valid.
        cells = [
            {
                **cell,
                "cell_type": _field(cell, "cell_type"),
                "input": _field(cell, "input"),
                "source": _field(cell, "source"),
                "level": 1,
                "outputs": [],
            }
            for sheet in notebook["worksheets"]
            for cell in sheet["cells"]
        ]
        upgraded = [upgrade_cell(from_dict(cell)) for cell in cells]  # type: ignore[no-untyped-call]
        return {"cells": [{**cell, "id": ""} for cell in upgraded]}  # it makes up random ids
    except (ImportError, KeyError, TypeError):
        words = (
            "is in notebook format 3, and could not be converted. Open it in Jupyter and save it."
        )
        raise UserError(f"{filename} {words}") from None


def _cell(cell: dict[str, object]) -> Cell:
    kind = _field(cell, "cell_type") or "code"
    label = (
        _field(cell, "metadata", "nbgrader", "grade_id")
        or _field(cell, "id")
        or _field(cell, "metadata", "id")  # where Colab keeps it
    )
    kind = kind if kind in ("code", "markdown") else "raw"
    count = cell.get("execution_count")
    number = int(count) if isinstance(count, int | float) and 0 < count < 10**9 else 0
    return Cell(kind, without_setup(_field(cell, "source")), label, number, attachments_of(cell))


def attachments_of(cell: dict[str, object]) -> tuple[tuple[str, str], ...]:
    """The name and data URL of each picture that was pasted into a cell of a notebook's JSON."""
    attached = cell.get("attachments")
    return tuple(
        (name, f"data:{kind};base64,{''.join(_field(bundle, kind).split())}")
        for name, bundle in (attached.items() if isinstance(attached, dict) else ())
        for kind in ("image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml")
        if isinstance(bundle, dict) and kind in bundle
    )


def _field(value: object, *keys: str) -> str:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    lines = value if isinstance(value, list) else [value]
    return _text("".join(line for line in lines if isinstance(line, str)))


def _text(text: str) -> str:
    # JSON can spell half a surrogate pair, which no report could then be encoded with.
    return re.sub(r"\r\r?\n|\r", "\n", text).encode(errors="replace").decode()
