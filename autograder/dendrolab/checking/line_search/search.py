"""The search itself, in the student's process: the likeliest edits first, to a fixed budget."""

import ast
import builtins
import linecache
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from types import CodeType
from typing import Any

from dendrolab.checking import stored
from dendrolab.checking.line_search import compiling
from dendrolab.checking.line_search.edits import Edit, Outline
from dendrolab.checking.line_search.expressions import expression_edits
from dendrolab.checking.line_search.program import Definition, Program, program_of
from dendrolab.checking.line_search.statements import statement_edits
from dendrolab.checking.line_search.trials import BUDGET, Accepts, Task, Trials

# With these, an edit could touch files, or two runs could differ.
_UNSAFE = {"os", "posix", "shutil", "pathlib", "subprocess", "open", "hypothesis", "matplotlib"}
_BATCH = 120
_MOST_NODES = 4000

Fix = tuple[Definition, Edit]


def search(answer: Any, task: str, accepts: Accepts | None = None) -> list[Any]:
    """[file, definition, line number, the line's text, kind of slip], or [] if unsure."""
    asked: Task = stored.loads(task)
    program = program_of(answer, asked.other_exercises)
    if program is None or program.libraries & _UNSAFE:
        return []
    if sum(1 for each in program.definitions for _ in ast.walk(each.node)) > _MOST_NODES:
        return []
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        fixes = _fixes(program, Trials(program, asked, accepts))
    if (chosen := _likeliest(fixes)) is None:
        return []
    definition, edit = chosen
    text = linecache.getline(definition.file, edit.line).strip()
    return [definition.file, definition.name, edit.line, text, edit.kind]


def _likeliest(fixes: list[Fix]) -> Fix | None:
    """One of several edits of the same kind, unless it is a toss-up."""
    if not fixes:
        return None
    # Lines out of order are one slip. A missing step or copy belongs where the value is made.
    if fixes[0][1].kind in ("place", "formula", "copy"):
        return fixes[0]
    # Of two lines, the second is more often a copy of the first that was not fully changed.
    return max(fixes, key=lambda fix: fix[1].line) if len(fixes) <= 2 else None


def _fixes(program: Program, trials: Trials) -> list[Fix]:
    """The likeliest edit that passes, and others of its rank and kind that pass on other lines."""
    compiler = compiling.Compiler([each.node for each in program.definitions])
    known = [*program.names, *vars(builtins)]
    outlines = {each: Outline(each.node, known) for each in program.definitions if each.is_editable}
    if not trials.observe(compiler, list(outlines.values())):
        return []
    candidates = [
        (definition, edit)
        for definition, outline in outlines.items()
        for edit in (*expression_edits(outline), *statement_edits(outline))
    ]
    # The more edits there are of one kind, the less likely is each, and the more often luck helps.
    counts = Counter((edit.rank, edit.kind) for _, edit in candidates)
    candidates.sort(
        key=lambda pair: (pair[1].rank, counts[pair[1].rank, pair[1].kind], pair[1].kind)
    )
    fixes: dict[tuple[str, int], Fix] = {}
    compiled = _compiled(compiler, [edit for _, edit in candidates])
    found = None
    for (definition, edit), (code, number) in zip(candidates, compiled, strict=True):
        if trials.steps > BUDGET or found not in (None, (edit.rank, edit.kind)):
            break
        if code and (definition.file, edit.line) not in fixes and trials.passes(code, number):
            fixes[definition.file, edit.line] = definition, edit
            found = edit.rank, edit.kind
    return list(fixes.values())


def _compiled(
    compiler: compiling.Compiler, edits: Sequence[Edit], size: int = _BATCH
) -> Iterator[tuple[CodeType | None, int]]:
    """For each edit: code that holds it, if it is valid Python, and its number in that code."""
    for start in range(0, len(edits), size):
        batch = edits[start : start + size]
        try:
            code = compiler.with_edits(batch)
        except (SyntaxError, ValueError, TypeError):
            yield from _compiled(compiler, batch, max(size // 8, 1)) if size > 1 else [(None, 0)]
        else:
            yield from ((code, number) for number in range(len(batch)))
