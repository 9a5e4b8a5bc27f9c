"""The visible checks: examples, right results, and fingerprints of known mistakes.

A release records them from the hidden tests, on examples of their own, in NAME.checks beside
the notebook. They hold results, and no code but what the instructor chose to share.
"""

import json
import re
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from dendrolab.checking import stored
from dendrolab.checking.contract import Call, Contract
from dendrolab.checking.failures import Failure, SkipExample
from dendrolab.checking.findings import Slip
from dendrolab.checking.shared_code import SharedTest
from dendrolab.paths import shipped

_GENERATED = "by `dendrograder release`; do not edit"
_LINE_START = re.compile(r'(?=\{"new":"[\w.]+:Example"|\{"tuple":\[\{"new":"[\w.]+:Slip")')


@dataclass(frozen=True)
class Example:
    part: str
    args: tuple[Any, ...]
    expected: Any
    size: int | None


@dataclass(frozen=True)
class SelfCheck:
    contract: Contract
    examples: list[Example]
    # What each known mistake gives on each example, as `naming.outcome` writes it, with commas.
    mistakes: list[tuple[Slip, str]]
    # Kinds of input, such as "points repeat": a 1 or a 0 for each example.
    traits: list[tuple[Slip, str]]
    tests: list[SharedTest] = field(default_factory=list)

    def failed_test(self, call: Call) -> Failure | None:
        """The first failure in the tests that the instructor has shared."""
        for test in self.tests:
            for example in test.examples:
                try:
                    test.run(self.contract.id, call, example)
                except Failure as failure:
                    return failure
                except SkipExample:
                    continue
        return None


@dataclass(frozen=True)
class CheckFile:
    """A line of JSON with the ids, then JSON for each exercise, decoded only when needed."""

    assignment: str
    stamp: str
    lines: dict[str, str]  # of the marked exercises
    steps: dict[str, str] = field(default_factory=dict)  # the lines of the unmarked steps
    hints: dict[str, list[str]] = field(default_factory=dict)
    written: list[str] = field(default_factory=list)  # the ids of the answers that a person marks

    def __getitem__(self, exercise: str) -> SelfCheck:
        return _decoded(self.lines[exercise])

    @property
    def contracts(self) -> dict[str, Contract]:
        return {exercise: self[exercise].contract for exercise in self.lines}

    def text(self) -> str:
        head = {"generated": _GENERATED, "stamp": self.stamp, "exercises": list(self.lines)}
        more = {"steps": list(self.steps), "written": self.written, "hints": self.hints}
        return "\n".join([json.dumps(head | more), *self.lines.values(), *self.steps.values(), ""])


def encoded(check: SelfCheck) -> str:
    """JSON with each example and each mistake on an indented line of its own."""
    return _LINE_START.sub("\n ", stored.dumps(check))


@lru_cache(maxsize=128)
def _decoded(line: str) -> SelfCheck:
    check: SelfCheck = stored.loads(line)
    return check


def read(path: Path) -> CheckFile:
    first, *lines = re.split(r"\n(?! )", path.read_text(encoding="utf-8").strip())
    head = json.loads(first)
    by_id = dict(zip(head["exercises"] + head.get("steps", []), lines, strict=True))
    steps = {id: by_id.pop(id) for id in head.get("steps", [])}
    hints, written = head.get("hints", {}), head.get("written", [])
    return CheckFile(path.stem, head["stamp"], by_id, steps, hints, written)


def available(folder: Path) -> list[Path]:
    """The checks beside a notebook in `folder`, then those that came with the kit."""
    return [*sorted(folder.glob("*.checks")), *sorted(shipped("assignments").glob("*/*.checks"))]
