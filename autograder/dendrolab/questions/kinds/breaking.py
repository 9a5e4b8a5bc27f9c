"""Which input breaks this short function? None of the functions is a marked exercise."""

from collections.abc import Callable
from itertools import pairwise
from random import Random
from textwrap import dedent
from typing import NamedTuple

from dendrolab.questions.records import Choice, Code, Problem, Table, kind, number


class Bug(NamedTuple):
    purpose: str
    code: str
    fault: str
    right: Callable[[list[int]], int]
    returns: Callable[[list[int]], int]


def _gaps(xs: list[int]) -> list[int]:
    return [abs(b - a) for a, b in pairwise(xs)]


BUGS = [
    Bug(
        "the smallest distance between two of the points",
        """
        def f(xs):
            gaps = []
            for i in range(len(xs) - 1):
                gap = abs(xs[i + 1] - xs[i])
                gaps.append(gap)
            return min(gaps)
        """,
        "It compares only points that are next to each other in the list.",
        lambda xs: min(_gaps(sorted(xs))),
        lambda xs: min(_gaps(xs)),
    ),
    Bug(
        "the smallest distance between two of the points",
        """
        def f(xs):
            gaps = []
            for a in xs:
                for b in xs:
                    if a != b:
                        gaps.append(abs(a - b))
            return min(gaps)
        """,
        "It skips equal values, so it misses two points that are at distance 0.",
        lambda xs: min(_gaps(sorted(xs))),
        lambda xs: min(_gaps(sorted(set(xs)))),
    ),
    Bug(
        "the largest distance between two of the points",
        """
        def f(xs):
            best = 0
            for i in range(len(xs)):
                for b in xs[i + 1:]:
                    best = max(best, b - xs[i])
            return best
        """,
        "It has no abs, so it needs a smallest point to come before a largest.",
        lambda xs: max(xs) - min(xs),
        lambda xs: max(max(xs[i:]) - x for i, x in enumerate(xs)),
    ),
    Bug(
        "the height of the last single-linkage merge",
        """
        def f(xs):
            xs = sorted(xs)
            best = 0
            for i in range(1, len(xs) - 1):
                gap = xs[i] - xs[i - 1]
                best = max(best, gap)
            return best
        """,
        "The loop stops early, and misses the gap between the two largest points.",
        lambda xs: max(_gaps(sorted(xs))),
        lambda xs: max(_gaps(sorted(xs))[:-1]),
    ),
    Bug(
        "the number of single-linkage clusters once every merge of height 3 or less is made",
        """
        def f(xs):
            xs = sorted(xs)
            count = 1
            for i in range(1, len(xs)):
                if xs[i] - xs[i - 1] >= 3:
                    count += 1
            return count
        """,
        "It splits at a gap of exactly 3, where the points should merge.",
        lambda xs: 1 + sum(gap > 3 for gap in _gaps(sorted(xs))),
        lambda xs: 1 + sum(gap >= 3 for gap in _gaps(sorted(xs))),
    ),
]


@kind("Which input breaks this function?", lesson="05_mst", minutes=4, topics=["testing"])
def breaking_input(rng: Random) -> Problem:
    bug = rng.choice(BUGS)
    by_outcome: dict[bool, list[list[int]]] = {True: [], False: []}
    while len(by_outcome[True]) < 3 or not by_outcome[False]:
        xs = rng.choices(range(15), k=4)
        if len(set(xs)) > 2 and xs not in by_outcome[True]:
            by_outcome[bug.returns(xs) == bug.right(xs)].append(xs)
    breaker = by_outcome[False][0]
    inputs = dict(zip("PQRS", rng.sample([breaker, *by_outcome[True][:3]], 4), strict=True))
    answer = next(name for name, xs in inputs.items() if xs is breaker)
    results = [[name, str(bug.returns(xs)), str(bug.right(xs))] for name, xs in inputs.items()]
    return Problem(
        [
            f"The list xs holds points on a line, in any order. f should return {bug.purpose}, "
            "but it has a bug.",
            Code(dedent(bug.code).strip()),
            Table([["Input", "xs"], *([name, str(xs)] for name, xs in inputs.items())]),
        ],
        [
            Choice(
                "On which input is f wrong?",
                answer,
                {
                    name: f"There f returns {bug.right(xs)}, which is right."
                    for name, xs in inputs.items()
                },
            ),
            number(
                "What does f return there?",
                bug.returns(breaker),
                (bug.right(breaker), "That is what it should return. Follow the code as written."),
            ),
        ],
        [bug.fault, Table([["Input", "f returns", "Right value"], *results])],
    )
