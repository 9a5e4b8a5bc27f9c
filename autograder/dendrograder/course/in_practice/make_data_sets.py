"""Make the file behind `my_data_sets`, with the numbers of clusters that the answer key gives.

A set is kept only if several sound methods all find that number, with room to spare, whether or
not the columns are standardised. It takes a few minutes:

    python -m dendrograder.course.in_practice.make_data_sets datasets/my_data_sets.csv
"""

import sys
from base64 import b64encode
from collections.abc import Callable
from pathlib import Path

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist
from scipy.stats import ortho_group, zscore
from sklearn.metrics import silhouette_score
from sklearn.mixture import GaussianMixture

from dendrolab.judges.values import Array
from dendrolab.own_data import ROWS, SHAPE

from .answer_key import stored_counts

Null = Callable[[Array, np.random.Generator], Array]
MOST_TRIED = 8  # clusters


def one_cloud(X: Array, rng: np.random.Generator) -> Array:
    return rng.multivariate_normal(X.mean(axis=0), np.cov(X.T), len(X))


def box(X: Array, rng: np.random.Generator) -> Array:
    return np.asarray(rng.uniform(X.min(axis=0), X.max(axis=0), X.shape))


def tilted_box(X: Array, rng: np.random.Generator) -> Array:
    return box(X @ np.linalg.eigh(np.cov(X.T))[1], rng)


def shuffled_columns(X: Array, rng: np.random.Generator) -> Array:
    return rng.permuted(X, axis=0)


NULLS: tuple[Null, ...] = (one_cloud, box, tilted_box, shuffled_columns)


def gaps(X: Array, null: Null, rng: np.random.Generator, repeats: int = 20) -> Array:
    """The gap statistic for 1, 2, 3... clusters."""

    def log_spreads(points: Array) -> Array:
        # Each of Ward's merges adds half its squared height to the sum of squares.
        totals = np.cumsum(linkage(points, "ward")[:, 2] ** 2 / 2)
        return np.asarray(np.log(totals[::-1][:MOST_TRIED]))

    typical = np.mean([log_spreads(null(X, rng)) for _ in range(repeats)], axis=0)
    return np.asarray(typical - log_spreads(X))


def silhouettes(X: Array, method: str = "ward") -> Array:
    """For 2, 3, 4... clusters."""
    Z = linkage(X, method)
    cuts = (fcluster(Z, k, "maxclust") for k in range(2, MOST_TRIED + 1))
    return np.array([silhouette_score(X, labels) for labels in cuts])


def best_mixture(X: Array) -> int:
    """The number of Gaussians that the Bayesian information criterion prefers."""
    fits = [GaussianMixture(k, random_state=0).fit(X) for k in range(1, 7)]
    return 1 + int(np.argmin([fit.bic(X) for fit in fits]))


def _gaps_peak_at(count: int, X: Array, null: Null, rng: np.random.Generator) -> bool:
    found = gaps(X, null, rng)
    rises, later = np.diff(found[:count]), found[count:] - found[count - 1]
    climbs = count == 1 or (rises.min() > 0.03 and rises[-1] > 0.3)
    return bool(climbs and later[0] < 0.02 and later.max() < 0.05)


def _silhouettes_peak_at(count: int, X: Array) -> bool:
    found = silhouettes(X)
    if count == 1:
        return bool(found.max() < 0.35)
    return bool(found[count - 2] > max(0.55, np.delete(found, count - 2).max() + 0.03))


def _has_no_early_peak(count: int, X: Array) -> bool:
    """Tibshirani's rule stops at the first rise that is within the noise of his box nulls."""
    rng = np.random.default_rng(0)
    return all((np.diff(gaps(X, null, rng)[:count]) > 0.12).all() for null in (box, tilted_box))


def count_by_silhouette(scores: Array) -> int:
    return 2 + int(np.argmax(scores)) if max(scores) > 0.5 else 1


def _other_linkages_agree(count: int, X: Array) -> bool:
    return all(count_by_silhouette(silhouettes(X, m)) == count for m in ("average", "complete"))


def _is_clear(count: int, X: Array, rng: np.random.Generator) -> bool:
    forms = [X, zscore(X)]
    return (
        all(_gaps_peak_at(count, form, null, rng) for null in NULLS for form in forms)
        and all(_silhouettes_peak_at(count, form) for form in forms)
        and best_mixture(X) == count
        and all(_has_no_early_peak(count, form) for form in forms)
        and _other_linkages_agree(count, X)
    )


def _candidate(count: int, rng: np.random.Generator) -> Array:
    """Tilted, oval clouds of different sizes, as whole numbers from 0 to 255."""
    n, d = SHAPE
    centres = rng.normal(0, 5, (count, d))
    while count > 1 and not 8 < pdist(centres).min() < 12:
        centres = rng.normal(0, 5, (count, d))
    sizes = 12 + rng.multinomial(n - 12 * count, rng.dirichlet([4] * count))
    clouds = [
        centre
        + rng.normal(0, rng.uniform(0.6, 1.4, d), (size, d)) @ ortho_group.rvs(d, random_state=rng)
        for centre, size in zip(centres, sizes, strict=True)
    ]
    # The order of the rows and the range of the numbers must not tell the sets apart.
    X = rng.permutation(np.vstack(clouds))
    X -= (X.min(axis=0) + X.max(axis=0)) / 2
    return np.asarray(np.round(127.5 + 127.5 * X / np.abs(X).max()))


def make_set(count: int, rng: np.random.Generator) -> str:
    X = _candidate(count, rng)
    while not _is_clear(count, X, rng):
        X = _candidate(count, rng)
    return b64encode(X.astype(np.uint8).tobytes()).decode()


def make_row(row: int) -> str:
    rng = np.random.default_rng(row)
    return ",".join(make_set(count, rng) for count in stored_counts(row))


if __name__ == "__main__":
    lines = ["first,second,third", *map(make_row, range(ROWS)), ""]
    Path(sys.argv[1]).write_text("\n".join(lines), encoding="utf-8")
