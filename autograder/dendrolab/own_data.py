"""Each student's own three data sets, for 09_in_practice.

The sets were made in advance, and only their points are stored. Nothing on the student's side
knows how many clusters a set has.
"""

import hashlib
from base64 import b64decode
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from dendrolab.paths import shipped
from dendrolab.personal import canonical_id

ROWS = 200  # of the file, each with three sets
SHAPE = (100, 4)
_ORDERS = list(permutations(range(3)))


def my_data_sets(student_id: str | int) -> list[NDArray[np.float64]]:
    """Three arrays of 100 rows and 4 columns. The same id always gives the same three."""
    row, order, seed = allotment(student_id)
    lines = (shipped("datasets") / "my_data_sets.csv").read_text(encoding="utf-8").split()
    stored = lines[1 + row].split(",")
    # RandomState, unlike default_rng, gives the same numbers in every version of NumPy.
    rng = np.random.RandomState(seed)
    return [_moved(np.frombuffer(b64decode(stored[i]), np.uint8), rng) for i in order]


def allotment(student_id: object) -> tuple[int, tuple[int, ...], int]:
    """This student's row of the file, the order of its sets, and a seed that moves their points."""
    text = f"data sets of {canonical_id(student_id)}".encode(errors="backslashreplace")
    rest, row = divmod(int.from_bytes(hashlib.sha256(text).digest(), "big"), ROWS)
    rest, order = divmod(rest, len(_ORDERS))
    return row, _ORDERS[order], rest % 2**32


def _moved(stored: NDArray[np.uint8], rng: np.random.RandomState) -> NDArray[np.float64]:
    """Shuffled, mirrored, enlarged and shifted. None of that changes the clusters."""
    rows, columns = SHAPE
    X = stored.reshape(SHAPE)[rng.permutation(rows)][:, rng.permutation(columns)].astype(int)
    X = np.where(rng.randint(2, size=columns), X, 255 - X)
    return np.asarray((X * rng.randint(3, 20) + rng.randint(5000, size=columns)) / 100)
