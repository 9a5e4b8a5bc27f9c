"""Choosing a quiz's questions, and drawing their versions."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, islice, zip_longest
from random import Random

from dendrograder.digests import digest
from dendrolab.errors import UserError
from dendrolab.questions import Kind, Problem, bank

DEFAULT_LENGTH = 6
MAX_PROBLEMS = 6000
MAX_TITLE = 100


@dataclass(frozen=True)
class Question:
    kind: Kind
    versions: Sequence[Problem]

    @property
    def marks(self) -> int:
        return len(self.versions[0].parts)


@dataclass(frozen=True)
class Quiz:
    title: str
    questions: Sequence[Question]

    @property
    def marks(self) -> int:
        return sum(question.marks for question in self.questions)

    @property
    def papers(self) -> list[tuple[Problem, ...]]:
        """The problems of each version."""
        return list(zip(*(question.versions for question in self.questions), strict=True))

    @property
    def minutes(self) -> int:
        return sum(question.kind.minutes for question in self.questions)

    @cached_property
    def code(self) -> str:
        """Printed on papers and key, to show that they match. More versions do not change it."""
        return digest(*(repr(question.versions[0]) for question in self.questions))[:6].upper()


def draw_quiz(
    kinds: Sequence[Kind],
    names: Sequence[str],
    length: int | None,
    versions: int,
    title: str,
    seed: int,
) -> Quiz:
    title = " ".join(title.split())
    if not (0 < len(title) <= MAX_TITLE and title.replace("\u200c", "").isprintable()):
        raise UserError(f"--title must be 1 to {MAX_TITLE} printable characters.")
    names = [name for listed in names for name in listed.split(",") if name.strip()]
    offered = _in_turn(kinds, names, Random(f"{seed} {title}"))
    length = length or min(len(offered), max(DEFAULT_LENGTH, len(names)))
    if length * versions > MAX_PROBLEMS:
        raise UserError(
            f"{versions:,} versions of {length} questions is over the limit of {MAX_PROBLEMS:,} "
            "problems. Lower --versions or --length."
        )
    chosen = sorted(islice(cycle(offered), length), key=kinds.index)
    # Another title or another choice of questions is another quiz, with numbers of its own.
    private = digest(str(seed), title, *(kind.name for kind in chosen))
    streams = {kind: bank.problems(kind, private, "quiz") for kind in chosen}
    # Drawn a paper at a time, so that asking for more versions keeps the earlier ones.
    papers = [[next(streams[kind]) for kind in chosen] for _ in range(versions)]
    questions = list(map(Question, chosen, zip(*papers, strict=True)))
    for question in questions:
        if any(len(problem.parts) != question.marks for problem in question.versions):
            raise UserError(
                f"The versions of {question.kind.name} differ in their number of parts."
            )
    return Quiz(title, questions)


def _in_turn(kinds: Sequence[Kind], names: Sequence[str], rng: Random) -> list[Kind]:
    """The kinds on offer, taken from each name in turn, so that any first few are well spread."""
    groups = [bank.select(kinds, name) for name in names]
    if not groups:
        lessons = dict.fromkeys(kind.lesson for kind in kinds)
        groups = [[kind for kind in kinds if kind.lesson == lesson] for lesson in lessons]
    for group in groups:
        rng.shuffle(group)
    rng.shuffle(groups)
    return list(dict.fromkeys(kind for turn in zip_longest(*groups) for kind in turn if kind))
