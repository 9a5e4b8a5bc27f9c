"""A notebook's statements, with what its code cells lack fetched from elsewhere."""

import builtins
import re
from collections import defaultdict, deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache

from dendrolab.notebook.cells import Cell, is_cut_off
from dendrolab.notebook.statements import NamedCell, Statement, seems_to_define, statements_in

MAX_CODE_CHARACTERS = 200_000  # that are parsed, besides the cells that define answers
_PER_LINE = 30  # characters: a short line takes about as long to parse as a full one
_BUILTINS = frozenset(vars(builtins))
_FENCE = re.compile(r"^[ \t]*```.*", re.M)


@dataclass(frozen=True)
class RepairedCode:
    statements: list[Statement]  # those that can run
    broken: list[Statement]  # those with a syntax error
    notes: list[str]


def repair(cells: Sequence[Cell], released: Sequence[Cell], answers: Sequence[str]) -> RepairedCode:
    """A name that an answer needs and no code cell defines is looked for in two more places.

    These are the student's Markdown and raw cells, and then the released notebook.
    """
    lesson_text = {cell.source for cell in released if cell.kind != "code"}
    named = [
        (f"cell {number}", _without_wrapping(cell))
        for number, cell in enumerate(cells, 1)
        if cell.kind == "code" or cell.source not in lesson_text
    ]
    named, notes = _within_size_limit(named, answers)
    if is_cut_off(cells):
        notes.append(
            f"The file is cut off: it was not saved or uploaded to its end. Its first "
            f"{len(cells) - 1} cells are whole, and were used."
        )
    written = statements_in(
        [(place, cell) for place, cell in named if cell.kind == "code"], answers
    )
    text_cells = _CodeInTextCells([(place, cell) for place, cell in named if cell.kind != "code"])
    broken = [statement for statement in written if statement.error]
    found = deque(statement for statement in written if statement.code)

    @cache
    def released_statements() -> list[Statement]:
        given = statements_in(
            (f"released cell {number}", cell)
            for number, cell in enumerate(released, 1)
            if cell.kind == "code"
        )
        return [statement for statement in given if not statement.is_blank]

    defined = {name for s in found if not s.is_blank for name in s.binds}
    # An old version that was kept as text must not take the place of one with a syntax error.
    tried_in_code = {name for s in broken for name in s.binds if name in answers}
    reads: dict[str, set[str]] = defaultdict(set)
    for statement in found:
        for name in statement.binds | statement.alters:
            reads[name] |= statement.reads
    waiting, seen = deque(answers), set(answers)
    while waiting:
        name = waiting.popleft()
        extra: list[Statement] = []
        if name in defined or name in _BUILTINS or name in tried_in_code:
            pass
        elif in_text := text_cells.defining(name):
            place = in_text[0].place
            notes.append(f"{name} is in {place}, which Jupyter does not keep as code. It was run.")
            broken += [s for s in in_text if s.error and name in s.binds]
            extra = [s for s in in_text if s.code and defined.isdisjoint(s.binds)]
        elif name not in answers and (
            extra := [s for s in released_statements() if name in s.binds][:1]
        ):
            notes.append(f"The line that defines {name} is missing. The released one was used.")
        if name in answers:
            found.extend(extra)
        else:
            found.extendleft(reversed(extra))
        for statement in extra:
            defined |= statement.binds if not statement.is_blank else set()
            reads[name] |= statement.reads
        waiting += sorted(reads[name] - seen)
        seen |= reads[name]

    # A second copy of an untouched cell must not undo an answer, nor hide its syntax error.
    attempted = defined.union(*(s.binds for s in broken)).intersection(answers)
    for statement in broken:
        is_later = statement.error and statement.error.verdict == "pending"
        fault = "needs a later Python" if is_later else "has a syntax error"
        notes.append(f"Part of {statement.place} {fault}, and was left out.")
        for name in sorted(statement.binds & defined & set(answers)):
            notes[-1] += f" Your other version of {name} was marked."
    notes += [
        f"Curly quotes, odd spaces or tabs in {s.place} were read as plain ones."
        for s in found
        if s.has_odd_characters
    ]
    return RepairedCode(
        [s for s in found if not (s.is_blank and s.binds & attempted)], broken, notes
    )


def _without_wrapping(cell: Cell) -> Cell:
    """A text cell loses its code fences, and a `%%timeit` cell counts as text."""
    if cell.source.lstrip().startswith("%%timeit"):  # what it defines does not outlive it
        return replace(cell, kind="raw")
    return cell if cell.kind == "code" else replace(cell, source=_FENCE.sub("", cell.source))


def _within_size_limit(
    named: list[NamedCell], answers: Collection[str]
) -> tuple[list[NamedCell], list[str]]:
    """Megabytes of pasted data must not use up the time: the largest cells are left out."""
    others = [(p, cell) for p, cell in named if seems_to_define(cell.source).isdisjoint(answers)]
    left_out, notes, total = set(), [], 0
    for place, cell in sorted(others, key=lambda one: (one[1].kind != "code", _size(one[1]))):
        total += _size(cell)
        if total > MAX_CODE_CHARACTERS:
            left_out.add(place)
            notes += [f"There is too much code, so {place} was left out."] * (cell.kind == "code")
    return [(place, cell) for place, cell in named if place not in left_out], notes[:3]


def _size(cell: Cell) -> int:
    return len(cell.source) + _PER_LINE * sum(map(cell.source.count, "\n;"))


class _CodeInTextCells:
    """The code in Markdown and raw cells. Each cell is parsed once, and only if it is needed."""

    def __init__(self, cells: list[NamedCell]) -> None:
        self._statements = cache(lambda named: statements_in([named]))
        self._homes: dict[str, list[NamedCell]] = defaultdict(list)
        for place, cell in cells:
            imports = re.findall(r"^(?:from|import) .*", cell.source, re.M)
            for name in seems_to_define(cell.source).union(re.findall(r"\w+", " ".join(imports))):
                self._homes[name].append((place, cell))

    def defining(self, name: str) -> list[Statement]:
        """The statements of the last such cell that defines `name`."""
        for named in reversed(self._homes[name][-3:]):
            found = self._statements(named)
            attempts = (s for s in found if name in s.binds and not s.is_blank)
            if any(s.code or s.text.startswith("def ") for s in attempts):
                return found
        return []
