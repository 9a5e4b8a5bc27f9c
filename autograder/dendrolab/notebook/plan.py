"""Which of a notebook's statements to run.

Work is found by the names that it defines. At first only the statements on which an answer
depends are run, so a scratch cell can neither cost time nor do harm. A retry, with its `focus`
on one answer, does what the student's kernel did: it runs their other statements too, and gives
that answer the variables that it had when it was checked.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from dendrolab.notebook.cells import Cell
from dendrolab.notebook.records import AnswerNames, CodeError
from dendrolab.notebook.repairs import repair
from dendrolab.notebook.statements import Statement

Index = Mapping[str, list[Statement]]  # for each name, the statements that give it its value

_MAX_NOTES = 12
_FUNCTION = re.compile(r"^def (\w+)", re.M)


@dataclass(frozen=True)
class Checkpoint:
    """The point in a notebook at which an answer was checked."""

    step: int  # the position of the first step after that point
    names: frozenset[str]  # the variables that later steps must leave as they were
    called: frozenset[str]  # the names that must go on meaning functions


@dataclass(frozen=True)
class Plan:
    steps: list[Statement]  # the statements to run, in order
    scratch: set[Statement]  # the student's own statements that no answer seems to need
    checkpoint: Checkpoint | None  # only on a retry
    has_extras: bool  # the student wrote more than the answers, so a retry may differ
    functions: list[str]  # the answers that are functions
    uses: dict[str, list[str]]  # for each answer, the earlier ones on which it depends
    load_errors: dict[str, CodeError]
    notes: list[str]
    own_code: str  # what the student wrote for the answers, to compare with other submissions


def make_plan(
    cells: Sequence[Cell],
    released: Sequence[Cell],
    wanted: AnswerNames,
    *,
    focus: str | None = None,
    modules: Sequence[str] = (),
) -> Plan:
    """`modules` holds the text of the student's own `.py` files."""
    answers = [*wanted.exercises, *wanted.personal]
    repaired = repair(cells, released, answers)
    found = repaired.statements
    # Line by line, so that the lesson is still known in a cell that was merged or edited.
    lesson_lines = {
        line for cell in released if cell.kind == "code" for line in cell.source.split("\n")
    }
    own = [s for s in found if not lesson_lines.issuperset(s.text.split("\n"))]
    index = _index(found, set(own), answers, own_names_win=not focus)

    # `%%writefile` and changes to `sys.path` decide what an import finds.
    import_setup = [s for s in own if "_write_file" in s.reads or s.text.startswith("sys.path.")]
    needed = _dependencies(index, [*answers, "*"], import_setup)
    extras = _beyond_the_lesson(own, released, answers)
    scratch = {s for s in extras if s not in needed}
    chosen = _dependencies(index, [], [*needed, *scratch]) if focus else needed
    functions = list(wanted.functions)
    reads = _names_read(found, index, answers, functions, modules)
    checkpoint = None
    if focus:
        end, names = _checked_at(found, focus, reads, functions)
        calls = (s.calls for s in _dependencies(index, [focus], []) if s.is_definition)
        called = frozenset(functions).union(*calls)
        checkpoint = Checkpoint(
            sum(statement in chosen for statement in found[:end]), names, called
        )

    defined = {name for s in found for name in s.binds if not s.is_blank}
    notes = repaired.notes + _notes(found, [s for s in own if s in scratch], answers)
    return Plan(
        steps=[statement for statement in found if statement in chosen],
        scratch=scratch,
        checkpoint=checkpoint,
        has_extras=any(s.binds.isdisjoint(answers) for s in extras),
        functions=functions,
        uses={
            name: [e for e in wanted.exercises[:at] if e in reads[name] and e in functions]
            for at, name in enumerate(wanted.exercises)
        },
        load_errors=_misspelt_answers(answers, defined, own)
        | {n: s.error for s in repaired.broken for n in s.binds - defined if s.error},
        notes=list(dict.fromkeys(notes))[:_MAX_NOTES],
        own_code="\n\n".join(
            dict.fromkeys(s.text for s in own if s in needed and not (s.is_blank or s.is_import))
        ),
    )


def _beyond_the_lesson(
    own: list[Statement], released: Sequence[Cell], answers: list[str]
) -> list[Statement]:
    """The student's statements, without unmarked steps and requests for a check or a hint."""
    stubs = (cell.source for cell in released if "raise NotImplementedError" in cell.source)
    asked_for = {name for source in stubs for name in _FUNCTION.findall(source)}
    return [
        s
        for s in own
        if not (s.is_definition and s.binds <= asked_for.difference(answers))
        and s.reads not in ({"check"}, {"hint"}, {"practice"})
    ]


