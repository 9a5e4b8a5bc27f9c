import io
import subprocess
import sys

import matplotlib
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure
from matplotlib.image import imread
from scipy.cluster.hierarchy import linkage

from dendrolab import draw
from dendrolab.draw import style
from dendrolab.draw.feedback import edges_png, trees_png
from dendrolab.draw.layout import layout
from dendrolab.quiet import quietly

matplotlib.use("Agg")

TREE = [[0, 1, 2, 2], [2, 3, 3, 2], [4, 5, 7, 4]]
EDGES = [(0, 1, 2), (2, 3, 3), (1, 2, 7)]


@pytest.fixture
def ax():
    return Figure().add_subplot()


@pytest.fixture
def plt():
    import matplotlib.pyplot as plt

    plt.close("all")
    yield plt
    plt.close("all")


def texts(ax):
    return [text.get_text() for text in ax.texts]


def leaves(ax):
    return [label.get_text() for label in ax.get_xticklabels()]


@st.composite
def trees(draw):
    n = draw(st.integers(2, 12))
    unmerged, rows = list(range(n)), []
    for row in range(n - 1):
        a, b, *unmerged = draw(st.permutations(unmerged))
        unmerged.append(n + row)
        rows.append([a, b, draw(st.integers(0, 5)), 2])
    return rows


@settings(derandomize=True, max_examples=60)
@given(trees())
def test_each_cluster_is_a_run_of_leaves_whichever_way_its_row_is_written(Z):
    tree = layout(Z)
    places = [[tree.order.index(point)] for point in range(len(Z) + 1)]
    for left, right in tree.children:
        run = places[left] + places[right]
        assert run == list(range(run[0], run[0] + len(run)))
        assert run[0] < tree.x[len(places)] < run[-1]
        places.append(run)
    assert layout([[b, a, height, size] for a, b, height, size in Z]) == tree


def test_a_long_chain_is_laid_out():
    n = 3000
    chain = [[0, 1, 1, 2]] + [[n + i - 2, i, i, i + 1] for i in range(2, n)]
    assert layout(chain).order == list(range(n))


def test_a_cut_gives_the_tree_the_colours_of_the_points(ax):
    draw.dendrogram(TREE, cut=3, ax=ax)
    assert [to_hex(c) for c in ax.collections[0].get_colors()] == [*style.COLOURS[:2], style.GREY]
    other = Figure().add_subplot()
    draw.points([0, 2, 9, 12], [7, 7, 3, 3], ax=other)
    assert [to_hex(c.get_facecolor()[0]) for c in other.collections] == list(style.COLOURS[:2])


def test_an_inversion_is_marked(ax):
    draw.dendrogram(linkage([[0, 0], [8, 0], [4, 7.5]], "centroid"), cut=7.7, ax=ax)
    assert to_hex(ax.collections[0].get_colors()[1]) == style.ALERT
    assert texts(ax) == ["8", "7.5"]


def test_heights_can_be_left_for_the_reader(ax):
    draw.dendrogram(TREE, heights=False, ax=ax)
    assert texts(ax) == []


def test_hundreds_of_leaves_go_unnamed(ax):
    draw.dendrogram(linkage(np.random.default_rng(0).normal(size=(300, 2))), ax=ax)
    assert (leaves(ax), ax.get_xlabel()) == ([], "300 points")


def test_merges_by_hand_are_drawn_over_their_numbers(ax):
    draw.merges([9, 2, 4], [({4}, {2}, 2), ([9], (2, 4), 5)], ax=ax)
    assert (leaves(ax), texts(ax)) == (["2", "4", "9"], ["2", "5"])


@pytest.mark.parametrize(("names", "expected"), [(None, ["×2"]), ("abc", ["a, c", "b"])])
def test_repeated_points_share_a_caption(ax, names, expected):
    draw.points([[1, 1], [2, 5], [1, 1]], names=names, ax=ax)
    assert texts(ax) == expected


def test_a_number_line_does_not_round_its_points(ax):
    draw.points([1001, 1002.5, 1004], ax=ax)
    assert leaves(ax) == ["1001", "1002.5", "1004"]


def test_an_edge_between_clusters_is_grey(ax):
    draw.spanning_tree([0, 2, 9, 12], iter(EDGES), [0, 0, 1, 1], ax=ax)
    assert [to_hex(c) for c in ax.collections[-1].get_colors()] == [*style.COLOURS[:2], style.GREY]


