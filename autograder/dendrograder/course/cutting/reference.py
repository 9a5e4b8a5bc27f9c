"""06_cutting: from tree to clusters."""

from typing import Any

import numpy as np

from dendrolab.judges.values import Array

# Ward's three clusters of the standardised penguins, written out so that grading need not
# cluster them. The project's tests derive them with SciPy and with scikit-learn.
_CHINSTRAPS = "22222202022222222222020222222202022222022222222222222202022022220222"
PENGUIN_LABELS = [0] * 151 + [1] * 123 + [int(label) for label in _CHINSTRAPS]


def cut_k(Z: Any, k: int) -> Array:
    n = len(Z) + 1
    labels = np.arange(n)
    for row, (a, b, _, _) in enumerate(Z[: n - int(k)]):
        labels[(labels == a) | (labels == b)] = n + row
    # From 0 to k - 1, which suits any answer that this one stands in for.
    return np.unique(labels, return_inverse=True)[1]


def cut_height(Z: Any, h: float) -> Array:
    return cut_k(Z, 1 + sum(height > h for _, _, height, _ in Z))


def biggest_gap(Z: Any) -> tuple[int, float]:
    heights = np.asarray(Z, dtype=float)[:, 2]
    below = int(np.diff(heights).argmax())
    return len(Z) - below, float(heights[below] + heights[below + 1]) / 2


def cophenetic_distances(Z: Any) -> Array:
    n = len(Z) + 1
    members = [[i] for i in range(n)]
    C = np.zeros((n, n))
    for a, b, height, _ in Z:
        A, B = members[int(a)], members[int(b)]
        C[np.ix_(A, B)] = C[np.ix_(B, A)] = height
        members.append(A + B)
    return C


def cophenetic_correlation(Z: Any, D: Any) -> float:
    above = np.triu_indices(len(D), 1)
    return float(np.corrcoef(cophenetic_distances(Z)[above], np.asarray(D)[above])[0, 1])


def silhouette(D: Any, labels: Any) -> float:
    D, labels = np.asarray(D, dtype=float), np.asarray(labels)

    def score(i: int) -> float:
        own = labels == labels[i]
        if own.sum() == 1:
            return 0.0
        a = D[i, own].sum() / (own.sum() - 1)
        b = min(D[i, labels == other].mean() for other in set(labels[~own]))
        return float((b - a) / max(a, b))

    return float(np.mean([score(i) for i in range(len(D))]))


def standardize(X: Any) -> Array:
    X = np.asarray(X, dtype=float)
    varies = np.ptp(X, axis=0) > 0
    return np.asarray((X - X.mean(axis=0)) / np.where(varies, X.std(axis=0), np.inf))
