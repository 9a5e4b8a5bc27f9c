"""Right and wrong answers to 01_by_hand."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Any

import numpy as np

from dendrograder.exercises import Mistake
from dendrolab.checking.slips import NOT_FINITE, WRONG_SHAPE
from dendrolab.judges import by_hand_slips as named
from dendrolab.judges import trees

from . import reference

Merges = Sequence[tuple[set[int], set[int], int]]

_D = np.array(reference.line_distances)
_LINE = np.array(reference.LINE)

DISTANCES_RIGHT = [_D, _D.astype(np.float32), tuple(map(tuple, _D)), list(_D), _D + 0.004]
DISTANCES_WRONG = [
    Mistake(named.SIGNED, _LINE - _LINE[:, None]),
    Mistake(named.SQUARED, _D**2),
    Mistake(named.ONE_TRIANGLE, np.triu(_D)),
    Mistake(named.ONE_TRIANGLE, np.tril(_D)),
    Mistake(named.DIAGONAL, _D + np.diag([np.inf] * 4)),
    Mistake(named.DIAGONAL, _D + np.eye(4)),
    Mistake(named.BETWEEN_POSITIONS, [[abs(i - j) for j in range(4)] for i in range(4)]),
    Mistake(named.MISCOUNTED, np.where(_D == 4, 3, _D)),
    Mistake(named.MISCOUNTED, [[0, 1, 5, 6], [1, 0, 4, 5], [5, 4, 0, 1], [6, 4, 1, 0]]),
    Mistake(named.MISCOUNTED, _D + 0.01),
    Mistake(WRONG_SHAPE, [1, 5, 6, 4, 5, 1]),
    Mistake(WRONG_SHAPE, [[0], [1, 0], [5, 4, 0], [6, 5, 1, 0]]),
]


def respelt(merges: Merges) -> list[Any]:
    """The same merges, written in other ways."""
    return [
        [(b, a, float(h)) for a, b, h in merges],
        tuple((frozenset(a), frozenset(b), h + 0.004) for a, b, h in merges),
        [[sorted(a, reverse=True), sorted(b), h] for a, b, h in merges],
        [(tuple(a), tuple(b), Fraction(h)) for a, b, h in merges],
        [(np.array(list(a), float), set(np.array(list(b))), np.int64(h)) for a, b, h in merges],
        [(*(min(c) if len(c) == 1 else c for c in (a, b)), h) for a, b, h in merges],
    ]


def with_tie_swapped(merges: Merges) -> list[Any]:
    return [*respelt(merges), *respelt([merges[1], merges[0], *merges[2:]])]


def _at(merges: Merges, heights: Sequence[float]) -> list[Any]:
    return [(a, b, height) for (a, b, _), height in zip(merges, heights, strict=True)]


def _miswritten(merges: Merges) -> list[Mistake]:
    """What can go wrong with any list of merges."""
    numbers = sorted(merges[-1][0] | merges[-1][1])
    heights = [height for _, _, height in merges]
    *early, (left, right, last) = merges

    def by_position(first: int) -> list[Any]:
        at = {x: place for place, x in enumerate(numbers, start=first)}
        return [({at[x] for x in a}, {at[x] for x in b}, h) for a, b, h in merges]

    return [
        Mistake(named.POSITIONS, by_position(0)),
        Mistake(named.POSITIONS, by_position(1)),
        Mistake(named.OTHER_POINTS, [({10}, {13}, 3), ({10, 13}, {17}, 4), ({28}, {37}, 9)]),
        Mistake(named.PART_OF_CLUSTER, [*early, ({max(left)}, {min(right)}, last)]),
        Mistake(named.NOT_FORMED, merges[-1:]),
        Mistake(named.SELF_MERGE, [({numbers[0]}, {numbers[0]}, 0), *merges]),
        Mistake(named.OUT_OF_ORDER, merges[::-1]),
        Mistake(named.FARTHEST, [({numbers[0]}, {numbers[-1]}, numbers[-1] - numbers[0])]),
        Mistake(named.RUNNING_TOTAL, _at(merges, list(accumulate(heights)))),
        Mistake(named.STEP_NUMBERS, _at(merges, range(1, len(numbers)))),
        Mistake(named.SQUARED, _at(merges, [h * h for h in heights])),
        Mistake(named.HALVED, _at(merges, [h / 2 for h in heights])),
        Mistake(named.WRONG_HEIGHT, [*early, (left, right, last + 0.01)]),
        Mistake(trees.MERGE_COUNT, early),
        Mistake(trees.MERGE_COUNT, [*merges, (left | right, left | right, last)]),
        Mistake(trees.MERGE_COUNT, []),
        Mistake(WRONG_SHAPE, [(a | b, h) for a, b, h in merges]),
        Mistake(WRONG_SHAPE, heights),
    ]


SINGLE_WRONG = [
    *_miswritten(reference.line_merges),
    Mistake(named.OTHER_LINKAGE, reference.line_merges_complete),
    Mistake(named.WRONG_POINTS, _at(reference.line_merges, [1, 1, 5])),
    Mistake(named.KEEPS_GROWING, [({0}, {1}, 1), ({0, 1}, {5}, 4), ({0, 1, 5}, {6}, 1)]),
    Mistake(named.NOT_CLOSEST, [({1}, {5}, 4), ({0}, {1, 5}, 1), ({0, 1, 5}, {6}, 1)]),
]
COMPLETE_WRONG = [
    *_miswritten(reference.line_merges_complete),
    Mistake(named.OTHER_LINKAGE, reference.line_merges),
    Mistake(named.WRONG_POINTS, _at(reference.line_merges, [1, 1, 5])),
    Mistake(named.KEEPS_GROWING, [({0}, {1}, 1), ({0, 1}, {5}, 5), ({0, 1, 5}, {6}, 6)]),
]
OWN_WRONG = [
    *_miswritten(reference.my_merges),
    Mistake(named.OTHER_POINTS, reference.line_merges),
    Mistake(named.OTHER_LINKAGE, _at(reference.my_merges, [2, 8, 18, 31, 44])),
    Mistake(
        named.OTHER_LINKAGE,
        [
            *reference.my_merges[:2],
            ({34, 36}, {49}, 15),
            ({5}, {15, 23}, 18),
            ({5, 15, 23}, {34, 36, 49}, 44),
        ],
    ),
    Mistake(named.WRONG_POINTS, _at(reference.my_merges, [2, 8, 14, 20.67, 26.4])),
    Mistake(named.KEEPS_GROWING, [({34}, {36}, 2), ({23}, {34, 36}, 11)]),
    Mistake(named.NOT_CLOSEST, [({34}, {36}, 2), ({5}, {15}, 10), ({5, 15}, {23}, 8)]),
]


def _reading(**changes: Any) -> dict[str, Any]:
    return {**reference.dendrogram_reading, **changes}


READING_RIGHT = [
    _reading(height=7.0, count=np.int64(5), members=["G", "F", "C"]),
    _reading(members="CFG"),
    _reading(members="c, f and g"),
    _reading(members=np.array(["C", "F", "G"])),
    {"Members": frozenset("gfc"), "Count": 5, "Height": 7.004},
]
READING_WRONG = [
    Mistake(named.OWN_BAR, _reading(height=4)),
    Mistake(named.OWN_BAR, _reading(height=1)),
    Mistake(named.LATER_BAR, _reading(height=9)),
    Mistake(named.NO_SUCH_BAR, _reading(height=6)),
    Mistake(named.COUNTS_MERGES, _reading(count=3)),
    Mistake(named.LONE_POINTS_LEFT_OUT, _reading(count=2)),
    Mistake(named.MISCOUNTED_BRANCHES, _reading(count=6)),
    Mistake(named.POINT_LEFT_OUT, _reading(members={"C", "F"})),
    Mistake(named.WRONG_LEVEL, _reading(members=set("BECFG"))),
    Mistake(named.WRONG_LEVEL, _reading(members={"G"})),
    Mistake(named.NOT_A_BRANCH, _reading(members={"F", "G"})),
    Mistake(named.MISSING_KEY, {"height": 7, "count": 5}),
    Mistake(WRONG_SHAPE, _reading(members=3)),
    Mistake(named.MISSING_KEY, _reading(height=...)),
    Mistake(WRONG_SHAPE, [7, 5, "CFG"]),
]

LINKAGE_RIGHT = [
    np.array(reference.line_linkage, dtype=float),
    [[2, 3, 1, 2], [0, 1, 1, 2], [4, 5, 4, 4]],
    ((1, 0, 1.0, 2), (3, 2, 1.0, 2), (5, 4, 4.004, 4)),
    list(np.array([[3, 2, 1, 2], [0, 1, 1, 2], [5, 4, 4, 4]])),
]
LINKAGE_WRONG = [
    Mistake(named.VALUES_FOR_IDS, [[0, 1, 1, 2], [5, 6, 1, 2], [4, 5, 4, 4]]),
    Mistake(named.VALUES_FOR_IDS, [[5, 6, 1, 2], [0, 1, 1, 2], [7, 8, 4, 4]]),
    Mistake(named.IDS_OFF_BY_ONE, [[1, 2, 1, 2], [3, 4, 1, 2], [5, 6, 4, 4]]),
    Mistake(named.IDS_OFF_BY_ONE, [[0, 1, 1, 2], [2, 3, 1, 2], [5, 6, 4, 4]]),
    Mistake(named.COLUMN_ORDER, [[0, 1, 2, 1], [2, 3, 2, 1], [4, 5, 4, 4]]),
    Mistake(trees.ID_REUSED, [[0, 1, 1, 2], [2, 3, 1, 2], [0, 2, 4, 4]]),
    Mistake(trees.ID_REUSED, [[0, 1, 1, 2], [2, 3, 1, 2], [1, 2, 4, 4]]),
    Mistake(trees.ID_UNKNOWN, [[0, 1, 1, 2], [2, 3, 1, 2], [6, 7, 4, 4]]),
    Mistake(trees.WRONG_SIZES, [[0, 1, 1, 2], [2, 3, 1, 2], [4, 5, 4, 2]]),
    Mistake(trees.WRONG_SIZES, [[0, 1, 1, 4], [2, 3, 1, 5], [4, 5, 4, 6]]),
    Mistake(named.OTHER_LINKAGE, [[0, 1, 1, 2], [2, 3, 1, 2], [4, 5, 6, 4]]),
    Mistake(named.WRONG_POINTS, [[0, 1, 1, 2], [2, 3, 1, 2], [4, 5, 5, 4]]),
    Mistake(named.KEEPS_GROWING, [[0, 1, 1, 2], [4, 2, 4, 3], [5, 3, 1, 4]]),
    Mistake(trees.MERGE_COUNT, [[0, 1, 1, 2], [2, 3, 1, 2]]),
    Mistake(WRONG_SHAPE, [[0, 1, 1], [2, 3, 1], [4, 5, 4]]),
]

DIFFERS_RIGHT = [
    (9, 0, 5, 2),
    {0, 3, 7, 12},
    np.array([[0.0], [1.0], [2.1], [3.3]]),
    [-9e-12, -5e-12, -2e-12, 0],
    [0, 2, 5, 9, 1e12],
    [0, 2, 5, 100, 104],  # complete linkage turns to a pair elsewhere
    [0, 2, 5, 9, 13],  # it has a tie, but neither choice is single linkage's
    [0, 2, 4, 100, 103],  # the first merge is tied, and either way works
    [0, 2, 5, 9.999],
]
DIFFERS_WRONG = [
    Mistake(named.TOO_FEW, [0, 2, 5]),
    Mistake(named.TOO_FEW, []),
    Mistake(named.RELIES_ON_TIE, [0, 1, 5, 6]),
    Mistake(named.RELIES_ON_TIE, [0, 1, 2, 3]),
    Mistake(named.RELIES_ON_TIE, [0, 1, 3, 5]),
    Mistake(named.RELIES_ON_TIE, [0, 1, 3, 6]),
    Mistake(named.RELIES_ON_TIE, [0, 1, 2, 3.5]),
    Mistake(named.RELIES_ON_TIE, [0.1, 0.2, 0.4, 0.7]),
    Mistake(named.REPEATED_NUMBER, [0, 0, 2, 5, 9]),
    Mistake(named.ONLY_HEIGHT_DIFFERS, [10, 13, 17, 28, 37]),
    Mistake(named.ONLY_HEIGHT_DIFFERS, [0, 1, 3, 7]),
    Mistake(named.FIRST_CLUSTER_UNUSED, [0, 1, 5, 7]),
    Mistake(WRONG_SHAPE, [[0, 0], [2, 0], [5, 1], [9, 1]]),
    Mistake(NOT_FINITE, [0, 2, 5, 9, np.nan]),
]
