"""Notebook 06: the reference against SciPy, scikit-learn, published cases and the lesson."""

import json
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from scipy.cluster.hierarchy import cophenet, fcluster, linkage
from scipy.spatial.distance import pdist, squareform
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics import silhouette_score
from sklearn.preprocessing import scale

from dendrograder.course.cutting import reference
from dendrolab import data
from dendrolab.judges import cutting as judges
from dendrolab.judges import partitions

PUBLISHED = Path(__file__).parents[3] / "shared" / "published.json"
METHODS = ["single", "complete", "average", "ward"]
SIX = np.array([[2.0], [3], [10], [12], [15], [23]])


def distances(X):
    return squareform(pdist(X))


def published(key):
    """Each published case that gives this figure, with its distances and its tree."""
    if not PUBLISHED.exists():
        pytest.skip("the published cases are not here")
    cases = [case for case in json.loads(PUBLISHED.read_text(encoding="utf-8")) if case.get(key)]
    assert cases
    for case in cases:
        D = distances(case["points"]) if "points" in case else np.array(case["distances"])
        yield case, D, linkage(squareform(D), case["method"])


@pytest.mark.parametrize("method", METHODS)
def test_cuts_and_scores_agree_with_the_libraries(method):
    X = np.random.default_rng(0).normal(size=(25, 3))
    D, Z = distances(X), linkage(X, method)
    for k in range(1, 26):
        labels = reference.cut_k(Z, k)
        partitions.same(labels, AgglomerativeClustering(k, linkage=method).fit_predict(X))
        if 1 < k < 25:
            assert reference.silhouette(D, labels) == approx(silhouette_score(X, labels))
    for h in [0, *Z[:, 2], *(Z[:, 2] * 1.01)]:
        partitions.same(reference.cut_height(Z, h), fcluster(Z, h, "distance"))
    r, heights = cophenet(Z, pdist(X))
    assert reference.cophenetic_distances(Z) == approx(squareform(heights))
    assert reference.cophenetic_correlation(Z, D) == approx(r)


def test_published_cuts():
    for case, _, Z in published("cut"):
        partitions.same(reference.cut_k(Z, case["cut"]["k"]), case["cut"]["labels"])


def test_published_cophenetic_correlations():
    for case, D, Z in published("cophenetic"):
        r = reference.cophenetic_correlation(Z, D)
        assert r == approx(case["cophenetic"], abs=case["tolerance"]), case["id"]


def test_published_silhouettes():
    for case, D, _ in published("silhouette"):
        score = reference.silhouette(D, case["silhouette"]["labels"])
        assert score == approx(case["silhouette"]["value"], abs=case["tolerance"]), case["id"]


def test_tied_heights_give_every_count_but_no_horizontal_cut_does():
    Z = linkage([[0], [1], [5], [6]], "single")
    assert [len(set(reference.cut_k(Z, k))) for k in (1, 2, 3, 4)] == [1, 2, 3, 4]
    assert [len(set(reference.cut_height(Z, h))) for h in (0.5, 1, 4)] == [4, 2, 1]


def test_the_lessons_six_numbers():
    Z, D = linkage(SIX, "single"), distances(SIX)
    assert reference.biggest_gap(Z) == (3, 5)
    partitions.same(reference.cut_k(Z, 3), [0, 0, 1, 1, 1, 2])
    assert round(reference.cophenetic_correlation(Z, D), 2) == 0.79
    assert round(reference.silhouette(D, [0, 0, 1, 1, 1, 2]), 2) == 0.59


def test_the_three_blobs():
    X = data.three_blobs()
    labels = reference.cut_k(linkage(X, "ward"), 3)
    partitions.same(labels, np.repeat([0, 1, 2], 20))
    assert round(reference.silhouette(distances(X), labels), 2) == 0.74
    assert [reference.biggest_gap(linkage(X, method))[0] for method in METHODS] == [2, 3, 3, 3]


def test_standardize_agrees_with_scikit_learn():
    X = np.random.default_rng(0).normal(5, [1e-3, 1, 0, 1e6], size=(20, 4))
    assert reference.standardize(X) == approx(scale(X))
    assert not reference.standardize(np.full((3, 1), 0.1)).any()


def test_the_stored_penguin_labels_are_wards():
    penguins = data.penguins()
    X, labels = reference.standardize(penguins.X), np.array(reference.PENGUIN_LABELS)
    partitions.same(labels, fcluster(linkage(X, "ward"), 3, "maxclust"))
    partitions.same(labels, AgglomerativeClustering(3).fit_predict(scale(penguins.X)))
    judges.penguins(labels, None)
    assert (
        labels != partitions.form(np.unique(penguins.species, return_inverse=True)[1])
    ).sum() == 11
