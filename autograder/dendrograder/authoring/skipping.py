"""Taking the exercises that a course skips out of a notebook's cells."""

import re
from collections.abc import Collection, Sequence
from typing import Any

NotebookCell = dict[str, Any]  # as in the .ipynb file
_NEEDS = re.compile(r"^with needs\((.*)\)", re.M)
_SETS_A_NAME = re.compile(r"^(def |class |import |from |[\w, ]+(:.*)?=[^=])", re.M)
_COMMENTARY = re.compile(r'""".*?"""|#[^\n]*|"\w+"', re.S)  # and names in quotes
# The text that belongs to a picture: a question before it, and a remark or the answer after it.
_PREDICTION = re.compile(r"\s*\*\*Predict\.\*\*.*\Z")
_CAPTION = re.compile(r"\A(\*\*What to notice.*?(\n\n|\Z)|<details>.*?</details>\s*)", re.S)


def source_of(cell: NotebookCell) -> str:
    return "".join(cell["source"])


def nbgrader_of(cell: NotebookCell) -> dict[str, Any]:
    return dict(cell.get("metadata", {}).get("nbgrader", {}))


def removable(cells: Sequence[NotebookCell], skipped: Collection[str]) -> list[str]:
    """The skipped exercises that can go. One stays if the code that is left still uses it."""
    ids = [id for id in skipped if _section(cells, id)]
    code = (source_of(cell) for cell in without(cells, ids) if cell["cell_type"] == "code")
    used = set(re.findall(r"(?<![\w.])\w+", _COMMENTARY.sub("", "\n".join(code))))
    unused = [id for id in ids if used.isdisjoint(_answers(cells, id))]
    return ids if unused == ids else removable(cells, unused)


def without(cells: Sequence[NotebookCell], ids: Collection[str]) -> list[NotebookCell]:
    """The cells, less each exercise's section and the pictures that need its answers."""
    sources = dict(enumerate(map(source_of, cells)))
    for id in ids:
        first, *rest = _section(cells, id)
        sources[first] = _heading(id).split(source_of(cells[first]))[0].rstrip()
        answers = _answers(cells, id)
        for index, cell in enumerate(cells):
            given = cell["cell_type"] == "code" and not nbgrader_of(cell).get("solution")
            if index in rest and not (given and _sets_a_name(cell)):
                sources[index] = ""
            elif given and _needs(cell) & answers:
                sources[index] = ""
                if index - 1 in sources:
                    sources[index - 1] = _PREDICTION.sub("", sources[index - 1])
                if index + 1 in sources:
                    sources[index + 1] = _CAPTION.sub("", sources[index + 1])
    return [
        {**cell, "source": sources[index]}
        for index, cell in enumerate(cells)
        if sources[index] or not source_of(cell)
    ]


def _heading(id: str) -> re.Pattern[str]:
    return re.compile(rf"^#.*`{re.escape(id)}`", re.M)


def _section(cells: Sequence[NotebookCell], id: str) -> range:
    """From the heading that names the exercise to the cell that carries its points."""
    start = None
    for index, cell in enumerate(cells):
        meta = nbgrader_of(cell)
        if meta.get("grade"):
            if meta["grade_id"] in (id, f"check_{id}") and start is not None:
                return range(start, index + 1)
            start = None
        elif start is None and cell["cell_type"] == "markdown":
            start = index if _heading(id).search(source_of(cell)) else None
    return range(0)


def _answers(cells: Sequence[NotebookCell], id: str) -> set[str]:
    """The exercise, and any steps in its section."""
    metas = (nbgrader_of(cells[index]) for index in _section(cells, id))
    return {id, *(meta["grade_id"] for meta in metas if meta.get("solution"))}


def _needs(cell: NotebookCell) -> set[str]:
    return set(re.findall(r"\w+", " ".join(_NEEDS.findall(source_of(cell)))))


def _sets_a_name(cell: NotebookCell) -> bool:
    """Later cells may rely on such a cell. A check cell's import is not for them."""
    return not nbgrader_of(cell).get("grade") and bool(_SETS_A_NAME.search(source_of(cell)))
