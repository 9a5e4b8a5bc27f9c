"""One linkage at work: SciPy's merges or a student's, each with its place, look and sentences."""

import itertools
import math
from collections.abc import Iterator

import numpy as np

from dendrolab.draw import style
from dendrolab.draw.inputs import Floats
from dendrolab.draw.layout import Layout, layout
from dendrolab.judges.spaces import Space
from dendrolab.judges.trees import Tree, read
from dendrolab.judges.values import show
from dendrolab.player.records import Lane, Level, Link, PlayedMerge, WrongMerge
from dendrolab.player.students import Review, review

# Each method's title, and what it takes as the distance between two clusters.
METHODS = {
    "single": ("Single linkage", "the distance between their nearest points"),
    "complete": ("Complete linkage", "the distance between their farthest points"),
    "average": ("Average linkage", "the mean distance from a point of one to a point of the other"),
    "ward": ("Ward's method", "the gap between their centroids, scaled up for larger clusters"),
}
MOST_NAMED = 5
# The judges allow an answer far more error than rounding makes. Rounding is this share of it.
ROUNDING_SHARE = 1e-6


def make_lane(X: Floats, method: str, space: Space, Z: object, cut: float | None) -> Lane:
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import pdist

    n = len(X)
    title, meaning = METHODS[method]
    tree = read(linkage(pdist(X), method), n)
    tallest = float(tree.Z[-1, 2])
    count, mine = n - 1, None if Z is None else review(Z, space)
    if mine:
        title = f"Your tree: {title if method == 'ward' else title.lower()}"
        tree, count = mine.tree, mine.right

    table = np.array(space.table(tree.members))
    shape = layout(tree.Z)
    merges = list(_merges(X, method, space, tree, shape, table, count))
    wrong = _wrong(mine, table, space) if mine and count < n - 1 else None
    closing = f"{mine.says} " if mine and not wrong else ""

    rounding = ROUNDING_SHARE * space.tolerance
    levels = _levels([float(table[merge.pair]) for merge in merges], rounding)
    heights = [level.height for level in levels]
    ceiling = 1.12 * max(tallest, heights[-1], cut or 0.0) or 1.0
    if cut is None:
        cut = sum(heights[-2:]) / 2
    opening = (
        f"Each of the {n} points is a cluster. The distance between two clusters is {meaning}."
    )
    return Lane(title, opening, merges, wrong, closing, shape.order, ceiling, levels, rounding, cut)


def _levels(heights: list[float], rounding: float) -> list[Level]:
    """The distinct heights. Merges that tie but for rounding share one."""
    levels = [Level(0.0, 0)]
    for count, height in enumerate(heights, start=1):
        tied = height <= levels[-1].height + rounding
        levels.append(Level(levels.pop().height if tied else height, count))
    return levels


def _wrong(mine: Review, table: Floats, space: Space) -> WrongMerge:
    closest = _closest(table, mine.tree, mine.right)
    if mine.right == mine.readable:
        return WrongMerge([], list(closest), f"{mine.says} The closest pair has dashed rings.")
    a, b = mine.tree.pairs[mine.right]
    if table[a, b] <= table[closest] + space.tolerance:  # Only the height is wrong.
        return WrongMerge([a, b], [], mine.says)
    return WrongMerge([a, b], list(closest), f"{mine.says} The closer pair has dashed rings.")


def _merges(
    X: Floats, method: str, space: Space, tree: Tree, shape: Layout, table: Floats, count: int
) -> Iterator[PlayedMerge]:
    n = len(X)
    for row, look in zip(range(count), _looks(tree, shape), strict=False):
        pair = shape.children[row]
        A, B = (tree.members[cluster] for cluster in pair)
        distance = float(table[pair])
        label, rival = show(distance), "No other pair is left."
        named = _named(A) + _named(B)
        if row < n - 2:
            second = _closest(table, tree, row, besides=pair)
            other = float(table[second])
            who = " and ".join(_name(space, tree.members[cluster]) for cluster in second)
            named += [point for cluster in second for point in _named(tree.members[cluster])]
            if math.isclose(distance, other, rel_tol=0, abs_tol=ROUNDING_SHARE * space.tolerance):
                rival = f"It ties with {who}: either pair may go first."
            else:
                label = show(distance, other)
                rival = f"The runner-up is {who}, at {show(other, distance)}."
        both = f"{_name(space, A)} and {_name(space, B)}"
        left = (
            "One cluster holds every point." if row == n - 2 else f"{n - row - 1} clusters remain."
        )
        says = (
            f"The closest pair is {both}: {space.phrase(A, B)} is {label}. {rival}",
            f"That distance, {label}, is the height of this merge in the dendrogram.",
            f"{both} become one cluster of {len(A) + len(B)} points. {left}",
        )
        yield PlayedMerge(pair, shape.arch(row), label, _link(X, method, A, B), look, says, named)


def _closest(
    table: Floats, tree: Tree, row: int, besides: tuple[int, int] | None = None
) -> tuple[int, int]:
    """The ids with the least entry in `table`, of those that are unmerged just before `row`."""
    ids = np.setdiff1d(np.arange(len(tree.Z) + 1 + row), tree.Z[:row, :2])
    among = table[np.ix_(ids, ids)]
    np.fill_diagonal(among, np.inf)
    if besides:
        excluded = np.isin(ids, besides)
        among[np.ix_(excluded, excluded)] = np.inf
    a, b = ids[list(divmod(int(among.argmin()), len(ids)))].tolist()
    return a, b


def _named(members: list[int]) -> list[int]:
    """The members that a sentence names."""
    return sorted(members)[: MOST_NAMED if len(members) <= MOST_NAMED else 2]


def _name(space: Space, members: list[int]) -> str:
    named = _named(members)
    more = len(members) - len(named)
    return f"{space.name(named)[:-1]} and {more} more}}" if more else space.name(named)


def _link(X: Floats, method: str, A: list[int], B: list[int]) -> Link:
    from scipy.spatial.distance import cdist

    if len(A) == len(B) == 1:
        return A[0], B[0]
    if method in ("average", "ward"):
        return "pairs" if method == "average" else "centroids"
    gaps = cdist(X[A], X[B])
    i, j = divmod(int(gaps.argmin() if method == "single" else gaps.argmax()), len(B))
    return A[i], B[j]


def _looks(tree: Tree, shape: Layout) -> list[int]:
    """A look for each row: a cluster shares one with its larger half.

    They are dealt from the top down, so the last few clusters all differ in colour.
    """
    n = len(shape.order)
    looks, fresh = {2 * n - 2: 0}, itertools.count(1)
    for row in reversed(range(n - 1)):
        larger, smaller = sorted(shape.children[row], key=lambda half: -len(tree.members[half]))
        own = looks[larger] = looks[n + row]
        if smaller >= n:
            looks[smaller] = next(look for look in fresh if style.colour(look) != style.colour(own))
    return [looks[n + row] for row in range(n - 1)]
