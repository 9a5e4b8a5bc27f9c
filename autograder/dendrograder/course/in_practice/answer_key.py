"""How many clusters each stored data set has. Handouts hold the points, and never this."""

import hashlib

from dendrolab.checking.failures import Wrong
from dendrolab.checking.findings import Slip
from dendrolab.own_data import allotment

CLUSTERS_IN_NOISE = Slip(
    "clusters_in_noise",
    "it finds clusters in a set that has none",
    "every tree can be cut. Is the gap at your k clearly above the gap at k = 1?",
)
CLUSTERS_MISSED = Slip(
    "clusters_missed",
    "it finds no clusters in a set that has some",
    "one picture of two columns can hide clusters. What does the gap say, on all four columns?",
)
MISCOUNTED = Slip(
    "clusters_miscounted",
    "it miscounts the clusters of a set",
    "a cut with too few clusters can be stable too. At which k does the gap stop rising?",
)


def stored_counts(row: int) -> list[int]:
    """For one row of the file: one or two sets have no clusters, and the others have 2 to 5."""
    key = hashlib.sha256(f"clusters in row {row} of the data sets".encode()).digest()
    counts = [1, 1 if key[0] % 4 == 0 else 2 + key[1] % 4, 2 + key[2] % 4]
    # Shuffled, so that a set's column in the file says nothing.
    return [count for _, count in sorted(zip(key[3:6], counts, strict=True))]


def true_counts(student_id: object) -> list[int]:
    row, order, _ = allotment(student_id)
    return [stored_counts(row)[i] for i in order]


def mark_verdicts(verdicts: list[int], student_id: object) -> None:
    """Two right verdicts earn half, and one earns nothing: 1, 1, 1 always has one right.

    The feedback names no set and no count, since a student may be allowed to hand in again.
    """
    wrong = [(v, t) for v, t in zip(verdicts, true_counts(student_id), strict=True) if v != t]
    if wrong:
        verdict, truth = min(wrong, key=lambda pair: (pair[1], pair[0]))
        slip = CLUSTERS_IN_NOISE if truth == 1 else CLUSTERS_MISSED if verdict == 1 else MISCOUNTED
        raise Wrong(
            f"You have {3 - len(wrong)} of the 3 verdicts right. "
            "Your data sets come from STUDENT_ID, and change if it does.",
            slip,
            credit=0.5 if len(wrong) == 1 else 0,
        )
