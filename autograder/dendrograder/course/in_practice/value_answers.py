"""Right and wrong answers to my_verdicts, and to the three inputs that break a function."""

import numpy as np

from dendrograder.exercises import Mistake
from dendrolab.checking import slips as general
from dendrolab.judges import breaking
from dendrolab.judges import in_practice as judges

from . import answer_key
from .reference import my_verdicts

VERDICTS_RIGHT = [tuple(my_verdicts), np.array(my_verdicts, dtype=float)]
VERDICTS_WRONG = [
    Mistake(answer_key.CLUSTERS_IN_NOISE, [max(count, 2) for count in my_verdicts]),
    Mistake(answer_key.CLUSTERS_MISSED, [1, 1, 1]),
    Mistake(answer_key.MISCOUNTED, [{1: 1, 2: 3}.get(count, 2) for count in my_verdicts]),
    Mistake(judges.NOT_A_COUNT, [count if count > 1 else 0 for count in my_verdicts]),
    Mistake(general.WRONG_SHAPE, my_verdicts[:2]),
    Mistake(general.WRONG_SHAPE, ["yes", "no", "no"]),
]

FILL_RIGHT = [[0], (0, None), [0.0, 5], np.array([3, 0, 8]), [-1, 0, 0, 3, 5, None]]
FILL_WRONG = [
    *[Mistake(breaking.FILLS_RIGHTLY, values) for values in ([1, None, 3], [-1, 0, 1, None], [7])],
    *[
        Mistake(breaking.NOT_ALLOWED, values)
        for values in ([], [None], [1, np.nan, None], ["0", None], 0, [[0, None]])
    ],
]

TYPICAL_RIGHT = [(-50, 1, 2, 3, 4), np.array([0.1, 0.1, 0.1, 0.5, 2]), [1, 1, 1, 1, 4, 20]]
TYPICAL_WRONG = [
    *[
        Mistake(breaking.PICKS_RIGHTLY, numbers)
        for numbers in ([1, 2, 100], [1, 2, 3, 100], [0.1, 0.2, 0.3, 0.4], [5, 5])
    ],
    *[Mistake(breaking.NOT_ALLOWED, numbers) for numbers in ([], [1, np.inf], [1, None], "12")],
]

AGREEMENT_RIGHT = [
    ([0, 0, 1], [0, 1, 0]),
    [list("xxxxxyy"), "pppqqpp"],
    np.array([[5, 5, 5, 5, 5, -1, -1], [2, 2, 2, 1, 1, 2, 2]]),
]
AGREEMENT_WRONG = [
    *[
        Mistake(breaking.PAIRS_RIGHTLY, pair)
        for pair in (([0, 0, 1], [1, 1, 0]), ([0, 0, 0, 0, 1], [0, 0, 0, 1, 0]))
    ],
    *[
        Mistake(breaking.NOT_ALLOWED, pair)
        for pair in (([0, 0, 1], [0, 1]), [0, 1], [0, 0, 1], ([], []), ([[0]], [[1]]))
    ],
]
