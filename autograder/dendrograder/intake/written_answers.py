"""Find what a student wrote for a written exercise."""

import re
from collections.abc import Sequence

from dendrolab.notebook.cells import Cell

MARKER = re.compile(r"(?:\*\*)?Your answer to `(\w+)`(?:\*\*:|:\*\*|\*\*|:)?", re.I)
_PLACEHOLDER = re.compile(r"YOUR ANSWER HERE\.?|^#+ (BEGIN|END) SOLUTION$", re.M)
_ALIKE = 0.7  # the share of their words that a lesson cell and an edited copy have in common


def written_answer(cells: Sequence[Cell], released_cells: Sequence[Cell], exercise_id: str) -> str:
    """The student's own text, or "" if they wrote none.

    That is any cell with the answer's label or marker line, the cells that they added beside it,
    and all that they added from the question down to where the lesson goes on.
    """
    lesson = _Lesson(released_cells, exercise_id)
    answers = [i for i, cell in enumerate(cells) if lesson.is_answer(cell)]
    questions = [i for i, cell in enumerate(cells) if lesson.is_question(cell)]
    pieces: dict[int, str] = {}

    def take(indices: range) -> None:
        for index in indices:
            if index in pieces or lesson.is_elsewhere(cells[index]):
                return
            pieces[index], lesson_goes_on = lesson.own_lines(cells[index])
            if lesson_goes_on:
                return

    for start in sorted(answers + questions):
        take(range(start, len(cells)))
    if not questions:  # look upwards too, from the answer or else from what came after it
        for end in answers or [i for i, cell in enumerate(cells) if lesson.is_sequel(cell)][:1]:
            take(range(end - 1, -1, -1))
    texts = (own_text(pieces[index]) for index in sorted(pieces))
    return "\n\n".join(dict.fromkeys(filter(None, texts)))


def own_text(text: str) -> str:
    text = _PLACEHOLDER.sub("", MARKER.sub("", text))
    return text.strip() if re.search(r"\w", text) else ""


class _Lesson:
    """Recognises the released cells, even when edited, merged, split or exported as a script."""

    def __init__(self, cells: Sequence[Cell], exercise_id: str) -> None:
        self._id = exercise_id
        self._heading = re.compile(rf"^#+ Exercise.*`{re.escape(exercise_id)}`", re.M)
        slot = next((i for i, cell in enumerate(cells) if self.is_answer(cell)), len(cells))
        given = cells[max(slot - 1, 0) : slot + 1]
        self._given_lines = {line for cell in given for line in _lines(cell)}
        self._sequel = next((_lines(cell)[0] for cell in cells[slot + 1 :] if _lines(cell)), None)
        others = [cell for cell in cells if cell not in given]
        self._other_lines = {line for cell in others for line in _lines(cell)}
        self._other_words = [set(_key(cell.source).split()) for cell in others]

    def is_answer(self, cell: Cell) -> bool:
        markers = MARKER.findall(cell.source)
        return self._id in markers or (cell.label == self._id and not markers)

    def is_question(self, cell: Cell) -> bool:
        return bool(self._heading.search(cell.source))

    def is_sequel(self, cell: Cell) -> bool:
        return _lines(cell)[:1] == [self._sequel]

    def is_elsewhere(self, cell: Cell) -> bool:
        """Whether it belongs to another part of the lesson. A label cannot: copies keep it."""
        lines, words = _lines(cell), set(_key(cell.source).split())
        if not lines or self.is_answer(cell) or self.is_question(cell):
            return False
        return (
            bool(MARKER.search(cell.source))
            or self._other_lines.issuperset(lines)
            or (cell.kind == "code" and lines[0] in self._other_lines)
            or any(len(words & other) > _ALIKE * len(words | other) for other in self._other_words)
        )

    def own_lines(self, cell: Cell) -> tuple[str, bool]:
        """What the student added, and whether the lesson goes on within this cell."""
        start = self._heading.search(cell.source)
        kept: list[str] = []
        for line in cell.source[start.start() if start else 0 :].split("\n"):
            if _key(line) == self._sequel:
                return "\n".join(kept), True
            if _key(line) not in self._given_lines and not self._heading.match(line):
                kept.append(line)
        return "\n".join(kept), False


def _lines(cell: Cell) -> list[str]:
    return [key for key in map(_key, cell.source.split("\n")) if key]


def _key(text: str) -> str:
    return " ".join(re.findall(r"\w+", text))
