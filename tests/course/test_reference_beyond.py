"""Notebook 08: the reference against SciPy, scikit-learn and the lesson's figures."""

from itertools import combinations

import numpy as np
import pytest
from pytest import approx
from scipy.cluster.hierarchy import fcluster, is_monotonic, is_valid_linkage, linkage
from scipy.spatial.distance import pdist, squareform
from sklearn.cluster import ward_tree
from sklearn.feature_extraction.image import grid_to_graph

from dendrograder.course.beyond import reference
from dendrolab import data
from dendrolab.judges import trees


@pytest.mark.parametrize("metric", ["manhattan", "cosine", "correlation"])
def test_metrics_agree_with_scipy(metric):
    X = np.random.default_rng(0).normal(size=(15, 6))
    theirs = squareform(pdist(X, metric.replace("manhattan", "cityblock")))
    assert reference.metric_distances(X, metric) == approx(theirs)


def test_correlation_sorts_the_blood_cells_better_than_euclidean_distance():
    cells = data.blood_cells()

    def misplaced(condensed):
        labels = fcluster(linkage(condensed, "average"), 4, "maxclust")
        counts = [
            np.unique(cells.cell_types[labels == c], return_counts=True)[1] for c in {*labels}
        ]
        return len(labels) - sum(map(max, counts))

    D = reference.metric_distances(cells.X, "correlation")
    assert (misplaced(squareform(D, checks=False)), misplaced(pdist(cells.X))) == (1, 11)


def test_diana_on_the_lessons_five_numbers():
    Z = reference.diana(squareform(pdist([[1], [6], [7], [16], [18]])))
    assert trees.form(Z).tolist() == [[1, 2, 1, 2], [3, 4, 2, 2], [0, 5, 6, 3], [6, 7, 17, 5]]


def test_diana_separates_the_lessons_two_clouds():
    X = np.random.default_rng(4).normal(np.repeat([[0, 0], [3.6, 0]], 20, axis=0), 0.8).round(2)
    Z = reference.diana(squareform(pdist(X)))
    assert is_valid_linkage(Z) and is_monotonic(Z)
    labels = fcluster(Z, 2, "maxclust")
    assert (labels == labels[0]).tolist() == [True] * 20 + [False] * 20


def test_a_gain_of_zero_moves_nobody():
    assert reference.split(squareform(pdist([[0], [1], [2]])), (0, 1, 2)) == ((0,), (1, 2))


def test_constrained_ward_agrees_with_scikit_learn_on_a_picture():
    X, graph = np.random.default_rng(0).normal(size=(30, 2)), grid_to_graph(5, 6)
    children, *_, heights = ward_tree(X, connectivity=graph, return_distance=True)
    Z = reference.constrained_ward(X, list(zip(graph.row, graph.col, strict=True)))
    assert trees.form(Z)[:, :2].tolist() == np.sort(children).tolist()
    assert Z[:, 2] == approx(heights)
    assert (Z[:, 2] ** 2).sum() / 2 == approx(len(X) * X.var(axis=0).sum())


def test_with_every_pair_it_is_plain_ward():
    X = np.random.default_rng(1).normal(size=(15, 3))
    Z = reference.constrained_ward(X, list(combinations(range(15), 2)))
    assert trees.form(Z) == approx(trees.form(linkage(X, "ward")))


def test_the_lessons_strip_has_an_inversion():
    Z = reference.constrained_ward([[2], [10], [3], [20]], [(0, 1), (1, 2), (2, 3)])
    assert trees.form(Z).round(3).tolist() == [[1, 2, 7, 2], [0, 4, 5.196, 3], [3, 5, 18.371, 4]]
