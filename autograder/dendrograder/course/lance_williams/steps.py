"""The unmarked steps before `lw_linkage`."""

from collections.abc import Iterator
from random import Random
from typing import Any

import numpy as np

from dendrograder.exercises import Mistake, Step
from dendrolab.checking.findings import Slip
from dendrolab.judges import steps as judges
from dendrolab.judges.lance_williams import Rule
from dendrolab.judges.values import Array

from .. import slips, step_inputs
from ..step_inputs import SIZES
from . import hints, reference

ZERO_HIDDEN = Slip(
    "zero_hidden",
    "it overlooks a distance of 0",
    "two points can be at the same place. Which zeros do you want to hide, and which not?",
)
FINDS_THE_DIAGONAL = Slip(
    "diagonal_closest",
    "it finds a 0 on the diagonal",
    "each cluster is at distance 0 from itself. How can you keep those entries out of the search?",
)
RULES = Rule(0.5, 0), Rule(0.5, 0, gamma=-0.5), Rule(0.25, -0.25, 0.25, by_halves=1, by_third=1)


def smallest_entry(table: Array) -> tuple[int, int]:
    return divmod(int((table + np.diag([np.inf] * len(table))).argmin()), len(table))


def hides_every_zero(table: Array) -> tuple[int, int]:
    return smallest_entry(np.where(table == 0, np.inf, table))


def next_table(table: Array, sizes: list[int], a: int, b: int, rule: Rule) -> Array:
    others = [c for c in range(len(table)) if c not in (a, b)]
    result = np.pad(table[np.ix_(others, others)], (0, 1))
    for at, c in enumerate(others):
        sides = table[a, c], table[b, c], table[a, b]
        updated = reference.lw_update(*sides, rule(sizes[a], sizes[b], sizes[c]))
        result[-1, at] = result[at, -1] = updated
    return result


def fills_only_the_row(table: Array, sizes: list[int], a: int, b: int, rule: Rule) -> Array:
    result = next_table(table, sizes, a, b, rule)
    result[:, -1] = 0
    return result


def _tables(rng: Random) -> Iterator[tuple[Any, ...]]:
    for n in SIZES:
        yield (step_inputs.table(rng, n),)
    for n in (3, 4):
        table = step_inputs.table(rng, n)
        yield (table * 1e12,)
        table[1, 2] = table[2, 1] = 0
        yield (table,)


def _merges(rng: Random) -> Iterator[tuple[Any, ...]]:
    for at, n in enumerate(SIZES):
        sizes = rng.sample(range(1, n + 2), n)
        yield step_inputs.table(rng, n), sizes, *step_inputs.two_positions(rng, n), RULES[at % 3]


LW_LINKAGE_STEPS = [
    Step(
        "smallest_entry",
        smallest_entry,
        _tables(Random(0)),
        judge=judges.smallest_entry,
        mistakes=[
            Mistake(ZERO_HIDDEN, hides_every_zero),
            Mistake(FINDS_THE_DIAGONAL, lambda table: divmod(int(table.argmin()), len(table))),
        ],
        hints=hints.SMALLEST_ENTRY,
    ),
    Step(
        "next_table",
        next_table,
        _merges(Random(0)),
        judge=judges.next_table,
        mistakes=[Mistake(slips.ROW_NOT_COLUMN, fills_only_the_row)],
        hints=hints.NEXT_TABLE,
    ),
]
