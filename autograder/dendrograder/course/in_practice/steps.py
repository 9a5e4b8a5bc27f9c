"""The unmarked steps before `adjusted_rand` and `gap_statistic`."""

from collections import Counter

import numpy as np

from dendrograder.exercises import Mistake, Step

from . import hints, reference
from .score_answers import PAIR_COUNT, SQUARES_WRONG

PAIRS_TOGETHER = Step(
    "pairs_together",
    reference.pairs_together,
    [
        ([1, 1, 1, 2, 2, 2],),
        ([1, 1, 2, 2, 3, 3],),
        ([5],),
        ([0, 1, 2],),
        ([7, 7, 7, 7],),
        ([40, -1, 40, 40, -1, 3, 40, 40],),
        ([(1, 1), (1, 1), (1, 2), (2, 2), (2, 3), (2, 3)],),
        ([(1, 2), (2, 1), (1, 2), (1, 2)],),
    ],
    mistakes=[
        Mistake(PAIR_COUNT, lambda labels: 2 * reference.pairs_together(labels)),
        Mistake(PAIR_COUNT, lambda labels: reference.pairs_together(labels) + len(labels)),
        Mistake(PAIR_COUNT, lambda labels: sum(size**2 for size in Counter(labels).values())),
    ],
    hints=hints.PAIRS_TOGETHER,
)

WITHIN_SQUARES = Step(
    "within_squares",
    reference.within_squares,
    [
        (np.array(X, dtype=float), np.array(labels))
        for X, labels in [
            ([[0], [2], [10], [14]], [1, 1, 2, 2]),
            ([[0], [2], [10], [14]], [1, 1, 1, 1]),
            ([[1], [9], [4], [20]], [1, 2, 1, 3]),
            ([[0, 0], [6, 8]], [1, 1]),
            ([[0, 5], [9, 1], [2, 9], [7, 1], [4, 4]], [2, 1, 2, 1, 2]),
            ([[1, 0, 7], [3, 2, 9], [8, 8, 0], [5, 1, 2]], [3, 3, 1, 3]),
        ]
    ],
    mistakes=SQUARES_WRONG,
    hints=hints.WITHIN_SQUARES,
)
