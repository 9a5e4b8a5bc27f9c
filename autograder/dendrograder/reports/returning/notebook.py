"""A student's own notebook, with the mark and the feedback under each answer."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from html import escape
from typing import Any

from dendrograder.classroom.outcome import Line, Outcome, number
from dendrograder.intake.contents import FEEDBACK_ID
from dendrograder.intake.written_answers import MARKER
from dendrograder.reports.returning.text import total_of
from dendrolab.checking.show import as_html
from dendrolab.notebook.cells import Cell

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_HOW_TO_READ = (
    "Feedback follows each of your answers. Where it gives the number of a cell, it counts your "
    "own cells only. Saved output was left out."
)


def annotated(cells: Sequence[Cell], outcome: Outcome) -> bytes:
    under = defaultdict(list)
    for line in outcome.lines:
        if line.marker_says or not outcome.problem:
            under[_position(cells, line)].append(_feedback(line))
    merged = [Cell("markdown", _heading(outcome), FEEDBACK_ID)]
    for position in range(len(cells) + 1):
        merged += cells[position : position + 1]
        merged += [Cell("markdown", text, FEEDBACK_ID) for text in under[position]]
    taken: set[str] = set()
    document = {
        "cells": [_as_json(cell, position, taken) for position, cell in enumerate(merged)],
        "metadata": {"kernelspec": _KERNEL, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(document, ensure_ascii=False).encode(errors="replace")


def _position(cells: Sequence[Cell], line: Line) -> int:
    """The cell that the answer ends in, or the end of the notebook if it has none."""
    name = re.escape(line.exercise)

    def matching(pattern: str) -> list[int]:
        code = ((at, cell) for at, cell in enumerate(cells) if cell.kind == "code")
        return [at for at, cell in code if re.search(pattern, cell.source, re.M)]

    if line.written:
        found = [at for at, c in enumerate(cells) if line.exercise in MARKER.findall(c.source)]
    else:
        found = matching(rf"^(def|class) +{name}\b") or matching(rf"^{name} *[:=]")
    labelled = [at for at, cell in enumerate(cells) if cell.label == line.exercise]
    position = (found or labelled or [len(cells)])[-1]
    for cell in cells[position + 1 :]:  # writing may run on into cells that the student added
        if not (cell.source.strip() and cell.source.strip() in line.mark.writing):
            break
        position += 1
    return position


def _heading(outcome: Outcome) -> str:
    remarks = outcome.remarks
    if outcome.penalty:
        earned, penalty = number(outcome.earned), number(outcome.penalty)
        remarks.insert(0, f"You earned {earned}, less {penalty} for lateness.")
    if not outcome.problem:
        remarks.append(_HOW_TO_READ)
    title = f"<h2>Feedback on {escape(outcome.assignment)}: {total_of(outcome)}</h2>"
    return _inert(title + "".join(map(_paragraph, remarks)))


def _feedback(line: Line) -> str:
    mark = f"<p><b>Mark: {line.shown} / {number(line.mark.max_score)}</b></p>"
    parts = ", ".join(f"{p.title} {number(p.score)}/{number(p.max_score)}" for p in line.parts)
    details = filter(None, (parts and f"Parts: {parts}", line.marker_says))
    return _inert(mark + as_html(line.finding) + "".join(map(_paragraph, details)))


def _paragraph(text: str) -> str:
    return f"<p>{escape(text, quote=False)}</p>"


def _inert(html: str) -> str:
    """One block with no line break, so that neither Markdown nor MathJax reads the text in it."""
    html = re.sub(r"[$\\]", lambda match: f"<span>&#{ord(match[0])};</span>", html)
    box = "padding:.3em 1em;border-radius:6px;background-color:rgba(127,127,127,.1)"
    return f'<div style="{box}">{"<br>".join(html.splitlines())}</div>'


def _as_json(cell: Cell, position: int, taken: set[str]) -> dict[str, Any]:
    """A label becomes the cell's id where it can, so that it is kept."""
    id = cell.label
    if id == FEEDBACK_ID:
        id = f"{id}-{position}"
    elif not re.fullmatch(r"[\w-]{1,50}", id, re.ASCII) or id in taken:
        id = f"cell-{position}"
    while id in taken:
        id += "-"
    taken.add(id)
    fields: dict[str, Any] = {"execution_count": None, "outputs": []} if cell.kind == "code" else {}
    for name, url in cell.attachments if cell.kind != "code" else ():
        kind, _, data = url.removeprefix("data:").partition(";base64,")
        fields.setdefault("attachments", {})[name] = {kind: data}
    source = cell.source.splitlines(keepends=True)
    return {"cell_type": cell.kind, "id": id, "metadata": {"id": id}, "source": source, **fields}
