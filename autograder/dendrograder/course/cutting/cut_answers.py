"""Right and wrong answers to the three cuts of 06_cutting."""

from bisect import bisect_right
from itertools import pairwise
from typing import Any

import numpy as np

from dendrograder.exercises import Mistake
from dendrolab.checking import slips as general
from dendrolab.checking.findings import Slip
from dendrolab.judges import cutting as judges

from .. import slips, strategies
from ..naive.step_answers import Function
from .reference import biggest_gap, cut_height, cut_k

TIED_HEIGHTS = Slip(
    "ties",
    "it goes wrong only when heights tie",
    "does your code tell merges apart by their heights, where only their rows differ?",
)
ZERO_HEIGHT = Slip(
    "zero_distance",
    "it goes wrong only when a merge has height 0",
    "does your code use 0 to mean 'not merged yet', or 'nothing here'?",
)
EXTREME_K = Slip(
    "extreme_k",
    "it goes wrong only when k is 1 or n",
    "how many merges does that k need? What does a slice or an index of 0, or of -1, give you?",
)
EXTREME_H = Slip(
    "extreme_h",
    "it goes wrong only when h is below every merge, or above them all",
    "what does your search return when no row passes its test, or when every row does?",
)
STRICTLY_BELOW = Slip(
    "strictly_below",
    "a merge at exactly h is left out",
    "does the exercise say 'below h' or 'at most h'?",
)
THRESHOLD_FOR_K = Slip(
    "threshold_for_k",
    "it turns k into a height, and cuts there",
    "when two merges have the same height, can a horizontal line make one and not the other?",
)
MERGES_OFF_BY_ONE = Slip(
    "merges_off_by_one",
    "it makes one merge too many or too few",
    "how many points does a tree of len(Z) rows have, and which is the last row to use?",
)
K_MERGES = Slip(
    "k_merges",
    "it makes k merges, or k - 1",
    "each merge leaves one cluster fewer. How many take n clusters down to k?",
)
MEMBERS_LEFT = Slip(
    "members_left_behind",
    "a merge does not reach every point of its two clusters",
    "when a or b is itself a merged cluster, how do the points deep inside it get the new label?",
)
IDS_AS_POINTS = Slip(
    "ids_as_points",
    "it uses a cluster's id as if it were a point",
    "a and b can be n or more. Which points does such an id stand for, and where do you keep them?",
)
LABEL_CLASH = Slip(
    "label_clash",
    "points that never merged share a label",
    "what label does a point have if no merge ever touches it?",
)
OTHER_COLUMN = Slip(
    "wrong_column",
    "it reads the sizes in place of the heights",
    "a row is [a, b, height, size]. Which column does your code read?",
)
GAP_FROM_ZERO = Slip(
    "gap_from_zero",
    "the stretch below the first merge counts as a gap",
    "how many gaps are there between n - 1 heights?",
)
HALF_WIDTH = Slip(
    "gap_width", "h is the gap's width, or half of it", "halfway between 3 and 7 is which height?"
)
RATIO = Slip(
    "gap_ratio", "gaps are compared as ratios", "is a gap a difference of heights, or a quotient?"
)

TREE_TRAITS: list[strategies.Trait] = [
    (ZERO_HEIGHT, lambda Z, *_: Z[0, 2] == 0),
    (TIED_HEIGHTS, lambda Z, *_: not np.diff(Z[:, 2]).all()),
    (strategies.NEAR_TIES, lambda Z, *_: 0 < np.ptp(Z[:, 2]) < 1e-3 * Z[0, 2]),
    (strategies.LARGE_SCALE, lambda Z, *_: Z[-1, 2] > 900),
    (strategies.SMALL_SCALE, lambda Z, *_: 0 < Z[-1, 2] < 0.01),
    (strategies.MANY_POINTS, lambda Z, *_: len(Z) > 6),
]
COUNT_TRAITS = [*TREE_TRAITS, (EXTREME_K, lambda Z, k: k in (1, len(Z) + 1))]
HEIGHT_TRAITS = [
    *TREE_TRAITS,
    (STRICTLY_BELOW, lambda Z, h: h in Z[:, 2]),
    (EXTREME_H, lambda Z, h: not Z[0, 2] <= h < Z[-1, 2]),
]


def after(Z: Any, merges: int, fault: str = "") -> Any:
    """Labels from a dictionary of sets."""
    n = len(Z) + 1
    clusters = {i: {i} for i in range(n)}
    labels = [0] * n if fault == "zeros" else list(range(n))
    for row, (a, b) in enumerate(Z[: max(0, merges), :2].astype(int).tolist()):
        clusters[n + row] = clusters[a] | clusters[b]
        reached = {"points only": {a, b} & set(range(n)), "one half": clusters[b]}
        label = labels[min(clusters[a])] if fault == "one half" else n + row
        for point in reached.get(fault, clusters[n + row]):
            labels[point] = label
    return labels


