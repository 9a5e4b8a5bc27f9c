"""Dendrograms."""

from __future__ import annotations

import reprlib
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from dendrolab.draw import style
from dendrolab.draw.inputs import as_groups, as_height, as_names, as_points, as_tree
from dendrolab.draw.layout import Layout, layout
from dendrolab.draw.words import MOST_LISTED, braced, counted, describe, listed
from dendrolab.judges.values import BY_HAND
from dendrolab.quiet import unless_quiet

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike

MOST_HEIGHTS_WRITTEN = 9


@unless_quiet
def dendrogram(
    Z: ArrayLike,
    *,
    names: Iterable[object] | None = None,
    cut: float | None = None,
    title: str | None = None,
    ax: Axes | None = None,
    heights: bool = True,
) -> None:
    """Draw the tree `Z`. `cut` is a height: the clusters below it get their own colours.

    A small tree has its heights written on it, unless `heights` is False.
    A merge lower than one of its halves (an inversion) is dashed.
    """
    from matplotlib.collections import LineCollection

    tree = layout(Z)
    n = len(tree.order)
    leaves = as_names(names, n)
    cut = None if cut is None else as_height(cut)
    groups = [0] * len(tree.x) if cut is None else _groups(Z, tree, cut)
    colours = [style.colour(group) for group in groups]
    ax = style.axes(ax, title, (min(9.0, max(4.6, 1.5 + 0.28 * n)), 3.5))

    arches = [tree.arch(row) for row in range(n - 1)]
    rounding = 1e-9 * max(tree.height)
    inverted = [max(a[0][1], a[3][1]) > a[1][1] + rounding for a in arches]
    width = 2.0 if n <= 30 else 1.3 if n <= 100 else 0.8
    lines = LineCollection(
        arches,
        colors=[style.ALERT if dips else c for dips, c in zip(inverted, colours[n:], strict=True)],
        linestyles=["dashed" if dips else "solid" for dips in inverted],
        linewidths=width,
        joinstyle="round",
        clip_on=False,
    )
    ax.add_collection(lines)
    if n <= 60:
        size = 26 if n <= 30 else 8
        ax.scatter(tree.x[:n], tree.height[:n], size, colours[:n], zorder=3, clip_on=False)
    if heights and n - 1 <= MOST_HEIGHTS_WRITTEN:
        for x, height in zip(tree.x[n:], tree.height[n:], strict=True):
            style.note(ax, style.number(height), (x, height), (3, 3), size=8.5, align="left")
    if cut is not None:
        ax.axhline(cut, color=style.INK, linestyle=(0, (5, 3)), linewidth=1.2)
        # Each cluster's colour runs up its stem as far as the cut, even for a lone point.
        for row, children in enumerate(tree.children):
            for child in children:
                if n <= 60 and tree.height[child] <= cut < tree.height[n + row]:
                    stem = [tree.x[child]] * 2, [tree.height[child], cut]
                    ax.plot(
                        *stem, color=colours[child], lw=width, solid_capstyle="butt", zorder=2.5
                    )

    levels = [*tree.height, cut or 0.0]
    ax.set_xlim(-0.5 - 0.01 * n, n - 0.5 + 0.01 * n)
    ax.set_ylim(1.05 * min(levels), 1.1 * max(levels) or 1.0)
    ax.set_ylabel("height", color=style.INK)
    _name_leaves(ax, [leaves[point] for point in tree.order], named=names is not None)
    describe(ax, _tree_in_words(tree, leaves))
    if any(inverted):
        describe(ax, f"Inversions: merge {listed(r + 1 for r in range(n - 1) if inverted[r])}.")
    if cut is not None:
        sizes = list(Counter(groups[:n]).values())
        clusters = f"{counted(len(sizes), 'cluster')}, with {listed(sizes)} points"
        describe(ax, f"A cut at {style.number(cut)} leaves {clusters}.")


