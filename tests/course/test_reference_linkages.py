"""The references of notebooks 02 to 05 against SciPy, scikit-learn and published figures."""

import json
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.sparse.csgraph import connected_components, minimum_spanning_tree
from scipy.spatial.distance import pdist, squareform
from sklearn.cluster import AgglomerativeClustering, KMeans

from dendrograder.course.lance_williams import reference as lance_williams
from dendrograder.course.mst import reference as spanning
from dendrograder.course.naive import reference as naive
from dendrograder.course.ward import reference as ward
from dendrolab.judges.suspects import FAULTS, Linkage, Mst

PUBLISHED = Path(__file__).parents[3] / "shared" / "published.json"
LINE = np.array([[0.0], [1.0], [5.0], [6.0]])
FIVE = np.array([[0, 0], [2, 0], [0, 3], [6, 5], [9, 1]], dtype=float)
NAIVE = ["single", "complete", "average"]
METHODS = [*NAIVE, "weighted", "centroid", "median", "ward"]
seeds = pytest.mark.parametrize("seed", range(4))


def cloud(seed):
    return np.random.default_rng(seed).normal(size=(2 + 7 * seed, 1 + seed))


def grid(seed):
    return np.random.default_rng(seed).integers(3, size=(10, 2)).astype(float)


def trees(method, X=None, D=None):
    """The tree from every reference that can build it."""
    D = squareform(pdist(X)) if D is None else np.array(D, dtype=float)
    power = 2 if method in ("centroid", "median", "ward") else 1
    rule = partial(lance_williams.lw_coefficients, method)
    Z = lance_williams.lw_linkage(D**power, ward.ward_coefficients if method == "ward" else rule)
    Z[:, 2] **= 1 / power
    found = [Z]
    if method == "single":
        found.append(spanning.mst_to_linkage(spanning.kruskal(D)))
    if X is not None and method in NAIVE:
        found.append(naive.naive_linkage(X, method))
    if X is not None and method == "ward":
        found.append(ward.ward_linkage(X))
    return found


def together(labels):
    return np.equal.outer(labels, labels).tolist()


def cut(Z, k):
    n = len(Z) + 1
    pairs = [(child, n + row) for row in range(n - k) for child in Z[row, :2]]
    return spanning.components(2 * n, pairs)[:n]


@seeds
@pytest.mark.parametrize("method", METHODS)
def test_trees_equal_scipys(method, seed):
    X = cloud(seed)
    for Z in trees(method, X):
        Z[:, :2].sort()
        np.testing.assert_allclose(Z, hierarchy.linkage(X, method))
        assert lance_williams.is_monotone(Z) == hierarchy.is_monotonic(Z)


@pytest.mark.parametrize("method", [*NAIVE, "ward"])
def test_trees_equal_scikit_learns(method):
    X = cloud(3)
    model = AgglomerativeClustering(4, linkage=method, compute_distances=True).fit(X)
    for Z in trees(method, X):
        np.testing.assert_allclose(Z[:, 2], model.distances_)
        assert together(cut(Z, 4)) == together(model.labels_)


@pytest.mark.parametrize(
    ("method", "last"),
    list(zip(METHODS, [6.325, 9.220, 7.647, 7.679, 7.120, 7.159, 11.030], strict=True)),
)
def test_five_points_tell_the_methods_apart(method, last):
    for Z in trees(method, FIVE):
        assert Z[-1, 2] == pytest.approx(last, abs=5e-4)


@pytest.mark.parametrize(
    ("method", "last_five"),
    [
        ("single", [0.41, 0.48, 0.51, 1.10, 1.73]),
        ("complete", [1.49, 1.52, 1.70, 3.89, 5.04]),
        ("average", [0.92, 0.99, 0.99, 2.72, 3.31]),
        ("ward", [1.96, 2.01, 2.57, 11.91, 15.56]),
    ],
)
def test_three_blobs(method, last_five):
    rng = np.random.default_rng(0)
    X = np.vstack([rng.normal(centre, 0.4, (20, 2)) for centre in [(2, 0), (-2, 0), (0, 2)]])
    for Z in trees(method, X):
        assert Z[-5:, 2] == pytest.approx(last_five, abs=0.005)
        assert method != "ward" or np.bincount(cut(Z, 3)).tolist() == [20, 20, 20]


def published_cases():
    if not PUBLISHED.exists():
        return [pytest.param(None, marks=pytest.mark.skip(reason="published.json is not here"))]
    cases = json.loads(PUBLISHED.read_text(encoding="utf-8"))
    return [pytest.param(c, id=c["id"]) for c in cases if c["heights"] or "cut" in c]


