"""Asking the student's process for the faulty line, and putting what it says into a finding."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any

from dendrolab.checking import stored
from dendrolab.checking.answers import Answers, clean
from dendrolab.checking.contract import Contract, unjudged
from dendrolab.checking.failures import Failure
from dendrolab.checking.findings import Finding
from dendrolab.checking.line_search.edits import SlipKind
from dendrolab.checking.line_search.search import search
from dendrolab.checking.line_search.trials import Task
from dendrolab.checking.remote_answers import Notebook, RemoteAnswers
from dendrolab.checking.selfchecks import CheckFile, Example, SelfCheck
from dendrolab.errors import UserError
from dendrolab.execution import MEMORY_MB
from dendrolab.execution.processes import spawn
from dendrolab.execution.watchdog import Watchdog
from dendrolab.notebook.cells import Cell

_MENDABLE = ("wrong", "error", "timeout", "memory")
_WRITES_FILE = re.compile(
    r"\s*%%(write)?file\b"
)  # the file is there, and may have been edited since
_SMALL, _FEWEST_EXAMPLES = 17, 10
_SECONDS = 10  # only for an edit that hangs inside a library, where no steps are counted

# None of them says what the edit is.
QUESTIONS: dict[SlipKind, str] = {
    "variable": "What does each name on this line hold at that moment? Is it the one you mean?",
    "overwrite": "Does this line reuse a name whose old value is still needed?",
    "number": "Try this line by hand on a tiny input. Is each number, start and end exactly right?",
    "infinity": "Does a number here stand for 'larger than anything'? Can real data be larger?",
    "tolerance": "What does the small number on this line do when all the data is tiny?",
    "operator": "Read this line aloud. Does each operator do what your formula needs?",
    "comparison": "When should this test be true? Try a smaller, an equal and a larger value.",
    "brackets": "In what order does Python work this line out? Is that the order you mean?",
    "function": "What exactly does each function on this line do? Is that what you need here?",
    "arguments": "What does each call here do with these arguments? Print its result and shape.",
    "order": "Does the order of things on this line matter? Which has to come first?",
    "formula": "Compare this line with the formula, piece by piece. Is a step missing, or extra?",
    "type": "What type and shape does this line give? What does the code that uses it need?",
    "copy": "Does this line use an object that something else also uses or changes?",
    "lookup": "Which values here are positions, and which are the things kept at those positions?",
    "effect": "What should be different after this line has run? Print it before and after.",
    "branch": "Which line should run next, and how many times? Follow it by hand on a tiny input.",
    "place": "When should this line run, and how often? Is it in the right place for that?",
    "indentation": "Which loop or `if` does this line belong to? How often should it run?",
    "extra": "What does this line do to the result? Does the method call for that?",
    "missing": "Once this line has run, is everything up to date? What else has to happen?",
}


def modules_needed(contracts: Iterable[Contract]) -> list[str]:
    """What a search imports in the student's process, for a grader to load ahead."""
    return [search.__module__, *(c.judge.__module__ for c in contracts if _is_public(c.judge))]


def with_faulty_line_in_history(
    finding: Finding, checks: CheckFile, history: Sequence[str]
) -> Finding:
    """For a live notebook. Its cells are run again in another process, so no edit can harm it."""
    cells = tuple(Cell("code", text) for text in history if not _WRITES_FILE.match(text))
    with suppress(OSError, RuntimeError), closing(Watchdog(MEMORY_MB, folder=None)) as watchdog:
        notebook = Notebook(cells, (), lambda: spawn(Path.cwd(), Path.home()), watchdog)
        answers = RemoteAnswers(notebook, checks.contracts)
        return with_faulty_line(finding, checks[finding.exercise], answers)
    return finding  # no process can be started here


def with_faulty_line(finding: Finding, check: SelfCheck, answers: Answers) -> Finding:
    """The finding, pointing at a line if one is found."""
    if finding.counterexample is None or finding.verdict not in _MENDABLE:
        return finding
    if check.contract.personal or check.contract.judge is unjudged:
        return finding
    # Edits never run beside the tests, nor against a right function that stands in for a wrong one.
    if not isinstance(answers, RemoteAnswers) or answers.setup.stand_ins:
        return finding
    answers.close()  # the search gets a process of its own, which has seen no hidden input
    # The search may run out of time or memory, and an example may hold what cannot be sent.
    with answers.reopened() as fresh, suppress(Failure, UserError, TypeError):
        match fresh.run_on(finding.exercise, search, _arguments(check, answers), _SECONDS):
            case [str(file), str(name), int(number), str(text), str(kind)] if kind in QUESTIONS:
                is_file = file.endswith(".py")
                place = PurePath(file).name if is_file else f"the cell that defines {name}"
                return replace(
                    finding,
                    line=clean(text)[:200],
                    line_number=min(abs(number), 10**6),
                    line_place=clean(place)[:100],
                    line_question=QUESTIONS[kind],
                )
    return finding


def _arguments(check: SelfCheck, answers: Answers) -> tuple[Any, ...]:
    """The self-check's examples, which are no secret. A private judge stays in this process."""
    contract = check.contract
    by_size = sorted(check.examples, key=lambda example: example.size or 0)
    examples = [
        e for at, e in enumerate(by_size) if at < _FEWEST_EXAMPLES or (e.size or 0) <= _SMALL
    ]
    others = [name for name in answers.contracts if name != contract.id]
    contract = Contract(contract.id, contract.judge, call_wrapper=contract.call_wrapper)
    if _is_public(contract.judge):
        return (stored.dumps(Task(contract, examples, others)),)
    bare = [replace(each, expected=None) for each in examples if not any(map(callable, each.args))]
    task = Task(
        replace(contract, judge=unjudged), bare if len(bare) == len(examples) else [], others
    )
    return stored.dumps(task), _acceptance(contract.judge, examples)


def _is_public(judge: Callable[..., object]) -> bool:
    return getattr(judge, "__module__", "").startswith("dendrolab.")


def _acceptance(judge: Callable[..., object], examples: list[Example]) -> Callable[..., bool]:
    def accepts(position: int, got: Any) -> bool:
        with suppress(Exception):  # its words must not reach the student's process
            judge(got, examples[position].expected, *examples[position].args)
            return got is not None
        return False

    return accepts