def _tree_in_words(tree: Layout, leaves: list[str]) -> str:
    """Every merge of a small tree, and the last few of a large one."""
    n = len(leaves)
    sizes = [1] * n
    for left, right in tree.children:
        sizes.append(sizes[left] + sizes[right])
    if n <= MOST_LISTED:
        members = [[leaf] for leaf in leaves]
        for left, right in tree.children:
            members.append(members[left] + members[right])
        called, first, which = [braced(cluster) for cluster in members], 0, "Its merges"
    else:
        called, first, which = [counted(size, "point") for size in sizes], n - 6, "Its last merges"
    steps = (
        f"{called[left]} with {called[right]} at {style.number(tree.height[n + row])}"
        for row, (left, right) in enumerate(tree.children[first:], start=first)
    )
    return f"A dendrogram of {n} points. {which}: {'; '.join(steps)}."


def _groups(Z: ArrayLike, tree: Layout, cut: float) -> list[int]:
    """For each cluster id, its cluster of the cut, or -1 if it is above the cut."""
    from scipy.cluster.hierarchy import fcluster

    n = len(tree.order)
    rows = as_tree(Z).clip(min=0)
    rows[:, 3] = 2  # SciPy refuses some wrong sizes, though a cut never reads them.
    groups = as_groups(fcluster(rows, cut, "distance"), n)
    for left, right in tree.children:
        groups.append(groups[left] if groups[left] == groups[right] else -1)
    return groups


def _name_leaves(ax: Axes, leaves: list[str], *, named: bool) -> None:
    ax.spines["bottom"].set_visible(False)
    room = 72 * ax.bbox.width / ax.figure.dpi / len(leaves)  # in points, for each leaf
    if room < (4.5 if named else 9):
        ax.set_xticks([])
        ax.set_xlabel(f"{len(leaves)} points", color=style.INK)
        return
    upright = 6 * max(map(len, leaves)) < room
    ax.set_xticks(range(len(leaves)), [style.literal(leaf) for leaf in leaves])
    ax.tick_params(
        "x", length=0, pad=6, labelrotation=0 if upright else 90, labelsize=min(10, room)
    )


@unless_quiet
def merges(
    numbers: ArrayLike,
    merges: Iterable[Any],
    *,
    title: str | None = None,
    ax: Axes | None = None,
) -> None:
    """Draw merges written by hand, such as `[({2}, {4}, 2), ({2, 4}, {9}, 5)]`, as a tree."""
    line = sorted(as_points(numbers).ravel().tolist())
    ids = {frozenset([value]): i for i, value in enumerate(line)}
    if len(ids) < len(line):
        raise ValueError(f"numbers must all differ, since sets name the clusters: {line}")
    try:
        steps = [(_cluster(a, line), _cluster(b, line), np.float64(h).item()) for a, b, h in merges]
    except (TypeError, ValueError):
        raise ValueError(
            f"merges must be a list of (set, set, height), not {reprlib.repr(merges)}"
        ) from None
    if len(steps) != len(line) - 1:
        raise ValueError(f"{len(line)} numbers need {len(line) - 1} merges, not {len(steps)}")
    rows = []
    for row, (a, b, height) in enumerate(steps):
        if a == b or a not in ids or b not in ids:
            raise ValueError(
                f"merge {row + 1} joins {set(a)} and {set(b)}, "
                "which are not two of the clusters that exist by then"
            )
        rows.append([ids.pop(a), ids.pop(b), height, len(a | b)])
        ids[a | b] = len(line) + row
    dendrogram(rows, names=[f"{value:g}" for value in line], title=title, ax=ax)


def _cluster(typed: Any, line: list[float]) -> frozenset[float]:
    """A cluster as the checks read it: a collection or one bare number, typed nearly exactly."""
    values = [float(x) for x in (typed if np.iterable(typed) else [typed])]
    nearest = [min(line, key=lambda point: abs(point - x)) for x in values]
    return frozenset(
        p if abs(p - x) <= BY_HAND else x for p, x in zip(nearest, values, strict=True)
    )
