"""The ways in which nbgrader would give away an answer or a hidden test without a word."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nbformat

from dendrograder.authoring import lesson_data
from dendrograder.authoring.catalog import MODEL_ANSWER
from dendrolab.errors import UserError

# Each kind of region, and the metadata that its cell needs.
_REGIONS = {"SOLUTION": "solution", "HIDDEN TESTS": "grade", "MARK SCHEME": "task"}
_MARKERS = [f"{edge} {kind}" for kind in _REGIONS for edge in ("BEGIN", "END")]
_EMPTY_REGION = re.compile(r"BEGIN SOLUTION.*\n\s*.*END SOLUTION")
_HIDDEN_IMPORT = re.compile(r"^\s*(from|import) +dendrograder\b")
# Shorter passages than these turn up in a lesson by chance. Blank space is not counted.
_WHOLE_ANSWER, _PART_OF_ANSWER = 12, 120
# Extensions keep a cell's history, its outputs and the state of widgets in the rest.
_NOTEBOOK_METADATA = {"kernelspec", "language_info", "title", "authors", "rise"}
_CELL_METADATA = {"nbgrader", "deletable", "editable", "tags", "slideshow"}
_CELL_METADATA |= {"jupyter", "cellView", "collapsed", "scrolled", "format", "raw_mimetype"}


def refuse(problems: Iterable[str]) -> None:
    if found := list(problems):
        raise UserError("\n  ".join(["Nothing was released.", *found]))


def cells_of(notebook: Path) -> list[Any]:
    return list(nbformat.read(notebook, 4).cells)  # type: ignore[no-untyped-call]


def in_source(solution: Path) -> Iterator[str]:
    """Each thing in a solution notebook, or beside it, that would leak if it were released."""
    cells = cells_of(solution)
    data = lesson_data.data_files(solution, (cell.source for cell in cells))
    for name, path in lesson_data.files_beside(solution).items():
        if name not in data:
            way = "" if lesson_data.is_code(path) else " If they need it, name it in the lesson."
            yield f"{path} would reach students. Move it out of that folder.{way}"
    sizes = [path.stat().st_size for path in data.values()]
    if len(sizes) > lesson_data.MAX_FILES or sum(sizes) > lesson_data.MAX_MB * 2**20:
        yield (
            f"{solution.parent} has too much data. The most is {lesson_data.MAX_FILES} files "
            f"and {lesson_data.MAX_MB} MB, since each submission's process gets a copy."
        )
    if any(cell.get("outputs") for cell in cells):
        yield (
            f"{solution.name} has saved outputs, which can show answers. "
            "Choose Edit > Clear Outputs of All Cells, and save."
        )
    for number, cell in enumerate(cells, 1):
        for problem in _in_cell(cell):
            yield f"{solution.name}, cell {number}: {problem}"


def _in_cell(cell: Any) -> Iterator[str]:
    meta, inside, seen = cell.metadata.get("nbgrader", {}), None, set()
    for line in cell.source.split("\n"):
        marker = next((marker for marker in _MARKERS if marker in line), None)
        if marker is None:
            if meant := _misspelt_marker(line, cell.cell_type):
                yield f'"{line.strip()}" is not a marker. Write "### {meant}".'
                return
            if inside is None and _HIDDEN_IMPORT.match(line):
                yield f'"{line.strip()}" belongs between BEGIN and END HIDDEN TESTS.'
            continue
        edge, kind = marker.split(" ", 1)
        if inside != (None if edge == "BEGIN" else kind):
            yield f"{marker} comes before END {inside}." if inside else f"{marker} has no BEGIN."
            return
        if edge == "BEGIN" and not meta.get(_REGIONS[kind]):
            yield f'{marker} is in a cell whose nbgrader metadata lacks "{_REGIONS[kind]}": true.'
        inside = kind if edge == "BEGIN" else None
        seen.add(kind)
    if inside:
        yield f"BEGIN {inside} has no END {inside}."
    elif meta.get("solution") and ("SOLUTION" not in seen or _EMPTY_REGION.search(cell.source)):
        yield "an answer cell needs its answer between BEGIN SOLUTION and END SOLUTION."


def _misspelt_marker(line: str, cell_type: str) -> str | None:
    """The marker that a comment or a heading nearly is."""
    if cell_type == "code" and "#" not in line:
        return None
    words = " ".join(re.findall(r"[A-Z]+", line.rpartition("#")[2].upper()))
    words = re.sub("^START", "BEGIN", words)
    if _REGIONS.keys() & {words, words.removeprefix("A ").removeprefix("THE ")}:
        return None  # "## Solution" is an honest heading
    likeness, marker = max((SequenceMatcher(None, words, m).ratio(), m) for m in _MARKERS)
    return marker if likeness >= 0.85 else None


def strip(notebook: Any) -> None:
    """Drop all that students need not get, from a notebook whose regions have been cleared."""
    _keep_only(notebook.metadata, _NOTEBOOK_METADATA)
    for cell in notebook.cells:
        _keep_only(cell.metadata, _CELL_METADATA)
        attached = cell.get("attachments", {})
        _keep_only(attached, {name for name in attached if _shows(cell.source, name)})
        if not attached:
            cell.pop("attachments", None)


def _shows(source: str, attachment: str) -> bool:
    link = rf"attachment:{re.escape(unquote(attachment))}(?![\w.-])"
    return bool(re.search(link, unquote(source)))


def _keep_only(mapping: dict[str, Any], keys: set[str]) -> None:
    for key in mapping.keys() - keys:
        del mapping[key]


def surviving(solution: Path, released: Mapping[str, bytes]) -> Iterator[str]:
    """Answers of `solution` that can be read in the released files, which are given by name."""
    texts = {name: _without_spacing(_readable(name, content)) for name, content in released.items()}
    for cell in cells_of(solution):
        passages = [p for answer in MODEL_ANSWER.findall(cell.source) for p in _passages(answer)]
        for name, text in texts.items():
            if any(passage in text for passage in passages):
                answer = cell.metadata["nbgrader"]["grade_id"]
                yield f"The answer to {answer} can be read in the released {name}."


def _passages(answer: str) -> Iterator[str]:
    """The pieces of an answer that must not appear in anything that students get."""
    whole = _without_spacing(answer)
    value = re.sub(r"^(\w+=|return)", "", whole)
    # A short value alone, such as [0, 1, 2], is not yet a leak. With its name it is.
    yield from (text for text in (whole, value) if len(text) >= _WHOLE_ANSWER)
    starts = range(0, len(whole) - _PART_OF_ANSWER + 1, 10)
    yield from (whole[start : start + _PART_OF_ANSWER] for start in starts)


def _readable(name: str, content: bytes) -> str:
    if name.endswith(".ipynb"):
        return "".join(_strings(json.loads(content)))
    text = content.decode(errors="replace")
    return text.replace("\\n", "").replace('\\"', '"') if name.endswith(".checks") else text


def _strings(value: Any) -> Iterator[str]:
    """All the text of a notebook, metadata included."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


def _without_spacing(text: str) -> str:
    return re.sub(r"[\s#]+", "", text)
