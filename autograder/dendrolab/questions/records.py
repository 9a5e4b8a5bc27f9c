"""What a problem is made of. All text is plain text, which each output format escapes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import isfinite
from random import Random

from dendrolab.errors import UserError

TOLERANCE = 0.005  # a typed number is right if it is this close
MAX_DRAWS = 20_000


def show(value: float) -> str:
    """A number as it is printed: at most two decimals, and a real minus sign."""
    return f"{round(value, 2) + 0:.2f}".rstrip("0").rstrip(".").replace("-", "−")


def is_exact(value: float) -> bool:
    """Can it be written in full with two decimals?"""
    return abs(value - round(value, 2)) < 1e-9


@dataclass(frozen=True)
class Table:
    """The first row and the first column are headings."""

    rows: Sequence[Sequence[str | float]]

    def __post_init__(self) -> None:
        if len({len(row) for row in self.rows}) != 1:
            raise ValueError("A table needs rows, all of the same length.")

    @property
    def cells(self) -> list[list[str]]:
        return [[c if isinstance(c, str) else show(c) for c in row] for row in self.rows]


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Figure:
    """An SVG picture drawn in `currentColor`. `alt` must be enough to answer without seeing it."""

    svg: str
    alt: str


Block = str | Table | Code | Figure


@dataclass(frozen=True)
class Number:
    """A part whose answer is a number. `mistakes` says what leads to each known wrong value."""

    label: str
    answer: float
    mistakes: Mapping[float, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not all(map(isfinite, [self.answer, *self.mistakes])):
            raise ValueError(f"{self.label!r} has a value that is not finite.")
        if any(_overlap(self.answer, wrong) for wrong in self.mistakes):
            raise ValueError(f"A wrong value of {self.label!r} equals its answer.")

    @property
    def key(self) -> str:
        return show(self.answer)


@dataclass(frozen=True)
class Choice:
    """A part with one right option. `options` maps each, in order, to why it would be wrong."""

    label: str
    answer: str
    options: Mapping[str, str]

    def __post_init__(self) -> None:
        if not all(isinstance(text, str) for text in [*self.options, *self.options.values()]):
            raise ValueError(f"The options of {self.label!r}, and their reasons, must be text.")
        if self.answer not in self.options or len(self.options) < 2:
            raise ValueError(f"{self.label!r} needs two or more options, one of them its answer.")

    @property
    def mistakes(self) -> dict[str, str]:
        return {text: why for text, why in self.options.items() if text != self.answer}

    @property
    def key(self) -> str:
        return self.answer


Part = Number | Choice


def number(label: str, answer: float, *mistakes: tuple[float, str]) -> Number:
    """A `Number`, without the mistakes that happen to give its answer or an earlier mistake's."""
    kept: dict[float, str] = {}
    for value, why in mistakes:
        if not any(_overlap(value, other) for other in [answer, *kept]):
            kept[round(float(value), 6)] = why
    return Number(label, round(float(answer), 6) + 0, kept)


def choice(rng: Random, label: str, answer: str, wrong: Mapping[str, str]) -> Choice:
    """A `Choice` with its options shuffled. `wrong` maps each wrong option to why it is wrong."""
    if answer in wrong:
        raise ValueError(f"A wrong option of {label!r} equals its answer.")
    options = [(answer, ""), *wrong.items()]
    rng.shuffle(options)
    return Choice(label, answer, dict(options))


def _overlap(a: float, b: float) -> bool:
    """Could one typed number be taken for both?"""
    return abs(a - b) <= 2 * TOLERANCE + 1e-9


@dataclass(frozen=True)
class Problem:
    """What the student is given, the parts to answer (a mark each), and the worked solution."""

    given: Sequence[Block]
    parts: Sequence[Part]
    solution: Sequence[Block]

    def __post_init__(self) -> None:
        for name, allowed in [("given", Block), ("parts", Part), ("solution", Block)]:
            items = getattr(self, name)
            is_list = isinstance(items, list | tuple)
            if not (is_list and items and all(isinstance(item, allowed) for item in items)):
                names = ", ".join(option.__name__ for option in allowed.__args__)
                raise ValueError(f"A problem's `{name}` must be a list of one or more of: {names}.")


Generator = Callable[[Random], Problem | None]


@dataclass(frozen=True)
class Kind:
    """A kind of problem. `generate` returns None when its random numbers do not suit."""

    name: str
    title: str
    lesson: str
    topics: tuple[str, ...]
    minutes: int
    generate: Generator

    def problem(self, seed: int | str) -> Problem:
        rng = Random(f"{self.name} {seed}")
        for _ in range(MAX_DRAWS):
            problem: object = self.generate(rng)
            if isinstance(problem, Problem):
                return problem
            if problem is not None:
                raise UserError(f"The kind {self.name} must return a Problem, or None.")
        raise UserError(f"The kind {self.name} returned None {MAX_DRAWS:,} times in a row.")


def kind(
    title: str, *, lesson: str, minutes: int, topics: Iterable[str] = ()
) -> Callable[[Generator], Kind]:
    """Make a function into a kind of problem, named after the function."""
    topics = [topics] if isinstance(topics, str) else topics
    return lambda generate: Kind(generate.__name__, title, lesson, tuple(topics), minutes, generate)