@pytest.mark.parametrize("case", published_cases())
def test_published_examples(case):
    X = np.array(case["points"], dtype=float) if "points" in case else None
    for Z in trees(case["method"], X, case.get("distances")):
        if case["heights"] and "depend on how ties are broken" not in case["note"]:
            assert Z[:, 2] == pytest.approx(case["heights"], abs=case["tolerance"])
        if "cut" in case:
            assert together(cut(Z, case["cut"]["k"])) == together(case["cut"]["labels"])


@seeds
@pytest.mark.parametrize("method", NAIVE)
def test_the_steps_of_the_naive_loop(method, seed):
    X = cloud(seed)
    D, Z = naive.pairwise_distances(X), hierarchy.linkage(X, method)
    np.testing.assert_allclose(D, squareform(pdist(X)))
    k = min(len(X), 4)
    labels = cut(Z, k)
    clusters = [np.flatnonzero(labels == label).tolist() for label in set(labels)]
    i, j, height = naive.closest_pair(D, clusters, method)
    assert height == pytest.approx(Z[len(X) - k, 2])
    assert naive.cluster_distance(D, clusters[j], clusters[i], method) == pytest.approx(height)


@pytest.mark.parametrize("n", [2, 3, 9])
def test_pairs_compared_counts_what_the_loop_does(n, monkeypatch):
    compared = []
    monkeypatch.setattr(naive, "cluster_distance", lambda *args: compared.append(args) or 1.0)
    naive.naive_linkage(np.zeros((n, 1)), "single")
    assert naive.pairs_compared(n) == len(compared) == (n**3 - n) // 6


def test_the_centroid_inversion():
    Z = hierarchy.linkage(lance_williams.inversion_points, "centroid")
    assert Z[:, 2] == pytest.approx([10, 9])
    assert not lance_williams.is_monotone(Z)
    assert lance_williams.is_monotone(naive.naive_linkage(LINE, "single"))  # 1, 1, 4


def test_wards_figures_on_the_line():
    assert ward.line_ward_heights == pytest.approx(hierarchy.ward(LINE)[:, 2])
    assert (ward.merge_cost(LINE[:2], LINE[2:]), ward.sum_of_squares(LINE)) == (25, 26)
    unsquared = lance_williams.lw_linkage(squareform(pdist(LINE)), ward.ward_coefficients)
    assert unsquared[-1, 2] == pytest.approx(9)


@seeds
def test_wards_costs_add_up_to_the_inertia(seed):
    X = cloud(seed)
    total, (A, B) = ward.sum_of_squares(X), np.split(X, [1 + seed])
    assert total == pytest.approx(KMeans(1, n_init=1).fit(X).inertia_)
    assert total == pytest.approx((ward.ward_linkage(X)[:, 2] ** 2).sum() / 2)
    within = ward.sum_of_squares(A) + ward.sum_of_squares(B)
    assert total == pytest.approx(within + ward.merge_cost(A, B))


@seeds
def test_components_equal_scipys(seed):
    linked = np.random.default_rng(seed).random((30, 30)) < 0.025
    labels = spanning.components(30, np.argwhere(linked))
    assert together(labels) == together(connected_components(linked, directed=False)[1])


@seeds
def test_spanning_trees_with_ties_and_repeats(seed):
    D = squareform(pdist(grid(seed)))
    edges = spanning.kruskal(D)
    # SciPy reads a zero as no edge. Adding 1 to every length changes no minimum tree.
    lengths = np.sort(minimum_spanning_tree(D + 1).data) - 1
    assert [length for _, _, length in edges] == pytest.approx(lengths)
    joins = squareform(hierarchy.cophenet(hierarchy.single(squareform(D))))
    np.testing.assert_allclose(spanning.join_heights(spanning.mst_to_linkage(edges[::-1])), joins)


def test_cutting_a_spanning_tree_is_cutting_single_linkage():
    X = cloud(2)
    edges = spanning.kruskal(squareform(pdist(X)))[::-1]
    for k in range(1, len(X) + 1):
        labels = AgglomerativeClustering(k, linkage="single").fit_predict(X)
        assert together(spanning.cut_mst(edges, k)) == together(labels)


@pytest.mark.parametrize("fault", FAULTS)
def test_each_fault_shows_often_on_the_recommended_grid(fault):
    rng = np.random.default_rng(0)
    samples = [rng.integers(4, size=(rng.integers(4, 9), 2)) for _ in range(60)]

    def disagreements(linkage, mst):
        from_edges = [hierarchy.cophenet(spanning.mst_to_linkage(mst(X))) for X in samples]
        from_trees = [hierarchy.cophenet(linkage(X)) for X in samples]
        return sum(not np.allclose(a, b) for a, b in zip(from_edges, from_trees, strict=True))

    assert disagreements(Linkage(), Mst()) == 0
    assert disagreements(Linkage(fault), Mst()) >= 15
    assert disagreements(Linkage(), Mst(fault)) >= 15
