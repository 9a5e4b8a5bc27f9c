"""Notebook 07: the reference against SciPy, scikit-learn, published cases and the lesson."""

import json
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import pdist, squareform
from sklearn.cluster import Birch

from dendrograder.course.faster import reference
from dendrolab import data
from dendrolab.judges import partitions, spaces, trees
from dendrolab.judges.meters import ClusterDistances, Rows

PUBLISHED = Path(__file__).parents[3] / "shared" / "published.json"
LAST_HEIGHTS_OF_BLOBS = {
    "single": [0.41, 0.48, 0.51, 1.10, 1.73],
    "complete": [1.49, 1.52, 1.70, 3.89, 5.04],
    "average": [0.92, 0.99, 0.99, 2.72, 3.31],
    "ward": [1.96, 2.01, 2.57, 11.91, 15.56],
}


def chain(X, method):
    return reference.nn_chain(len(X), ClusterDistances(X, method))


def chain_in(space):
    return reference.nn_chain(len(space.names), lambda A, rest: space.table([A, *rest])[0, 1:])


@pytest.mark.parametrize("seed", range(5))
def test_slink_describes_scipys_tree_even_with_ties_and_repeats(seed):
    X = np.random.default_rng(seed).integers(0, 6, (25, 2))
    pointer, height = reference.slink(25, Rows(X))
    joins = squareform(cophenet(linkage(X, "single")))
    for level in np.unique(joins) + 1e-9:
        links = np.zeros((25, 25))
        links[range(25), pointer] = np.less(height, level)
        labels = connected_components(links)[1]
        assert (np.equal.outer(labels, labels) == (joins < level)).all()


def test_the_lessons_pointers():
    line = [0, 10, 2, 13, 7.5]
    assert reference.slink(4, Rows(line[:4])) == ([2, 3, 3, 3], [2, 3, 8, np.inf])
    assert reference.slink(5, Rows(line)) == ([2, 4, 4, 4, 4], [2, 2.5, 5.5, 3, np.inf])
    assert reference.slink(3, Rows([0, 10, 11]))[0] == [2, 2, 2]


@pytest.mark.parametrize("method", LAST_HEIGHTS_OF_BLOBS)
def test_the_chain_gives_scipys_tree_within_its_budget(method):
    X = data.three_blobs()
    meter = ClusterDistances(X, method)
    Z = reference.nn_chain(60, meter)
    assert trees.form(Z) == approx(trees.form(linkage(X, method)))
    assert Z[-5:, 2].round(2).tolist() == LAST_HEIGHTS_OF_BLOBS[method]
    assert len(meter.calls) < 3 * 60


def test_the_chain_fails_for_centroid_linkage_on_the_lessons_kite():
    kite = np.array([[0, 0], [25, 0], [49, 10], [49, -10]])
    assert trees.form(linkage(kite, "centroid"))[:2, :2].tolist() == [[2, 3], [1, 4]]
    assert trees.form(chain(kite, "centroid"))[:2, :2].tolist() == [[2, 3], [0, 1]]


@pytest.mark.skipif(not PUBLISHED.exists(), reason="the published cases are not here")
@pytest.mark.parametrize("method", LAST_HEIGHTS_OF_BLOBS)
def test_published_heights(method):
    cases = json.loads(PUBLISHED.read_text(encoding="utf-8"))
    cases = [case for case in cases if case["method"] == method and case["heights"]]
    assert cases
    for case in cases:
        if "points" in case:
            space = spaces.of_points(case["points"], method)
            D = squareform(pdist(case["points"]))
        else:
            space, D = spaces.of_distances(case["distances"], method), np.array(case["distances"])
        heights = approx(case["heights"], abs=case["tolerance"])
        assert chain_in(space)[:, 2].tolist() == heights, case["id"]
        if method == "single":
            rows = [row[:i] for i, row in enumerate(D)]
            assert sorted(reference.slink(len(D), rows.__getitem__)[1])[:-1] == heights


@pytest.mark.parametrize("threshold", [0.2, 0.5, 1.5])
def test_leaves_and_their_features_are_scikit_learns(threshold):
    X = np.random.default_rng(0).normal(size=(80, 3))
    labels = np.array(reference.birch_leaves(X, threshold))
    # With room for every leaf in one node, its search tree is our plain list.
    leaves = Birch(threshold=threshold, branching_factor=99, n_clusters=None).fit(X).root_
    assert labels.max() + 1 == len(leaves.subclusters_)
    for label, leaf in enumerate(leaves.subclusters_):
        feature = reference.clustering_feature(X[labels == label])
        theirs = [leaf.n_samples_, *leaf.linear_sum_, leaf.squared_sum_]
        assert np.hstack(feature) == approx(np.array(theirs))
        assert reference.feature_radius(feature) == approx(leaf.radius, abs=1e-6)


def test_the_lessons_features_and_pass():
    feature = reference.clustering_feature([[1, 2], [3, 2], [2, 5]])
    assert np.hstack(feature).tolist() == [3, 6, 9, 47]
    assert reference.feature_radius(feature) ** 2 == approx(8 / 3)
    partitions.same(reference.birch_leaves([[2], [4], [9], [5], [8]], 1.5), [0, 0, 1, 0, 1])
