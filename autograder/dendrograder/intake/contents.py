"""Which assignment a file holds and how much of it is answered, judged without running it."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from dendrograder.digests import full_digest
from dendrograder.intake.names import assignment_in
from dendrograder.intake.storage import Place, read_whole
from dendrograder.intake.tree import Node
from dendrograder.intake.written_answers import MARKER, own_text
from dendrolab.errors import UserError
from dendrolab.notebook.cells import MAX_NOTEBOOK_BYTES, Cell, is_cut_off, read_cells, too_large

FEEDBACK_ID = "dendrograder-feedback"  # begins the id of each cell that we add to a notebook
# A definition, with the lines that are indented under it.
_DEFINITION = re.compile(
    r"^(?:(?:def|class) +(\w+)|(\w+) *(?::[^=\n]*)?=(?!=))(.*(?:\n(?:[ \t)#].*)?$)*)", re.M
)
_CHECKED = re.compile(r"""\bcheck\(\s*["'](\w+)""")
_IMPORT = re.compile(r"(?:^|;)[ \t]*(?:from|import|%run) ([^\n;#]+)", re.M)
_SCRIPT_NAME = re.compile(r"\b(\w+)\.py\b")
_NOT_CODE = re.compile(r'""".*?"""|#[^\n]*', re.S)
_STUB = re.compile(r'(\.\.\.|None|""|pass|return( None)?)?')


@dataclass(frozen=True)
class Contents:
    is_readable: bool = True
    assignment: str | None = None  # by the exercises that it holds
    answered: frozenset[str] = frozenset()
    imports: frozenset[str] = frozenset()
    digest: str = ""
    is_cut_off: bool = False


@dataclass
class ContentReader:
    """Reads each file once, and keeps only a summary."""

    assignments: Mapping[str, Collection[str]]
    only: str | None  # the --assignment option
    _seen: dict[Node, Contents] = field(default_factory=dict)

    def contents(self, node: Node) -> Contents:
        if node not in self._seen:
            try:
                self._seen[node] = self._summary(_cells(node, node.name), node.name)
            except UserError:
                self._seen[node] = Contents(is_readable=False)
        return self._seen[node]

    def named(self, path: Sequence[str]) -> str | None:
        """The assignment that the file's name mentions, or else its nearest folder's."""
        found = (assignment_in(part, self.assignments) for part in reversed(path))
        return next(filter(None, found), None)

    def is_work(self, node: Node) -> bool:
        """Whether the file is named after an assignment, or holds exercises of one."""
        if node.kind == "data":
            return False
        return bool(self.named([node.name]) or self.contents(node).assignment)

    def _summary(self, cells: Sequence[Cell], name: str) -> Contents:
        defined, answered, checked, imports = set(), set(), set(), set()
        for cell in cells:
            checked.update(_CHECKED.findall(cell.source))
            for line in _IMPORT.findall(cell.source):
                imports.update(re.findall(r"\w+", line))
            imports.update(_SCRIPT_NAME.findall(cell.source))
            for function, variable, rest in _DEFINITION.findall(cell.source):
                defined.add(function or variable)
                if _is_answered(rest, is_function=bool(function)):
                    answered.add(function or variable)
            if marker := MARKER.search(cell.source):
                defined.add(marker[1])
                checked.add(marker[1])
                # An export runs the answer and the lesson after it together.
                if own_text(cell.source[marker.end() :].partition("YOUR ANSWER HERE\n\n#")[0]):
                    answered.add(marker[1])
        # Check cells count too, since a student may paste in most of an earlier notebook's answers.
        shares = {
            assignment: sum((e in defined) + (e in checked) for e in exercises) / len(exercises)
            for assignment, exercises in self.assignments.items()
            if not (defined | checked).isdisjoint(exercises)
        }
        named = self.named([name])
        best = max(shares, key=lambda a: (shares[a], a == self.only, a == named), default=None)
        exercises = {exercise for ids in self.assignments.values() for exercise in ids}
        return Contents(
            assignment=best,
            answered=frozenset(answered & exercises),
            imports=frozenset(imports),
            digest=_digest_of(cells),
            is_cut_off=is_cut_off(cells),
        )


def read_own_cells(place: Place, name: str) -> tuple[Cell, ...]:
    """A returned notebook may be handed in again, and our feedback in it is nobody's answer."""
    cells = read_cells(read_whole(place, name), name)
    return tuple(Cell("raw", "") if c.label.startswith(FEEDBACK_ID) else c for c in cells)


def _digest_of(cells: Sequence[Cell]) -> str:
    texts = (f"{cell!r}{ascii(cell.attachments) if cell.attachments else ''}" for cell in cells)
    return full_digest("".join(texts).encode())


def damage_of(node: Node, label: str) -> str:
    """Why the file cannot be read, in a sentence that calls it `label`. Empty if it can."""
    try:
        _cells(node, label)
    except UserError as error:
        return str(error)
    return ""


def _cells(node: Node, name: str) -> tuple[Cell, ...]:
    if node.place is None or node.problem:
        raise UserError(f"{name} {node.problem}.")
    if node.size > MAX_NOTEBOOK_BYTES:
        raise too_large(name)
    return read_own_cells(node.place, name)


def _is_answered(rest: str, is_function: bool) -> bool:
    """Whether a definition has more than its stub. `rest` is all that follows its name."""
    body = _NOT_CODE.sub("", rest)
    if is_function:
        body = re.split(r":[ \t]*\n|\):", body, maxsplit=1)[-1]
        if "NotImplementedError" in body and not re.search(r"\b(return|assert)\b", body):
            return False
    return not _STUB.fullmatch(body.strip())