def _names_read(
    found: list[Statement],
    index: Index,
    answers: list[str],
    functions: list[str],
    modules: Sequence[str],
) -> dict[str, set[str]]:
    """For each answer, every name that it reads, directly or through its helpers."""
    reads = {name: _reads(index, name) for name in answers}
    written = {name for s in found if s.is_definition and not s.is_blank for name in s.binds}
    if modules and not written.issuperset(functions):  # answers in a file call one another there
        kept = repair([Cell("code", text) for text in modules], (), answers).statements
        inside = _index(kept, set(kept), answers, own_names_win=False)
        for name in set(functions) - written:
            reads[name] |= _reads(inside, name)
    for name in answers if modules else ():  # or are called as `module.name(...)`
        text = "\n".join(s.text for s in _dependencies(index, [name], []))
        reads[name] |= {each for each in functions if f".{each}(" in text}
    return reads


def _notes(found: list[Statement], scratch: list[Statement], answers: list[str]) -> list[str]:
    notes = []
    for name in answers:
        places = [s.place for s in found if s.is_definition and name in s.binds]
        if len(places) > 1:
            notes.append(
                f"{name} is defined more than once. The last one, in {places[-1]}, counts."
            )
    if unused := list(dict.fromkeys(s.place for s in scratch if not s.is_import)):
        listed = ", ".join(unused[:8]) + (", …" if len(unused) > 8 else "")
        notes.append(
            f"Code that no answer names ({listed}) was set aside, unless an answer failed."
        )
    return notes


def _misspelt_answers(
    answers: list[str], defined: set[str], own: list[Statement]
) -> dict[str, CodeError]:
    spare = {name.lower(): name for s in own for name in s.binds if name not in answers}
    return {
        name: CodeError("missing", f"You define {spare[near]}, but the exercise asks for {name}.")
        for name in set(answers) - defined
        for near in get_close_matches(name.lower(), spare, n=1, cutoff=0.85)
    }


def _index(
    found: Sequence[Statement], own: set[Statement], answers: Collection[str], own_names_win: bool
) -> Index:
    """With `own_names_win`, the lesson does not overwrite a name that the student has set."""
    modules = {name for statement in found if statement.is_import for name in statement.binds}
    effects = {n: s.effects for s in found if s.is_definition for n in s.binds if n not in answers}
    claimed: set[str] = set()
    index = defaultdict(list)
    for statement in found:
        changed = set(statement.alters)
        # A helper that is called, or used as a decorator, may set a global.
        if statement in own and (not statement.is_definition or statement.text.startswith("@")):
            changed.update(name for read in statement.reads for name in effects.get(read, ()))
        names = statement.binds | (changed - modules)
        if statement in own:
            claimed |= statement.binds
        elif own_names_win and not statement.is_import:
            names -= claimed
        for name in names:
            index[name].append(statement)
    return index


def _dependencies(
    index: Index, names: Iterable[str], start: Collection[Statement]
) -> set[Statement]:
    """The `start` statements, and all that they and these names depend on."""
    chosen = set(start)
    waiting = {*names, *(name for statement in start for name in statement.reads)}
    seen: set[str] = set()
    while waiting:
        seen.add(name := waiting.pop())
        for statement in index.get(name, ()):
            if statement not in chosen:
                chosen.add(statement)
                waiting |= statement.reads - seen
    return chosen


def _reads(index: Index, name: str) -> set[str]:
    return {read for statement in _dependencies(index, [name], []) for read in statement.reads}


def _checked_at(
    found: list[Statement], focus: str, reads: Mapping[str, set[str]], functions: Collection[str]
) -> tuple[int, frozenset[str]]:
    """The position of an answer's last check, or else of its cell's end, and the names it needs."""
    last = {
        name: at
        for at, s in enumerate(found)
        for name in s.binds
        if s.is_definition or (name in reads and name not in functions)
    }
    if focus not in last:
        return len(found), frozenset()
    later = range(last[focus] + 1, len(found))
    checks = [at for at in later if found[at].reads == {"check"} and focus in found[at].text]
    beyond = [at for at in later if found[at].place != found[last[focus]].place]
    end = [*checks[-1:], *beyond, len(found)][0]
    return end, frozenset({focus, *reads[focus]}).difference(functions)
