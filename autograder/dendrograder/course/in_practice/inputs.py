"""Inputs for the tests of 09_in_practice."""

from collections.abc import Sequence
from random import Random

import numpy as np
from hypothesis import strategies as st

from dendrolab.judges.values import Array

from ..strategies import Sizes, generators
from .reference import pairs_together, stability

NO_NUMBER = ["", "?", "n/a", "NA", "not weighed", "missing", "-", " ", "too big", "no bag"]
CODES = ["-999", "0", "-1", "-999 g", "0 kg", "-9.9 kg", "0,0"]
PLAIN_MASSES = ("g", "kg", "lb", "bare")
UNTIDY_MASSES = ("comma", "capitals", "tight", "padded")


def mass_text(kind: str, rng: Random) -> str:
    """One mass, with just one thing about it that an answer may overlook."""
    grams, kilos, pounds = (
        rng.randint(80, 9000),
        rng.randint(30, 900) / 100,
        rng.randint(9, 150) / 10,
    )
    usual = rng.choice([f"{grams} g", f"{kilos:g} kg"])
    texts = {
        "g": f"{grams} g",
        "kg": f"{kilos:g} kg",
        "lb": f"{pounds:g} lb",
        "bare": str(rng.choice([grams, grams, grams + 0.5, grams // 80])),
        "comma": rng.choice([f"{kilos:.2f} kg", f"{kilos:.3f} kg", f"{grams}.5 g"]).replace(
            ".", ","
        ),
        "capitals": rng.choice([f"{kilos:g} KG", f"{kilos:g} Kg", f"{grams} G", f"{pounds:g} LB"]),
        "tight": rng.choice([usual, f"{pounds:g} lb"]).replace(" ", ""),
        "padded": rng.choice([f" {usual}", f"{kilos:g} kg ", f" {kilos:g}  kg  "]),
    }
    return texts[kind]


def masses(*kinds: str) -> st.SearchStrategy[list[str]]:
    return generators.map(lambda rng: [mass_text(k, rng) for k in rng.sample(kinds, len(kinds))])


def _labels(n: int, names: Sequence[int], rng: Random) -> Array:
    """Each name at least once, in any order."""
    return np.array(rng.sample([*names, *rng.choices(names, k=n - len(names))], n))


@st.composite
def labelled_table(
    draw: st.DrawFn, n: Sizes, names: Sequence[int], missing: float = 0
) -> tuple[Array, Array]:
    """X and labels. In each column, every cluster keeps at least one number."""
    count, width, rng = (
        draw(st.integers(*n)),
        draw(st.integers(1 + (missing > 0), 3)),
        draw(generators),
    )
    X = np.array([[rng.randint(-9, 60) for _ in range(width)] for _ in range(count)], dtype=float)
    labels = _labels(count, names, rng)
    for row, column in rng.sample(list(np.ndindex(X.shape)), round(missing * X.size)):
        if np.isfinite(X[labels == labels[row], column]).sum() > 1:
            X[row, column] = np.nan
    return X, labels


@st.composite
def two_clusterings(
    draw: st.DrawFn, n: Sizes, names_a: Sequence[int], names_b: Sequence[int]
) -> tuple[Array, Array]:
    count, rng = draw(st.integers(*n)), draw(generators)
    return _labels(count, names_a, rng), _labels(count, names_b, rng)


def has_a_score(labels: Array) -> bool:
    """Whether comparing it with itself is defined: it is neither one cluster, nor all apart."""
    return len(set(labels)) > 1 and pairs_together(labels) > 0


def _has_one_tree(X: Array) -> bool:
    """Whether Ward's tree is free of ties, and so is the same for every right answer."""
    from scipy.cluster.hierarchy import cophenet, linkage

    shakes = np.random.default_rng(0).normal(0, 1e-4, (3, *X.shape))
    Z = linkage(X, "ward")
    others = [cophenet(linkage(X + sign * shake, "ward")) for shake in shakes for sign in (1, -1)]
    return bool(np.diff([0, *Z[:, 2]]).min() > 1e-3 and np.allclose(others, cophenet(Z), atol=0.01))


def _points(n: int, d: int, rng: Random) -> Array:
    while True:
        X = np.array([[rng.randint(-n, 9 * n) for _ in range(d)] for _ in range(n)], dtype=float)
        X += np.array([[rng.randrange(10) / 10 for _ in range(d)] for _ in range(n)]) * (n > 12)
        if _has_one_tree(X):
            return X


@st.composite
def with_samples(
    draw: st.DrawFn, n: Sizes, d: Sizes, k: Sizes, repeats: int
) -> tuple[Array, int, list[Array]]:
    """Points whose clusters change in some sample, since a score of 1 hides most mistakes."""
    count, width, clusters = (draw(st.integers(*sizes)) for sizes in (n, d, k))
    rng = draw(generators)
    while True:
        X = _points(count, width, rng)
        sizes = [rng.randint(max(clusters + 1, 2 * count // 3), count - 1) for _ in range(repeats)]
        samples = [np.array(rng.sample(range(count), size)) for size in sizes]
        if (
            all(_has_one_tree(X[rows]) for rows in samples)
            and stability(X, clusters, samples) < 0.99
        ):
            return X, clusters, samples


@st.composite
def with_nulls(
    draw: st.DrawFn, n: Sizes, d: Sizes, k: Sizes, repeats: int
) -> tuple[Array, int, list[Array]]:
    count, width, clusters = (draw(st.integers(*sizes)) for sizes in (n, d, k))
    rng = draw(generators)
    X, *nulls = (_points(count, width, rng) for _ in range(1 + repeats))
    return X, clusters, nulls
