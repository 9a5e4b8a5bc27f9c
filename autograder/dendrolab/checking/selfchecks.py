"""The visible checks: examples, right results, and fingerprints of known mistakes.

A release records them from the hidden tests, on examples of their own, in NAME.checks beside
the notebook. They hold results only, never code.
"""

import json
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from dendrolab.checking import stored
from dendrolab.checking.contract import Contract
from dendrolab.checking.findings import Slip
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


@dataclass(frozen=True)
class CheckFile:
    """A line of JSON with the ids, then JSON for each exercise, decoded only when needed."""

    assignment: str
    stamp: str
    lines: dict[str, str]

    def __getitem__(self, exercise: str) -> SelfCheck:
        return _decoded(self.lines[exercise])

    @property
    def contracts(self) -> dict[str, Contract]:
        return {exercise: self[exercise].contract for exercise in self.lines}

    def text(self) -> str:
        head = {"generated": _GENERATED, "stamp": self.stamp, "exercises": list(self.lines)}
        return "\n".join([json.dumps(head), *self.lines.values(), ""])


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
    return CheckFile(path.stem, head["stamp"], dict(zip(head["exercises"], lines, strict=True)))


def available(folder: Path) -> list[Path]:
    """The checks beside a notebook in `folder`, then those that came with the kit."""
    return [*sorted(folder.glob("*.checks")), *sorted(shipped("assignments").glob("*/*.checks"))]