def by_parents(Z: Any, merges: int, climbs: int = 999) -> Any:
    n = len(Z) + 1
    parent = {int(child): n + row for row in range(merges) for child in Z[row, :2]}
    labels = list(range(n))
    for _ in range(min(n, climbs)):
        labels = [parent.get(label, label) for label in labels]
    return tuple(labels)


def from_the_top(Z: Any, k: int) -> Any:
    n = len(Z) + 1

    def paint(cluster: int, label: int) -> dict[int, int]:
        if cluster < n:
            return {cluster: -label}
        a, b = map(int, Z[cluster - n, :2])
        undone = cluster >= 2 * n - k
        return paint(a, a if undone else label) | paint(b, b if undone else label)

    return [float(label) for _, label in sorted(paint(2 * n - 2, 0).items())]


def by_components(Z: Any, k: int) -> Any:
    from scipy.sparse.csgraph import connected_components

    n = len(Z) + 1
    graph = np.zeros((2 * n, 2 * n))
    for row in range(n - k):
        graph[n + row, Z[row, :2].astype(int)] = 1
    return connected_components(graph, directed=False)[1][:n]


def by_scipy(name: str, *options: str) -> Function:
    def cut(Z: Any, at: Any) -> Any:
        from scipy.cluster import hierarchy

        return np.ravel(getattr(hierarchy, name)(Z, at, *options))

    return cut


def _overwrites(cut: Function) -> Function:
    def answer(Z: Any, at: Any) -> Any:
        labels = cut(Z, at)
        Z[:, 3] = 0
        return labels

    return answer


def _in_one_byte(Z: Any, merges: int, dtype: Any) -> Any:
    labels = np.arange(len(Z) + 1).astype(dtype)
    for new, (a, b, _, _) in enumerate(Z[:merges], start=len(labels)):
        labels[(labels == a) | (labels == b)] = np.array(new).astype(dtype)
    return labels


def _ids_as_points(Z: Any, merges: int, relabels_all: bool) -> Any:
    labels = np.arange(len(Z) + 1)
    for a, b in Z[:merges, :2].astype(int):
        labels[labels == labels[b] if relabels_all else b] = labels[a]
    return labels


def _either_cut(merges: Function) -> list[Mistake]:
    """Mistakes in making the first `merges(Z, argument)` merges."""

    def cut(how: Function, *more: Any, extra: int = 0) -> Function:
        return lambda Z, at: how(Z, merges(Z, at) + extra, *more)

    return [
        Mistake(MERGES_OFF_BY_ONE, cut(after, extra=1)),
        Mistake(MERGES_OFF_BY_ONE, cut(after, extra=-1)),
        Mistake(MEMBERS_LEFT, cut(after, "points only")),
        Mistake(MEMBERS_LEFT, cut(by_parents, 2)),
        *[Mistake(IDS_AS_POINTS, cut(_ids_as_points, every)) for every in (False, True)],
        Mistake(LABEL_CLASH, cut(after, "zeros")),
        *[Mistake(judges.LARGE_TREE, cut(_in_one_byte, dtype)) for dtype in (np.int8, np.uint8)],
        Mistake(general.WRONG_SHAPE, lambda Z, at: [*after(Z, merges(Z, at)), *range(len(Z))]),
        Mistake(general.ARGUMENT_CHANGED, _overwrites(cut(after))),
    ]


COUNT_RIGHT = [
    lambda Z, k: after(Z, len(Z) + 1 - k, "one half"),
    lambda Z, k: by_parents(Z, len(Z) + 1 - k),
    from_the_top,
    by_components,
]
COUNT_WRONG = [
    *_either_cut(lambda Z, k: len(Z) + 1 - k),
    Mistake(K_MERGES, after),
    Mistake(K_MERGES, lambda Z, k: after(Z, k - 1)),
    Mistake(THRESHOLD_FOR_K, lambda Z, k: cut_height(Z, [-1, *Z[:, 2]][-k])),
    Mistake(THRESHOLD_FOR_K, lambda Z, k: after(Z, sum(Z[:, 2] < [*Z[:, 2], np.inf][-k]))),
    Mistake(EXTREME_K, lambda Z, k: after(Z, len(Z[: -(k - 1)]))),
    Mistake(EXTREME_K, lambda Z, k: after(Z, max(1, len(Z) + 1 - k))),
    Mistake(EXTREME_K, lambda Z, k: cut_k(Z, k if k <= len(Z) else 1)),
    Mistake(general.LIBRARY_CALL, by_scipy("fcluster", "maxclust")),
    Mistake(general.LIBRARY_CALL, by_scipy("cut_tree")),
]

