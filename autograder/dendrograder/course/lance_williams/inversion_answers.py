"""Right and wrong answers to is_monotone and inversion_points."""

from typing import Any

import numpy as np

from dendrograder.exercises import Mistake
from dendrolab.checking import slips as general
from dendrolab.checking.findings import Slip
from dendrolab.judges import inversions

from .reference import is_monotone


def above_children(Z: Any) -> bool:
    heights = np.r_[np.zeros(len(Z) + 1), Z[:, 2]]
    return bool((heights[Z[:, :2].astype(int)].max(axis=1) <= Z[:, 2]).all())


def sorts_its_heights(Z: Any) -> bool:
    before = Z[:, 2].copy()
    Z[:, 2].sort()
    return bool((before == Z[:, 2]).all())


def by_scipy(Z: Any) -> Any:
    from scipy.cluster.hierarchy import is_monotonic as rises

    return rises(Z)


STRICT = Slip(
    "strictly_rising",
    "equal heights are taken for a dip",
    "when two merges are at the same height, has the height gone down?",
)
WRONG_COLUMN = Slip(
    "wrong_column",
    "it looks at other columns than the heights",
    "a row is [a, b, height, size]. Counting from 0, which column is the height?",
)
BACKWARDS = Slip(
    "backwards",
    "the comparison is the wrong way round",
    "what should heights of 1, 2, 3 give? Follow your code through them.",
)
ROWS_SKIPPED = Slip(
    "rows_skipped",
    "some neighbouring rows are never compared",
    "for four rows, which pairs does your code compare before it returns?",
)
ANY_FOR_ALL = Slip(
    "any_for_all",
    "one rise is enough to make it say True",
    "how many of the steps must go the right way, and when can you be sure?",
)
WRAPS = Slip(
    "wraps_round",
    "the first row is compared with the last",
    "when i is 0, which row is row i - 1?",
)
LOOSE = Slip(
    "small_dips_missed",
    "small dips go unnoticed",
    "does your code round the heights, or forgive far more than rounding error?",
)
CHILDREN_ONLY = Slip(
    "children_only",
    "a merge is compared only with its own two halves",
    "can a row be lower than the row before it, and yet higher than both its halves?",
)
PAST_THE_END = Slip(
    "past_the_end",
    "it looks for a row after the last one",
    "how many neighbouring pairs do three rows make, and how many rounds does your loop run?",
)
ONE_ROW = Slip(
    "one_row",
    "it goes wrong on a tree of one merge",
    "with one row there is nothing to compare. What does your code do then?",
)

MONOTONE_RIGHT = [
    lambda Z: np.all(np.diff(Z[:, 2]) >= -1e-9),
    lambda Z: np.allclose(Z[:, 2], np.maximum.accumulate(Z[:, 2])),
    lambda Z: sorted(Z[:, 2]) == list(Z[:, 2]),
    lambda Z: int(not any(Z[i][2] > Z[i + 1][2] + 1e-6 * Z[:, 2].max() for i in range(len(Z) - 1))),
]
MONOTONE_WRONG = [
    Mistake(STRICT, lambda Z: np.all(np.diff(Z[:, 2]) > 0)),
    *[Mistake(WRONG_COLUMN, lambda Z, k=k: np.all(np.diff(Z[:, k]) >= 0)) for k in (0, 1, 3)],
    Mistake(WRONG_COLUMN, lambda Z: np.all(np.diff(Z, axis=0) >= 0)),
    Mistake(BACKWARDS, lambda Z: not is_monotone(Z)),
    Mistake(BACKWARDS, lambda Z: is_monotone(Z[::-1])),
    Mistake(BACKWARDS, lambda Z: np.all(np.diff(Z[:, 2]) < 0)),
    *[
        Mistake(ROWS_SKIPPED, lambda Z, rows=rows: is_monotone(Z[rows]))
        for rows in (slice(2), slice(-2, None), slice(1, None), slice(-1), [0, -1])
    ],
    Mistake(ROWS_SKIPPED, lambda Z: np.all(Z[:, 2] >= Z[0, 2])),
    Mistake(ROWS_SKIPPED, lambda Z: Z[-1, 2] == Z[:, 2].max()),
    Mistake(ROWS_SKIPPED, lambda Z: all(is_monotone(Z[i : i + 2]) for i in range(0, len(Z), 2))),
    Mistake(PAST_THE_END, lambda Z: all(Z[i, 2] <= Z[i + 1, 2] for i in range(len(Z)))),
    Mistake(WRONG_COLUMN, lambda Z: np.all(np.diff(Z[2]) >= 0)),
    Mistake(LOOSE, lambda Z: is_monotone(Z.astype(int))),
    Mistake(ANY_FOR_ALL, lambda Z: np.any(np.diff(Z[:, 2]) >= 0)),
    Mistake(WRAPS, lambda Z: all(Z[i - 1, 2] <= Z[i, 2] for i in range(len(Z)))),
    *[Mistake(LOOSE, lambda Z, k=k: is_monotone(Z.round(k))) for k in (0, 1, 2, 3)],
    *[Mistake(LOOSE, lambda Z, e=e: np.all(np.diff(Z[:, 2]) >= -e)) for e in (0.1, 0.01, 5e-4)],
    Mistake(CHILDREN_ONLY, above_children),
    Mistake(ONE_ROW, lambda Z: np.diff(Z[:, 2]).min() >= 0),
    Mistake(ONE_ROW, lambda Z: len(Z) > 1 and is_monotone(Z)),
    Mistake(general.IGNORES_ARGUMENTS, lambda Z: True),
    Mistake(general.IGNORES_ARGUMENTS, lambda Z: False),
    Mistake(general.WRONG_SHAPE, lambda Z: np.diff(Z[:, 2]) >= 0),
    Mistake(general.RETURNS_NOTHING, lambda Z: None if is_monotone(Z) else False),
    Mistake(general.ARGUMENT_CHANGED, sorts_its_heights),
    Mistake(general.LIBRARY_CALL, by_scipy),
]

_TRIANGLE = np.array([[0, 0], [2, 0], [1, 1.8]])
POINTS_RIGHT = [
    [(0, 0), (1, 0), (0.5, 3**0.5 / 2)],  # every tie-break inverts
    np.eye(5),
    _TRIANGLE * 1e-9,
    _TRIANGLE + 1e6,
    np.repeat(_TRIANGLE, 20, axis=0),
    [*_TRIANGLE, [40, 0], [41, 0], [1e6, 3]],
    [[0, 0], [10, 0], [5, 9.999]],
]
POINTS_WRONG = [
    Mistake(inversions.ON_A_LINE, [0, 1, 5, 6]),
    Mistake(inversions.ON_A_LINE, [[0, 0], [1, 1], [3, 3]]),
    Mistake(inversions.NO_INVERSION, [[0, 0], [10, 0], [5, 11]]),
    Mistake(inversions.NO_INVERSION, [[0, 0], [10, 0], [5, 3]]),
    Mistake(inversions.LEVEL, [[0, 0], [10, 0], [5, 10]]),
    Mistake(inversions.LEVEL, [[0, 0], [1, 0], [0, 1], [1, 1]]),
    Mistake(inversions.TIE_DECIDES, [[0, 0], [10, 0], [5, 9], [-10, 0]]),
    Mistake(inversions.TOO_FEW, _TRIANGLE.T),
    Mistake(inversions.TOO_BIG, np.arange(600).reshape(-1, 2)),
    Mistake(general.WRONG_SHAPE, [[0, 0], [10], [5, 9]]),
    Mistake(general.NOT_FINITE, [[0, 0], [10, 0], [5, np.nan]]),
]
