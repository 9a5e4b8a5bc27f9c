"""What Python tells the player, and what each demo claims."""

from base64 import b64decode
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import cdist

from dendrolab.errors import UserError
from dendrolab.player import demos, markup, play, save
from dendrolab.player.scenes import MOST_POINTS, make_scene
from dendrolab.player.still import still
from dendrolab.quiet import quietly

LINE = [0, 2, 7, 13]
RIGHT = [[0, 1, 2, 2], [4, 2, 5, 3], [5, 3, 6, 4]]
METHODS = ["single", "complete", "average", "ward"]
grids = st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=2, max_size=8)
untimed = settings(derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])


def lane_of(X, method="single", **options):
    return make_scene(X, method, **options).lanes[0]


def distance(A, B, method):
    if method == "ward":
        return np.sqrt(2 / (1 / len(A) + 1 / len(B))) * np.linalg.norm(A.mean(0) - B.mean(0))
    return {"single": np.min, "complete": np.max, "average": np.mean}[method](cdist(A, B))


@settings(untimed, max_examples=80)
@given(grids, st.sampled_from(METHODS))
def test_each_merge_states_the_closest_pair_and_the_runner_up(points, method):
    X = np.array(points, dtype=float)
    clusters = {i: [i] for i in range(len(X))}
    for row, merge in enumerate(lane_of(X, method).merges):
        gaps = sorted(distance(X[a], X[b], method) for a, b in combinations(clusters.values(), 2))
        assert merge.arch[1][1] == pytest.approx(gaps[0], abs=1e-9)
        assert float(merge.label) == pytest.approx(gaps[0], abs=1e-9, rel=1e-3)
        if len(gaps) > 1 and np.isclose(*gaps[:2]):
            assert "ties" in merge.says[0]
        elif len(gaps) > 1:
            assert float(merge.says[0].split(", at ")[1][:-1]) == pytest.approx(gaps[1], rel=1e-3)
        A, B = (clusters.pop(half) for half in merge.pair)
        if method in ("single", "complete"):
            a, b = merge.link
            assert a in A and b in B and np.linalg.norm(X[a] - X[b]) == pytest.approx(gaps[0])
        elif len(A + B) > 2:
            assert merge.link == {"average": "pairs", "ward": "centroids"}[method]
        clusters[len(X) + row] = A + B


def test_the_sentence_names_the_pair_and_the_runner_up():
    assert lane_of(LINE).merges[1].says[0] == (
        "The closest pair is {0, 2} and {7}: the smallest of their 2 distances is 5. "
        "The runner-up is {7} and {13}, at 6."
    )


def test_the_last_seven_clusters_all_differ_in_colour():
    scene = make_scene(np.random.default_rng(0).normal(size=(200, 2)), "ward")
    merges = scene.lanes[0].merges
    last = {half - 200 for merge in merges[-6:] for half in merge.pair} - set(range(193, 199))
    assert len({merges[row].look % len(scene.colours) for row in last}) == 7


@pytest.mark.parametrize("first", [[0, 1], [2, 1], [3, 2]])
def test_any_tie_break_plays_to_the_end(first):
    rest = [point for point in range(4) if point not in first]
    rest.sort(key=lambda point: min(abs(point - other) for other in first))
    Z = [[*first, 1, 2], [4, rest[0], 1, 3], [rest[1], 5, 1, 4]]
    lane = lane_of([10, 11, 12, 13], Z=Z)
    assert (lane.wrong, lane.closing) == (None, "Every merge is right. ")
    assert set(lane.merges[0].pair) == set(first)


@pytest.mark.parametrize(
    ("Z", "played", "yours", "right", "words"),
    [
        ([RIGHT[0], [2, 3, 6, 2], [4, 5, 5, 4]], 1, [2, 3], [2, 4], "only 5 apart"),
        ([*RIGHT[:2], [5, 3, 13, 4]], 2, [5, 3], [], "at height 13"),
        ([[0, 1, 4, 2], [0, 2, 5, 3], [0, 3, 6, 4]], 0, [0, 1], [], "at height 4"),
        ([RIGHT[0], [0, 2, 5, 3], [0, 3, 6, 4]], 1, [], [2, 4], "used up"),
        (RIGHT[:2], 2, [], [3, 5], "need 3"),
        ([*RIGHT[:2], [5, 3, np.nan, 4]], 2, [], [3, 5], "NaN"),
        ("a tree", 0, [], [0, 1], "should be 3 rows"),
    ],
)
def test_a_students_tree_stops_at_its_first_wrong_merge(Z, played, yours, right, words):
    lane = lane_of(LINE, Z=Z)
    assert (len(lane.merges), lane.wrong.yours, lane.wrong.right) == (played, yours, right)
    assert words in lane.wrong.says