HEIGHT_RIGHT = [
    lambda Z, h: by_parents(Z, bisect_right(Z[:, 2].tolist(), h)),
    lambda Z, h: from_the_top(Z, 1 + sum(Z[:, 2] > h)),
    lambda Z, h: after(Z, sum(Z[:, 2] <= h + 1e-12)),
    lambda Z, h: after(Z, sum(Z[:, 2] <= h * (1 + 1e-9))),
]
HEIGHT_WRONG = [
    *_either_cut(lambda Z, h: sum(Z[:, 2] <= h)),
    Mistake(STRICTLY_BELOW, lambda Z, h: after(Z, sum(Z[:, 2] < h))),
    Mistake(EXTREME_H, lambda Z, h: after(Z, int(np.argmax(Z[:, 2] > h)))),
    Mistake(EXTREME_H, lambda Z, h: after(Z, np.flatnonzero(Z[:, 2] <= h)[-1] + 1)),
    Mistake(K_MERGES, lambda Z, h: cut_k(Z, max(1, sum(Z[:, 2] <= h)))),
    Mistake(TIED_HEIGHTS, lambda Z, h: after(Z, sum(np.unique(Z[:, 2]) <= h))),
    Mistake(ZERO_HEIGHT, lambda Z, h: after(Z, sum((Z[:, 2] > 0) & (Z[:, 2] <= h)))),
    Mistake(ZERO_HEIGHT, lambda Z, h: after(Z, sum(Z[:, 2] <= h) if h else 0)),
    Mistake(OTHER_COLUMN, lambda Z, h: after(Z, sum(Z[:, 3] <= h))),
    Mistake(strategies.SMALL_SCALE, lambda Z, h: cut_height(Z, h + 1e-4)),
    Mistake(strategies.SMALL_SCALE, lambda Z, h: cut_height(Z, h + 1e-8)),
    Mistake(strategies.SMALL_SCALE, lambda Z, h: cut_height(Z, h + 1e-9)),
    Mistake(general.LIBRARY_CALL, by_scipy("fcluster", "distance")),
]


def by_pairs(Z: Any) -> Any:
    """The highest of the widest gaps."""
    _, low, high = max((high - low, low, high) for low, high in pairwise(Z[:, 2].tolist()))
    return [len(set(cut_height(Z, low))), low + (high - low) / 2]


def _gap(
    pick: Function = lambda heights: np.diff(heights).argmax(),
    level: Function = lambda low, high: (low + high) / 2,
    count: Function = lambda Z, below: len(Z) - below,
) -> Function:
    def answer(Z: Any) -> Any:
        below = pick(Z[:, 2])
        return count(Z, below), level(Z[below, 2], Z[below + 1, 2])

    return answer


def _from_zero(Z: Any) -> Any:
    return biggest_gap(np.vstack([np.zeros(4), Z]))


GAP_RIGHT = [
    by_pairs,
    lambda Z: np.array(biggest_gap(Z)),
    _gap(level=lambda low, high: round((low + high) / 2, 12)),
]
GAP_WRONG = [
    Mistake(judges.GAP_COUNT, _gap(count=lambda Z, below: len(Z) + 1 - below)),
    Mistake(judges.GAP_COUNT, _gap(count=lambda Z, below: len(Z) - 1 - below)),
    Mistake(judges.GAP_COUNT, _gap(count=lambda Z, below: below + 1)),
    Mistake(judges.NOT_MIDDLE, _gap(level=min)),
    Mistake(judges.NOT_MIDDLE, _gap(level=max)),
    Mistake(judges.NOT_MIDDLE, _gap(level=lambda low, high: low + high / 2)),
    Mistake(HALF_WIDTH, _gap(level=lambda low, high: high - low)),
    Mistake(HALF_WIDTH, _gap(level=lambda low, high: (high - low) / 2)),
    Mistake(judges.OTHER_GAP, _gap(lambda heights: np.diff(heights).argmin())),
    Mistake(judges.OTHER_GAP, _gap(lambda heights: len(heights) - 2)),
    Mistake(judges.OTHER_GAP, _gap(lambda heights: np.argmax([*np.diff(heights)[:-1], 0]))),
    Mistake(RATIO, _gap(lambda heights: np.argmax(heights[1:] / (heights[:-1] + 1e-300)))),
    Mistake(GAP_FROM_ZERO, _from_zero),
    Mistake(TIED_HEIGHTS, lambda Z: biggest_gap(Z[np.unique(Z[:, 2], return_index=True)[1]])),
    Mistake(ZERO_HEIGHT, lambda Z: biggest_gap(Z[Z[:, 2] > 0])),
    Mistake(OTHER_COLUMN, lambda Z: biggest_gap(Z[:, [0, 1, 3, 2]])),
    Mistake(general.ROUNDED, _gap(level=lambda low, high: (low + high) // 2)),
    Mistake(general.ROUNDED, _gap(level=lambda low, high: round((low + high) / 2, 3))),
    Mistake(general.ROUNDED, _gap(level=lambda low, high: round((low + high) / 2, 8))),
    Mistake(slips.COLUMN_ORDER, lambda Z: biggest_gap(Z)[::-1]),
    Mistake(general.WRONG_SHAPE, lambda Z: biggest_gap(Z)[0]),
]
