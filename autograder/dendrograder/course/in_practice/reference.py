"""09_in_practice: cleaning, profiles, and three ways to ask whether clusters are real."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from math import comb, log, nan
from statistics import fmean
from typing import Any

import numpy as np

from dendrolab.judges.values import Array

from .answer_key import true_counts

STUDENT_ID = "model-answer"
GRAMS_IN = {"": 1.0, "g": 1.0, "kg": 1000.0, "lb": 453.6}
_MASS = re.compile(r"(-?[\d.]+) *([a-z]*)")


def to_grams(texts: Sequence[str]) -> Array:
    found = [_MASS.fullmatch(text.strip().lower().replace(",", ".")) for text in texts]
    grams = np.array([float(mass[1]) * GRAMS_IN[mass[2]] if mass else nan for mass in found])
    return np.where(grams > 0, grams, nan)


def cluster_profiles(X: Any, labels: Any) -> Array:
    X, labels = np.asarray(X, dtype=float), np.asarray(labels)
    return np.array([np.nanmedian(X[labels == label], axis=0) for label in np.unique(labels)])


def pairs_together(labels: Iterable[Hashable]) -> int:
    return sum(comb(size, 2) for size in Counter(labels).values())


def adjusted_rand(a: Any, b: Any) -> float:
    in_a, in_b = pairs_together(a), pairs_together(b)
    in_both = pairs_together(zip(a, b, strict=True))
    by_chance = in_a * in_b / comb(len(a), 2)
    return (in_both - by_chance) / ((in_a + in_b) / 2 - by_chance)


def ward_labels(X: Any, k: int, method: str = "ward") -> Array:
    from scipy.cluster.hierarchy import fcluster, linkage

    return np.asarray(fcluster(linkage(X, method), k, "maxclust"))


def stability(X: Any, k: int, samples: Sequence[Any]) -> float:
    X = np.asarray(X, dtype=float)
    labels = ward_labels(X, k)
    return fmean(adjusted_rand(labels[rows], ward_labels(X[rows], k)) for rows in samples)


def within_squares(X: Array, labels: Array) -> float:
    clusters = [X[labels == label] for label in np.unique(labels)]
    return float(sum(((cluster - cluster.mean(axis=0)) ** 2).sum() for cluster in clusters))


def gap_statistic(X: Any, k: int, nulls: Sequence[Any]) -> float:
    def log_squares(points: Any) -> float:
        return log(within_squares(np.asarray(points, dtype=float), ward_labels(points, k)))

    return fmean(map(log_squares, nulls)) - log_squares(X)


my_verdicts = true_counts(STUDENT_ID)
breaks_fill_missing = [0, 4, None, 6]
breaks_most_typical = [0, 1, 2, 3, 100]
breaks_best_agreement = ([0, 0, 0, 0, 0, 1, 1], [0, 0, 0, 1, 1, 0, 0])