def test_wrong_sizes_play_to_the_end_and_are_mentioned():
    lane = lane_of(LINE, Z=[[*row[:3], 2] for row in RIGHT])
    assert len(lane.merges) == 3 and "its size is 2" in lane.closing


entries = st.one_of(st.integers(-1, 7), st.floats())


@settings(untimed, max_examples=100)
@given(st.lists(st.one_of(st.sampled_from(RIGHT), st.lists(entries, min_size=4, max_size=4))))
def test_any_rows_at_all_can_be_played(Z):
    scene = make_scene(LINE, "single", Z=Z)
    heights = [merge.arch[1][1] for merge in scene.lanes[0].merges]
    assert heights == pytest.approx([2, 5, 6][: len(heights)], abs=1e-4)
    assert "data-scene" in markup.element(scene)


@pytest.mark.parametrize(
    ("X", "method", "options", "message"),
    [
        ([1], "single", {}, "2 to 250 points"),
        (range(MOST_POINTS + 1), "single", {}, "has 251"),
        ([0, 1e200], "single", {}, "rescale"),
        (LINE, "centroid", {}, "not 'centroid'"),
        (LINE, METHODS, {}, "one or two"),
        (LINE, METHODS[:2], {"Z": RIGHT}, "one tree"),
        (LINE, "single", {"cut": -1}, "cut must"),
        (LINE, "single", {"cut": (1, 2)}, "cut must"),
        (LINE, "single", {"names": "ab"}, "names has 2"),
    ],
)
def test_a_bad_argument_is_named(X, method, options, message):
    with pytest.raises(ValueError, match=message):
        play(X, method, **options)


def test_outside_a_notebook_play_prints_one_line(capsys):
    assert play(LINE) is None
    assert capsys.readouterr().out == "Single linkage, on 4 points. Play it in a notebook.\n"


def test_while_quiet_nothing_is_shown_or_written(capsys, tmp_path):
    with quietly():
        play(LINE)
        save(tmp_path / "a.html", LINE)
    assert (capsys.readouterr().out, list(tmp_path.iterdir())) == ("", [])


def test_a_page_never_replaces_another_kind_of_file(tmp_path):
    work = tmp_path / "work.ipynb"
    work.write_text("mine")
    with pytest.raises(UserError, match=r"end in \.html"):
        demos.write_page(work)
    with pytest.raises(UserError, match="Cannot write"):
        demos.write_page(work / "demos.html")
    assert work.read_text() == "mine"


def test_the_still_picture_is_valid_whatever_the_names():
    html = still(make_scene(LINE, "single", names=["<a>", "&", "\x00", "é"]))
    picture = ElementTree.fromstring(b64decode(html.split("base64,")[1].split('"')[0]))
    assert [node.text for node in picture][-4:] == ["<a>", "&", r"'\x00'", "é"]


def shown(number):
    """The heights that a demo's last lane plays, and the clusters at its cut, as letters."""
    demo = demos.DEMOS[number - 1]
    scene = demo.scene()
    lane = scene.lanes[-1]
    labels = fcluster(linkage(demo.points, demo.methods[-1]), lane.cut, "distance")
    clusters = {"".join(np.array(scene.names)[labels == label]) for label in labels}
    return np.array([merge.arch[1][1] for merge in lane.merges]), lane.cut, sorted(clusters)


BLOBS = ["ABCD", "EFGH", "IJKL"]


def test_demo_1_builds_a_tree_of_twelve_points_without_a_tie():
    scene = demos.DEMOS[0].scene()
    assert not scene.opens_at_end and len(scene.points) == 12
    assert np.diff(shown(1)[0]).min() > 0.01


def test_demo_2_cuts_in_the_middle_of_the_biggest_gap():
    heights, cut, clusters = shown(2)
    gap = np.diff(heights).argmax()
    assert cut == pytest.approx(heights[gap : gap + 2].mean(), abs=0.005)
    assert clusters == BLOBS


def test_demo_3_has_no_gap_and_a_useless_cut():
    heights, _, clusters = shown(3)
    assert np.diff(heights).max() < 0.1 * heights.max()
    assert clusters == ["ABCDEFGHIJKLM", "N"]


def test_demo_4_separates_the_same_points():
    assert demos.DEMOS[3].points == demos.DEMOS[2].points
    assert shown(4)[2] == ["ABCDEFG", "HIJKLMN"]


def test_demo_5_finds_the_blobs_at_far_greater_heights():
    heights, _, clusters = shown(5)
    assert clusters == BLOBS and heights[-1] > 2.5 * shown(1)[0][-1]


def test_demo_6_cuts_the_first_tree_lower_into_five():
    heights, cut, clusters = shown(6)
    assert list(heights) == list(shown(1)[0]) and cut < shown(2)[1]
    assert clusters == ["AB", "CD", "EFGH", "IJ", "KL"]
