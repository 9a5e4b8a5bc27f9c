"""How many students get all three verdicts of 09_in_practice right, by each of several methods.

Usage: python benchmarks/own_data.py [NUMBER OF IDS]
"""

import sys
from collections import Counter

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.stats import zscore
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score

from dendrograder.course.in_practice import make_data_sets as methods
from dendrograder.course.in_practice.answer_key import true_counts
from dendrograder.course.in_practice.make_data_sets import count_by_silhouette as by_silhouette
from dendrolab import my_data_sets

rng = np.random.default_rng(1)


def by_gap(X, null=methods.one_cloud):
    gaps = methods.gaps(X, null, rng)
    return 1 + int(np.argmax(gaps >= gaps.max() - 0.15))


def by_first_peak(X):
    """Tibshirani's rule, with a standard error that is typical at this size."""
    gaps = methods.gaps(X, methods.tilted_box, rng)
    return 1 + int(np.argmax(gaps[:-1] >= gaps[1:] - 0.04))


def k_means_silhouettes(X):
    fits = (KMeans(k, n_init=3, random_state=0).fit_predict(X) for k in range(2, 7))
    return [silhouette_score(X, labels) for labels in fits]


def by_biggest_gap(X):
    return len(X) - 1 - int(np.diff(linkage(X, "ward")[:, 2]).argmax())


METHODS = {
    "the lesson's gap rule": by_gap,
    "the same, standardised": lambda X: by_gap(zscore(X)),
    "the same, with a box as the null": lambda X: by_gap(X, methods.box),
    "the first peak of the gap, with a tilted box": by_first_peak,
    "Gaussian mixtures, by BIC": methods.best_mixture,
    "Ward's best silhouette, if above 0.5": lambda X: by_silhouette(methods.silhouettes(X)),
    "the same for average linkage": lambda X: by_silhouette(methods.silhouettes(X, "average")),
    # The sets were not chosen to suit this one.
    "the same for K-Means": lambda X: by_silhouette(k_means_silhouettes(X)),
    "unsound: the biggest gap in heights": by_biggest_gap,
    "unsound: always 1": lambda X: 1,
}

if __name__ == "__main__":
    ids = [f"s{number}" for number in range(int(sys.argv[1]) if sys.argv[1:] else 300)]
    answers = Counter(tuple(true_counts(id)) for id in ids)
    print(f"{len(answers)} different answers. The commonest has {max(answers.values())} ids.")
    for name, method in METHODS.items():
        right = sum(list(map(method, my_data_sets(id))) == true_counts(id) for id in ids)
        print(f"{right:4} of {len(ids)}  {name}", flush=True)