def test_names_are_not_read_as_mathematics(plt):
    names = [r"$\nonsense$", "$a^$", "_c", "d"]
    a, b, c = draw.panels(3)
    draw.points([0, 2, 9, 12], names, names=names, title=names[0], ax=a)
    draw.dendrogram(TREE, names=names, ax=b)
    draw.matrix(np.zeros((4, 4)), names=names, ax=c)
    a.figure.canvas.draw()
    assert texts(a)[0] == r"\$\nonsense\$"


@pytest.mark.parametrize(
    ("picture", "arguments", "message"),
    [
        (draw.points, [[[1, 2], [3]]], "rows of equal length"),
        (draw.points, [...], "X must be numbers"),
        (draw.points, [[1, np.nan]], "finite"),
        (draw.points, [[]], "one row per point"),
        (draw.points, [[1, 2], [0]], "labels has 1 entries"),
        (draw.points, [[1, 2], [[0], [1]]], "each label"),
        (draw.matrix, [[1, 2, 3]], "square"),
        (draw.dendrogram, [None], "Z must"),
        (draw.dendrogram, [[[0, 1, 1, 2], [0, 2, 2, 3]]], "row 1 of Z merges cluster 0"),
        (draw.merges, [[2, 4, 9], [({2}, {4}, 2)]], "need 2 merges"),
        (draw.merges, [[2, 4], [({0}, {1}, 2)]], "merge 1 joins"),
        (draw.merges, [[2, 4], [(2, 4)]], "set, set, height"),
        (draw.spanning_tree, [[2, 4], [(0, 2, 1)]], "points are 0 to 1"),
        (draw.spanning_tree, [[2, 4], [(0, 1)]], "i, j, length"),
        (draw.panels, [0], "at least 1"),
    ],
)
def test_a_malformed_argument_is_named_and_leaves_no_empty_figure(plt, picture, arguments, message):
    with pytest.raises(ValueError, match=message):
        picture(*arguments)
    assert plt.get_fignums() == []


def test_while_quiet_nothing_is_drawn_or_imported():
    code = """
import sys
from dendrolab import draw, play
from dendrolab.quiet import quietly
with quietly():
    left, right = draw.panels(2)
    left.set_title("a"), right.spines["top"].set_visible(False)
    draw.points(None, ax=left), draw.matrix(None), draw.dendrogram(None), play(None)
    draw.merges(None, None), draw.spanning_tree(None, None)
print(sorted({"matplotlib", "scipy", "IPython"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_panels_unpack_the_same_when_quiet(plt):
    with quietly():
        assert len(draw.panels(5, columns=2)) == 5
    assert plt.get_fignums() == []
    assert draw.panels(5, columns=2)[4].get_subplotspec().get_geometry() == (3, 2, 4, 4)


def marked_rows(png, side):
    """The rows of pixels, from the top, that hold the mark of one half of the picture."""
    half = np.hsplit(imread(io.BytesIO(png))[..., :3], 2)[side]
    colour = to_rgb([style.ALERT, style.COLOURS[0]][side])
    return np.flatnonzero((np.abs(half - colour).max(axis=2) < 0.02).any(axis=1))


def test_two_trees_share_a_height_scale():
    png = trees_png([*TREE[:2], [4, 5, 14, 4]], TREE, list("abcd"), 2)
    yours, right = marked_rows(png, 0), marked_rows(png, 1)
    assert yours[-1] == right[-1]
    assert np.ptp(yours) / np.ptp(right) == pytest.approx((14 - 2) / (7 - 2), rel=0.1)
    assert len(png) < 20_000


@pytest.mark.parametrize("X", [None, [0, 2, 9, 12], [[0, 0], [2, 0], [2, 7], [5, 7]]])
def test_the_wrong_edge_is_marked_on_both_sides(X):
    png = edges_png(X, [*EDGES[:2], (0, 3, 12)], EDGES, 2)
    assert marked_rows(png, 0).size and marked_rows(png, 1).size
    assert len(png) < 20_000


def test_a_missing_edge_is_marked_only_on_the_right():
    png = edges_png(None, EDGES[:2], EDGES, 2)
    assert not marked_rows(png, 0).size and marked_rows(png, 1).size


def test_feedback_does_not_depend_on_the_users_style():
    plain = trees_png(TREE, TREE, list("abcd"), 1)
    with matplotlib.rc_context({"font.family": "serif", "font.size": 30, "image.origin": "lower"}):
        assert trees_png(TREE, TREE, list("abcd"), 1) == plain
